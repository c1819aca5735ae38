"""What an attack on a station would meet, and who would make it."""

from typing import Literal, NamedTuple

from campaign.ai.beliefs import strength
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import Known, View
from campaign.theatre.turn.order_kinds.attack import Attack, others_attacking, turns_to_attack

Odds = Literal["good", "even", "bad"]
GOOD, EVEN = 3, 1.5
"""The least ratios of strength. At equal strength a fort wins about three times in four."""


class Assault(NamedTuple):
    """As far as the attacker knows."""

    forts: list[Known]
    guards: list[Known]
    """The enemy's warships that were last heard of there. They are no part of the odds."""
    company: list[Fleet]
    """The other fleets that attack in the same turn."""
    out_of_step: list[tuple[Fleet, int]]
    """Those that attack in another, and how many turns later."""
    odds: Odds
    has_troops: bool


def assault(view: View, fleet: Fleet, order: Order) -> Assault | None:
    """The attack with which these orders end, if they do."""
    last = order.steps[-1]
    if last.task != Attack.name or not last.harbour or not (due := turns_to_attack(fleet, order, last.harbour)):
        return None
    others = others_attacking(view, fleet, last.harbour)
    company = [view.fleets[key] for key, turns in others.items() if turns == due]
    ours = [ship for one in (fleet, *company) for ship in view.squadrons[one.id]]
    there = _enemies_at(view, fleet.side, last.harbour)
    forts = [ship for ship in there if ship.role == "fort"]
    power, against = strength(view, ours), strength(view, forts)
    return Assault(
        forts,
        [ship for ship in there if (ship.role, ship.fate) == ("warship", "afloat")],
        company,
        [(view.fleets[key], turns - due) for key, turns in others.items() if turns != due],
        "good" if power >= GOOD * against else "even" if power >= EVEN * against else "bad",
        any(ship.troops for ship in ours),
    )


def _enemies_at(view: View, side: str, station: str) -> list[Known]:
    area = view.chart.harbours[station].area
    seen: list[Known] = [ship for ship in view.ships.values() if view.fleets[ship.fleet].harbour == station]
    heard_of = [ship for ship in view.strangers.values() if ship.area == area]
    return [ship for ship in (*seen, *heard_of) if view.are_hostile(side, ship.side)]
