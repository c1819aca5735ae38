"""Notes, and who may read them. The umpire always may."""

import datetime
from dataclasses import replace
from typing import Literal, NamedTuple

from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import Prose
from campaign.theatre.model.records import SHARED, UMPIRE, DatedEvent, Readership
from campaign.theatre.model.view import at_the_keyboard
from campaign.theatre.model.world import World

Readers = tuple[str, ...]
"""Players, or EVERYONE."""
EVERYONE = "*"


class Reader(NamedTuple):
    """Anyone but the umpire, as far as the news is concerned."""

    player: str | None
    """Whose news he has. None if no secret of the war is kept from him, though a note still may be."""
    names: Readers
    """Those by which a note can be meant for him."""


def its_writer_alone(world: World) -> Readers:
    """Two people who are both looking at the screen can keep nothing from each other."""
    writer = at_the_keyboard(world)
    return () if writer == UMPIRE else (EVERYONE,) if writer == SHARED else (writer,)


def write(
    draft: Draft,
    text: str,
    readers: Readers | None = None,
    *,
    kind: Literal["note", "ship note"] = "ship note",
    day: datetime.date | None = None,
    ship: str | None = None,
    engagement: int | None = None,
) -> int:
    """Returns its number, or 0 if there is no text. Unless readers are given, it is for its writer alone."""
    if not text:
        return 0
    state, writer = draft.world.state, at_the_keyboard(draft.world)
    number = state.notes + 1
    draft.put(replace(state, notes=number))
    side = None if writer == SHARED else writer
    draft.written.append(DatedEvent(day or state.date, Prose(text), kind, side, ship, engagement, note=number))
    set_readers(draft, number, its_writer_alone(draft.world) if readers is None else readers)
    return number


def set_readers(draft: Draft, note: int, readers: Readers) -> None:
    """A player who says who is to read a note is always one of them."""
    writer = at_the_keyboard(draft.world)
    named = {*readers, writer} - {UMPIRE, SHARED}
    readers = (EVERYONE,) if EVERYONE in named else tuple(sorted(named))
    draft.written.append(Readership(note, readers, draft.world.state.date))


def first_readers(note: DatedEvent) -> Readers:
    """Of a note from format 1, which has no readership until one is given."""
    return (EVERYONE,) if note.side is None else () if note.side == UMPIRE else (note.side,)
