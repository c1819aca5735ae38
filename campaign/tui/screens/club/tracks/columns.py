"""The columns of a club's cards, and the form that changes one."""

from dataclasses import replace
from functools import partial
from itertools import islice

from campaign.core.figures import read_number
from campaign.core.names import clean_name, counted
from campaign.rules.cards.column_uses import without_uses
from campaign.rules.cards.template import LARGEST_TRACK, MOST_TRACKS, CardTemplate, ClubColumn, Kind, Restored
from campaign.service.club.columns import set_columns
from campaign.theatre.model.records import Ship
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, columns, phrases, styled, tinted, wrap

SHIPS_SHOWN = 8
KINDS: list[Option[Kind | None]] = [
    Option("track", "a track", "Whole numbers, lost in battle and made good afterwards."),
    Option("count", "a count", "It starts at 0 and rises as she is hurt, as fires do."),
    Option("fact", "a fact", "Any text. It is shown on her card, and is never damaged."),
    Option(None, "the hull", "The track without which a ship sinks."),
]
RESTORED: list[Option[Restored]] = [
    Option("harbour", "any harbour", "Any dock or harbour makes it good, a little each turn."),
    Option("yard", "only a yard", "On a chart, only a yard or a dock makes it good."),
    Option("stores", "only stores", "Filled at once in dock or, on a chart, by her side's harbours and colliers."),
    Option("clears", "the battle's end", "It clears when a battle ends, and stays in her history."),
    Option("never", "nothing", "Only a typed result gives it back."),
]
ROLES = [
    Option("", "nothing more"),
    Option("speed", "her speed", "On a chart, what she has left of it counts in a chase."),
    Option("threshold", "crippled at", "She is crippled with this much hull or less."),
]


def _template(game: Game) -> CardTemplate:
    assert game.view.rules.template
    return game.view.rules.template


def _kind(template: CardTemplate, column: ClubColumn) -> Option[Kind | None]:
    return next(kind for kind in KINDS if kind.value == (None if column.key == template.hull else column.kind))


def _role(template: CardTemplate, column: ClubColumn) -> Option[str]:
    return ROLES[1 if column.key == template.speed else 2 if column.key == template.threshold else 0]


def _restored(column: ClubColumn) -> Option[Restored]:
    return next(option for option in RESTORED if option.value == column.restored)


def column_form(game: Game, old: ClubColumn | None = None) -> None:
    template = _template(game)
    was = old or (ClubColumn("new column", "") if template.hull else ClubColumn("", "Hull"))
    title = Text("Heading", was.title, "As your sheet has it. It can be changed at any time.")
    kind = Choice("It is", KINDS, _kind(template, was).value)
    role = Choice("It is also", ROLES, _role(template, was).value if old else "")
    restored = Choice("Restored by", RESTORED, was.restored)
    rate = Text("Points a turn", str(was.rate or ""), "Blank to share the dock's points with the other tracks.")
    order = Text("Order of repair", str(was.order or ""), "1 has the dock's points first. Blank comes after the rest.")
    crippled = Text(
        "Crippled at", template.crippled_at, "Hull left, as 4 or 25%, for a ship with no figure of her own."
    )
    for_all = Text("Every ship has", hint="Blank for none. Edit a ship, or import a sheet, to give each her own.")

    def submit() -> None:
        column = replace(
            old or template.new_column(title.value),
            title=clean_name(title.value, "A column's heading"),
            kind=kind.value or "track",
            restored=restored.value,
            rate=read_number(rate.value.strip() or "0", "Points a turn", 0, LARGEST_TRACK),
            order=read_number(order.value.strip() or "0", "The order of repair", 0, MOST_TRACKS),
        )
        changed = without_uses(template, column.key).having(column)
        changed = replace(
            changed,
            hull=changed.hull if kind.value else column.key,
            speed=column.key if role.value == "speed" else changed.speed,
            threshold=column.key if role.value == "threshold" else changed.threshold,
            crippled_at=crippled.value.replace(" ", ""),
        )
        label = f"{'change' if old else 'add'} the column {column.title}"
        set_columns(game.session, changed, label, {column.key: for_all.value} if for_all.value.strip() else None)

    fields: list[Field] = [title, kind, role, restored, rate, order]
    fields += [crippled] if was.key == template.hull else []
    fields += [for_all] if not old and game.view.ships else []
    game.open(Form(f"The column {old.title}" if old else "Add a column", fields, "save", submit, required=[title]))


class ColumnsPage(Page):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        empty = "There are none yet. Press i to import your sheet, whose headings set them, or a to add the hull."
        self._rows: Rows[ClubColumn] = Rows(self._row, self._heading, empty)
        self._detail = Panel(self._draw_detail, id="detail", classes="box padded")
        self.panels, self.selectable = (self._rows, self._detail), (self._rows,)

    def load(self) -> bool:
        self._template, was, before = _template(self.game), self._rows.current, {c.key for c in self._rows.items}
        keys = list(self._template.by_key)
        wanted = next((key for key in keys if before and key not in before), was.key if was else "")
        self._rows.show(self._template.columns, keys.index(wanted) if wanted in keys else None)
        tracks = len(self._template.tracks)
        about = f"{counted(tracks, 'track')}, {counted(len(self._template.live) - tracks, 'fact')}"
        self._rows.entitle("The columns of a ship's card", about)
        return True

    def _widths(self, width: int) -> list[int]:
        return [min(28, width - 58), 8, 16, -6, -5, width - min(28, width - 58) - 40]

    def _heading(self, width: int) -> Line:
        return columns(["Column", "It is", "Restored by", "A turn", "Order", " Also"], self._widths(width))

    def _row(self, column: ClubColumn, width: int) -> Line:
        template, role = self._template, _role(self._template, column)
        is_hull, is_track = column.key == template.hull, column.is_track and not column.dropped
        also = f"crippled at {template.crippled_at}" if is_hull and template.crippled_at else role.value and role.name
        line = columns(
            [
                (column.title, "" if column.dropped else "bold"),
                "dropped" if column.dropped else (_kind(template, column).name, "accent" if is_hull else ""),
                _restored(column).name if is_track else "",
                str(column.rate or "") if is_track else "",
                str(column.order or "") if is_track else "",
                (f" {also}", "accent"),
            ],
            self._widths(width),
        )
        return tinted(line, "muted" if column.dropped else "")

    def before_painting(self) -> None:
        self._detail.entitle(column.title if (column := self._rows.current) else "")

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        if not (column := self._rows.current):
            return []
        view, role = self.game.view, _role(self._template, column)
        about = [_kind(self._template, column).detail, _restored(column).detail if column.is_track else "", role.detail]
        if column.dropped:
            about = ["It is off the cards. Its figures and its damage are kept, and come back with it."]
        cells = ((ship, self._cell(ship, column)) for ship in islice(view.ships.values(), SHIPS_SHOWN))
        examples = [styled((f"{view.names[ship.id]} ", "muted"), cell or "none") for ship, cell in cells]
        return [*wrap(" ".join(str(words) for words in about if words), width), *phrases(examples, width)]

    def _cell(self, ship: Ship, column: ClubColumn) -> str:
        """A count is what she has now, which is no part of her card."""
        rules = self.game.view.rules
        part = rules.part_in(ship.card, column.key) if column.kind == "count" else None
        return part.state(ship.damage.get(part.name, 0)) if part else rules.write_card(ship.card)[column.key]

    def own_keys(self) -> list[Key]:
        game, column = self.game, self._rows.current
        add = Key("a", "add", partial(column_form, game), "Add a column")
        here = Key("c", "", lambda: None)
        if not column:
            return [add._replace(keys="a enter"), here]
        drop = "bring back" if column.dropped else "drop"
        return [
            Key("enter e", "change", partial(column_form, game, column), "Rename this column, or change what it is"),
            add,
            here,
            Key("D delete", drop, partial(self._drop, column), "Drop this column, or bring it back"),
            Key("[", "move", partial(self._move, column, -1), "Move this column up the card"),
            Key("]", "move", partial(self._move, column, 1), "Move this column down the card"),
        ]

    def _drop(self, column: ClubColumn) -> None:
        label = f"{'bring back' if column.dropped else 'drop'} the column {column.title}"
        set_columns(self.game.session, self._template.having(replace(column, dropped=not column.dropped)), label)

    def _move(self, column: ClubColumn, by: int) -> None:
        set_columns(self.game.session, self._template.moved(column.key, by), f"move the column {column.title}")

    def topic(self) -> str:
        return "Columns"
