"""The questions about prizes: a fleet's standing order, and the fate of a notable one."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from campaign.service.home import spending
from campaign.theatre.model.holdings import HeldPrize, Policy
from campaign.theatre.model.view import View
from campaign.theatre.turn.supply import prizes
from campaign.theatre.views import supply_words as words
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, spread, styled
from campaign.tui.toolkit.words import capital


def raiding_fleets(view: View) -> list[str]:
    sides = [side for side in view.own_sides if prizes.takes_prizes(view, side)]
    return [fleet for fleet in view.squadrons if view.fleets[fleet].side in sides]


def choose_policy(game: Game, fleet: str | None = None) -> None:
    view, fleets = game.view, [fleet] if fleet else raiding_fleets(game.view)
    verb = view.naming.prizes.verb
    if len(fleets) > 1:
        named = [Option(key, view.fleets[key].name, verb(view.squadrons[key][0].policy)) for key in fleets]
        game.open(Picker("Prizes taken by", named), partial(choose_policy, game))
        return
    options = [Option(policy, capital(verb(policy)), meaning) for policy, meaning in words.POLICIES.items()]
    start = list(words.POLICIES).index(view.squadrons[fleets[0]][0].policy)
    picker = Picker(f"Prizes taken by {view.fleets[fleets[0]].name}", options, start)
    game.open(picker, partial(spending.set_policy, game.session, fleets[0]))


def notable_prizes(view: View) -> list[tuple[str, HeldPrize]]:
    """Each that waits for a person's word, with its side."""
    sides = view.own_sides if view.phase == "orders" else ()
    return [(side, held) for side in sides for held in prizes.waiting_prizes(view, side)]


class PrizeDialog(Dialog[Policy]):
    """It opens unasked, so it has no field that would swallow a key meant for Home."""

    def __init__(self, view: View, held: HeldPrize, advised: Policy) -> None:
        super().__init__(f"A prize: {words.prize_heading(view, held)}")
        self._view, self._held, self._advised = view, held, advised
        self._choices = list(prizes.choices(view, held))
        self._rows: Rows[Policy] = Rows(self._row, classes=None)
        self._rows.show(self._choices, self._choices.index(advised))

    def body(self) -> Iterable[Widget]:
        yield self._rows

    def buttons(self) -> dict[str, str]:
        return {"enter": "choose", "escape": "look around"}

    def _row(self, policy: Policy, width: int) -> Line:
        verb = capital(self._view.naming.prizes.verb(policy))
        name = styled((f"{self._choices.index(policy) + 1} ", "accent"), (f"{verb:<6}", "bold"))
        advice = "suggested" if policy == self._advised else "", "accent"
        return spread(styled(name, words.prize_outcome(self._view, self._held, policy)), advice, width)

    def keys(self) -> list[Key]:
        assert self._rows.current
        return [
            Key("enter", "choose", partial(self.answer, self._rows.current), repeats=False),
            *(Key(str(n), "", partial(self.answer, policy)) for n, policy in enumerate(self._choices, 1)),
            *self._rows.keys("select"),
            Key(BACK, "look around first", self.close),
            Key("q", "quit", self.app.exit),
        ]


def ask_about_prize(game: Game, side: str, held: HeldPrize) -> None:
    def settle(policy: Policy) -> None:
        spending.settle_prize(game.session, side, held, policy)
        game.carry_on()

    game.open(PrizeDialog(game.view, held, spending.suggested_fate(game.session, side, held)), settle)
