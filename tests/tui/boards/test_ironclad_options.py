"""The 3 x 3 game's options, as its panes show them."""

from campaign.rules.games.ironclad.model.position import Move
from campaign.tui.boards.ironclad.firing import FirePane
from campaign.tui.boards.ironclad.steering import MovePane
from tests.rules.games.ironclad.positions import Board, ship


def shown(pane, width=60, height=12):
    return ["".join(text for text, _ in line) for line in pane.draw(width, height)]


def steering(board, *keys):
    pane = MovePane(board.to_blues_move().battle, board.position)
    for name in keys:
        next(key for key in pane.keys() if key.label == name).run()
    return pane


def test_the_odds_name_what_helps_each_side_even_when_there_is_little_room():
    red = [ship("b3 N", guns="Turret 1/1"), ship("b1 N", guns="FW 1/1"), ship("a2 N", guns="P,S 1/1")]
    board = Board([ship("b2 N", guns="FW 2/3"), ship("c1", guns="")], red, options=("rake",)).begin()
    pane = FirePane(board.battle, board.position)
    assert {"S0: rake (+1 damage)", "S3: rake (+1 damage)"} <= set(shown(pane))
    assert shown(pane, 33, 5)[-1] == "S0: rake (+1 damage)"


def test_a_move_shows_the_ram_that_it_invites():
    pane = steering(Board([ship("b2 E")], [ship("b1 N", guns="ram bow")]), "back")
    (row,) = [line for line in shown(pane) if "may ram" in line]
    assert row.split()[:4] == ["S1", "may", "ram", "5"]


def test_steering_into_a_full_square_declares_the_ram():
    pane = steering(Board([ship("a1 N")], [ship("a2 E", size="large")], options=("shared-squares",)), "ahead", "ram")
    assert pane.choice == Move(0, "A", ram=1)
    assert "a2 is full: she can only ram." in shown(pane)


def test_the_odds_on_a_rolling_sea_are_from_where_they_will_all_lie():
    board = Board([ship("b3 N", guns="AW 1/3")], [ship("b2 S")], options=("rolling-sea", "steady-aim"))
    lines = shown(steering(board, "ahead"))
    assert "The others shift a square S." in lines
    assert "S0: steady aim (1s again)" in lines
    # At range 2 a third of her dice hit, and sixes and steady aim add a fifth and a sixth. A hit does 1.5.
    assert any(line.startswith("S0→S1") and "~0.7" in line for line in lines)
