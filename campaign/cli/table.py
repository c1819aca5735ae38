"""Commands for the club and the real table: results, rosters in, documents out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from campaign.cli.common import NameArgument, SaveArgument, SideOption, UmpireFlag, print_table
from campaign.cli.sessions import open_session
from campaign.core.errors import Illegal
from campaign.core.names import find

ResultArgument = Annotated[str, typer.Argument(metavar="TEXT", help='Such as "kearsarge -5, alabama =1 struck".')]
DryRunFlag = Annotated[bool, typer.Option("--dry-run", help="Show what it would do, and save nothing.")]


def result(
    save: SaveArgument,
    text: ResultArgument,
    dry_run: DryRunFlag = False,
    force: Annotated[bool, typer.Option("--force", help="Accept a conflict with later battles.")] = False,
) -> None:
    """Enter a result from the table. -5 is hull lost, and =1 is hull left."""
    from campaign.service import results
    from campaign.theatre.result_text import read_result

    session = open_session(save)
    proposal = results.propose_result(session, read_result(text, session.view()))
    if proposal.conflicts and not (force or dry_run):
        raise Illegal("\n".join(proposal.conflicts), "Add --force to enter it all the same.")
    if not dry_run:
        results.accept(session, proposal)
    print(*proposal.changes, *proposal.conflicts, sep="\n")


def import_roster(
    save: SaveArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, xlsx or ods.")],
    dry_run: DryRunFlag = False,
) -> None:
    """Import a roster: all of it, or none. Ships that match are updated."""
    from campaign.service import transfers

    session = open_session(save)
    proposal = transfers.propose_import(session, file)
    preview = proposal.preview
    for notice in preview.notices:
        print(notice, file=sys.stderr if preview.problems else sys.stdout)
    if preview.problems or not dry_run:
        transfers.accept_import(session, proposal)
    print(
        *(f"+ {ship}" for ship in preview.added), *(f"~ {ship}" for ship in preview.updated), preview.summary, sep="\n"
    )
    if dry_run:
        print("Nothing has been saved.")


def export(
    save: SaveArgument,
    what: Annotated[str, typer.Argument(metavar="roster|report|dispatch|cards")],
    to: Annotated[Path, typer.Option(metavar="FILE", help="Ends in .html, .md, .txt or, for a roster, .csv.")],
    ship: Annotated[str | None, typer.Option("--ship", metavar="SHIP", help="One ship's life story, or card.")] = None,
    battle: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10**9, help="One battle's report; the first is 1.")
    ] = None,
    side: SideOption = None,
    umpire: UmpireFlag = False,
) -> None:
    """Write the roster, a report, a side's dispatch or ship cards. It never overwrites a save."""
    from campaign.service import history, transfers

    session = open_session(save)
    view = session.view(side, umpire)
    ship_id = history.find_ship(view, ship).id if ship else None
    transfers.export(session, view, find(what, transfers.WHAT, "export"), to, ship_id, battle)
    print(f"Wrote {to}")


def dice(save: SaveArgument) -> None:
    """Tally each side's battle dice against expectation."""
    from campaign.service.transfers import luck

    rows = [
        (
            s.side,
            s.dice,
            *(s.faces[face] for face in range(1, 7)),
            f"{s.mean:.2f}",
            s.hits if s.expected_hits else "",
            f"{s.expected_hits:.1f}" * bool(s.expected_hits),
            s.verdict,
        )
        for s in luck(open_session(save))
    ]
    print_table(
        ("Side", "Dice", *"123456", "Mean", "Rolls that hit", "Expected", "Luck") if rows else (),
        rows or [("No dice yet.",)],
    )


def copy(
    name: NameArgument,
    to: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: my-NAME.toml in your content folder.")
    ] = None,
) -> None:
    """Copy a scenario, a campaign or a list of ships, as a start for your own."""
    from campaign.service.content import copy_as_a_start

    print(f"Wrote {copy_as_a_start(name, to)}")
