"""Opening the page of a ship with a long past, against one with a short one."""

import asyncio
import statistics
from collections.abc import Iterator

from benchmarks.measuring import Result, key_cost, new_save
from campaign.service.battle import battles
from campaign.service.club import results
from campaign.service.content import library
from campaign.service.home import turns
from campaign.service.session import Session
from campaign.service.ships import roster
from campaign.theatre.battles.result_text import read_result
from campaign.tui.app import NavalApp

SHORT, LONG = 20, 500
ROUNDS = 3


def _sisters(name: str) -> Session:
    session = new_save("open", name)
    card = next(design.card for design in library().catalogue if design.name == "USS Kearsarge")
    for side, ship in (("North", "Avocet"), ("South", "Fulmar")):
        roster.add_ship(session, side, "", ship, card)
    return session


def fought(entries: int) -> Session:
    """Two sisters fight again and again, so each has as long a ledger as the other. Both are raised and mended."""
    session = _sisters(f"fought-{entries}")
    while len(session.archive.ledger("avocet")) < entries:
        battles.finish(session, battles.start(session, list(session.world.ships)).id)
        for ship in list(session.world.ships.values()):
            if ship.fate == "sunk":
                results.refloat(session, ship.id, 4)
            if ship.side != ship.first_side:
                home = next(fleet for fleet in session.world.fleets.values() if fleet.side == ship.first_side)
                roster.move_ship(session, ship.id, home.id)
            if ship.damage:
                roster.dock(session, ship.id)
        turns.advance(session, 3, auto=False)
    return session


def typed(entries: int) -> Session:
    """A hit and a repair each week, so that every entry is a line of her story."""
    session = _sisters(f"typed-{entries}")
    for _ in range(entries // 2):
        for text in ("avocet -2 by fulmar", "avocet +2"):
            results.accept(session, results.propose_result(session, read_result(text, session.view())))
        turns.end_turn(session)
    return session


def run() -> Iterator[Result]:
    for how, build in (("fought on screen", fought), ("typed in", typed)):
        paths = [build(entries).path for entries in (LONG, SHORT)]
        rounds = [
            [asyncio.run(key_cost(NavalApp(Session(path)), ["enter"], ["3"], ["escape"], presses=7)) for path in paths]
            for _ in range(ROUNDS)
        ]
        long, short = map(statistics.median, zip(*rounds, strict=True))
        yield Result(f"Opening a ship with {LONG} entries {how}, against {SHORT}", long, short, "ms", 1.5)
