"""Taking something from one area to another."""

from dataclasses import replace

from campaign.theatre.model.definition.chart_rules import MissionCard
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import MissionEvent
from campaign.theatre.model.records import Ship
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View
from campaign.theatre.model.world import Public
from campaign.theatre.turn.mission_kinds.base import MissionKind, Objective, fit_ships_in, turns_between
from campaign.theatre.turn.signals import tell_of


class Carry(MissionKind):
    name = "carry"
    keys = ("at", "to")

    def after_a_turn(self, draft: Draft, mission: Mission, card: MissionCard) -> Mission:
        world = draft.world
        carrier = world.ships.get(mission.carrier or "")
        if carrier and carrier.side == card.side and carrier.fate == "afloat":
            return replace(mission, progress=card.turns if world.fleets[carrier.fleet].area == card.to else 0)
        if mission.carrier:
            return replace(mission, due=0)
        if ships := fit_ships_in(world, card, card.area):
            # A ship that is supporting the column was not sent for it.
            ship = min(ships, key=lambda ship: world.fleets[ship.fleet].order.task == "support")
            tell_of(draft, world.fleets[ship.fleet], MissionEvent("loaded", mission.card, ships=(ship.id,)))
            return replace(mission, carrier=ship.id)
        return mission

    def least_turns(self, card: MissionCard) -> int:
        return 2

    def turns_needed(self, view: View, ship: Ship, card: MissionCard, due: int) -> int | None:
        out = turns_between(view, ship, view.fleets[ship.fleet].area, card.area, due)
        back = turns_between(view, ship, card.area, card.to, due)
        return out and back and out + back

    def terms(self, known: Public, card: MissionCard) -> str:
        start, end = (known.chart.areas[area].name for area in (card.area, card.to))
        return f"End a turn with a fit {card.by} in {start}, to load, and bring her safe to {end}."

    def progress(self, view: View, mission: Mission, card: MissionCard) -> str:
        return f"aboard {view.naming.ships([mission.carrier])}" if mission.carrier else "not yet loaded"

    def objective(self, view: View, mission: Mission, card: MissionCard) -> Objective | None:
        if mission.carrier:
            return Objective(card.to, turns=1, carrier=mission.carrier)
        return Objective(card.area, turns=2, doing="load there")
