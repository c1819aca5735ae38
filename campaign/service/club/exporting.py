"""Exporting documents."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from campaign.core.errors import Illegal
from campaign.core.names import counted, listed
from campaign.exchange.documents import rendering, reports
from campaign.exchange.documents.blocks import Document
from campaign.exchange.documents.counters import counter_blocks
from campaign.exchange.documents.roster_csv import roster_csv
from campaign.service.club import counters, write_up
from campaign.service.club.dispatches import dispatch_for
from campaign.service.club.overwriting import write_document, write_export
from campaign.service.session import Session
from campaign.service.ships import careers, history
from campaign.theatre.model.records import UMPIRE
from campaign.theatre.model.view import View
from campaign.theatre.views.dice_tally import DiceTally, tally

WHAT = ("roster", "report", "dispatch", "cards")


def dice_tally(session: Session) -> list[DiceTally]:
    """Every battle's dice, which both sides have seen."""
    setups = {battle.id: battle.setup for battle in (*session.archive.finished(), *session.world.engagements.values())}
    return tally(
        (setup, [e for step in session.archive.steps(number) for e in step.events]) for number, setup in setups.items()
    )


def export(
    session: Session, view: View, what: str, path: Path, ship: str | None = None, battle: int | None = None
) -> str:
    """The extension picks the format. A report is of one battle, one ship, or else the whole campaign.

    Returns what to tell the player.
    """
    formats = [*rendering.FORMATS, *([".csv"] if what == "roster" else ())]
    if (suffix := path.suffix.lower()) not in formats:
        raise Illegal(f"A {what} cannot be written as {path.name}.", f"End the name in {listed(formats, 'or')}.")
    if (ship and what not in ("report", "cards")) or (battle is not None and (ship or what != "report")):
        raise Illegal("A report may be of one ship or one battle, and cards may be of one ship.")
    if suffix == ".csv":
        told = write_export(path, roster_csv(view, history.notes_by_ship(session, view), session.identity))
        return "\n".join(filter(None, [told, privacy_warning(session, view, path)]))
    if what == "cards":
        return _write_cards(
            session, view, path, [ship] if ship else [s.id for s in view.roster() if s.fate == "afloat"]
        )
    with session.kept_open():
        document = _document(session, view, what, ship, battle)
    return write_document(path, document)


def privacy_warning(session: Session, view: View, path: Path, ships: Sequence[str] | None = None) -> str:
    """For a roster. As CSV it has every note that its exporter may read, so that it can be imported whole."""
    if path.suffix.lower() != ".csv":
        return ""
    his, everyones = history.notes_by_ship(session, view), history.notes_for_cards(session)
    listed_ships = (ship for ship in his if view.known(ship) and (ships is None or ship in ships))
    if not (private := sum(len(his[ship]) - len(everyones.get(ship, ())) for ship in listed_ships)):
        return ""
    warning = f"This roster holds {counted(private, 'private note')}, so do not hand it round."
    if view.viewer != UMPIRE:
        return warning
    return f"{warning} A side's own has only what it may read: export The roster for that side, or add --side."


def export_ships(session: Session, view: View, what: str, path: Path, ships: Sequence[str]) -> str:
    """The roster or the cards of only these."""
    if what == "cards" and path.suffix.lower() in rendering.FORMATS:
        return _write_cards(session, view, path, ships)
    ours = {key: view.ships[key] for key in ships if key in view.ships}
    theirs = {key: view.strangers[key] for key in ships if key in view.strangers}
    view = replace(view, ships=ours, strangers=theirs)
    if path.suffix.lower() in rendering.FORMATS:
        return write_document(path, reports.roster(view))
    return export(session, view, what, path)


def _write_cards(session: Session, view: View, path: Path, ships: Sequence[str]) -> str:
    records, printed = careers.records_of(session, view, ships), history.notes_for_cards(session)
    told = write_document(path, reports.cards(view, records, printed))
    private = sum(len(one.history.notes) - len(printed.get(one.ship.id, ())) for one in records)
    if not private:
        return told
    return f"{told}\n{counted(private, 'note')} did not print. A card has only those for everyone: see ! in the app."


def _document(session: Session, view: View, what: str, ship: str | None, battle: int | None) -> Document:
    if what == "roster":
        listing = reports.roster(view)
        return listing._replace(blocks=[*listing.blocks, *counter_blocks(view, counters.seen_in(session, view))])
    if what == "dispatch":
        if not view.side:
            how = "--player" if any(side.juniors for side in view.sides.values()) else "--side"
            names = listed((player.name for player in view.players.values()), "or")
            raise Illegal("A dispatch is for one side, or one player.", f"Add {how} and {names}.")
        return dispatch_for(session, view)
    if ship:
        return reports.life_story(view, careers.record_of(session, view, ship))
    return write_up.whole_campaign(session, view) if battle is None else write_up.one_battle(session, view, battle)
