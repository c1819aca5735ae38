"""Importing a roster: each column and what it is taken for, beside what would come of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.containers import Container
from textual.widget import Widget

from campaign.core.names import clean_name, counted, without_controls
from campaign.exchange.importing.files import RosterFile
from campaign.exchange.importing.headings import LEFT_OUT, Headings
from campaign.exchange.importing.preview import ColumnUse, ImportOptions, Preview, some_of
from campaign.service import folders
from campaign.service.club import importing
from campaign.service.readers import readers_in_words
from campaign.theatre.model.standing.notes import EVERYONE
from campaign.tui.screens.shared.notes import ReadersField
from campaign.tui.screens.shared.page import Game
from campaign.tui.screens.shared.standard_keys import standard_keys
from campaign.tui.toolkit.dialogs.fields import Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.scrolling import ScrollPanel
from campaign.tui.toolkit.styled_text import Line, StyledText, columns, styled, wrap

LISTS = (".csv", ".tsv", ".xlsx", ".ods", ".txt")
ENCODINGS = {
    "utf-8": "most programs today",
    "windows-1252": "Excel on Windows, in western Europe and America",
    "mac-roman": "older Excel on a Mac",
    "windows-1250": "central Europe",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp949": "Korean",
    "cp850": "MS-DOS",
}
ADVICE = {
    "encoding": "Press e to name its encoding.",
    "sheet": "Press w to pick a sheet.",
    "column": "Choose a column, and press c to say what it means.",
    "use": "Choose a column, and press c to say what it is for.",
    "side": "Press s to give them a side or, if a column has the sides, choose it and press c.",
    "skip": "Press b to skip these rows, c to leave a column out, or r once you have mended the file.",
}


USES = [
    Option("track, harbour", "A track", "lost in battle, and made good in any harbour"),
    Option("track, yard", "A track, for a yard", "only a yard makes it good"),
    Option("track, stores", "A track of stores", "such as ammunition, filled at once"),
    Option("count, harbour", "A count", "it rises from 0, as fires do"),
    Option("count, clears", "A count that clears", "it goes back to 0 when a battle ends"),
    Option("fact", "A fact", "any text, kept as it is typed"),
    Option("track, hull", "The hull", "a ship sinks when it is gone"),
    Option("fact, crippled at", "Crippled at", "she is crippled with this much hull or less"),
    Option("speed,", "Her speed", "for chases on a chart"),
]
MAY_BE_SHARED = (LEFT_OUT, *(option.value for option in USES[:6]))


def _place_of(use: ColumnUse, options: Sequence[Option[str]]) -> int:
    """That of what it is taken for now."""
    if not use.uses:
        return next((n for n, option in enumerate(options) if use.meaning and option.value == use.meaning.title), 0)
    uses = set(use.uses.split(", "))
    return options.index(max(USES, key=lambda option: len(uses & set(option.value.split(", ")))))


def ask_for_a_file(game: Game) -> None:
    nearby = [file.name for file in folders.files_in(Path(), *LISTS)]
    field = Text("File", hint="CSV, TSV, xlsx, ods, or text with cards. Type its path, or drag it here.", known=nearby)

    def submit() -> tuple[RosterFile, Path]:
        return RosterFile.at(path := folders.typed_path(field.value)), path

    here = f"In {Path.cwd()}: {some_of(nearby, 6)}." if nearby else f"The working folder is {Path.cwd()}"
    game.open(
        Form("Import a roster", [field], "preview", submit, intro=(without_controls(here), "muted")),
        lambda found: open_import(game, *found),
    )


def open_import(game: Game, file: RosterFile, path: Path | None = None) -> None:
    def show(proposal: importing.Import) -> None:
        game.open(ImportScreen(game, file, path, proposal))

    game.shell.work("Reading the roster", lambda: importing.propose_import(game.session, file, ImportOptions()), show)


class Outcome(ScrollPanel):
    """What the import would do."""

    def __init__(self) -> None:
        super().__init__(id="import-outcome", classes="box padded")
        self.entitle("What would happen")
        self.show(Preview())

    def show(self, preview: Preview, of_the_notes: str = "") -> None:
        self.scroll_y, self._ships = 0, [] if preview.is_blocked else [*preview.updated, *preview.added]
        self._updated = len(preview.updated)
        sides = [f"{side} {count}" for side, count in preview.new_by_side.most_common()]
        new = f" New: {some_of(sides, 8)}." if sides and not preview.is_blocked else ""
        self._texts: list[StyledText] = [
            styled((preview.summary, "bad bold" if preview.is_blocked else "good bold"), new),
            *((without_controls(problem), "bad") for problem in preview.problems),
            *((ADVICE[remedy], "accent") for remedy in preview.remedies),
            *([(of_the_notes, "accent")] if of_the_notes else ()),
            *((without_controls(warning), "warn") for warning in preview.warnings),
            *((without_controls(notice), "muted") for notice in preview.notices),
        ]

    def count(self, width: int) -> int:
        return len(self._texts) + len(self._ships)

    def item(self, index: int, width: int) -> list[Line]:
        return wrap(self._item(index), width - 1, 2)

    def _item(self, index: int) -> StyledText:
        if (ship := index - len(self._texts)) < 0:
            return self._texts[index]
        return styled(
            ("~ ", "accent") if ship < self._updated else ("+ ", "good"), self._ships[ship].replace(" -> ", " → ")
        )


class ImportScreen(KeyedScreen[None]):
    def __init__(self, game: Game, file: RosterFile, path: Path | None, proposal: importing.Import) -> None:
        """Text that was pasted has no path."""
        super().__init__()
        self._game, self._file, self._path, self._options = game, file, path, ImportOptions()
        self._columns: Rows[ColumnUse] = Rows(self._row, self._heading, "No columns.", id="import-columns")
        self._outcome = Outcome()
        self._show(proposal)

    @property
    def _preview(self) -> Preview:
        return self._proposal.preview

    def parts(self) -> Iterable[Widget]:
        yield Container(self._columns, self._outcome, id="import")

    def panels(self) -> Iterable[Panel]:
        return self._columns, self._outcome

    def _show(self, proposal: importing.Import) -> None:
        self._proposal, preview, options = proposal, proposal.preview, self._options
        self._columns.show(preview.columns)
        self._outcome.show(preview, self._of_the_notes())
        if preview.queried in (headings := [use.heading for use in preview.columns]):
            self._columns.go_to(headings.index(preview.queried))
        used = sum(bool(use.meaning) for use in preview.columns)
        choices = [
            f"{used} of {counted(len(preview.columns), 'column')} used",
            options.sheet and f"sheet {options.sheet}",
            options.side and f"side {options.side}",
            preview.encoding.replace("_", "-") if preview.encoding != "ascii" and self._path else "",
        ]
        title, choice = (without_controls(t) for t in (f"Import {self._file.name}", " · ".join(filter(None, choices))))
        self._columns.entitle(title, choice)

    def _of_the_notes(self) -> str:
        if self._preview.is_blocked or not self._preview.new_notes:
            return ""
        readers = self._options.notes_for or ()
        who, cards = readers_in_words(self._game.view, readers), "" if EVERYONE in readers else "not "
        return (
            f"{counted(self._preview.new_notes, 'note')} for {who}, {cards}to print on cards. Press n to change that."
        )

    def _try(self, options: ImportOptions) -> None:
        def show(proposal: importing.Import) -> None:
            self._options = options
            self._show(proposal)

        session = self._game.session
        self.shell.work("Reading the roster", lambda: importing.propose_import(session, self._file, options), show)

    def _widths(self, width: int) -> list[int]:
        return [18, width - 39, 19]

    def _heading(self, width: int) -> Line:
        return columns(["Column", "First values", "Taken for"], self._widths(width))

    def _row(self, use: ColumnUse, width: int) -> Line:
        roles = "bad bold" if use.heading == self._preview.queried else "good" if use.meaning else "muted"
        cells = [(without_controls(use.heading), "bold" if use.meaning else "muted"), (use.first_values, "muted")]
        if use.why and use is self._columns.current and self._columns.is_focused:
            cells[1] = (without_controls(f"({use.why})"), "accent")
        return columns([*cells, (use.taken_for, roles)], self._widths(width))

    def keys(self) -> list[Key]:
        preview, options = self._preview, self._options
        fixes: dict[str, Key] = {}
        if self._columns.current:
            fixes["column"] = Key("c space right", "column", self._ask_meaning, "Say what this column means")
            fixes["side"] = Key("s", "side", self._ask_side, "Give a side to rows that name none")
        if preview.bad_rows or options.skip_bad_rows:
            skipping = replace(options, skip_bad_rows=not options.skip_bad_rows)
            label = "stop skipping" if options.skip_bad_rows else "skip bad rows"
            fixes["skip"] = Key("b", label, partial(self._try, skipping), "Skip the bad rows, or stop skipping them")
        if len(preview.sheets) > 1:
            fixes["sheet"] = Key("w", "sheet", self._ask_sheet, "Pick a sheet of the workbook")
        if self._path and not preview.sheets:
            fixes["encoding"] = Key("e", "encoding", self._ask_encoding, "Name the file's encoding")
        if self._of_the_notes():
            fixes["notes"] = Key("n", "notes", self._ask_readers, "Say who may read the notes in it")
        again = [Key("r", "read again", self._read_again, "Read the file again")] if self._path else []
        active = self._outcome if self._outcome.is_focused else self._columns
        return [
            *self._enter(fixes),
            Key(BACK, "cancel", self.shell.close),
            *fixes.values(),
            *again,
            Key("tab shift+tab", "", self.focus_next, "The other panel"),
            *active.keys(),
            *standard_keys(self, lambda: ["playing"], "Importing a list"),
        ]

    def _enter(self, fixes: dict[str, Key]) -> list[Key]:
        """It imports or, while that cannot be done, goes to the likeliest remedy."""
        if not self._preview.is_blocked:
            return [Key("enter", "import", self._accept, repeats=False)]
        remedies = ["column" if remedy == "use" else remedy for remedy in self._preview.remedies[:1]]
        likeliest = [fixes.pop(remedy) for remedy in remedies if remedy in fixes]
        return [key._replace(keys=f"enter {key.keys}", repeats=False) for key in likeliest]

    def _accept(self) -> None:
        before = self._game.session.head
        importing.accept_import(self._game.session, self._proposal)
        self.shell.close()
        if self._game.session.head is before:
            self._game.say("Nothing was imported: the save is as the file has it already.")
        else:
            onward = "t to type a result, c to see the columns" if self._game.view.rules.template else "f to fight"
            self._game.say(f"Imported: {self._preview.summary} Press {onward}, or u to undo.")

    def _read_again(self) -> None:
        assert self._path
        self._file = RosterFile.at(self._path)
        self._try(self._options)

    def _ask_meaning(self) -> None:
        use = self._columns.current
        assert use

        def take(meaning: str) -> None:
            # Only one column can have a meaning, so an earlier choice of it gives way.
            others = {h: m for h, m in self._options.columns.items() if m != meaning or m in MAY_BE_SHARED}
            self._try(replace(self._options, columns={**others, use.heading: meaning}))

        rules = self._game.view.rules
        meanings = [c for c in Headings(rules, {}).meanings.values() if c.title != use.heading or not use.uses]
        options = [Option(LEFT_OUT, "Leave it out"), *(USES if rules.template else ())]
        options += [
            Option(c.title, c.title, "the same as this column" if c in rules.columns and rules.template else c.hint)
            for c in meanings
        ]
        start = _place_of(use, options)
        self.open(Picker(without_controls(f"What is {use.heading}?  {use.first_values}"), options, start), take)

    def _ask_side(self) -> None:
        known = [side.name for side in self._game.view.sides.values()]
        side = Text("Side", self._options.side, "For every row whose side is blank. → completes a known name.", known)

        def submit() -> ImportOptions:
            return replace(self._options, side=side.value.strip() and clean_name(side.value, "A side's name"))

        self.open(Form("Whose ships are these?", [side], "use it", submit), self._try)

    def _ask_readers(self) -> None:
        readers = ReadersField(self._game.view, now=self._options.notes_for or ())
        form = Form(
            "Who may read its notes?", [readers], "use it", lambda: replace(self._options, notes_for=readers.value)
        )
        self.open(form, self._try)

    def _ask_sheet(self) -> None:
        options = [Option(name, without_controls(name), counted(n, "row")) for name, n in self._preview.sheets.items()]
        options.append(Option("", "All together"))

        def take(sheet: str) -> None:
            self._try(replace(self._options, sheet=sheet, columns={}))

        self.open(Picker("Which sheet?", options), take)

    def _ask_encoding(self) -> None:
        def take(encoding: str) -> None:
            self._try(replace(self._options, encoding=encoding))

        def ask_for_another() -> None:
            name = Text("Encoding", hint="Such as koi8-r or iso-8859-2.")
            self.open(Form("Another encoding", [name], "use it", lambda: name.value.strip()), take)

        options: list[Option[Callable[[], None]]] = [
            Option(partial(take, n), n, about) for n, about in ENCODINGS.items()
        ]
        self.open(Picker("Encoding", [*options, Option(ask_for_another, "Another…")]), lambda choose: choose())
