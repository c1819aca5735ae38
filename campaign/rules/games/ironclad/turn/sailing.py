"""Step 4: carrying out a move, with the rams, shoals, booms and mines that it meets."""

from collections.abc import Sequence

from campaign.core.compass import COMPASS
from campaign.core.dice import Roll
from campaign.rules.games.ironclad.cards.wounds import WOUNDS
from campaign.rules.games.ironclad.combat.gunnery import BLOW
from campaign.rules.games.ironclad.model.board import SQUARES, ZONES, opposite, range_between
from campaign.rules.games.ironclad.model.position import Ship
from campaign.rules.games.ironclad.model.scene import Scene
from campaign.rules.games.ironclad.model.working_position import WorkingPosition
from campaign.rules.games.ironclad.moves.movement import Manoeuvre, rolled, speed_now
from campaign.rules.games.ironclad.turn.wounding import Hit, roll_wound, spot_of

RAM_NEED = 4
REFLOAT_NEED = 5
TOW_NEED = 3
MINE_NEED = 5
MINE_DICE = 2


def sail(working: WorkingPosition, index: int, move: Manoeuvre) -> None:
    ship = working.ships[index]
    if ship.aground:
        _refloat(working, index)
        return
    if working.log is not None:
        working.tell("move", account_of(working.scene, ship, move), index)
    if move.roll:
        _roll_the_sea(working, move.roll)
    if working.scene.steady_aim:
        ship = ship._replace(steady=move.gentle)
    if move.place in ZONES:
        hides = ship.place in SQUARES
        ship = ship._replace(due=working.turn + 1 + hides, zone_entries=ship.zone_entries + (hides and not move.leave))
    working.ships[index] = ship.moved(move.place, move.heading, bool(move.squares))
    for square in move.squares:
        if square in working.scene.mines and not _survives_mines(working, index, square):
            return
    if move.leave:
        working.ships[index] = working.ships[index]._replace(status="left", burning=False)
    elif move.squares:
        _arrive(working, index, move)


def _roll_the_sea(working: WorkingPosition, roll: str) -> None:
    working.ships[:] = rolled(working.ships, roll)
    working.tell("weather", f"The sea rolls: the other ships shift a square {COMPASS[opposite(roll)]}")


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
    if move.roll:
        return f"rolls the sea {move.roll} and is in {move.place}, heading {heading}"
    if move.squares:
        return f"moves to {move.place}, heading {heading}"
    return "lies still" if move.heading == ship.heading else f"turns to {heading}"


def _arrive(working: WorkingPosition, index: int, move: Manoeuvre) -> None:
    if move.place in working.booms:
        _ram_boom(working, index, move.place)
    if move.ram is not None and working.ships[index].status == "fighting":
        _ram(working, index, move.ram)
    if move.place in working.scene.shoals[index] and working.ships[index].status == "fighting":
        working.ships[index] = working.ships[index]._replace(aground=True)
        working.tell("roll", f"goes aground in {move.place}", index)


def can_tow(place: str, stranded: Ship) -> bool:
    return place in SQUARES and range_between(place, stranded.place) == 1


def refloat_need(scene: Scene, ships: Sequence[Ship], index: int) -> int | None:
    """None for a stranded ship that has no tow."""
    if index not in scene.stranded or ships[index].place != scene.setup.ships[index].start.at:
        return REFLOAT_NEED
    free = (ships[n] for n in scene.friends[index] if not (scene.fixed[n] or ships[n].aground))
    return TOW_NEED if any(tug.status == "fighting" and can_tow(tug.place, ships[index]) for tug in free) else None


def _refloat(working: WorkingPosition, index: int) -> None:
    if (need := refloat_need(working.scene, working.ships, index)) is None:
        working.tell("move", "waits for a tow", index)
        return
    (face,) = working.roll(index, "to refloat")
    afloat = face >= need
    working.ships[index] = working.ships[index]._replace(aground=not afloat, under_way=False)
    rolls = (Roll("refloat", (face,), need=need),)
    working.tell("roll", "floats off" if afloat else "is still aground", index, rolls)


def _blows(working: WorkingPosition, index: int, count: int, purpose: str, where: str = "") -> tuple[int, Roll]:
    faces = working.roll(index, purpose, count, where)
    return sum(BLOW[face] for face in faces), Roll("damage", tuple(faces))


def _survives_mines(working: WorkingPosition, index: int, square: str) -> bool:
    (face,) = working.roll(index, "for mines", 1, square)
    roll = Roll("mines", (face,), need=MINE_NEED)
    if face < MINE_NEED:
        working.tell("roll", f"clears the mines in {square}", index, (roll,))
        return True
    damage, blows = _blows(working, index, MINE_DICE, "for the mine's damage", square)
    working.hurt(index, damage, "damage", f"mined in {square}", (roll, blows), spot="fore")
    if working.ships[index].hull:
        return True
    working.ships[index] = working.ships[index]._replace(place=square)
    working.sink_if_holed(index)
    return False


def ram_dice(scene: Scene, index: int, heading: int, target: Ship) -> int:
    dice = scene.stacking[index] + (2 if scene.cards[index].ram_bow else 0)
    return dice if (heading - target.heading) % 4 == 2 else (dice + 1) // 2


def recoil_dice(scene: Scene, index: int) -> int:
    return 1 if scene.cards[index].ram_bow else 3


def ram_need(scene: Scene, ships: Sequence[Ship], target: int, turn: int) -> int:
    """A target that cannot move is always hit."""
    return RAM_NEED if speed_now(scene, ships[target], target, turn) else 1


def _recoil(working: WorkingPosition, index: int, text: str, where: str = "") -> None:
    damage, blows = _blows(working, index, recoil_dice(working.scene, index), "for the rammer's own damage", where)
    working.hurt(index, damage, "damage", text, (blows,), spot="fore")
    working.sink_if_holed(index)


def _ram_boom(working: WorkingPosition, index: int, square: str) -> None:
    working.booms = tuple(boom for boom in working.booms if boom != square)
    working.last_attack = working.turn
    _recoil(working, index, f"breaks the boom in {square}", square)


def _ram(working: WorkingPosition, index: int, target: int) -> None:
    working.last_attack = working.turn
    to_hit = Roll("to hit", ())
    if (need := ram_need(working.scene, working.ships, target, working.turn)) > 1:
        to_hit = Roll("to hit", tuple(working.roll(index, "to ram")), need=need)
        if to_hit.dice[0] < need:
            working.tell("ram", "rammed", target, (to_hit,), attacker=index, battery="ram")
            return
    dice = ram_dice(working.scene, index, working.ships[index].heading, working.ships[target])
    damage, blows = _blows(working, index, dice, "for the ram's damage")
    # She comes from the quarter opposite to her own heading.
    hit = Hit(
        index, target, "ram", abs(45 * ((working.ships[index].heading - working.ships[target].heading) % 8) - 180)
    )
    spot = spot_of(working, hit) if damage and working.log is not None else None
    working.hurt(target, damage, "ram", "rammed", (to_hit, blows), attacker=index, battery="ram", spot=spot)
    if working.scene.wounds and damage >= WOUNDS.dealt_from:
        roll_wound(working, hit)
    for one, other in ((index, target), (target, index)):
        working.ships[one] = working.ships[one]._replace(rammed_with=(*working.ships[one].rammed_with, other))
    if target in working.waiting:
        working.stop_waiting_for(target)
        working.ships[target] = working.ships[target]._replace(under_way=False)
    _recoil(working, index, "strained by ramming")
    working.sink_if_holed(target)
