"""Checking the values of a card's conditions and effects, and turning their names into ids."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date, datetime

from campaign.content.campaign.deck_keys import CardKeys
from campaign.core.errors import Malformed, Unknown
from campaign.core.figures import read_date
from campaign.core.names import listed, nearest, plain, short_name
from campaign.theatre.turn.deck.terms import Named

Glossary = Mapping[Named, Mapping[str, str | None]]
"""The id of each thing that a card may name, by its name. None for one that `only_areas` has left out."""
ENDINGS = {"lost": 0, "won": 1}


class Missing(Unknown):
    """The campaign has no such thing. That is a fault in a user's card, and leaves one of ours out."""


class LeftOut(Missing):
    """It is on a part of the chart that this campaign does not use, which is nobody's fault."""


def _shown(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else repr(value)[:40]


class CardValues:
    def __init__(
        self, glossary: Glossary, cards: Sequence[CardKeys], rules: Collection[str], recruit: Callable[[object], int]
    ) -> None:
        """`rules` are the optional ones that the campaign has."""
        self._glossary = {**glossary, "card": {card.title: card.title for card in cards}}
        self._by_plain_name = {
            what: {plain(form): key for name, key in ids.items() for form in (short_name(name), name)}
            for what, ids in self._glossary.items()
        }
        self._cards, self._rules, self._recruit = {card.title: card for card in cards}, rules, recruit

    def number(self, value: object, lowest: int, highest: int) -> int:
        if isinstance(value, bool) or not isinstance(value, int) or not lowest <= value <= highest:
            raise Malformed(f"Give a whole number from {lowest} to {highest}, not {_shown(value)}.")
        return value

    def _pair(self, value: object, read: Callable[[object], int]) -> tuple[int, int]:
        if not isinstance(value, list) or len(value) != 2:
            raise Malformed(f"Give the first and the last in square brackets, not {_shown(value)}.")
        first, last = map(read, value)
        if first > last:
            raise Malformed("The first comes after the last.", "Change them round.")
        return first, last

    def span(self, value: object, lowest: int, highest: int) -> tuple[int, int]:
        return self._pair(value, lambda end: self.number(end, lowest, highest))

    def days(self, value: object) -> tuple[int, int]:
        return self._pair(
            value, lambda day: (day if isinstance(day, date | datetime) else read_date(str(day))).toordinal()
        )

    def flag(self, value: object) -> int:
        if not isinstance(value, bool):
            raise Malformed(f"Give true or false, not {_shown(value)}.")
        return int(value)

    def word(self, value: object, known: Collection[str]) -> str:
        if (word := plain(str(value))) not in known:
            raise Malformed(f"It should be {listed(map(repr, known), 'or')}, not {_shown(value)}.")
        return word

    def several(self, value: object) -> list[object]:
        if value == []:
            raise Malformed("The list is empty.", "Fill it, or take it out.")
        return value if isinstance(value, list) else [value]

    def table(self, value: object, needed: Collection[str] = (), optional: Collection[str] = ()) -> dict[str, object]:
        if not isinstance(value, dict):
            raise Malformed(f"It should be a table in curly brackets, not {_shown(value)}.")
        for key in [key for key in value if key not in (*needed, *optional)]:
            raise Malformed(f"There is no key called {_shown(key)}.", nearest(key, (*needed, *optional)))
        for key in [key for key in needed if key not in value]:
            raise Malformed(f"The key {key} is missing.", "Add it.")
        return value

    def id_of(self, what: Named, value: object) -> str:
        ids, name = self._by_plain_name[what], plain(str(value))
        if name not in ids:
            raise Missing(f"There is no {what} called {_shown(value)}.", nearest(str(value), self._glossary[what]))
        if not (key := ids[name]):
            raise LeftOut(f"{value} is not in this campaign.")
        return key

    def places(self, value: object) -> tuple[str, ...]:
        """Those of them that are on the chart."""
        found = []
        for name in self.several(value):
            if self._by_plain_name["place"].get(plain(str(name)), "") is not None:
                found.append(self.id_of("place", name))
        if not found:
            raise LeftOut("None of these places is in this campaign.")
        return tuple(found)

    def answer(self, value: object) -> tuple[str, int, int]:
        """A card's title, the number of a choice and whether its roll was won, with -1 for what is not given."""
        keys = self.table(value, ["card"], ["choice", "roll"]) if isinstance(value, dict) else {"card": value}
        card = self._cards[self.id_of("card", keys["card"])]
        labels, label = [plain(choice.label) for choice in card.choices], str(keys.get("choice", ""))
        if label and plain(label) not in labels:
            remedy = nearest(label, (choice.label for choice in card.choices))
            raise Unknown(f"{card.title} has no choice called {_shown(label)}.", remedy)
        won = ENDINGS[self.word(keys["roll"], ENDINGS)] if "roll" in keys else -1
        return card.title, labels.index(plain(label)) if label else -1, won

    def recruit(self, value: object) -> int:
        return self._recruit(value)

    def require(self, rules: str) -> None:
        if rules not in self._rules:
            raise Missing(f"This campaign has no [{rules}].", "Add that table, or take this out.")
