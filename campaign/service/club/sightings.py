"""A correction to what an enemy saw of a ship is a correction to what he knows of her."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.core.ledger import Line
from campaign.service.ships.history import as_seen
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.turn_state import Sighting


def _original(line: Line) -> int:
    return line.entry.corrects or line.entry.id


def _as_corrected(seen: Sighting, before: Sequence[Line], after: Sequence[Line]) -> Sighting | None:
    """He saw her as she stood after some line of her ledger, and so now knows her as she stands after that line."""
    for line in reversed(before):
        is_known = seen.seen and (line.entry.date <= seen.seen or line.changes_the_hull)
        if is_known and line.after.damage == seen.damage:
            now = next((new.after for new in after if _original(new) == _original(line)), None)
            return replace(seen, damage=now.damage, scars=now.scars) if now else None
    return None


def correct_sightings(draft: Draft, ship: str, before: Sequence[Line], after: Sequence[Line]) -> None:
    """Given her whole ledger as it was, and as it now is."""
    for player in draft.world.player_ids if draft.world.is_charted else ():
        state = draft.world.state_of(player)
        if seen := state.sightings.get(ship):
            now = _as_corrected(seen, as_seen(before, ""), as_seen(after, "")) or _as_corrected(seen, before, after)
            if now and now != seen:
                draft.put(replace(state, sightings={**state.sightings, ship: now}))
