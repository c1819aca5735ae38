"""Keeping a ship in an area for some turns running."""

from dataclasses import replace

from campaign.theatre.model.chart_rules import MissionCard
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View
from campaign.theatre.turn.mission_kinds.base import MissionKind, Objective, fit_ships_in


class Hold(MissionKind):
    name = "hold"
    keys = ("at",)
    needs_its_station = True

    def after_a_turn(self, draft: Draft, mission: Mission, card: MissionCard) -> Mission:
        has_the_station = not card.station or draft.world.holder(card.station) == card.side
        is_held = has_the_station and fit_ships_in(draft.world, card, card.area)
        return replace(mission, progress=mission.progress + 1 if is_held else 0)

    def objective(self, view: View, mission: Mission, card: MissionCard) -> Objective | None:
        if card.station and view.holder(card.station) != card.side:
            return None
        return Objective(card.area, card.turns - mission.progress)
