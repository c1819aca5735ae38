"""Opening the page of a ship with a long past, against one with a short one."""

import asyncio
import statistics
from collections.abc import Iterator

from benchmarks.measuring import Result, key_cost, new_save
from campaign.service.battle import battles
from campaign.service.club import results
from campaign.service.home import turns
from campaign.service.session import Session
from campaign.service.ships import roster
from campaign.tui.app import NavalApp

SHORT, LONG = 20, 500
ROUNDS = 5


def veteran(entries: int) -> Session:
    """Kearsarge fights Alabama again and again. Each battle is fought out, and both are raised and mended after it."""
    session = new_save("cherbourg", f"entries-{entries}", level="easy")
    battles.finish(session, 1)
    while len(session.archive.ledger("kearsarge")) < entries:
        for ship in list(session.world.ships.values()):
            if ship.fate == "sunk":
                results.refloat(session, ship.id, 4)
            if ship.side != ship.first_side:
                home = next(fleet for fleet in session.world.fleets.values() if fleet.side == ship.first_side)
                roster.move_ship(session, ship.id, home.id)
            if ship.damage:
                roster.dock(session, ship.id)
        turns.advance(session, 3, auto=False)
        battles.finish(session, battles.start(session, list(session.world.ships)).id)
    turns.end_turn(session)
    return session


def run() -> Iterator[Result]:
    paths = [veteran(entries).path for entries in (LONG, SHORT)]
    rounds = [
        [asyncio.run(key_cost(NavalApp(Session(path)), ["enter"], ["3"], ["escape"], presses=11)) for path in paths]
        for _ in range(ROUNDS)
    ]
    long, short = map(statistics.median, zip(*rounds, strict=True))
    yield Result(f"Opening a ship with {LONG} entries, against {SHORT}", long, short, "ms", 1.5)
