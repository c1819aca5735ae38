"""When a card may be dealt. Each is judged from its own side's view alone."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from campaign.core.ledger import HULL
from campaign.theatre.model.definition.deck import Term
from campaign.theatre.model.definition.ending_rules import EndingRules
from campaign.theatre.model.definition.funds_rules import MOST_GOODWILL
from campaign.theatre.model.standing import convoys
from campaign.theatre.model.standing.influences import bunker, can_sail
from campaign.theatre.model.standing.score import lead_of
from campaign.theatre.model.turn_state import Report
from campaign.theatre.roster.repair import open_wounds
from campaign.theatre.turn.deck.terms import Case, Condition, Reader
from campaign.theatre.turn.order_kinds.registry import ORDER_KINDS, task_in_hand

MOST = 1000
SHORT_OF_COAL = 3
FRESH = 3
"""Turns for which a report of the enemy counts."""

Tests = Mapping[str, Callable[[Case], object]]


class OfTheSide(Condition):
    def needs_a_ship(self, term: Term) -> bool:
        return False


class OfTheCalendar(OfTheSide):
    def is_earned(self, term: Term) -> bool:
        return False


class Turns(OfTheCalendar):
    name = "turns"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, figures=reader.span(value, 1, MOST))]

    def holds(self, case: Case, term: Term) -> bool:
        return term.figures[0] <= case.view.turn <= term.figures[1]


class Dates(OfTheCalendar):
    name = "dates"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, figures=reader.days(value))]

    def holds(self, case: Case, term: Term) -> bool:
        return term.figures[0] <= case.view.today.toordinal() <= term.figures[1]


class Rains(OfTheCalendar):
    name = "rains"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, figures=(reader.flag(value),))]

    def holds(self, case: Case, term: Term) -> bool:
        return case.view.chart_rules.is_raining(case.view.turn) == term.figures[0]


class At(Condition):
    name = "at"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, reader.places(value))]

    def holds(self, case: Case, term: Term) -> bool:
        return case.fleet.area in term.names or case.fleet.harbour in term.names

    def is_earned(self, term: Term) -> bool:
        return False


class TheShip(Condition):
    name = "ship"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, (reader.id_of("ship", value),))]

    def holds(self, case: Case, term: Term) -> bool:
        return case.ship.name == term.names[0]

    def is_earned(self, term: Term) -> bool:
        return False


class InWords(Condition):
    """One or more of a few words, all of which must be true."""

    tests: ClassVar[Tests]
    given: ClassVar[tuple[str, ...]] = ()
    """The words that may be true of any game."""

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, tuple(reader.word(word, self.tests) for word in reader.several(value)))]

    def holds(self, case: Case, term: Term) -> bool:
        return all(self.tests[word](case) for word in term.names)

    def is_earned(self, term: Term) -> bool:
        return any(word not in self.given for word in term.names)


def _lies_in(*kinds: str) -> Callable[[Case], object]:
    return lambda case: case.harbour and case.harbour.kind in kinds


class Where(InWords):
    name = "where"
    tests: ClassVar[Tests] = {
        "at sea": lambda case: not case.harbour and not case.area.river,
        "under way": lambda case: not case.harbour,
        "river": lambda case: case.area.river,
        "stormy": lambda case: case.area.stormy,
        "harbour": lambda case: case.harbour,
        "near a convoy": lambda case: not case.harbour and convoys.in_area(case.view, case.area.id),
        "own harbour": _lies_in("yard", "station"),
        **{kind: _lies_in(kind) for kind in ("yard", "station", "port", "anchorage")},
    }
    given = tuple(word for word in tests if word != "near a convoy")


def _is_fastest(case: Case) -> bool:
    view = case.view
    speeds = [view.rules.speed(ship.card, ship.damage) for ships in view.squadrons.values() for ship in ships]
    return view.rules.speed(case.ship.card, case.ship.damage) == max(speeds)


class State(InWords):
    name = "state"
    tests: ClassVar[Tests] = {
        "sound": lambda case: not case.ship.damage,
        "damaged": lambda case: HULL in case.ship.damage,
        "wounded": lambda case: open_wounds(case.view, case.ship),
        "scarred": lambda case: case.ship.scars,
        "foul": lambda case: case.view.is_foul(case.ship),
        "blooded": lambda case: case.ship.battles,
        "short of coal": lambda case: case.ship.coal <= min(SHORT_OF_COAL, bunker(case.view, case.ship) - 1),
        "captured": lambda case: case.ship.side != case.ship.first_side,
        "alone": lambda case: len(case.view.squadrons[case.fleet.id]) == 1,
        "with troops": lambda case: any(ship.troops for ship in case.view.squadrons[case.fleet.id]),
        "under sail": lambda case: can_sail(case.view, case.ship),
        "fastest": _is_fastest,
    }
    given = ("sound", "alone", "with troops", "under sail", "fastest")


def last_report(case: Case) -> Report | None:
    """That of the enemy whom the card names, if it is fresh."""
    ours = (r for r in reversed(case.state.reports) if case.enemy and case.enemy.id in r.ships)
    return report if (report := next(ours, None)) and case.view.turn - report.turn <= FRESH else None


def _is_in_port_here(case: Case) -> bool:
    report = last_report(case)
    harbour = case.view.chart.harbours.get(report.harbour or "") if report else None
    return bool(harbour and harbour.kind == "port" and harbour.area == case.area.id)


class Enemy(InWords):
    name = "enemy"
    tests: ClassVar[Tests] = {
        "here": lambda case: (report := last_report(case)) and report.area == case.area.id,
        "near": lambda case: (report := last_report(case)) and report.area in (case.area.id, *case.area.links),
        "in port here": _is_in_port_here,
        "unheard of": lambda case: not last_report(case),
        "hurt": lambda case: case.enemy and (case.enemy.damage or case.enemy.scars),
        "met": lambda case: case.enemy and case.enemy.captain,
    }

    def needs_a_ship(self, term: Term) -> bool:
        return bool({"here", "near", "in port here"} & set(term.names))


def _a_clear_lead(case: Case) -> int:
    return (case.view.chart_rules.ending or EndingRules()).clear


def _has_lost(case: Case, ours: bool) -> bool:
    lost = (s for s in case.view.roster() if s.role != "fort" and (s.fate != "afloat" or s.side != s.first_side))
    return any((ship.first_side == case.view.side) == ours for ship in lost)


class War(InWords, OfTheSide):
    name = "war"
    tests: ClassVar[Tests] = {
        "ahead": lambda case: lead_of(case.view) > 0,
        "behind": lambda case: lead_of(case.view) < 0,
        "far ahead": lambda case: lead_of(case.view) >= _a_clear_lead(case),
        "far behind": lambda case: -lead_of(case.view) >= _a_clear_lead(case),
        "ship lost": lambda case: _has_lost(case, ours=True),
        "enemy ship lost": lambda case: _has_lost(case, ours=False),
        "station lost": lambda case: any(
            case.view.chart.harbours[station].owner == case.view.side != holder
            for station, holder in case.view.stations.items()
        ),
    }


class Task(Condition):
    name = "order"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, tuple(reader.word(word, ORDER_KINDS) for word in reader.several(value)))]

    def holds(self, case: Case, term: Term) -> bool:
        return any(name in term.names for name in task_in_hand(case.fleet).names)

    def is_earned(self, term: Term) -> bool:
        return False


class HasWound(Condition):
    name = "wound"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, (reader.id_of("wound", value),))]

    def holds(self, case: Case, term: Term) -> bool:
        return any(harm.wound.key == term.names[0] for harm in open_wounds(case.view, case.ship))


class Holds(OfTheSide):
    name = "holds"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, (reader.id_of("station", value),))]

    def holds(self, case: Case, term: Term) -> bool:
        return case.view.holder(term.names[0]) == case.view.side

    def is_earned(self, term: Term) -> bool:
        return False


class AtLeast(Condition):
    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, figures=(reader.number(value, 1, MOST),))]

    def holds(self, case: Case, term: Term) -> bool:
        return self.count(case) >= term.figures[0]

    def count(self, case: Case) -> int:
        raise NotImplementedError


class Prizes(AtLeast, OfTheSide):
    name = "prizes"

    def count(self, case: Case) -> int:
        return sum(case.state.prizes.values())


class EnemyPoints(AtLeast, OfTheSide):
    """For deeds, as far as the news has told."""

    name = "enemy_points"

    def count(self, case: Case) -> int:
        return sum(case.state.points_heard_of.values())


class Alarm(AtLeast):
    name = "alarm"

    def count(self, case: Case) -> int:
        return case.state.alarm_in(case.area.id, case.view.turn, case.view.chart_rules.numbers)


class Prisoners(AtLeast):
    name = "prisoners"

    def count(self, case: Case) -> int:
        return case.ship.prisoners


class Goodwill(OfTheSide):
    name = "goodwill"

    def read(self, value: object, reader: Reader) -> list[Term]:
        reader.require("neutrals")
        powers = reader.table(value, optional=value if isinstance(value, dict) else ())
        return [
            Term(self.name, (reader.id_of("power", power),), reader.span(levels, -MOST_GOODWILL, MOST_GOODWILL))
            for power, levels in powers.items()
        ]

    def holds(self, case: Case, term: Term) -> bool:
        return term.figures[0] <= case.state.goodwill.get(term.names[0], 0) <= term.figures[1]


class After(OfTheSide):
    """Its figures are the choice and whether the roll was won, with -1 for either that does not matter."""

    name = "after"

    def read(self, value: object, reader: Reader) -> list[Term]:
        answers = map(reader.answer, reader.several(value))
        return [Term(self.name, (title,), (choice, won)) for title, choice, won in answers]

    def cards_named(self, term: Term) -> tuple[str, ...]:
        return term.names

    def holds(self, case: Case, term: Term) -> bool:
        card, (choice, won) = case.number_of(term.names[0]), term.figures
        return any(p.card == card and choice in (-1, p.choice) and won in (-1, p.won) for p in case.state.hand.played)


class Unless(After):
    name = "unless"

    def holds(self, case: Case, term: Term) -> bool:
        return not super().holds(case, term)

    def is_earned(self, term: Term) -> bool:
        return False


class Front(OfTheSide):
    """The fewest and the most steps that the side has gained on land."""

    name = "front"

    def read(self, value: object, reader: Reader) -> list[Term]:
        reader.require("land_war")
        return [Term(self.name, figures=reader.span(value, -MOST, MOST))]

    def holds(self, case: Case, term: Term) -> bool:
        war = case.view.chart_rules.land_war
        return war is not None and term.figures[0] <= war.lead(case.view.side, case.view.front) <= term.figures[1]
