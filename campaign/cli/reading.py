"""Commands that change nothing."""

import sys
from typing import Annotated

import typer

from campaign.cli.common import JsonFlag, SaveArgument, SideOption, UmpireFlag, print_json, print_table
from campaign.cli.sessions import open_session
from campaign.core.figures import read_date, show_date
from campaign.service import folders

ShipArgument = Annotated[str, typer.Argument(metavar="SHIP", help="Her name, or the beginning of it.")]


def list_all(as_json: JsonFlag = False) -> None:
    """List the rule sets, scenarios, campaigns and saves."""
    from campaign.rules.registry import RULE_SETS
    from campaign.service.content import library, problems_in
    from campaign.service.menu.saves import summarise

    content = library()
    summaries = [summarise(path) for path in folders.list_saves()]
    lists = {
        "rule_sets": [{"name": r.name, "title": f"{r.title}, {r.credit}"} for r in RULE_SETS.values()],
        "scenarios": [{"name": item.name, "title": item.title} for item in content.of_kind("scenario")],
        "campaigns": [{"name": item.name, "title": item.title} for item in content.of_kind("campaign")],
        "saves": [
            {"name": s.path.stem, "title": s.problem or f"{s.title}: {s.state}", "path": str(s.path)} for s in summaries
        ],
    }
    for problem in problems_in(content):
        print(problem, file=sys.stderr)
    if as_json:
        print_json(lists)
        return
    for kind, items in lists.items():
        print(f"Saves, in {folders.saves_folder()}" if kind == "saves" else kind.replace("_", " ").capitalize())
        print_table((), [("", item["name"], item["title"]) for item in items] or [("", "none yet")])
    print(f"Your own content goes in {folders.content_folder()}")


def roster(
    save: SaveArgument,
    as_json: JsonFlag = False,
    side: SideOption = None,
    umpire: UmpireFlag = False,
    on: Annotated[str | None, typer.Option(metavar="DATE", help="As it stood at the end of that day.")] = None,
) -> None:
    """Show every ship, lost ones too."""
    from campaign.service.ships.history import view_on
    from campaign.service.ships.plain_data import roster_data
    from campaign.theatre.views.ship_status import state_of, whereabouts, wounds_in_brief

    session = open_session(save)
    view = session.view(side, umpire)
    view = view_on(session, view, read_date(on)) if on else view
    ships = roster_data(view)
    if as_json:
        print_json(ships)
        return
    states = (
        s.fate if on else ", ".join(filter(None, [whereabouts(view, s), state_of(view, s)])) for s in view.roster()
    )
    rows = (
        (s["side"], s["fleet"], s["name"], f"{s['hull']}/{s['hull_max']}", state, ", ".join(s["batteries"]))
        for s, state in zip(ships, states, strict=True)
    )
    headings = ("Side", "Fleet", "Ship", "Hull", "State", view.rules.batteries_title)
    if view.wound_rules and any(wounds := [wounds_in_brief(view, ship) for ship in view.roster()]):
        print_table((*headings, "Wounds"), ((*row, each) for row, each in zip(rows, wounds, strict=True)))
    else:
        print_table(headings, rows)


def history(
    save: SaveArgument,
    ship: ShipArgument,
    as_json: JsonFlag = False,
    side: SideOption = None,
    umpire: UmpireFlag = False,
) -> None:
    """Show a ship's ledger, oldest first."""
    from campaign.service.ships.history import find_ship, ship_history
    from campaign.service.ships.plain_data import history_data
    from campaign.theatre.views.ship_status import state_of

    session = open_session(save)
    view = session.view(side, umpire)
    story = ship_history(session, view, find_ship(view, ship).id)
    if as_json:
        print_json(history_data(story))
        return
    print(f"{story.ship.name}: hull {view.hull(story.ship)}/{view.hull_max(story.ship)}, {state_of(view, story.ship)}")
    rows = [
        (
            show_date(line.entry.date),
            line.entry.place,
            f"{story.cause(line)} {story.earlier(line)}".strip(),
            story.effect(line),
            story.hull(line),
            story.dice(line),
        )
        for line in story.lines
    ]
    print_table(
        ("Date", "Place", "Cause", "Effect", "Hull", "Dice") if rows else (),
        rows or [("Nothing has hurt her.",)],
    )


def story(
    save: SaveArgument,
    ship: ShipArgument,
    as_json: JsonFlag = False,
    side: SideOption = None,
    umpire: UmpireFlag = False,
) -> None:
    """Tell a ship's story, oldest first, with her totals."""
    from campaign.service.ships.careers import record_of, story_data
    from campaign.service.ships.history import find_ship
    from campaign.theatre.views.career.words import prose, summary
    from campaign.theatre.views.career.words.obituary import life
    from campaign.theatre.views.career.words.voice import Voice

    session = open_session(save)
    view = session.view(side, umpire)
    record = record_of(session, view, find_ship(view, ship).id)
    if as_json:
        print_json(story_data(record))
        return
    voice = Voice(record)
    print(f"{record.ship.name}: {'; '.join(summary.record_phrases(voice))}")
    rows = [
        (show_date(episode.dateline), episode.place, " ".join(prose.words(voice, episode).split()))
        for episode in record.episodes
    ]
    print_table((), rows or [("There is no word of her yet.",)])
    if in_memory := life(record):
        print(in_memory)


def check(path: Annotated[str, typer.Argument(metavar="PATH", help="A save, or a content file.")]) -> None:
    """Check a save or a content file. Exits 0 if it is sound."""
    from campaign.service.checks import require_sound
    from campaign.service.content import library

    if path.lower().endswith(".toml"):
        library().check(path)
    else:
        require_sound(open_session(path))
    print(f"{path} is sound.")
