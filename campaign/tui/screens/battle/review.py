"""The before-and-after review that ends every engagement."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from textual.widget import Widget

from campaign.core.figures import show_date
from campaign.core.names import counted
from campaign.rules.battle import Standing
from campaign.rules.narration import ending
from campaign.rules.narration.reports import Narrator, Weight
from campaign.rules.narration.summary import Turn, turns
from campaign.rules.narration.words import weapon
from campaign.rules.ruleset import Rules, has_battles
from campaign.rules.setup import CardT, Combatant, StartT
from campaign.service.battle import battles
from campaign.service.preferences import Preferences
from campaign.service.session import Session
from campaign.service.ships.captains import fates_in
from campaign.theatre.battles.engagements import changes, is_an_escape
from campaign.theatre.model.records import Engagement
from campaign.theatre.views.captains import casualty
from campaign.tui.screens.battle.panels.guide import Guide
from campaign.tui.screens.battle.panels.latest import latest
from campaign.tui.screens.club.exporting import export
from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.screens.shared.page import Game
from campaign.tui.screens.skirmish.sailing_on import note_run, run_keys
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.scrolling import DIALOG_FRAME, Scroll
from campaign.tui.toolkit.styled_text import (
    LONGEST_GAUGE,
    NO_BREAK,
    Line,
    columns,
    gauge,
    rule,
    side_role,
    styled,
    tinted,
    width_of,
    wrap,
)

LONG_LIST = 14
RESULTS_REMEMBERED = 50


def _mark(session: Session, engagement: Engagement) -> str:
    """It tells one ending of one battle from any other, in whatever save."""
    return f"{session.head.made_at.timestamp()}/{engagement.id}"


def has_been_read(preferences: Preferences, session: Session, engagement: Engagement) -> bool:
    return _mark(session, engagement) in preferences.results_read.split()


def _plainly(change: str) -> str:
    guns = re.fullmatch(r"(.+) (\d+) to (\d+)", change)
    return f"{weapon(guns[1])} {guns[2]} → {guns[3]}".replace(" ", NO_BREAK) if guns else change


def before_and_after(rules: Rules, engagement: Engagement, width: int) -> list[Line]:
    names = min(width // 3, max(width_of(engagement.setup.full_name(n)) for n in range(len(engagement.setup.ships))))
    figures = max(8, *(2 * len(str(rules.hull(ship.card))) + 3 for ship in engagement.setup.ships))
    margin = names + LONGEST_GAUGE + figures + 4

    def rows(ship: Combatant[CardT, StartT], end: Standing) -> list[Line]:
        name = engagement.setup.full_name(engagement.setup.ships.index(ship))
        before, after = rules.hull(ship.card, ship.damage), rules.hull(ship.card, end.damage)
        bar = gauge(after, rules.hull(ship.card), rules.critical_point(ship.card), fresh=max(0, before - after))
        head = columns([(name, side_role(ship.side)), bar, f"{before} → {after}"], [names, LONGEST_GAUGE + 1, figures])
        words = ", ".join(map(_plainly, changes(rules, engagement, ship, end)))
        words = words or ("unhurt" if before == after else f"{before - after} hull to mend")
        first, *rest = wrap((words, "" if end.fate == "afloat" else "bad bold"), width - margin)
        return [styled(head, " ", first), *(styled(" " * margin, line) for line in rest)]

    ends = list(zip(engagement.setup.ships, engagement.standings, strict=True))
    unhurt = [ship for ship, end in ends if end.present and end.damage == ship.damage]
    if len(ends) <= LONG_LIST:
        unhurt = []
    lines = [line for ship, end in ends if ship not in unhurt for line in rows(ship, end)]
    return lines + ([[(f"{counted(len(unhurt), 'other ship')} came through unhurt.", "muted")]] if unhurt else [])


class Review(Dialog[None]):
    def __init__(self, game: Game, engagement: Engagement) -> None:
        place = "" if engagement.place in engagement.title else f", {engagement.place}"
        super().__init__(f"{engagement.title}{place}, {show_date(engagement.date)}")
        self._game, self._engagement = game, engagement
        self._fight = battles.load(game.session, engagement.id)
        self._narrator = Narrator(game.view.rules, engagement.setup, game.view.is_charted)
        self._mark = _mark(game.session, engagement)
        self._lesson = self._last_lesson()
        self._run, self._run_keys = note_run(game, engagement), run_keys(game, engagement)
        names = game.session.world.naming()
        self._casualties = " ".join(casualty(names, fate) for fate in fates_in(game.session, game.view, engagement.id))
        self._scroll = Scroll(self._draw)

    def _last_lesson(self) -> str:
        """A surrender or a ram often ends the battle, which leaves the guide no other time to explain it."""
        guide, told = Guide(launcher(self._game.shell).preferences), turns(self._narrator, self._fight.events)[-1:]
        reports = [r for turn in told for r in turn.reports if r.weight == Weight.LOSS or r.events[0].kind == "ram"]
        afloat = [r for r in reports if r.ship is not None and self._engagement.standings[r.ship].fate != "sunk"]
        lesson = guide.lesson(self._narrator, afloat, self._engagement.guided, "")
        guide.count_as_told()
        return lesson

    def body(self) -> Iterable[Widget]:
        yield self._scroll

    def _headline(self, winner: int | None) -> Line:
        engagement, is_charted = self._engagement, self._game.view.is_charted
        if is_charted and is_an_escape(engagement):
            return styled("An escape.")
        has_cost = engagement.mission is None and any(end.fate != "afloat" for end in engagement.standings)
        if is_charted and winner is None and has_cost:
            return styled("No clear victor, but not without loss.")
        return styled(ending.victory(self._narrator, winner))

    def _draw(self, width: int) -> list[Line]:
        engagement, fight, narrator = self._engagement, self._fight, self._narrator
        carried = [rule(("What each ship carries away", "muted"), width)]
        carried += before_and_after(self._game.view.rules, engagement, width)
        kept = "This is now in the roster, and in each ship's history.", "muted"
        carried += [[], *wrap((self._run, "good bold") if self._run else kept, width)]
        captains = wrap((self._casualties, "bad bold"), width) if self._casualties else []
        # A result that was typed in has only the words that it was given.
        if engagement.overruled:
            ruling = wrap(
                styled((f"{engagement.result}. ", "accent bold"), f"It was first: {engagement.overruled[0]}."), width
            )
            return [*ruling, *captains, [], *carried]
        if not (verdict := fight.battle.verdict(fight.position)):
            return [*wrap((f"{engagement.result}.", "accent bold"), width), *captains, [], *carried]
        lines = wrap(tinted(self._headline(verdict.winner), "accent bold"), width)
        lines += [*wrap(ending.why(narrator, fight.battle, fight.position, fight.events), width), *captains]
        lines += [*(wrap((f"Guide: {self._lesson}", "accent"), width) if self._lesson else ()), []]
        last, turn = turns(narrator, fight.events)[-1], ending.turning_point(narrator, fight.events, verdict.winner)
        heading = "The hardest fighting" if verdict.winner is None else "The turning point"
        room = self.app.size.height - DIALOG_FRAME - len(carried) - 2
        if turn and (turn.number < last.number or room - len(lines) < len(last.reports)):
            lines += [rule((f"{heading}: turn {turn.number}", "muted"), width), *wrap(turn.account, width), []]
        elif turn:
            return [*lines, *self._in_full(f"{heading}: the last turn", last, width, room - len(lines)), *carried]
        if not turn or turn.number < last.number:
            lines += self._in_full("The last turn", last, width, room - len(lines))
        return lines + carried

    def _in_full(self, heading: str, turn: Turn, width: int, room: int) -> list[Line]:
        blows = [report for report in turn.reports if Weight.END < report.weight < Weight.MOVE]
        blows = [report for report in blows if report.weight < Weight.MISS] or blows
        if not blows or room < 2:
            return []
        return [rule((heading, "muted"), width), *latest(self._narrator, blows, width, room, hint=""), []]

    def close(self) -> None:
        preferences = launcher(self).preferences
        preferences.results_read = " ".join([*preferences.results_read.split(), self._mark][-RESULTS_REMEMBERED:])
        preferences.store()
        super().close()

    def buttons(self) -> dict[str, str]:
        onward = {key.keys: key.label for key in self._run_keys}
        onward |= {"c": "go home"} if "enter" in onward else {"enter": "carry on"}
        return {**onward, **{key.keys: key.label for key in self._replay_keys()}, "x": "export", "u": "undo"}

    def _replay_keys(self) -> list[Key]:
        replay = Key("r", "replay", lambda: self._leave(partial(self._game.open_battle, self._engagement.id)))
        return [replay] if has_battles(self._game.view.rules) else []

    def keys(self) -> list[Key]:
        game = self._game
        return [
            *self._run_keys,
            Key("enter c", self.buttons().get("c", "carry on"), lambda: self._leave(game.carry_on), repeats=False),
            *self._replay_keys(),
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
