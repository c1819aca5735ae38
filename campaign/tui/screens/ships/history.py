"""A ship's history."""

from bisect import bisect_right
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from campaign.core import ledger
from campaign.core.figures import show_date
from campaign.service.ships import history
from campaign.theatre.roster.repair import kinds_in
from campaign.theatre.views.ship_history import ShipHistory
from campaign.theatre.views.ship_status import planned_hull
from campaign.tui.boards.damage_card import DamageCard, has_a_plan
from campaign.tui.screens.club.corrections import correct
from campaign.tui.screens.shared.cards import card_lines
from campaign.tui.screens.shared.notes import write_note
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.screens.ships.hull_chart import Reading, hull_chart
from campaign.tui.screens.ships.ship_keys import ship_keys
from campaign.tui.toolkit.keys import LEFT, RIGHT, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, StyledText, columns, styled, wrap


class HistoryPage(Page):
    story: ShipHistory

    def __init__(self, game: Game, ship: str) -> None:
        super().__init__(game)
        self._ship = ship
        self._filter = 0
        self._chart = Panel(self._draw_chart, classes="box column")
        self._card = Panel(self._draw_card, id="history-card", classes="box padded")
        # Each row is the number of a line of her story.
        self._rows: Rows[int] = Rows(self._row, self._heading)
        self._detail = Panel(self._draw_detail, id="history-detail", classes="box padded")
        self.panels, self.selectable = (self._chart, self._card, self._rows, self._detail), (self._rows,)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._chart, self._card, id="history-top")
        yield from (self._rows, self._detail)

    def load(self) -> bool:
        view = self.game.view
        if not view.known(self._ship):
            return False
        self.story = story = history.ship_history(self.game.session, view, self._ship)
        ship, self._filters = story.ship, ("all", *kinds_in(story.parts))
        self._changes = [n for n, line in enumerate(story.lines) if line.entry.part == ledger.HULL and line.effect]
        first_day = min([getattr(ship, "joined", view.today), *(line.entry.date for line in story.lines[:1])])
        self._readings = [Reading(first_day, view.hull_max(ship))]
        self._readings += [Reading(story.lines[n].entry.date, story.hull(story.lines[n])) for n in self._changes]
        planned = [Reading(day, hull, True) for day, hull in planned_hull(view, ship)]
        self._readings += planned
        self._chart.entitle(
            "Hull", " · ".join(filter(None, [view.rules.warning(ship.card), "░ planned" if planned else ""]))
        )
        self._card.set_class(has_a_plan(story.parts), "-plan")
        self._list(self._rows.cursor)
        return True

    def _list(self, cursor: int = 0) -> None:
        wanted, story = self._filters[self._filter % len(self._filters)], self.story
        kinds = [part.kind if (part := story.part(line)) else "" for line in story.lines]
        self._rows.show([n for n in reversed(range(len(kinds))) if wanted in ("all", kinds[n])], cursor)
        seen = "" if self._ship in self.game.view.ships else " that you have seen"
        self._rows.empty = f"Nothing{seen} has hurt her{'' if wanted == 'all' else f' {wanted}'}."
        self._rows.entitle(
            "Damage and repairs", " ".join(f"[{name}]" if name == wanted else name for name in self._filters)
        )

    def _turn_filter(self, by: int) -> None:
        self._filter = (self._filter + by) % len(self._filters)
        self._list()

    @property
    def line(self) -> ledger.Line | None:
        return None if self._rows.current is None else self.story.lines[self._rows.current]

    def _widths(self, width: int) -> list[int]:
        place, effect, dice = (20, 17, 30) if width > 100 else (9, 10, 16)
        if (extra := max(len(part.name) for part in self.story.parts) - len("starboard")) > 0:
            effect, dice = effect + extra + 1, dice - extra
        return [-9, place, width - place - effect - dice - 18, dice, effect, -4]

    def _heading(self, width: int) -> Line:
        return columns(["Date", "Place", "Cause", "Dice", "Effect", "Hull"], self._widths(width))

    def _row(self, number: int, width: int) -> Line:
        story, line = self.story, self.story.lines[number]
        entry, narrow = line.entry, width <= 100
        cause, effect = story.cause(line), story.effect(line).replace(" to ", "→")
        cells: list[StyledText] = [
            (f"{show_date(entry.date, year=False)} {entry.date.year % 100:02}", "muted"),
            entry.place,
            cause.replace(", range ", " r").replace("starboard", "stbd") if narrow else cause,
            ("; ".join(roll.faces for roll in entry.rolls if roll.faces), "muted"),
            (effect.replace("starboard", "stbd") if narrow else effect, "good" if line.effect > 0 else "bad"),
            str(story.hull(line)),
        ]
        return columns(cells, self._widths(width))

    def _draw_chart(self, width: int, height: int) -> list[Line]:
        view, ship, number = self.game.view, self.story.ship, self._rows.current
        chosen = None if number is None else bisect_right(self._changes, number)
        return hull_chart(
            self._readings, chosen, view.hull_max(ship), view.rules.critical_point(ship.card), width, height
        )

    def _draw_card(self, width: int, height: int) -> list[Line]:
        notes = [line for note in reversed(self.story.notes) for line in wrap((f'"{note.text}"', "accent"), width)]
        story, number, plan = self.story, self._rows.current, []
        if has_a_plan(story.parts):
            damage = [{}, *(line.after.damage for line in story.lines)][: None if number is None else number + 2]
            plan = DamageCard.of(story.parts, damage[-1], width, None if number is None else damage[-2]).lines
        return plan + card_lines(self.game.view, story.ship, width) + notes

    def before_painting(self) -> None:
        entry = self.line.entry if self.line else None
        ship, view = self.story.ship, self.game.view
        dated = entry and has_a_plan(self.story.parts)
        self._card.entitle(
            ship.name, f"as of {show_date(entry.date)}" if entry and dated else view.side_name(ship.side)
        )
        self._detail.entitle(", ".join(filter(None, [entry.place, show_date(entry.date)])) if entry else "")

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        if not (line := self.line):
            return []
        effect, dice = self.story.effect(line), self.story.dice(line)
        told = styled(
            (self.story.cause(line), "bold"), f": {effect}. " if effect else ". ", f"Rolled {dice}. " if dice else ""
        )
        return wrap(styled(told, (f"{self.story.earlier(line)} ", "warn"), (line.entry.note, "accent")), width)

    def own_keys(self) -> list[Key]:
        game, ship, line = self.game, self.story.ship, self.line
        keys = []
        if line and line.entry.engagement:
            replay = partial(game.replay, line.entry.engagement, line.entry.step or 0)
            keys.append(Key("enter", "replay", replay, "Replay the battle from this moment"))
        if line and game.view.may_edit:
            keys.append(Key("e", "correct", partial(correct, game, self.story, line), "Correct this entry"))
        return [
            *keys,
            Key(LEFT, "part", lambda: self._turn_filter(-1)),
            Key(RIGHT, "part", lambda: self._turn_filter(1), "Show one kind of part at a time"),
            Key("n", "note", partial(write_note, game, ship.name, ship.id), "Write a note on her"),
            *(
                key._replace(label="export" if key.keys == "x" else key.label if key.keys in ("d", "o", "r") else "")
                for key in ship_keys(game, ship)
            ),
        ]

    def topic(self) -> str:
        return "A ship's history"
