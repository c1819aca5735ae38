"""Commands that start a game or move it on."""

import sys
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import typer

from campaign.cli.common import (
    AllShipsFlag,
    LevelOption,
    NameArgument,
    PlayOption,
    SaveArgument,
    SeedOption,
    print_table,
    progress_bar,
)
from campaign.cli.sessions import open_session, warn_of_marks
from campaign.core.errors import Illegal, Unknown
from campaign.core.figures import show_date
from campaign.core.names import new_id
from campaign.service import folders

MOST_TURNS = 10_000


def fight(
    name: NameArgument,
    play: PlayOption = None,
    edition: Annotated[str | None, typer.Option(metavar="E", help="The edition of the rules.")] = None,
    seed: SeedOption = None,
    own_dice: Annotated[bool, typer.Option("--own-dice", help="Roll real dice and type them in.")] = False,
    level: LevelOption = "normal",
    all_ships: AllShipsFlag = False,
) -> None:
    """Go straight into a battle, which is saved like any other. You take the first side unless you say.

    The name skirmish deals a fresh, fair fight from the seed, and a side in it.
    """
    from campaign.service.content import library
    from campaign.service.menu import new_game
    from campaign.service.skirmish import dealing, starting
    from campaign.tui.app import require_terminal, run

    options = new_game.NewGameOptions(play, level, seed=seed, edition=edition, own_dice=own_dice)
    if starting.is_asked_for(name):
        skirmish = dealing.deal(seed)
        scenario, options = starting.prepared(skirmish, replace(options, play=play or skirmish.side_name))
        save_as = starting.save_name(skirmish)
    else:
        scenario = library().scenario(name)
        scenario = scenario.in_full() if all_ships else scenario
        options, save_as = replace(options, play=play or scenario.side_names[0]), new_id(scenario.definition.source)
    new_game.found(scenario, options)
    require_terminal()
    run(new_game.create(folders.path_for(folders.unused_name(save_as)), scenario, options))


def new(
    save: SaveArgument,
    source: Annotated[str, typer.Option("--from", metavar="NAME", help="A campaign, a scenario, or skirmish.")],
    play: PlayOption = None,
    seed: SeedOption = None,
    level: LevelOption = "normal",
    rules: Annotated[str | None, typer.Option(metavar="R", help="The rule set of an open campaign.")] = None,
    all_ships: AllShipsFlag = False,
    carry: Annotated[
        str | None, typer.Option(metavar="OLD_SAVE", help="Bring this save's surviving ships, with their histories.")
    ] = None,
) -> None:
    """Make a save. Without --play it is the umpire's. A scenario gives an open campaign with that battle waiting."""
    from campaign.rules.registry import DEFAULT_RULES, rule_set
    from campaign.service.content import load
    from campaign.service.menu import new_game
    from campaign.service.skirmish import dealing, starting

    path, options = folders.path_for_new(save), new_game.NewGameOptions(play, level, seed)
    if carry is not None and starting.is_asked_for(source):
        raise Illegal("A skirmish is dealt to be fair, so it takes no other ships.", "Start from open, or a scenario.")
    if carry is not None:
        from campaign.service.sequel.starting import create_as_usual

        remarks = create_as_usual(path, load(source, rules, all_ships), options, folders.locate(carry), bool(rules))
        print("\n".join(remarks), file=sys.stderr)
    elif not starting.is_asked_for(source):
        new_game.create(path, load(source, rules, all_ships), options)
    elif rules and rule_set(rules) is not rule_set(DEFAULT_RULES):
        raise Illegal(f"A skirmish is for the {DEFAULT_RULES} rules.", "Leave out --rules.")
    else:
        scenario, options = starting.prepared(dealing.deal(seed), options)
        new_game.create(path, scenario, options)
        print(f"{scenario.definition.title}, {' v '.join(scenario.side_names)}", file=sys.stderr)
    print(f"Made {path}")


def advance(
    save: SaveArgument,
    turns: Annotated[int, typer.Option(metavar="N", min=0, max=MOST_TURNS, help="How many turns at most.")] = 1,
    auto: Annotated[bool, typer.Option("--auto", help="The computer decides and fights everything.")] = False,
) -> None:
    """End turns, stopping at a decision or at the campaign's end."""
    from campaign.service.home.turns import advance
    from campaign.service.ships import history

    warn_of_marks(session := open_session(save), battles_too=False)
    before = session.view()
    known = len(history.news(session, before))
    with progress_bar("Advancing", turns) as show:
        stopped = advance(session, turns, auto, show)
    view = session.view()
    news = history.news(session, before)
    for item in reversed(news[: len(news) - known]):
        print(f"{show_date(item.date):>11}  {item.text}")
    print(f"It is {show_date(view.today)}, turn {view.turn}.")
    if stopped:
        print(stopped, file=sys.stderr)


def undo(
    save: SaveArgument, umpire: Annotated[bool, typer.Option("--umpire", help="Go past a curtain.")] = False
) -> None:
    """Take back the last action."""
    print(f"Undone: {open_session(save).undo(umpire)}")


def redo(save: SaveArgument) -> None:
    """Bring back the action that was last undone."""
    print(f"Redone: {open_session(save).redo()}")


def restore(
    save: SaveArgument,
    number: Annotated[
        int | None, typer.Option("--backup", metavar="N", min=1, help="Which one, as --list numbers them.")
    ] = None,
    list_only: Annotated[bool, typer.Option("--list", help="Only list the backups.")] = False,
) -> None:
    """Put a backup in place of a save. It is the newest sound one, unless you say, and what was there is kept."""
    from campaign.service.menu import saves

    path = folders.path_for(save)
    with suppress(Unknown):
        path = folders.locate(save)
    choices = saves.restorable(path)
    if list_only:
        print_table((), [(n, choice.about) for n, choice in enumerate(choices, 1)])
        return
    if number and number > len(choices):
        raise Unknown(f"There is no backup {number}.", "See them with --list.")
    sound = (choice for choice in choices if choice.is_usual)
    saves.restore(path, chosen := choices[number - 1] if number else next(sound, choices[0]))
    print(f"Restored the backup of {chosen.about}")
