"""The few things that a trait or a wound can change. Both are data in these terms, and go by name in the odds."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

Effect = Literal[
    "search",
    "found",
    "chase",
    "steaming",
    "bunker",
    "sails",
    "leak",
    "hull",
    "port stay",
    "patches",
    "initiative",
    "surrender",
    "first volley",
    "handling",
    "gunnery",
]
Effects = Mapping[Effect, int]

IN_BATTLE: tuple[Effect, ...] = ("initiative", "surrender", "first volley", "handling", "gunnery")
WITHOUT_A_CHART: tuple[Effect, ...] = (*IN_BATTLE, "hull", "patches")
"""Those that an open campaign has a use for."""
WORDING: dict[Effect, str] = {
    "search": "{:+} to search",
    "found": "{:+} to be found",
    "chase": "{:+} in a chase",
    "steaming": "{:+} coal to steam",
    "bunker": "{:+} to her bunker",
    "sails": "no sails",
    "leak": "leaks on 1-{size}",
    "hull": "hull stays {size} short",
    "port stay": "{:+} turn in a neutral port",
    "patches": "patches hold for good",
    "initiative": "{:+} to initiative",
    "surrender": "{:+} to surrender rolls",
    "first volley": "{:+} die in her first volley",
    "handling": "{:+} step of handling",
    "gunnery": "{:+} on the gunnery table",
}


class Modifier(NamedTuple):
    name: str
    effect: Effect
    value: int


def describe(effects: Effects) -> str:
    """Such as "+1 coal to steam, -1 in a chase"."""
    return ", ".join(WORDING[effect].format(value, size=abs(value)) for effect, value in effects.items())


def in_brief(values: Mapping[str, int]) -> str:
    """Such as "Semmes, elusive -1; funnel -1"."""
    return "; ".join(f"{name} {value:+}" for name, value in values.items())


def values_of(modifiers: Iterable[Modifier], effect: Effect) -> dict[str, int]:
    return {modifier.name: modifier.value for modifier in modifiers if modifier.effect == effect}
