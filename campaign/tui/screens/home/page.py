"""The Home tab."""

from collections import Counter
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from campaign.core.figures import show_date
from campaign.core.names import counted
from campaign.service.club import post
from campaign.service.ships import history
from campaign.theatre.model.records import News, Ship
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.model.view import View
from campaign.theatre.views.situation import early_end, situation
from campaign.tui.screens.chart import stakes
from campaign.tui.screens.chart.danger import DangerLayer
from campaign.tui.screens.chart.panel import ChartPanel
from campaign.tui.screens.club.counters import CountersLine
from campaign.tui.screens.club.table_pack import pack_key
from campaign.tui.screens.home import commands, convoys
from campaign.tui.screens.home.calendar import calendar_lines
from campaign.tui.screens.home.guide import CampaignGuide
from campaign.tui.screens.home.leaving import aim_in_brief
from campaign.tui.screens.home.needs import END_TURN, Need, needs
from campaign.tui.screens.home.spending import funds_in_brief
from campaign.tui.screens.news.page import headline
from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.screens.ships import fleets
from campaign.tui.screens.ships.roster import Roster
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, Span, cut, fit, styled, wrap
from campaign.tui.toolkit.words import ago

HEADLINES = 16


def _score_in_brief(view: View, side: str) -> str:
    rate = view.chart_rules.contact.points_a_turn.get(side) if view.chart_rules.contact else 0
    return f"{view.side_name(side)} {score_of(view, side).total}" + (f" (+{rate:g} a turn)" if rate else "")


def _missions_in_brief(view: View) -> list[Line]:
    in_hand = [one for state in view.side_states.values() for one in state.missions if len(view.side_states) == 1]
    cards = [view.chart_rules.missions[one.card] for one in in_hand]
    return [
        styled((f"! by turn {one.due} ", "accent"), card.title, (f" ({counted(card.reward, 'point')})", "muted"))
        for one, card in zip(in_hand, cards, strict=True)
    ]


def _early_end(view: View) -> list[Line]:
    return [styled((warning, "warn"))] if (warning := early_end(view)) else []


class HomePage(Page):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._greeting = Panel(self._draw_greeting, classes="snug padded")
        self._chart = ChartPanel(self._pick_area) if game.view.is_charted else None
        self._main = self._chart or Panel(
            lambda width, _: calendar_lines(game.view, width), classes="box padded column"
        )
        self._needs: Rows[Need] = Rows(lambda need, _: (need.text, need.roles), empty="Nothing.", id="needs")
        self._news = Panel(self._draw_news, classes="box")
        self._roster = Roster(game, id="home-roster")
        self._counters = CountersLine(game)
        self.panels = (self._greeting, self._main, self._needs, self._news, self._counters, self._roster)
        self.selectable = (self._needs, self._roster)
        self._headlines: list[News] = []
        self._note: News | None = None
        self._fresh = 0
        self._danger = DangerLayer(game)
        self._guide = CampaignGuide(launcher(game.shell).preferences)

    def compose(self) -> ComposeResult:
        yield self._greeting
        yield Horizontal(self._main, Vertical(self._needs, self._news, id="home-side"))
        yield from (self._counters, self._roster)

    def load(self) -> bool:
        game, view, was = self.game, self.game.view, self._needs.current
        self._note, self._since_note = history.last_note(game.session, view)
        self._headlines = history.latest_news(game.session, view, HEADLINES)
        self._fresh = history.count_fresh_news(game.session, view)
        found = needs(game)
        urgent = sum(need.roles != "muted" and not need.can_wait for need in found)
        first = next((n for n, need in enumerate(found) if not need.can_wait), 0)
        # Someone who is ending turn after turn stays on that line, unless something has come up.
        self._needs.show(found, len(found) - 1 if was and was.verb == END_TURN and not urgent else first)
        missing = Counter(view.fleets[need.fleet].side for need in found if need.fleet and len(view.side_states) > 1)
        by_side = ", ".join(f"{view.side_name(side)} {count}" for side, count in missing.items())
        self._needs.entitle("Needs you", by_side or str(urgent or ""))
        self._news.entitle("News")
        self._counters.load()
        self._roster.load()
        self._roster.entitle("Fleets")
        if not self._chart:
            self._main.entitle(view.definition.title, game.session.path.stem)
        else:
            self._stakes, self._focus = stakes.stakes(view), stakes.in_play(view)
            if view.side_states:
                scores = (_score_in_brief(view, side) for side in view.sides)
                known = "Score as far as you know" if len(view.sides) == 2 else "Known score"
                self._roster.entitle(
                    " · ".join(filter(None, ["Fleets", funds_in_brief(view)])),
                    f"{known if len(view.side_states) == 1 else 'Score'}: {', '.join(scores)}",
                )
        return True

    @property
    def _fleet(self) -> str | None:
        """The fleet under the cursor."""
        if self.active is self._roster:
            return ship.fleet if isinstance(ship := self._roster.current, Ship) else None
        return need.fleet if (need := self._needs.current) else None

    def before_painting(self) -> None:
        if self._chart:
            view, overlay = self.game.view, self._stakes._replace(danger=self._danger.shown)
            if fleet := view.fleets.get(self._fleet or ""):
                overlay = stakes.with_route(overlay, (fleet.area, *fleet.order.route), fleet.area)
            self._chart.show(view.chart, overlay, self._focus)
            self._chart.caption(
                stakes.titles(view), [self._danger.legend] if self._danger.legend else stakes.legends(view)
            )

    def _pick_area(self, area: str) -> None:
        view = self.game.view
        if fleet := next((fleet for fleet in view.squadrons if view.fleets[fleet].area == area), None):
            self.game.open_orders(fleet)

    def _draw_greeting(self, width: int, height: int) -> list[Line]:
        since = (f" {counted(self._since_note, 'item')} of news since.", "muted") if self._since_note else ""
        note = styled(("Your note: ", "muted"), headline(self._note), since) if self._note else []
        is_resumed = self.game.is_untouched and self.game.session.head.id > 1
        away = f"Last played {ago(self.game.last_played)}. " if is_resumed else ""
        lines = [fit(styled((away, "muted"), note), width)] if away or note else []
        if lesson := self._guide.lesson(self.game.view):
            lines += wrap(styled(("Guide: ", "accent bold"), (lesson, "accent"), (" g turns it off.", "muted")), width)
        return lines

    def _draw_news(self, width: int, height: int) -> list[Line]:
        view, lines = self.game.view, []
        if self._chart and self.game.is_untouched and view.turn > 1:
            lines += [line for text in situation(view) for line in wrap((text, "bold"), width, 1)]
        told = [
            cut(wrap(styled(self._dateline(number), headline(news)), width, 1), 3, width)
            for number, news in enumerate(self._headlines[:height])
        ]
        missions = [*_early_end(view), *convoys.in_brief(view), *_missions_in_brief(view)] if self._chart else []
        standing = [line for words in missions for line in wrap(words, width, 2)]
        standing += aim_in_brief(view, width) if self._chart else []
        # What has just happened must not be pushed out by what the player knows already.
        if view.turn > 1 and len(lines) + len(standing) + sum(map(len, told[: self._fresh])) > height:
            standing = [fit(words, width) for words in missions]
        lines += [*standing, *(line for item in told for line in item)]
        if self._chart and (view.turn == 1 or not lines):
            lines += wrap((view.definition.briefing, "muted"), width)
        return cut(lines or [[(" Nothing yet.", "muted")]], height, width)

    def _dateline(self, number: int) -> Span:
        return f"{show_date(self._headlines[number].date, year=False)} ", "accent" if number < self._fresh else "muted"

    def own_keys(self) -> list[Key]:
        game, need = self.game, self._needs.current
        keys = [Key("space", "", self._next_need, "The next thing that needs you")]
        if self._chart and game.view.side:
            keys.append(Key("g", "", lambda: game.say(self._guide.switch()), "Turn the guide on or off"))
        looking = [*self._danger.keys(), self._chart.zoom_key()] if self._chart else []
        if self.active is not self._needs:
            return keys + [key._replace(label="") for key in looking]
        if need:
            keys.append(Key("enter", need.verb, need.run, repeats=False))
        if need and need.battle:
            keys.append(pack_key(game, need.battle))
        if self._fleet:
            keys.append(Key("o", "", partial(game.open_orders, self._fleet)))
            keys.append(Key("m", "", partial(fleets.regroup, game, game.view.fleets[self._fleet])))
        else:
            keys.append(Key("m", "", self._choose_a_ship))
        labels = {
            "w": "wait",
            **({"p": "post"} if post.is_by_post(game.session) else {}),
            "s": "suggest",
            "o": "orders",
            "M": "missions",
            "W": "who" if self._chart and not game.view.is_a_duel else "",
            "b": "buy",
            "f": "fight",
            "a": "add",
            "t": "result",
            "A": "aim",
            "x": "export",
            "n": "note",
            "!": "umpire" if self._chart else "",
        }
        keys += [key._replace(label=labels[key.keys]) for key in commands.everywhere(game) if key.keys in labels]
        return keys + looking if self._chart else [*keys, Key("e", "calendar", partial(commands.set_calendar, game))]

    def _choose_a_ship(self) -> None:
        self.activate(self._roster)
        self.game.say("Choose a ship, and press m again to move her to another fleet.")

    def _next_need(self) -> None:
        if self.active is self._needs:
            self._needs.go_to((self._needs.cursor + 1) % max(1, len(self._needs.items)))
        self.activate(self._needs)

    def topic(self) -> str:
        return "On the chart" if self._chart else "Open campaigns"
