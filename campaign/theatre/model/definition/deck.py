"""The deck of events with a choice, and what has been dealt from it. All these rules are ours.

A card goes by its place in the deck, so that a side's whole history of them is a few numbers.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

BLANK = re.compile(r"\{([^{}]*)\}")
BLANKS = ("ship", "captain", "place", "enemy")
BLANKS_IN_A_STORY = (*BLANKS, "side")


class Term(NamedTuple):
    """A condition or an effect. Its kind, in `turn/deck`, says what the ids and figures mean."""

    kind: str
    names: tuple[str, ...] = ()
    figures: tuple[int, ...] = ()


class Result(NamedTuple):
    text: str = ""
    effects: tuple[Term, ...] = ()
    story: str = ""
    """What was done, or how it turned out, in the past tense."""


class Choice(NamedTuple):
    label: str
    then: Result = Result()
    """What follows whatever the die shows."""
    on: int = 0
    """The lowest face that wins. 0 if there is no roll."""
    helped_by: str = ""
    """A trait that adds 1 to the die."""
    win: Result = Result()
    lose: Result = Result()

    @property
    def effects(self) -> tuple[Term, ...]:
        return self.then.effects + self.win.effects + self.lose.effects


@dataclass(frozen=True)
class EventCard:
    title: str
    text: str
    choices: tuple[Choice, ...]
    side: str = ""
    """Blank if it is open to several."""
    conditions: tuple[Term, ...] = ()
    befalls_a_ship: bool = False
    names_an_enemy: bool = False
    follows: bool = False
    """Only another card, or the umpire, can bring it."""
    weight: int = 1
    invented: bool = False
    history: str = ""
    """The real incident behind it."""
    story: str = ""
    """What had happened, in a sentence in the past tense, for a ship's story and the write-up."""


@dataclass(frozen=True)
class Deck:
    cards: tuple[EventCard, ...]
    every: int = 4
    """A side gets a card about once in so many turns."""
    shared_by: tuple[str, ...] = ()
    """The sides that may be dealt a card that names none. If this is empty, all may."""
    double_from: int = 0
    """From this turn, the points on a card count double. 0 is never."""

    def is_doubled(self, turn: int) -> bool:
        return 0 < self.double_from <= turn

    def is_for(self, card: EventCard, side: str) -> bool:
        return card.side == side if card.side else not self.shared_by or side in self.shared_by


class Dealt(NamedTuple):
    card: int
    ship: str = ""
    enemy: str = ""


class Played(NamedTuple):
    card: int
    choice: int
    won: bool


@dataclass(frozen=True, slots=True)
class Hand:
    waiting: tuple[Dealt, ...] = ()
    played: tuple[Played, ...] = ()
    last_dealt: int = 0
    """A turn."""
    points: int = 0
    """What its cards have won or lost."""

    def has_had(self, card: int) -> bool:
        return any(one.card == card for one in self.played) or any(one.card == card for one in self.waiting)


class Promise(NamedTuple):
    """A card that an earlier one has led to. It comes from that turn on, as soon as its conditions are met."""

    side: str
    card: int
    turn: int
    ship: str = ""


class Ambush(NamedTuple):
    """A ship that will force a battle this turn, if there is an enemy to force it on."""

    ship: str
    in_harbour: bool


def filled(text: str, words: Mapping[str, str]) -> str:
    """With a name in each of its blanks."""
    return BLANK.sub(lambda blank: words.get(blank[1], blank[0]), text)
