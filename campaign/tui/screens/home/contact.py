"""The enemy is in sight: what can be done, and the odds of each."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from campaign.core.modifiers import in_brief
from campaign.core.names import counted, listed
from campaign.service.home import fleet_orders, turns
from campaign.service.home.contacts import if_both_fight
from campaign.service.ships.history import has_been_fought
from campaign.theatre.model.events import Outcome
from campaign.theatre.model.turn_state import RUNNING, Stance
from campaign.theatre.model.view import Encounter, Known
from campaign.theatre.turn import chase, waters
from campaign.theatre.turn.contacts import stances_open
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from campaign.theatre.views.captains import caption
from campaign.theatre.views.missions import opponents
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
ROOM_FOR_CAPTAINS = 4
"""The most ships, in all, that get a second line."""
NAME_WIDTH = 18
DETAIL_LINES = 5
KEYS: dict[Stance, str] = {"fight": "f", "aim high": "a", "run": "r", "lighten": "g"}
HEADINGS: dict[Outcome, str] = {"clear": "clear", "running fight": "running fight", "caught": "caught"}
LIGHTS = {"fog": " There is fog.", "dusk": " It is dusk."}


def _how_we_know(game: Game, side: str, enemies: list[Known]) -> str:
    seen = [bool(ship.damage) or has_been_fought(game.session, ship.id, side) for ship in enemies]
    if all(seen):
        return "The enemy is as you last saw her."
    return (
        "Each enemy is as you last saw her, or else sound."
        if any(seen)
        else "You have not fought this enemy: she is shown as sound."
    )


class ContactDialog(Dialog[Stance]):
    def __init__(self, game: Game, met: Encounter) -> None:
        view = self._view = game.view
        super().__init__(f"{view.player_name(met.player)}: {self._news(met)}, {view.chart.areas[met.area].name}")
        self._session = game.session
        self._met, self._advised = met, fleet_orders.suggested_stance(game.session, met)
        self._ours, self._theirs = (list(filter(None, map(view.known, ids))) for ids in (met.ours, met.theirs))
        self._source = _how_we_know(game, met.side, self._theirs)
        self._at_anchor = met.at_anchor
        self._outcomes = [outcome for outcome in HEADINGS if view.chart_rules.contact or outcome != "running fight"]
        self._stances = stances_open(view, met)
        self._rows: Rows[Stance] = Rows(self._row, self._heading_row, classes=None)
        self._rows.show(self._stances, self._stances.index(self._advised))

    def _news(self, met: Encounter) -> str:
        return {"": "enemy in sight", met.side: "still to get clear"}.get(met.left_by, "the enemy is making off")

    def body(self) -> Iterable[Widget]:
        return Panel(self._draw_ships, classes="snug"), self._rows, Panel(self._draw_detail, classes="snug")

    def buttons(self) -> dict[str, str]:
        stances = {KEYS[stance]: self._label(stance) for stance in self._stances}
        return stances | {key.keys: key.label for key in self._forecasts()} | {"escape": "look around"}

    def _forecasts(self) -> list[Key]:
        return [Key("c", "chances", self._show_chances)]

    def _show_chances(self) -> None:
        setup, situation = if_both_fight(self._session, self._view, self._met)
        terms = waters.briefed("If both sides fight." + LIGHTS.get(situation.light, ""), situation)
        show_chances(self.shell, setup, terms=terms)

    def _is_pursuing(self) -> bool:
        return self._met.left_by not in ("", self._met.side)

    def _label(self, stance: Stance) -> str:
        names = {"fight": "chase", "run": "let go"} if self._is_pursuing() else {}
        return names.get(stance, "gun overboard" if stance == "lighten" else stance)

    def _draw_ships(self, width: int, height: int) -> list[Line]:
        view, lines = self._view, []
        shown = [*self._ours[:MOST_SHIPS_SHOWN], *self._theirs[:MOST_SHIPS_SHOWN]]
        for ship in shown:
            name = (view.full_name(ship), colour_of(view, ship.side))
            guns = (choices.guns_in_brief(view.rules, ship.card, ship.damage), "muted")
            widths = [NAME_WIDTH, LONGEST_GAUGE + 1, width - LONGEST_GAUGE - NAME_WIDTH - 3]
            lines.append(columns([name, hull_gauge(view, ship), guns], widths))
            if len(shown) <= ROOM_FOR_CAPTAINS and (about := self._about(ship)):
                lines.append(fit(styled("  ", about), width))
        unshown = len(self._ours) + len(self._theirs) - len(shown)
        remarks = [
            f"And {unshown} more." if unshown else "",
            "" if view.may_edit else self._source,
        ]
        return [*lines, *([[(" ".join(filter(None, remarks)), "muted")]] if any(remarks) else ()), []]

    def _about(self, ship: Known) -> Line:
        """Her captain and her wounds."""
        wounds = self._view.wound_rules.open_in(ship.damage) if self._view.wound_rules else []
        captain, harms = caption(self._view, ship), ", ".join(wound.name for wound in wounds)
        return (
            styled((captain, "muted"), (" · " if captain and harms else "", "muted"), (harms, "warn"))
            if captain or harms
            else []
        )

    def _speeds(self, stance: Stance) -> tuple[chase.Speed, chase.Speed] | None:
        """The runner's and the chaser's, if this choice can lead to a chase."""
        view, met = self._view, self._met
        if stance in RUNNING:
            runner = chase.running_speed(view, self._ours, met.left_by == met.side, stance == "lighten")
            return None if self._at_anchor or self._is_pursuing() else (runner, chase.chasing_speed(view, self._theirs))
        runner = chase.running_speed(view, self._theirs, self._is_pursuing())
        return None if met.harbour and not self._at_anchor else (runner, chase.chasing_speed(view, self._ours))

    def _table_row(self, cells: list[StyledText], last: StyledText) -> Line:
        widths = [15, 11, *(-len(HEADINGS[outcome]) - 2 for outcome in self._outcomes)]
        return styled(columns(cells, widths), "  ", last)

    def _heading_row(self, width: int) -> Line:
        return self._table_row(["", "", *(HEADINGS[outcome] for outcome in self._outcomes)], "")

    def _row(self, stance: Stance, width: int) -> Line:
        name, advice = (
            (f"{KEYS[stance]} {capital(self._label(stance))}", "bold"),
            ("suggested" if stance == self._advised else "", "accent"),
        )
        if not (speeds := self._speeds(stance)):
            return self._table_row([name, "", *("" for _ in self._outcomes)], advice)
        odds, who = (
            chase.odds(self._view, *speeds),
            "you run" if stance in RUNNING else "they run" if self._met.left_by else "if they run",
        )
        return self._table_row([name, (who, "muted"), *(percent(odds[outcome]) for outcome in self._outcomes)], advice)

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        stance = self._rows.current
        assert stance
        lines = wrap(self._meaning(stance), width)
        for verb, speed in zip(("runs", "chases"), self._speeds(stance) or (), strict=False):
            reasons = f" (speed {speed.on_the_card}; {in_brief(speed.modifiers)})" if speed.modifiers else ""
            lines += wrap(
                (f"{self._view.names[speed.ship.id]} {verb} at die{speed.total:+}{reasons}", "muted"), width, 2
            )
        # The box keeps its height as the cursor moves.
        return [[], *lines, *([] for _ in range(DETAIL_LINES - len(lines)))]

    def _meaning(self, stance: Stance) -> str:
        view, rules = self._view, self._view.chart_rules.contact
        if stance == "lighten":
            guns = chase.guns_to_throw(view, self._ours)
            lost = listed(f"{view.names[ship]} loses a {battery} gun die" for ship, battery in guns.items())
            return f"Run, and lighten ship first: {lost}, until she is given another."
        if stance == "aim high":
            return "In a running fight, fire at rigging and funnel: 1 less to her hull, but any damage lames her."
        if stance == "fight" and self._met.left_by:
            return "Give chase for 1 coal, and fire at her hull."
        if stance == "fight":
            return f"Fight if they will, and chase for 1 coal if they run. {self._on_leaving()}"
        if self._at_anchor or self._is_pursuing():
            return "At anchor you cannot slip away." if self._at_anchor else "Keep the field, and your coal."
        brush = " A running fight is a volley or two, side by side." if rules else ""
        return f"Run, for 1 coal.{brush} Caught, you must break out past them."

    def _on_leaving(self) -> str:
        view, rules = self._view, self._view.chart_rules.contact
        if not rules or self._met.harbour:
            return ""
        late = chase.running_speed(view, self._ours, late=True)
        clear = chase.odds(view, late, chase.chasing_speed(view, self._theirs))["clear"]
        return f"To leave the battle unbeaten is to run late, at -{rules.leaving}: {percent(clear)} to get clear."

    def keys(self) -> list[Key]:
        stance = self._rows.current
        assert stance
        return [
            Key("enter", self._label(stance), partial(self.answer, stance), repeats=False),
            *(Key(KEYS[other], "", partial(self.answer, other)) for other in self._stances),
            *self._rows.keys("select"),
            *self._forecasts(),
            Key(BACK, "look around first", self.close),
            Key("q", "quit", self.app.exit),
        ]


class GunfireDialog(ContactDialog):
    """A patrol has heard the guns of the enemy's mission. There is no chase either way."""

    def _news(self, met: Encounter) -> str:
        return "gunfire"

    def _label(self, stance: Stance) -> str:
        return "join in" if stance == "fight" else "stand off"

    def _speeds(self, stance: Stance) -> None:
        return None

    def _forecasts(self) -> list[Key]:
        return []

    def _heading_row(self, width: int) -> Line:
        return styled(("The enemy is on a mission, and your patrol has come upon it.", "accent"))

    def _meaning(self, stance: Stance) -> str:
        assert self._met.mission is not None
        view, card = self._view, self._view.chart_rules.missions[self._met.mission]
        stake = f"His mission, for {counted(card.reward, 'point')}: {MISSION_KINDS[card.kind].terms(view, card)}"
        friends = listed(opponents(view, card))
        if stance == "fight":
            return f"{stake} Fight to stop him{f', beside {friends}' if friends else ''}."
        return f"{stake} Keep out of it, and stay on patrol. {f'It is left to {friends}.' if friends else ''}"


def ask_about(game: Game, met: Encounter) -> None:
    def decide(stance: Stance) -> None:
        game.move_on(partial(turns.plan_decision, game.session, met.side, met.area, stance))

    game.open((ContactDialog if met.mission is None else GunfireDialog)(game, met), decide)
