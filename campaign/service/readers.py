"""Who may read a note, in words."""

from collections.abc import Sequence

from campaign.core.names import listed
from campaign.service.session import Session
from campaign.theatre.model.records import UMPIRE, DatedEvent
from campaign.theatre.model.standing import notes
from campaign.theatre.model.standing.notes import EVERYONE, Readers
from campaign.theatre.model.view import View


def names_of(view: View, players: Sequence[str]) -> list[str]:
    """A side stands for all its commanders. One who is no longer in the game is left out."""
    names = []
    for side in view.sides.values():
        among = [player.title for player in side.players if player.id in players]
        names += [side.name] if len(among) == len(side.players) else among
    return names


def readers_in_words(view: View, readers: Readers) -> str:
    """To follow "for"."""
    if EVERYONE in readers:
        return "everyone"
    others = names_of(view, [reader for reader in readers if reader != view.viewer])
    if view.viewer == UMPIRE:
        return listed(others) if others else "the umpire alone"
    return listed(["you", *others]) if others else "you alone"


def is_his(view: View, note: DatedEvent) -> bool:
    """He may know who reads it, and change that."""
    return view.viewer in (UMPIRE, note.side) or (note.side is None and not view.is_charted)


def readers_of(session: Session, some: Sequence[DatedEvent]) -> dict[int, Readers]:
    """By each note's number."""
    given = session.archive.readerships([note.note for note in some]) if some else {}
    return {note.note: given.get(note.note, notes.first_readers(note)) for note in some}


def readers_told(session: Session, view: View, some: Sequence[DatedEvent]) -> list[str]:
    """For each note, who may read it. Blank if that is no business of this view's."""
    readers = readers_of(session, [note for note in some if note.note and is_his(view, note)])
    return [readers_in_words(view, readers[note.note]) if note.note in readers else "" for note in some]
