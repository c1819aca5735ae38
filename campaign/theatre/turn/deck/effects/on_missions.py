"""A choice that brings a mission, or moves the front on land."""

from campaign.core.names import counted
from campaign.theatre.model.definition.deck import Term
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.turn.deck.effects.on_the_war import OnTheSide
from campaign.theatre.turn.deck.terms import Case, Phrase, Rates, Reader, signed
from campaign.theatre.turn.missions import dealing, land_war

MOST_STEPS = 20
DONE = 0.65
"""The share of missions that an admiral expects to do."""
TURNS_SPENT = 2
A_GAIN = 0.35
"""The share of its worth that is a gain. For the rest, it keeps a ship from other missions."""


class GivesMission(OnTheSide):
    """By its title, which both sides may have. It comes whatever the side holds already."""

    name = "mission"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, (reader.id_of("mission", value),))]

    def _mission(self, case: Case, term: Term) -> Mission | None:
        view = case.view
        named = (n for n, c in enumerate(view.chart_rules.missions) if (c.side, c.title) == (view.side, term.names[0]))
        due = (dealing.fresh(view, number) for number in named if dealing.has_come_round(view, case.state, number))
        return next((mission for mission in due if dealing.can_be_done(view, mission)), None)

    def is_possible(self, case: Case, term: Term) -> bool:
        return self._mission(case, term) is not None

    def describe(self, case: Case, term: Term) -> Phrase:
        mission = self._mission(case, term)
        assert mission
        card = case.view.chart_rules.missions[mission.card]
        ashore = " and ground on land" if card.push and case.view.chart_rules.land_war else ""
        return Phrase(f"a mission, for {counted(card.reward, 'point')}{ashore} by turn {mission.due}: {card.title}")

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        if mission := self._mission(case, term):
            dealing.give(draft, mission)

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        if not (mission := self._mission(case, term)):
            return 0
        card = case.view.chart_rules.missions[mission.card]
        pay = card.reward + card.push * land_war.worth_of_a_step(case.view)
        return A_GAIN * DONE * pay - TURNS_SPENT * rates.service


class Front(OnTheSide):
    """Steps gained on land or, below nothing, given up."""

    name = "front"

    def read(self, value: object, reader: Reader) -> list[Term]:
        reader.require("land_war")
        return [Term(self.name, figures=(reader.number(value, -MOST_STEPS, MOST_STEPS),))]

    def _gain(self, case: Case, term: Term) -> tuple[str, int]:
        """Where the front would stand, and the points that the side would gain or give."""
        view, war = case.view, case.view.chart_rules.land_war
        assert war
        front = war.pushed(view.front, view.side, term.figures[0])
        return war.post(front).name if front != view.front else "", war.lead(view.side, front - view.front) * war.points

    def is_possible(self, case: Case, term: Term) -> bool:
        return bool(self._gain(case, term)[0])

    def describe(self, case: Case, term: Term) -> Phrase:
        (place, points), steps = self._gain(case, term), term.figures[0]
        way, whose = ("advances", "") if steps > 0 else ("falls back", " to the enemy")
        return signed(f"the front {way} to {place} ({abs(points):+}{whose})", steps)

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        land_war.push(draft, case.view.side, term.figures[0])

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        return term.figures[0] * land_war.worth_of_a_step(case.view)
