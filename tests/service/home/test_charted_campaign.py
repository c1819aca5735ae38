import shutil
from pathlib import Path

import pytest

from campaign.ai.spending import policy_for
from campaign.core.errors import Illegal
from campaign.play.turn_loop import run_on, suggest
from campaign.service.battle import battles
from campaign.service.checks import check_save
from campaign.service.home import cards, fleet_orders, missions, powers, spending, turns, umpire
from campaign.service.menu import new_game
from campaign.service.preferences import Preferences
from campaign.service.session import Session
from campaign.service.ships import captains, history, repairs, roster
from campaign.theatre.model.records import SHARED, UMPIRE
from campaign.theatre.model.turn_state import Order
from campaign.theatre.roster.mending import undecided_wounds
from campaign.theatre.turn.purchases.base import Purchase
from campaign.theatre.turn.supply.prizes import takes_prizes
from campaign.tui.screens.home.guide import lessons_in
from tests.helpers import also_under_own, content, let_turns_pass, new_save, play, reopen
from tests.tui.driver import playing


def decide_once(session):
    """The next decision, as the computer would take it, by the path that the screen uses."""
    view = session.view()
    if view.engagements:
        play(session, engagement=next(iter(view.engagements)))
    elif view.encounters:
        met = view.encounters[0]
        session.commit(turns.plan_decision(session, met.side, met.area, fleet_orders.suggested_stance(session, met)))
    elif waiting := cards.waiting(view):
        side = waiting[0][0]
        cards.answer(session, side, cards.question(session, side).suggested)
    else:
        for captain in [captain for captain in view.captains.values() if captain.offer]:
            captains.pick_trait(session, captain.id, captains.suggested_trait(view, captain))
        for ship in [ship for ship in view.ships.values() if undecided_wounds(view, ship)]:
            repairs.set_standing_order(session, [ship.id], "captain")
        if view.side:
            for held in view.side_states[view.side].holdings.prizes:
                spending.settle_prize(session, view.side, held, spending.suggested_fate(session, view.side, held))
            view = session.view()
            for fleet in view.squadrons if takes_prizes(view, view.side) else ():
                if (policy := policy_for(view, view.fleets[fleet])) != view.squadrons[fleet][0].policy:
                    spending.set_policy(session, fleet, policy)
            if wish := spending.suggestion(session, view.side):
                spending.buy(session, wish.purchase)
            for card in missions.suggested(session):
                missions.take(session, card)
        fleet_orders.give_orders(session, {advice.fleet: advice.order for advice in fleet_orders.suggestions(session)})
        turns.end_turn(session)


@pytest.mark.parametrize(
    ("campaign", "side", "last"), [("raider-short", "Confederacy", 16), ("madasahatta", "Britain", 5)]
)
def test_a_game_reopened_at_every_decision_ends_as_one_left_to_the_computer(campaign, side, last):
    session = new_save(campaign, play=side, seed=3, level="easy", historical=False)
    while session.world.state.turn <= last and session.world.turn_state.phase != "over":
        decide_once(session := reopen(session))
    draft = new_game.found(content(campaign), new_game.NewGameOptions(side, "easy", seed=3))
    while draft.world.state.turn <= last and draft.world.turn_state.phase != "over":
        run_on(draft, auto=True)
    assert draft.world.state.engagements
    assert reopen(session).world == draft.world
    assert not check_save(session)


def twins():
    """Two games that differ only in where Alabama has been sent. She is never found, and makes no news."""
    games = []
    for name, route in (("a", ("mid-atlantic", "equator")), ("b", ("grand-banks",))):
        session = new_save("raider", f"{name}/game.campaign", seed=2)
        fleet_orders.give_orders(session, {"confederacy-alabama": Order("lie low", route)})
        if name == "b":
            fleet_orders.rename(session, "confederacy-alabama", "Secret")
            umpire.set_coal(session, "alabama", 1)
            spending.buy(session, Purchase("agent", "confederacy", place="gibraltar"))
        turns.advance(session, 7, auto=False)
        powers.take_seat(session, "union")
        games.append(session)
    assert games[0].world.fleets != games[1].world.fleets
    return games


async def test_unseen_enemy_orders_leak_nowhere(cli):
    seen = []
    for session in twins():
        Preferences.load().switch_guide(on=True)
        shown = [session.view(), suggest(session.world, "union"), cli("roster", session.path)]
        shown += [cli.json("roster", session.path), cli.json("history", session.path, "alabama")]
        shown += [list(lessons_in(session.view())), spending.suggestion(session, "union"), missions.suggested(session)]
        shop = ["escape", "1", "E"], ["b"], ["escape", "M"], ["escape", "E"]
        async with playing(session) as player:
            for keys in ([], ["s"], ["escape", "enter"], ["escape", "3", "end"], ["enter"], ["4"], ["/"], *shop):
                await player.press(*keys)
                shown.append(player.screen)
        seen.append(shown)
    assert seen[0] == seen[1]


@also_under_own
def test_an_enemys_history_shows_only_what_we_saw(cli):
    session = new_save("raider", play="Union", seed=3, level="easy")
    let_turns_pass(session, 30)
    enemies = [
        ship["id"] for ship in cli.json("roster", "game") if ship["name"].startswith("CSS") and not ship["fleet"]
    ]
    # We know what was done to a prize for as long as we held her.
    enemies = [ship for ship in enemies if all(e.kind != "flag" for e in session.archive.ledger(ship))]
    ours, whole = (
        [line for ship in enemies for line in cli.json("history", "game", f"#{ship}", *view)]
        for view in ([], ["--umpire"])
    )
    assert any(line["cause"] in ("gunfire", "table result") for line in ours)
    assert any(line["change"] > 0 for line in whole)
    assert not any(line["change"] > 0 or line["cause"] == "gale" for line in ours)
    with pytest.raises(Illegal, match="secret"):
        history.true_tracks(session, session.view())


@also_under_own
def test_two_players_take_turns_and_undo_stops_at_the_curtain():
    session = new_save("raider", curtain=True)
    assert (session.view().viewer, list(session.view().ships)[:1]) == ("union", ["kearsarge"])
    with pytest.raises(Illegal, match="not one of your fleets"):
        fleet_orders.give_orders(session, {"confederacy-alabama": Order("raid")})
    turns.end_turn(session)
    assert (session.view().viewer, session.world.state.turn) == ("confederacy", 1)
    fleet_orders.give_orders(session, {"confederacy-alabama": Order("raid")})
    session.undo()
    with pytest.raises(Illegal, match="curtain"):
        session.undo()
    turns.end_turn(session)
    assert (session.view().viewer, session.world.state.turn) == ("union", 2)
    assert session.undo(umpire=True) == "end turn 1"


def test_while_two_players_fight_neither_side_s_secrets_are_shown():
    session = new_save("madasahatta", curtain=True)
    while not session.world.engagements:
        decide_once(session)
    view = session.view()
    assert (view.viewer, view.ships, view.fleets, view.side_states) == (SHARED, {}, {}, {})
    assert all(news.side is None for news in history.news(session, view))


@also_under_own
def test_the_final_score_counts_undo_past_something_revealed():
    session = new_save("raider", play="Union")
    fleet_orders.give_orders(session, {"union-kearsarge": Order("patrol")})
    turns.end_turn(session)
    session.undo()
    session.undo()
    assert history.true_tracks(session, session.view(umpire=True)).retractions == 1


@also_under_own
def test_only_the_umpire_changes_things_and_each_change_is_logged():
    session = new_save("madasahatta", play="Britain")
    for act in (lambda: umpire.set_coal(session, "gannet", 1), lambda: roster.remove_ship(session, "gannet")):
        with pytest.raises(Illegal, match="Only the umpire"):
            act()
    powers.take_seat(session, UMPIRE)
    umpire.set_coal(session, "gannet", 1)
    umpire.move_fleet(session, "britain-gannet", "east-cape")
    umpire.add_event(session, "Askaris storm Westwatch", None, "germany", 5, "westwatch")
    world = session.world
    assert (world.ships["gannet"].coal, world.fleets["britain-gannet"].area) == (1, "east-cape")
    assert (world.holder("westwatch"), world.side_states["germany"].points, world.ships["thrush"].side) == (
        "germany",
        5,
        "germany",
    )
    assert [news.text for news in history.news(session, session.view())[:7]][::-1] == [
        "The save is handed to the umpire",
        "The umpire sets the coal of HMS Gannet to 1",
        "The umpire moves Gannet to East Cape",
        "Askaris storm Westwatch (+5 for Germany)",
        "Westwatch falls to Germany",
        "Pellow is taken prisoner with Thrush",
        "Harmsen takes command of Thrush",
    ]
    assert not check_save(session)


def test_advance_stops_at_a_decision_and_auto_plays_to_the_end(cli):
    session = new_save("madasahatta", play="Britain", level="easy")
    fleet_orders.give_orders(
        session, {"britain-heron": Order("patrol", ("maleesh-roads", "lower-ogopogo", "middle-ogopogo"))}
    )
    while "A card is waiting" in (hold_up := cli.attempt("advance", "game", "--turns", 26).err):
        cards.answer(session := reopen(session), "britain", cards.question(session, "britain").suggested)
    assert "in contact" in hold_up
    assert "The campaign is over." in cli("advance", "game", "--turns", 99, "--auto")
    assert "sound" in cli("check", "game")
    with pytest.raises(Illegal, match="over"):
        turns.end_turn(reopen(session))


def test_a_battle_on_the_chart_cannot_be_dodged():
    session = new_save("madasahatta", play="Britain", level="easy")
    while not session.world.engagements:
        decide_once(session)
    for act in (lambda: battles.call_off(session, 1), lambda: turns.end_turn(session)):
        with pytest.raises(Illegal, match="waiting"):
            act()
    with pytest.raises(Illegal, match="Only the umpire"):
        battles.set_players(session, 1, ("person", "idle"), False)


def test_simulating_a_campaign(cli):
    result = cli.json("simulate", "raider-short", "--games", 10, "--players", "easy,idle")
    assert (result["wins"]["Confederacy"], result["sides"]) == (0, ["Union", "Confederacy"])
    assert result["median_engagements"] >= 1
    assert 0 <= result["carried_damage"] <= 1


def test_a_save_handed_to_one_side_in_mid_battle_has_the_computer_play_the_other():
    session = Session(Path(shutil.copy(Path(__file__).parents[2] / "store/kept/format-1/raider-battle.campaign", ".")))
    (number,) = session.world.engagements
    powers.take_seat(session, "umpire")
    battles.set_players(session, number, ("person", "person"), False)
    powers.take_seat(session, "confederacy")
    fight = battles.load(session, number)
    assert fight.engagement.players == ("normal", "person")
    assert fight.decision.side == 1
