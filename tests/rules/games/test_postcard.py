from random import Random

import pytest

from campaign.core.dice import SeededDice, TypedDice
from campaign.core.errors import Illegal
from campaign.rules.registry import rule_set
from campaign.rules.shared.fleet.firing import Gunnery
from campaign.rules.shared.fleet.position import Aim
from campaign.rules.shared.measured.sailing import Steer
from tests.helpers import content
from tests.rules.shared.fleet_positions import Action, Placed

# Close, normal, long, ram and defence, as the author gives them.
TABLE = {
    "italian-ironclad": (4, 2, 1, 5, 4),
    "austrian-ironclad": (4, 2, None, 5, 4),
    "ship-of-the-line": (5, 3, None, 1, 2),
    "frigate": (3, 2, None, 1, 1),
    "corvette": (3, 1, None, 1, 1),
    "aviso": (1, 1, None, 1, 0),
    "gunboat": (2, 1, None, 0, 0),
    "merchant": (None, None, None, 1, 1),
}
IRON = "austrian-ironclad"


def shot(firer="frigate", target="frigate", distance="", dice=(1, 1), **flags):
    """The target's state afterwards, and what was added to each die."""
    usual = {
        "firer-state": "sound",
        "target-state": "sound",
        "stationary": "",
        "second": "",
        "ram": "" if distance else "yes",
    }
    given = {
        "firer": firer,
        "target": target,
        "range": str(distance),
        **{k.replace("_", "-"): v for k, v in flags.items()},
    }
    state, rolls = rule_set("postcard").shot({**usual, **given}).roll(TypedDice(dice))
    return state, *(roll.modifier for roll in rolls)


@pytest.mark.parametrize("kind", TABLE)
def test_every_cell_of_the_ship_table_at_the_edges_of_each_band(kind):
    close, normal, long, ram, defence = TABLE[kind]
    for distance, factor in {15.99: close, 16: normal, 40: normal, 40.01: long, 60: long, 60.01: None}.items():
        if factor is None:
            with pytest.raises(Illegal, match="cannot fire"):
                shot(kind, kind, distance)
        else:
            assert shot(kind, kind, distance)[1:] == (factor, defence)
    assert shot(kind, kind)[1:] == (ram, defence)


@pytest.mark.parametrize(
    ("distance", "factor", "halved"),
    [
        ("", 5, "sunk sunk sunk"),
        (10, 4, "sunk sunk sunk"),
        (20, 2, "crippled sunk sunk"),
        (50, 1, "damaged crippled sunk"),
    ],
)
@pytest.mark.parametrize(("number", "state"), [(0, "sound"), (1, "damaged"), (2, "crippled")])
def test_every_cell_of_the_result_table_with_every_roll(distance, factor, halved, number, state):
    for ours in range(1, 7):
        for theirs in range(1, 7):
            attack, defence = ours + factor + 2 * (state == "crippled"), theirs + 1
            due = state if defence >= attack else halved.split()[number] if defence <= attack / 2 else None
            got = shot("italian-ironclad", "frigate", distance, (ours, theirs), target_state=state)[0]
            assert got == (due or ("damaged", "crippled", "crippled")[number])


def test_exactly_half_counts_as_half(cli):
    words = ("shot", "postcard", "--firer", "frigate", "--target", "frigate", "--range", 20, "--dice")
    assert [cli.json(*words, dice)["result"] for dice in ("6,3", "5,3", "2,3")] == ["crippled", "damaged", "sound"]


@pytest.mark.parametrize(
    ("flags", "added"),
    [
        ({"stationary": "yes"}, 2),
        ({"target_state": "crippled"}, 2),
        ({"target_state": "crippled", "stationary": "yes"}, 2),
        ({"target_state": "damaged"}, 0),
        ({"firer_state": "damaged"}, -1),
        ({"firer_state": "crippled"}, -2),
        ({"second": "yes"}, -1),
    ],
)
def test_each_modifier(flags, added):
    assert shot(distance=10, **flags)[1] == 3 + added


def test_the_odds_and_refusals_at_the_command_line(cli):
    words = ("shot", "postcard", "--firer", IRON, "--target", IRON)
    # The attack is 6 to 11 and the defence 5 to 10, and only a defence of 5 against 10 or 11 is half.
    assert cli.json(*words, "--ram")["odds"] == pytest.approx({"sound": 15 / 36, "damaged": 19 / 36, "sunk": 2 / 36})
    assert "either --range or --ram" in cli.refused(*words)
    assert "either --range or --ram" in cli.refused(*words, "--ram", "--range", 3)


@pytest.mark.parametrize(("lost", "speed"), [(0, 1000), (1, 500), (2, 0)])
def test_a_sound_ship_moves_ten_and_a_damaged_one_five(lost, speed):
    sea = Action(
        "postcard",
        [Placed("frigate", 9, 9, damage={"hull": lost}), Placed("frigate", 9, 20)],
        [Placed("frigate", 150, 9)],
    )
    assert sea.battle.speed(sea.position, 0) == speed


def test_the_enemy_fires_after_the_move_and_a_second_broadside_is_at_one_less():
    sea = Action("postcard", [Placed("frigate", 40, 40), Placed("frigate", 60, 40)], [Placed("frigate", 50, 40)])
    sea.do(Steer(0, 100)).do(Steer(1))
    assert sea.asks == ("fire", "Red")
    with pytest.raises(Illegal, match="does not bear"):
        sea.fire((2, 0, 1))
    sea.fire((2, 0, 0), (2, 1, 1), dice=[1, 6, 1, 6])
    # The second ship lay still, so she is 2 easier.
    assert [event.rolls[0].modifier for event in sea.events if event.kind == "fire"] == [3, 3 - 1 + 2]
    assert sea.asks == ("move", "Red")


def ramming(heading, target="merchant"):
    sea = Action("postcard", [Placed(IRON, 44, 40, 90), Placed("aviso", 5, 110)], [Placed(target, 50, 40, heading)])
    return sea.do(Steer(0, 1000, ram=True))


@pytest.mark.parametrize(
    ("heading", "is_a_ram"), [(0, True), (45, True), (46, False), (135, True), (134, False), (270, False)]
)
def test_a_ram_needs_45_degrees_and_either_way_both_ships_halt(heading, is_a_ram):
    sea = ramming(heading).lie_still(*(1, 4) * is_a_ram)
    assert (sea.hull(0), sea.hull(2)) == (3, 3 - is_a_ram)
    assert not sea.position.ships[0].under_way
    assert not sea.position.ships[2].under_way


def test_a_rammer_crippled_on_the_way_in_does_not_strike():
    blue = [Placed(IRON, 46, 40, 90, damage={"hull": 1}), Placed("aviso", 5, 110)]
    sea = Action("postcard", blue, [Placed("frigate", 50, 40)]).do(Steer(0, 500, ram=True)).lie_still()
    sea.fire((2, 0, 0), dice=[3, 1])
    assert (sea.hull(0), sea.hull(2)) == (1, 3)
    assert "crippled before she can strike" in sea.events[-1].text


def test_the_commander_rams_with_an_ironclad_but_not_with_a_frigate():
    def rams(kind):
        sea = Action("postcard", [Placed(kind, 44, 40, 90)], [Placed("frigate", 50, 40)])
        return sea.battle.quick_choice(sea.position, Random(0)).ram

    assert (rams(IRON), rams("frigate")) == (True, False)


def test_cripples_strike_when_no_friend_can_move_and_an_ironclad_counts_double():
    blue = [Placed(IRON, 40, 40, damage={"hull": 1}), Placed("gunboat", 40, 100, damage={"hull": 2})]
    sea = Action("postcard", blue, [Placed("ship-of-the-line", 50, 40)]).do(Steer(0, 100)).fire((2, 0, 0), dice=[1, 1])
    assert [standing.fate for standing in sea.battle.standings(sea.position)] == ["captured", "captured", "afloat"]
    assert (sea.battle.score(sea.position, 1), sea.position.winner) == ("5 points", 1)


def test_the_orders_of_battle():
    assert [
        [s.side for s in content(name).in_full().setup.ships].count(side)
        for name in ("lissa", "heligoland")
        for side in (0, 1)
    ] == [27, 32, 3, 5]


def test_lissa_is_fought_by_the_ships_that_fought_it_and_none_leaves_before_the_fleets_meet():
    setup = content("lissa").setup
    assert [ship.side for ship in setup.ships].count(1) == 10
    battle, dice = rule_set(setup.rules).begin(setup), SeededDice(1)
    position = battle.opening()
    while battle.turn(position) <= 3:
        position = battle.play(position, battle.quick_choice(position, Random(1)), dice)
    assert not any(standing.left for standing in battle.standings(position))


def under_fire(*blue):
    """Blue has lain still, and Red's frigate, heading north at (50, 40), is to fire."""
    return Action("postcard", blue, [Placed("frigate", 50, 40)]).lie_still()


@pytest.mark.parametrize(("north", "bears"), [(10, True), (10.01, False), (-10, True), (-10.01, False)])
def test_a_broadside_bears_45_degrees_either_side_of_the_beam(north, bears):
    assert under_fire(Placed("merchant", 60, 40 + north)).asks == ("fire" if bears else "move", "Red")


def test_ships_block_fire():
    with pytest.raises(Illegal, match="Ship 0 is in the line of fire"):
        under_fire(Placed("merchant", 55, 40), Placed("merchant", 60, 40)).fire((2, 1, 1))


def test_the_attacker_is_never_harmed():
    sea = under_fire(Placed(IRON, 80, 40)).fire((1, 1, 0), dice=[1, 6])
    assert (sea.hull(0), sea.hull(1)) == (3, 3)


def test_port_fires_before_starboard():
    sea = under_fire(Placed("merchant", 60, 40), Placed("merchant", 40, 40))
    sea.do(sea.battle.quick_choice(sea.position, Random(0)), 1, 6, 1, 6)
    assert [event.battery for event in sea.events if event.kind == "fire"] == ["port", "starboard"]


def test_a_broadside_whose_target_has_gone_takes_another():
    blue, red = [Placed("merchant", 60, 40), Placed("merchant", 60, 50)], [Placed("frigate", 50, y) for y in (40, 46)]
    sea = Action("postcard", blue, red).lie_still().fire((2, 1, 0), (3, 1, 0), dice=[6, 1, 1, 4])
    assert (sea.status(0), sea.hull(1)) == ("sunk", 2)


def test_a_rammer_is_halted_only_once_her_ram_has_been_resolved():
    sea = Action("postcard", [Placed(IRON, 44, 40, 90)], [Placed("frigate", 50, 40)])
    sea.do(Steer(0, 1000, ram=True)).fire((1, 0, 0), dice=[1, 6, 1, 6])
    # The frigate fires, and is rammed, with no 2 for a stationary target.
    assert [event.rolls[0].modifier for event in sea.events if event.kind in ("fire", "ram")] == [3, 5]


def test_cripples_do_not_strike_if_no_enemy_can_move():
    cripples = [[Placed("frigate", x, 40, damage={"hull": 2})] for x in (10, 150)]
    sea = Action("postcard", *cripples)
    assert (sea.position.phase, sea.status(0), sea.status(1)) == ("over", "fighting", "fighting")


@pytest.mark.parametrize(
    ("kind", "dice", "points", "winner"),
    [
        ("frigate", [1, 3], "0 points", None),
        ("frigate", [6, 1], "1 point", 1),
        ("ship-of-the-line", [6, 1], "2 points", 1),
    ],
)
def test_after_twenty_turns_a_cripple_is_a_point_and_a_damaged_ship_none(kind, dice, points, winner):
    sea = under_fire(Placed(kind, 70, 40), Placed("aviso", 170, 110)).fire((2, 1, 0), dice=dice).wait_out()
    assert (sea.position.turn, sea.scores()[1], sea.position.winner) == (20, points, winner)


def test_on_equal_points_the_side_that_alone_is_left_wins():
    sea = Action("postcard", [Placed("frigate", 5, 40, 270)], [Placed("frigate", 150, 40)]).do(Steer(0, 1000))
    assert (sea.scores(), sea.position.winner) == (["0 points", "0 points"], 1)


@pytest.mark.parametrize(("options", "hull", "odds"), [((), 1, 21 / 36), (["as-printed"], 2, 9 / 36)])
def test_as_printed_the_best_rolls_at_long_range_leave_a_damaged_ship_as_she_is(options, hull, odds):
    """+1 against +0: the defence is beaten in 21 rolls of 36, and is half or less in 12 of those."""
    blue, red = Placed("gunboat", 50, 50, damage={"hull": 1}), Placed("italian-ironclad", 100, 50)
    sea = Action("postcard", [blue], [red], options).do(Steer(0, 100))
    assert Gunnery(sea.battle, sea.position).prospect(Aim(1, 0, 0)).attack.odds()[1] == pytest.approx(odds)
    assert sea.fire((1, 0, 0), dice=(6, 1)).hull(0) == hull
