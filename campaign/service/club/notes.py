"""A player's notes, and changing who may read them."""

from collections.abc import Sequence

from campaign.core.errors import Illegal
from campaign.core.names import counted
from campaign.service.readers import is_his
from campaign.service.session import Session
from campaign.service.ships.history import audience
from campaign.theatre.model.records import DatedEvent, News
from campaign.theatre.model.standing import notes
from campaign.theatre.model.standing.notes import EVERYONE, Readers
from campaign.theatre.model.view import View


def own_notes(session: Session, view: View) -> list[DatedEvent]:
    """The newest first."""
    found = (note for kind in ("note", "ship note") for note in session.archive.news(audience(view), kind=kind))
    return sorted(
        (n for n in found if n.note and is_his(view, n)), key=lambda n: (n.note > 0, abs(n.note)), reverse=True
    )


def lately_given(session: Session, view: View) -> list[News]:
    """For a dispatch, newest first: what he has been let read since the last round of orders, however old it is."""
    who, is_mid_turn = audience(view), view.is_charted and view.phase != "orders"
    since = view.today if is_mid_turn else view.date_in(-1)
    return session.worded(session.archive.notes_given(who, since)[::-1]) if who else []


def change_readers(session: Session, numbers: Sequence[int], readers: Readers) -> None:
    view = session.view()
    if not numbers or not set(numbers) <= {note.note for note in own_notes(session, view)}:
        raise Illegal("Only its writer or the umpire can say who reads a note.")
    if set(readers) - {EVERYONE, *view.players}:
        raise Illegal("There is no such player.")
    with session.act(f"change who reads {'a note' if len(numbers) == 1 else counted(len(numbers), 'note')}") as draft:
        for number in numbers:
            notes.set_readers(draft, number, readers)
