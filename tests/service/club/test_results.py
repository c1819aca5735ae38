"""Typed results and corrections."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.errors import CampaignError, Illegal
from campaign.rules.games.ironclad.cards.wounds import WOUNDS
from campaign.service.battle import battles
from campaign.service.checks import check_save
from campaign.service.club import results, write_up
from campaign.service.home import fleet_orders, turns, umpire
from campaign.service.ships import history, roster
from campaign.theatre.battles.result_text import TypedResult, read_result
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.model.turn_state import Order
from tests.helpers import also_under_own, card, new_save, reopen
from tests.service.home.test_charted_campaign import decide_once


def enter(session, text):
    results.accept(session, proposal := results.propose_result(session, read_result(text, session.view())))
    return proposal


def notebook():
    session = new_save("open")
    for side, name in (
        ("Union", "Kearsarge"),
        ("Union", "Transport No. 2"),
        ("Confederacy", "Alabama"),
        ("Confederacy", "U-9"),
    ):
        roster.add_ship(session, side, "", name, card("Kearsarge"))
    return session


@also_under_own
def test_one_line_ends_a_waiting_battle(cli):
    new_save()
    assert cli("result", "game", "kea -5, ala =1 struck").splitlines() == [
        "USS Kearsarge: hull 9 -> 4",
        "CSS Alabama: hull 9 -> 1, goes over to Union",
        "This ends Alabama and Kearsarge. Union wins.",
    ]
    assert [(s["side"], s["hull"], s["fate"]) for s in cli.json("roster", "game")] == [
        ("Union", 4, "afloat"),
        ("Union", 1, "afloat"),
    ]
    cli("check", "game")


@pytest.mark.parametrize(
    ("text", "ship", "damage", "fate"),
    [
        ("KEA - 5", "kearsarge", {"hull": 5}, "afloat"),
        ("kea-5", "kearsarge", {"hull": 5}, "afloat"),
        (
            "USS kearsarge −2 stbd -1 FW=0 engine by ala",
            "kearsarge",
            {"hull": 2, "starboard": 1, "FW": 2, "engine": 1},
            "afloat",
        ),
        ("transport no. 2 =7", "transport-no-2", {"hull": 2}, "afloat"),
        ("U-9 -9", "u-9", {"hull": 9}, "sunk"),
        (
            "ala steering sunk; at Cherbourg; on January 1, 1862; note: all hands, lost",
            "alabama",
            {"hull": 9, "steering": 1},
            "sunk",
        ),
    ],
)
@also_under_own
def test_ways_of_typing_it(text, ship, damage, fate):
    enter(session := notebook(), text)
    assert (session.world.ships[ship].damage, session.world.ships[ship].fate) == (damage, fate)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kea 5", "Write -5 for lost, or =5 for left"),
        ("kea =-1", "less than no hull"),
        ("kea -10", "has only 9 hull"),
        ("kea =10", "9 is the most"),
        ("kea port -4", "has only 3 port"),
        ("kea -1, monitor -1", "no ship called 'monitor'"),
        ("kea", "What happened"),
        ("kea -1 ala -1", "comma"),
        ("kea -1, kea -2", "second time"),
        ("ala -9 struck", "cannot be struck"),
        ("kea -1, on 1 Jan 1900", "was fought on"),
        ("", "No ship"),
    ],
)
@also_under_own
def test_slips_are_refused_and_change_nothing(cli, text, message):
    path = new_save().path
    before = path.read_bytes()
    assert message in cli.refused("result", "game", text)
    assert path.read_bytes() == before


words = st.sampled_from(
    ["kea", "ala", "-", "=", "5", "-99", "+1", ",", " ", "by", "port", "struck", "on", "at", "wins", "²", "note"]
)


@also_under_own
def test_any_text_gives_a_result_or_our_own_error():
    session = notebook()

    @given(st.lists(words | st.text(max_size=2), max_size=9), st.sampled_from([" ", ""]))
    def attempt(parts, gap):
        try:
            result = read_result(gap.join(parts), session.view())
            assert isinstance(result, TypedResult)
            results.propose_result(session, result)
        except CampaignError as error:
            assert error.cause

    attempt()


@pytest.mark.parametrize("seed", range(6))
def test_a_typed_result_leaves_the_same_campaign_as_the_battle_on_screen(seed):
    session = new_save("madasahatta", seed=seed)
    while len(session.world.engagements) != 1:
        decide_once(session)
    (number,) = session.world.engagements
    ended = battles.finish(session, number).engagement
    on_screen = session.world
    session.undo()
    clauses = [f"{ended.winner} wins" if ended.winner else "draw"]
    for ship, end in zip(ended.setup.ships, ended.standings, strict=True):
        left = [f"{part.name} ={part.size - end.damage.get(part.name, 0)}" for part in ship.card.parts]
        left += [wound.word for wound in WOUNDS.open_in(end.damage)]
        ending = {"captured": "struck", "sunk": "sunk"}.get(end.fate, "left" * end.left)
        clauses.append(" ".join([f"#{ship.id}", *left, ending]))
    enter(session, ", ".join(clauses))
    assert (session.world.ships, session.world.side_states) == (on_screen.ships, on_screen.side_states)
    assert not check_save(session)


def correction(session, ship, line, **changes):
    entry = history.ship_history(session, session.view(), ship).lines[line].entry
    return results.propose_correction(session, ship, entry.id, **changes)


@also_under_own
def test_a_correction_keeps_the_old_value_and_later_conditions_follow(cli):
    session = notebook()
    enter(session, "kea -5")
    roster.dock(session, "kearsarge")
    turns.end_turn(session)
    proposal = correction(session, "kearsarge", 0, change=-2, note="misread")
    assert proposal.changes == ["Kearsarge: hull 7 -> 9"]
    results.accept(session, proposal)
    assert [line["change"] for line in cli.json("history", "game", "kea")] == [-2, 2]
    assert "Table result (corrected) Was: hull -5." in cli("history", "game", "kea")
    assert [cli.json("roster", "game", "--on", day)[0]["hull"] for day in ("1 Jan 1862", "1862-01-08")] == [7, 9]
    assert cli.json("roster", "game", "--on", "31 Dec 1861") == []
    session.undo()
    assert reopen(session).world.ships["kearsarge"].damage == {"hull": 2}


@also_under_own
def test_sunk_in_march_yet_fought_in_may_is_shown_first(cli):
    session = notebook()
    turns.set_calendar(session, date(1862, 3, 9), 61, 3)
    enter(session, "kea -5")
    turns.end_turn(session)
    battles.start(session, ["kearsarge", "alabama"])
    enter(session, "ala -1")
    conflict = "Kearsarge would be sunk on 9 Mar 1862, yet she fought on 9 May 1862."
    assert correction(session, "kearsarge", 0, change=-9).conflicts == [conflict]
    assert conflict in cli.refused("result", "game", "kea sunk, on 9 Mar 1862")
    cli("result", "game", "kea sunk, on 9 Mar 1862", "--force")
    assert cli.json("roster", "game")[0]["fate"] == "sunk"
    cli("check", "game")


@also_under_own
def test_correcting_the_fatal_hit_or_a_capture_brings_her_back():
    session = new_save()
    enter(session, "kea -9, ala struck")
    results.accept(session, correction(session, "kearsarge", 0, change=-4))
    results.accept(session, correction(session, "alabama", 0, strike_out=True))
    assert [(s.side, s.fate, s.damage) for s in session.world.ships.values()] == [
        ("union", "afloat", {"hull": 4}),
        ("confederacy", "afloat", {}),
    ]
    assert not check_save(session)


@also_under_own
def test_a_refloated_ship_is_usable_at_once_and_the_score_follows():
    session = new_save("raider")
    enter(session, "alabama sunk")
    assert score_of(session.view(), "union").total == 45
    with pytest.raises(Illegal, match="is sunk"):
        enter(session, "alabama -1")
    results.refloat(session, "alabama", 5)
    assert (score_of(session.view(), "union").total, session.view("union").strangers["alabama"].fate) == (0, "afloat")
    turns.advance(session, 1, auto=True)
    assert (
        session.world.fleets["confederacy-alabama"].order.task != "none"
        or session.world.fleets["confederacy-alabama"].harbour
    )
    assert not check_save(session)


@also_under_own
def test_a_fort_goes_only_with_its_station():
    session = new_save("madasahatta")
    with pytest.raises(Illegal, match="only with its station"):
        enter(session, "westwatch battery -2 struck")
    umpire.add_event(session, "Stormed", None, "germany", 0, "westwatch")
    with pytest.raises(Illegal, match="only with its station"):
        correction(session, "westwatch-battery", 0, strike_out=True)
    turns.advance(session, 2, auto=False)
    assert not check_save(session)


@pytest.mark.parametrize(("verdict", "holder"), [("germany wins", "germany"), ("britain wins", "britain")])
@also_under_own
def test_a_station_does_not_fall_to_the_loser_and_the_preview_says_when_it_will(verdict, holder):
    session = new_save("madasahatta")
    umpire.move_fleet(session, "britain-racoon", "east-cape")
    fleet_orders.give_orders(session, {"britain-racoon": Order("attack", (), "ostkap")})
    turns.end_turn(session)
    proposal = enter(session, f"ostkap =3, {verdict}")
    assert (session.world.holder("ostkap"), session.world.ships["jaguar"].side) == (holder, holder)
    assert ("Ostkap falls, with Ostkap Battery and Jaguar." in proposal.changes) == (holder == "britain")
    page = " ".join(getattr(block, "text", "") for block in write_up.whole_campaign(session, session.view()).blocks)
    assert ("to Britain. Racoon and Surrey Trader lay off it. With it went Jaguar" in page) == (holder == "britain")


@also_under_own
def test_a_capture_that_is_struck_out_leaves_no_prize_crew():
    session = new_save("madasahatta")
    enter(session, "gannet struck")
    results.accept(session, correction(session, "gannet", 0, strike_out=True))
    fleet_orders.give_orders(session, {session.world.ships["gannet"].fleet: Order("patrol")})
    turns.end_turn(session)
    assert all(session.world.ships_of(fleet) for fleet in session.world.fleets)


@also_under_own
def test_editing_a_ship_never_moves_her_and_fleets_have_names_of_their_own():
    session = new_save("madasahatta")
    fleet_orders.split(session, ["racoon"])
    fleet = session.world.fleets[session.world.ships["racoon"].fleet]
    umpire.move_fleet(session, fleet.id, "maleesh-roads")
    roster.edit_ship(session, "racoon", "Britain", fleet.name, "HMS Racoon", card("Racoon"), "New captain")
    assert (fleet.name, session.world.ships["racoon"].fleet) == ("Racoon", fleet.id)


@pytest.mark.parametrize("text", ["spee -2 by alabama left", "Spee left -2 by ala", "graf\xa0spee -2 left by alabama"])
@also_under_own
def test_a_ship_goes_by_any_word_of_her_name_and_her_attacker_need_not_come_last(text):
    session = notebook()
    roster.add_ship(session, "Union", "", "Admiral Graf Spee" if text[0] != "g" else "Graf Spee", card("Monitor"))
    (spee,) = read_result(text, session.view()).ships
    assert (spee.changes, spee.attacker, spee.ending) == ({"hull": ("-", 2)}, "alabama", "left")


@pytest.mark.parametrize("text", ["kea port -1 by U-9", "kea by u-9 port-1", "kea port-1 by #u-9 and transport no. 2"])
@also_under_own
def test_the_number_in_an_attackers_name_is_no_damage(text):
    (kearsarge, *_) = read_result(text, notebook().view()).ships
    assert (kearsarge.changes, kearsarge.attacker) == ({"port": ("-", 1)}, "u-9")


@also_under_own
def test_a_date_a_century_early_is_queried(cli):
    notebook()
    assert "Is the year right?" in cli.refused("result", "game", "kea -1, on 1 Jan 1762")
    cli("result", "game", "kea -1, on 1 Nov 1861")
    cli("result", "game", "kea -1, on 1 Jan 1762", "--force")
