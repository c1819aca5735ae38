"""Step 4: carrying out a move, with the rams, shoals, booms and mines that it meets."""

from collections.abc import Sequence

from campaign.core.dice import Roll
from campaign.rules.games.ironclad.board import COMPASS, SQUARES, ZONES
from campaign.rules.games.ironclad.gunnery import BLOW
from campaign.rules.games.ironclad.movement import Manoeuvre, speed_now
from campaign.rules.games.ironclad.position import Ship
from campaign.rules.games.ironclad.scene import Scene
from campaign.rules.games.ironclad.working_position import Sea

RAM_NEED = 4
REFLOAT_NEED = 5
MINE_NEED = 5
MINE_DICE = 2


def sail(sea: Sea, index: int, move: Manoeuvre) -> None:
    ship = sea.ships[index]
    if ship.aground:
        _refloat(sea, index)
        return
    if sea.log is not None:
        sea.tell("move", account_of(sea.scene, ship, move), index)
    if move.place in ZONES:
        hides = ship.place in SQUARES
        ship = ship._replace(due=sea.turn + 1 + hides, zone_entries=ship.zone_entries + (hides and not move.leave))
    sea.ships[index] = ship._replace(place=move.place, heading=move.heading, under_way=bool(move.squares))
    for square in move.squares:
        if square in sea.scene.mines and not _survives_mines(sea, index, square):
            return
    if move.leave:
        sea.ships[index] = sea.ships[index]._replace(status="left", burning=False)
    elif move.squares:
        _arrive(sea, index, move)


def account_of(scene: Scene, ship: Ship, move: Manoeuvre) -> str:
    heading = COMPASS[move.heading]
    if move.leave:
        return f"leaves the battle by {move.place}"
    if move.place in ZONES:
        return f"{'shifts to' if ship.place in ZONES else 'draws off into'} zone {move.place}"
    if ship.place in ZONES:
        return f"comes on at {move.place}, heading {heading}"
    if move.ram is not None:
        return f"rams {scene.names[move.ram]} in {move.place}, heading {heading}"
    if move.squares:
        return f"moves to {move.place}, heading {heading}"
    return "lies still" if move.heading == ship.heading else f"turns to {heading}"


def _arrive(sea: Sea, index: int, move: Manoeuvre) -> None:
    if move.place in sea.booms:
        _ram_boom(sea, index, move.place)
    if move.ram is not None and sea.ships[index].status == "fighting":
        _ram(sea, index, move.ram)
    if move.place in sea.scene.shoals[index] and sea.ships[index].status == "fighting":
        sea.ships[index] = sea.ships[index]._replace(aground=True)
        sea.tell("roll", f"goes aground in {move.place}", index)


def _refloat(sea: Sea, index: int) -> None:
    (face,) = sea.roll(index, "to refloat")
    afloat = face >= REFLOAT_NEED
    sea.ships[index] = sea.ships[index]._replace(aground=not afloat, under_way=False)
    rolls = (Roll("refloat", (face,), need=REFLOAT_NEED),)
    sea.tell("roll", "floats off" if afloat else "is still aground", index, rolls)


def _blows(sea: Sea, index: int, count: int, purpose: str, where: str = "") -> tuple[int, Roll]:
    faces = sea.roll(index, purpose, count, where)
    return sum(BLOW[face] for face in faces), Roll("damage", tuple(faces))


def _survives_mines(sea: Sea, index: int, square: str) -> bool:
    (face,) = sea.roll(index, "for mines", 1, square)
    roll = Roll("mines", (face,), need=MINE_NEED)
    if face < MINE_NEED:
        sea.tell("roll", f"clears the mines in {square}", index, (roll,))
        return True
    damage, blows = _blows(sea, index, MINE_DICE, "for the mine's damage", square)
    sea.hurt(index, damage, "damage", f"mined in {square}", (roll, blows))
    if sea.ships[index].hull:
        return True
    sea.ships[index] = sea.ships[index]._replace(place=square)
    sea.sink_if_holed(index)
    return False


def ram_dice(scene: Scene, index: int, heading: int, target: Ship) -> int:
    dice = scene.stacking[index] + 2 * scene.cards[index].ram_bow
    return dice if (heading - target.heading) % 4 == 2 else (dice + 1) // 2


def recoil_dice(scene: Scene, index: int) -> int:
    return 1 if scene.cards[index].ram_bow else 3


def ram_need(scene: Scene, ships: Sequence[Ship], target: int, turn: int) -> int:
    """A target that cannot move is always hit."""
    return RAM_NEED if speed_now(scene, ships[target], target, turn) else 1


def _recoil(sea: Sea, index: int, text: str, where: str = "") -> None:
    damage, blows = _blows(sea, index, recoil_dice(sea.scene, index), "for the rammer's own damage", where)
    sea.hurt(index, damage, "damage", text, (blows,))
    sea.sink_if_holed(index)


def _ram_boom(sea: Sea, index: int, square: str) -> None:
    sea.booms = tuple(boom for boom in sea.booms if boom != square)
    sea.last_attack = sea.turn
    _recoil(sea, index, f"breaks the boom in {square}", square)


def _ram(sea: Sea, index: int, target: int) -> None:
    sea.last_attack = sea.turn
    to_hit = Roll("to hit", ())
    if (need := ram_need(sea.scene, sea.ships, target, sea.turn)) > 1:
        to_hit = Roll("to hit", tuple(sea.roll(index, "to ram")), need=need)
        if to_hit.dice[0] < need:
            sea.tell("ram", "rammed", target, (to_hit,), attacker=index, battery="ram")
            return
    dice = ram_dice(sea.scene, index, sea.ships[index].heading, sea.ships[target])
    damage, blows = _blows(sea, index, dice, "for the ram's damage")
    sea.hurt(target, damage, "ram", "rammed", (to_hit, blows), index, "ram")
    for one, other in ((index, target), (target, index)):
        sea.ships[one] = sea.ships[one]._replace(rammed_with=(*sea.ships[one].rammed_with, other))
    if target in sea.waiting:
        sea.waiting = tuple(other for other in sea.waiting if other != target)
        sea.ships[target] = sea.ships[target]._replace(under_way=False)
    _recoil(sea, index, "strained by ramming")
    sea.sink_if_holed(target)
