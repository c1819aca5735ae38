"""The Ships tab."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input

from campaign.core.names import counted
from campaign.service.ships.history import the_lost
from campaign.theatre.model.records import Fleet, Side
from campaign.tui.screens.shared.cards import card_lines
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.screens.ships.losses import show_the_roll
from campaign.tui.screens.ships.ship_keys import row_keys
from campaign.tui.screens.ships.table.marked import marked_keys, print_cards
from campaign.tui.screens.ships.table.rows import ShipTable
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, StyledText, fit, styled, width_of, wrap

LONGEST_FILTER = 200
FILTER_HELP = (
    ("Words", "any part of the name of a ship, side, fleet or captain"),
    ("States", "damaged unhurt docked crippled scarred prize afloat sunk marked"),
    ("Columns", "hull<5  hull<=50%  battles>0  fleet=home"),
    ("Joining", "a space for and, a comma for or, -docked for not"),
)


class _FilterField(Input):
    # Its width is fixed, so a letter need not lay out the whole screen again.
    virtual_size = Reactive(Size(0, 0))


class ShipsPage(Page):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.table = ShipTable(game)
        self._bar = Panel(self._draw_bar, id="listing")
        self._field = _FilterField(compact=True, max_length=LONGEST_FILTER, select_on_focus=False)
        self._card = Panel(self._draw_card, id="card", classes="box padded")
        self.panels, self.selectable = (self._bar, self.table, self._card), (self.table,)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._bar, self._field, id="filter")
        yield from (self.table, self._card)

    def load(self) -> bool:
        self.table.load()
        self._any_lost = bool(the_lost(self.game.view))
        return True

    def take_focus(self) -> None:
        if self.is_typing:
            self.screen.set_focus(self._field, scroll_visible=False)
        else:
            super().take_focus()

    def before_painting(self) -> None:
        item = self.table.current
        self._card.entitle("What you can type" if self.is_typing else item.name if item else "")

    def _type(self, is_typing: bool) -> None:
        self.is_typing = is_typing
        self.set_class(is_typing, "-typing")
        if is_typing:
            self.table.listing.finder.get_ready()

    def _clear_filter(self) -> None:
        self._type(False)
        self._field.value = ""
        self.table.narrow("")

    def on_input_changed(self) -> None:
        if self._field.value != self.table.listing.filter:
            self.table.narrow(self._field.value)
            self.table.redraw()

    def _draw_bar(self, width: int, height: int) -> list[Line]:
        """Each of the three says what is in force or, if nothing is, what its key does."""
        if self.is_typing:
            return [[(" Filter:", "accent bold")]]
        listing, marks = self.table.listing, self.table.marks_in_words()

        def part(key: str, idle: str, in_force: StyledText) -> Line:
            return styled(" ", (key, "accent"), " ", in_force or (idle, "muted"), "  ")

        order = listing.sorted_by and f"by {listing.sorted_by.title} {'▼' if listing.descending else '▲'}"
        rest = styled(
            part("S", "sort", (order, "bold") if order else ""),
            part("Space", "mark", ("● " + marks, "bold") if marks else ""),
            part("Esc", "unmark", "") if marks else styled(part("v", "range", ""), part("A", "all", "")),
        )
        typed = (f"only: {listing.filter.strip()}", "bad" if listing.problem else "bold")
        room = min(width_of(typed), max(12, width - width_of(rest) - 4))
        return [styled(part("F", "filter", fit(typed, room) if listing.filter.strip() else ""), rest)]

    def _draw_card(self, width: int, height: int) -> list[Line]:
        view, item = self.game.view, self.table.current
        if self.is_typing:
            return [styled(fit((kind, "muted"), 9), examples) for kind, examples in FILTER_HELP]
        if item is None:
            return []
        if not isinstance(item, Side | Fleet):
            return card_lines(view, item, width, self.table.listing.table_actions.get(item.id, 0))
        ships = self.table.listing.under(item)
        afloat = [ship for ship in ships if ship.fate == "afloat"]
        left, full = self.table.listing.hull_of(afloat)
        told = f"{counted(len(afloat), 'ship')} afloat, with {left} of {full} hull. {len(ships) - len(afloat)} lost."
        return wrap(f"Of those shown: {told}" if self.table.listing.filter.strip() else told, width)

    def keys(self) -> list[Key]:
        game, table, item = self.game, self.table, self.table.current
        if self.is_typing:
            return [
                Key("enter tab", "keep", partial(self._type, False)),
                Key("escape", "clear", self._clear_filter),
                Key("up", "select", partial(table.step, -1)),
                Key("down", "select", partial(table.step, 1)),
            ]
        keys = []
        if table.has_marks:
            keys = [*marked_keys(game, table.marked), Key(BACK, "unmark", table.unmark, "Unmark every ship")]
        elif table.listing.filter:
            keys = [Key(BACK, "show all", self._clear_filter, "Clear the filter")]
        # While ships are marked, the key bar is for what acts on them.
        keys += [key._replace(label="") if table.has_marks else key for key in row_keys(game, item)]
        if item and not isinstance(item, Side | Fleet):
            keys.append(Key("p", "", partial(print_cards, game, [item]), "Print her card"))
        honour = "honour" if self._any_lost and not table.has_marks else ""
        return [
            *keys,
            Key("F", "", partial(self._type, True), "Filter the ships as you type"),
            *super().keys(),
            Key("H", honour, partial(show_the_roll, game), "The roll of honour: ships that were lost"),
        ]

    def topic(self) -> str:
        listing = self.table.listing
        return "The roster" if listing.filter or listing.sorted_by or self.table.has_marks else "Ship cards"
