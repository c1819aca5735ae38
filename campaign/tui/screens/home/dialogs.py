"""The questions that a charted campaign asks: suggestions, and the curtain between two players."""

from collections.abc import Callable, Iterable

from textual.widget import Widget

from campaign.ai.admirals import Advice
from campaign.ai.convoys import is_on_guard
from campaign.core.errors import Illegal
from campaign.core.figures import show_date
from campaign.service.home import fleet_orders
from campaign.theatre.model.records import SHARED
from campaign.theatre.model.standing.convoys import in_play
from campaign.theatre.model.view import View
from campaign.theatre.turn.orders import judge_ahead
from campaign.theatre.views.alerts import alerts
from campaign.theatre.views.convoys import sent_to
from campaign.theatre.views.ship_status import order_words
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.picker import Checklist, Option
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, styled, wrap
from campaign.tui.toolkit.words import capital

LONG_PASSAGE = 4


def _in_words(view: View, advice: Advice) -> Line:
    """A long passage is the main cost of an order, so it comes before the reason."""
    turns = judge_ahead(view, view.fleets[advice.fleet], advice.order).turns
    return styled(
        capital(order_words(view, advice.order)),
        (f" ({turns} turns)" if turns > 1 else "", "warn" if turns >= LONG_PASSAGE else ""),
        (f": {advice.reason.removeprefix('mission: ')}", "muted"),
    )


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

    options = [Option(a, view.fleet_title(view.fleets[a.fleet]), _in_words(view, a)) for a in changes]
    # A fleet that has been sent to a convoy is called off only on purpose, unless it is a raider in trouble.
    sent = {fleet.id for sailing in in_play(view) for fleet in sent_to(view, sailing)}
    usual = [a for a in changes if not (a.order.route and is_on_guard(view, view.fleets[a.fleet]))]
    ticked = [a for a in usual if a.fleet in calling] or [a for a in usual if a.fleet not in sent]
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
        name = (view.player_name(view.viewer), f"bold {colour_of(view, view.side)}")
        everyone = "Both players" if view.is_a_duel else "Everyone"
        words = f"{everyone} may look now." if view.viewer == SHARED else styled("Pass the keyboard to ", name, ".")
        return [[], *wrap(words, width), [], [(f"{show_date(view.today)}, turn {view.turn}", "muted")], []]

    def keys(self) -> list[Key]:
        return [Key("enter", "lift the curtain", self._lift, repeats=False), Key("q", "quit", self.app.exit)]

    def _lift(self) -> None:
        self.shell.close()
        self._lifted()
