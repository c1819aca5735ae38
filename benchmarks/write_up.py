"""The write-up of a club's campaign, against that of one a tenth of its size."""

import statistics
import time
from collections.abc import Iterator

from benchmarks.measuring import Result, new_save
from benchmarks.results import enter
from campaign.exchange.documents import rendering
from campaign.service.club import write_up
from campaign.service.home import turns
from campaign.service.session import Session
from campaign.theatre.roster import editing

FEW, MANY = 20, 200
ROUNDS = 3


def club(evenings: int) -> Session:
    """Each evening two new ships join, and one of them fights a veteran of every evening, with a note."""
    session = new_save("cherbourg", f"club-{evenings}")
    enter(session, "kea -1, ala -1")
    union, confederacy = (session.world.ships[key] for key in ("kearsarge", "alabama"))
    for number in range(evenings):
        with session.act("add two ships") as draft:
            editing.add_ship(draft, union.fleet, f"Tern {number}", union.card)
            editing.add_ship(draft, confederacy.fleet, f"Skua {number}", confederacy.card)
        enter(session, f"#skua-{number} -4 funnel by #kearsarge, #tern-{number} -1, #kearsarge -2, note A good evening")
        turns.end_turn(session)
        enter(session, "#kearsarge +2")
    return session


def cost(session: Session) -> tuple[float, int]:
    started = time.process_time()
    page = rendering.html(write_up.whole_campaign(session, write_up.public_view(session)))
    return time.process_time() - started, len(page.encode())


def run() -> Iterator[Result]:
    sessions = club(MANY), club(FEW)
    many, few = zip(*(list(map(cost, sessions)) for _ in range(ROUNDS)), strict=True)
    seconds = [statistics.median(spent for spent, _ in rounds) for rounds in (many, few)]
    yield Result("A write-up, at ten times the ships and actions", seconds[0], seconds[1], "s", 10)
    yield Result("Its size", many[0][1] / 1000, few[0][1] / 1000, "kB", 10)
