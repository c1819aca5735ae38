"""Importing a roster: what it would do, and then doing it."""

from typing import NamedTuple

from campaign.core.errors import Malformed
from campaign.exchange.importing.files import RosterFile
from campaign.exchange.importing.preview import ImportOptions, Preview
from campaign.exchange.importing.proposing import propose
from campaign.exchange.importing.roster import Destination
from campaign.service.content import library
from campaign.service.home.umpire import require_umpire
from campaign.service.session import Pending, Session
from campaign.service.ships import history
from campaign.theatre.model.records import UMPIRE
from campaign.theatre.roster.fleets import require_orders_phase


class Import(NamedTuple):
    pending: Pending
    preview: Preview


def propose_import(session: Session, file: RosterFile, options: ImportOptions) -> Import:
    require_umpire(session)
    world = session.world
    if world.is_charted:
        require_orders_phase(world)
    catalogue = [design for design in library().catalogue if design.rules == world.rules.name]
    notes = history.notes_by_ship(session, session.view())
    save = Destination(world, session.identity, catalogue, lambda ship: notes.get(ship, ()), session.archive.ledgers)
    preview, draft = propose(file, options, save)
    if world.is_charted and (preview.added or preview.updated):
        draft.tell(f"The umpire imports a roster: {preview.summary}", UMPIRE)
    return Import(session.begin("import a roster")._replace(draft=draft), preview)


def accept_import(session: Session, proposal: Import) -> None:
    if proposal.preview.is_blocked:
        raise Malformed("\n".join([*proposal.preview.problems, proposal.preview.summary]))
    session.commit(proposal.pending)
