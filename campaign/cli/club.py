"""Commands for the club and the real table: results in, and documents out."""

import sys
from typing import Annotated

import typer

from campaign.cli.common import DryRunFlag, NameArgument, SaveArgument, SideOption, UmpireFlag, print_table
from campaign.cli.sessions import open_session, warn_of_marks
from campaign.core.errors import Illegal
from campaign.core.names import find, listed, plain
from campaign.service.folders import typed_path

ResultArgument = Annotated[str, typer.Argument(metavar="TEXT", help='Such as "kearsarge -5, alabama =1 struck".')]


def result(
    save: SaveArgument,
    text: ResultArgument,
    dry_run: DryRunFlag = False,
    force: Annotated[
        bool, typer.Option("--force", help="Accept a conflict with later battles, or a very early date.")
    ] = False,
) -> None:
    """Enter a result from the table. -5 is hull lost, and =1 is hull left."""
    from campaign.service.club import results
    from campaign.theatre.battles.result_text import read_result

    session = open_session(save)
    proposal = results.propose_result(session, read_result(text, session.view()))
    if proposal.conflicts and not (force or dry_run):
        raise Illegal("\n".join(proposal.conflicts), "Add --force to enter it all the same.")
    if not dry_run:
        results.accept(session, proposal)
    print(*proposal.changes, *proposal.warnings, *proposal.conflicts, *proposal.doubts, sep="\n")


def export(
    save: SaveArgument,
    what: Annotated[str, typer.Argument(metavar="roster|report|dispatch|dispatches|cards")],
    to: Annotated[
        str,
        typer.Option(metavar="FILE", help="Ends in .html, .md, .txt or, for a roster, .csv. For dispatches, a folder."),
    ],
    ship: Annotated[str | None, typer.Option("--ship", metavar="SHIP", help="One ship's life story, or card.")] = None,
    battle: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10**9, help="One battle's report; the first is 1.")
    ] = None,
    public: Annotated[bool, typer.Option("--public", help="A report with no secret and no private note.")] = False,
    side: SideOption = None,
    player: Annotated[str | None, typer.Option("--player", metavar="NAME", help="Show what this player knows.")] = None,
    umpire: UmpireFlag = False,
) -> None:
    """Write the roster, a report, dispatches or ship cards. It never overwrites a save."""
    from campaign.service.club import dispatches, exporting, write_up
    from campaign.service.ships import history

    if public and (
        side or player or umpire or plain(what) == "dispatches" or find(what, exporting.WHAT, "export") != "report"
    ):
        raise Illegal("--public is only for a report, and takes the place of --side, --player and --umpire.")
    warn_of_marks(session := open_session(save))
    if plain(what) == "dispatches":
        if side or player or ship or battle:
            raise Illegal("Dispatches are for every player.", "For one, ask for: dispatch --player NAME")
        print(*dispatches.write_all(session, typed_path(to)), sep="\n")
        return
    if side and player and session.player(player).side != session.side(side).id:
        raise Illegal(f"{session.player(player).title} does not play for {session.side(side).name}.")
    view = write_up.public_view(session) if public else session.view(player or side, umpire)
    ship_id = history.find_ship(view, ship).id if ship else None
    print(exporting.export(session, view, find(what, exporting.WHAT, "export"), typed_path(to), ship_id, battle))


def orders(
    save: SaveArgument,
    file: Annotated[str, typer.Argument(metavar="FILE", help="The reply, as text or .eml. - is standard input.")],
    player: Annotated[str | None, typer.Option("--player", metavar="NAME", help="Whose it is.")] = None,
    side: Annotated[
        str | None, typer.Option("--side", metavar="SIDE", help="It is for all this side's fleets.")
    ] = None,
    dry_run: DryRunFlag = False,
) -> None:
    """Read a player's reply to a dispatch: all of its orders, or none."""
    from campaign.service.club import post, replies

    session = open_session(save)
    reply = replies.Reply.read(sys.stdin.buffer) if file == "-" else replies.Reply.at(typed_path(file))
    delivery = replies.read(session, [reply], player, side)
    ((_, sender, understood, refusal),) = delivery.readings
    if not understood:
        raise Illegal(f"The reply is refused, and nothing of it is saved.\n{refusal}")
    if not dry_run:
        session.commit(replies.plan_delivery(session, delivery))
    doubts = (f"CHECK {doubt}" for doubt in understood.doubts)
    print(f"From {sender}", *doubts, *understood.orders, *understood.warnings, *understood.remarks(), sep="\n")
    if dry_run:
        print("Nothing was saved.")
    elif awaited := post.not_yet_heard_from(session):
        print(f"Still to answer: {listed(one.name for one in awaited)}.")


def dice(save: SaveArgument) -> None:
    """Tally each side's battle dice against expectation."""
    from campaign.service.club.exporting import dice_tally

    rows = [
        (
            s.side,
            s.dice,
            *(s.faces[face] for face in range(1, 7)),
            f"{s.mean:.2f}",
            s.hits if s.expected_hits else "",
            (f"{s.expected_hits:.1f}" if s.expected_hits else ""),
            s.verdict,
        )
        for s in dice_tally(open_session(save))
    ]
    print_table(
        ("Side", "Dice", *"123456", "Mean", "Rolls that hit", "Expected", "Luck") if rows else (),
        rows or [("No dice yet.",)],
    )


def copy(
    name: NameArgument,
    to: Annotated[
        str | None, typer.Option(metavar="FILE", help="Default: my-NAME.toml in your content folder.")
    ] = None,
) -> None:
    """Copy a scenario, a campaign or some ships, to change."""
    from campaign.service.content import copy_as_a_start

    print(f"Wrote {copy_as_a_start(name, typed_path(to) if to else None)}")
