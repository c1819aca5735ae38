"""Taking something from one area to another."""

from dataclasses import replace

from campaign.theatre.model.chart_rules import MissionCard
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import MissionEvent
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View
from campaign.theatre.turn.mission_kinds.base import MissionKind, Objective, fit_ships_in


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
            draft.tell(MissionEvent("loaded", mission.card, ships=(ships[0].id,)), card.side)
            return replace(mission, carrier=ships[0].id)
        return mission

    def objective(self, view: View, mission: Mission, card: MissionCard) -> Objective | None:
        if mission.carrier:
            return Objective(card.to, turns=1, carrier=mission.carrier)
        return Objective(card.area, turns=2, doing="load there")
