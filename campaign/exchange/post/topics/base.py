"""What a topic can do. It reads from the sender's view alone, so that no refusal can tell him a secret."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from campaign.exchange.post.lines import Words
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.turn_state import IfMet
from campaign.theatre.model.view import View, side_view, view_for

T = TypeVar("T")


@dataclass
class Sender:
    """The player whose reply is being carried out."""

    draft: Draft
    player: str
    for_his_side: bool = False
    """He gives orders to his partners' fleets too."""
    has_rolled: bool = False
    """A card has been answered, and he has not seen its die."""
    warnings: dict[str, list[str]] = field(default_factory=dict)
    """By fleet."""
    stances: dict[str, IfMet | None] = field(default_factory=dict)
    """By area, what he has answered to each contact."""

    def view(self) -> View:
        return (side_view if self.for_his_side else view_for)(self.draft.world, self.player)


Deed = Callable[[Sender], list[str]]
"""Does what a line says, and tells what that was."""


class Topic(ABC, Generic[T]):
    keyword = ""
    """The word with which its lines begin."""
    also: tuple[str, ...] = ()
    joint = ", "
    """Between that and the subject."""
    answers: tuple[str, ...] = ()
    """Words that show a line to be an order and not talk, when its subject is not known. With none it always is."""
    absent = ""
    """The refusal when it has no subjects."""
    repeats = False
    """A reply may have several lines about one subject."""

    def __init__(self, view: View) -> None:
        self.view = view

    @abstractmethod
    def subjects(self) -> Mapping[str, T]:
        """By name. A topic that needs none has one with a blank name."""

    def is_on_the_form(self, subject: T) -> bool:
        return self.view.phase == "orders"

    def standing(self, subject: T) -> str:
        """What the form has after the colon."""
        return ""

    @abstractmethod
    def read(self, subject: T, text: str) -> Deed:
        """Raises a `CampaignError` if the words are not understood."""

    def answer_in(self, subject: T, text: str) -> str:
        """What to read, if words that have no head can only be an answer about this subject."""
        return ""

    def is_spoken_of(self, subject: T, said: Words) -> bool:
        """Words that were taken for talk may have been meant as an order about this subject."""
        return False

    def head(self, name: str) -> str:
        return self.joint.join(filter(None, [self.keyword.capitalize(), " ".join(name.replace(":", " ").split())]))


def items(text: str) -> list[str]:
    """Of a list such as "a, b and c"."""
    return [item.strip(" .") for item in re.split(r"[,;&]|\band\b", text, flags=re.I) if item.strip(" .")]


def unquoted(text: str) -> str:
    return text.strip(" .*\"'“”‘’„«»")
