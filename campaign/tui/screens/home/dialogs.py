"""The questions that a charted campaign asks: contacts, suggestions, and the curtain between two players."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product

from textual.widget import Widget

from campaign.ai.admirals import Advice
from campaign.core.errors import Illegal
from campaign.core.figures import show_date
from campaign.service.battle.battles import meeting
from campaign.service.home import fleet_orders, turns
from campaign.theatre.model.records import SHARED
from campaign.theatre.model.turn_state import Stance
from campaign.theatre.model.view import Encounter, View
from campaign.theatre.turn.contacts import chase_speed
from campaign.theatre.views.alerts import alerts
from campaign.theatre.views.ship_status import order_words
from campaign.tui.screens.battle.chances import show_chances
from campaign.tui.screens.shared import choices
from campaign.tui.screens.shared.cards import colour_of, hull_gauge
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.dialogs.picker import Checklist, Option
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import LONGEST_GAUGE, Line, columns, styled, wrap
from campaign.tui.toolkit.words import capital, percent

MOST_SHIPS_SHOWN = 6


class ContactDialog(Dialog[Stance]):
    def __init__(self, game: Game, encounter: Encounter) -> None:
        view = game.view
        super().__init__(f"{view.side_name(encounter.side)}: enemy in sight, {view.chart.areas[encounter.area].name}")
        self._game, self._encounter = game, encounter
        self._advised = fleet_orders.suggested_stance(game.session, encounter)
        self._rows: Rows[Stance] = Rows(self._row, classes=None)
        self._rows.show(["fight", "run"], int(self._advised == "run"))

    def body(self) -> Iterable[Widget]:
        return Panel(self._draw_ships, classes="snug"), self._rows

    def buttons(self) -> dict[str, str]:
        return {"f": "fight", "r": "run", "c": "chances", "escape": "look around first"}

    def _draw_ships(self, width: int, height: int) -> list[Line]:
        view, met = self._game.view, self._encounter
        lines = [
            columns(
                [
                    (view.full_name(ship), colour_of(view, ship.side)),
                    hull_gauge(view, ship),
                    (choices.guns_in_brief(view.rules, ship.card, ship.damage), "muted"),
                ],
                [18, LONGEST_GAUGE + 1, width - LONGEST_GAUGE - 21],
            )
            for ids in (met.ours, met.theirs)
            for ship in filter(None, map(view.known, ids[:MOST_SHIPS_SHOWN]))
        ]
        return [*lines, [] if view.may_edit else [("The enemy's damage is as you last saw it.", "muted")], []]

    def _row(self, stance: Stance, width: int) -> Line:
        view, met = self._game.view, self._encounter
        ours = min(chase_speed(view, view.ships[ship]) for ship in met.ours)
        theirs = max((view.rules.speed(s.card, s.damage) for s in filter(None, map(view.known, met.theirs))), default=0)
        clear = sum(a + ours > b + theirs for a, b in product(range(6), repeat=2)) / 36
        at_anchor = any(view.fleets[view.ships[ship].fleet].harbour for ship in met.ours)
        run = "at anchor you cannot slip away" if at_anchor else f"about {percent(clear)} to get clear, for 1 coal"
        about = "if they run, you give chase" if stance == "fight" else run
        return styled(
            (f"{stance.title():<7}", "bold"),
            (about, "muted"),
            ("  suggested" if stance == self._advised else "", "accent"),
        )

    def keys(self) -> list[Key]:
        stance = self._rows.current
        assert stance
        return [
            Key("enter", stance, partial(self.answer, stance), repeats=False),
            Key("f", "", partial(self.answer, "fight")),
            Key("r", "", partial(self.answer, "run")),
            *self._rows.keys("select"),
            Key("c", "chances", lambda: show_chances(self.shell, meeting(self._game.view, self._encounter))),
            Key(BACK, "look around first", self.close),
            Key("q", "quit", self.app.exit),
        ]


def ask_about(game: Game, met: Encounter) -> None:
    def decide(stance: Stance) -> None:
        game.move_on(partial(turns.plan_decision, game.session, met.side, met.area, stance))

    game.open(ContactDialog(game, met), decide)


def suggest_orders(game: Game) -> None:
    view = game.view
    changes = [
        advice for advice in fleet_orders.suggestions(game.session) if advice.order != view.fleets[advice.fleet].order
    ]
    if not changes:
        raise Illegal("Your staff would change nothing.")
    calling = {call.fleet.id for call in alerts(view)}

    def give(chosen: list[Advice]) -> None:
        fleet_orders.give_orders(game.session, {advice.fleet: advice.order for advice in chosen})

    options = [
        Option(
            a,
            view.fleet_title(view.fleets[a.fleet]),
            styled(capital(order_words(view, a.order)), (f": {a.reason}", "muted")),
        )
        for a in changes
    ]
    ticked = [advice for advice in changes if advice.fleet in calling] or changes
    game.open(Checklist("Suggested orders", options, ticked), give)


class Curtain(KeyedScreen[None]):
    """Hides the whole screen while the keyboard changes hands."""

    def __init__(self, view: View, lifted: Callable[[], None]) -> None:
        super().__init__()
        self._view, self._lifted = view, lifted

    def parts(self) -> Iterable[Widget]:
        yield Panel(self._draw, id="curtain", classes="box padded")

    def _draw(self, width: int, height: int) -> list[Line]:
        view = self._view
        name = (view.side_name(view.viewer), f"bold {colour_of(view, view.viewer)}")
        words = "Both players may look now." if view.viewer == SHARED else styled("Pass the keyboard to ", name, ".")
        return [[], *wrap(words, width), [], [(f"{show_date(view.today)}, turn {view.turn}", "muted")], []]

    def keys(self) -> list[Key]:
        return [Key("enter", "lift the curtain", self._lift, repeats=False), Key("q", "quit", self.app.exit)]

    def _lift(self) -> None:
        self.shell.close()
        self._lifted()
