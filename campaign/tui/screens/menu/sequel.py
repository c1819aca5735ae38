"""Beginning a sequel: whose survivors, what they sail into, and which side each joins."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from campaign.content.campaign.file import Campaign
from campaign.content.library import Item, Library
from campaign.content.scenarios import Scenario
from campaign.core.errors import Illegal
from campaign.core.names import counted
from campaign.rules.card_schema import NOTEBOOK
from campaign.rules.registry import DEFAULT_RULES
from campaign.service import folders
from campaign.service.club import grid
from campaign.service.content import library
from campaign.service.menu.new_game import NewGameOptions
from campaign.service.sequel import casting, starting
from campaign.service.sequel.legacy import Legacy
from campaign.service.session import Session
from campaign.theatre.model.records import SHARED
from campaign.tui.screens.club.tracks.unentered import question
from campaign.tui.screens.shared import choices
from campaign.tui.screens.shared.launcher import Launcher
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.styled_text import Line, cut, wrap
from campaign.tui.toolkit.words import ago

MOST_LINES_OF_REMARKS = 9


def choose_old_save(app: Launcher) -> None:
    def ask_for_a_path() -> None:
        field = Text("Path")
        form = Form("The old save", [field], "open", lambda: folders.locate(field.value.strip()))
        app.open(form, partial(_mind_its_marks, app))

    options: list[Option[Callable[[], None]]] = [
        Option(partial(_mind_its_marks, app, path), path.stem, ago(path.stat().st_mtime))
        for path in folders.list_saves()
    ]
    options.append(Option(ask_for_a_path, "A save that is somewhere else"))
    app.open(Picker("Carry the survivors of", options), lambda choose: choose())


def _mind_its_marks(app: Launcher, old_save: Path) -> None:
    go_on = partial(begin_sequel, app, old_save)
    if warning := grid.left_out(Session(old_save, only_to_read=True)):
        old = Session(old_save)
        app.open(question(old, warning, go_on, partial(app.show_game, old)), lambda step: step())
    else:
        go_on()


def begin_sequel(app: Launcher, old_save: Path) -> None:
    """Only what is for the old save's rules is offered."""
    legacy, available = Legacy(old_save), library()
    rules = legacy.world.definition.rules

    def rules_of(item: Item) -> object:
        base = next((one for one in available.items if one.name == item.data.get("based_on")), item)
        return item.data.get("rules") or base.data.get("rules", DEFAULT_RULES)

    def is_for_them(item: Item) -> bool:
        return item.name == NOTEBOOK or rules_of(item) == rules

    usual = legacy.world.rules.notebook
    items = sorted(available.of_kind("campaign"), key=lambda item: (item.name != usual, item.name != NOTEBOOK))
    options = [Option(item.name, item.title, item.summary, item.name) for item in items if is_for_them(item)]
    battles = (item for item in available.of_kind("scenario") if is_for_them(item))
    options += [Option(item.name, item.title, "one battle, then carry on", item.name) for item in battles]
    title = f"What next for the {counted(len(legacy.survivors), 'survivor')} of {old_save.stem}?"
    app.open(Picker(title, options), partial(_sequel_form, app, available, legacy))


def _join_fields(legacy: Legacy, content: Scenario | Campaign) -> dict[str, Choice[str]]:
    """On a chart, a side with no namesake is offered one that nobody else joins."""
    usual, sides, fields = casting.usual_joins(legacy, content), casting.sides_of(content), {}
    free = (side.id for side in sides if side.id not in usual.values())
    for old, ships in legacy.sides.items():
        name = legacy.world.sides[old].name
        options = [Option(side.id, f"joins {side.name}", counted(ships, "ship")) for side in sides]
        if usual.get(old) == old and all(side.id != old for side in sides):
            options.insert(0, Option(old, "comes as it is", counted(ships, "ship")))
        options.append(Option("", "stays behind", counted(ships, "ship")))
        fields[old] = Choice(name, options, usual.get(old) or next(free, ""))
    return fields


def _sequel_form(app: Launcher, available: Library, legacy: Legacy, source: str) -> None:
    content = casting.under_their_rules(available, legacy, available.load(source))
    chart_rules, stem = content.definition.chart_rules, legacy.session.path.stem
    name = Text("Save as", folders.unused_name(f"{stem.removesuffix('-sequel')}-sequel"), "A name, or a path.")
    joins = _join_fields(legacy, content)
    sides = content.side_names or tuple(legacy.world.sides[side].name for side in legacy.sides)
    shared: list[Option[str | None]] = [Option(SHARED, "Every side, with a curtain between turns")]
    his = joins.get(legacy.view.side)
    names = {side.id: side.name for side in (*legacy.world.sides.values(), *casting.sides_of(content))}
    seat = choices.seat(sides, "Umpire: sees all, and people play every side", *(shared if chart_rules else ()))
    seat = Choice(seat.label, seat.options, names.get(his.value) if his else None)
    level = choices.level(admirals=bool(chart_rules and chart_rules.three_admirals))

    def cast() -> casting.Casting:
        chosen = {**casting.usual_joins(legacy, content), **{side: field.value for side, field in joins.items()}}
        if not any(field.value for field in joins.values()):
            raise Illegal("Every ship stays behind.", "Give one of the old sides a side to join.")
        return casting.cast(legacy, content, {old: new for old, new in chosen.items() if new})

    def preview(width: int) -> list[Line]:
        lines = [line for remark in cast().remarks for line in wrap((remark, "good"), width, 2)]
        return cut(lines, MOST_LINES_OF_REMARKS, width)

    def submit() -> Session:
        is_shared = seat.value == SHARED
        options = NewGameOptions(None if is_shared else seat.value, level.value, curtain=is_shared)
        return starting.create(folders.path_for_new(name.value), legacy, cast(), options)

    fields: list[Field] = [name, *joins.values(), seat, level]
    app.open(
        Form(f"{content.definition.title}: a sequel to {stem}", fields, "start", submit, preview=preview), app.show_game
    )
