"""What the missions that are fought on the board share. Each is one battle about one ship or battery, its charge."""

from abc import abstractmethod
from dataclasses import replace

from campaign.core.names import short_name
from campaign.rules.ruleset import has_layouts
from campaign.rules.setup import Goal, SituationKind
from campaign.theatre.model.definition.chart_rules import MissionCard
from campaign.theatre.model.definition.mission_rules import Extra
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View, card_from
from campaign.theatre.model.world import Public
from campaign.theatre.turn.mission_kinds.base import MissionKind, Objective

TASK = "do the mission"
"""The order that brings the battle on."""
LEAST_GUNS = 0.6
"""What even an unarmed ship counts for, since it takes guns to stop her in time."""


class SetPiece(MissionKind):
    keys: tuple[str, ...] = ("at", "charge")
    charge_is_ours = False
    charge_is_a_fort = False
    aim: str
    """What is to be done, naming the {charge}."""
    in_open_water: tuple[SituationKind, str] | None = None
    """Under rules with no lay-outs, the set-up that it borrows and its aim there. With none it cannot be played."""

    @abstractmethod
    def goals(self, charge: str, leader: str) -> tuple[Goal, Goal]:
        """How the mission's side wins, and how its enemy does. `leader` is the first of its own ships."""

    def opponents(self, card: MissionCard) -> tuple[Extra, ...]:
        return card.cast[self.charge_is_ours :]

    def is_open(self, known: Public, card: MissionCard) -> bool:
        return known.chart_rules.layouts is not None and bool(known.enemies_of(card.side))

    def after_a_turn(self, draft: Draft, mission: Mission, card: MissionCard) -> Mission:
        """There is one attempt, and only a win will do."""
        for contact in draft.world.turn_state.contacts:
            if contact.mission == mission.card and contact.engagement is not None:
                return replace(mission, progress=card.turns) if contact.victor == card.side else replace(mission, due=0)
        return mission

    def objective(self, view: View, mission: Mission, card: MissionCard) -> Objective | None:
        rules = view.rules
        cards = [card_from(rules, tuple(extra.cells.items())) for extra in self.opponents(card)]
        hull = sum(rules.hull(one) - rules.critical_point(one) for one in cards)
        guns = max(LEAST_GUNS, sum(rules.firepower(one, {}) for one in cards))
        return Objective(card.area, turns=1, task=TASK, opposition=hull * guns)

    def terms(self, known: Public, card: MissionCard) -> str:
        aim = self.in_open_water[1] if self.in_open_water and not has_layouts(known.rules) else self.aim
        return aim.format(charge=short_name(card.cast[0].name))

    def progress(self, view: View, mission: Mission, card: MissionCard) -> str:
        return "not yet fought"
