"""Her story: a line for each episode, newest first, which opens into its hits and dice."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from campaign.core.figures import MONTHS, show_date
from campaign.rules.narration.dice import Reading
from campaign.theatre.views.career.episodes import Action, Episode, Note
from campaign.theatre.views.career.words import prose
from campaign.theatre.views.career.words.details import Detail, details, has_details
from campaign.theatre.views.career.words.voice import Voice
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import NO_BREAK, Line, StyledText, fit, styled, tinted, width_of, wrap

WIDE = 100
DATE, PLACE, EFFECT = 13, 20, 3
COLOURS = {
    "wounded": "warn",
    "lost": "bad bold",
    "changed hands": "bad bold",
    "note": "accent",
    "ended": "bold",
    "sailed": "muted",
    "put in": "muted",
    "reported": "muted",
}


class Row(NamedTuple):
    episode: Episode
    detail: Detail | None = None


def dates_of(episode: Episode) -> str:
    since, day = episode.since and episode.dateline, episode.date
    if not since or (since.year, since.month) == (day.year, day.month):
        return show_date(since or day)
    return f"{MONTHS[since.month - 1][:3]}-{MONTHS[day.month - 1][:3]} {day.year}"


class StoryList(Rows[Row]):
    """A row takes as many lines as its words need."""

    voice: Voice

    def __init__(self, turns_of: Callable[[int | None], Mapping[int, int]]) -> None:
        super().__init__(lambda row, width: "", id="story")
        self._turns_of = turns_of
        self._episodes: Sequence[Episode] = ()
        self._opened: dict[tuple[str, int], list[Detail]] = {}
        self._laid_out: dict[tuple[int, int], list[Line]] = {}

    def tell(self, voice: Voice, episodes: Sequence[Episode], cursor: int | None = None) -> None:
        """What was open stays open."""
        self.voice, self._episodes = voice, episodes
        self._opened = {_key(e): self._details(e) for e in voice.record.episodes if _key(e) in self._opened}
        self._list(cursor)

    def _details(self, episode: Episode) -> list[Detail]:
        return details(self.voice, episode, self._turns_of(episode.engagement))

    def _list(self, cursor: int | None) -> None:
        self._laid_out.clear()
        rows = [Row(e, detail) for e in self._episodes for detail in (None, *self._opened.get(_key(e), ()))]
        self.show(rows, cursor)

    def go_to_a_fight(self) -> None:
        """The latest that hurt her or, failing that, the latest."""
        fights = [n for n, row in enumerate(self.items) if isinstance(row.episode, Action)]
        self.go_to(max(fights, key=lambda n: self.items[n].episode.hull_change < 0, default=0))

    def is_open(self, episode: Episode) -> bool:
        return _key(episode) in self._opened

    def toggle(self, episode: Episode) -> None:
        if self._opened.pop(_key(episode), None) is None:
            self._opened[_key(episode)] = self._details(episode)
        heading = next(n for n, row in enumerate(self.items) if row.episode is episode)
        self._list(heading if self.current and self.current.episode is episode else None)

    def count(self, width: int) -> int:
        return len(self.items)

    def item(self, index: int, width: int) -> Sequence[Line]:
        if (key := (index, width)) not in self._laid_out:
            episode, detail = self.items[index]
            lines = self._detail_lines(detail, width - 3) if detail else self._episode_lines(episode, width - 3)
            self._laid_out[key] = lines
        return self._laid_out[key]

    def _episode_lines(self, episode: Episode, width: int) -> list[Line]:
        fold = "▾" if self.is_open(episode) else "+" if has_details(episode) else " "
        told = prose.words_alone(self.voice, episode)
        if isinstance(episode, Note) and episode.readers:
            told += f" (a note for {episode.readers})"
        words: StyledText = (told, COLOURS.get(episode.kind, ""))
        head = styled((fold, "muted"), fit((dates_of(episode), "muted"), DATE, right=True), "  ")
        if width > WIDE:
            head += styled(fit(episode.place, PLACE), " ")
        elif not prose.names_its_place(episode, told):
            words = styled((f"{episode.place}: ", "muted"), words)
        change = episode.hull_change
        effect = (f"{change:+d}" if change else "", "bad bold" if change < 0 else "good bold")
        return _beside(head, words, effect, width)

    def _detail_lines(self, detail: Detail, width: int) -> list[Line]:
        indent = 1 + DATE + (PLACE + 1 if width > WIDE else 0)
        head = styled(fit((detail.when, "muted"), indent, right=True), "  ", fit((str(detail.hit or ""), "bold"), 3))
        words = styled(detail.text, (f" {detail.remark}", "accent"), *map(_dice, detail.dice))
        effect = detail.effect.replace("starboard", "stbd")
        return _beside(head, words, (effect, "good" if detail.line and detail.line.effect > 0 else "bad"), width)

    def last_top(self, width: int, height: int) -> int:
        return self._top_that_shows(len(self.items) - 1, width, height)

    def _top_that_shows(self, index: int, width: int, height: int) -> int:
        """The first row from which that one is still wholly in sight."""
        top = index + 1
        while top and (height := height - len(self.item(top - 1, width))) >= 0:
            top -= 1
        return max(0, min(top, index))

    def wanted_top(self, height: int) -> int:
        follows, self._follows = self._follows, False
        if not follows or not self.items:
            return self.top
        last = self.cursor
        while not self.items[self.cursor].detail and last + 1 < len(self.items) and self.items[last + 1].detail:
            last += 1
        return min(self.cursor, max(self.top, self._top_that_shows(last, self.size.width, height)))

    def clicked(self, x: int, y: int, twice: bool) -> None:
        for index in range(self.top, len(self.items)):
            if (y := y - len(self.item(index, self.size.width))) < 0:
                self.go_to(index)
                if twice or x < 2:
                    self.shell.press_soon("enter" if twice else "space")
                return

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.items:
            return super().draw(width, height)
        lines: list[Line] = []
        for index in range(self.top, len(self.items)):
            chosen = index == self.cursor and self.is_focused
            for number, line in enumerate(self.item(index, width)):
                mark = ("▸" if chosen and not number else " ", "accent")
                lines.append(tinted(styled(mark, fit(line, width - 2)), "cursor" if chosen else ""))
            if len(lines) >= height:
                break
        return lines[:height]


def _dice(reading: Reading) -> Line:
    """Kept together on one line, with the dice that failed dim."""
    faces = [(f"{NO_BREAK}{die}", "muted" if die.failed else "") for die in reading.dice]
    return styled(
        "  ",
        (reading.short_label.replace(" ", NO_BREAK), "muted"),
        faces,
        ("" if faces else f"{NO_BREAK}{reading.result}", "muted"),
    )


def _key(episode: Episode) -> tuple[str, int]:
    return episode.kind, episode.number


def _beside(head: Line, words: StyledText, effect: StyledText, width: int) -> list[Line]:
    indent, tail = width_of(head), max(EFFECT, width_of(effect))
    room = max(10, width - indent - tail - 1)
    first, *rest = wrap(words, room)
    return [
        styled(head, fit(first, room), " ", fit(effect, tail, right=True)),
        *(styled(" " * indent, line) for line in rest),
    ]
