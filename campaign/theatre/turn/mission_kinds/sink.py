"""Sinking or taking a named ship."""

from dataclasses import replace

from campaign.theatre.model.chart_rules import MissionCard
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View
from campaign.theatre.model.world import World
from campaign.theatre.turn.mission_kinds.base import MissionKind, Objective


class Sink(MissionKind):
    name = "sink"
    keys = ("ship",)

    def is_pointless(self, world: World, card: MissionCard) -> bool:
        ship = world.ships.get(card.ship)
        return ship is None or ship.fate != "afloat" or ship.side == card.side

    def after_a_turn(self, draft: Draft, mission: Mission, card: MissionCard) -> Mission:
        return replace(mission, progress=card.turns if self.is_pointless(draft.world, card) else 0)

    def objective(self, view: View, mission: Mission, card: MissionCard) -> Objective | None:
        quarry = view.strangers.get(card.ship)
        return Objective(quarry.area, turns=4, quarry=quarry.id) if quarry else None
