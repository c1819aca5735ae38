"""The umpire's counters: their page with its log, and their line on Home."""

from functools import partial
from itertools import groupby

from campaign.core.errors import Illegal
from campaign.core.figures import read_date, show_date
from campaign.service.club import counters
from campaign.theatre.model.events import SeenBy
from campaign.theatre.model.standing.counters import Change, Counter
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.dialogs.fields import Choice, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, StyledText, columns, cut, phrases, styled, wrap

LINES_ON_HOME = 2
WHO_SEES: dict[SeenBy, str] = {
    "its side": "That side's players see it and its log, on screen and in their dispatches.",
    "everyone": "Every side sees it and its log, and so does the public write-up.",
    "the umpire": "It is in no dispatch, and no player on a chart sees it until the end.",
}


def open_counters(game: Game) -> None:
    game.show_page(CountersPage(game))


class CountersLine(Panel):
    """For Home. It takes no room until there is a counter."""

    def __init__(self, game: Game) -> None:
        super().__init__(classes="snug padded")
        self._game, self._kept = game, list[Counter]()

    def load(self) -> None:
        self._kept = counters.seen_in(self._game.session, self._game.view)
        self.display = bool(self._kept)

    def draw(self, width: int, height: int) -> list[Line]:
        view = self._game.view
        sides: list[StyledText] = [
            styled(
                (f"{view.side_name(side)}: ", colour_of(view, side)),
                ", ".join(f"{counter.name} {counter.total:,}" for counter in its),
            )
            for side, its in groupby(self._kept, lambda counter: counter.side)
        ]
        lines = cut(phrases(sides, width - 2), LINES_ON_HOME, width - 2)
        return [styled(("  " if number else "# ", "accent bold"), line) for number, line in enumerate(lines)]

    def clicked(self, x: int, y: int, twice: bool) -> None:
        open_counters(self._game)


def _who_sees(now: SeenBy) -> Choice[SeenBy]:
    return Choice("Seen by", [Option(who, who, meaning) for who, meaning in WHO_SEES.items()], now)


def _signed(change: int) -> StyledText:
    return f"{change:+,}", "bad" if change < 0 else "good"


class CountersPage(Page):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._counters: Rows[Counter] = Rows(self._counter_row, self._counter_heading, id="counters")
        self._log: Rows[Change] = Rows(
            self._log_row, self._log_heading, "Each change is listed here, with its date and its reason."
        )
        self._counters.entitle("Counters")
        self.panels = self.selectable = (self._counters, self._log)
        self._logged: Counter | None = None

    def load(self) -> bool:
        view, was = self.game.view, {counter.number for counter in self._counters.items}
        kept = counters.seen_in(self.game.session, view)
        self._counters.show(kept, next((n for n, counter in enumerate(kept) if counter.number not in was), None))
        self._counters.empty = (
            "None yet. Press a to keep a tally for a side, such as its points or supplies. No rule reads it."
            if view.may_edit
            else "The umpire keeps none that you may see."
        )
        return True

    def before_painting(self) -> None:
        if (counter := self._counters.current) is not self._logged:
            self._logged = counter
            self._log.show(counter.log[::-1] if counter else (), 0)
            title = f"{self.game.view.side_name(counter.side)}: {counter.name}" if counter else "Log"
            self._log.entitle(title, "newest first" if counter else "")

    def _counter_widths(self, width: int) -> list[int]:
        name = 30 if width > 100 else 18
        return [name - 4, name, -11, 1, width - 2 * name - 12]

    def _counter_heading(self, width: int) -> Line:
        return columns(["Side", "Counter", "Now", "", "Seen by"], self._counter_widths(width))

    def _counter_row(self, counter: Counter, width: int) -> Line:
        view = self.game.view
        side = view.side_name(counter.side), colour_of(view, counter.side)
        cells: list[StyledText] = [side, counter.name, (f"{counter.total:,}", "bold"), "", (counter.seen_by, "muted")]
        return columns(cells, self._counter_widths(width))

    def _log_widths(self, width: int) -> list[int]:
        return [-11, -11, -11, 1, width - 38]

    def _log_heading(self, width: int) -> Line:
        return columns(["Date", "Change", "Total", "", "Why"], self._log_widths(width))

    def _log_row(self, line: Change, width: int) -> Line:
        cells: list[StyledText] = [(show_date(line.date), "muted"), _signed(line.change), f"{line.total:,}", ""]
        return columns([*cells, line.reason], self._log_widths(width))

    def own_keys(self) -> list[Key]:
        counter, line = self._counters.current, self._log.current
        keys = [Key("#", "", self.game.back)]
        if line and self.active is self._log:
            keys.append(Key("enter", "in full", partial(self.game.say, f"{show_date(line.date)}: {line.reason}")))
        if not self.game.view.may_edit:
            return keys
        if counter:
            keys += [
                Key("enter", "change", partial(self._change, counter), "Add to this counter, or take from it"),
                Key("+", "", partial(self._change, counter, "+")),
                Key("-", "", partial(self._change, counter, "-")),
                Key("=", "", partial(self._change, counter, "=")),
                Key("e", "edit", partial(self._edit, counter), "Rename this counter, or say who sees it"),
                Key("D delete", "remove", partial(self._remove, counter), "Remove this counter"),
            ]
        return [*keys, Key("a" if counter else "a enter", "add", self._add, "Add a counter")]

    def _add(self) -> None:
        game, sides = self.game, self.game.view.sides
        if not sides:
            raise Illegal("A counter belongs to a side, and there is none yet.", "Add a ship or a side first.")
        name = Text("Name", hint="Such as Points or Supplies.")
        each = [Option(list(sides), "one for each side")] if len(sides) > 1 else []
        whose = Choice("For", [*each, *(Option([side.id], side.name) for side in sides.values())])
        start, seen_by = Text("Starts at", "0"), _who_sees("its side")

        def submit() -> None:
            counters.add(game.session, whose.value, name.value, counters.read_change(start.value), seen_by.value)

        game.open(Form("Add a counter", [name, start, whose, seen_by], "add", submit, required=[name, start]))

    def _change(self, counter: Counter, sign: str = "") -> None:
        game, view = self.game, self.game.view
        amount = Text("Change", sign, "+5 adds, -5 takes away, and =5 makes it that. The reason may follow.")
        amount.keep_on_focus()
        reason, day = Text("Why"), Text("Date", show_date(view.today))

        def typed() -> tuple[int, str]:
            figure, why = counters.split_change(amount.value)
            total = counters.total_on(counter, read_date(day.value))
            return counters.read_change(figure, total), " ".join([why, reason.value])

        def preview(width: int) -> list[Line]:
            if not amount.value.strip("+-= "):
                return [[(f"Now {counter.total:,}", "muted")]]
            return wrap((f"{counter.total:,} becomes {counter.total + typed()[0]:,}", "good"), width)

        def submit() -> None:
            counters.change(game.session, counter, *typed(), read_date(day.value))

        title = f"{view.side_name(counter.side)}: {counter.name}"
        game.open(Form(title, [amount, reason, day], "save", submit, preview=preview, required=[amount]))

    def _edit(self, counter: Counter) -> None:
        name, seen_by = Text("Name", counter.name), _who_sees(counter.seen_by)

        def submit() -> None:
            counters.edit(self.game.session, counter, name.value, seen_by.value)

        self.game.open(Form(f"Edit {counter.name}", [name, seen_by], "save", submit, required=[name]))

    def _remove(self, counter: Counter) -> None:
        counters.remove(self.game.session, counter)
        self.game.say(f"Removed {counter.name} of {self.game.view.side_name(counter.side)}. Press u to undo.")

    def topic(self) -> str:
        return "Counters"
