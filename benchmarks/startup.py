"""First frames and memory."""

from collections.abc import Iterator

from benchmarks.keys import in_progress
from benchmarks.measuring import BARE, OURS, Result, interleaved, new_save


def run() -> Iterator[Result]:
    save = str(in_progress(new_save("cherbourg", "duel", play="Union", level="easy")).path)
    bare, with_store, menu, resumed = interleaved(
        (BARE, "ready"), ([*BARE, "sqlmodel"], "ready"), (OURS, "Quick duel"), ([*OURS, save], "suggested")
    )
    yield Result("First frame of the menu, against a bare app", menu.seconds, bare.seconds, "s", 1.3)
    yield Result("First frame of a resumed battle", resumed.seconds, bare.seconds, "s", 3.5)
    yield Result(
        "Memory in a battle, against a bare app with SQLModel", resumed.megabytes, with_store.megabytes, "MB", 2
    )
