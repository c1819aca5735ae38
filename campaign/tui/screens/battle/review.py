"""The before-and-after review that ends every engagement."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.widget import Widget

from campaign.core.figures import show_date
from campaign.core.names import counted
from campaign.rules.battle import Standing
from campaign.rules.ruleset import Rules
from campaign.rules.setup import CardT, Combatant, StartT
from campaign.service.battle import battles
from campaign.theatre.battles.engagements import changes
from campaign.theatre.model.records import Engagement
from campaign.tui.screens.battle.log import log_lines
from campaign.tui.screens.club.exporting import export
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.scrolling import DIALOG_FRAME, Scroll
from campaign.tui.toolkit.styled_text import LONGEST_GAUGE, NO_BREAK, Line, columns, gauge, side_role, styled, wrap

LONG_LIST = 14


def before_and_after(rules: Rules, engagement: Engagement, width: int) -> list[Line]:
    def rows(ship: Combatant[CardT, StartT], end: Standing) -> list[Line]:
        name = engagement.setup.full_name(engagement.setup.ships.index(ship))
        before, after = rules.hull(ship.card, ship.damage), rules.hull(ship.card, end.damage)
        bar = gauge(after, rules.hull(ship.card), rules.critical_point(ship.card), fresh=max(0, before - after))
        head = columns([(name, side_role(ship.side)), bar, f"{before} → {after}"], [20, LONGEST_GAUGE + 1, 8])
        words = ", ".join(changes(rules, engagement, ship, end)).replace(" to ", f"{NO_BREAK}→{NO_BREAK}")
        first, *rest = wrap((words, "" if end.fate == "afloat" else "bad bold"), width - 44)
        return [styled(head, " ", first), *(styled(" " * 44, line) for line in rest)]

    ends = list(zip(engagement.setup.ships, engagement.standings, strict=True))
    unhurt = [ship for ship, end in ends if end.present and end.damage == ship.damage]
    if len(ends) <= LONG_LIST:
        unhurt = []
    lines = [line for ship, end in ends if ship not in unhurt for line in rows(ship, end)]
    return lines + ([[(f"{counted(len(unhurt), 'other ship')} came through unhurt.", "muted")]] if unhurt else [])


class Review(Dialog[None]):
    def __init__(self, game: Game, engagement: Engagement) -> None:
        super().__init__(f"{engagement.title}: {engagement.place}, {show_date(engagement.date)}")
        self._game, self._engagement = game, engagement
        fight = battles.load(game.session, engagement.id)
        self._events = fight.events if fight.battle.verdict(fight.position) else []
        self._scroll = Scroll(self._draw)

    def body(self) -> Iterable[Widget]:
        yield self._scroll

    def _draw(self, width: int) -> list[Line]:
        engagement, room = self._engagement, self.app.size.height - DIALOG_FRAME
        lines = [*wrap((f"{engagement.result}.", "accent bold"), width), []]
        lines += before_and_after(self._game.view.rules, engagement, width)
        last_turn = [e for e in self._events if e.turn == self._events[-1].turn and e.kind not in ("end", "initiative")]
        if (spare := room - len(lines) - 3) > 1 and last_turn:
            lines += [[], *log_lines(engagement.setup, last_turn, width)[-spare:]]
        return [*lines, [], [("This is now in the roster, and in each ship's history.", "muted")]]

    def buttons(self) -> dict[str, str]:
        return {"enter": "carry on", "r": "replay", "x": "export", "u": "undo"}

    def keys(self) -> list[Key]:
        game = self._game
        return [
            Key("enter", "carry on", lambda: self._leave(game.carry_on), repeats=False),
            Key("r", "replay", lambda: self._leave(partial(game.open_battle, self._engagement.id))),
            Key("x", "export", partial(export, game, None, self._engagement)),
            Key("u", "undo", lambda: self._leave(game.undo)),
            Key(BACK, "close", self.close),
            Key("q", "quit", self.app.exit),
            *self._scroll.keys(),
        ]

    def _leave(self, go: Callable[[], None]) -> None:
        # At once: were the game painted in between, the next player's curtain would fall too soon.
        self.close()
        go()
