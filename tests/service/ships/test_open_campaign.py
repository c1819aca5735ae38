from datetime import date

import pytest

from campaign.core.errors import Illegal, SaveError, Stale
from campaign.core.ledger import Entry
from campaign.service.battle import battles
from campaign.service.checks import check_save
from campaign.service.home import turns
from campaign.service.ships import history, roster
from campaign.theatre.views.ship_status import ready_date
from tests.helpers import (
    WITHOUT_WOUNDS,
    also_under_own,
    card,
    finish,
    new_save,
    play,
    ready_to_finish,
    reopen,
    save_where,
)


def notebook(*names):
    session = new_save("open", options=WITHOUT_WOUNDS)
    for number, name in enumerate(names):
        roster.add_ship(session, ("Union", "Confederacy")[number % 2], "", name, card(name))
    return session


def damage(session, ship, **lost):
    with session.act("damage") as draft:
        for part, points in lost.items():
            draft.enter(Entry(ship, draft.world.state.date, part, -points, "test"))


@also_under_own
def test_a_dock_mends_in_the_usual_order_and_keeps_its_ready_date():
    session = notebook("Kearsarge")
    damage(session, "kearsarge", hull=7, engine=1, steering=1, port=2)
    roster.dock(session, "kearsarge")
    assert ready_date(session.view(), session.world.ships["kearsarge"]) == date(1862, 1, 29)
    left = []
    for _ in range(4):
        turns.end_turn(session)
        left.append(session.world.ships["kearsarge"].damage)
    assert left == [{"hull": 5, "steering": 1, "port": 2}, {"hull": 5}, {"hull": 2}, {}]
    assert (session.world.state.date, session.world.ships["kearsarge"].docked) == (date(1862, 1, 29), False)


@also_under_own
def test_waiting_is_one_action_that_ends_when_a_ship_is_ready():
    session = notebook("Kearsarge")
    damage(session, "kearsarge", hull=4, FW=1)
    roster.order_repairs(session, "kearsarge", "guns")
    roster.dock(session, "kearsarge")
    turns.wait(session)
    lines = history.ship_history(session, session.view(), "kearsarge").lines
    assert [(line.entry.part, line.effect) for line in lines[2:]] == [("FW", 1), ("hull", 2), ("hull", 2)]
    session.undo()
    assert session.world.state.turn == 1


def test_a_ship_starts_her_next_battle_with_what_she_has_left():
    session = notebook("Kearsarge", "Alabama")
    damage(session, "kearsarge", hull=2, starboard=2, engine=1, steering=1)
    battles.start(session, ["kearsarge", "alabama"])
    ship = battles.load(session, 1).position.ships[0]
    assert (ship.hull, ship.guns, ship.engine_damaged, ship.steering_damaged) == (7, (2, 3, 1), True, True)


@also_under_own
def test_a_result_carries_the_day_that_its_battle_began():
    session = new_save()
    turns.advance(session, 3, auto=False)
    finish(session)
    assert {entry.date for entry in session.archive.ledger("alabama")} == {date(1864, 6, 19)}


@also_under_own
def test_a_prize_changes_side_and_keeps_her_history():
    session = save_where(lambda ships: ships["alabama"].side == "union", typed="ala -6 struck by kea")
    view = session.view()
    assert view.fleet_name(view.ships["alabama"]) == "Prizes"
    causes = [line.entry.cause for line in history.ship_history(session, view, "alabama").lines]
    assert (causes[0], causes[-1]) == ("table result" if session.world.template else "gunfire", "taken by Union")
    assert not check_save(session)


@pytest.mark.parametrize(
    "act",
    [
        lambda s: roster.remove_ship(s, "alabama"),
        lambda s: roster.remove_fleet(s, "confederacy-squadron"),
        lambda s: roster.remove_side(s, "confederacy"),
        lambda s: roster.move_ship(s, "alabama", "union-squadron"),
        lambda s: roster.edit_fleet(s, "confederacy-squadron", "Raiders", "Union"),
        lambda s: roster.edit_ship(s, "alabama", "Confederacy", "Squadron", "Alabama", card("Monitor"), ""),
        lambda s: roster.dock(s, "alabama"),
        lambda s: battles.start(s, ["alabama", "kearsarge"]),
    ],
)
@also_under_own
def test_a_ship_in_a_battle_can_do_nothing_else(act):
    session = new_save()
    before = session.path.read_bytes()
    with pytest.raises(Illegal, match="in a battle: Alabama and Kearsarge"):
        act(session)
    assert session.path.read_bytes() == before


@also_under_own
def test_two_ships_may_share_a_name_and_a_removed_id_is_never_used_again():
    session = notebook("Kearsarge", "Kearsarge")
    damage(session, "kearsarge-2", hull=3)
    roster.remove_ship(session, "kearsarge-2")
    session = reopen(session)
    third = roster.add_ship(session, "Union", "", "Kearsarge", card("Kearsarge"))
    assert (third.id, session.archive.ledger(third.id)) == ("kearsarge-3", [])


@also_under_own
def test_a_changed_card_keeps_her_damage():
    session = notebook("Kearsarge")
    damage(session, "kearsarge", hull=3, FW=2)
    rearmed = card("Minnesota", hull=20)
    roster.edit_ship(session, "kearsarge", "Union", "Squadron", "Kearsarge", rearmed, "")
    # Wrecked guns are moved, and not mended. A club's tracks are not known to be guns.
    assert session.world.ships["kearsarge"].damage == {"hull": 3} | ({} if session.world.template else {"port": 2})
    assert not check_save(session)


@also_under_own
def test_undo_and_redo_survive_reopening_and_keep_the_order_of_ships():
    session = notebook("Kearsarge", "Alabama", "Monitor")
    whole = session.world
    roster.remove_side(session, "union")
    reopen(session).undo()
    session = reopen(session)
    assert (session.world, list(session.world.ships)) == (whole, list(whole.ships))
    assert session.redo() == "remove Union"
    assert list(session.world.ships) == ["alabama"]
    session.undo()
    assert (session.world, list(session.world.ships)) == (whole, list(whole.ships))
    turns.end_turn(session)
    with pytest.raises(Illegal, match="nothing to redo"):
        session.redo()


def test_undo_or_a_restart_never_gives_new_dice():
    straight, fussy = new_save(name="a", play="Union"), new_save(name="b", play="Union")
    while straight.world.engagements:
        play(straight)
        play(fussy)
        fussy.undo()
        play(fussy := reopen(fussy))
    assert fussy.archive.steps(1) == straight.archive.steps(1)
    assert fussy.world == straight.world


def test_a_rematch_on_the_same_day_has_its_own_dice():
    session = notebook("Kearsarge", "Alabama")
    first = battles.start(session, ["kearsarge", "alabama"])
    key = battles.load(session, first.id).key
    battles.call_off(session, first.id)
    assert battles.load(session, battles.start(session, ["kearsarge", "alabama"]).id).key == key
    session = save_where(lambda ships: all(s.fate == "afloat" and s.side == s.first_side for s in ships.values()))
    assert (
        battles.load(session, battles.start(session, ["kearsarge", "alabama"]).id).key != battles.load(session, 1).key
    )


@also_under_own
def test_a_result_is_applied_once():
    session = new_save()
    other_terminal = reopen(session)
    late = ready_to_finish(session)
    finish(session)
    entries = session.archive.ledgers()
    with pytest.raises(Stale):
        late()
    with pytest.raises(Stale):
        finish(other_terminal)
    assert other_terminal.world == session.world
    assert reopen(session).archive.ledgers() == entries


@also_under_own
def test_a_result_is_applied_wholly_or_not_at_all():
    session = new_save()
    with session.save.database.transaction(write=True) as connection:
        connection.exec_driver_sql("CREATE TRIGGER last BEFORE INSERT ON news BEGIN SELECT RAISE(FAIL, 'no'); END")
    with pytest.raises(SaveError):
        finish(session)
    for seen in (session, reopen(session)):
        assert (list(seen.world.engagements), seen.archive.steps(1), seen.archive.ledgers()) == ([1], [], {})


def test_own_dice_are_asked_for_roll_by_roll():
    session = new_save(play="Union", own_dice=True)
    move = battles.Play(session, battles.load(session, 1))
    asked = []
    for face in (2, 2, 6, 1):
        need = move.work()
        asked.append((need.ship, str(need)))
        move.give([face])
    assert asked == [("kearsarge", "Need 1 die for initiative."), ("alabama", "Need 1 die for initiative.")] * 2
    assert move.work() is None
    assert move.commit().decision[:3] == (0, 1, "initiative")


@also_under_own
def test_the_date_cannot_go_back_past_the_ledger():
    session = notebook("Kearsarge")
    turns.set_calendar(session, date(1861, 4, 12), 14, 1)
    damage(session, "kearsarge", hull=1)
    with pytest.raises(Illegal, match="12 Apr 1861"):
        turns.set_calendar(session, date(1861, 4, 11), 14, 1)
