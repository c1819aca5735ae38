from dataclasses import replace
from random import Random

import pytest

from campaign.ai.battle_players import positions
from campaign.core.dice import SeededDice
from campaign.core.errors import Illegal
from campaign.rules.registry import rule_set
from campaign.rules.setup import Combatant, Force, Setup, Situation
from campaign.rules.shared.fleet.firing import Gunnery
from campaign.rules.shared.fleet.position import Aim
from tests.helpers import content
from tests.rules.shared.fleet_positions import card_of

GAMES = [
    ("dreadnought", "battleship", ()),
    ("postcard", "frigate", ()),
    ("jutland-hex", "Averof", ()),
    ("jutland-hex", "Averof", ("free-hex",)),
    ("jutland-table", "Breslau", ()),
    ("jutland-table", "Breslau", ("centimetres",)),
]


@pytest.fixture(params=GAMES, ids=lambda game: " ".join((game[0], *game[2])))
def meet(request):
    name, card, options = request.param
    rules = rule_set(name)

    def battle(kind, each=1, fort=False, **more):
        """Red is the quarry, and its fort is the last ship."""
        ships = [Combatant(f"s{n}", f"S{n}", n // each, card_of(rules, card), None) for n in range(2 * each)]
        ships += [Combatant("fort", "Fort", 1, card_of(rules, card), None, fort=True)] * fort
        setup = Setup(name, "standard", options, (Force("b", "Blue"), Force("r", "Red")), tuple(ships), None)
        return rules.begin(rules.arrange(setup, Situation(kind, 1, **more)))

    return battle


def test_a_chase_starts_in_range_on_her_quarter_and_ends_at_dark(meet):
    battle = meet("running fight", night_after=3)
    start = battle.opening()
    chaser, runner = start.ships
    assert (chaser.heading, runner.heading, battle.exits[1]) == (0, 0, ("N",))
    assert chaser.y < runner.y
    assert battle.waters.sight(chaser, runner).range <= battle.reach(start, 0)
    *_, end = positions(battle, ("idle", "idle"), SeededDice(2), ())
    assert end.turn <= battle.last_turn == 3


def test_a_runner_that_is_caught_has_the_enemy_between_her_and_her_exit(meet):
    battle = meet("break-out")
    blocker, runner = battle.opening().ships
    assert (blocker.heading, runner.heading, battle.exits[1]) == (180, 0, ("N",))
    assert blocker.y > runner.y


def test_a_ship_at_anchor_is_in_range_and_cannot_move_in_turn_1(meet):
    battle = meet("at anchor")
    start = battle.opening()
    assert battle.waters.sight(*start.ships).range <= battle.reach(start, 0)
    moves = [(p.turn, p.side) for p in positions(battle, ("idle", "idle"), SeededDice(2), ()) if p.phase == "move"]
    assert (1, 0) in moves
    assert (1, 1) not in moves


def test_a_fort_stands_on_the_shore_where_no_ship_can_go(meet):
    battle = meet("station", fort=True)
    start = battle.opening()
    assert battle.waters.sight(start.ships[0], start.ships[2]).range > battle.reach(start, 2)
    for seed in range(3):
        for now in positions(battle, ("random", "random"), SeededDice(seed), (seed,)):
            assert [battle.waters.is_ashore(ship) for ship in now.ships] == [False, False, True]
            assert now.ships[2][:3] == start.ships[2][:3]


def test_a_large_force_is_given_the_room_that_it_needs(meet):
    for kind in ("running fight", "break-out", "at anchor", "station"):
        assert max(map(len, meet(kind, 40, fort=True).opening().divisions)) <= 4


def test_a_campaign_with_no_contact_rules_keeps_its_parallel_courses(meet):
    plain, meeting = meet("station", fort=True, plain=True), meet("meeting", fort=True)
    assert (plain.setup, plain.forts) == (meeting.setup, set())


def bombardment(**moved):
    battle = rule_set("jutland-table").begin(content("bombardment").setup)
    start = battle.play(battle.opening(), battle.quick_choice(battle.opening(), Random(0)), SeededDice(0))
    return battle, start._replace(ships=(start.ships[0]._replace(**moved), *start.ships[1:]))


def test_a_fort_fires_all_round():
    battle, position = bombardment(x=400, y=4500)
    assert battle.waters.sight(position.ships[2], position.ships[0]).arc == "ahead"
    assert Gunnery(battle, position).prospect(Aim(2, 0, 0)).attack.barrels == 2


def test_a_fort_in_the_sea_a_ship_on_the_land_and_an_exit_by_the_shore_are_refused():
    setup, begin = content("bombardment").setup, rule_set("jutland-table").begin
    for index, cause in ((0, "in the sea"), (2, "on the land")):
        ships = tuple(replace(s, fort=not s.fort) if n == index else s for n, s in enumerate(setup.ships))
        with pytest.raises(Illegal, match=cause):
            begin(replace(setup, ships=ships))
    with pytest.raises(Illegal, match="cannot leave by the shore"):
        begin(replace(setup, ground=replace(setup.ground, shore="E")))
