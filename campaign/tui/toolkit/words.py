"""Small phrases that several screens use."""

import time

from campaign.core.names import counted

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


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(chance: float) -> str:
    """Never 0% or 100% for something that is not certain."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"
