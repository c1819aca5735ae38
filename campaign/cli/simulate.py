"""The simulate command."""

from typing import Annotated

import typer

from campaign.cli.common import AllShipsFlag, JsonFlag, NameArgument, bar, print_json, print_table, progress_bar

MOST_GAMES = 1_000_000


def simulate(
    name: NameArgument,
    games: Annotated[int, typer.Option(metavar="N", min=1, max=MOST_GAMES, help="How many games.")] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same games.")] = 0,
    players: Annotated[str | None, typer.Option(metavar="A,B", help="A player for each side, in order.")] = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", min=1, help="Processes. Default: one a core.")] = None,
    all_ships: AllShipsFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Play computer against computer."""
    from campaign.ai.battle_players import DEFAULT_LEVEL
    from campaign.service.battle import simulation
    from campaign.service.content import load

    content = load(name, all_ships=all_ships)
    levels = simulation.read_players(players or DEFAULT_LEVEL, max(2, len(content.side_names)))
    with progress_bar("Playing", games) as show:
        result = simulation.simulate(content, games, levels, seed, jobs, show)
    wins, measures = result.wins, result.campaign_measures if content.definition.chart_rules else {}
    if as_json:
        by_side = {side: wins[number] for number, side in enumerate(result.sides)}
        print_json(
            {"games": games, "sides": result.sides, "players": levels, "wins": by_side, "draws": wins[None], **measures}
        )
        return
    outcomes = [(f"{side} ({levels[n]}) wins", wins[n]) for n, side in enumerate(result.sides)] + [
        ("Draws", wins[None])
    ]
    print(f"{content.definition.title}: {games} games, with 95% margins")
    print_table(
        (), [(label, n, f"{n / games:4.0%} +/-{result.margin(n):.0%}", bar(n / games)) for label, n in outcomes]
    )
    rows = [
        (
            name,
            f"{lost:.1f} +/-{margin:.1f} of {hull}",
            f"{beaten / games:.0%} +/-{result.margin(beaten):.0%}",
            bar(lost / hull),
        )
        for name, _, hull, lost, margin, beaten in result.prospects
    ]
    if rows:
        print_table(("Ship", "Hull lost", "Sunk or taken", ""), rows)
    if measures:
        print(f"Engagements with a shot fired, median: {measures['median_engagements']:g}")
        print(f"Games in which a ship carried damage into a later battle: {measures['carried_damage']:.0%}")
        print(f"Games in which a side had no warship left, or to come, by half-time: {measures['early_routs']:.0%}")
