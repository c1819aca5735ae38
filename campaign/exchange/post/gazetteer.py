"""Reading what a fleet's line says: `Reef Passage, patrol; then Hansahafen, put in; if met, run`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import cast

from campaign.core.errors import Ambiguous, Malformed, Unknown
from campaign.core.names import listed, nearest
from campaign.exchange.post.lines import Words, words
from campaign.exchange.post.vocabulary import GRAMMAR, STANCES, TASKS, Term
from campaign.theatre.model.holdings import Policy
from campaign.theatre.model.view import View
from campaign.theatre.views.ship_status import IF_MET

SHORTEST_ABBREVIATION = 4


@dataclass
class Step:
    """One order, as it was written."""

    place: Words = ()
    via: list[Words] = field(default_factory=list)
    task: str = ""
    steam: bool = False
    turns: int = 0


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    if_met: str = ""
    stance: str = ""
    """For a contact that is waiting now."""
    policy: Policy | None = None


class Gazetteer:
    """The words in which orders are given on one chart."""

    def __init__(self, view: View) -> None:
        self._view, chart = view, view.chart
        self.areas: dict[Words, list[str]] = defaultdict(list)
        self.harbours: dict[Words, list[str]] = defaultdict(list)
        for index, places in ((self.areas, chart.areas), (self.harbours, chart.harbours)):
            for key, place in places.items():
                index[words(place.name)].append(key)
            for key in places:
                index.setdefault(words(key), [key])
        self.labels = {words(area.label) for area in chart.areas.values()} - {*self.areas, *self.harbours}
        for area in [area for area in chart.areas.values() if words(area.label) in self.labels]:
            self.areas[words(area.label)].append(area.id)
        self._terms = {name: Term("place", " ".join(name)) for name in (*self.areas, *self.harbours) if name}
        self._terms |= {words(phrase): term for phrase, term in GRAMMAR.items()}
        self._longest = max(map(len, self._terms))
        self._known = {word for phrase in self._terms for word in phrase}

    def knows(self, word: str) -> bool:
        return word in self._known or word.isdecimal()

    def _read(self, said: Words) -> Iterator[Term]:
        """The longest phrase that fits, again and again."""
        place = 0
        while place < len(said):
            size = next((n for n in range(self._longest, 0, -1) if said[place : place + n] in self._terms), 0)
            word = said[place]
            other = Term("number" if word.isdecimal() and len(word) < 6 else "unknown", word)
            yield self._terms[said[place : place + size]] if size else other
            place += size or 1

    def looks_like_an_order(self, text: str) -> bool:
        """Some clause of it is made wholly of the words of orders."""
        clauses = ({term.kind for term in self._read(words(clause))} for clause in text.replace(";", ",").split(","))
        return any(kinds & {"task", "place", "if met", "stance"} and "unknown" not in kinds for kinds in clauses)

    def names_an_order(self, said: Words) -> bool:
        """Among other words."""
        kinds = {term.kind for term in self._read(said)}
        return "if met" in kinds or kinds >= {"task", "place"}

    def _terms_of(self, text: str) -> list[Term]:
        terms = [term for term in self._read(words(text)) if term.kind != "small"]
        # "Home" is passed over only where he goes on to say which that is.
        terms = [a for a, b in pairwise([*terms, Term("")]) if (a, b.kind) != (Term("unknown", "home"), "place")]
        for place, term in enumerate(terms):
            if term.kind == "unknown":
                terms[place] = self._abbreviated(term.value, text)
        return terms

    def _abbreviated(self, word: str, text: str) -> Term:
        chart = self._view.chart
        places = [*(area.name for area in chart.areas.values()), *(harbour.name for harbour in chart.harbours.values())]
        names = {words(name): name for name in places}
        fitting = [
            name
            for name in names
            if word in name or (len(word) >= SHORTEST_ABBREVIATION and name[:1] and name[0].startswith(word))
        ]
        if len(fitting) == 1:
            return Term("place", " ".join(fitting[0]))
        clause = next((part.strip() for part in text.replace(";", ",").split(",") if word in words(part)), word)
        if fitting and words(clause)[-1] == word:
            raise Ambiguous(f"{clause[:40]!r} could be {listed((names[name] for name in fitting[:6]), 'or')}.")
        guesses = (nearest(part, [*names.values(), *TASKS, *STANCES]) for part in (clause, word))
        raise Unknown(f"{clause[:40]!r} is not a place or an order.", next(filter(None, guesses), ""))

    def plan(self, text: str) -> Plan:
        """What the words say, whether or not it can be done."""
        plan, step, terms = Plan(), Step(), iter(found := self._terms_of(text))
        if not found:
            raise Malformed("It gives no place and no task.")
        for kind, value in terms:
            if kind == "if met" and plan.stance and not plan.if_met:
                plan.if_met, plan.stance = plan.stance, ""
            elif kind == "if met":
                answer = next((term for term in terms if term.kind != "then"), None)
                if not answer or answer.kind != "stance" or plan.if_met:
                    raise Malformed(f"After 'if met', write one of {listed((n for n, _ in IF_MET.values()), 'or')}.")
                plan.if_met = answer.value
            elif kind == "stance":
                plan.stance = value
            elif kind == "policy":
                plan.policy = cast(Policy, value)
            elif kind == "then":
                plan.steps.append(step)
                step = Step()
            elif kind != "unchanged":
                self._add(step, Term(kind, value), terms)
        plan.steps += [step] if plan.steps or step != Step() else []
        if not all(one.place or one.task for one in plan.steps):
            raise Malformed("Each order needs a place or a task, before 'then' and after it.")
        return plan

    def _add(self, step: Step, term: Term, rest: Iterator[Term]) -> None:
        kind, value = term
        if kind == "steam":
            step.steam = True
        elif kind == "via" and (by := next(rest, term)).kind == "place":
            step.via.append(tuple(by.value.split()))
        elif kind == "number" and int(value) and next(rest, term).kind == "turns":
            step.turns = int(value)
        elif kind == "task" and step.task in ("", value):
            step.task = value
        elif kind == "place" and (place := self._narrower(step.place, tuple(value.split()))):
            step.place = place
        elif kind in ("task", "place"):
            raise Malformed(f"It has two {kind}s in one order.", "Put 'then' between two orders.")
        else:
            raise Malformed("'via' needs a place." if kind == "via" else "Write a time as 'for 2 turns'.")

    def _narrower(self, one: Words, other: Words) -> Words:
        """Of a harbour and its area, the harbour. Nothing for two places that are apart."""
        if one in ((), other):
            return other
        for area, harbour in ((one, other), (other, one)):
            lies_in = {self._view.chart.harbours[key].area for key in self.harbours.get(harbour, ())}
            if lies_in.intersection(self.areas.get(area, ())):
                return harbour
        return ()
