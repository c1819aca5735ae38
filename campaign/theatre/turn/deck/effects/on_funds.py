"""Funds, and the goodwill of neutrals."""

from campaign.theatre.model.definition.deck import Term
from campaign.theatre.model.definition.funds_rules import MOST_GOODWILL
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.standing.funds import change_funds, change_goodwill
from campaign.theatre.turn.deck.effects.on_the_war import MOST, OnTheSide
from campaign.theatre.turn.deck.terms import Case, Effect, Phrase, Rates, Reader, signed


class Funds(OnTheSide):
    name = "funds"

    def read(self, value: object, reader: Reader) -> list[Term]:
        reader.require("funds")
        return [Term(self.name, figures=(reader.number(value, -MOST, MOST),))]

    def is_a_price(self, term: Term) -> bool:
        return term.figures[0] < 0

    def why_not(self, case: Case, term: Term) -> str:
        return f"needs {-term.figures[0]} in funds" if case.state.funds < -term.figures[0] else ""

    def describe(self, case: Case, term: Term) -> Phrase:
        return signed(f"funds {term.figures[0]:+}", term.figures[0])

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        change_funds(draft, case.view.side, term.figures[0])

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        return max(-case.state.funds, term.figures[0]) * rates.fund


class Goodwill(Effect):
    """That of a power that is named, or else of the one in whose port the ship lies."""

    name = "goodwill"

    def read(self, value: object, reader: Reader) -> list[Term]:
        reader.require("neutrals")
        named = value.items() if isinstance(value, dict) else [("", value)]
        most = 2 * MOST_GOODWILL
        return [
            Term(self.name, (reader.id_of("power", power),) if power else (), (reader.number(by, -most, most),))
            for power, by in named
        ]

    def needs_a_ship(self, term: Term) -> bool:
        return not term.names

    def _power(self, case: Case, term: Term) -> str:
        if term.names:
            return term.names[0]
        return case.harbour.power if case.harbour and case.harbour.kind == "port" else ""

    def _levels(self, case: Case, term: Term) -> tuple[int, int]:
        was = case.state.goodwill.get(self._power(case, term), 0)
        return was, max(-MOST_GOODWILL, min(MOST_GOODWILL, was + term.figures[0]))

    def is_possible(self, case: Case, term: Term) -> bool:
        return bool(self._power(case, term))

    def describe(self, case: Case, term: Term) -> Phrase:
        was, now = self._levels(case, term)
        verb = "stays at" if was == now else "rises to" if now > was else "falls to"
        change = f"{verb} {now:+}" if now else f"{verb} 0"
        return signed(f"{self._power(case, term)}'s goodwill {change}", now - was)

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        change_goodwill(draft, case.view.side, self._power(case, term), term.figures[0])

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        """More for a power with many ports, for a side with no yard, and for a step that shuts a dock."""
        view, (was, now) = case.view, self._levels(case, term)
        ports = [h for h in view.chart.harbours.values() if h.kind == "port"]
        share = sum(h.power == self._power(case, term) for h in ports) / len(ports)
        has_a_yard = any(h.owner == view.side for h in view.chart.harbours.values())
        steps = sum(1.5 if level < 0 else 0.8 for level in range(min(was, now), max(was, now)))
        a_step = (0.5 + share) * min(case.turns_left, 25) * (0.05 if has_a_yard else 0.08)
        return steps * a_step * (1 if now > was else -1)
