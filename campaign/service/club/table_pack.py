"""Printing a waiting battle for a real table."""

from pathlib import Path

from campaign.core.errors import Illegal
from campaign.exchange.documents.table_pack.pack import table_pack
from campaign.service.club.overwriting import write_document
from campaign.service.session import Session
from campaign.service.ships.history import notes_for_cards


def write_pack(session: Session, number: int, path: Path) -> str:
    """It is the same whoever asks for it. Returns what to tell the player."""
    if not (engagement := session.world.engagements.get(number)):
        raise Illegal("Only a battle that is waiting has a table pack.")
    pack = table_pack(session.view(umpire=True), engagement, _is_begun(session, number), notes_for_cards(session))
    return write_document(path, pack)


def _is_begun(session: Session, number: int) -> bool:
    return any(event.change for step in session.archive.steps(number) for event in step.events)
