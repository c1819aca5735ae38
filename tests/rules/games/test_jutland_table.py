from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.dice import SeededDice, TypedDice
from campaign.core.errors import CampaignError, Illegal
from campaign.rules.cards.real_ship import read_real_ship
from campaign.rules.registry import RULE_SETS, rule_set
from campaign.rules.setup import Goal
from campaign.rules.shared.fleet.waters import Ground
from campaign.rules.shared.jutland.marking import Mark
from campaign.rules.shared.measured.sailing import Steer
from tests.helpers import LIBRARY
from tests.rules.shared.fleet_positions import Action, Placed, card_of

RULES = rule_set("jutland-table")


def made(**facts):
    return RULES.read_card(RULES.formula(read_real_ship({key: str(fact) for key, fact in facts.items()})).cells)


def firing(firer, target, east=20, **more):
    """The target lies on the firer's starboard beam, and has the firer on her port."""
    return (
        Action("jutland-table", [Placed(firer, 10, 20)], [Placed(target, 10 + east, 20)], **more)
        .lie_still()
        .lie_still()
    )


def volley(sea, *aims, dice):
    """Blue fires, and Red holds hers."""
    return sea.fire(*aims).fire(dice=dice)


def mark(sea, *names, dice=()):
    parts = [part.name for part in sea.battle.cards[1].parts]
    return sea.do(Mark(tuple(map(parts.index, names))), *dice)


def test_24_knots_is_10_and_23_is_9():
    assert [made(knots=knots).speed for knots in (23, 23.5, 24, 25.5, 27.5, 35)] == [9, 9, 10, 10, 11, 12]


@pytest.mark.parametrize(
    ("name", "belt", "tons", "flotation"),
    [
        *(("Goeben", 11, 22616, 12), ("Breslau", 2.4, 4570, 7), ("Defence", 6, 14600, 10)),
        *(("Warrior", 6, 13550, 9), ("Black Prince", 6, 12590, 9), ("Warspite", 13, 27500, 14)),
    ],
)
def test_the_formula_gives_the_six_published_flotations(name, belt, tons, flotation):
    assert made(plate=belt, tons=tons).flotation == card_of(RULES, name).flotation == flotation


def test_warspite_has_34_boxes_and_the_formula_gives_her_card():
    card = made(tons=27500, knots=24, plate=13, forward="2x15in, 2x15in", aft="2x15in, 2x15in", side="6x6in")
    assert card == card_of(RULES, "Warspite")
    assert sum(part.size for part in card.parts if part.kind != "engine") == 34
    assert [part.name for part in card.parts[1:5]] == ["A turret", "B turret", "X turret", "Y turret"]


@pytest.mark.parametrize(
    ("ship", "gun", "rated"),
    [
        *(
            ("BB", "15in", "BB+2"),
            ("BB", "12in", "BB"),
            ("PB", "9.4in", "PB"),
            ("CA", "10in", "CA+1"),
            ("CA", "9.2in", "CA+1"),
        ),
        *(
            ("CA", "7.5in", "CA"),
            ("CL", "6in", "CL"),
            ("CL", "4.1in", "CL"),
            ("DD", "4in", "DD"),
            ("DD", "47mm", "DD-1"),
        ),
    ],
)
def test_the_class_of_a_gun(ship, gun, rated):
    assert str(made(**{"class": ship}, forward=gun).batteries[0].gun) == rated


def test_metric_figures_give_the_same_card():
    assert made(tons="22 616", plate="280mm", forward="2x28cm") == made(tons=22616, plate="11in", forward="2x11in")


def test_small_ships_and_their_torpedoes():
    card = made(tons=950, tubes=3)
    assert (card.ship_class, card.flotation, card.torpedoes) == ("DD", 2, 2)


@pytest.mark.parametrize(
    ("gun", "target", "dice", "points"),
    [
        ("BB+2", "BB", "2,5", 3),
        ("BB", "CA", "1,5,6", 5),
        ("CL", "BB", "4,6", 0),
        ("CA", "PB", "5,6", 1),
        ("dd-1", "DD", "4,6", 1),
    ],
)
def test_the_authors_shots_and_lighter_guns(cli, gun, target, dice, points):
    words = ("shot", "jutland-table", "--gun", gun, "--target", target, "--hits", dice.count(",") + 1)
    assert cli.json(*words, "--dice", dice) == {"result": points}


def test_guns_that_do_not_fire(cli):
    assert "at destroyers" in cli.refused("shot", "jutland-table", "--gun", "PB", "--target", "DD", "--hits", 1)
    assert "BB or PB" in cli.refused("shot", "jutland-table", "--gun", "DD", "--target", "BB", "--hits", 1)


def test_the_authors_shots_in_a_battle():
    warspite = volley(firing("Warspite", "Seydlitz"), (0, 0, 1), dice=[3, 2, 5])
    lutzow = volley(firing("Lützow", "Warrior"), (0, 0, 1), dice=[4, 1, 5, 6])
    assert [sea.position.notes.hits[0].points for sea in (warspite, lutzow)] == [3, 5]


@pytest.mark.parametrize(("inches", "potential"), [(12, 6), (12.01, 3), (36, 3), (36.01, 2), (48, 2)])
def test_potential_hits_by_quarter_of_reach(inches, potential):
    sea = volley(firing("Warspite", "Warspite", inches), (0, 0, 1), dice=[4, *[1] * potential, 1, 6])
    assert [len(event.rolls[1].dice) for event in sea.events if event.kind == "fire"] == [potential]


@pytest.mark.parametrize(("name", "barrels"), [("Goeben", (4, 8, 6)), ("Warrior", (3, 4, 3)), ("Breslau", (2, 6, 2))])
def test_the_barrels_that_bear_ahead_abeam_and_astern(name, barrels):
    card = card_of(RULES, name)
    assert tuple(card.bearing(card.lost({}), 0, arc) for arc in ("ahead", "port", "astern")) == barrels


def test_visibility():
    sea = Action(
        "jutland-table", [Placed("Warspite", 10, 20)], [Placed("Goeben", 41, 20)], ground=Ground(visibility=30)
    )
    assert sea.lie_still().lie_still(1, 6).position.turn == 2


@pytest.mark.parametrize(
    ("gun", "target", "part", "boxes"),
    [
        ("Lützow", "Goeben", "port secondary", 3),
        ("Lützow", "Black Prince", "port secondary", 3),
        ("Lützow", "Defence", "port tertiary", 4),
        ("Lützow", "Defence", "port secondary", 1),
        ("Lützow", "Breslau", "port main", 1),
        ("Defence", "Goeben", "port secondary", 2),
    ],
)
def test_a_point_on_a_lighter_battery_marks_more(gun, target, part, boxes):
    sea = volley(firing(gun, target), (0, 0, 1), dice=[2, 4])
    marker = sea.battle.marker(sea.position)
    number = [each.name for each in marker.card.parts].index(part)
    assert marker.after([number]).lost[number] == boxes


@pytest.mark.parametrize(
    ("parts", "rule"),
    [
        (("A turret", "X turret", "hull"), "Two points running may not go on her main"),
        (("hull", "hull", "A turret"), "Two points running may not go on her flotation"),
        (("starboard secondary", "hull", "A turret"), "side nearest the firer, which is port"),
        (("engine", "hull", "A turret"), "do not go on her engine"),
        (("hull", "A turret"), "1 point still to mark"),
        (("hull", "A turret", "hull", "X turret"), "no more points"),
    ],
)
def test_an_illegal_marking_is_refused_with_the_rule(parts, rule):
    with pytest.raises(Illegal, match=rule):
        mark(volley(firing("Warspite", "Goeben"), (0, 0, 1), dice=[3, 2, 5]), *parts)


def test_boxes_spill_to_the_far_side_and_flotation_costs_speed():
    red = [Placed("Goeben", 30, 20, damage={"port secondary": 5})]
    sea = Action("jutland-table", [Placed("Warspite", 10, 20)], red).lie_still().lie_still()
    mark(volley(sea, (0, 0, 1), dice=[3, 2, 5]), "port secondary", "hull", "starboard secondary", dice=(1, 6))
    assert sea.damage(1) == {"hull": 1, "port secondary": 6, "starboard secondary": 5}
    assert sea.battle.speed(sea.position, 1) == 900


def test_the_rule_of_two_running_holds_across_one_ships_batteries():
    sea = volley(firing("Defence", "Warrior"), (0, 0, 1), (0, 1, 1), dice=[2, 4, 2, 4])
    mark(sea, "hull", "A turret")
    with pytest.raises(Illegal, match="Two points running"):
        mark(sea, "X turret")


def test_every_third_point_goes_on_flotation():
    sea = volley(firing("Warspite", "Goeben", options=["every-third"]), (0, 0, 1), dice=[3, 2, 5])
    with pytest.raises(Illegal, match="Every third point"):
        mark(sea, "port tertiary", "port secondary", "A turret")
    assert sea.do(sea.battle.quick_choice(sea.position, Random(0)), 1, 6).damage(1)["hull"] == 1


def test_a_jammed_helm_refuses_a_turn():
    sea = volley(firing("Lützow", "Goeben"), (0, 0, 1), dice=[6, 4, 1, 1, 1])
    mark(sea, "hull", dice=(4, 6, 1))
    with pytest.raises(Illegal, match="helm is jammed"):
        sea.do(Steer(1, 500, 10))


def test_slowing_a_ship_can_be_the_goal():
    goals = (Goal(beat=("ship-1",), slow_to=8),), (Goal(escape=("ship-1",), survive=("ship-1",)),)
    sea = volley(firing("Warspite", "Goeben", goals=goals), (0, 0, 1), dice=[3, 2, 5])
    mark(sea, "hull", "A turret", "hull")
    assert sea.battle.verdict(sea.position) == (0, "the goal was to slow Ship 1 to 8")


def test_centimetres_give_more_sea_room():
    waters = firing("Warspite", "Goeben", options=["centimetres"]).battle.waters
    assert (waters.unit, waters.width, waters.depth) == ("cm", 18200, 12200)


@pytest.mark.parametrize("design", LIBRARY.catalogue, ids=lambda design: design.name)
def test_every_card_comes_back_from_its_text(design):
    rules = rule_set(design.rules)
    assert rules.read_card(rules.write_card(design.card)) == design.card


NOTATION = "0 1 2 5 10 999 x ( ) , ; + - / BB CL dd at light fore side aft 2x 15in mm knots ½ ."
WORDS = st.sampled_from([*NOTATION.split(), " "])


@given(st.sampled_from(list(RULE_SETS.values())), st.lists(WORDS, max_size=12).map("".join) | st.text(max_size=20))
def test_any_text_gives_a_card_or_our_own_error(rules, text):
    attempts = [lambda key=column.key: rules.read_card({key: text}) for column in rules.columns]
    for key in ("tons", "forward", "side", "class", "ratings") if rules.formula else ():
        attempts.append(lambda key=key: rules.read_card(rules.formula(read_real_ship({"aft": "6in", key: text})).cells))
    for attempt in attempts:
        try:
            card = attempt()
        except CampaignError:
            continue
        assert rules.read_card(rules.write_card(card)) == card
        assert len({part.name for part in rules.parts(card)}) == len(rules.parts(card))


def test_a_runner_does_not_wait_for_a_slowed_consort():
    setup = LIBRARY.scenario("goeben").setup
    ships = [replace(ship, damage={"hull": 2}) if ship.id == "breslau" else ship for ship in setup.ships]
    battle = RULES.begin(replace(setup, ships=tuple(ships)))
    position, start = battle.opening(), battle.opening().ships[4]
    while position.phase in ("begin", "move"):
        position = battle.play(position, battle.quick_choice(position, Random(0)), SeededDice(1))
    assert battle.waters.sight(start, position.ships[4]).range == 1000


def plain(kind, guns="none", **more):
    return {"class": kind, "hull": "10", "speed": "9", "guns": guns, **more}


def can_fire(firer, target, east, north=0):
    sea = Action("jutland-table", [Placed(firer, 10, 20)], [Placed(target, 10 + east, 20 + north)]).lie_still()
    return sea.battle.play(sea.position, Steer(1), SeededDice(0)).turn == 1


@pytest.mark.parametrize(("gun", "reach"), [("BB", 48), ("PB", 40), ("CA", 32), ("CL", 24), ("DD", 16)])
def test_the_reach_of_each_class_of_gun(gun, reach):
    assert [can_fire(plain(gun, f"4 {gun}"), plain("CA"), inches) for inches in (reach, reach + 0.01)] == [True, False]


def test_torpedoes_reach_twelve():
    assert [can_fire(plain("DD", torpedoes="1"), plain("CA"), inches) for inches in (12, 12.01)] == [True, False]


@pytest.mark.parametrize(("north", "bears"), [(-10, True), (-10.01, False)])
def test_a_forward_turret_bears_to_45_degrees_abaft_the_beam(north, bears):
    assert can_fire(plain("BB", "2 BB (fore 2)"), plain("CA"), 10, north) == bears


def test_ships_do_not_block_fire():
    red = [Placed(plain("BB"), x, 20) for x in (20, 30)]
    sea = Action("jutland-table", [Placed("Lützow", 10, 20)], red).lie_still().lie_still()
    assert sea.fire((0, 0, 2), dice=[2, 4, 1, 6]).hull(2) == 9


def test_the_effect_die():
    shot = RULES.shot({"gun": "BB", "target": "PB", "hits": "1"})
    assert [shot.roll(TypedDice([face]))[0] for face in range(1, 7)] == [0, 0, 0, 1, 1, 2]


@pytest.mark.parametrize(
    ("guns", "boxes"),
    [
        ("10 BB (5 x 2)", {f"{letter} turret": 2 for letter in "ABPXY"}),
        (
            "6 CA, 4 DD",
            {"A turret": 1, "X turret": 1}
            | {f"{side} {name}": 2 for side in ("port", "starboard") for name in ("main", "secondary")},
        ),
    ],
)
def test_turrets_are_lettered_and_guns_with_no_places_are_shared_between_the_sides(guns, boxes):
    assert {part.name: part.size for part in RULES.read_card(plain("BB", guns)).parts if part.kind == "guns"} == boxes


@pytest.mark.parametrize("side", ["port", "starboard"])
def test_from_ahead_a_point_may_go_on_either_side(side):
    sea = Action("jutland-table", [Placed("Lützow", 10, 20)], [Placed("Goeben", 30, 20, 270)]).lie_still().lie_still()
    assert mark(volley(sea, (0, 0, 1), dice=[2, 4]), f"{side} secondary", dice=(1, 6)).damage(1) == {
        f"{side} secondary": 3
    }


def test_two_points_running_may_go_on_the_only_system_that_is_left():
    assert firing("Lützow", plain("BB")).fire((0, 0, 1), dice=[2, 6, 1, 6]).hull(1) == 8


def test_every_third_point_is_counted_through_the_battle_and_is_on_in_campaigns():
    sea = firing("Lützow", "Goeben", options=RULES.campaign_options)
    for part in ("A turret", "X turret"):
        mark(volley(sea, (0, 0, 1), dice=[2, 4]), part, dice=(1, 6)).lie_still().lie_still()
    with pytest.raises(Illegal, match="Every third point"):
        mark(volley(sea, (0, 0, 1), dice=[2, 4]), "A turret")


def test_in_centimetres_a_scenario_lies_in_the_middle():
    assert firing("Warspite", "Goeben", options=["centimetres"]).at(0) == (10 + (182 - 72) / 2, 20 + (122 - 48) / 2, 0)


@pytest.mark.parametrize(
    ("ship", "gun", "rated"), [("BB", "13in", "BB+1"), ("BB", "14in", "BB+1"), ("BB", "10in", "BB")]
)
def test_heavy_guns_by_calibre(ship, gun, rated):
    assert str(made(**{"class": ship}, forward=gun).batteries[0].gun) == rated


def test_under_3000_tons_flotation_is_one_for_each_500():
    assert [made(tons=tons, plate=5).flotation for tons in (2500, 2999, 3000)] == [5, 6, 7]
