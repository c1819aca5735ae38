"""Killing a process at a random moment while it writes. Run as a program, this is the writer."""

import subprocess
import sys
import time
from pathlib import Path

from campaign.core.ledger import Entry
from campaign.service.checks import check_save
from campaign.service.session import Session

ENTRIES = 40


def write_for_ever(path):
    """Each action hurts and mends both ships many times, and ends with one news item that counts it."""
    session = Session(path)
    number = session.archive.count_news(None)
    while True:
        number += 1
        with session.act(str(number)) as draft:
            for change in (-1, +1) * (ENTRIES // 4):
                for ship in draft.world.ships:
                    draft.enter(Entry(ship, draft.world.state.date, "hull", change, "trial"))
            draft.tell(str(number))
        print(number, flush=True)


def kill_once(path, rng):
    """Returns whether the kill came in the middle of a transaction."""
    writer = subprocess.Popen([sys.executable, __file__, str(path)], stdout=subprocess.PIPE, text=True)
    first = writer.stdout.readline()
    time.sleep(rng.random() * 0.06)
    writer.kill()
    acknowledged = int([first, *writer.stdout.read().split()][-1])
    writer.communicate()
    interrupted = Path(f"{path}-journal").exists()
    session = Session(path)
    done = session.archive.count_news(None)
    assert done in (acknowledged, acknowledged + 1)
    assert session.head.label == str(done)
    assert sum(map(len, session.archive.ledgers().values())) == done * ENTRIES
    assert not check_save(session)
    return interrupted


if __name__ == "__main__":
    write_for_ever(Path(sys.argv[1]))
