"""Arguments and output that several commands share."""

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from campaign.service.session import Session

SaveArgument = Annotated[str, typer.Argument(metavar="SAVE", help="A save's name or path.")]
NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="A built-in name, or the path of your own file.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]
SideOption = Annotated[str | None, typer.Option("--side", metavar="SIDE", help="Show what this side knows.")]
UmpireFlag = Annotated[bool, typer.Option("--umpire", help="Show everything.")]
PlayOption = Annotated[str | None, typer.Option("--play", metavar="SIDE", help="Take this side against the computer.")]
SeedOption = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")]


def open_session(save: str) -> "Session":
    from campaign.service.folders import locate
    from campaign.service.session import Session

    return Session(locate(save))


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns lined up and never wrapped, so that the output suits grep."""
    from rich.cells import cell_len

    lines = [[str(cell) for cell in row] for row in (*([headings] if headings else ()), *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)).rstrip()
        )


def bar(share: float, width: int = 30) -> str:
    return "#" * round(share * width)
