"""A player's reply form: the lines that it has, and what the head of a line that comes back is about."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from campaign.core.errors import Ambiguous, CampaignError, Illegal, Unknown
from campaign.core.names import find, listed
from campaign.exchange.post.lines import FORM_BEGINS, FORM_ENDS, Words, words
from campaign.exchange.post.topics import books, fleets, ships
from campaign.exchange.post.topics.base import Topic
from campaign.theatre.model.view import View

TOPICS: tuple[type[Topic[Any]], ...] = (
    *(fleets.Split, fleets.Join, books.Missions, ships.Repairs, books.Prize, books.Buy),
    *(fleets.Orders, fleets.Contact, ships.Trait, ships.Letter, books.Card),
)
"""In the order in which they are carried out. A card is last, so that nothing can be refused because of its die."""
ON_THE_FORM = ("contact", "", "card", "prize", "mission", "repairs", "trait", "buy", "split", "join", "letter")
WHO, WHEN = ("player", "commander", "side"), "turn"
BULLET = re.compile(r"^[0-9]{1,2}[.)] ")


class Head(NamedTuple):
    """What stands before a line's colon."""

    topic: Topic[Any]
    name: str
    """Its subject's, as the form has it."""
    subject: Any = None
    problem: CampaignError | None = None
    slips: tuple[str, ...] = ()
    """How any misspelt names in its line were read."""

    @property
    def text(self) -> str:
        return self.topic.head(self.name)


def stage_of(view: View) -> str:
    """A turn can need more than one round of letters. That for its orders has no name."""
    if view.phase == "orders":
        return ""
    return "chase" if any(met.left_by for met in view.encounters) else "contact"


def round_of(view: View) -> str:
    """Such as "3" or "3, contact"."""
    return ", ".join(filter(None, [str(view.turn), stage_of(view)]))


class Form:
    def __init__(self, view: View) -> None:
        self.view = view
        self._keywords = {word: topic for topic in TOPICS for word in (topic.keyword, *topic.also) if word}
        self.orders = fleets.Orders(view, (*self._keywords, *WHO, WHEN))
        self._topics = {topic: self.orders if topic is fleets.Orders else topic(view) for topic in TOPICS}

    def heads(self) -> Iterator[Head]:
        for topic in sorted(self._topics.values(), key=lambda topic: ON_THE_FORM.index(topic.keyword)):
            subjects = topic.subjects().items()
            yield from (Head(topic, name, subject) for name, subject in subjects if topic.is_on_the_form(subject))

    def lines(self) -> list[str]:
        view = self.view
        said = [f"{head.text}: {head.topic.standing(head.subject)}" for head in self.heads()]
        return [FORM_BEGINS, f"Player: {view.player_name(view.viewer)}", f"Turn: {round_of(view)}", *said, FORM_ENDS]

    def answered_by(self, text: str) -> tuple[Head, str] | None:
        """The one question to which these words, with no head, are plainly an answer, and that answer."""
        answers = [(head, answer) for head in self._asked if (answer := head.topic.answer_in(head.subject, text))]
        return answers[0] if len(answers) == 1 else None

    @cached_property
    def _asked(self) -> list[Head]:
        return list(self.heads())

    def fleet_at(self, said: Words) -> Head | None:
        if not (fleet := self.orders.by_name.get(said)):
            return None
        return Head(self.orders, next(name for name, one in self.orders.subjects().items() if one == fleet), fleet)

    def head(self, text: str, rest: str) -> Head | None:
        """None if it is only talk. `rest` is what follows the colon."""
        said = words(text) if words(text) in self.orders.by_name else words(BULLET.sub("", text))
        if not (kind := self._keywords.get(said[0]) if said else None) or self.fleet_at(said):
            return self.fleet_at(said)
        topic = self._topics[kind]
        subjects, name = topic.subjects(), said[1:]
        if kind in (fleets.Split, fleets.Join, books.Missions, books.Buy):
            return None if name else Head(topic, "", None, None if subjects else Illegal(topic.absent))
        try:
            found = self._subject(topic, name)
        except (Unknown, Ambiguous, Illegal) as problem:
            is_an_order = not topic.answers or any(word in topic.answers for word in words(rest)[:1])
            return Head(topic, " ".join(name), None, problem) if is_an_order else None
        return Head(topic, found, subjects[found])

    def _subject(self, topic: Topic[Any], name: Words) -> str:
        names = {" ".join(words(one)): one for one in topic.subjects()}
        if not names:
            raise Illegal(topic.absent)
        if topic.keyword == "letter":
            names |= {" ".join(words(player.title)): one for one, player in topic.subjects().items()}
        if " ".join(name) not in names and name[:1] in (("to",), ("at",), ("in",), ("for",), ("of",)):
            name = name[1:]
        if name in ((), ("1",)) and len(topic.subjects()) == 1:
            return next(iter(names.values()))
        try:
            return names[find(" ".join(name), names, topic.keyword)]
        except (Unknown, Ambiguous):
            raise Unknown(
                "It is not clear what that is about.", f"Write {listed(map(topic.head, topic.subjects()), 'or')}."
            ) from None
