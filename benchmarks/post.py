"""A turn by post, with two players and with six."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Result, new_save
from campaign.service.club import dispatches, replies
from campaign.service.home import turns
from campaign.service.session import Session

TURNS = 7


def turn_cost(session: Session) -> float:
    """The CPU time of writing every dispatch, reading each back as its reply, and ending the turn.

    The computer then plays that turn instead, so that the next is measured in a game that is going somewhere.
    """
    with TemporaryDirectory() as folder:
        started = time.process_time()
        dispatches.write_all(session, Path(folder))
        delivery = replies.read(session, [replies.Reply.at(path) for path in sorted(Path(folder).glob("*.txt"))])
        session.commit(replies.plan_delivery(session, delivery))
        turns.end_turn(session)
        cost = time.process_time() - started
    assert [reading.refusal for reading in delivery.readings] == [None] * len(session.world.players)
    session.undo()
    session.undo()
    turns.play_turn(session)
    return 1000 * cost


def run() -> Iterator[Result]:
    games = new_save("madasahatta-club", "six"), new_save("madasahatta", "two")
    costs = [[turn_cost(game) for game in games] for _ in range(TURNS)]
    six, two = map(statistics.median, zip(*costs, strict=True))
    yield Result("A turn by post with all its dispatches and replies: six players, against two", six, two, "ms", 4)
