"""The odds for and against a ship, as they would stand after a choice."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.core.odds import NOTHING, Odds, at_least, mean, one_of, together
from campaign.rules.games.ironclad.combat.odds import blow_odds, salvo_odds
from campaign.rules.games.ironclad.combat.targets import attacks_in, best_fire
from campaign.rules.games.ironclad.commander.policy import gives_a_tow, wants_to_leave
from campaign.rules.games.ironclad.model.board import ZONES
from campaign.rules.games.ironclad.model.options import EDGES
from campaign.rules.games.ironclad.model.position import Fire, Position, Ship
from campaign.rules.games.ironclad.model.scene import Scene
from campaign.rules.games.ironclad.moves.movement import Manoeuvre, manoeuvres, ships_after
from campaign.rules.games.ironclad.turn import sailing
from campaign.rules.games.ironclad.turn.firing import battery_label


class Prospect(NamedTuple):
    firer: int
    target: int
    battery: str
    dice: int
    need: int
    odds: Odds
    batteries: tuple[int, ...] = ()
    edges: tuple[str, ...] = ()


def prospects(scene: Scene, ships: Sequence[Ship], order: Fire) -> list[Prospect]:
    return [
        Prospect(
            attack.firer,
            attack.target,
            battery_label(scene, attack, ships[attack.firer].guns),
            dice=attack.salvo.dice,
            need=attack.salvo.need,
            odds=salvo_odds(attack.salvo),
            batteries=attack.batteries,
            edges=attack.edges,
        )
        for attack in attacks_in(scene, ships, order)
    ]


def threats(scene: Scene, ships: Sequence[Ship], index: int) -> list[Prospect]:
    """Her enemies' fire, if every gun that bears were turned on her."""
    return [
        prospect
        for enemy in scene.enemies[index]
        for prospect in prospects(scene, ships, best_fire(scene, ships, enemy, first=index))
        if prospect.target == index
    ]


def ram_prospects(scene: Scene, position: Position, move: Manoeuvre) -> list[Prospect]:
    """The blow that a ram would deal, and the one that the rammer would take."""
    if move.ram is None:
        return []
    index, need = move.choice.ship, sailing.ram_need(scene, position.ships, move.ram, position.turn)
    blows = (
        (move.ram, "ram", sailing.ram_dice(scene, index, move.heading, position.ships[move.ram])),
        (index, "recoil", sailing.recoil_dice(scene, index)),
    )
    hits = [face >= need for face in range(1, 7)]
    return [
        Prospect(index, victim, name, dice, need, one_of([blow_odds(dice) if hit else NOTHING for hit in hits]))
        for victim, name, dice in blows
    ]


def ram_threats(scene: Scene, position: Position, index: int) -> list[Prospect]:
    """The worst that each enemy who is yet to move in this turn could do by ramming her."""
    found = []
    for enemy in (enemy for enemy in scene.enemies[index] if enemy in position.waiting):
        rams = [ram_prospects(scene, position, m)[0] for m in manoeuvres(scene, position, enemy) if m.ram == index]
        found += sorted(rams, key=lambda ram: mean(ram.odds))[-1:]
    return found


def chance_of_crisis(scene: Scene, ships: Sequence[Ship], target: int, attacks: Sequence[Prospect]) -> float:
    """That these attacks make her critical or, if she is already, sink her."""
    hull = ships[target].hull
    needed = hull if scene.is_critical(ships, target) else hull - scene.critical_points[target]
    return at_least(together(attack.odds for attack in attacks if attack.target == target), needed)


def reason_for(scene: Scene, position: Position, move: Manoeuvre) -> str:
    """Such as "full broadside, out of her arc"."""
    index, ships = move.choice.ship, ships_after(scene, position.ships, move)
    if position.ships[index].aground:
        need = sailing.refloat_need(scene, position.ships, index)
        return f"she floats off on {need} or more" if need else "she needs a friend next to her, to tow her off"
    if move.leave:
        return "she gets away"
    if scene.is_critical(ships, index) or wants_to_leave(scene, position, index):
        return "she makes for her exit"
    if gives_a_tow(scene, position, index, move.place):
        return "she can tow from there"
    if move.place in ZONES:
        return "no gun reaches a zone, and she comes back on any heading"
    if move.ram is not None:
        square_on = (move.heading - ships[move.ram].heading) % 4 == 2
        return "a ram at right angles, with every die" if square_on else "a glancing ram"
    if all(ships[enemy].place in ZONES or ships[enemy].status != "fighting" for enemy in scene.enemies[index]):
        return "well placed for when the enemy comes on"
    ours = prospects(scene, ships, best_fire(scene, ships, index))
    incoming = sum(threat.dice for threat in threats(scene, ships, index))
    danger = f"{incoming} of their dice bear" if incoming else "out of their arcs"
    return f"{_our_guns(scene, ships, ours)}, {danger}"


def _our_guns(scene: Scene, ships: Sequence[Ship], ours: Sequence[Prospect]) -> str:
    if not ours:
        return "no gun bears yet"
    best = max(ours, key=lambda prospect: prospect.dice)
    ship = ships[best.firer]
    mounting = scene.cards[best.firer].batteries[best.batteries[0]].mounting
    share = scene.bears(mounting, ship.place, ship.heading, ships[best.target].place)
    guns = {"FW": "bow guns", "AW": "stern guns", "turret": "turret"}.get(mounting, "broadside")
    return ", ".join([f"{('no', 'half', 'full')[share]} {guns}", *(EDGES[edge].name for edge in best.edges)])
