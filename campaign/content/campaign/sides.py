"""Reading the sides of a campaign: how they stand to one another, and who commands their fleets."""

from collections.abc import Callable, Sequence
from itertools import combinations

from campaign.content.campaign.keys import CampaignSide
from campaign.content.reading import Problems
from campaign.core.errors import Malformed
from campaign.core.names import new_id, plain
from campaign.theatre.model.records import UMPIRE, Junior, Side

Lookup = Callable[[str], str]


def read_sides(written: Sequence[CampaignSide], id_of: Lookup, problems: Problems) -> dict[str, Side]:
    keys = {id_of(side.name): side for side in written}
    foes, friends = (_named(keys, key, id_of, problems) for key in ("hostile_to", "allied_to"))
    allied, at_peace = set[frozenset[str]](), set[frozenset[str]]()
    for one, other in combinations(keys, 2):
        is_declared = other in foes[one] or one in foes[other]
        lists = keys[one].hostile_to, keys[other].hostile_to
        if other in friends[one] or one in friends[other]:
            if is_declared:
                problems.add("sides", f"{keys[one].name} and {keys[other].name} cannot be both allied and hostile.")
            allied.add(frozenset((one, other)))
        # A side with no list is hostile to all, but for one whose list is empty.
        elif not is_declared and (None not in lists or any(names is not None and not names for names in lists)):
            at_peace.add(frozenset((one, other)))
    sides, taken = {}, {UMPIRE, *keys}
    for number, (key, side) in enumerate(keys.items(), 1):
        senior, *others = _commanders(side)
        juniors = []
        for name in others:
            if any(plain(name) == plain(known) for known in (UMPIRE, *(each.name for each in written))):
                problems.add(f"sides[{number}].fleets", f"A junior commander cannot be called {name}. Rename him.")
            taken.add(junior := new_id(f"{key} {name}", taken))
            juniors.append(Junior(junior, name))
        sides[key] = Side(
            key,
            side.name,
            at_peace_with=tuple(other for other in keys if {key, other} in allied | at_peace),
            allied_with=tuple(other for other in keys if {key, other} in allied),
            senior=senior,
            juniors=tuple(juniors),
        )
    return sides


def _named(sides: dict[str, CampaignSide], key: str, id_of: Lookup, problems: Problems) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {side: set() for side in sides}
    for number, (side, written) in enumerate(sides.items(), 1):
        for name in getattr(written, key) or ():
            with problems.at(f"sides[{number}].{key}"):
                if id_of(name) == side:
                    raise Malformed(f"{written.name} names itself.", "Name only other sides.")
                found[side].add(id_of(name))
    return found


def _commanders(side: CampaignSide) -> list[str]:
    """The senior first, who is blank if he has no name. Fleets that name nobody are his."""
    has_unnamed = any(fleet.turn == 1 and not fleet.commander for fleet in side.fleets)
    first = [side.senior] if side.senior else [""] if has_unnamed else []
    names: dict[str, str] = {}
    for name in [*first, *(fleet.commander for fleet in side.fleets if fleet.commander)]:
        names.setdefault(plain(name), name)
    return [*names.values()] or [""]
