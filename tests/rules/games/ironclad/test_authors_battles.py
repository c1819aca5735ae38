"""David Crook's two battle reports, with his dice."""

from dataclasses import replace

import pytest

from campaign.core.dice import TypedDice
from campaign.rules.games.ironclad.model.position import ComeOn, Fire, LoseGuns, Move, MoveFirst
from campaign.rules.games.ironclad.model.scene import Start
from campaign.rules.registry import rule_set
from tests.helpers import card, content
from tests.rules.games.ironclad.positions import Board, ship

MONITOR, MINNESOTA, VIRGINIA = range(3)
UNION_FIRST = MoveFirst(0)
NE, NW = 1, 7


def test_hampton_roads_move_by_move():
    board = Board(setup=content("hampton-roads").setup)

    def hulls():
        return [board[n].hull for n in (VIRGINIA, MINNESOTA, MONITOR)]

    board.begin().do(ComeOn(VIRGINIA, "a1", NE))

    board.do(Fire(VIRGINIA, (MINNESOTA, None, None, None)), [2, 3, *(4, 6)])
    assert hulls() == [9, 10, 9]
    board.do(UNION_FIRST).do(ComeOn(MONITOR, "c2", NW)).do(Move(VIRGINIA, "A"))

    board.do(Fire(MONITOR, (VIRGINIA,)))
    board.do(Fire(VIRGINIA, (MONITOR, None, None, None)), [1, 6, 6, 3, 4, *(5, 3), *(3, 4)])
    assert hulls() == [6, 10, 8]
    board.do(UNION_FIRST).do(Move(MONITOR, "S")).do(Move(VIRGINIA, "P"))

    board.do(Fire(MONITOR, (VIRGINIA,)))
    board.do(Fire(VIRGINIA, (None, None, MONITOR, None)), [2, 3, 6, 4, *(3, 4), *(5, 6)])
    assert hulls() == [4, 10, 8]
    board.do(UNION_FIRST).do(Move(MONITOR, "S")).do(Move(VIRGINIA, "S"))

    board.do(Fire(MONITOR, (VIRGINIA,)))
    board.do(Fire(VIRGINIA, (MINNESOTA, None, None, None)), [6, 5, 4, 2, *(6, 6, 2, 3), *(3, 4)])
    assert board[MINNESOTA].engine_damaged
    board.do(LoseGuns(VIRGINIA, (3, 3)), [3, 4])

    # She turns about and leaves, while Monitor, who has broken off, is never asked to fire.
    for path in ("S", "S", "S", "S", "A"):
        board.do(UNION_FIRST).do(Move(MONITOR)).do(Move(VIRGINIA, path), [3, 4])
    board.do(UNION_FIRST).do(Move(MONITOR)).do(Move(VIRGINIA, "A", leave=True))

    assert hulls() == [1, 4, 8]
    assert board.battle.verdict(board.position).winner is None


CHERBOURG = [
    ("Alabama", "1/1", 2, [1], 0),
    ("Alabama", "2/3", 2, [4, 4], 0),
    ("Kearsarge", "3/3", 2, [5, 5, 4, 2, 2], 2),
    ("Kearsarge", "1/3", 2, [6, 1, 1], 1),
    ("Kearsarge", "1/3", 2, [6, 4, 2], 1),
    ("Alabama", "1/1", 2, [5, 5], 1),
    ("Alabama", "2/3", 2, [4, 6, 2, 4], 2),
    ("Alabama", "1/3", 1, [5, 6], 2),
    ("Kearsarge", "5/3", 1, [2, 2, 4, 5, 5, 2, 2, 6], 4),
]


def test_cherbourg_shot_by_shot():
    rules = rule_set("ironclad")
    hull = {name: card(name).hull for name in ("Alabama", "Kearsarge")}
    for firer, guns, distance, faces, expected in CHERBOURG:
        target = "Alabama" if firer == "Kearsarge" else "Kearsarge"
        flags = {"guns": guns, "armour": rules.write_card(card(target))["armour"], "range": str(distance)}
        dice = TypedDice(faces)
        damage, _ = rules.shot({**flags, "edition": "two-roll"}).roll(dice)
        assert (damage, dice.left) == (expected, [])
        hull[target] -= damage
    assert hull == {"Alabama": 1, "Kearsarge": 4}


def test_kearsarges_last_volley_is_five_dice_from_bow_and_broadside():
    setup = content("cherbourg").setup
    kearsarge = replace(setup.ships[0], start=Start("b2", "N"), damage={"hull": 5})
    alabama = replace(setup.ships[1], start=Start("c3", "NE"), damage={"hull": 4})
    board = Board(setup=replace(setup, ships=(kearsarge, alabama))).begin()
    volley = board.battle.options(board.position)[0]
    assert volley == Fire(0, (1, None, 1))
    # His dice, 2 2 4 5 5 and then 2 2 6: the first two are the bow guns'. Then her critical hit.
    board.do(volley, [*(2, 2), *(4, 5, 5), *(2, 2, 6), 4])
    shots = [event for event in board.events if event.kind == "fire"]
    assert (sum(len(shot.rolls[0].dice) for shot in shots), sum(shot.change for shot in shots)) == (5, -4)
    board.do(LoseGuns(1, (0, 1)), [2, 1])
    assert [(standing.fate, standing.damage["hull"]) for standing in board.battle.standings(board.position)] == [
        ("afloat", 5),
        ("sunk", 9),
    ]


@pytest.mark.parametrize(("surrender", "fate"), [([2, 1], "sunk"), ([5, 4], "captured")])
def test_cherbourg_ends_with_alabama_striking(surrender, fate):
    kearsarge = ship("b2 N", {"hull": 5}, guns="Turret 5/3")
    board = Board([kearsarge], [ship("c2 E", {"hull": 4}, guns="P,S 1/1; PS 2/3")]).begin()
    board.do(Fire(0, (1,)), [2, 2, 4, 5, 5, 2, 2, 6, 4])
    assert board[1].hull == 1
    board.do(LoseGuns(1, (0, 1)), surrender)
    assert any("strikes her colours (on 5 or less)" in event.text for event in board.events)
    assert [standing.fate for standing in board.battle.standings(board.position)] == ["afloat", fate]
    assert board.battle.verdict(board.position).winner == 0
