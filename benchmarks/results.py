"""A typed result for ships that have fought 10 battles, against the same for ships that have fought 100."""

import statistics
import time
from collections.abc import Iterator
from datetime import timedelta

from benchmarks.measuring import Result, new_save
from campaign.service.battle import battles
from campaign.service.club import results
from campaign.service.home import turns
from campaign.service.session import Session
from campaign.theatre.battles.result_text import read_result

FEW, MANY = 10, 100
ROUNDS = 31


def enter(session: Session, text: str) -> None:
    results.accept(session, results.propose_result(session, read_result(text, session.view())))


def veterans(count: int) -> Session:
    """Two ships that have met so many times, and been put right after each."""
    session = new_save("cherbourg", f"battles-{count}")
    for number in range(count):
        if number:
            battles.start(session, ["kearsarge", "alabama"])
        enter(session, "kea -3 funnel port -1, ala -2 rigging")
        enter(session, "kea +3 funnel mended port +1, ala +2 rigging mended")
        turns.end_turn(session)
    return session


def cost(session: Session, text: str) -> float:
    started = time.process_time()
    enter(session, text)
    spent = time.process_time() - started
    session.undo()
    return 1000 * spent


def run() -> Iterator[Result]:
    sessions = veterans(MANY), veterans(FEW)
    for name, days_ago in (("A typed result", 0), ("One of last night", 1), ("One from before her last battle", 10)):
        texts = [f"kea -2 funnel, ala -1, on {s.world.state.date - timedelta(days_ago)}" for s in sessions]
        rounds = [list(map(cost, sessions, texts)) for _ in range(ROUNDS)]
        many, few = map(statistics.median, zip(*rounds, strict=True))
        # The last goes in before the end of her ledger, which is folded again from that day.
        yield Result(f"{name}, at ten times the battles", many, few, "ms", 1.2)
