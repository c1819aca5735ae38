"""Gathering a campaign's past for its write-up, in a private edition or the public one."""

from dataclasses import replace

from campaign.core.errors import Unknown
from campaign.core.ledger import HULL
from campaign.exchange.documents import reports
from campaign.exchange.documents.blocks import Document
from campaign.exchange.documents.counters import counter_blocks
from campaign.exchange.documents.write_up.page import write_up
from campaign.service.amendments import as_corrected, corrected_ledgers
from campaign.service.battle import battles
from campaign.service.club import counters
from campaign.service.readers import readers_of
from campaign.service.session import Session
from campaign.service.ships import history
from campaign.service.ships.annals import Annals, former_names
from campaign.theatre.battles.amendments import amended
from campaign.theatre.model.naming import Naming
from campaign.theatre.model.records import PUBLIC, Engagement, Ship
from campaign.theatre.model.standing.notes import EVERYONE
from campaign.theatre.model.turn_state import Sighting
from campaign.theatre.model.view import Stranger, View, card_as_seen, stranger, view_for
from campaign.theatre.views.career.craft import with_craft_numbered
from campaign.theatre.views.career.episodes import Action
from campaign.theatre.views.career.words.obituary import end_of
from campaign.theatre.views.chronicle.past import Fought, Past


def public_view(session: Session) -> View:
    """While a war is on, the public knows only the ships that have fought or been lost, as the gazette had them."""
    world = session.world
    view = replace(view_for(world, PUBLIC), engagements={})
    if not history.reader(view):
        return view
    ended = as_corrected(world, session.archive, session.archive.finished())
    last_fought = {one.id: (battle, index) for battle in ended for index, one in enumerate(battle.setup.ships)}
    known = (
        _as_gazetted(view, ship, *last_fought.get(key, (None, 0)))
        for key, ship in world.ships.items()
        if ship.role != "extra" and (key in last_fought or ship.fate != "afloat" or ship.side != ship.first_side)
    )
    return replace(view, strangers={ship.id: ship for ship in known})


def _as_gazetted(view: View, ship: Ship, battle: Engagement | None, index: int) -> Stranger:
    card = battle.setup.ships[index].card if battle else card_as_seen(view, ship)
    damage = dict(battle.standings[index].damage) if battle else {}
    if ship.fate == "sunk":
        damage[HULL] = view.rules.hull(card)
    return stranger(replace(ship, card=card), Sighting(damage, ship.fate, seen=battle.date if battle else None))


def _names(session: Session, view: View) -> Naming:
    """A ship is told from her namesake only if the reader knows of both."""
    world, former = session.world, former_names(session, view)
    ships = [(ship.id, ship.name, ship.side) for ship in view.roster()]
    sides = {side.id: side.name for side in view.sides.values()}
    return Naming(ships, sides, view.chart_rules if view.is_charted else None, former, world.captains)


def past_of(session: Session, view: View) -> Past:
    annals, ended = Annals(session, view, _names(session, view)), session.archive.finished()
    records = {ship.id: annals.record(ship.id) for ship in view.roster() if ship.role != "extra"}
    if view.viewer == PUBLIC and not view.is_charted:
        # A player elsewhere learns of an enemy ship only by meeting her.
        records = {key: record for key, record in records.items() if record.of_kind(Action) or end_of(record)}
    fought = [
        Fought(
            with_craft_numbered(view, battle),
            with_craft_numbered(view, now),
            session.archive.steps(battle.id),
            annals.occasions[battle.id],
        )
        for battle, now in zip(ended, as_corrected(session.world, session.archive, ended), strict=True)
    ]
    readers = readers_of(session, [item for item in annals.news if item.note])
    private = {note for note in readers if EVERYONE not in readers[note]}
    invented = sorted({captain.name for captain in session.world.captains.values() if captain.invented})
    return Past(view, annals.names, annals.news, records, fought, annals.tracks, private, invented)


def one_battle(session: Session, view: View, number: int) -> Document:
    fight = battles.load(session, number)
    if not fight.engagement.result and number not in view.engagements:
        raise Unknown(f"There is no report of engagement {number} yet.")
    ledgers = corrected_ledgers(session.world, session.archive, [number]) if fight.engagement.result else {}
    lines = {ship: [line for line in ledger if line.entry.engagement == number] for ship, ledger in ledgers.items()}
    fought = Fought(fight.engagement, amended(fight.engagement, ledgers), fight.steps, lines)
    news = session.worded(session.archive.news(history.audience(view), engagement=number))
    return reports.battle_report(view, fought, [item.text for item in news if "note" in item.kind])


def whole_campaign(session: Session, view: View) -> Document:
    kept = counters.known_to(session, None) if view.viewer == PUBLIC else counters.seen_in(session, view)
    return write_up(past_of(session, view), counter_blocks(view, kept))
