import pytest

from campaign.core.errors import Illegal
from campaign.rules.cards.columns import BadCard
from campaign.rules.cards.real_ship import read_real_ship
from campaign.rules.games.jutland_hex.grid import Sail
from campaign.rules.registry import rule_set
from campaign.rules.shared.jutland.marking import Mark
from tests.rules.shared.fleet_positions import Action, Placed

RULES = rule_set("jutland-hex")
SHIP = {"class": "BB", "hull": "10", "speed": "4", "guns": "12 at 8; 4 at 4; 4 at 3 light"}
CRUISER, DESTROYER = {**SHIP, "class": "CA"}, {"class": "DD", "hull": "2", "speed": "5", "torpedoes": "2"}
UNARMED = {**SHIP, "guns": "none"}
FAR_OFF = [Placed(SHIP, 27, 23)]


def made(**facts):
    return RULES.read_card(RULES.formula(read_real_ship({key: str(fact) for key, fact in facts.items()})).cells)


def firing(blue, red, **more):
    return Action("jutland-hex", blue, red, **more).lie_still().lie_still()


def test_queen_elizabeth_has_12_and_3_factors():
    card = made(tons=27500, knots=24, plate=13, forward="2x15in, 2x15in", aft="2x15in, 2x15in", side="6x6in")
    assert [battery.factors for battery in card.batteries] == [12, 3]
    assert (card.ship_class, card.flotation, card.speed) == ("BB", 13, 4)


@pytest.mark.parametrize(
    ("gun", "factors", "reach"),
    [
        *(("15in", 30, 8), ("14in", 25, 8), ("13.5in", 25, 8), ("13in", 25, 7), ("12in", 20, 7), ("11in", 20, 7)),
        *(("10in", 20, 6), ("9.2in", 15, 6), ("7in", 15, 5), ("6.5in", 10, 4), ("5in", 10, 4), ("120mm", 5, 4)),
        *(("4in", 5, 3), ("12p", 5, 3), ("47mm", 2, 3)),
    ],
)
def test_the_factors_of_twenty_guns_and_their_reach_by_calibre(gun, factors, reach):
    assert made(side=f"20x{gun}").batteries[0][:2] == (factors, reach)


def test_reach_by_janes_rating():
    ratings = ["A9", "A8", "A7", "A6", "A5", "A4", "A3", "A2", "A1", "B", "C", "D", "E", "F"]
    assert [made(side="6in", ratings=rating).batteries[0].reach for rating in ratings] == [
        8,
        8,
        7,
        7,
        6,
        6,
        5,
        5,
        4,
        4,
        4,
        3,
        3,
        3,
    ]
    with pytest.raises(BadCard, match="not one of Jane's ratings"):
        made(side="6in", ratings="G")


def test_speed_and_defence():
    assert [made(knots=knots).speed for knots in (15, 17, 21, 23.5, 40)] == [2.5, 3, 3.5, 4, 6]
    assert made(tons=9956, plate=7.9, side="9.2in").flotation == 8
    assert made(tons=4500, plate=3, deck=1.5, side="6in").flotation == 2
    assert [made(tons=tons).flotation for tons in (300, 880, 1001)] == [1, 2, 3]


def test_the_gunnery_table_at_the_command_line(cli):
    results = [cli.json("shot", "jutland-hex", "--factors", 8, "--dice", face)["result"] for face in range(1, 7)]
    assert results == [1, 1, 2, 3, 3, 4]
    assert cli.json("shot", "jutland-hex", "--factors", 1)["odds"] == pytest.approx({"0": 5 / 6, "1": 1 / 6})


def test_a_hex_or_a_turn_costs_a_point():
    sea = Action("jutland-hex", [Placed(SHIP, 10, 10)], FAR_OFF).do(Sail(0, "ASAA"))
    assert sea.position.ships[0][:3] == (12, 24, 60)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("AAAAA", "4 points of speed"),
        ("SS", "enter a hex between turns"),
        ("SAS", "once for each hex"),
        ("PA", "the enemy holds"),
        ("A", "one capital ship, two cruisers or four destroyers"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(path, reason):
    sea = Action("jutland-hex", [Placed(SHIP, 10, 10), Placed(DESTROYER, 10, 11)], [Placed(SHIP, 9, 10)])
    with pytest.raises(Illegal, match=reason):
        sea.do(Sail(0, path))
    assert sea.do(Sail(0, "AA")).position.ships[0].y == 24


@pytest.mark.parametrize(("card", "most"), [(SHIP, 1), (CRUISER, 2), (DESTROYER, 4)])
def test_stacking(card, most):
    Action("jutland-hex", [Placed(card, 5, 5)] * most, FAR_OFF)
    with pytest.raises(Illegal, match="no room"):
        Action("jutland-hex", [Placed(card, 5, 5)] * (most + 1), FAR_OFF)


def test_a_ship_with_two_speeds_makes_three_long_moves_in_each_six_turns():
    card = {**SHIP, "speed": "2/3"}
    sea, speeds = Action("jutland-hex", [Placed({**card, "guns": "1 at 12"}, 2, 1)], [Placed(UNARMED, 3, 11)]), []
    for _ in range(7):
        speeds.append(sea.battle.speed(sea.position, 0) // 100)
        sea.do(Sail(0, "A" * speeds[-1])).lie_still()
        sea.fire(dice=(1, 6))
    assert speeds == [3, 3, 3, 2, 2, 2, 3]


def test_along_the_bow_row_only_the_main_battery_fires_at_half():
    sea = firing([Placed(SHIP, 10, 10)], [Placed({**UNARMED, "class": "CA"}, 10, 12)])
    with pytest.raises(Illegal, match="only the main battery"):
        sea.fire((0, 1, 1))
    assert sea.fire((0, 0, 1), dice=[4, 1, 6]).hull(1) == 10 - 2


def test_reach_and_light_guns():
    sea = firing([Placed(SHIP, 10, 10)], [Placed(SHIP, 12, 10), Placed(CRUISER, 15, 10)])
    for aim, reason in {(0, 2, 1): "4 inches or less cannot harm", (0, 1, 2): "out of range"}.items():
        with pytest.raises(Illegal, match=reason):
            sea.fire(aim)


def test_fire_is_simultaneous_and_the_owner_marks_any_box():
    sea = firing([Placed(SHIP, 10, 10)], [Placed({**SHIP, "torpedoes": "1"}, 15, 10)])
    sea.fire((0, 0, 1)).fire((1, 0, 0), dice=[3, 2])
    assert sea.asks == ("mark", "Blue")
    with pytest.raises(Illegal, match="1 point still to mark"):
        sea.do(Mark((1,)))
    sea.do(Mark((1, 1)))
    with pytest.raises(Illegal, match="do not go on her torpedoes"):
        sea.do(Mark((4, 0, 0)))
    sea.do(Mark((0, 0, 3)), 1, 6)
    assert (sea.damage(0), sea.damage(1)) == ({"main": 2}, {"hull": 2, "tertiary": 1})
    assert sea.battle.speed(sea.position, 1) == 200


@pytest.mark.parametrize(
    ("dice", "damage", "may_turn"),
    [
        ([1], {}, True),
        ([2], {}, True),
        ([3], {"engine": 1}, True),
        ([4], {}, False),
        ([5], {"main": 1}, True),
        ([6, 5], {}, True),
    ],
)
def test_criticals(dice, damage, may_turn):
    sea = firing([Placed({**SHIP, "guns": "2 at 8"}, 10, 10)], [Placed(SHIP, 15, 10)])
    sea.fire((0, 0, 1)).fire(dice=[6]).do(Mark((3,)), *dice, 1, 6)
    assert (sea.damage(1), sea.battle.may_turn(sea.position, 1)) == ({"tertiary": 1, **damage}, may_turn)
    assert sea.battle.may_turn(sea.lie_still().lie_still().position, 1)


def test_a_magazine_sinks_her_on_a_further_six():
    sea = firing([Placed({**SHIP, "guns": "2 at 8"}, 10, 10)], [Placed(SHIP, 15, 10)])
    sea.fire((0, 0, 1)).fire(dice=[6]).do(Mark((3,)), 6, 6)
    assert (sea.status(1), sea.position.winner) == ("sunk", 0)


@pytest.mark.parametrize(("hexes", "need"), [(1, 4), (2, 5), (3, 6)])
def test_torpedoes_are_fired_once(hexes, need):
    sea = firing([Placed(DESTROYER, 10, 10)], [Placed(UNARMED, 10, 10 + hexes)])
    assert sea.asks == ("torpedo", "Blue")
    sea.fire((0, 0, 1), dice=[need - 1, need, 3, 1, 6])
    assert (sea.hull(1), sea.damage(0)) == (7, {"torpedoes": 2})
    assert sea.lie_still().lie_still(1, 6).position.turn == 3


def test_three_turns_with_nobody_in_range_end_it():
    sea = Action("jutland-hex", [Placed(SHIP, 1, 1)], FAR_OFF)
    sea.lie_still().lie_still(1, 6).lie_still().lie_still(1, 6).lie_still().lie_still()
    assert (sea.position.phase, sea.position.turn) == ("over", 3)


@pytest.mark.parametrize(("column", "hits"), [(11, 6), (12, 4), (14, 4), (15, 2)])
def test_the_short_ranges_option(column, hits):
    sea = firing([Placed(SHIP, 10, 10)], [Placed(UNARMED, column, 10)], options=["short-ranges"])
    with pytest.raises(Illegal, match="only her main battery"):
        sea.fire((0, 1, 1))
    assert sea.fire((0, 0, 1), dice=[2, 1, 6]).hull(1) == 10 - hits


def test_the_short_hex_option():
    sea = Action("jutland-hex", [Placed(SHIP, 10, 10)], FAR_OFF, options=["short-hex"])
    assert (sea.battle.speed(sea.position, 0), sea.battle.reach(sea.position, 0)) == (500, 1000)


def test_a_battery_has_at_least_one_factor_and_is_light_at_four_inches_or_less():
    assert made(side="47mm").batteries[0].factors == 1
    assert [made(side=gun).batteries[0].light for gun in ("4in", "4.1in")] == [True, False]


def test_a_ship_that_stays_may_turn_once():
    assert Action("jutland-hex", [Placed(SHIP, 10, 10)], FAR_OFF).do(Sail(0, "P")).position.ships[0][:3] == (
        10,
        20,
        300,
    )


def test_a_hex_holds_a_cruiser_and_two_destroyers():
    ships = [Placed(card, 5, 5) for card in (CRUISER, DESTROYER, DESTROYER)]
    Action("jutland-hex", ships, FAR_OFF)
    with pytest.raises(Illegal, match="no room"):
        Action("jutland-hex", [*ships, Placed(DESTROYER, 5, 5)], FAR_OFF)


def test_a_ship_with_two_speeds_may_keep_her_long_moves_for_later():
    card = {**SHIP, "speed": "2/3", "guns": "1 at 12"}
    sea = Action("jutland-hex", [Placed(card, 2, 1)], [Placed(UNARMED, 3, 11)])
    for hexes in (2, 3, 0, 3, 3):
        sea.do(Sail(0, "A" * hexes)).lie_still().fire(dice=(1, 6))
    assert sea.battle.speed(sea.position, 0) == 200


def test_each_battery_has_its_own_target_and_hits_are_not_doubled_at_short_range():
    sea = firing([Placed(SHIP, 10, 10)], [Placed(UNARMED, 11, 10), Placed({**UNARMED, "class": "CA"}, 9, 10)])
    sea.fire((0, 0, 1), (0, 2, 2), dice=[3, 3, 1, 6])
    assert (sea.hull(1), sea.hull(2)) == (7, 9)


@pytest.mark.parametrize("row", [8, 12])
def test_half_factors_through_bow_or_stern_are_rounded_up(row):
    sea = firing([Placed({**SHIP, "guns": "11 at 8"}, 10, 10)], [Placed(UNARMED, 10, row)])
    # A 5 is 3 hits with 6 factors, and 2 with 5.
    assert sea.fire((0, 0, 1), dice=[5, 1, 6]).hull(1) == 10 - 3


def test_torpedoes_do_not_reach_four_hexes():
    sea = Action("jutland-hex", [Placed(DESTROYER, 10, 10)], [Placed(UNARMED, 10, 14)])
    assert sea.lie_still().lie_still(1, 6).position.turn == 2


def test_with_short_ranges_an_armoured_ship_marks_only_her_main_guns_and_a_light_cruiser_is_as_before():
    sea = firing([Placed({**SHIP, "class": "CL"}, 10, 10)], [Placed(CRUISER, 11, 10)], options=["short-ranges"])
    sea.fire((0, 1, 1)).fire(dice=[3])
    with pytest.raises(Illegal, match="do not go on her secondary"):
        sea.do(Mark((2,)))
    assert sea.do(Mark((1,)), 1, 6).damage(1) == {"main": 1}


def test_short_hexes_round_speed_to_a_half_and_reach_to_a_whole_hex():
    card = {**SHIP, "speed": "2", "guns": "6 at 7"}
    sea = Action("jutland-hex", [Placed(card, 10, 10)], FAR_OFF, options=["short-hex"])
    assert (sea.battle.speed(sea.position, 0), sea.battle.long_moves_left(sea.position, 0)) == (300, 3)
    assert sea.battle.reach(sea.position, 0) == 900
