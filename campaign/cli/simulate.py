"""The simulate command."""

from typing import Annotated

import typer

from campaign.cli.common import JsonFlag, NameArgument, bar, print_json, print_table

MOST_GAMES = 1_000_000


def simulate(
    name: NameArgument,
    games: Annotated[int, typer.Option(metavar="N", min=1, max=MOST_GAMES, help="How many games.")] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same games.")] = 0,
    players: Annotated[str | None, typer.Option(metavar="A,B", help="A player for each side, in order.")] = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", min=1, help="Processes. Default: one a core.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play computer against computer."""
    from rich.console import Console
    from rich.progress import Progress

    from campaign.ai.captains import DEFAULT_LEVEL
    from campaign.service import simulation
    from campaign.service.content import library

    content, levels = library().scenario(name), simulation.read_players(players or DEFAULT_LEVEL)
    console = Console(stderr=True)
    # No refresh thread: forking a pool from a threaded process can deadlock.
    with Progress(console=console, transient=True, auto_refresh=False, disable=not console.is_terminal) as progress:
        task = progress.add_task("Playing", total=games)
        result = simulation.simulate(
            content,
            games,
            levels,
            seed,
            jobs,
            lambda done: progress.update(task, completed=done, refresh=True),
        )
    wins = result.wins
    if as_json:
        by_side = {side: wins[number] for number, side in enumerate(result.sides)}
        print_json({"games": games, "sides": result.sides, "players": levels, "wins": by_side, "draws": wins[None]})
        return
    outcomes = [(f"{side} ({levels[n]}) wins", wins[n]) for n, side in enumerate(result.sides)] + [
        ("Draws", wins[None])
    ]
    print(f"{content.charter.title}: {games} games, with 95% margins")
    print_table(
        (),
        [(label, n, f"{n / games:4.0%} +/-{result.margin(n):.0%}", bar(n / games)) for label, n in outcomes],
    )
