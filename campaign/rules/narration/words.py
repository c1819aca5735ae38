"""Words that carry a tone, which a screen turns into colour and a document drops."""

import re
from collections.abc import Iterable
from typing import Any

from campaign.rules.setup import Setup

Words = list[tuple[str, str]]
"""Each run of text, with its tone: none, `side0`, `side1`, `bad`, `warn` or `muted`."""

MOUNTINGS = {"FW": "bow", "AW": "stern"}
SPOTS = {"fore": "forward", "midships": "amidships"}
# What an event's battery may end with, and how that is told.
MANNERS = {
    "bow-and-beam": "bow and beam together",
    "rake": "raking for 1 more on each die",
    "steady-aim": "with steady aim",
    "aloft": "aimed high for 1 less",
}
ORDINALS = {"2": "second", "3": "third", "4": "fourth"}


def say(*parts: str | tuple[str, str] | Words) -> Words:
    words: Words = []
    for part in parts:
        words += part if isinstance(part, list) else [(part, "") if isinstance(part, str) else part]
    return words


def text_of(words: Words) -> str:
    return "".join(text for text, _ in words)


def joined(items: Iterable[Words], between: str = ", ", last: str = " and ") -> Words:
    first, *rest = list(items) or [[]]
    return say(first, *(say(last if n == len(rest) else between, item) for n, item in enumerate(rest, 1)))


def ship_name(setup: Setup[Any, Any, Any], index: int) -> Words:
    return [(setup.names[index], f"side{setup.ships[index].side}")]


def side_name(setup: Setup[Any, Any, Any], side: int) -> Words:
    return [(setup.sides[side].name, f"side{side}")]


def mounting(name: str) -> str:
    """Such as "second bow", for a card's `FW2`."""
    stem = name.rstrip("0123456789")
    number, plain = name.removeprefix(stem), MOUNTINGS.get(stem, stem)
    return f"{ORDINALS[number]} {plain}" if number in ORDINALS else f"{plain} {number}".strip()


def spelled_out(text: str) -> str:
    """A choice or a card, with its batteries by their plain names."""
    return re.sub(r"\b[FA]W\d*(?= \d| at | and |,|$)", lambda found: mounting(found[0]), text)


def manners_of(battery: str) -> list[str]:
    return [word for word in battery.split()[1:] if word in MANNERS]


def weapon(battery: str) -> str:
    """Such as "bow guns", from a part's name or the battery of an event."""
    bare = re.sub(rf" \d+/\d+| (half|{'|'.join(MANNERS)})\b", "", battery)
    name = " and ".join(map(mounting, bare.split("+")))
    return name if re.search(r"turret|torpedoes|broadside|\bram$", name) else f"{name} guns"
