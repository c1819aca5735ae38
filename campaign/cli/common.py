"""Arguments and output that several commands share."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from campaign.core.names import without_controls
from campaign.exchange.text_table import aligned

SaveArgument = Annotated[str, typer.Argument(metavar="SAVE", help="A save's name or path.")]
NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="A built-in name, or the path of your own file.")]
DryRunFlag = Annotated[bool, typer.Option("--dry-run", help="Show what it would do, and save nothing.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]
SideOption = Annotated[str | None, typer.Option("--side", metavar="SIDE", help="Show what this side knows.")]
UmpireFlag = Annotated[bool, typer.Option("--umpire", help="Show everything.")]
PlayOption = Annotated[str | None, typer.Option("--play", metavar="SIDE", help="Take this side against the computer.")]
LevelOption = Annotated[str, typer.Option("--level", metavar="LEVEL", help="easy, normal or hard.")]
AllShipsFlag = Annotated[bool, typer.Option("--all-ships", help="With a scenario's optional ships too.")]
SeedOption = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")]


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns lined up and never wrapped, so that the output suits grep."""
    print(
        *aligned([[without_controls(str(cell)) for cell in row] for row in (*([headings] if headings else ()), *rows)]),
        sep="\n",
    )


def bar(share: float, width: int = 30) -> str:
    return "#" * round(share * width)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Drawn on standard error, and only for a person. Call what it yields with the number done."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    # No refresh thread: forking a pool from a threaded process can deadlock.
    with Progress(console=console, transient=True, auto_refresh=False, disable=not console.is_terminal) as progress:
        task = progress.add_task(label, total=total)
        yield lambda done: progress.update(task, completed=done, refresh=True)
