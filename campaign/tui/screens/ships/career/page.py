"""A ship's page."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from campaign.core import ledger
from campaign.core.figures import show_date
from campaign.pictures.portrait.picture import portrait_of
from campaign.service.ships import careers
from campaign.theatre.model.view import Stranger
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.timeline import Timeline
from campaign.theatre.views.career.words.details import details, has_details, lines_of
from campaign.theatre.views.career.words.obituary import end_of
from campaign.theatre.views.career.words.voice import Voice
from campaign.tui.boards.damage_card import DamageCard, has_a_plan
from campaign.tui.screens.club.corrections import correct
from campaign.tui.screens.shared.notes import write_note
from campaign.tui.screens.shared.page import Game, Page, replay_word
from campaign.tui.screens.ships.career.hull_chart import HullChart
from campaign.tui.screens.ships.career.obituaries import read_obituary
from campaign.tui.screens.ships.career.present import present_lines
from campaign.tui.screens.ships.career.story_list import Row, StoryList
from campaign.tui.screens.ships.ship_keys import ship_keys
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.drawing.surface import Surface
from campaign.tui.toolkit.keys import LEFT, RIGHT, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.scrolling import ScrollPanel
from campaign.tui.toolkit.styled_text import Line

FILTERS: dict[str, tuple[str, ...]] = {
    "all": (),
    "actions": ("fought", "chased", "changed hands", "lost"),
    "wounds": ("wounded",),
    "repairs": ("patched", "mended", "refitted", "returned"),
    "cruise": (
        "joined",
        "sailed",
        "incident",
        "put in",
        "took a prize",
        "supplied",
        "recalled",
        "damaged",
        "mission",
        "reported",
        "changed captain",
        "captain",
        "note",
        "ended",
    ),
}
KEY = "hit N open, (N) patched, ·N mended"
LONG_KEY = "hits by number: N is open, (N) patched, ·N mended"
PORTRAITS_KEPT = 16
ROOMY = 12
"""Lines in the panel of her present state, from which it is set out with gaps."""


class Present(ScrollPanel):
    def __init__(self) -> None:
        super().__init__(id="present", classes="box")
        self._voice: Voice | None = None
        self._made: dict[tuple[int, bool], list[Line]] = {}

    def show(self, voice: Voice) -> None:
        self._voice, self._made = voice, {}

    def _lines_for(self, width: int) -> list[Line]:
        if self._voice and (key := (width, self.size.height >= ROOMY)) not in self._made:
            self._made[key] = [[(" ", ""), *line] for line in present_lines(self._voice, width - 2, key[1])]
        return self._made.get((width, self.size.height >= ROOMY), [])

    def count(self, width: int) -> int:
        return len(self._lines_for(width))

    def item(self, index: int, width: int) -> list[Line]:
        return [self._lines_for(width)[index]]


class HistoryPage(Page):
    record: ServiceRecord

    def __init__(self, game: Game, ship: str, at_a_fight: bool = False) -> None:
        super().__init__(game)
        self._opens_at_a_fight = at_a_fight
        self._ship, self._filter, self._shows_plan = ship, 0, False
        self._picture = Panel(self._draw_picture, id="portrait", classes="box column")
        self._present = Present()
        self._chart = Panel(self._draw_chart, id="hull-chart", classes="box")
        self._story = StoryList(partial(careers.turns_of_hits, game.session))
        self.panels = self._picture, self._present, self._chart, self._story
        self.selectable = self._story, self._present

    def compose(self) -> ComposeResult:
        yield Horizontal(self._picture, self._present, id="history-top")
        yield from (self._chart, self._story)

    def load(self) -> bool:
        view = self.game.view
        if not view.known(self._ship):
            return False
        self.record = careers.record_of(self.game.session, view, self._ship)
        self._voice = Voice(self.record)
        self._timeline = Timeline(self._voice)
        self._chart_for = cache(partial(HullChart, self._timeline))
        self._portrait = lru_cache(PORTRAITS_KEPT)(self._paint_portrait)
        self._present.show(self._voice)
        ship = self.record.ship
        self._present.entitle("As last seen" if isinstance(ship, Stranger) else "Now", view.side_name(ship.side))
        planned = "░ planned" if self._timeline.steps[-1].state == "planned" else ""
        self._chart.entitle(
            "Hull", "  ".join(filter(None, [view.rules.warning(ship.card), "× action", "▲ repair", planned]))
        )
        self._list()
        if self._opens_at_a_fight:
            self._opens_at_a_fight = False
            self._story.go_to_a_fight()
        return True

    def _list(self, cursor: int | None = None) -> None:
        name, kinds = list(FILTERS.items())[self._filter]
        self._story.tell(
            self._voice, [e for e in reversed(self.record.episodes) if not kinds or e.kind in kinds], cursor
        )
        known = "" if self.record.is_whole else " that you know of"
        self._story.empty = f"No {name}{known}." if name not in ("all", "cruise") else "There is no word of her yet."
        self._story.entitle("Her story", " ".join(f"[{other}]" if other == name else other for other in FILTERS))

    def _turn_filter(self, by: int) -> None:
        self._filter = (self._filter + by) % len(FILTERS)
        self._list(0)

    def _entered(self, row: Row | None) -> int:
        """How much of her ledger had been written at the cursor."""
        lines = self.record.history.lines
        if row and row.detail and row.detail.line:
            return next(n for n, line in enumerate(lines, 1) if line is row.detail.line)
        return row.episode.entered if row else len(lines)

    def _chosen_lines(self, row: Row | None) -> list[ledger.Line]:
        if row and row.detail:
            return [row.detail.line] if row.detail.line else []
        return lines_of(row.episode) if row else []

    def _draw_picture(self, width: int, height: int) -> list[Line]:
        record, row = self.record, self._story.current
        entered, chosen = self._entered(row), self._chosen_lines(row)
        if self._shows_plan:
            now, before = (record.condition_after(n).damage for n in (entered, max(0, entered - len(chosen))))
            return DamageCard.of(record.view.rules.parts(record.card_after(entered)), now, width, before).lines
        picked = frozenset(line.entry.id for line in chosen if row and row.detail)
        return self._portrait(entered, picked, width, height, self.game.shell.paints)

    def _paint_portrait(
        self, entered: int, picked: frozenset[int], width: int, height: int, paints: Paintbox
    ) -> list[Line]:
        return (
            Surface(width, height, paints, "sky").draw(portrait_of(self.record, entered, width, height, picked)).lines()
        )

    def _draw_chart(self, width: int, height: int) -> list[Line]:
        row = self._story.current
        return self._chart_for(width - 1).lines(row.episode if row else None, self.game.shell.paints, height)

    def before_painting(self) -> None:
        row, ship = self._story.current, self.record.ship
        day = row and (row.detail.line.entry.date if row.detail and row.detail.line else row.episode.date)
        key = KEY if self._picture.size.width < len(LONG_KEY) + 4 else LONG_KEY
        key = key if self.record.hit_numbers and not self._shows_plan else ""
        self._picture.entitle(f"{ship.name}, on {show_date(day)}" if day else ship.name, key)

    def _correct(self, row: Row) -> None:
        episode, lines = row.episode, self._chosen_lines(row)
        mend: Callable[[ledger.Line], None] = partial(correct, self.game, self.record.history)
        if len(lines) == 1:
            mend(lines[0])
            return
        entries = details(self._voice, episode, careers.turns_of_hits(self.game.session, episode.engagement))
        history = self.record.history
        options = [
            Option(d.line, ": ".join(filter(None, [history.effect(d.line), history.cause(d.line)])), d.when)
            for d in reversed(entries)
            if d.line
        ]
        self.game.open(Picker("Correct which entry?", options), mend)

    def _row_keys(self, row: Row) -> list[Key]:
        game, episode, lines, keys = self.game, row.episode, self._chosen_lines(row), []
        if episode.engagement:
            step = (lines[0].entry.step or 0) if lines and (row.detail or episode.kind != "fought") else 0
            keys.append(
                Key(
                    "enter",
                    replay_word(game.view),
                    partial(game.replay, episode.engagement, step),
                    "Replay the battle from this moment",
                )
            )
        if has_details(episode):
            label = "close" if self._story.is_open(episode) else "open"
            toggle = partial(self._story.toggle, episode)
            keys.append(
                Key(
                    "space" if keys else "space enter",
                    label,
                    toggle,
                    "Open this episode into its hits and dice, or close it",
                )
            )
        if game.view.may_edit and (
            entered := next((r for r in self._story.items[self._story.cursor :] if self._chosen_lines(r)), None)
        ):
            keys.append(
                Key("e", "correct", partial(self._correct, entered), "Correct this entry, or the last one before it")
            )
        return keys

    def own_keys(self) -> list[Key]:
        game, ship, row = self.game, self.record.ship, self._story.current
        keys = [
            *(self._row_keys(row) if row else ()),
            Key(LEFT, "filter", lambda: self._turn_filter(-1)),
            Key(RIGHT, "filter", lambda: self._turn_filter(1), "Show only her actions, wounds, repairs or cruise"),
            Key("n", "note", partial(write_note, game, ship.name, ship.id), "Write a note on her"),
        ]
        if end_of(self.record):
            keys.append(Key("O", "obituary", partial(read_obituary, game, ship.id), "Read her obituary"))
        if has_a_plan(self.record.history.parts):
            keys.append(
                Key(
                    "p",
                    "picture" if self._shows_plan else "plan",
                    self._turn_over,
                    "Show her damage card, or her picture",
                )
            )
        labels = {"x": "export"}
        return keys + [
            key._replace(label=labels.get(key.keys, key.label if key.keys in ("d", "o", "r") else ""))
            for key in ship_keys(game, ship)
        ]

    def _turn_over(self) -> None:
        self._shows_plan = not self._shows_plan

    def topic(self) -> str:
        return "A ship's history"
