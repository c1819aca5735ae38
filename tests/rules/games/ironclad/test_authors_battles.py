"""David Crook's two battle reports, with his dice."""

import pytest

from campaign.core.dice import TypedDice
from campaign.rules.games.ironclad.model.position import ComeOn, Fire, LoseGuns, Move, MoveFirst
from campaign.rules.registry import rule_set
from tests.helpers import card, content
from tests.rules.games.ironclad.positions import Table, ship

MONITOR, MINNESOTA, VIRGINIA = range(3)
UNION_FIRST = MoveFirst(0)
NE, NW = 1, 7


def test_hampton_roads_move_by_move():
    table = Table(setup=content("hampton-roads").setup)

    def hulls():
        return [table[n].hull for n in (VIRGINIA, MINNESOTA, MONITOR)]

    table.begin().do(ComeOn(VIRGINIA, "a1", NE))

    table.do(Fire(VIRGINIA, (MINNESOTA, None, None, None)), [2, 3, *(4, 6)])
    assert hulls() == [9, 10, 9]
    table.do(UNION_FIRST).do(ComeOn(MONITOR, "c2", NW)).do(Move(VIRGINIA, "A"))

    table.do(Fire(MONITOR, (VIRGINIA,)))
    table.do(Fire(VIRGINIA, (MONITOR, None, None, None)), [1, 6, 6, 3, 4, *(5, 3), *(3, 4)])
    assert hulls() == [6, 10, 8]
    table.do(UNION_FIRST).do(Move(MONITOR, "S")).do(Move(VIRGINIA, "P"))

    table.do(Fire(MONITOR, (VIRGINIA,)))
    table.do(Fire(VIRGINIA, (None, None, MONITOR, None)), [2, 3, 6, 4, *(3, 4), *(5, 6)])
    assert hulls() == [4, 10, 8]
    table.do(UNION_FIRST).do(Move(MONITOR, "S")).do(Move(VIRGINIA, "S"))

    table.do(Fire(MONITOR, (VIRGINIA,)))
    table.do(Fire(VIRGINIA, (MINNESOTA, None, None, None)), [6, 5, 4, 2, *(6, 6, 2, 3), *(3, 4)])
    assert table[MINNESOTA].engine_damaged
    table.do(LoseGuns(VIRGINIA, (3, 3)), [3, 4])

    # She turns about and leaves, while Monitor, who has broken off, is never asked to fire.
    for path in ("S", "S", "S", "S", "A"):
        table.do(UNION_FIRST).do(Move(MONITOR)).do(Move(VIRGINIA, path), [3, 4])
    table.do(UNION_FIRST).do(Move(MONITOR)).do(Move(VIRGINIA, "A", leave=True))

    assert hulls() == [1, 4, 8]
    assert table.battle.verdict(table.position).winner is None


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


@pytest.mark.parametrize(("surrender", "fate"), [([2, 1], "sunk"), ([5, 4], "captured")])
def test_cherbourg_ends_with_alabama_striking(surrender, fate):
    kearsarge = ship("b2 N", {"hull": 5}, guns="Turret 5/3")
    table = Table([kearsarge], [ship("c2 E", {"hull": 4}, guns="P,S 1/1; PS 2/3")]).begin()
    table.do(Fire(0, (1,)), [2, 2, 4, 5, 5, 2, 2, 6, 4])
    assert table[1].hull == 1
    table.do(LoseGuns(1, (0, 1)), surrender)
    assert any("strikes her colours (on 5 or less)" in event.text for event in table.events)
    assert [standing.fate for standing in table.battle.standings(table.position)] == ["afloat", fate]
    assert table.battle.verdict(table.position).winner == 0
