"""Step 1: simultaneous fire."""

from campaign.core.dice import Roll
from campaign.rules.games.ironclad.combat import gunnery
from campaign.rules.games.ironclad.combat.targets import Attack, attacks_in
from campaign.rules.games.ironclad.model.board import bears_on
from campaign.rules.games.ironclad.model.scene import Scene
from campaign.rules.games.ironclad.model.working_position import WorkingPosition

GUN_HIT_DAMAGE = 2


def open_fire(working: WorkingPosition) -> None:
    """Every salvo is worked out before any lands, so that a ship that is sunk still fires."""
    attacks = [attack for order in sorted(working.orders) for attack in attacks_in(working.scene, working.ships, order)]
    working.orders = ()
    gun_hits = [attack for attack in attacks if _fire(working, attack)]
    for attack in gun_hits:
        _knock_out_gun(working, attack)
    for attack in attacks:
        working.last_attack = working.turn
        working.sink_if_holed(attack.target)


def battery_label(scene: Scene, attack: Attack, guns: tuple[int, ...]) -> str:
    """Such as `port 3/3`, with `half` if only half of it bears."""
    card = scene.cards[attack.firer]
    if scene.edition.pooled:
        return "+".join(card.battery_names[battery] for battery in attack.batteries)
    dice = guns[attack.batteries[0]]
    return card.battery_label(attack.batteries[0], dice) + (" half" if attack.salvo.dice < dice else "")


def _fire(working: WorkingPosition, attack: Attack) -> bool:
    """Roll one salvo, and say whether it also hit a gun."""
    firer, target, batteries, salvo = attack
    name = working.scene.cards[firer].battery_names[batteries[0]]
    damage, rolls = gunnery.fire(salvo, lambda count, why, wave: working.roll(firer, why, count, name, wave))
    gun_hit = False
    if working.scene.gun_hits and damage >= GUN_HIT_DAMAGE:
        (face,) = working.roll(firer, "for a gun hit", 1, name)
        rolls, gun_hit = (*rolls, Roll("gun hit", (face,), need=6)), face == 6
    label = "" if working.log is None else battery_label(working.scene, attack, working.ships[firer].guns)
    working.hurt(target, damage, "fire", "gunfire", rolls, attacker=firer, battery=label, range=str(salvo.range))
    return gun_hit


def _knock_out_gun(working: WorkingPosition, attack: Attack) -> None:
    ship, card = working.ships[attack.target], working.scene.cards[attack.target]
    firer_at = working.ships[attack.firer].place

    def exposure(battery: int) -> tuple[bool, int]:
        mounting = card.batteries[battery].mounting
        return bool(bears_on(mounting, ship.place, ship.heading, firer_at)), ship.guns[battery]

    if ship.hull and (armed := [battery for battery, dice in enumerate(ship.guns) if dice]):
        roll = Roll("gun hit", (6,), need=6, repeated=True)
        working.lose_gun(attack.target, max(armed, key=exposure), 1, "gun knocked out", roll, by=attack.firer)
