"""Exporting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from campaign.core.names import new_id
from campaign.service import folders
from campaign.theatre.model.records import UMPIRE, Engagement
from campaign.theatre.model.view import Known, View
from campaign.tui.screens.club.tracks.commands import minding_marks
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option
from campaign.tui.toolkit.styled_text import Line, wrap


class Subject(NamedTuple):
    what: str
    stem: str
    suffix: str = ".html"
    ship: str | None = None
    battle: int | None = None
    side: str | None = None
    public: bool = False


class Destination(Text):
    """The file to write, which has a usual name in the current folder."""

    def __init__(self, usual: Callable[[], str]) -> None:
        super().__init__("To", hint="Blank for the name below. The ending picks the format.")
        self._usual = usual

    @property
    def path(self) -> Path:
        return folders.typed_path(self.value) if self.value.strip() else Path(self._usual()).absolute()

    def preview(self, width: int) -> list[Line]:
        from campaign.service.club import overwriting

        if copy := overwriting.place_for_copy(path := self.path):
            return wrap((f"Replaces {path}, which is first kept as {copy.name}", "warn"), width)
        return wrap((f"{'Replaces the earlier export' if folders.is_file(path) else 'Writes'} {path}", "good"), width)

    def warned(self, warning: str, width: int) -> list[Line]:
        """Its preview, under any warning of what the file will hold."""
        return [*(wrap((warning, "warn"), width) if warning else ()), *self.preview(width)]


def export(game: Game, ship: Known | None = None, battle: Engagement | None = None) -> None:
    minding_marks(game, partial(_export_form, game, ship, battle))


def _export_form(game: Game, ship: Known | None, battle: Engagement | None) -> None:
    """Whatever is in hand is offered first, so that a write-up is one key and Enter."""
    from campaign.service.club import exporting, write_up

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
        Option(Subject("report", "report"), "The write-up", "The whole campaign, with your secrets and your notes."),
        Option(Subject("report", "public", public=True), "The write-up, to post", "No secret, and no private note."),
        Option(Subject("roster", "roster", ".csv"), "The roster", "As CSV it can be changed and imported again."),
        Option(Subject("cards", "cards"), "Ship cards", "To print, with present damage and boxes to tick."),
    ]
    for player in [player for player in view.players.values() if view.viewer in (player.id, UMPIRE)]:
        subject = Subject("dispatch", f"{new_id(player.name)}-turn-{view.turn}", ".txt", side=player.id)
        options.append(Option(subject, f"Dispatch for {player.title}", "Only what that player knows."))
    for player in view.players.values() if view.viewer == UMPIRE else ():
        subject = Subject("roster", f"roster-{new_id(player.name)}", ".csv", side=player.id)
        options.append(Option(subject, f"The roster for {player.title}", "With only the notes that he may read."))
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
    to = Destination(lambda: f"{save}-{what.value.stem}{form.value or what.value.suffix}")

    def seen() -> View:
        if what.value.public:
            return write_up.public_view(game.session)
        return game.session.view(f"#{what.value.side}") if what.value.side else view

    def preview(width: int) -> list[Line]:
        is_a_roster = what.value.what == "roster"
        return to.warned(exporting.privacy_warning(game.session, seen(), to.path) if is_a_roster else "", width)

    def submit() -> str:
        subject = what.value
        return exporting.export(game.session, seen(), subject.what, to.path, subject.ship, subject.battle)

    fields: list[Field] = [what, form, to]
    game.open(Form("Export", fields, "write", submit, preview=preview), game.shell.say)
