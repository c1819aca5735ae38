"""Setting a ship's condition by hand, always through her ledger."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from campaign.core.errors import Illegal
from campaign.core.ledger import FATE, HULL, SCAR, Condition, Entry, Fate
from campaign.rules.wounds import Harm
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.wounds import harms_of, sizes_of
from campaign.theatre.model.world import World
from campaign.theatre.roster.editing import require_free
from campaign.theatre.roster.refits import card_changes

IMPORTED = "imported from a roster"


class Setting(NamedTuple):
    """What she is to have left of each part that is named, and her fate if that is given."""

    left: Mapping[str, int]
    fate: Fate | None = None
    scars: Mapping[str, bool] = {}
    """Whether she is to have each that is named."""


def _part_entries(world: World, ship: Ship, before: Condition, setting: Setting, pattern: Entry) -> Iterator[Entry]:
    """For all but her hull."""
    if not setting.scars and setting.left.keys() <= {HULL}:
        return
    sizes, harms = sizes_of(world, ship.card), harms_of(world, ship.card)
    for part in dict.fromkeys(part for part in (*setting.left, *setting.scars) if part != HULL):
        lost, scarred = before.damage.get(part, 0), part in before.scars
        change = setting.left[part] - sizes[part] + lost if part in setting.left else 0
        entry = partial(replace, pattern, part=part, kind=harms[part].kind)
        if setting.scars.get(part):
            # A scar is a wound that has been patched, so one that is new to us takes two entries.
            changes = [] if scarred else [*([] if lost else [entry(change=-1)]), entry(change=1, becomes=SCAR)]
        else:
            changes = [entry(change=change or 1)] if change or (scarred and part in setting.scars) else []
        if changes and ship.role == "fort" and not harms[part].wound.on_the_card:
            raise Illegal(f"{ship.name} is a fort, and takes no wound but to its guns.")
        yield from changes


def entries_for(world: World, ship: Ship, before: Condition, setting: Setting, pattern: Entry) -> list[Entry]:
    """The entries, made like `pattern`, that take her from one condition to the setting."""
    left = {**setting.left, **({HULL: 0} if setting.fate == "sunk" else {})}
    hull = left[HULL] - world.rules.hull(ship.card, before.damage) if HULL in left else 0
    entries, others = [], list(_part_entries(world, ship, before, setting, pattern))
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


def _wound_change(harm: Harm, old: Ship, new: Ship) -> str:
    was, now = ((ship.damage.get(harm.part, 0), harm.part in ship.scars) for ship in (old, new))
    if was == now:
        return ""
    return harm.name if now[0] > was[0] else f"{harm.word} {'patched' if now[1] else 'sound'}"


def differences(world: World, old: Ship, new: Ship) -> list[str]:
    """Such as "hull 9 -> 4" and "sunk"."""
    rules = world.rules
    words = card_changes(rules, old.card, new.card)
    named = world.wound_rules.harms(rules.parts(new.card)) if world.wound_rules else {}
    named = {part: harm for part, harm in named.items() if harm.wound.key != "guns"}
    sizes = {part.name: part.size for part in rules.parts(old.card)}
    for part in [part for part in rules.parts(new.card) if part.name not in named]:
        before, after = (part.size - ship.damage.get(part.name, 0) for ship in (old, new))
        if part.column:
            was, now = (part.reading(ship.damage.get(part.name, 0)) for ship in (old, new))
            if (size := sizes.get(part.name, part.size)) == part.size:
                words += [f"{part.spoken} {was} -> {now}"] if was != now else []
            elif was != now:
                words.append(f"{part.spoken} left {was + size - part.size} -> {now}")
        elif before != after and (part.size > 1 or part.kind in ("hull", "guns")):
            words.append(f"{part.name} {before} -> {after}")
        elif before != after:
            words.append(f"{part.name} {'mended' if after else 'damaged'}")
    words += filter(None, (_wound_change(harm, old, new) for harm in named.values()))
    changes = {
        new.fate: new.fate != old.fate,
        f"now {new.name}": new.name != old.name,
        "in dock" if new.docked else "out of dock": new.docked != old.docked and bool(new.damage),
        f"captain {new.captain}" if new.captain else "no captain": new.captain != old.captain,
        f"goes over to {world.sides[new.side].name}": new.side != old.side,
        f"moves to {world.fleets[new.fleet].name}": new.fleet != old.fleet and new.side == old.side,
    }
    return [*words, *(change for change, has_happened in changes.items() if has_happened)]
