import pytest

from campaign.rules.games.ironclad.model.position import Fire, LoseGuns, Move
from tests.rules.games.ironclad.positions import BLUE_WINS, Table, ship

ONE_DAMAGE = [5, 4]
HOLDS_ON = 6


def duel(where="b3 E", lost=5, options=(), others=(), **cells):
    """Blue's one die is about to bring Red from 4 hull to her critical point."""
    table = Table([ship("b2", guns="Turret 1/0")], [ship(where, {"hull": lost}, **cells), *others], options=options)
    return table.begin()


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
    table = duel(guns="FW 3/1").do(Fire(0, (1,)), [*ONE_DAMAGE, face, HOLDS_ON, *BLUE_WINS])
    assert {name: getattr(table[1], name) for name in expected} == expected


def test_her_owner_chooses_the_guns_lost():
    table = duel(guns="FW 1/1; AW 2/1").do(Fire(0, (1,)), [*ONE_DAMAGE, 4])
    assert (table.position.side, table.battle.options(table.position)) == (
        1,
        [LoseGuns(1, (0, 1)), LoseGuns(1, (1, 1))],
    )
    assert table.do(LoseGuns(1, (1, 0)), [HOLDS_ON, *BLUE_WINS])[1].guns == (0, 1)


@pytest.mark.parametrize(("dice", "hull", "burning"), [([2, HOLDS_ON], 2, True), ([4], 3, True), ([5], 3, False)])
def test_a_fire_is_rolled_for_in_each_later_turn(dice, hull, burning):
    table = duel(speed=0).do(Fire(0, (1,)), [*ONE_DAMAGE, 1, HOLDS_ON, *BLUE_WINS]).do(Move(0))
    table.do(Fire(0, (None,)), [*dice, *BLUE_WINS])
    assert (table[1].hull, table[1].burning) == (hull, burning)


@pytest.mark.parametrize(("critical", "face", "strikes"), [(2, 3, True), (2, 4, False), (5, 4, True), (5, 5, False)])
def test_surrender_is_likelier_below_the_critical_point(critical, face, strikes):
    table = duel().do(Fire(0, (1,)), [*ONE_DAMAGE, critical, face, *([] if strikes else BLUE_WINS)])
    assert table.battle.standings(table.position)[1].fate == ("captured" if strikes else "afloat")


def test_a_ship_that_starts_critical_neither_fires_nor_rolls_again():
    table = duel(lost=6, guns="Turret 3/3")
    assert table.position.waiting == (0,)
    table.do(Fire(0, (1,)), [*ONE_DAMAGE, HOLDS_ON, *BLUE_WINS])


def test_with_sea_room_she_strikes_only_to_an_enemy_at_range_one():
    table = Table([ship("b1", guns="Turret 1/0")], [ship("b3 E", {"hull": 5})], options=("sea-room",)).begin()
    assert table.do(Fire(0, (1,)), [*ONE_DAMAGE, 2, *BLUE_WINS])[1].status == "fighting"


def test_a_critical_ship_fires_alongside_after_a_ram():
    table = Table([ship("b1", guns="ram bow")], [ship("b2 E", {"hull": 6}, guns="P,S 1/1")]).to_blues_move()
    table.do(Move(0, "A", ram=1), [4, 1, 1, 1, 1, 1, 1])
    assert (table.position.turn, table.position.phase, table.position.waiting) == (2, "fire", (1,))


def test_a_struck_ship_is_saved_if_her_side_holds_the_board():
    table = Table([ship("a1 SW", guns="Turret 1/0")], [ship("b2", {"hull": 5}), ship("c1", speed=0)]).begin()
    table.do(Fire(0, (1,)), [*ONE_DAMAGE, 2, 1, *BLUE_WINS])
    assert table.battle.standings(table.position)[1].fate == "struck"
    table.do(Move(0, "A", leave=True))
    assert (table.battle.standings(table.position)[1].fate, table.position.winner) == ("afloat", 1)


def test_six_quiet_turns_or_nightfall_end_the_battle_in_a_draw():
    quiet, night = (Table([ship("a1")], [ship("c3")]) for _ in range(2))
    night.position = night.position._replace(last_attack=19)
    for table in (quiet, night):
        while table.position.phase != "over":
            table.pass_once()
    assert [(table.position.turn, table.position.winner) for table in (quiet, night)] == [(6, None), (20, None)]


def test_tied_initiative_is_rolled_again():
    assert Table([ship("a1")], [ship("c3")]).begin([3, 3, 2, 5]).position.side == 1
