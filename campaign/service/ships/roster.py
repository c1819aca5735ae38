"""Keeping the roster: sides, fleets, ships, docks and notes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from campaign.core.errors import Malformed
from campaign.core.ledger import PartKind
from campaign.core.names import clean_name, clean_text
from campaign.rules.card_schema import Card
from campaign.service.home.umpire import require_umpire
from campaign.service.session import Session
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import PERSON, UMPIRE, Ship
from campaign.theatre.model.standing import notes
from campaign.theatre.roster import editing, open_campaign
from campaign.theatre.roster.fleets import require_orders_phase


@contextmanager
def changing(session: Session, label: str) -> Iterator[Draft]:
    """On a chart the roster is the umpire's to change, between turns, and each change is logged."""
    require_umpire(session)
    charted = session.world.is_charted
    if charted:
        require_orders_phase(session.world)
    with session.act(label) as draft:
        yield draft
        if charted:
            draft.tell(f"The umpire's change: {label}", UMPIRE)


def add_side(session: Session, name: str, player: str = PERSON) -> None:
    with changing(session, f"add {clean_name(name)}") as draft:
        editing.add_side(draft, name, player)


def edit_side(session: Session, side: str, name: str, player: str) -> None:
    with changing(session, f"edit {session.world.sides[side].name}") as draft:
        editing.edit_side(draft, side, name, player)


def remove_side(session: Session, side: str) -> None:
    with changing(session, f"remove {session.world.sides[side].name}") as draft:
        editing.remove_side(draft, side)


def add_fleet(session: Session, side: str, name: str) -> None:
    """The side is given by name, and is added if it is new."""
    with changing(session, f"add {clean_name(name)}") as draft:
        editing.add_fleet(draft, editing.side_called(draft, side).id, name)


def edit_fleet(session: Session, fleet: str, name: str, side: str) -> None:
    with changing(session, f"edit {session.world.fleets[fleet].name}") as draft:
        editing.edit_fleet(draft, fleet, name, editing.side_called(draft, side).id)


def remove_fleet(session: Session, fleet: str) -> None:
    with changing(session, f"remove {session.world.fleets[fleet].name}") as draft:
        editing.remove_fleet(draft, fleet)


def add_ship(
    session: Session, side: str, fleet: str, name: str, card: Card, captain: str = "", sails: bool = False
) -> Ship:
    """The side and the fleet are given by name, and are added if they are new."""
    with changing(session, f"add {clean_name(name)}") as draft:
        added = editing.add_ship(draft, editing.fleet_called(draft, side, fleet).id, name, card, captain)
        draft.put(ship := replace(draft.world.ships[added.id], sails=sails))
        return ship


def edit_ship(session: Session, ship: str, side: str, fleet: str, name: str, card: Card, captain: str) -> None:
    with changing(session, f"edit {session.world.ships[ship].name}") as draft:
        editing.edit_ship(draft, ship, name, card, captain)
        now = draft.world.fleets[draft.world.ships[ship].fleet]
        if (side, fleet) != (draft.world.sides[now.side].name, now.name):
            editing.move_ship(draft, ship, editing.fleet_called(draft, side, fleet).id)


def move_ship(session: Session, ship: str, fleet: str) -> None:
    with changing(session, f"move {session.world.ships[ship].name}") as draft:
        editing.move_ship(draft, ship, fleet)


def remove_ship(session: Session, ship: str) -> None:
    with changing(session, f"remove {session.world.ships[ship].name}") as draft:
        editing.remove_ship(draft, ship)


def dock(session: Session, ship: str) -> None:
    with session.act(f"dock {session.world.ships[ship].name}") as draft:
        open_campaign.dock(draft, ship)


def order_repairs(session: Session, ship: str, first: PartKind | None) -> None:
    with session.act(f"order repairs to {session.world.ships[ship].name}") as draft:
        draft.put(replace(draft.world.ships[ship], mend_first=first))


def undock(session: Session, ship: str) -> None:
    with session.act(f"take {session.world.ships[ship].name} out of dock") as draft:
        open_campaign.undock(draft, ship)


def write_note(
    session: Session,
    text: str,
    ship: str | None = None,
    engagement: int | None = None,
    readers: notes.Readers | None = None,
) -> None:
    if not (text := clean_text(text)):
        raise Malformed("The note is empty.")
    with session.act("write a note") as draft:
        notes.write(draft, text, readers, kind="note", ship=ship, engagement=engagement)
