"""The optional rules, and what a file that is based on another takes from it."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.core.names import plain, short_name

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
    "convoys",
    "variety",
    "ending",
    "three_admirals",
)
"""The tables that turn a set of rules on."""
NEEDED_BY = {"layouts": "charge", "land_war": "front"}
"""The key of a mission that needs each of these."""


def laid_over(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A file that is based on another. It has only the optional rules that it names, with the other's figures.

    Its own keys take the place of the other's, and what it has under `add` is merged into them.
    """
    if isinstance(additions := own.get("add"), dict):
        rules: dict[str, Any] = {key: {} for key in OPTIONAL_RULES if key in additions}
        merged: dict[str, Any] = _merged(
            laid_over(base, rules | {k: v for k, v in own.items() if k != "add"}), additions
        )
        return merged
    data = {**{key: value for key, value in base.items() if key not in OPTIONAL_RULES}, **own}
    if "sides" not in own and isinstance(base.get("sides"), list):
        lacking = [key for table, key in NEEDED_BY.items() if table not in own]
        data["sides"] = [_without_missions(side, lacking) for side in base["sides"]]
    named = (key for key in OPTIONAL_RULES if isinstance(own.get(key), dict) and isinstance(base.get(key), dict))
    return data | {key: {**base[key], **own[key]} for key in named}


def _merged(old: Any, new: Any) -> Any:
    """Tables are merged by key. A list is lengthened, but an item with the name of an old one is merged with that."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    if not (isinstance(old, list) and isinstance(new, list)) or any(isinstance(item, int | float) for item in new):
        return new
    items, places = list(old), {name: place for place, item in enumerate(old) if (name := _name_of(item))}
    for item in new:
        if (place := places.get(_name_of(item))) is None:
            items.append(item)
        else:
            items[place] = _merged(items[place], item)
    return items


def _name_of(item: Any) -> str:
    """A fleet with no name goes by its first ship's."""
    if not isinstance(item, dict):
        return ""
    if isinstance(ships := item.get("ships"), list) and ships and "name" not in item:
        return plain(short_name(_name_of(ships[0])))
    return plain(str(item.get("name") or item.get("title") or ""))


def _without_missions(side: Any, keys: Sequence[str]) -> Any:
    """Less those that have any of these keys. What is malformed is left for the schema to name."""
    if not (isinstance(side, dict) and isinstance(side.get("missions"), list)):
        return side
    kept = [one for one in side["missions"] if not (isinstance(one, dict) and any(key in one for key in keys))]
    return {**side, "missions": kept}
