"""An obituary for a ship that is lost, and the roll of honour."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.widget import Widget

from campaign.pictures.portrait.picture import portrait_of
from campaign.service.ships import careers, history
from campaign.theatre.model.view import Known
from campaign.theatre.views.career.episodes import ChangedHands
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.words.obituary import end_of, epitaph, in_brief, obituary
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.drawing.surface import Surface
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.scrolling import DIALOG_FRAME, Scroll
from campaign.tui.toolkit.styled_text import Line, columns, wrap

SMALLEST_PICTURE, LARGEST_PICTURE = 6, 14


def obituary_lines(game: Game, record: ServiceRecord, width: int, height: int) -> list[Line]:
    """Under her picture as she last lay, if there is room for it."""
    last_day, life = obituary(record) or ["", ""]
    words = [*wrap((last_day, "bold"), width), *([[], *wrap(life, width)] if life else ())]
    if (rows := min(LARGEST_PICTURE, height - len(words) - 1)) < SMALLEST_PICTURE:
        return words
    shapes = portrait_of(record, len(record.history.lines), width, rows)
    return [*Surface(width, rows, game.shell.paints, "sky").draw(shapes).lines(), [], *words]


class Obituary(Dialog[None]):
    def __init__(self, game: Game, record: ServiceRecord, then: Callable[[], None]) -> None:
        super().__init__(f"In memory of {record.ship.name}")
        self._game, self._ship, self._then = game, record.ship.id, then
        self._scroll = Scroll(lambda width: obituary_lines(game, record, width, self.app.size.height - DIALOG_FRAME))

    def body(self) -> Iterable[Widget]:
        yield self._scroll

    def buttons(self) -> dict[str, str]:
        return {"enter": "carry on", "s": "her story"}

    def keys(self) -> list[Key]:
        return [
            Key("enter", "carry on", partial(self._leave, self._then), repeats=False),
            Key("s", "her story", partial(self._leave, partial(self._game.open_history, self._ship))),
            Key(BACK, "close", self.close),
            Key("q", "quit", self.app.exit),
            *self._scroll.keys(),
        ]

    def _leave(self, go: Callable[[], None]) -> None:
        self.close()
        go()


def read_obituary(game: Game, ship: str) -> None:
    game.open(Obituary(game, careers.record_of(game.session, game.view, ship), lambda: None))


def obituary_if_due(game: Game, ship: str, then: Callable[[], None]) -> Obituary | None:
    """Of a ship that had no life before her last battle, its review has said it all. One handed over is not mourned."""
    record = careers.record_of(game.session, game.view, ship)
    end = end_of(record)
    given_away = isinstance(end, ChangedHands) and not end.lines[0].entry.cause.startswith("taken")
    had_a_life = game.view.is_charted or record.totals.actions > 1
    return Obituary(game, record, then) if end and had_a_life and not given_away else None


class RollOfHonour(Page):
    """A record is read only when its row comes into sight."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._rows: Rows[Known] = Rows(self._row, empty="No ship has been lost.", id="roll")
        self._obituary = Panel(self._draw_obituary, id="obituary", classes="box padded")
        self._records: dict[str, ServiceRecord] = {}
        self.panels, self.selectable = (self._rows, self._obituary), (self._rows,)

    def load(self) -> bool:
        self._records.clear()
        self._rows.show(history.the_lost(self.game.view))
        self._rows.entitle("Roll of honour", f"{len(self._rows.items)} lost" if self._rows.items else "")
        return True

    def _record(self, ship: Known) -> ServiceRecord:
        if ship.id not in self._records:
            self._records[ship.id] = careers.record_of(self.game.session, self.game.view, ship.id)
        return self._records[ship.id]

    def _row(self, ship: Known, width: int) -> Line:
        record, totals = self._record(ship), 38 if width > 110 else 0
        name = (self.game.view.full_name(ship), f"bold {colour_of(self.game.view, ship.first_side)}")
        return columns([name, epitaph(record), (in_brief(record), "muted")], [20, width - totals - 22, totals])

    def _draw_obituary(self, width: int, height: int) -> list[Line]:
        ship = self._rows.current
        return obituary_lines(self.game, self._record(ship), width, height) if ship else []

    def before_painting(self) -> None:
        ship = self._rows.current
        self._obituary.entitle(ship.name if ship else "", self.game.view.side_name(ship.first_side) if ship else "")

    def own_keys(self) -> list[Key]:
        ship = self._rows.current
        return [Key("enter", "her story", partial(self.game.open_history, ship.id), "Her story")] if ship else []

    def topic(self) -> str:
        return "A ship's history"
