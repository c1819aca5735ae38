"""Setting a ship's condition by hand, always through her ledger."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from campaign.core.errors import Illegal
from campaign.core.ledger import FATE, HULL, Condition, Entry, Fate
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship
from campaign.theatre.model.world import World
from campaign.theatre.roster.editing import require_free


class Setting(NamedTuple):
    """What she is to have left of each part that is named, and her fate if that is given."""

    left: Mapping[str, int]
    fate: Fate | None = None


def entries_for(world: World, ship: Ship, before: Condition, setting: Setting, pattern: Entry) -> list[Entry]:
    """The entries, made like `pattern`, that take her from one condition to the setting."""
    sizes = {part.name: part.size for part in world.rules.parts(ship.card)}
    left = {**setting.left, **({HULL: 0} if setting.fate == "sunk" else {})}
    changes = {part: wanted - sizes[part] + before.damage.get(part, 0) for part, wanted in left.items()}
    hull, entries = changes.pop(HULL, 0), []
    others = [replace(pattern, part=part, change=change) for part, change in changes.items() if change]
    if before.fate == "sunk":
        if hull > 0:
            entries = [replace(pattern, part=HULL, change=hull, becomes="afloat", cause="refloated"), *others]
        elif setting.fate not in (None, "sunk"):
            raise Illegal(f"{ship.name} is sunk.", "To refloat her, say how much hull she has.")
    else:
        # Her hull goes last, because nothing more can happen to a wreck.
        entries = others + ([replace(pattern, part=HULL, change=hull)] if hull else [])
        if left.get(HULL) == 0:
            entries.append(replace(pattern, kind=FATE, becomes="sunk", cause="sunk"))
    if setting.fate in ("afloat", "interned") and (setting.fate == "interned") != (before.fate == "interned"):
        cause = "interned" if setting.fate == "interned" else "released"
        entries.append(replace(pattern, kind=FATE, becomes=setting.fate, cause=cause))
    return entries


def set_condition(draft: Draft, ship_id: str, setting: Setting, pattern: Entry) -> None:
    ship = draft.world.ships[ship_id]
    for entry in entries_for(draft.world, ship, ship.condition, setting, pattern):
        require_free(draft.world, ship, "be changed")
        draft.enter(entry)


def differences(world: World, old: Ship, new: Ship) -> list[str]:
    """Such as "hull 9 -> 4" and "sunk"."""
    rules = world.rules
    cards = rules.write_card(old.card), rules.write_card(new.card)
    words = [
        f"{c.title.lower()} {cards[0][c.key]} -> {cards[1][c.key]}"
        for c in rules.columns
        if cards[0][c.key] != cards[1][c.key]
    ]
    for part in rules.parts(new.card):
        before, after = (part.size - ship.damage.get(part.name, 0) for ship in (old, new))
        if before != after and (part.size > 1 or part.kind in ("hull", "guns")):
            words.append(f"{part.name} {before} -> {after}")
        elif before != after:
            words.append(f"{part.name} {'mended' if after else 'damaged'}")
    changes = {
        new.fate: new.fate != old.fate,
        f"now {new.name}": new.name != old.name,
        "in dock" if new.docked else "out of dock": new.docked != old.docked and bool(new.damage),
        f"captain {new.captain}": new.captain != old.captain,
        f"goes over to {world.sides[new.side].name}": new.side != old.side,
        f"moves to {world.fleets[new.fleet].name}": new.fleet != old.fleet and new.side == old.side,
    }
    return [*words, *(change for change, has_happened in changes.items() if has_happened)]
