"""The enemy is in sight: what can be done, and the odds of each."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from textual.widget import Widget

from campaign.ai.beliefs import as_likely_now, strength
from campaign.core.figures import show_date
from campaign.core.modifiers import in_brief
from campaign.rules.ruleset import has_battles
from campaign.service.home import fleet_orders, turns
from campaign.service.home.contacts import if_both_fight
from campaign.service.ships.history import has_been_fought
from campaign.theatre.model.events import Outcome
from campaign.theatre.model.turn_state import Stance
from campaign.theatre.model.view import Encounter, Known, Stranger
from campaign.theatre.turn.meetings import chase, waters
from campaign.theatre.turn.meetings.contacts import stances_open
from campaign.theatre.views.captains import caption
from campaign.theatre.views.contact_odds import ContactOdds, stance_name
from campaign.tui.screens.battle.chances import show_chances
from campaign.tui.screens.shared import choices
from campaign.tui.screens.shared.cards import colour_of, hull_gauge
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import LONGEST_GAUGE, Line, StyledText, columns, fit, styled, wrap
from campaign.tui.toolkit.words import capital, percent

MOST_SHIPS_SHOWN = 3
"""A side."""
ROWS_FOR_THE_REST = 19
"""Of the screen. Ships get a second line only if there is room for it besides."""
OUTGUNNED = 0.6
"""As a share of the enemy's strength."""
NAME_WIDTH = 18
DETAIL_LINES = 5
KEYS: dict[Stance, str] = {"fight": "f", "aim high": "a", "run": "r", "lighten": "g"}
HEADINGS: dict[Outcome, str] = {"clear": "clear", "running fight": "running fight", "caught": "caught"}
LIGHTS = {"fog": " There is fog.", "dusk": " It is dusk."}


def _how_we_know(game: Game, side: str, enemies: list[Known]) -> str:
    seen = [bool(ship.damage) or has_been_fought(game.session, ship.id, side) for ship in enemies]
    if all(seen):
        days = [ship.inspected for ship in enemies if isinstance(ship, Stranger) and ship.inspected]
        when = f"she was on {show_date(min(days))}" if days else "last seen"
        return f"The enemy is shown as {when}{', and may be mended' * (as_likely_now(game.view, enemies) != enemies)}."
    return (
        "Each enemy is shown as last seen, or else as sound."
        if any(seen)
        else "You have not fought this enemy: she is shown as sound."
    )


class Decision(NamedTuple):
    stance: Stance
    always: bool = False


class ContactDialog(Dialog[Decision]):
    def __init__(self, game: Game, met: Encounter) -> None:
        view = self._view = game.view
        self._odds = ContactOdds(view, met)
        super().__init__(f"{view.player_name(met.player)}: {self._odds.news}, {view.chart.areas[met.area].name}")
        self._session = game.session
        self._met, self._advised = met, fleet_orders.suggested_stance(game.session, met)
        self._ours, self._theirs = self._odds.ours, self._odds.theirs
        self._source = _how_we_know(game, met.side, self._theirs)
        self._outcomes = [outcome for outcome in HEADINGS if view.chart_rules.contact or outcome != "running fight"]
        self._stances = stances_open(view, met)
        self._is_routine = met.mission is None and not (met.left_by or met.must_fight)
        self._rows: Rows[Stance] = Rows(self._row, self._heading_row, classes=None)
        self._rows.show(self._stances, self._stances.index(self._advised))

    def body(self) -> Iterable[Widget]:
        return Panel(self._draw_ships, classes="snug"), self._rows, Panel(self._draw_detail, classes="snug")

    def buttons(self) -> dict[str, str]:
        stances = {KEYS[stance]: stance_name(self._met, stance) for stance in self._stances}
        return stances | {key.keys: key.label for key in self._forecasts()} | {"escape": "look around"}

    def _forecasts(self) -> list[Key]:
        return [Key("c", "chances", self._show_chances)] if has_battles(self._view.rules) else []

    def _show_chances(self) -> None:
        setup, situation = if_both_fight(self._session, self._view, self._met)
        terms = waters.briefed("If both sides fight." + LIGHTS.get(situation.light, ""), situation)
        show_chances(self.shell, setup, terms=terms)

    def _draw_ships(self, width: int, height: int) -> list[Line]:
        view, lines = self._view, []
        shown = [*self._ours[:MOST_SHIPS_SHOWN], *self._theirs[:MOST_SHIPS_SHOWN]]
        has_room = len(shown) + sum(bool(self._about(s)) for s in shown) <= self.app.size.height - ROWS_FOR_THE_REST
        for ship in shown:
            mark = "" if view.is_a_duel else "? " if ship in self._theirs else "  " if ship.id in view.ships else "f "
            name = (mark + view.full_name(ship), colour_of(view, ship.side))
            guns = (choices.guns_in_brief(view.rules, ship.card, ship.damage), "muted")
            widths = [NAME_WIDTH, LONGEST_GAUGE + 1, width - LONGEST_GAUGE - NAME_WIDTH - 3]
            lines.append(columns([name, hull_gauge(view, ship), guns], widths))
            if has_room and (about := self._about(ship)):
                lines.append(fit(styled("  ", about), width))
        stakes = wrap(styled(self._warning(), (self._odds.stakes, "warn")), width) or [[]]
        unshown = len(self._ours) + len(self._theirs) - len(shown)
        remarks = [
            f"And {unshown} more." if unshown else "",
            "" if view.may_edit else self._source,
        ]
        return [*lines, *([[(" ".join(filter(None, remarks)), "muted")]] if any(remarks) else ()), *stakes]

    def _warning(self) -> Line:
        """Guns and hull are too rough a measure to call a closer fight, or one with a mission's own ships in it."""
        ours, theirs = strength(self._view, self._ours), strength(self._view, as_likely_now(self._view, self._theirs))
        is_outgunned = self._met.mission is None and ours < OUTGUNNED * theirs
        return styled(("You are outgunned. ", "bad bold")) if is_outgunned else []

    def _about(self, ship: Known) -> Line:
        """Her captain and her wounds."""
        wounds = self._view.wound_rules.open_in(ship.damage) if self._view.wound_rules else []
        captain, harms = caption(self._view, ship), ", ".join(wound.name for wound in wounds)
        return (
            styled((captain, "muted"), (" · " if captain and harms else "", "muted"), (harms, "warn"))
            if captain or harms
            else []
        )

    def _table_row(self, cells: list[StyledText], last: StyledText) -> Line:
        widths = [15, 11, *(-len(HEADINGS[outcome]) - 2 for outcome in self._outcomes)]
        return styled(columns(cells, widths), "  ", last)

    def _heading_row(self, width: int) -> Line:
        return self._table_row(["", "", *(HEADINGS[outcome] for outcome in self._outcomes)], "")

    def _row(self, stance: Stance, width: int) -> Line:
        name, advice = (
            (f"{KEYS[stance]} {capital(stance_name(self._met, stance))}", "bold"),
            ("suggested" if stance == self._advised else "", "accent"),
        )
        if not (speeds := self._odds.speeds(stance)):
            return self._table_row([name, "", *("" for _ in self._outcomes)], advice)
        odds, who = chase.odds(self._view, *speeds), self._odds.who_runs(stance)
        return self._table_row([name, (who, "muted"), *(percent(odds[outcome]) for outcome in self._outcomes)], advice)

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        stance = self._rows.current
        assert stance
        lines = wrap(self._odds.meaning(stance), width)
        for verb, speed in zip(("runs", "chases"), self._odds.speeds(stance) or (), strict=False):
            reasons = f" (speed {speed.on_the_card}; {in_brief(speed.modifiers)})" if speed.modifiers else ""
            lines += wrap(
                (f"{self._view.names[speed.ship.id]} {verb} at die{speed.total:+}{reasons}", "muted"), width, 2
            )
        # The box keeps its height as the cursor moves.
        return [[], *lines, *([] for _ in range(DETAIL_LINES - len(lines)))]

    def keys(self) -> list[Key]:
        stance = self._rows.current
        assert stance
        return [
            Key("enter", stance_name(self._met, stance), partial(self.answer, Decision(stance)), repeats=False),
            *(Key(KEYS[other], "", partial(self.answer, Decision(other))) for other in self._stances),
            *([Key("i", "always do this", partial(self.answer, Decision(stance, True)))] if self._is_routine else ()),
            *self._rows.keys("select"),
            *self._forecasts(),
            Key(BACK, "look around first", self.close),
            Key("q", "quit", self.app.exit),
        ]


class GunfireDialog(ContactDialog):
    """A patrol has heard the guns of the enemy's mission. There is no chase either way."""

    def _forecasts(self) -> list[Key]:
        return []

    def _heading_row(self, width: int) -> Line:
        return styled(("The enemy is on a mission, and your patrol has come upon it.", "accent"))


def ask_about(game: Game, met: Encounter) -> None:
    def decide(decision: Decision) -> None:
        ships = game.view.ships
        fleets = {ships[key].fleet for key in met.ours if key in ships} if decision.always else set()
        game.move_on(partial(turns.plan_decision, game.session, met.side, met.area, decision.stance, fleets))

    game.open((ContactDialog if met.mission is None else GunfireDialog)(game, met), decide)
