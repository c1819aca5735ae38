"""What is forgiven in an order: a courtesy, and a misspelt name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from campaign.core.names import short_name
from campaign.exchange.post.lines import Words, words
from campaign.theatre.model.view import View

ONE_SLIP, TWO_SLIPS, TELLING_WORD = 5, 10, 7
"""The fewest letters in a name that may have them, and in a word that may stand for a ship's whole name."""
LONGEST_ORDER = 400

_COURTESY = re.compile(
    r"\b(?:please|pls|(?:many )?thanks|thank you|ta|cheers|ok(?:ay)?|i think|(?:for )?this (?:turn|week|time)|for now"
    r"|(?:i|we)(?:['’]?ll| will| shall|(?:['’]d| would) like(?: to)?| want(?: to)?| choose| pick)"
    r"(?: go (?:for|with)| have)?|let['’]?s)\b",
    re.I,
)
_DENIAL = re.compile(r"\b(?:not|dont|wont|cant|never|stop|cancel|without|no(?! orders| change))\b")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


def without_courtesies(text: str) -> str:
    return " ".join(_COURTESY.sub(" ", text).split()).strip(" ,.!")


def is_a_denial(text: str) -> bool:
    return bool(_DENIAL.search(" ".join(words(text))))


def _is_within(one: str, other: str, slips: int) -> bool:
    """A slip is a letter that is added, dropped, changed, or swapped with the next."""
    if one == other or not slips or abs(len(one) - len(other)) > slips:
        return one == other
    same = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    one, other = one[same:], other[same:]
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    rests += [(one[2:], other[2:])] if one[:2] == other[1::-1] else []
    return any(_is_within(*rest, slips - 1) for rest in rests)


def _names_in(view: View) -> Iterator[str]:
    yield from (place.name for places in (view.chart.areas, view.chart.harbours) for place in places.values())
    yield from (player.name for player in view.players.values())
    afloat = [short_name(ship.name) for ship in view.roster()] + [view.fleets[key].name for key in view.squadrons]
    yield from afloat
    yield from (word for name in afloat for word in name.split() if len(word) >= TELLING_WORD)


class Speller:
    """It has only the names in one player's view, so no guess of its can tell him a secret."""

    def __init__(self, view: View, is_a_word: Callable[[str], bool]) -> None:
        names = {words(name): name for name in _names_in(view) if words(name)}
        self._is_a_word, self._known = is_a_word, {word for name in names for word in name}
        self._longest = max(map(len, names), default=0)
        self._by_initial: dict[tuple[str, int], dict[Words, str]] = defaultdict(dict)
        for said, name in names.items():
            self._by_initial[said[0][0], len(said)][said] = name

    def _meant(self, said: Words) -> str | None:
        """Whole names alone are tried, or "night" would be the South Bight. Force A is never Force B."""
        if all(len(word) < 3 or word.isdecimal() or word in self._known or self._is_a_word(word) for word in said):
            return None
        near = [
            name
            for known, name in self._by_initial[said[0][0], len(said)].items()
            if all(a == b for a, b in zip(said, known, strict=True) if len(b) < 3 or b.isdecimal())
            if _is_within(
                " ".join(said), whole := " ".join(known), (len(whole) >= ONE_SLIP) + (len(whole) >= TWO_SLIPS)
            )
        ]
        return near[0] if len(near) == 1 else None

    def respelt(self, text: str) -> tuple[str, tuple[str, ...]]:
        """With each near miss that can be only one name put right, and how each was read."""
        found, told, place = list(_WORD.finditer(text)) if len(text) <= LONGEST_ORDER else [], [], 0
        mended, done = "", 0
        while place < len(found):
            for last in reversed(range(place, min(place + self._longest, len(found)))):
                start, end = found[place].start(), found[last].end()
                if name := self._meant(words(text[start:end])):
                    told.append(f"“{text[start:end]}” is read as {name}")
                    mended, done, place = mended + text[done:start] + name, end, last
                    break
            place += 1
        return mended + text[done:], tuple(told)
