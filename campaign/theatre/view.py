"""What one side knows. Screens, exports and the computer are given this, and never the world."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from campaign.core.figures import show_date
from campaign.core.ledger import HULL
from campaign.core.names import listed
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import Rules
from campaign.theatre.records import Charter, Engagement, Fleet, Ship, Side
from campaign.theatre.repair import work_list
from campaign.theatre.world import World


@dataclass(frozen=True)
class View:
    viewer: str
    charter: Charter
    today: date
    turn: int
    days_a_turn: int
    dock_rate: int
    sides: Mapping[str, Side]
    fleets: Mapping[str, Fleet]
    ships: Mapping[str, Ship]
    engagements: Mapping[int, Engagement]

    @property
    def rules(self) -> Rules:
        return rule_set(self.charter.rules)

    def roster(self) -> list[Ship]:
        """Every ship that is known of, side by side and fleet by fleet."""
        sides, fleets = ({key: n for n, key in enumerate(shelf)} for shelf in (self.sides, self.fleets))
        return sorted(self.ships.values(), key=lambda ship: (sides[ship.side], fleets[ship.fleet]))

    def side_name(self, side: str) -> str:
        return self.sides[side].name if side in self.sides else side.title()

    def fleet_name(self, ship: Ship) -> str:
        return self.fleets[ship.fleet].name

    def hull(self, ship: Ship) -> int:
        return self.rules.hull(ship.card, ship.damage)

    def hull_max(self, ship: Ship) -> int:
        return self.rules.hull(ship.card)

    def is_critical(self, ship: Ship) -> bool:
        return self.hull(ship) <= self.rules.critical_point(ship.card)

    def state_of(self, ship: Ship) -> str:
        """What she is doing, or what has become of her, in a few words."""
        if ship.fate != "afloat":
            return f"{ship.fate}{f', {show_date(ship.last_entry)}' if ship.last_entry else ''}"
        if any(other.id == ship.id for battle in self.engagements.values() for other in battle.setup.ships):
            return "in battle"
        if ship.docked:
            return f"in dock, ready {show_date(self.ready_date(ship), year=False)}"
        prize = ["prize"] if ship.side != ship.first_side else []
        harm = {part.kind for part in self.rules.parts(ship.card)[1:] if part.name in ship.damage}
        hurt = [f"{listed(sorted(harm))} hit"] if harm else []
        return ", ".join(prize + ["critical"] * self.is_critical(ship) + hurt) or (
            "damaged" if ship.damage else "ready"
        )

    def planned_hull(self, ship: Ship) -> list[tuple[date, int]]:
        """Her hull after each coming turn in dock that mends any."""
        work, hull = work_list(self.rules, ship) if ship.docked else [], self.hull(ship)
        return [
            (self.today + timedelta(turn * self.days_a_turn), hull + work[: done + self.dock_rate].count(HULL))
            for turn, done in enumerate(range(0, len(work), self.dock_rate), 1)
            if HULL in work[done : done + self.dock_rate]
        ]

    def ready_date(self, ship: Ship) -> date:
        """When a dock would have her whole."""
        turns = -(-len(work_list(self.rules, ship)) // self.dock_rate)
        return self.today + timedelta(turns * self.days_a_turn)


def view_for(world: World, viewer: str) -> View:
    clock = world.clock
    return View(
        viewer,
        world.charter,
        clock.date,
        clock.turn,
        clock.days_a_turn,
        clock.dock_rate,
        world.sides,
        world.fleets,
        world.ships,
        world.engagements,
    )
