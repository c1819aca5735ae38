"""Sinking or taking a named ship."""

from dataclasses import replace

from campaign.theatre.model.definition.chart_rules import MissionCard
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View
from campaign.theatre.model.world import Public, World
from campaign.theatre.turn.mission_kinds.base import MissionKind, Objective, turns_between


class Sink(MissionKind):
    name = "sink"
    keys = ("ship",)

    def is_pointless(self, world: World, card: MissionCard) -> bool:
        ship = world.ships.get(card.ship)
        return ship is None or ship.fate != "afloat" or ship.side == card.side

    def after_a_turn(self, draft: Draft, mission: Mission, card: MissionCard) -> Mission:
        return replace(mission, progress=card.turns if self.is_pointless(draft.world, card) else 0)

    def turns_needed(self, view: View, ship: Ship, card: MissionCard, due: int) -> int | None:
        """To where she was last heard of, and a turn more to find her."""
        quarry = view.strangers.get(card.ship)
        if not (quarry and quarry.fate == "afloat" and quarry.area):
            return None
        passage = turns_between(view, ship, view.fleets[ship.fleet].area, quarry.area, due)
        return passage and passage + 1

    def terms(self, known: Public, card: MissionCard) -> str:
        return "See her sunk, taken or interned, by whatever means."

    def progress(self, view: View, mission: Mission, card: MissionCard) -> str:
        return "still at large"

    def objective(self, view: View, mission: Mission, card: MissionCard) -> Objective | None:
        quarry = view.strangers.get(card.ship)
        return Objective(quarry.area, turns=4, quarry=quarry.id) if quarry else None
