"""Keeping a ship in an area for some turns running."""

from dataclasses import replace

from campaign.core.names import counted
from campaign.theatre.model.definition.chart_rules import MissionCard
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View
from campaign.theatre.model.world import Public
from campaign.theatre.turn.mission_kinds.base import MissionKind, Objective, fit_ships_in, turns_between


class Hold(MissionKind):
    name = "hold"
    keys = ("at",)
    needs_its_station = True

    def after_a_turn(self, draft: Draft, mission: Mission, card: MissionCard) -> Mission:
        has_the_station = not card.station or draft.world.holder(card.station) == card.side
        is_held = has_the_station and fit_ships_in(draft.world, card, card.area)
        return replace(mission, progress=mission.progress + 1 if is_held else 0)

    def turns_needed(self, view: View, ship: Ship, card: MissionCard, due: int) -> int | None:
        """A station in the enemy's hands needs troops first."""
        needed = super().turns_needed(view, ship, card, due)
        if not card.station or view.holder(card.station) == card.side:
            return needed
        carriers = (one for ships in view.squadrons.values() for one in ships if one.troops and one.side == card.side)
        landings = (turns_between(view, one, view.fleets[one.fleet].area, card.area, due) for one in carriers)
        landing = min(filter(None, landings), default=None)
        return needed and landing and max(needed, landing + card.turns - 1)

    def terms(self, known: Public, card: MissionCard) -> str:
        when = f"for {card.turns} turns running" if card.turns > 1 else "at the end of a turn"
        station = f", with {known.chart.harbours[card.station].name} in your hands" if card.station else ""
        return f"Have a fit {card.by} in {known.chart.areas[card.area].name} {when}{station}."

    def progress(self, view: View, mission: Mission, card: MissionCard) -> str:
        return f"held {mission.progress} of {counted(card.turns, 'turn')}"

    def objective(self, view: View, mission: Mission, card: MissionCard) -> Objective | None:
        if card.station and view.holder(card.station) != card.side:
            return None
        return Objective(card.area, card.turns - mission.progress)
