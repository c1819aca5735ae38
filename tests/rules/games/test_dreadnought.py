from random import Random

import pytest

from campaign.core.errors import Illegal
from campaign.rules.shared.measured.sailing import Steer
from tests.helpers import content
from tests.rules.shared.fleet_positions import Action, Placed


def firing(blue, red, **more):
    return Action("dreadnought", blue, red, **more).lie_still()


def salvo(cli, *flags):
    return {int(hits): chance for hits, chance in cli.json("shot", "dreadnought", *flags)["odds"].items()}


@pytest.mark.parametrize(
    ("kind", "move", "broadside", "end_on", "hits"), [("battleship", 6, 5, 2, 5), ("battlecruiser", 8, 4, 1, 3)]
)
def test_every_figure_of_both_cards(cli, kind, move, broadside, end_on, hits):
    sea = Action("dreadnought", [Placed(kind, 50, 40)], [Placed(kind, 150, 40)])
    assert (sea.battle.speed(sea.position, 0), sea.hull(0)) == (100 * move, hits)
    assert max(salvo(cli, "--firer", kind, "--range", 10)) == broadside
    assert max(salvo(cli, "--firer", kind, "--range", 10, "--end-on")) == end_on


@pytest.mark.parametrize(("inches", "chance"), [("1", 1 / 3), ("17.99", 1 / 3), ("18", 1 / 6), ("36", 1 / 6)])
def test_what_a_die_needs(cli, inches, chance):
    assert salvo(cli, "--firer", "battlecruiser", "--range", inches, "--end-on")[1] == pytest.approx(chance)


def test_shots_at_the_table(cli):
    shot = ("shot", "dreadnought", "--firer", "battleship")
    assert cli.json(*shot, "--range", 17, "--earlier", 2, "--dice", "5,6,4") == {"result": 2}
    assert cli.json(*shot, "--range", 17, "--earlier", 7) == {"odds": {"0": 1}}
    assert "36 inches" in cli.refused(*shot, "--range", "36.01")
    assert "battleship or battlecruiser" in cli.refused("shot", "dreadnought", "--firer", "battle", "--range", 1)


@pytest.mark.parametrize(("east", "hits"), [(17.99, 2), (18, 1), (36, 1)])
def test_the_edges_of_range_on_the_table(east, hits):
    sea = firing([Placed("battleship", 50, 40)], [Placed("battleship", 50 + east, 40)])
    assert sea.fire((0, 0, 1), dice=[1, 2, 4, 5, 6]).hull(1) == 5 - hits


def test_beyond_36_inches_there_is_no_firing():
    assert firing([Placed("battleship", 50, 40)], [Placed("battleship", 86.01, 40)]).asks == ("move", "Red")


@pytest.mark.parametrize(
    ("east", "north", "dice"),
    [(10.5, 11, 5), (10.5, 11.01, 2), (-10.5, -11, 5), (-10.5, -11.01, 2), (0, 9, 2), (9, 0, 5)],
)
def test_the_broadside_is_measured_from_the_corners_and_includes_its_lines(east, north, dice):
    sea = firing([Placed("battleship", 50, 40)], [Placed("battleship", 50 + east, 40 + north)])
    assert len(sea.fire((0, 0, 1), dice=[1] * dice).events[-1].rolls[0].dice) == dice


def test_each_ship_rolls_one_fewer_for_each_that_has_fired_before_down_to_none():
    blue = [Placed("battlecruiser", 50, 32 + 3 * n) for n in range(6)]
    sea = firing(blue, [Placed("battleship", 70, 40)]).fire(*((n, 0, 6) for n in range(6)), dice=[1] * 10)
    assert [len(event.rolls[0].dice) for event in sea.events if event.kind == "fire"] == [4, 3, 2, 1, 0, 0]


def test_the_commander_spreads_his_fire():
    blue, red = ([Placed("battleship", x, 34 + 3 * n) for n in range(4)] for x in (50, 65))
    sea = firing(blue, red)
    assert len({aim.target for aim in sea.battle.quick_choice(sea.position, Random(0)).aims}) >= 3


@pytest.mark.parametrize(("face", "status"), [(1, "sunk"), (3, "sunk"), (4, "burning"), (6, "burning")])
def test_a_burning_wreck_blocks_fire_and_movement_and_a_sunk_ship_does_not(face, status):
    red = [Placed("battlecruiser", 54, 40), Placed("battleship", 60, 40)]
    sea = firing([Placed("battleship", 50, 40)], red)
    with pytest.raises(Illegal, match="Ship 1 is in the line of fire"):
        sea.fire((0, 0, 2))
    sea.fire((0, 0, 1), dice=[6, 6, 6, 6, 6, face])
    assert (sea.status(1), sea.battle.standings(sea.position)[1].fate) == (status, "sunk")
    assert sea.battle.score(sea.position, 0) == "3 hits"
    if sea.lie_still().asks == ("fire", "Red"):
        sea.fire()
    assert (sea.position.turn, sea.events[-1].kind) == (2, "move")
    assert (sea.battle.waters.blocker(sea.position.ships, 0, 2) == 1) == (status == "burning")
    assert (sea.do(Steer(0, 600, 90)).at(0)[0] < 53) == (status == "burning")


def test_a_friend_blocks_fire_but_one_beside_the_line_does_not():
    def blocker(north):
        sea = firing([Placed("battleship", 50, 40), Placed("battleship", 55, north)], [Placed("battleship", 60, 40)])
        return sea.battle.waters.blocker(sea.position.ships, 0, 2)

    assert (blocker(40.99), blocker(41.01)) == (1, None)


def test_a_ship_whose_target_has_gone_takes_another():
    blue = [Placed("battleship", 50, 40), Placed("battleship", 50, 44)]
    sea = firing(blue, [Placed("battlecruiser", 60, 40), Placed("battleship", 60, 46)])
    sea.fire((0, 0, 2), (1, 0, 2), dice=[6, 6, 6, 1, 1, 1, 6, 1, 1, 1, 1])
    assert (sea.status(2), sea.hull(3)) == ("sunk", 4)


def test_with_simultaneous_fire_a_ship_that_is_sunk_still_fires():
    sea = firing([Placed("battleship", 50, 40)], [Placed("battlecruiser", 60, 40)], options=["simultaneous-fire"])
    assert sea.asks == ("move", "Red")
    sea.lie_still().fire((0, 0, 1)).fire((1, 0, 0), dice=[6, 6, 6, 6, 6, 1, 6, 6, 1, 1])
    assert (sea.status(1), sea.hull(0), sea.position.winner) == ("sunk", 3, 0)


def test_after_sixteen_turns_a_tie_is_a_draw():
    sea = Action("dreadnought", [Placed("battleship", 10, 40)], [Placed("battleship", 150, 40)])
    for _ in range(32):
        sea.lie_still()
    assert (sea.position.phase, sea.position.turn, sea.position.winner) == ("over", 16, None)


def test_a_ship_that_leaves_concedes_half_the_hits_that_she_has_left():
    sea = Action("dreadnought", [Placed("battleship", 1, 40, 270, damage={"hull": 2})], [Placed("battleship", 150, 40)])
    sea.do(Steer(0, 600))
    assert (sea.battle.score(sea.position, 1), sea.position.winner) == ("1.5 hits", 1)


@pytest.mark.parametrize(
    ("name", "british", "german"), [("jutland", (7, 24), (5, 16)), ("jutland-half", (4, 12), (3, 8))]
)
def test_the_authors_fleets_and_distances(name, british, german):
    setup = content(name).setup
    kinds = [[ship.card.type for ship in setup.ships if ship.side == side] for side in (0, 1)]
    assert [(k.count("battlecruiser"), k.count("battleship")) for k in kinds] == [british, german]
    battle = Action("dreadnought", [Placed("battleship", 1, 1)], [Placed("battleship", 9, 9)]).rules.begin(setup)
    ships = battle.opening().ships
    nearest = {
        n: min(battle.waters.sight(ships[n], ships[g]).range for g in battle.fleets[1]) for n in battle.fleets[0]
    }
    running = [n for n in nearest if setup.ships[n].fleet == "1st Battle Cruisers"]
    assert min(nearest[n] for n in running) == 2400
    assert min(far for n, far in nearest.items() if n not in running) >= 3600
    assert battle.opening().first == 1


def test_hits_have_no_effect_until_her_hull_is_gone():
    sea = Action("dreadnought", [Placed("battleship", 50, 34, damage={"hull": 4})], [Placed("battleship", 60, 40)])
    assert sea.do(Steer(0, 600)).fire((0, 0, 1), dice=[5, 5, 5, 5, 1]).hull(1) == 1


def test_one_side_moves_and_fires_and_then_the_other_does_and_each_turn_starts_with_full_dice():
    sea, asked = Action("dreadnought", [Placed("battleship", 50, 40)], [Placed("battleship", 60, 40)]), []
    for firer in (0, 1, 0):
        asked += [sea.asks, sea.lie_still().asks]
        sea.fire((firer, 0, 1 - firer), dice=[1] * 5)
    assert asked == [(phase, side) for side in ("Blue", "Red", "Blue") for phase in ("move", "fire")]


def test_with_simultaneous_fire_a_ship_keeps_her_target_though_it_has_just_sunk():
    blue = [Placed("battleship", 50, 40), Placed("battleship", 50, 44)]
    red = [Placed("battlecruiser", 60, 40), Placed("battleship", 60, 46)]
    sea = firing(blue, red, options=["simultaneous-fire"]).lie_still().fire((0, 0, 2), (1, 0, 2))
    sea.fire(dice=[*(6, 6, 6, 1, 1), 1, *(6, 6, 6, 6)])
    assert (sea.status(2), sea.hull(3)) == ("sunk", 5)


@pytest.mark.parametrize(
    ("options", "turns", "winner"), [(None, 16, 0), (["most-hits"], 50, 0), (["sixteen-turns"], 16, None)]
)
def test_more_hits_win_after_sixteen_turns_unless_those_options_are_off(options, turns, winner):
    sea = firing([Placed("battleship", 50, 40)], [Placed("battleship", 60, 40)], options=options)
    sea.fire((0, 0, 1), dice=[6, 1, 1, 1, 1]).wait_out()
    assert (sea.position.turn, sea.position.winner) == (turns, winner)


@pytest.mark.parametrize(("options", "winner"), [(["most-hits"], 0), ([], 1)])
def test_without_most_hits_the_last_side_there_wins(options, winner):
    sea = firing([Placed("battleship", 50, 89)], [Placed("battleship", 60, 89)], options=options)
    sea.fire((0, 0, 1), dice=[6, 6, 6, 6, 1]).lie_still().fire().do(Steer(0, 600))
    assert sea.position.winner == winner
