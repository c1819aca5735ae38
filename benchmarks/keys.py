"""The cost of a key, against a cursor move in a bare DataTable."""

import asyncio
from collections.abc import Iterator

from textual.app import App, ComposeResult
from textual.widgets import DataTable

from benchmarks.measuring import Result, key_cost, new_save
from campaign.service.battle import battles
from campaign.service.session import Session
from campaign.tui.app import NavalApp


class BareTable(App[None]):
    def compose(self) -> ComposeResult:
        table: DataTable[str] = DataTable(cursor_type="row")
        table.add_columns("Ship", "Hull", "Fleet", "State")
        table.add_rows([(f"Ship {n}", "9/9", "Squadron", "ready") for n in range(20)])
        yield table


def cursor_move() -> float:
    return asyncio.run(key_cost(BareTable(), ["down", "up"]))


def in_progress(session: Session, turn: int = 2, kind: str = "move") -> Session:
    """At the player's first decision of that kind, in that turn or later."""
    while (now := (fight := battles.load(session, 1)).decision) and (now.turn < turn or now.kind != kind):
        play = battles.Play(session, fight, fight.computer_choice())
        play.work()
        play.commit()
    return session


def run() -> Iterator[Result]:
    duel = in_progress(new_save("cherbourg", "duel", play="Union", level="easy"))
    steering = asyncio.run(key_cost(NavalApp(duel), ["left", "right", "right", "left"]))
    yield Result("A steering key, against a DataTable cursor move", steering, cursor_move(), "ms", 3.5)
