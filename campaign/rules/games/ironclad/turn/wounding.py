"""Where a hit lands, and the wound that it may leave."""

from typing import NamedTuple

from campaign.core.dice import Roll, unasked
from campaign.core.ledger import Place
from campaign.rules.games.ironclad.cards.card import Card
from campaign.rules.games.ironclad.cards.wounds import GUN, MACHINERY, RUDDER, WOUNDS
from campaign.rules.games.ironclad.model.board import bearing
from campaign.rules.games.ironclad.model.position import Ship
from campaign.rules.games.ironclad.model.scene import Start
from campaign.rules.games.ironclad.model.working_position import WorkingPosition
from campaign.rules.setup import Combatant
from campaign.rules.wounds import Rig, Wound, WoundRules

ABEAM = 90
FROM_AHEAD: tuple[Place, ...] = ("fore", "fore", "fore", "fore", "midships", "midships")
FROM_ABEAM: tuple[Place, ...] = ("fore", "fore", "midships", "midships", "aft", "aft")
FROM_ASTERN: tuple[Place, ...] = ("midships", "midships", "aft", "aft", "aft", "aft")


class Hit(NamedTuple):
    attacker: int
    target: int
    battery: str
    off_the_bow: int
    """Where the attacker lay, in degrees from the target's heading."""


def off_the_bow(target: Ship, firer: Ship) -> int:
    return ABEAM if firer.place == target.place else abs(bearing(target.place, target.heading, firer.place))


def spot_of(working: WorkingPosition, hit: Hit) -> Place:
    """Asked twice, it answers the same."""
    seen = FROM_AHEAD if hit.off_the_bow <= 45 else FROM_ASTERN if hit.off_the_bow >= 135 else FROM_ABEAM
    (face,) = unasked(working.dice).roll(1, "place", working.turn, working.scene.ids[hit.attacker], hit.battery)
    return seen[face - 1]


def roll_wound(working: WorkingPosition, hit: Hit, rules: WoundRules = WOUNDS) -> None:
    scene, ship = working.scene, working.ships[hit.target]
    if not ship.hull:
        return
    (face,) = working.roll(hit.attacker, "for a wound", 1, hit.battery)
    roll, spot = Roll("wound", (face,)), spot_of(working, hit)
    rows = list(rules.rolled(face, _rig(scene.setup.ships[hit.target]), spot))
    # A fort has nothing to lose but its guns, so no roll passes on.
    possible = [wound for wound in rows[:1] if wound is GUN] if scene.forts[hit.target] else rows
    if not (wound := next((wound for wound in possible if not _has(ship, wound)), None)):
        working.tell("roll", "no fresh wound", hit.target, (roll,))
        return
    part = wound.key
    if wound is GUN:
        battery = most_exposed(working, hit.target, hit.attacker)
        part = scene.cards[hit.target].battery_names[battery]
        working.lose_gun(hit.target, battery, 1, wound.name.format(part=part), roll, hit.attacker, spot)
    else:
        working.ships[hit.target] = _with(ship, wound)
        working.tell("damage", wound.name, hit.target, (roll,), part=part, change=-1, attacker=hit.attacker, spot=spot)
    try_scars(working, hit.target, hit.attacker)


def try_scars(working: WorkingPosition, index: int, attacker: int | None = None) -> None:
    """She has just been wounded, so each of her patches may give way."""
    scars, ship = working.scene.setup.ships[index].scars, working.ships[index]
    if not (scars and working.scene.wounds):
        return
    # It grows with each wound, so that two in one turn do not share their dice.
    wave = len(ship.wounds) + ship.engine_damaged + ship.steering_damaged - sum(ship.guns)
    for wound in WOUNDS.wounds:
        if wound.key not in scars or _has(working.ships[index], wound):
            continue
        (face,) = working.roll(index, f"for her patched {wound.word}", wave=wave)
        rolls = (Roll("scar", (face,)),)
        if face > WOUNDS.reopens_on:
            working.tell("roll", f"the patch on her {wound.word} holds", index, rolls)
            continue
        working.ships[index] = _with(working.ships[index], wound)
        text = f"the patch on her {wound.word} gives way"
        working.tell("damage", text, index, rolls, part=wound.key, change=-1, attacker=attacker)


def most_exposed(working: WorkingPosition, target: int, attacker: int) -> int:
    """Her largest battery that bears on the attacker, or else her largest. She must have a gun."""
    ship, card, at = working.ships[target], working.scene.cards[target], working.ships[attacker].place

    def exposure(battery: int) -> tuple[bool, int]:
        bears = working.scene.bears(card.batteries[battery].mounting, ship.place, ship.heading, at)
        return bool(bears), ship.guns[battery]

    return max((battery for battery, dice in enumerate(ship.guns) if dice), key=exposure)


def _rig(ship: Combatant[Card, Start]) -> Rig:
    return "sail" if ship.start.under_sail else "both" if ship.sails else "steam"


def _has(ship: Ship, wound: Wound) -> bool:
    """A gun can be dismounted again and again, until she has none."""
    if wound is GUN:
        return not any(ship.guns)
    if wound.on_the_card:
        return ship.steering_damaged if wound is RUDDER else ship.engine_damaged
    return wound.key in ship.wounds


def _with(ship: Ship, wound: Wound) -> Ship:
    if wound is RUDDER:
        return ship._replace(steering_damaged=True)
    if wound is MACHINERY:
        return ship._replace(engine_damaged=True)
    return ship._replace(wounds=(*ship.wounds, wound.key))
