"""The import command."""

from typing import TYPE_CHECKING, Annotated

import typer

from campaign.cli.common import DryRunFlag, SaveArgument, print_table
from campaign.cli.sessions import open_session
from campaign.core.errors import Malformed
from campaign.core.names import without_controls
from campaign.service.folders import typed_path

if TYPE_CHECKING:
    from campaign.exchange.importing.preview import Preview

FLAG_FOR = {
    "encoding": "Name its encoding, such as --encoding windows-1251.",
    "sheet": "Pick one with --sheet NAME.",
    "column": "Say what a heading means with --column THEIRS=OURS, such as navy=side, side=belt or cost=ignore.",
    "use": "Say what a column is for with --column THEIRS=USE, such as boxes=hull, cost=fact or cost=ignore.",
    "side": "Give a side with --side NAME, or name the column that has them with --column THEIRS=side.",
    "skip": "Mend the file, skip those rows with --skip-bad-rows, or leave a column out with --column THEIRS=ignore.",
}
SAMPLE_WIDTH = 36
A_FEW_SLIPS = 3
"""With no more problems than this the columns are evidently right, and would only bury them."""


def import_roster(
    save: SaveArgument,
    file: Annotated[str, typer.Argument(metavar="FILE", help="CSV, TSV, xlsx, ods, or text with cards.")],
    side: Annotated[str, typer.Option("--side", metavar="SIDE", help="For rows that name none.")] = "",
    sheet: Annotated[str, typer.Option("--sheet", metavar="NAME", help="One sheet of a workbook.")] = "",
    column: Annotated[
        list[str] | None, typer.Option("--column", metavar="THEIRS=OURS", help="What a heading means: navy=side.")
    ] = None,
    encoding: Annotated[str, typer.Option("--encoding", metavar="NAME", help="Such as windows-1251.")] = "",
    skip_bad_rows: Annotated[bool, typer.Option("--skip-bad-rows", help="Import the rows that can be.")] = False,
    dry_run: DryRunFlag = False,
) -> None:
    """Import a roster: all of it, or none. Ships that match are updated."""
    from campaign.exchange.importing.files import RosterFile
    from campaign.exchange.importing.preview import ImportOptions
    from campaign.service.club import importing

    options = ImportOptions(side.strip(), sheet, dict(map(_meaning, column or ())), encoding, skip_bad_rows)
    session = open_session(save)
    proposal = importing.propose_import(session, RosterFile.at(typed_path(file)), options)
    preview = proposal.preview
    if dry_run and preview.columns and not (preview.remedies == ["skip"] and len(preview.bad_rows) <= A_FEW_SLIPS):
        _print_columns(preview)
    if preview.is_blocked:
        flags = [FLAG_FOR[remedy] for remedy in preview.remedies]
        lines = [*preview.column_notices[-1:], *preview.warnings, *preview.problems, preview.summary, *flags]
        raise Malformed(without_controls("\n".join(lines)))
    if not dry_run:
        importing.accept_import(session, proposal)
    ships = [*(f"+ {ship}" for ship in preview.added), *(f"~ {ship}" for ship in preview.updated)]
    remarks = [*preview.new_columns, *preview.column_notices, *preview.notices, *preview.warnings]
    print(*map(without_controls, [*ships, *remarks, preview.summary]), sep="\n")
    if dry_run:
        print("Nothing has been saved.")


def _meaning(flag: str) -> tuple[str, str]:
    theirs, _, ours = flag.rpartition("=")
    if not theirs.strip():
        raise Malformed(f"--column {flag[:40]} does not say which heading means what.", "Write such as navy=side.")
    return theirs, ours


def _print_columns(preview: "Preview") -> None:
    from rich.cells import set_cell_size

    rows = [(use.heading, set_cell_size(use.first_values, SAMPLE_WIDTH), use.taken_for) for use in preview.columns]
    print_table(("Column", "First values", "Taken for"), rows)
