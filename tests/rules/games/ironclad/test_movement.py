import pytest

from campaign.core.errors import Illegal
from campaign.rules.games.ironclad.model.position import ComeOn, Move, MoveFirst
from tests.rules.games.ironclad.positions import Board, ship

FAR_OFF = ship("c3 S", speed=0)


def alone(where, damage=None, red=FAR_OFF, **cells):
    return Board([ship(where, damage, **cells)], [red]).to_blues_move()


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
    board = alone("a1", handling="poor").steer("")
    with pytest.raises(Illegal, match="handles poorly"):
        board.steer("S")
    assert board.steer("A").steer("S")[0][:2] == ("a2", 1)
    assert alone("a3", {"steering": 1}).steer("").steer("S")[0].heading == 1


def test_a_damaged_engine_costs_a_point_or_every_odd_turn():
    with pytest.raises(Illegal, match="only 1 point"):
        alone("a1", {"engine": 1}).steer("AA")
    board = alone("a1", {"engine": 1}, speed=1)
    assert board.position.turn == 2
    assert board.steer("A").position.turn == 4


@pytest.mark.parametrize(("size", "fits"), [("small", True), ("medium", False)])
def test_a_square_holds_six_of_each_side(size, fits):
    board = Board([ship("a1", size=size), ship("a2", size="large")], [ship("a2", size="large")]).to_blues_move()
    assert (Move(0, "A") in board.battle.options(board.position)) == fits


@pytest.mark.parametrize(("where", "zone"), [("a3 NW", "NW"), ("a3 NE", "N"), ("a2 SW", "W"), ("c1 S", "S")])
def test_moving_off_the_board_enters_the_zone_there(where, zone):
    assert alone(where).steer("A")[0].place == zone


def test_a_ship_rests_in_a_zone_for_one_move_and_may_enter_only_twice():
    board = alone("b3 N")
    board.position = board.position._replace(last_attack=20)
    for turn in (3, 6):
        assert board.steer("A").position.turn == turn
        with pytest.raises(Illegal, match="must come on"):
            board.steer("")
        with pytest.raises(Illegal, match="only to a3 or b3"):
            board.do(ComeOn(0, "c3", 0))
        board.quietly(ComeOn(0, "b3", 0)).to_blues_move()
    with pytest.raises(Illegal, match="both of her zone entries"):
        board.steer("A")


def test_a_ship_whose_squares_are_all_held_shifts_to_the_next_zone():
    board = alone("NE")
    assert {choice.place for choice in board.battle.options(board.position)} == {"N", "E"}


def test_she_leaves_only_by_an_exit():
    with pytest.raises(Illegal, match="exits"):
        alone("a1 S").steer("A", leave=True)
    board = alone("a1 SW").steer("A", leave=True)
    assert (board[0].status, board.position.winner) == ("left", 1)


def test_a_critical_ship_may_only_take_a_quickest_way_out():
    board = alone("b2 SW", {"hull": 6})
    assert board.battle.options(board.position) == [Move(0, "AA", leave=True)]
    with pytest.raises(Illegal, match="make for her exit"):
        board.steer("A")


def test_with_sea_room_a_critical_ship_leaves_by_any_zone():
    board = Board([ship("b3 N", {"hull": 6})], [FAR_OFF], options=("sea-room",)).to_blues_move()
    assert board.steer("A", leave=True)[0].status == "left"
    assert not board.battle.standings(board.position)[0].escaped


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
    board = Board([ship("b1 N", **rammer), ship("a3")], [ship(target, armour=9)]).to_blues_move()
    board.do(Move(0, "A", ram=2), dice)
    assert (board[0].hull, board[2].hull) == hulls
    assert (2 in board.position.waiting) == (hulls[1] == 9)


def test_a_ship_that_cannot_move_is_always_rammed_and_sinks_at_once():
    board = alone("b1 N", guns="ram bow", red=ship("b2 E", speed=0, hull=4))
    board.do(Move(0, "A", ram=1), [6, 6, 1, 1, 1, 1])
    assert (board[1].status, board.position.winner) == ("sunk", 0)


def test_a_ram_ends_her_move():
    with pytest.raises(Illegal, match="must end as she enters"):
        alone("b1 N", red=ship("b2")).do(Move(0, "AS", ram=1))


def test_a_fifth_ship_waits_until_another_goes():
    small = {"size": "small"}
    board = Board([ship("a1 SW"), ship("a2"), ship("a3"), ship("b1"), ship("S", **small)], [FAR_OFF]).to_blues_move()
    assert board.position.waiting == (0, 1, 2, 3)
    board.steer("A", leave=True).steer("", 1).steer("", 2).steer("", 3)
    assert board.position.waiting == (1, 2, 3, 4)


def test_the_winner_says_who_moves_first_and_that_side_moves_all_its_ships_in_any_order():
    board = Board([ship("a1")], [ship("c1"), ship("c2")]).begin([6, 1])
    assert board.position.side == 0
    board.do(MoveFirst(1)).do(Move(2, "A"))
    with pytest.raises(Illegal, match="not that ship's turn"):
        board.do(Move(0, "A"))
    assert board.do(Move(1, "A")).position.side == 0


@pytest.mark.parametrize(
    ("size", "there", "fits"),
    [
        ("small", "small small", True),
        ("medium", "medium", True),
        ("small", "small medium", False),
        ("large", "medium", False),
    ],
)
def test_ships_count_two_three_or_four_and_none_crosses_a_square_that_her_side_has_filled(size, there, fits):
    board = Board([ship("a1", size=size), *(ship("a2", size=other) for other in there.split())], [FAR_OFF])
    assert (Move(0, "AA") in board.to_blues_move().battle.options(board.position)) == fits


@pytest.mark.parametrize(("path", "place"), [("A", "a2"), ("AA", "a3")])
def test_she_may_enter_or_cross_an_enemys_square_without_ramming(path, place):
    board = alone("a1", red=ship("a2", size="large")).steer(path)
    assert (board[0].place, board[0].hull, board[1].hull) == (place, 9, 12)


@pytest.mark.parametrize(
    ("zone", "squares"),
    [
        *(("N", "a3 b3 c3"), ("E", "c1 c2 c3"), ("S", "a1 b1 c1"), ("W", "a1 a2 a3")),
        *(("NE", "c3"), ("SE", "c1"), ("SW", "a1"), ("NW", "a3")),
    ],
)
def test_she_comes_on_at_any_square_that_her_zone_touches_with_any_heading_as_her_whole_move(zone, squares):
    board = alone(zone, red=ship("b2"))
    ways = board.battle.options(board.position)
    assert set(ways) == {ComeOn(0, square, heading) for square in squares.split() for heading in range(8)}
    assert board.do(ways[0]).position.waiting == (1,)


@pytest.mark.parametrize(("size", "dice"), [("small", 2), ("medium", 3), ("large", 4)])
def test_a_ram_rolls_two_three_or_four_dice_for_her_size(size, dice):
    board = Board([ship("b1 N", size=size), ship("a3")], [ship("b2 E")]).to_blues_move()
    assert board.do(Move(0, "A", ram=2), [4, *[4] * dice, 1, 1, 1])[2].hull == 9 - dice


def test_there_are_only_eight_headings_to_come_on_with():
    with pytest.raises(Illegal):
        alone("SW").do(ComeOn(0, "a1", 8))
