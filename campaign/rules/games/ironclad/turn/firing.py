"""Step 1: simultaneous fire."""

from campaign.core.dice import Roll
from campaign.rules.games.ironclad.cards.wounds import ALOFT, WOUNDS
from campaign.rules.games.ironclad.combat import gunnery
from campaign.rules.games.ironclad.combat.targets import Attack, attacks_in
from campaign.rules.games.ironclad.model.scene import Scene
from campaign.rules.games.ironclad.model.working_position import WorkingPosition
from campaign.rules.games.ironclad.turn.wounding import Hit, most_exposed, off_the_bow, roll_wound, spot_of
from campaign.rules.wounds import WoundRules

GUN_HIT_DAMAGE = 2


def open_fire(working: WorkingPosition) -> None:
    """Every salvo is worked out before any lands, so that a ship that is sunk still fires."""
    attacks = [attack for order in sorted(working.orders) for attack in attacks_in(working.scene, working.ships, order)]
    working.orders = ()
    for hit in [hit for attack in attacks if (hit := _fire(working, attack))]:
        if working.scene.wounds:
            roll_wound(working, hit, _wounds_from(working.scene, hit.attacker))
        else:
            _knock_out_gun(working, hit)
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


def _wounds_from(scene: Scene, firer: int) -> WoundRules:
    return ALOFT if scene.aims_high[firer] else WOUNDS


def _fire(working: WorkingPosition, attack: Attack) -> Hit | None:
    """Roll one salvo. Returns the hit, if it is also to wound her or to knock out a gun."""
    scene, (firer, target, batteries, salvo, edges) = working.scene, attack
    name = scene.cards[firer].battery_names[batteries[0]]
    roll, turn, ship = working.dice.roll, working.turn, scene.ids[firer]
    damage, rolls = gunnery.fire(salvo, lambda count, why, wave: roll(count, why, turn, ship, name, wave))
    lasts = scene.wounds and damage >= _wounds_from(scene, firer).dealt_from
    if scene.gun_hits and damage >= GUN_HIT_DAMAGE:
        (face,) = working.roll(firer, "for a gun hit", 1, name)
        rolls, lasts = (*rolls, Roll("gun hit", (face,), need=6)), face == 6
    if not damage and working.log is None:
        return None
    hit, label, spot = None, "", None
    if lasts or working.log is not None:
        hit = Hit(firer, target, name, off_the_bow(working.ships[target], working.ships[firer]))
    if hit and working.log is not None:
        label = " ".join([battery_label(scene, attack, working.ships[firer].guns), *edges, *["aloft"] * salvo.high])
        spot = spot_of(working, hit) if damage else None
    damage = max(0, damage - salvo.high)
    working.hurt(
        target, damage, "fire", "gunfire", rolls, attacker=firer, battery=label, range=str(salvo.range), spot=spot
    )
    return hit if lasts else None


def _knock_out_gun(working: WorkingPosition, hit: Hit) -> None:
    ship = working.ships[hit.target]
    if ship.hull and any(ship.guns):
        battery, roll = most_exposed(working, hit.target, hit.attacker), Roll("gun hit", (6,), need=6, repeated=True)
        working.lose_gun(hit.target, battery, 1, "gun knocked out", roll, hit.attacker, spot_of(working, hit))
