"""Step 2: fires, critical hits and surrender."""

from collections import Counter
from itertools import combinations_with_replacement

from campaign.core.dice import Roll
from campaign.core.ledger import CREW
from campaign.core.modifiers import in_brief, values_of
from campaign.rules.games.ironclad.cards.card import ENGINE, STEERING
from campaign.rules.games.ironclad.model.board import SQUARES, range_between
from campaign.rules.games.ironclad.model.position import LoseGuns, Ship
from campaign.rules.games.ironclad.model.working_position import WorkingPosition
from campaign.rules.games.ironclad.turn.wounding import try_scars

GUN_DICE_LOST = 2
GUNS_FACE = 4
HULL_LOST = {5: ("flooding", 1), 6: ("boiler bursts", 2)}
UNDER_SAIL = {"engine damaged": "topmast shot away", "boiler bursts": "powder explodes"}
"""The same harm, in words that fit a ship with no steam."""


def roll_criticals(working: WorkingPosition) -> tuple[int, ...]:
    """Returns the ships whose owners must choose which guns are lost."""
    choosing = []
    for index, ship in enumerate(working.ships):
        if ship.hull > working.scene.critical_points[index] or ship.status != "fighting":
            continue
        if working.scene.forts[index]:
            working.ships[index] = ship._replace(status="silenced")
            working.tell("fate", "silenced", index, part=CREW)
        elif ship.burning:
            _burn(working, index)
        elif not ship.rolled_critical and _roll_critical(working, index):
            choosing.append(index)
        working.sink_if_holed(index)
    return tuple(choosing)


def _burn(working: WorkingPosition, index: int) -> None:
    (face,) = working.roll(index, "for the fire aboard")
    rolls = (Roll("fire", (face,)),)
    if face <= 2:
        working.hurt(index, 1, "damage", "the fire spreads", rolls)
    else:
        working.ships[index] = working.ships[index]._replace(burning=face < 5)
        working.tell("roll", "the fire burns on" if face < 5 else "the fire is put out", index, rolls)


def _roll_critical(working: WorkingPosition, index: int) -> bool:
    (face,) = working.roll(index, "for her critical hit")
    rolls = (Roll("critical", (face,)),)
    ship = working.ships[index] = working.ships[index]._replace(rolled_critical=True)
    if face == 1:
        working.ships[index] = ship._replace(burning=True)
        working.tell("roll", "on fire", index, rolls, part=CREW)
    elif face == 2:
        working.ships[index] = ship._replace(steering_damaged=True)
        working.tell("damage", "steering damaged", index, rolls, part=STEERING, change=ship.steering_damaged - 1)
        if not ship.steering_damaged:
            try_scars(working, index)
    elif face == 3:
        working.ships[index] = ship._replace(engine_damaged=True)
        text = _as_rigged(working, index, "engine damaged")
        working.tell("damage", text, index, rolls, part=ENGINE, change=ship.engine_damaged - 1)
        if not ship.engine_damaged:
            try_scars(working, index)
    elif face in HULL_LOST:
        text, damage = HULL_LOST[face]
        working.hurt(index, damage, "damage", _as_rigged(working, index, text), rolls)
    elif any(ship.guns):
        working.tell("roll", "gun dice to be lost", index, rolls)
        if len(losses := gun_losses(ship, index)) > 1:
            return True
        lose_guns(working, losses[0])
    else:
        working.tell("roll", "no guns to lose", index, rolls, part=CREW)
    return False


def _as_rigged(working: WorkingPosition, index: int, text: str) -> str:
    return UNDER_SAIL.get(text, text) if working.scene.setup.ships[index].start.under_sail else text


def gun_losses(ship: Ship, index: int) -> list[LoseGuns]:
    """Every way to lose two dice, or as many as she has."""
    lost = min(GUN_DICE_LOST, sum(ship.guns))
    ways = combinations_with_replacement(range(len(ship.guns)), lost)
    return [LoseGuns(index, way) for way in ways if all(way.count(b) <= ship.guns[b] for b in way)]


def lose_guns(working: WorkingPosition, choice: LoseGuns) -> None:
    for battery, count in Counter(choice.batteries).items():
        working.lose_gun(choice.ship, battery, count, "guns dismounted", Roll("critical", (GUNS_FACE,), repeated=True))
    try_scars(working, choice.ship)


def roll_surrenders(working: WorkingPosition) -> None:
    for index, ship in enumerate(working.ships):
        if not (ship.freshly_hurt or ship.rammed_with):
            continue
        working.ships[index] = ship._replace(freshly_hurt=False, rammed_with=())
        beaten = ship.freshly_hurt and ship.status == "fighting" and working.scene.is_critical(working.ships, index)
        if beaten and not working.scene.no_surrender and _is_threatened(working, index):
            _roll_surrender(working, index)


def _is_threatened(working: WorkingPosition, index: int) -> bool:
    place = working.ships[index].place
    for enemy in working.scene.enemies[index]:
        other = working.ships[enemy]
        if other.status != "fighting" or other.place not in SQUARES or working.scene.is_critical(working.ships, enemy):
            continue
        near = not working.scene.sea_room or (place in SQUARES and range_between(place, other.place) == 1)
        if near and (any(other.guns) or working.scene.cards[enemy].ram_bow):
            return True
    return False


def strikes_on(critical_point: int, hull: int) -> int:
    """The highest face that makes her strike: her critical point, and 1 more for each point below it."""
    return 2 * critical_point - hull


def _roll_surrender(working: WorkingPosition, index: int) -> None:
    ship = working.ships[index]
    resolve = values_of(working.scene.setup.ships[index].modifiers, "surrender")
    limit = strikes_on(working.scene.critical_points[index], ship.hull) - sum(resolve.values())
    reasons = f"; {in_brief(resolve)}" if resolve else ""
    (face,) = working.roll(index, "for surrender")
    rolls = (Roll("surrender", (face,)),)
    if face > limit:
        working.tell("roll", f"holds on (strikes on {limit} or less{reasons})", index, rolls, part=CREW)
        return
    working.ships[index] = ship._replace(status="struck", burning=False)
    working.tell("fate", f"strikes her colours (on {limit} or less{reasons})", index, rolls, part=CREW)
    if ship.hull == 1:
        (face,) = working.roll(index, "to see if she founders")
        rolls = (Roll("foundering", (face,)),)
        if face <= 3:
            working.hurt(index, 1, "damage", "founders (on 3 or less)", rolls)
            working.sink_if_holed(index)
        else:
            working.tell("roll", "stays afloat (founders on 3 or less)", index, rolls, part=CREW)
