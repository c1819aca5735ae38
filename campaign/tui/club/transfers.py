"""Importing a roster, and exporting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from campaign.core.names import new_id
from campaign.service import folders
from campaign.theatre.records import UMPIRE, Engagement
from campaign.theatre.view import Known
from campaign.tui.dialogs.fields import Choice, Field, Text
from campaign.tui.dialogs.form import Form
from campaign.tui.dialogs.picker import Option
from campaign.tui.dialogs.reader import Reader
from campaign.tui.keys import Key
from campaign.tui.widgets.ink import Line, wrap

if TYPE_CHECKING:
    from campaign.exchange.roster_in import Preview
    from campaign.tui.game.screen import GameScreen

SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".ods")


def import_roster(game: "GameScreen", path: str = "") -> None:
    from campaign.service import transfers

    nearby = sorted(file.name for suffix in SPREADSHEETS for file in Path().glob(f"*{suffix}"))
    field = Text("File", path, "CSV, TSV, xlsx or ods. You see what it would do before anything is saved.", nearby)

    def submit() -> Callable[[], None]:
        typed = field.value
        work = partial(transfers.propose_import, game.session, folders.typed_path(typed))
        return lambda: game.shell.work("Reading the roster", lambda job: work(), partial(show, typed))

    def show(typed: str, proposal: transfers.Import) -> None:
        def accept() -> None:
            transfers.accept_import(game.session, proposal)
            game.say(f"Imported: {proposal.preview.summary}")

        again = Key("enter", "read it again", partial(import_roster, game, typed))
        key = again if proposal.preview.problems else Key("enter", "import", accept)
        game.shell.open(Reader("Import", partial(_preview_lines, proposal.preview), key))

    game.shell.open(
        Form("Import a roster", [field], "preview", submit, intro=(f"The working folder is {Path.cwd()}", "muted"))
    )


def _preview_lines(preview: "Preview", width: int) -> list[Line]:
    texts = [
        (preview.summary, "bold"),
        *((text, "bad") for text in preview.problems),
        *((t, "warn") for t in preview.notices),
    ]
    if not preview.problems:
        texts += [(f"~ {text}".replace(" -> ", " → "), "accent") for text in preview.updated]
        texts += [(f"+ {text}", "good") for text in preview.added]
    return [line for text in texts for line in wrap(text, width, 2)]


class Subject(NamedTuple):
    what: str
    stem: str
    suffix: str = ".html"
    ship: str | None = None
    battle: int | None = None
    side: str | None = None


def export(game: "GameScreen", ship: Known | None = None, battle: Engagement | None = None) -> None:
    """Whatever is in hand is offered first, so that a write-up is one key and Enter."""
    from campaign.service import transfers

    view, save = game.view, game.session.path.stem
    options = (
        [Option(Subject("report", f"battle-{battle.id}", battle=battle.id), f"Report of {battle.title}")]
        if battle
        else []
    )
    options += (
        [Option(Subject("report", new_id(ship.name), ship=ship.id), f"Life story of {ship.name}")] if ship else []
    )
    options += [
        Option(Subject("report", "report"), "The whole campaign", "Every battle and ship, with tracks and your notes."),
        Option(Subject("roster", "roster", ".csv"), "The roster", "As CSV it can be changed and imported again."),
        Option(Subject("cards", "cards"), "Ship cards", "To print, with present damage and boxes to tick."),
    ]
    for side in [side for side in view.sides.values() if view.viewer in (side.id, UMPIRE)]:
        subject = Subject("dispatch", f"{side.id}-turn-{view.turn}", ".txt", side=side.id)
        options.append(Option(subject, f"Dispatch for {side.name}", "Only what that side knows."))
    what = Choice("Export", options)
    form = Choice(
        "As",
        [
            Option("", "the usual"),
            Option(".html", "a web page"),
            Option(".md", "Markdown"),
            Option(".txt", "plain text"),
        ],
    )
    name = Text("To", hint="Blank for the name below. The ending picks the format.")

    def path() -> Path:
        usual = f"{save}-{what.value.stem}{form.value or what.value.suffix}"
        return folders.typed_path(name.value) if name.value.strip() else Path(usual).absolute()

    def preview(width: int) -> list[Line]:
        replaces = folders.is_file(path())
        return wrap((f"{'Replaces' if replaces else 'Writes'} {path()}", "warn" if replaces else "good"), width)

    def submit() -> Callable[[], None]:
        subject = what.value
        seen = game.session.view(f"#{subject.side}") if subject.side else view
        transfers.export(game.session, seen, subject.what, path(), subject.ship, subject.battle)
        return lambda: game.shell.stage.say(f"Wrote {path()}")

    fields: list[Field] = [what, form, name]
    game.shell.open(Form("Export", fields, "write", submit, preview))
