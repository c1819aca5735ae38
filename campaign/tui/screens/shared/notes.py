"""Writing a note, and saying who may read it."""

from collections.abc import Sequence
from functools import partial

from campaign.core.errors import Illegal
from campaign.core.figures import show_date
from campaign.service.club import notes
from campaign.service.readers import readers_in_words, readers_of
from campaign.service.ships import roster
from campaign.theatre.model.records import SHARED, UMPIRE
from campaign.theatre.model.standing.notes import EVERYONE, Readers
from campaign.theatre.model.view import View
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.fields import Several, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Checklist, Option


class ReadersField(Several[Readers]):
    """The writer alone, everyone, or any sides and players."""

    def __init__(self, view: View, label: str = "For", now: Readers = ()) -> None:
        options: list[Option[Readers]] = [
            Option((), readers_in_words(view, ()), "It can be changed later, with r in the news."),
            Option((EVERYONE,), "everyone", "Every dispatch and the public write-up have it. A ship's is on her card."),
        ]
        chosen: list[Readers] = []
        for side in view.sides.values():
            all_of_it = tuple(player.id for player in side.players)
            if all_of_it != (view.viewer,):
                options.append(Option(all_of_it, side.name, "All its commanders." if side.juniors else ""))
            commanders = [p for p in side.players if side.juniors and p.id != view.viewer]
            options += [Option((p.id,), p.title) for p in commanders]
            is_whole = set(all_of_it) <= set(now) and all_of_it != (view.viewer,)
            chosen += [all_of_it] if is_whole else [(p.id,) for p in commanders if p.id in now]
        if view.viewer == SHARED:
            options, now = [Option((EVERYONE,), "everyone", "You are all looking at the screen.")], (EVERYONE,)
        super().__init__(label, options, [(EVERYONE,)] if EVERYONE in now else chosen or [()])

    @property
    def value(self) -> Readers:
        return tuple(dict.fromkeys(reader for readers in self.values for reader in readers))


def write_note(game: Game, about: str = "", ship: str | None = None, engagement: int | None = None) -> None:
    text = Text("Note", hint="It goes in the news. Your last note greets you when you come back.")
    readers = ReadersField(game.view)

    def submit() -> None:
        roster.write_note(game.session, text.value, ship, engagement, readers.value)
        game.say(f"Noted, for {readers_in_words(game.view, readers.value)}.")

    game.open(Form(f"Note on {about}" if about else "Note", [text, readers], "save", submit))


def change_readers(game: Game, numbers: Sequence[int], now: Readers = (), about: str = "") -> None:
    readers = ReadersField(game.view, now=now)

    def submit() -> None:
        notes.change_readers(game.session, numbers, readers.value)
        game.say(f"{'They are' if len(numbers) > 1 else 'It is'} for {readers_in_words(game.view, readers.value)}.")

    intro = "A dispatch that has been sent cannot be called back." if game.view.viewer == UMPIRE else ""
    game.open(Form("Who may read it", [readers], "save", submit, intro=f"{about[:200]}\n{intro}".strip()))


def choose_notes(game: Game) -> None:
    """Any number at once, since an import may bring hundreds."""
    view = game.view
    if not (own := notes.own_notes(game.session, view)):
        raise Illegal("There are no notes yet.", "Press n to write one.")
    readers = readers_of(game.session, own)
    options = [
        Option(
            note.note,
            " ".join(news.text.split()),
            f"for {readers_in_words(view, readers[note.note])}, {show_date(news.date)}",
        )
        for note, news in zip(own, game.session.worded(own), strict=True)
    ]
    game.open(Checklist("Which notes?", options, []), partial(_change_several, game, readers))


def _change_several(game: Game, readers: dict[int, Readers], numbers: list[int]) -> None:
    if numbers:
        change_readers(game, numbers, readers[numbers[0]])
