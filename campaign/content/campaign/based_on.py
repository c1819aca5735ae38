"""The optional rules, and what a file that is based on another takes from it."""

from collections.abc import Mapping, Sequence
from typing import Any

OPTIONAL_RULES = (
    "contact",
    "captains",
    "funds",
    "neutrals",
    "prizes",
    "deck",
    "offers",
    "layouts",
    "land_war",
    "variety",
    "ending",
    "three_admirals",
)
"""The tables that turn a set of rules on."""
NEEDED_BY = {"layouts": "charge", "land_war": "front"}
"""The key of a mission that needs each of these."""


def laid_over(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A file that is based on another. It has only the optional rules that it names, with the other's figures."""
    data = {**{key: value for key, value in base.items() if key not in OPTIONAL_RULES}, **own}
    if "sides" not in own and isinstance(base.get("sides"), list):
        lacking = [key for table, key in NEEDED_BY.items() if table not in own]
        data["sides"] = [_without_missions(side, lacking) for side in base["sides"]]
    named = (key for key in OPTIONAL_RULES if isinstance(own.get(key), dict) and isinstance(base.get(key), dict))
    return data | {key: {**base[key], **own[key]} for key in named}


def _without_missions(side: Any, keys: Sequence[str]) -> Any:
    """Less those that have any of these keys. What is malformed is left for the schema to name."""
    if not (isinstance(side, dict) and isinstance(side.get("missions"), list)):
        return side
    kept = [one for one in side["missions"] if not (isinstance(one, dict) and any(key in one for key in keys))]
    return {**side, "missions": kept}
