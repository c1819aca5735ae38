import pytest

from campaign.core.errors import Illegal
from campaign.rules.games.ironclad.model.position import ComeOn, Fire, Move
from tests.rules.games.ironclad.positions import BLUE_WINS, Board, ship

FAR_OFF = ship("c3 S", speed=0)


def on(ground, where="a1 N", **cells):
    return Board([ship(where, **cells)], [ship("c3 S")], **ground).to_blues_move()


def test_land_cannot_be_entered_and_blocks_fire():
    with pytest.raises(Illegal, match="No ship may enter a2"):
        on({"land": ("a2",)}).steer("A")
    assert Board([ship("a1", guns="Turret 1/1")], [FAR_OFF], land=("b2",)).begin(BLUE_WINS).position.phase == "move"


def test_a_fort_cannot_be_rammed_and_is_silenced_at_its_critical_point():
    board = Board([ship("b1", guns="Turret 1/0")], [ship("b2", {"hull": 5}, speed=0)], land=("b2",)).begin()
    board.do(Fire(0, (1,)), [4, 4])
    assert (board[1].status, board.battle.standings(board.position)[1].fate, board.position.winner) == (
        "silenced",
        "afloat",
        0,
    )
    with pytest.raises(Illegal):
        Board([ship("b1")], [ship("b2", speed=0)], land=("b2",)).to_blues_move().do(Move(0, "A", ram=1))


def test_a_ship_too_large_for_a_shoal_goes_aground_until_she_rolls_five():
    assert on({"shoals": {"a2": "medium"}}).steer("AA")[0].place == "a3"
    board = on({"shoals": {"a2": "small"}})
    with pytest.raises(Illegal, match="ends in a2"):
        board.steer("AA")
    with pytest.raises(Illegal, match="aground"):
        board.steer("A").steer("A")
    assert board.do(Move(0), [4])[0].aground
    assert not board.to_blues_move().do(Move(0), [5])[0].aground
    assert board.to_blues_move().steer("A")[0].place == "a3"


def test_a_boom_stops_a_ship_and_her_ram_breaks_it():
    board = on({"booms": ("a2",)}, guns="ram bow")
    with pytest.raises(Illegal, match="ends in a2"):
        board.steer("AA")
    board.do(Move(0, "A"), [4])
    assert (board[0].hull, board.position.booms) == (8, ())
    with pytest.raises(Illegal):
        on({"booms": ("a2",)}, "W").do(ComeOn(0, "a2", 0))


@pytest.mark.parametrize(("dice", "hull"), [([4], 9), ([5, 6, 4], 6)])
def test_mines_strike_on_five_even_in_passing(dice, hull):
    assert on({"mines": ("a2",)}).do(Move(0, "AA"), dice)[0][:3] == ("a3", 0, hull)


def test_wind():
    def under_sail(where):
        return on({"wind": "N"}, where, speed=1, start={"under_sail": True})

    with pytest.raises(Illegal, match="into the wind"):
        under_sail("a1 N").steer("A")
    assert under_sail("a1 N").steer("SA")[0].place == "b2"
    with pytest.raises(Illegal, match="only 1 point"):
        under_sail("a1 E").steer("PA")
    assert on({"wind": "N"}).steer("A")[0].place == "a2"
