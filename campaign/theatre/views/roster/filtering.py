"""Narrowing the roster by what is typed, such as `home damaged -docked hull<50%`. A ship must fit every term."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from campaign.core.errors import Ambiguous, Malformed, Unknown
from campaign.core.names import listed, nearest, plain
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import Known, View
from campaign.theatre.views.roster.columns import Figure, RosterColumn
from campaign.theatre.views.ship_status import whereabouts

Test = Callable[[Known], bool]

SHORTEST_STATE = 3
"""Fewer letters are the start of a name."""
WORDS_REMEMBERED = 32
SIGNS: dict[str, Callable[[float, float], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_SIGN = "|".join(SIGNS)
_COMPARED = re.compile(f"({_SIGN})")
_OR = re.compile(rf",(?=[^,]*(?:{_SIGN}))|(?<=[0-9%]),(?![0-9])")
"""A comma before or after a comparison, and not one inside it, as in `fleet=home,reserve` or `speed>2,5`."""
_NUMBER = re.compile(r"([0-9]{1,18}(?:[.,][0-9]{1,9})?)(%?)")


class Term(NamedTuple):
    fits: Test
    column: RosterColumn | None = None
    """The one that it compares."""


def _states(view: View) -> dict[str, Test]:
    fighting = {ship.id for battle in view.engagements.values() for ship in battle.setup.ships}

    def afloat_and(test: Callable[[Known], object]) -> Test:
        return lambda ship: ship.fate == "afloat" and bool(test(ship))

    def is_docked(ship: Known) -> bool:
        return isinstance(ship, Ship) and bool(ship.docked or view.fleets[ship.fleet].harbour)

    unfit = afloat_and(lambda ship: ship.damage and view.is_critical(ship))
    return {
        "damaged": afloat_and(lambda ship: ship.damage),
        "unhurt": afloat_and(lambda ship: not ship.damage),
        "docked": afloat_and(is_docked),
        **dict.fromkeys((view.rules.critical_word, "critical", "crippled"), unfit),
        "scarred": lambda ship: bool(ship.scars),
        "fighting": lambda ship: ship.id in fighting,
        "prize": lambda ship: ship.side != ship.first_side,
        "afloat": lambda ship: ship.fate == "afloat",
        "sunk": lambda ship: ship.fate == "sunk",
        "interned": lambda ship: ship.fate == "interned",
        "lost": lambda ship: ship.fate != "afloat",
    }


class RosterFilter:
    def __init__(self, view: View, columns: Sequence[RosterColumn], changing_states: Mapping[str, Test] = {}) -> None:
        self._view, self._columns, self._states, self._changing_states = view, columns, _states(view), changing_states
        # Each letter reads the whole filter again, and most of it is as it was.
        self._named, self._in_state = lru_cache(WORDS_REMEMBERED)(self._with_word), cache(self._passing)
        self._titles = [(plain(column.title), column) for column in columns]
        self._ships: list[Known] = [*view.ships.values(), *view.strangers.values()]
        self._names: dict[str, str] = {}

    def get_ready(self) -> None:
        """Gather what a word may be part of, so that the first letter is as quick as the rest."""
        self._names = self._names or self._gather_names()

    def _gather_names(self) -> dict[str, str]:
        view, sides = self._view, {key: plain(side.name) for key, side in self._view.sides.items()}
        fleets = {key: f"{sides[fleet.side]} {plain(fleet.name)}" for key, fleet in view.fleets.items()}
        names = {s.id: f"{plain(s.name)} {fleets[s.fleet]} {plain(s.captain)}" for s in view.ships.values()}
        names |= {s.id: f"{plain(s.name)} {sides.get(s.side, '')} {plain(s.captain)}" for s in view.strangers.values()}
        for ship in self._ships if view.is_charted else ():
            names[ship.id] += f" {plain(whereabouts(view, ship))}"
        facts = [f"card {c.key}" for c in view.rules.template.live if not c.is_track] if view.rules.template else []
        for column in [column for column in self._columns if column.key in facts]:
            for ship in self._ships:
                names[ship.id] += f" {plain(str(column.cell(ship)))}"
        return names

    def terms(self, text: str) -> list[Term]:
        """One that is only half typed is passed over."""
        words = re.sub(rf"\s*({_SIGN}|,)\s*", r"\1", text).split()
        return list(self._from_the_end(words))[::-1]

    def _from_the_end(self, words: list[str]) -> Iterator[Term]:
        """A column's title may be several words, which only the sign after them shows."""
        while words:
            first, *others = _OR.split(words.pop())
            name, *compared = _COMPARED.split(first, maxsplit=1)
            name = self._take_title(words, name) if compared else name
            is_negative = name.startswith(("-", "!"))
            if words and plain(words[-1]) == "not":
                is_negative, words = not is_negative, words[:-1]
            pieces = [[name.lstrip("-!"), *compared], *(_COMPARED.split(other, maxsplit=1) for other in others)]
            if terms := [term for piece in pieces for term in self._either(*piece)]:
                fits = terms[0].fits if len(terms) == 1 else partial(_fits_any, terms)
                yield Term(partial(_fails, fits) if is_negative else fits, terms[-1].column)

    def _either(self, name: str, sign: str = "", wanted: str = "") -> list[Term]:
        if sign:
            return [self._comparison(plain(name), sign, wanted)]
        return [Term(self._word(word)) for word in plain(name).split(",") if word]

    def _take_title(self, words: list[str], end: str) -> str:
        for start in range(len(words)):
            title = " ".join([*words[start:], end])
            if any(known.startswith(plain(title.lstrip("-!"))) for known, _ in self._titles):
                del words[start:]
                return title
        return end

    def _word(self, word: str) -> Test:
        def meant(states: Mapping[str, Test]) -> set[Test]:
            return {test for name, test in states.items() if len(word) >= SHORTEST_STATE and name.startswith(word)}

        in_states = [*map(self._in_state, meant(self._states)), *map(self._passing, meant(self._changing_states))]
        fitting = self._named(word).union(*in_states)
        return lambda ship: ship.id in fitting

    def _passing(self, test: Test) -> set[str]:
        return {ship.id for ship in filter(test, self._ships)}

    def _with_word(self, word: str) -> set[str]:
        self.get_ready()
        return {key for key, name in self._names.items() if word in name}

    def _column(self, name: str) -> RosterColumn:
        exact = [column for title, column in self._titles if title == name]
        found = exact[:1] or [c for c in self._columns if c.key == name]
        found = found or [column for title, column in self._titles if title.startswith(name)]
        if not name:
            raise Malformed("Put a column before the sign, as in hull<5.")
        if not found:
            raise Unknown(f"There is no column {name[:30]!r}.", nearest(name, (c.title for c in self._columns)))
        if len(found) > 1:
            raise Ambiguous(f"{name!r} could be {listed([column.title for column in found[:4]], 'or')}.")
        return found[0]

    def _comparison(self, name: str, sign: str, wanted: str) -> Term:
        column, compare = self._column(name), SIGNS[sign]
        if not wanted:
            return Term(lambda ship: True, column)
        if number := _NUMBER.fullmatch(wanted.rstrip(".,")):
            limit, is_share = float(number[1].replace(",", ".")), bool(number[2])
            return Term(
                lambda ship: (has := _amount(column, ship, is_share)) is not None and compare(has, limit), column
            )
        if column.is_figures or compare not in (operator.eq, operator.ne):
            raise Malformed(f"Put a number after {column.title}{sign}, such as 5 or 50%.")
        texts = [text for text in plain(wanted).split(",") if text]
        return Term(lambda ship: compare(any(text in plain(str(column.cell(ship))) for text in texts), True), column)


def _fits_any(terms: Sequence[Term], ship: Known) -> bool:
    return any(term.fits(ship) for term in terms)


def _fails(test: Test, ship: Known) -> bool:
    return not test(ship)


def _amount(column: RosterColumn, ship: Known, is_share: bool) -> float | None:
    """A text such as "21 knots" counts as its first number."""
    if isinstance(cell := column.cell(ship), Figure):
        return (100 * cell.now / cell.full if cell.full else None) if is_share else cell.now
    number = None if is_share else _NUMBER.search(cell)
    return float(number[1].replace(",", ".")) if number else None
