"""The News tab. The umpire's is labelled, and he can see it as any one player has it."""

from functools import partial
from itertools import islice

from campaign.core.figures import show_date
from campaign.core.names import counted, listed
from campaign.service.readers import names_of, readers_in_words
from campaign.service.umpire import news as service
from campaign.service.umpire.news import Item
from campaign.theatre.model.records import UMPIRE, News
from campaign.theatre.model.standing.notes import EVERYONE
from campaign.theatre.model.turn_state import Truth
from campaign.tui.screens.shared.notes import change_readers, write_note
from campaign.tui.screens.shared.page import Game, Page, replay_word
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, Span, columns, cut, styled, wrap

TRUTHS: dict[Truth, str] = {
    "true": "It is true.",
    "false": "It is a false report.",
    "rumour": "It is only a rumour.",
    "planted": "It was planted, to deceive.",
    "unknown": "It may be a rumour: the save was too old to record that.",
}
ROOM_FOR_A_SECOND_DATE = 110
MOST_SHIPS_IN_DETAIL = 8
"""As many as a result's headline names."""


def headline(news: News) -> Span:
    text = " ".join(news.text.split())
    return (f'"{text}"', "accent") if "note" in news.kind else (text, "bold" if news.kind == "battle" else "")


class NewsPage(Page):
    _as_player = ""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._rows: Rows[Item] = Rows(self._row, self._heading, "Nothing has happened yet. Press n to write a note.")
        self._detail = Panel(self._draw_detail, id="detail", classes="box padded")
        self.panels, self.selectable = (self._rows, self._detail), (self._rows,)

    def load(self) -> bool:
        session, view = self.game.session, self.game.view
        if self._as_player and (view.viewer != UMPIRE or self._as_player not in view.players):
            return False
        self._is_labelled = view.viewer == UMPIRE and view.is_charted and not self._as_player
        if self._as_player:
            self._rows.entitle(f"The news as {view.players[self._as_player].title} has it", "newest first")
            self._rows.show(service.items(session, session.view(f"#{self._as_player}")))
        else:
            self._rows.entitle("The umpire's news" if self._is_labelled else "News and notes", "newest first")
            self._rows.show(service.items(session, view))
        return True

    def _widths(self, width: int) -> list[int]:
        labels = [11 * (width >= ROOM_FOR_A_SECOND_DATE), min(24, width // 7), 7] if self._is_labelled else [0, 0, 0]
        return [-11, *labels, width - 12 - sum(room + 1 for room in labels if room)]

    def _heading(self, width: int) -> Line:
        return columns(["Date", "Arrived", "To", "Truth", "News"], self._widths(width))

    def _row(self, item: Item, width: int) -> Line:
        news, label = item.news, item.label
        day = show_date(news.date), "muted"
        if not label:
            return columns([day, "", "", "", headline(news)], self._widths(width))
        to = listed(hearers := self._hearers(item))
        if len(hearers) > 1 and len(to) > self._widths(width)[2]:
            to = counted(len(item.readers or ()), "player")
        truth = label.truth or "", "muted" if label.truth == "true" else "warn bold"
        arrived = f"due turn {label.due}" if label.due else show_date(label.heard) if label.heard != news.date else ""
        text = styled(("On its way: ", "muted") if label.due else "", headline(news))
        return columns(
            [day, (arrived, "muted"), (to, "muted" if to == "everyone" else ""), truth, text], self._widths(width)
        )

    def _hearers(self, item: Item) -> list[str]:
        readers = item.readers or ()
        return ["everyone"] if EVERYONE in readers else names_of(self.game.view, readers) or ["umpire"]

    def before_painting(self) -> None:
        item, ships = self._rows.current, self.game.view.ships
        about = f", on {ships[item.news.ship].name}" if item and item.news.ship in ships and item.news.ship else ""
        self._detail.entitle(show_date(item.news.date) + about if item else "")

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        if not (item := self._rows.current):
            return []
        remark = wrap(self._remark(item), width) if self._remark(item) else []
        figures = islice(service.figures(self.game.session, self.game.view, item), MOST_SHIPS_IN_DETAIL)
        text = "\n".join(filter(None, [item.news.text, " ".join(figures)]))
        return [*cut(wrap(text, width), max(1, height - len(remark)), width), *remark]

    def _remark(self, item: Item) -> Line:
        label = item.label
        if self._as_player or item.readers is None:
            return []
        if item.note or not label:
            return [(f"This note is for {readers_in_words(self.game.view, item.readers)}.", "muted")]
        if not item.readers:
            return [("No player was told.", "muted")]
        who, day = listed(self._hearers(item)), show_date(label.heard)
        when = f"It will reach {who} in turn {label.due}, {day}. " if label.due else f"It reached {who} on {day}. "
        return [
            (when, "muted"),
            (TRUTHS[label.truth] if label.truth else "", "muted" if label.truth == "true" else "warn"),
        ]

    def own_keys(self) -> list[Key]:
        game, item = self.game, self._rows.current
        news = item.news if item else None
        keys = [Key("n", "note", partial(write_note, game), "Write a note")]
        if news and news.engagement:
            keys.insert(
                0, Key("enter", replay_word(game.view), partial(game.replay, news.engagement), "Replay this battle")
            )
        elif news and news.ship and news.ship in game.view.ships:
            keys.insert(0, Key("enter", "history", partial(game.open_history, news.ship), "Her damage history"))
        if item and item.note and not self._as_player:
            change = partial(change_readers, game, [item.note], item.readers or (), item.news.text)
            keys.append(Key("r", "readers", change, "Say who may read this note"))
        if game.view.viewer == UMPIRE and game.view.sides:
            keys.append(Key("v", "as a player", self._see_as, "See the news as one player has it"))
        return keys

    def _see_as(self) -> None:
        see_as_a_player(self.game, instead_of_this=bool(self._as_player))


class PlayersNews(NewsPage):
    """The umpire's look at what one player has been told."""

    def __init__(self, game: Game, player: str) -> None:
        super().__init__(game)
        self._as_player = player


def see_as_a_player(game: Game, instead_of_this: bool = False) -> None:
    def show(player: str) -> None:
        if instead_of_this:
            game.back()
        game.show_page(PlayersNews(game, player))

    game.open(Picker("The news as it is for", [Option(p.id, p.title) for p in game.view.players.values()]), show)
