"""What a side's funds can buy, what they have bought, and how the neutrals regard it."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from campaign.core.errors import Illegal
from campaign.core.figures import signed
from campaign.core.names import counted
from campaign.service.home import spending
from campaign.theatre.model.view import View
from campaign.theatre.turn.purchases.base import Purchase
from campaign.theatre.turn.purchases.registry import PURCHASE_KINDS, check_ware, for_sale
from campaign.theatre.views import supply_words as words
from campaign.theatre.views.ship_status import whereabouts
from campaign.tui.screens.chart import stakes
from campaign.tui.screens.chart.panel import ChartPanel
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.screens.ships.repairs import open_repairs
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, columns, cut, styled, tinted, wrap
from campaign.tui.toolkit.words import capital

NAME_WIDTH, WIDE_NAME_WIDTH, PRICE_WIDTH = 28, 40, 5
TURNS_OF_REMINDING = 4


def can_spend(view: View) -> bool:
    return bool(view.is_charted and view.chart_rules.funds and view.phase == "orders" and view.own_sides)


def funds_in_brief(view: View) -> str:
    """Such as "funds 6", with the sides' names for an umpire."""
    if not (view.chart_rules.funds and view.side_states):
        return ""
    named = len(view.side_states) > 1
    purses = (f"{view.side_name(s.id)} {s.funds}" if named else str(s.funds) for s in view.side_states.values())
    return f"funds {', '.join(purses)}"


def can_afford_a_ship(view: View) -> bool:
    """It takes many turns to save for one, by when the funds are easily forgotten. The reminder does not last."""
    if not can_spend(view):
        return False
    kind, side = PURCHASE_KINDS["ship"], view.own_sides[0]
    funds, rules = view.side_states[side].funds, view.chart_rules.funds
    lately = funds - TURNS_OF_REMINDING * max(1, rules.a_turn.get(side, 0) if rules else 0)
    return any(max(0, lately) < kind.price(view, ware) <= funds for ware in kind.wares(view, side))


def open_spending(game: Game) -> None:
    game.show_page(SpendingPage(game))


class SpendingPage(Page):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._side = game.view.own_sides[0]
        self._wares: Rows[Purchase] = Rows(self._row, self._heading, "Nothing is for sale.", id="wares")
        self._detail = Panel(self._draw_detail, id="ware", classes="padded")
        self._in_hand = Panel(self._draw_in_hand, classes="box padded column")
        self._goodwill = Panel(self._draw_goodwill, id="goodwill", classes="box padded")
        self._chart = ChartPanel(lambda area: None)
        self._below = [self._in_hand, *([self._goodwill] if game.view.chart_rules.neutrals else ())]
        self.panels, self.selectable = (self._wares, self._detail, self._chart, *self._below), (self._wares,)

    def compose(self) -> ComposeResult:
        yield self._wares
        yield self._detail
        yield Horizontal(self._chart, Container(*self._below, id="accounts"))

    def load(self) -> bool:
        view, side = self.game.view, self._side
        if not can_spend(view) or side not in view.side_states:
            return False
        is_new, wares = not self._wares.items, for_sale(view, side)
        self._wish = spending.suggestion(self.game.session, side)
        self._refusals = {ware: self._refusal(ware) for ware in wares}
        self._wares.show(wares, next((n for n, ware in enumerate(wares) if is_new and self._is_wished(ware)), None))
        title = f"{view.side_name(side)}: funds {view.side_states[side].funds}"
        self._wares.entitle(title, words.sources_of_funds(view, side))
        self._chart.show(view.chart, stakes.stakes(view), stakes.in_play(view))
        self._chart.entitle(view.definition.title, stakes.LEGEND_WITH_PURCHASES)
        self._in_hand.entitle("In hand")
        self._goodwill.entitle("Goodwill", "stay, coal and dock")
        return True

    def _refusal(self, ware: Purchase) -> str:
        try:
            check_ware(self.game.view, ware)
        except Illegal as refusal:
            return str(refusal)
        return ""

    def _is_wished(self, ware: Purchase) -> bool:
        return bool(self._wish and (ware.kind, ware.item) == (self._wish.purchase.kind, self._wish.purchase.item))

    def _widths(self, width: int) -> list[int]:
        name = NAME_WIDTH if width < 100 else WIDE_NAME_WIDTH
        return [name, -PRICE_WIDTH, width - name - PRICE_WIDTH - 2]

    def _heading(self, width: int) -> Line:
        return columns(["For sale", "Price", " What it does"], self._widths(width))

    def _row(self, ware: Purchase, width: int) -> Line:
        view, kind = self.game.view, PURCHASE_KINDS[ware.kind]
        price, name = kind.price(view, ware), capital(kind.words(view, ware).removeprefix("the "))
        cost = (f"({price})", "") if self._refusals[ware] else (f"{price} ", "accent bold")
        line = columns([name, cost, f" {capital(kind.brief(view, ware))}"], self._widths(width))
        return tinted(line, "muted" if self._refusals[ware] else "")

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        if not (ware := self._wares.current):
            return []
        view, kind = self.game.view, PURCHASE_KINDS[ware.kind]
        lines = wrap(kind.meaning(view, ware), width)
        if self._refusals[ware]:
            return lines + wrap((self._refusals[ware], "warn"), width)
        if self._wish and self._is_wished(ware):
            advice = f"{kind.words(view, self._wish.purchase)}: {self._wish.reason}."
            return lines + wrap(styled(("Suggested: ", "accent"), advice), width)
        return lines

    def _draw_in_hand(self, width: int, height: int) -> list[Line]:
        lines = [line for told in words.in_hand(self.game.view, self._side) for line in wrap(told, width, 1)]
        return cut(lines, height, width) if lines else [[("Nothing.", "muted")]]

    def _draw_goodwill(self, width: int, height: int) -> list[Line]:
        view, lines = self.game.view, []
        name_width = min(14, max(map(len, view.chart.powers), default=0))
        for power in view.chart.powers:
            level = view.side_states[self._side].goodwill.get(power, 0)
            has_a_dock = any(h.dock and h.power == power for h in view.chart.harbours.values())
            figure = signed(level), "good" if level > 0 else "bad" if level else ""
            terms = f" {words.welcome(view, level, has_a_dock)}", "muted"
            lines.append(columns([power, figure, terms], [name_width, -2, width - name_width - 4]))
        return cut(lines, height, width)

    def own_keys(self) -> list[Key]:
        keys, sides = [], self.game.view.own_sides
        if ware := self._wares.current:
            label = "buy" if PURCHASE_KINDS[ware.kind].is_paid_at_once else "her repairs"
            keys.append(Key("enter", label, partial(self._choose, ware), "Buy this", repeats=False))
        if len(sides) > 1:
            other = sides[(sides.index(self._side) + 1) % len(sides)]
            keys.append(Key("tab", "other side", partial(self._turn_to, other), "Spend the other side's funds"))
        return [*keys, Key("b", "", self.game.back)]

    def _turn_to(self, side: str) -> None:
        self._side = side
        self.load()

    def _choose(self, ware: Purchase) -> None:
        """Asks for the ship and then the place, where there is a choice."""
        view, kind = self.game.view, PURCHASE_KINDS[ware.kind]
        if not kind.is_paid_at_once:
            open_repairs(self.game, view.ships[ware.ship])
            return
        check_ware(view, ware)
        if len(ships := kind.ships(view, ware)) == 1:
            self._choose_place(ware._replace(ship=ships[0]))
            return
        options = [
            Option(ware._replace(ship=key), view.names[key], whereabouts(view, view.ships[key])) for key in ships
        ]
        start = ships.index(self._wish.purchase.ship) if self._wish and self._is_wished(ware) else 0
        self.game.open(Picker(f"{capital(kind.words(view, ware))}: which ship?", options, start), self._choose_place)

    def _choose_place(self, ware: Purchase) -> None:
        view, kind = self.game.view, PURCHASE_KINDS[ware.kind]
        if (places := kind.places(view, ware)) == [""]:
            self._buy(ware)
            return
        fleets = [view.fleets[key] for key in view.squadrons if view.fleets[key].side == ware.side]
        fleets = [view.fleets[view.ships[ware.ship].fleet]] if ware.ship else fleets
        ways = {
            key: min(
                ((len(view.chart.routes(f.area)[view.chart.harbours[key].area]), f.name) for f in fleets),
                default=(0, ""),
            )
            for key in places
        }
        places = sorted(places, key=ways.__getitem__)
        options = [
            Option(ware._replace(place=key), view.naming.place(key), self._about(key, *ways[key])) for key in places
        ]
        start = places.index(self._wish.purchase.place) if self._wish and self._is_wished(ware) else 0
        self.game.open(Picker(f"{capital(kind.words(view, ware))}: where?", options, start), self._buy)

    def _about(self, harbour: str, legs: int, fleet: str) -> str:
        chart = self.game.view.chart
        area = chart.areas[chart.harbours[harbour].area]
        away = fleet and (f"{legs} from {fleet}" if legs else f"{fleet} is here")
        is_heard = chart.harbours[harbour].kind != "anchorage"
        return ", ".join(filter(None, [area.label, away, f"news in {counted(area.news_delay, 'turn')}" * is_heard]))

    def _buy(self, purchase: Purchase) -> None:
        self.game.say(f"Paid for {spending.buy(self.game.session, purchase)}. Press u to undo.")

    def topic(self) -> str:
        return "Funds"
