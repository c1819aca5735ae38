import pytest

from campaign.rules.games.ironclad.model.position import Fire, LoseGuns, Move, MoveFirst
from tests.rules.games.ironclad.positions import BLUE_WINS, Board, ship

ONE_DAMAGE = [5, 4]
STEERING, BOILER = 2, 6
STRIKES, HOLDS_ON = 1, 6


def duel(where="b3 E", lost=5, options=(), others=(), **cells):
    """Blue's one die is about to bring Red from 4 hull to her critical point."""
    board = Board([ship("b2", guns="Turret 1/0")], [ship(where, {"hull": lost}, **cells), *others], options=options)
    return board.begin()


@pytest.mark.parametrize(
    ("face", "expected"),
    [
        (1, {"burning": True, "hull": 3}),
        (2, {"steering_damaged": True}),
        (3, {"engine_damaged": True}),
        (4, {"guns": (1,)}),
        (5, {"hull": 2}),
        (6, {"hull": 1}),
    ],
)
def test_the_critical_table(face, expected):
    board = duel(guns="FW 3/1").do(Fire(0, (1,)), [*ONE_DAMAGE, face, HOLDS_ON, *BLUE_WINS])
    assert {name: getattr(board[1], name) for name in expected} == expected


def test_her_owner_chooses_the_guns_lost():
    board = duel(guns="FW 1/1; AW 2/1").do(Fire(0, (1,)), [*ONE_DAMAGE, 4])
    assert (board.position.side, board.battle.options(board.position)) == (
        1,
        [LoseGuns(1, (0, 1)), LoseGuns(1, (1, 1))],
    )
    assert board.do(LoseGuns(1, (1, 0)), [HOLDS_ON, *BLUE_WINS])[1].guns == (0, 1)


@pytest.mark.parametrize(("dice", "hull", "burning"), [([2, HOLDS_ON], 2, True), ([4], 3, True), ([5], 3, False)])
def test_a_fire_is_rolled_for_in_each_later_turn(dice, hull, burning):
    board = duel(speed=0).do(Fire(0, (1,)), [*ONE_DAMAGE, 1, HOLDS_ON, *BLUE_WINS]).do(Move(0))
    board.do(Fire(0, (None,)), [*dice, *BLUE_WINS])
    assert (board[1].hull, board[1].burning) == (hull, burning)


@pytest.mark.parametrize(("critical", "face", "strikes"), [(2, 3, True), (2, 4, False), (5, 4, True), (5, 5, False)])
def test_surrender_is_likelier_below_the_critical_point(critical, face, strikes):
    board = duel().do(Fire(0, (1,)), [*ONE_DAMAGE, critical, face, *([] if strikes else BLUE_WINS)])
    assert board.battle.standings(board.position)[1].fate == ("captured" if strikes else "afloat")


def test_a_ship_that_starts_critical_neither_fires_nor_rolls_again():
    board = duel(lost=6, guns="Turret 3/3")
    assert board.position.waiting == (0,)
    board.do(Fire(0, (1,)), [*ONE_DAMAGE, HOLDS_ON, *BLUE_WINS])


def test_with_sea_room_she_strikes_only_to_an_enemy_at_range_one():
    board = Board([ship("b1", guns="Turret 1/0")], [ship("b3 E", {"hull": 5})], options=("sea-room",)).begin()
    assert board.do(Fire(0, (1,)), [*ONE_DAMAGE, 2, *BLUE_WINS])[1].status == "fighting"


def test_a_critical_ship_fires_alongside_after_a_ram():
    board = Board([ship("b1", guns="ram bow")], [ship("b2 E", {"hull": 6}, guns="P,S 1/1")]).to_blues_move()
    board.do(Move(0, "A", ram=1), [4, 1, 1, 1, 1, 1, 1])
    assert (board.position.turn, board.position.phase, board.position.waiting) == (2, "fire", (1,))


def test_a_struck_ship_is_saved_if_her_side_holds_the_board():
    board = Board([ship("a1 SW", guns="Turret 1/0")], [ship("b2", {"hull": 5}), ship("c1", speed=0)]).begin()
    board.do(Fire(0, (1,)), [*ONE_DAMAGE, 2, 1, *BLUE_WINS])
    assert board.battle.standings(board.position)[1].fate == "struck"
    board.do(Move(0, "A", leave=True))
    assert (board.battle.standings(board.position)[1].fate, board.position.winner) == ("afloat", 1)


def test_six_quiet_turns_or_nightfall_end_the_battle_in_a_draw():
    quiet, night = (Board([ship("a1")], [ship("c3")]) for _ in range(2))
    night.position = night.position._replace(last_attack=19)
    for board in (quiet, night):
        while board.position.phase != "over":
            board.pass_once()
    assert [(board.position.turn, board.position.winner) for board in (quiet, night)] == [(6, None), (20, None)]


def test_tied_initiative_is_rolled_again():
    assert Board([ship("a1")], [ship("c3")]).begin([3, 3, 2, 5]).position.side == 1


@pytest.mark.parametrize(("face", "fate"), [(1, "sunk"), (3, "sunk"), (4, "captured")])
def test_having_struck_with_one_hull_she_founders_on_one_to_three(face, fate):
    board = duel().do(Fire(0, (1,)), [*ONE_DAMAGE, BOILER, STRIKES, face])
    assert board.battle.standings(board.position)[1].fate == fate


@pytest.mark.parametrize(
    ("enemy", "path", "rolls"),
    [
        (ship("a1", guns="FW 1/0"), "", True),
        (ship("a1", guns="ram bow"), "", True),
        (ship("a1"), "", False),
        (ship("b2 NE", {"hull": 6}, guns="FW 1/0", speed=1), "A", False),
        (ship("a1 W", guns="FW 1/0"), "A", False),
    ],
    ids=["guns", "a ram bow", "unarmed", "critical", "in a zone"],
)
def test_she_strikes_only_to_an_enemy_on_the_board_that_is_armed_and_not_critical(enemy, path, rolls):
    board = Board([ship("c1", {"hull": 5})], [enemy], mines=("c2",)).begin(BLUE_WINS).do(MoveFirst(1))
    mined = [5, 4, 1]
    board.do(Move(1, path)).do(Move(0, "A"), [*mined, STEERING, *([STRIKES] if rolls else BLUE_WINS)])
    assert board[0].status == ("struck" if rolls else "fighting")


def test_with_sea_room_she_strikes_to_an_enemy_in_a_touching_square():
    assert duel(options=("sea-room",)).do(Fire(0, (1,)), [*ONE_DAMAGE, STEERING, STRIKES])[1].status == "struck"


def test_with_no_surrender_she_does_not_roll_for_it():
    board = duel(options=("no-surrender",)).do(Fire(0, (1,)), [*ONE_DAMAGE, STEERING, *BLUE_WINS])
    assert board[1].status == "fighting"
