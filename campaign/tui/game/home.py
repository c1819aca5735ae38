"""The Home tab."""

from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from campaign.core.figures import show_date
from campaign.core.names import counted, listed, short_name
from campaign.service import history
from campaign.theatre.records import News
from campaign.tui.battle.starting import start_engagement
from campaign.tui.game import commands, editing
from campaign.tui.game.needs import Need, needs
from campaign.tui.game.news import headline
from campaign.tui.game.page import Page
from campaign.tui.game.roster import Roster
from campaign.tui.keys import Key
from campaign.tui.widgets.ink import Line, fit, ink, wrap
from campaign.tui.widgets.panel import Panel
from campaign.tui.widgets.rows import Rows
from campaign.tui.words import ago

if TYPE_CHECKING:
    from campaign.tui.game.screen import GameScreen

HEADLINES = 24


class HomePage(Page):
    def __init__(self, game: "GameScreen") -> None:
        super().__init__(game)
        self._greeting = Panel(self._draw_greeting, classes="snug padded")
        self._calendar = Panel(self._draw_calendar, classes="box padded column")
        self._needs: Rows[Need] = Rows(lambda need, _: (need.text, "" if need.urgent else "muted"), id="needs")
        self._news = Panel(self._draw_news, classes="box")
        self._news.entitle("News")
        self._roster = Roster(game, tree=False, id="home-roster")
        self._roster.entitle("Fleets")
        self.panels = (self._greeting, self._calendar, self._needs, self._news, self._roster)
        self.selectable = (self._needs, self._roster)
        self._headlines: list[News] = []
        self._note: News | None = None

    def compose(self) -> ComposeResult:
        yield self._greeting
        yield Horizontal(self._calendar, Vertical(self._needs, self._news, id="home-side"))
        yield self._roster

    def load(self) -> bool:
        game, view, was = self.game, self.game.view, self._needs.current
        self._headlines = history.latest_news(game.session, view, HEADLINES)
        self._note = history.last_note(game.session, view)
        found = needs(game)
        # Someone who is ending turn after turn stays on that line, unless something has come up.
        ending = was and was.verb == "end turn" and not any(need.urgent for need in found)
        self._needs.show(found, len(found) - 1 if ending else 0)
        self._needs.entitle("Needs you", str(sum(need.urgent for need in found) or ""))
        self._calendar.entitle(view.charter.title, game.session.path.stem)
        self._roster.load()
        return True

    def _draw_greeting(self, width: int, height: int) -> list[Line]:
        note = ink(("Your note: ", "muted"), headline(self._note)) if self._note else []
        return [fit(ink((f"Last played {ago(self.game.last_played)}. ", "muted"), note), width)]

    def _draw_calendar(self, width: int, height: int) -> list[Line]:
        view = self.game.view
        pace = f"A turn is {counted(view.days_a_turn, 'day')}. A dock mends {counted(view.dock_rate, 'point')} a turn."
        lines = [ink((show_date(view.today), "accent bold"), f"  turn {view.turn}"), *wrap((pace, "muted"), width), []]
        ready: dict[str, list[str]] = {}
        for ship in sorted((ship for ship in view.ships.values() if ship.docked), key=view.ready_date):
            ready.setdefault(show_date(view.ready_date(ship), year=False), []).append(short_name(ship.name))
        for day, names in ready.items():
            lines += wrap(ink((f"{day:>6} ", "muted"), f"{listed(names[:9])} out of dock"), width, 7)
        advice = "Send ships into an engagement with f, dock the damaged with d, and move the date on with w."
        return lines if ready else lines + wrap(view.charter.briefing or advice, width)

    def _draw_news(self, width: int, height: int) -> list[Line]:
        lines = []
        for news in self._headlines[:height]:
            day, *rest = wrap(headline(news), width - 8)[:3]
            lines += [ink((f"{show_date(news.date, year=False):>6} ", "muted"), day), *(ink(" " * 7, r) for r in rest)]
        return lines or [[(" Nothing yet.", "muted")]]

    def own_keys(self) -> list[Key]:
        game, need = self.game, self._needs.current
        keys = [Key("space", "", self._next_need, "The next thing that needs you")]
        if self.active is self._needs and need:
            keys += [
                Key("enter", need.verb, need.run),
                Key("w", "wait", partial(commands.wait, game), "Wait until something happens"),
                Key("f", "fight", partial(start_engagement, game), "Fight: send ships into an engagement"),
                Key("a", "add", partial(editing.add, game), "Add a ship, a fleet or a side"),
                Key("n", "note", partial(commands.write_note, game), "Write a note"),
                Key("e", "calendar", partial(commands.set_calendar, game)),
            ]
        return keys

    def _next_need(self) -> None:
        if self.active is self._needs:
            self._needs.go_to((self._needs.cursor + 1) % len(self._needs.items))
        self.activate(self._needs)

    def topic(self) -> str:
        return "Open campaigns"
