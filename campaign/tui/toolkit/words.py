"""Small phrases that several screens use."""

import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from campaign.core.names import counted, plain, short_name

T = TypeVar("T")
SECONDS = (
    ("year", 31_557_600),
    ("month", 2_629_800),
    ("week", 604_800),
    ("day", 86_400),
    ("hour", 3600),
    ("minute", 60),
)


def ago(timestamp: float) -> str:
    passed = time.time() - timestamp
    return next((f"{counted(int(passed // size), unit)} ago" for unit, size in SECONDS if passed >= size), "just now")


def narrowed(items: Iterable[T], typed: str, name: Callable[[T], str]) -> list[T]:
    """Those whose names hold every typed word. Any that start so come first."""
    if not (typed := plain(typed)):
        return list(items)
    fitting = [item for item in items if all(word in plain(name(item)) for word in typed.split())]
    return sorted(fitting, key=lambda item: not plain(short_name(name(item))).startswith(typed))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(chance: float) -> str:
    """Never 0% or 100% for something that is not certain."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"
