"""Which ship some typed words mean. A form asks at every letter, of thousands of ships, so answers are kept."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Generic, Protocol, TypeVar

from campaign.core.errors import Ambiguous, Unknown
from campaign.core.names import LONGEST_NAME, fitting, listed, nearest, plain, run_together, short_name

MOST_LISTED = 6
MOST_COMPARED = 200
"""In a longer roster, a slip is looked for only among the names that begin alike."""


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def first_side(self) -> str: ...


S = TypeVar("S", bound=Named)


class ShipFinder(Generic[S]):
    def __init__(self, ships: Sequence[S], labels: Mapping[str, str], sides: Mapping[str, str]) -> None:
        """`labels` has what the screens call each ship, and `sides` the name of each side."""
        self._ships, self._labels = ships, labels
        self._sides = {key: plain(name) for key, name in sides.items()}
        self._by_label = {plain(labels[ship.id]): ship for ship in ships if labels[ship.id].endswith(")")}
        self._texts = [f"{run_together(ship.name)}#{run_together(ship.id)}" for ship in ships]
        self.meant_by, self._nearest = cache(self._meant_by), cache(self._nearest_to)

    def _meant_by(self, words: str) -> Sequence[S]:
        """All that fit best. `neptune (french)` and `french neptune` are both the French one."""
        if named := self._named(words):
            return named
        if labelled := self._by_label.get(text := plain(words)):
            return [labelled]
        bracketed = re.fullmatch(r"(.+?) ?\((.+)\)", text)
        for key, side in self._sides.items():
            if bracketed and side.startswith(bracketed[2]):
                name = bracketed[1]
            elif (name := text.removeprefix("the ").removeprefix(f"{side} ")) == text.removeprefix("the "):
                continue
            if hers := self._named(name, side=key) or self._named(name, first_side=key):
                return hers
        return []

    def _named(self, name: str, **fields: str) -> list[S]:
        piece = run_together(short_name(name.strip()))
        ships = [ship for ship, text in zip(self._ships, self._texts, strict=True) if piece in text]
        ships = [ship for ship in ships if all(getattr(ship, k) == v for k, v in fields.items())] if fields else ships
        return fitting(name, ships, lambda ship: ship.name, lambda ship: ship.id)

    def ambiguous(self, words: str) -> Ambiguous:
        names = [self._labels[ship.id] for ship in self.meant_by(words)]
        names[MOST_LISTED:] = [f"{len(names) - MOST_LISTED} more"] if names[MOST_LISTED + 1 :] else names[MOST_LISTED:]
        return Ambiguous(f"{words[:LONGEST_NAME]!r} could be {listed(names, 'or')}.", "Type one of those.")

    def unknown(self, words: str) -> Unknown:
        return Unknown(f"There is no ship called {words[:LONGEST_NAME]!r}.", self._nearest(words))

    def _nearest_to(self, words: str) -> str:
        names, start = [ship.name for ship in self._ships], plain(short_name(words))[:2]
        if len(names) > MOST_COMPARED:
            names = [name for name in names if plain(short_name(name)).startswith(start)][:MOST_COMPARED]
        return nearest(words, names) if names or not self._ships else ""
