"""The News tab."""

from functools import partial

from campaign.core.figures import show_date
from campaign.service.ships import history
from campaign.theatre.model.records import News
from campaign.tui.screens.shared.notes import write_note
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, Span, columns, wrap


def headline(news: News) -> Span:
    text = " ".join(news.text.split())
    return (f'"{text}"', "accent") if "note" in news.kind else (text, "bold" if news.kind == "battle" else "")


class NewsPage(Page):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._rows: Rows[News] = Rows(self._row, empty="Nothing has happened yet. Press n to write a note.")
        self._rows.entitle("News and notes", "newest first")
        self._detail = Panel(self._draw_detail, id="detail", classes="box padded")
        self.panels, self.selectable = (self._rows, self._detail), (self._rows,)

    def load(self) -> bool:
        self._rows.show(history.news(self.game.session, self.game.view))
        return True

    def _row(self, news: News, width: int) -> Line:
        return columns([(show_date(news.date), "muted"), headline(news)], [-11, width - 12])

    def before_painting(self) -> None:
        news, ships = self._rows.current, self.game.view.ships
        about = f", on {ships[news.ship].name}" if news and news.ship and news.ship in ships else ""
        self._detail.entitle(show_date(news.date) + about if news else "")

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        return wrap(news.text, width) if (news := self._rows.current) else []

    def own_keys(self) -> list[Key]:
        game, news = self.game, self._rows.current
        keys = [Key("n", "note", partial(write_note, game), "Write a note")]
        if news and news.engagement:
            keys.insert(0, Key("enter", "replay", partial(game.replay, news.engagement), "Replay this battle"))
        elif news and news.ship and news.ship in game.view.ships:
            keys.insert(0, Key("enter", "history", partial(game.open_history, news.ship), "Her damage history"))
        return keys
