"""Where an admiral thinks the enemy is, from dated reports alone."""

from collections import Counter
from collections.abc import Iterable, Mapping

from campaign.theatre.model.view import Known, View

STAYS = 0.45
"""The chance that a ship is in the same area a turn later."""
FORGOTTEN_AFTER = 6


def strength(view: View, ships: Iterable[Known]) -> float:
    """Guns times the hull that can be lost before they fall silent."""
    fit = [ship for ship in ships if ship.fate == "afloat" and not view.is_critical(ship)]
    hull = sum(view.hull(ship) - view.rules.critical_point(ship.card) for ship in fit if ship.role != "transport")
    return hull * sum(view.rules.firepower(ship.card, ship.damage) for ship in fit)


def at_stake(view: View, side: str) -> int:
    """What the loss of a warship gives away."""
    return max((view.chart_rules.scores[enemy].warship for enemy in view.enemies_of(side)), default=0)


def enemy_warships(view: View) -> list[Known]:
    afloat = (ship for ship in view.strangers.values() if ship.fate == "afloat" and ship.role == "warship")
    return [ship for ship in afloat if view.are_hostile(view.side, ship.side)]


def _a_turn_later(view: View, chances: Mapping[str, float], lure: Mapping[str, float]) -> dict[str, float]:
    later: dict[str, float] = {}
    for area, chance in chances.items():
        links = view.chart.areas[area].links
        later[area] = later.get(area, 0) + chance * STAYS
        total = sum(lure[link] for link in links)
        for link in links:
            later[link] = later.get(link, 0) + chance * (1 - STAYS) * lure[link] / total
    return later


def enemy_presence(view: View) -> dict[str, float]:
    """How many enemy warships to expect in each area at the end of this turn."""
    areas, reports = view.chart.areas, view.side_states[view.side].reports
    they_raid = any(view.chart_rules.scores[enemy].prize for enemy in view.enemies_of(view.side))
    # A raider is drawn to trade, and less to trade that she is known to have alarmed.
    raided = Counter(report.area for report in reports if not report.harbour)
    lure = {key: 0.5 + they_raid * max(0, area.trade - raided[key] / 2) for key, area in areas.items()}
    presence = dict.fromkeys(areas, 0.0)
    for ship in enemy_warships(view):
        last = next((report for report in reversed(reports) if ship.id in report.ships), None)
        chances = {last.area: 1.0} if last else {area: lure[area] / sum(lure.values()) for area in areas}
        for _ in range(min(FORGOTTEN_AFTER, max(1, view.turn - last.turn)) if last else 0):
            chances = _a_turn_later(view, chances, lure)
        for area, chance in chances.items():
            presence[area] += chance
    return presence
