"""The end of a campaign: the score, both sides' true tracks, and the near misses."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from campaign.core.errors import Illegal
from campaign.core.figures import show_date
from campaign.core.names import counted, short_name
from campaign.pictures.chart.picture import Overlay, Track
from campaign.service.ships import history
from campaign.theatre.model.records import News
from campaign.theatre.model.standing.score import score_of, verdict
from campaign.theatre.views.ending import deeds_in_parts
from campaign.theatre.views.tracks import area_of, tracks_of
from campaign.tui.screens.chart.panel import ChartPanel
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.keys import LEFT, RIGHT, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, StyledText, columns, styled, tinted, wrap


class FinalScorePage(Page):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._chart = ChartPanel()
        self._score = Panel(self._draw_score, id="score", classes="box padded")
        self._misses: Rows[News] = Rows(self._miss_row, empty="None.", classes="box column")
        self.panels, self.selectable = (self._chart, self._score, self._misses), (self._misses,)
        self._ship: str | None = None
        self._cursor = 0

    def compose(self) -> ComposeResult:
        yield self._chart
        yield Horizontal(
            self._score, self._misses, id="reckoning", classes="" if len(self.game.view.sides) == 2 else "-several"
        )

    def load(self) -> bool:
        view = self.game.view
        try:
            self._track, misses, self._retractions = history.true_tracks(self.game.session, view)
        except Illegal:
            return False
        self._at = len(self._track) - 1
        self._battles = list(history.finished_engagements(self.game.session))[::-1]
        self._misses.show(misses)
        self._misses.entitle("Near misses", str(len(misses)))
        self._score.entitle(verdict(view) if view.phase == "over" else "The score so far")
        return True

    def _miss_row(self, miss: News, width: int) -> Line:
        return columns([(show_date(miss.date, year=False), "muted"), miss.text], [-6, width - 7])

    def _draw_score(self, width: int, height: int) -> list[Line]:
        view = self.game.view
        widths = [width - 24, -5, -5, -5, -5]
        lines = [tinted(columns(["", "Deeds", "Ships", "Forts", "Total"], widths), "muted")]
        for side in view.sides:
            score = score_of(view, side)
            cells: list[StyledText] = [
                (view.side_name(side), colour_of(view, side)),
                *map(str, score),
                (str(score.total), "bold"),
            ]
            lines.append(columns(cells, widths))
        peeks = f"Undo took back something revealed {counted(self._retractions, 'time')}."
        undone = wrap((peeks if self._retractions else "Undo took back nothing revealed.", "muted"), width)
        sources: list[Line] = []
        for side in view.side_states:
            if parts := ", ".join(f"{name} {points}" for name, points in deeds_in_parts(view, side).items()):
                whose = f"{view.side_name(side)}: ", colour_of(view, side)
                sources += wrap(styled(whose, (parts, "muted")), width, 1)
        return lines + (sources if len(lines + sources + undone) <= height else []) + undone

    def before_painting(self) -> None:
        view = self.game.view
        if self._misses.cursor != self._cursor and (miss := self._misses.current):
            self._cursor = self._misses.cursor
            self._at = max(n for n, track_point in enumerate(self._track) if track_point.date <= miss.date)
        track_point = self._track[self._at]
        marks: dict[str, Line] = {}
        notes: dict[str, list[Line]] = {}
        tracks: list[Track] = []
        for side, ships in track_point.areas.items():
            for ship, area in ships.items():
                if known := view.known(ship):
                    marks.setdefault(area, []).append((short_name(known.name)[0], f"{colour_of(view, side)} chip"))
        for track in tracks_of(view, self._track[: self._at + 1], self._battles):
            if self._ship in (None, track.ship):
                tracks.append(Track(track.areas, colour_of(view, track.side)))
        for battle in self._battles:
            fought = self._ship is None or any(ship.id == self._ship for ship in battle.setup.ships)
            if fought and battle.turn <= track_point.turn and (area := area_of(view, battle)):
                notes.setdefault(area, []).append([(f"× {show_date(battle.date, year=False)}", "bad")])
        self._chart.show(view.chart, Overlay(marks, notes, tracks=tracks))
        whose = (
            known.name
            if (known := view.known(self._ship or ""))
            else "both sides"
            if len(view.sides) == 2
            else "all sides"
        )
        self._chart.entitle(f"True tracks: {whose}", f"{show_date(track_point.date)} · turn {track_point.turn}")

    def own_keys(self) -> list[Key]:
        return [
            Key(LEFT, "turn", lambda: self._step(-1), "Back a turn"),
            Key(RIGHT, "turn", lambda: self._step(1), "On a turn"),
            Key("space tab", "one ship's track", self._next_ship, "Show one ship's track at a time"),
        ]

    def _step(self, by: int) -> None:
        self._at = (self._at + by) % len(self._track)

    def _next_ship(self) -> None:
        ships = [None, *(ship.id for ship in self.game.view.roster() if ship.role != "fort")]
        self._ship = ships[(ships.index(self._ship) + 1) % len(ships) if self._ship in ships else 0]

    def topic(self) -> str:
        return "Victory"
