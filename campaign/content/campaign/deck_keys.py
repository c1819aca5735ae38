"""The keys of a deck of events with a choice, and its limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from campaign.content.fields import Count, Name, Prose
from campaign.theatre.model.definition.deck import Deck

MOST_CARDS = 300
LONGEST_TEXT = 450
LONGEST_RESULT = 250
LONGEST_HISTORY = 140
MOST_EFFECTS = 5
"""In one result. These four keep a card on a screen of 80 by 24."""

Table = Mapping[str, Any]
"""Conditions or effects, which their own kinds check."""


@dataclass(frozen=True, kw_only=True)
class ChoiceKeys:
    label: Name
    then: Table = field(default_factory=dict)
    on: Annotated[int, Field(ge=2, le=6)] | None = None
    helped_by: str = ""
    win: Table = field(default_factory=dict)
    lose: Table = field(default_factory=dict)
    story: Prose = ""
    story_won: Prose = ""
    story_lost: Prose = ""


@dataclass(frozen=True, kw_only=True)
class CardKeys:
    title: Name
    text: Prose
    choices: Annotated[Sequence[ChoiceKeys], Field(min_length=2, max_length=3)]
    side: str = ""
    when: Table = field(default_factory=dict)
    follows: bool = False
    weight: Annotated[int, Field(ge=1, le=100)] = 1
    invented: bool = False
    history: Prose = ""
    story: Prose = ""


@dataclass(frozen=True, kw_only=True)
class DeckKeys:
    every: Annotated[int, Field(ge=2, le=50)] = Deck.every
    use: Annotated[Sequence[str], Field(max_length=10)] = ()
    """Decks of ours, whose cards come before the file's own."""
    without: Annotated[Sequence[str], Field(max_length=MOST_CARDS)] = ()
    shared_by: Sequence[str] = ()
    double_from: Count = Deck.double_from
    cards: Annotated[Sequence[CardKeys], Field(max_length=MOST_CARDS)] = ()
