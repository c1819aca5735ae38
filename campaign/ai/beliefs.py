"""Where an admiral thinks the enemy is, from dated reports alone."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache

from campaign.theatre.model.turn_state import Report
from campaign.theatre.model.view import Known, Stranger, View
from campaign.theatre.turn.order_kinds.registry import kind_of

STAYS = 0.45
"""The chance that a ship is in the same area a turn later."""
FORGOTTEN_AFTER = 6
MENDED_AFTER = 5
A_DIE_OF_TRADE = 0.6
"""How strongly a raider prefers the richer of two areas: each die multiplies her liking by e to this power."""
A_SCENT = 5
"""How much likelier a hunter is to make for an area where she has just heard of us."""
A_SEARCH_FAILS = 0.7

Chances = Mapping[str, float]
Moves = Mapping[str, Chances]
"""For each area, where a ship that is there will be a turn later."""


def strength(view: View, ships: Iterable[Known]) -> float:
    """Guns times the hull that can be lost before they fall silent."""
    fit = [ship for ship in ships if ship.fate == "afloat" and not view.is_critical(ship)]
    hull = sum(view.hull(ship) - view.rules.critical_point(ship.card) for ship in fit if ship.role != "transport")
    return hull * sum(view.rules.firepower(ship.card, ship.damage) for ship in fit)


def as_likely_now(view: View, ships: Iterable[Known]) -> list[Known]:
    """An enemy whose damage was seen long ago is taken to have put it right."""
    long_ago = view.date_in(-MENDED_AFTER)
    return [
        replace(ship, damage={}) if isinstance(ship, Stranger) and (ship.inspected or view.today) < long_ago else ship
        for ship in ships
    ]


def enemy_warships(view: View) -> list[Known]:
    afloat = (ship for ship in view.strangers.values() if ship.fate == "afloat" and ship.role == "warship")
    return [ship for ship in afloat if view.are_hostile(view.side, ship.side)]


class Drift:
    """How the enemy's ships are thought to move."""

    def __init__(self, lure: Chances, moves: Moves) -> None:
        self.anywhere = _shares(lure)
        """Where one that has never been reported may be."""
        self._moves = moves
        self.after = cache(self._after)

    def _after(self, area: str, turns: int) -> Chances:
        return self.a_turn_later(self.after(area, turns - 1)) if turns else {area: 1.0}

    def a_turn_later(self, chances: Chances) -> Chances:
        later: dict[str, float] = {}
        for area, chance in chances.items():
            for there, share in self._moves[area].items():
                later[there] = later.get(there, 0) + chance * share
        return later


def _shares(weights: Chances) -> dict[str, float]:
    total = sum(weights.values())
    return {area: weight / total for area, weight in weights.items()}


def _they_raid(view: View) -> bool:
    return any(view.chart_rules.scores[enemy].prize for enemy in view.enemies_of(view.side))


def _drifting(view: View) -> Drift:
    """A raider is drawn to trade, and less to trade that she is known to have alarmed."""
    areas, they_raid = view.chart.areas, _they_raid(view)
    raided = Counter(report.area for report in view.enemy_reports if not report.harbour)
    return _drawn_by(
        tuple((key, area.links, they_raid * max(0, area.trade - raided.get(key, 0) / 2)) for key, area in areas.items())
    )


@lru_cache(16)
def _drawn_by(areas: tuple[tuple[str, tuple[str, ...], float], ...]) -> Drift:
    """Each area comes with its links and its trade. From turn to turn they are mostly the same."""
    lure = {key: 0.5 + trade for key, _, trade in areas}
    moves = {}
    for key, links, _ in areas:
        total = sum(map(lure.__getitem__, links))
        moves[key] = {key: STAYS} | {link: (1 - STAYS) * lure[link] / total for link in links}
    return Drift(lure, moves)


def _purposeful(view: View) -> Drift:
    """For an enemy who goes where it pays: a raider to quiet trade, and a hunter to word of us."""
    areas, state, numbers = view.chart.areas, view.side_states[view.side], view.chart_rules.numbers
    if _they_raid(view):
        raids = Counter(report.area for report in view.enemy_reports if not report.harbour and not report.first_hand)
        lure = {key: math.exp(A_DIE_OF_TRADE * max(0, area.trade - raids[key])) for key, area in areas.items()}
    elif state.alarms:
        scent = dict.fromkeys(areas, 0.0)
        for key, (_, raised) in state.alarms.items():
            known_for = view.turn - raised - areas[key].news_delay
            if known_for >= 0 or state.alarm_in(key, view.turn, numbers) > 1:
                for near in (key, *areas[key].links):
                    scent[near] += 1 / (1 + abs(known_for)) / (1 if near == key else 2)
        lure = {key: (0.5 + area.trade) * (1 + A_SCENT * scent[key]) for key, area in areas.items()}
    else:
        return _drifting(view)
    moves = {key: _shares({there: lure[there] for there in (key, *area.links)}) for key, area in areas.items()}
    return Drift(lure, moves)


def latest_believed(view: View) -> dict[str, Report]:
    """A call at a port may be a rumour, and is ignored if she could hardly have got there from her last known place."""
    latest: dict[str, Report] = {}
    for report in view.enemy_reports:
        for ship in report.ships:
            if (last := latest.get(ship)) and report.harbour and not report.first_hand:
                legs = len(view.chart.routes(last.area).get(report.area, ()))
                if legs > report.turn - last.turn + 1:
                    continue
            latest[ship] = report
    return latest


def whereabouts(view: View, reads_the_enemy: bool = False) -> list[tuple[Known, Chances]]:
    """Each enemy warship, with her chance of being in each area at the end of this turn."""
    drift = _purposeful(view) if reads_the_enemy else _drifting(view)
    latest = latest_believed(view)
    patrols = (fleet for fleet in view.fleets.values() if "patrol" in kind_of(fleet.order).names)
    searched = {fleet.area for fleet in patrols if not fleet.order.route} if reads_the_enemy else set()
    found: list[tuple[Known, Chances]] = []
    for ship in enemy_warships(view):
        if not (last := latest.get(ship.id)):
            found.append((ship, drift.anywhere))
            continue
        turns = min(FORGOTTEN_AFTER, max(1, view.turn - last.turn))
        if searched and turns > 1:
            # Last turn's patrols did not find her.
            before = drift.after(last.area, turns - 1)
            unfound = _shares({area: p * A_SEARCH_FAILS ** (area in searched) for area, p in before.items()})
            found.append((ship, drift.a_turn_later(unfound)))
        else:
            found.append((ship, drift.after(last.area, turns)))
    return found


def expected(view: View, spread: Iterable[tuple[float, Chances]]) -> dict[str, float]:
    """How much of something to expect in each area, given how much each ship has of it."""
    totals = dict.fromkeys(view.chart.areas, 0.0)
    for amount, chances in spread:
        for area, chance in chances.items():
            totals[area] += amount * chance
    return totals


def enemy_presence(view: View) -> dict[str, float]:
    """How many enemy warships to expect in each area at the end of this turn."""
    return expected(view, ((1, chances) for _, chances in whereabouts(view)))
