"""A fleet's orders as a player writes them: `Reef Passage, patrol; then Hansahafen, put in; if met, run`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, cast

from campaign.core.errors import Ambiguous, Illegal, Malformed, Unknown
from campaign.core.names import counted, listed, nearest
from campaign.exchange.post.lines import Words, words
from campaign.theatre.model.holdings import Policy
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import IfMet, Order
from campaign.theatre.model.view import View
from campaign.theatre.turn import orders
from campaign.theatre.turn.order_kinds.base import HarbourOrder
from campaign.theatre.turn.order_kinds.registry import OFFERED, ORDER_KINDS
from campaign.theatre.turn.supply.prizes import takes_prizes
from campaign.theatre.views.ship_status import IF_MET, if_met_words
from campaign.theatre.views.supply_words import POLICIES

NO_ORDERS = "no orders"
STANCES: dict[str, IfMet | None] = {
    **{name: stance for stance, (name, _) in IF_MET.items()},
    **dict.fromkeys(("engage", "chase", "join in"), "fight"),
    **dict.fromkeys(("run away", "flee", "let go", "stand off"), "run"),
    **dict.fromkeys(("lighten", "lighten ship"), "lighten"),
    "ask me": None,
}
TASKS = {
    **{kind.name: kind.name for kind in OFFERED},
    **dict.fromkeys((NO_ORDERS, "await orders"), "none"),
    **dict.fromkeys(("stay", "stay put", "wait", "remain", "hold position"), "hold"),
    **dict.fromkeys(("put into", "enter", "dock", "coal", "repair"), "put in"),
    **dict.fromkeys(("mission", "do mission"), "do the mission"),
    "search": "patrol",
    "blockade": "watch",
    "hide": "lie low",
    "lay low": "lie low",
}
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
SMALL_WORDS = (
    "to",
    "at",
    "in",
    "off",
    "for",
    "the",
    "and",
    "go",
    "sail",
    "proceed",
    "please",
    "will",
    "should",
    *("move", "return", "head", "make"),
    "there",
    "here",
    "back",
)
UNCHANGED = ("no change", "no changes", "as before", "same", "carry on", "continue")
SHORTEST_ABBREVIATION = 4


class Term(NamedTuple):
    kind: str
    value: str = ""


GRAMMAR = {
    **{word: Term("small") for word in SMALL_WORDS},
    **{word: Term("number", str(number)) for number, word in enumerate(NUMBERS, 1)},
    **{phrase: Term("task", task) for phrase, task in TASKS.items()},
    **{phrase: Term("stance", phrase) for phrase in STANCES},
    **{f"{policy}{more}": Term("policy", policy) for policy in POLICIES for more in ("", " prizes")},
    **dict.fromkeys(("if met", "if meet", "if found", "if sighted", "on contact"), Term("if met")),
    **dict.fromkeys(("via", "by", "through"), Term("via")),
    **dict.fromkeys(("turn", "turns"), Term("turns")),
    **dict.fromkeys(UNCHANGED, Term("unchanged")),
    "steam": Term("steam"),
    "then": Term("then"),
}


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

    def _terms_of(self, text: str) -> list[Term]:
        terms = [term for term in self._read(words(text)) if term.kind != "small"]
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

    def _only(self, index: Mapping[Words, list[str]], name: Words) -> str | None:
        keys = index.get(name, [])
        if len(keys) > 1:
            raise Ambiguous(f"There is more than one {' '.join(name)}.", f"Write {listed(keys, 'or')}.")
        return keys[0] if keys else None

    def _area(self, name: Words) -> str:
        return self._only(self.areas, name) or self._view.chart.harbours[self._only(self.harbours, name) or ""].area

    def order(self, fleet: Fleet, steps: list[Step]) -> Order:
        """By the shortest routes. It has still to be judged."""
        made: list[Order] = []
        for step in self._tidied(steps):
            start = orders.after(fleet, made)
            harbour = self._only(self.harbours, step.place)
            # To hold in a harbour, she must first put in.
            if step.task == "hold" and harbour and harbour != start.harbour and step.place not in self.areas:
                made += [self._one(start, replace(step, task="put in", turns=0)), Order("hold", turns=step.turns)]
            else:
                made.append(self._one(start, step))
        return orders.chain(made)

    def _tidied(self, steps: list[Step]) -> list[Step]:
        """`Reef Passage, then patrol` is one order, and must not cost a turn."""
        tidied: list[Step] = []
        for step in steps:
            last = tidied[-1] if tidied else None
            if last and not last.task and last.place not in self.harbours and not (step.place or step.via):
                tidied[-1] = replace(last, task=step.task, turns=step.turns)
            else:
                tidied.append(step)
        return tidied

    def _one(self, fleet: Fleet, step: Step) -> Order:
        view, harbour = self._view, self._only(self.harbours, step.place)
        kind = ORDER_KINDS[step.task or ("put in" if harbour else "hold" if step.turns else "none")]
        harbour = harbour if isinstance(kind, HarbourOrder) else None
        area = view.chart.harbours[harbour].area if harbour else self._area(step.place) if step.place else fleet.area
        if isinstance(kind, HarbourOrder) and not harbour:
            targets = [key for key in kind.targets(view, fleet, area) if key]
            targets = [key for key in targets if key == fleet.harbour] or targets
            if len(targets) != 1:
                names = listed((view.chart.harbours[key].name for key in targets), "or")
                nowhere = f"{view.chart.areas[area].name} has no harbour for that order."
                raise Illegal(f"Say which harbour: {names}." if targets else nowhere)
            harbour = targets[0]
        route: tuple[str, ...] = ()
        for mark in [*map(self._area, step.via), area]:
            route += orders.order_to(view, replace(fleet, area=(fleet.area, *route)[-1]), mark, kind.name).route
        return Order(kind.name, route, harbour, step.steam and len(route) > 1, step.turns)

    def name_of(self, place: str, is_a_harbour: bool = False) -> str:
        """Its id, if its name would not be read back as it."""
        index = self.harbours if is_a_harbour else self.areas
        name = (self._view.chart.harbours[place] if is_a_harbour else self._view.chart.areas[place]).name
        return " ".join(name.split()) if index[words(name)] == [place] and words(name) else place

    def written(self, fleet: Fleet) -> str:
        """Its standing orders, in words that `plan` and `order` read back."""
        view, steps = self._view, fleet.order.steps
        parts = ["; then ".join(self._step(orders.after(fleet, steps[:n]), step) for n, step in enumerate(steps))]
        if takes_prizes(view, fleet.side):
            parts.append(f"{view.squadrons[fleet.id][0].policy} prizes")
        return "; ".join(filter(None, [*parts, if_met_words(fleet)]))

    def _step(self, fleet: Fleet, order: Order) -> str:
        end = order.route[-1] if order.route else ""
        place = self.name_of(order.harbour, is_a_harbour=True) if order.harbour else end and self.name_of(end)
        if end and order.route != self._view.routes(fleet).get(end):
            place += "".join(f" via {self.name_of(area)}" for area in order.route[:-1])
        task = order.task if order.task != "none" else "await orders" if end else NO_ORDERS
        return ", ".join(
            filter(
                None,
                [
                    f"steam to {place}" if order.steam and len(order.route) > 1 else place,
                    f"{task} for {counted(order.turns, 'turn')}" if order.turns else task,
                ],
            )
        )
