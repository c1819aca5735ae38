import pytest

from campaign.core.errors import Illegal
from campaign.rules.games.ironclad.model.position import ComeOn, Move
from tests.rules.games.ironclad.positions import Table, ship

FAR_OFF = ship("c3 S", speed=0)


def alone(where, damage=None, red=FAR_OFF, **cells):
    return Table([ship(where, damage, **cells)], [red]).to_blues_move()


@pytest.mark.parametrize(
    ("handling", "speed", "path", "place", "heading"),
    [
        ("normal", 2, "", "a1", 0),
        ("normal", 2, "SA", "b2", 1),
        ("normal", 3, "SAS", "b2", 2),
        ("handy", 1, "SS", "a1", 2),
        ("handy", 2, "SSA", "b1", 2),
        ("handy", 2, "AAS", "a3", 1),
    ],
)
def test_legal_paths(handling, speed, path, place, heading):
    assert alone("a1", speed=speed, handling=handling).steer(path)[0][:2] == (place, heading)


@pytest.mark.parametrize(
    ("handling", "speed", "path", "reason"),
    [
        ("normal", 2, "SS", "move a square between turns"),
        ("normal", 2, "ASA", "only 2 points"),
        ("handy", 4, "SSS", "move a square between turns"),
        ("normal", 4, "PAS", "zone ends her move"),
    ],
)
def test_refusals_say_why(handling, speed, path, reason):
    with pytest.raises(Illegal, match=reason):
        alone("a1", speed=speed, handling=handling).steer(path)


def test_a_poor_ship_needs_a_square_this_turn_or_last_unless_none_is_free():
    table = alone("a1", handling="poor").steer("")
    with pytest.raises(Illegal, match="handles poorly"):
        table.steer("S")
    assert table.steer("A").steer("S")[0][:2] == ("a2", 1)
    assert alone("a3", {"steering": 1}).steer("").steer("S")[0].heading == 1


def test_a_damaged_engine_costs_a_point_or_every_odd_turn():
    with pytest.raises(Illegal, match="only 1 point"):
        alone("a1", {"engine": 1}).steer("AA")
    table = alone("a1", {"engine": 1}, speed=1)
    assert table.position.turn == 2
    assert table.steer("A").position.turn == 4


@pytest.mark.parametrize(("size", "fits"), [("small", True), ("medium", False)])
def test_a_square_holds_six_of_each_side(size, fits):
    table = Table([ship("a1", size=size), ship("a2", size="large")], [ship("a2", size="large")]).to_blues_move()
    assert (Move(0, "A") in table.battle.options(table.position)) == fits


@pytest.mark.parametrize(("where", "zone"), [("a3 NW", "NW"), ("a3 NE", "N"), ("a2 SW", "W"), ("c1 S", "S")])
def test_moving_off_the_board_enters_the_zone_there(where, zone):
    assert alone(where).steer("A")[0].place == zone


def test_a_ship_rests_in_a_zone_for_one_move_and_may_enter_only_twice():
    table = alone("b3 N")
    table.position = table.position._replace(last_attack=20)
    for turn in (3, 6):
        assert table.steer("A").position.turn == turn
        with pytest.raises(Illegal, match="must come on"):
            table.steer("")
        with pytest.raises(Illegal, match="only to a3 or b3"):
            table.do(ComeOn(0, "c3", 0))
        table.quietly(ComeOn(0, "b3", 0)).to_blues_move()
    with pytest.raises(Illegal, match="both of her zone entries"):
        table.steer("A")


def test_a_ship_whose_squares_are_all_held_shifts_to_the_next_zone():
    table = alone("NE")
    assert {choice.place for choice in table.battle.options(table.position)} == {"N", "E"}


def test_she_leaves_only_by_an_exit():
    with pytest.raises(Illegal, match="exits"):
        alone("a1 S").steer("A", leave=True)
    table = alone("a1 SW").steer("A", leave=True)
    assert (table[0].status, table.position.winner) == ("left", 1)


def test_a_critical_ship_may_only_take_a_quickest_way_out():
    table = alone("b2 SW", {"hull": 6})
    assert table.battle.options(table.position) == [Move(0, "AA", leave=True)]
    with pytest.raises(Illegal, match="make for her exit"):
        table.steer("A")


def test_with_sea_room_a_critical_ship_leaves_by_any_zone():
    table = Table([ship("b3 N", {"hull": 6})], [FAR_OFF], options=("sea-room",)).to_blues_move()
    assert table.steer("A", leave=True)[0].status == "left"
    assert not table.battle.standings(table.position)[0].escaped


@pytest.mark.parametrize(
    ("rammer", "target", "dice", "hulls"),
    [
        ({"guns": "ram bow"}, "b2 E", [4, *(6, 5, 4, 3, 1), 4], (8, 5)),
        ({"guns": "ram bow"}, "b2 NE", [4, *(6, 5, 1), 1], (9, 6)),
        ({"size": "small"}, "b2 W", [6, *(4, 4), *(6, 4, 1)], (3, 7)),
        ({"guns": "ram bow"}, "b2 E", [3], (9, 9)),
    ],
)
def test_ramming(rammer, target, dice, hulls):
    table = Table([ship("b1 N", **rammer), ship("a3")], [ship(target, armour=9)]).to_blues_move()
    table.do(Move(0, "A", ram=2), dice)
    assert (table[0].hull, table[2].hull) == hulls
    assert (2 in table.position.waiting) == (hulls[1] == 9)


def test_a_ship_that_cannot_move_is_always_rammed_and_sinks_at_once():
    table = alone("b1 N", guns="ram bow", red=ship("b2 E", speed=0, hull=4))
    table.do(Move(0, "A", ram=1), [6, 6, 1, 1, 1, 1])
    assert (table[1].status, table.position.winner) == ("sunk", 0)


def test_a_ram_ends_her_move():
    with pytest.raises(Illegal, match="must end as she enters"):
        alone("b1 N", red=ship("b2")).do(Move(0, "AS", ram=1))


def test_a_fifth_ship_waits_until_another_goes():
    small = {"size": "small"}
    table = Table([ship("a1 SW"), ship("a2"), ship("a3"), ship("b1"), ship("S", **small)], [FAR_OFF]).to_blues_move()
    assert table.position.waiting == (0, 1, 2, 3)
    table.steer("A", leave=True).steer("", 1).steer("", 2).steer("", 3)
    assert table.position.waiting == (1, 2, 3, 4)
