"""What conditions and effects share: the case that they are judged in, and how they are read from a file."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Protocol

from campaign.theatre.model.definition.chart import Area, Harbour
from campaign.theatre.model.definition.deck import Dealt, Deck, Term
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import Cast
from campaign.theatre.model.records import Fleet, Ship, SideState
from campaign.theatre.model.view import Stranger, View

Named = Literal["place", "area", "station", "power", "ship", "trait", "wound", "card", "mission"]


class Reader(Protocol):
    """Checks a value as it was written. Each method raises an error that says what was wanted."""

    def number(self, value: object, lowest: int, highest: int) -> int: ...
    def span(self, value: object, lowest: int, highest: int) -> tuple[int, int]: ...
    def days(self, value: object) -> tuple[int, int]: ...
    def flag(self, value: object) -> int: ...
    def word(self, value: object, known: Collection[str]) -> str: ...
    def several(self, value: object) -> list[object]: ...
    def table(
        self, value: object, needed: Collection[str] = (), optional: Collection[str] = ()
    ) -> dict[str, object]: ...
    def id_of(self, what: Named, value: object) -> str: ...
    def places(self, value: object) -> tuple[str, ...]: ...
    def answer(self, value: object) -> tuple[str, int, int]: ...
    def recruit(self, value: object) -> int: ...
    def require(self, rules: str) -> None: ...


@dataclass(frozen=True)
class Case:
    """A side's position, and the ships that a card would be about. It has only that side's view, so it cannot leak."""

    view: View
    subject: Ship | None = None
    enemy: Stranger | None = None

    @classmethod
    def of(cls, view: View, dealt: Dealt) -> "Case":
        return cls(view, view.ships.get(dealt.ship), view.strangers.get(dealt.enemy))

    @property
    def deck(self) -> Deck:
        assert self.view.chart_rules.deck
        return self.view.chart_rules.deck

    def number_of(self, title: str) -> int:
        return next(number for number, card in enumerate(self.deck.cards) if card.title == title)

    @property
    def state(self) -> SideState:
        return self.view.side_states[self.view.side]

    @property
    def turns_left(self) -> int:
        """With this one."""
        return self.view.chart_rules.turns - self.view.turn + 1

    @property
    def ship(self) -> Ship:
        assert self.subject, "this card befalls no ship"
        return self.subject

    @property
    def ship_name(self) -> str:
        return self.view.names[self.ship.id]

    @property
    def fleet(self) -> Fleet:
        return self.view.fleets[self.ship.fleet]

    @property
    def area(self) -> Area:
        return self.view.chart.areas[self.fleet.area]

    @property
    def harbour(self) -> Harbour | None:
        return self.view.chart.harbours.get(self.fleet.harbour or "")

    @property
    def cast(self) -> Cast:
        enemy = self.enemy.id if self.enemy else ""
        if not self.subject:
            return Cast(enemy=enemy)
        return Cast(self.ship.id, self.ship.captain, self.fleet.harbour or self.fleet.area, enemy)

    def enemy_warships(self) -> list[Stranger]:
        """Those that are thought to be afloat."""
        view = self.view
        afloat = (ship for ship in view.strangers.values() if (ship.fate, ship.role) == ("afloat", "warship"))
        return sorted((ship for ship in afloat if view.are_hostile(view.side, ship.side)), key=lambda ship: ship.id)


class Rates(NamedTuple):
    """What things are worth to an admiral just now, in points."""

    service: float
    """A usual turn of a warship's."""
    this_turn: float
    """A turn of this ship's, where she is and at what she is doing."""
    made_late: Callable[[int], float]
    """The mission that she would miss, if she were held for so many turns."""
    danger: float
    """From 0 to 1: how likely she is to meet the enemy soon."""
    at_stake: float
    """What her loss would give away."""
    battle: float
    """A battle here and now, if the enemy is where he is thought to be."""
    word: float
    """Knowing where the enemy is."""
    secrecy: float
    """The enemy's not knowing where she is."""
    fund: float
    daring: float
    """What each point of a gamble's spread adds to it: more than nothing for a side that is behind."""
    later: Callable[[int], float]
    """A card, answered as well as it can be."""


class TermKind:
    name: ClassVar[str]
    """Its key in a file."""

    def read(self, value: object, reader: Reader) -> list[Term]:
        raise NotImplementedError

    def needs_a_ship(self, term: Term) -> bool:
        return True

    def cards_named(self, term: Term) -> tuple[str, ...]:
        return ()


class Condition(TermKind):
    def holds(self, case: Case, term: Term) -> bool:
        raise NotImplementedError

    def is_earned(self, term: Term) -> bool:
        """It holds only because of how this game has gone."""
        return True


Tone = Literal["good", "bad", ""]


class Phrase(NamedTuple):
    words: str
    tone: Tone = ""


def signed(words: str, amount: float) -> Phrase:
    return Phrase(words, "good" if amount > 0 else "bad" if amount else "")


class Effect(TermKind):
    def is_possible(self, case: Case, term: Term) -> bool:
        """A card is dealt only if all that it threatens or promises can happen."""
        return True

    def is_a_price(self, term: Term) -> bool:
        """A side may be unable to pay it."""
        return False

    def why_not(self, case: Case, term: Term) -> str:
        """What stops the side from paying it."""
        return ""

    def describe(self, case: Case, term: Term) -> Phrase:
        raise NotImplementedError

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        """The case is as it stands after the effects before this one. `cause` is the card's title."""
        raise NotImplementedError

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        raise NotImplementedError
