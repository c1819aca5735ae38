"""The grid that is filled in at the table, as the game goes."""

from dataclasses import replace
from functools import partial
from string import digits

from campaign.core.errors import Illegal
from campaign.core.figures import read_date
from campaign.core.ledger import HULL, Part
from campaign.core.names import clean_name, clean_text, counted, short_name
from campaign.rules.table_battle import NOT_FOUGHT
from campaign.service.battle import battles
from campaign.service.club import grid, results
from campaign.service.club.grid import GridRow
from campaign.theatre.battles.result_text import DRAW, TypedResult
from campaign.theatre.model.records import Engagement
from campaign.tui.screens.club.results import accept_if_sound, proposal_lines, show_or_confirm
from campaign.tui.screens.club.table_pack import pack_key
from campaign.tui.screens.club.tracks.cells import Cells, ending_of
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.notes import ReadersField
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.dialogs.dialog import Confirm
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import LEFT, RIGHT, TO_THE_END, Key, moving_keys
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, StyledText, cut, fit, gauge, phrases, styled, wrap

SIGNS = "-+="
LONGEST_FIGURE = 7
ENDINGS = {"": "still there", "left": "left the battle", "struck": "struck her colours", "sunk": "sunk"}
HOW = {
    False: "Type what she loses: it adds up. +2 gives back, and =4 is what she has left.",
    True: "Type how many more: it adds up. -1 takes away, and =2 is what she has.",
}


def harm_typed(typed: str, part: Part, lost_before: int, harm_before: int) -> int:
    """A bare figure is more harm, whichever way the track counts."""
    sign, figure = typed[:1] if typed[:1] in SIGNS else "", typed.lstrip(SIGNS)
    if not figure:
        return harm_before
    if sign == "=":
        return part.reading(int(figure)) - lost_before
    return harm_before - (part.shown(int(typed)) if sign else -int(figure))


class GridPage(Page):
    def __init__(self, game: Game, battle: int | None = None) -> None:
        """With no battle, it is of every ship that is free."""
        super().__init__(game)
        self._number, self.takes_digits = battle, True
        self._cells = Cells(partial(grid.row_of, game.session), self._tag)
        self._cell = Panel(self._draw_cell, id="grid-cell", classes="padded")
        self._card = Panel(self._draw_card, id="grid-card", classes="box padded")
        self._so_far = Panel(self._draw_so_far, id="grid-result", classes="box padded")
        self.panels, self.selectable = (self._cells, self._cell, self._card, self._so_far), (self._cells,)
        self._before = self._typing_at = game.session.head
        """The save as it was when this figure was begun, and as the last key of it left it."""
        self._harm_before = 0

    @property
    def is_live(self) -> bool:
        return self._number in self.game.view.engagements

    @property
    def _battle(self) -> Engagement | None:
        return self.game.view.engagements.get(self._number or 0)

    def load(self) -> bool:
        view, session = self.game.view, self.game.session
        if not (self.is_live if self._number else view.may_edit) or not view.rules.template:
            return False
        if session.head is not self._typing_at:
            self._cells.typed = ""
        self._ships = grid.ships_on(session, self._number)
        self._cells.set_out(self._ships, view.rules.template.tracks)
        self._marked = grid.marked(session, self._ships)
        battle = self._battle
        self._cells.entitle(f"{battle.title}, {battle.place}" if battle else "At the table", "saved as you type")
        self._so_far.entitle("The result so far", "r enters it" if self._marked else "")
        return True

    def _name_of(self, ship: str) -> str:
        """An enemy in a battle may be known only from that battle."""
        return self.game.view.names.get(ship) or short_name(grid.row_of(self.game.session, ship).name)

    def _tag(self, row: GridRow) -> StyledText:
        return self._name_of(row.id), colour_of(self.game.view, row.side)

    @property
    def _row(self) -> GridRow | None:
        return grid.row_of(self.game.session, self._cells.current) if self._cells.current else None

    def _chosen(self) -> tuple[GridRow, Part]:
        row, track = self._row, self._cells.tracks[self._cells.column]
        assert row
        if track.key not in row.parts:
            raise Illegal(f"{row.name} has no {track.title}.")
        return row, row.parts[track.key]

    def _draw_cell(self, width: int, height: int) -> list[Line]:
        if not (row := self._row) or not (part := row.parts.get(self._cells.tracks[self._cells.column].key)):
            return []
        lost, critical = row.lost(part), row.critical if part.name == HULL else 0
        bar = (
            [] if part.counts_up else styled(gauge(part.size - lost, part.size, critical, max(0, row.harm(part))), " ")
        )
        crippled = f"  {self.game.view.rules.critical_word}" if 0 < part.size - lost <= critical else ""
        typing = ("   typing ", "muted"), (f"{self._cells.typed}_", "accent bold"), (", until Enter", "muted")
        typed = styled(*typing) if self._cells.typed else []
        figures = styled(self._tag(row), (f", {part.spoken}  ", "bold"), bar, part.state(lost), (crippled, "bad bold"))
        return [fit(styled(figures, typed), width), fit((HOW[part.counts_up], "muted"), width)]

    def before_painting(self) -> None:
        self._card.entitle(row.name if (row := self._row) else "")

    def _draw_card(self, width: int, height: int) -> list[Line]:
        """Her facts are wanted at the table, and so are the tracks that the grid has no room for."""
        if not (row := self._row):
            return []
        hurt = sorted(row.parts.values(), key=lambda part: not row.lost(part))
        tracks = [
            (f"{part.label} {part.state(row.lost(part))}", "warn" if row.lost(part) else "muted") for part in hurt
        ]
        return cut([*phrases(row.facts, width), *phrases(tracks, width)], height, width)

    def _draw_so_far(self, width: int, height: int) -> list[Line]:
        lines = []
        for row in sorted(self._marked, key=lambda row: row.id != self._cells.current)[:height]:
            words = [f"{p.spoken} {p.shown(-row.harm(p)):+d}" for p in row.parts.values() if row.harm(p)]
            words += [ENDINGS[ending]] if (ending := ending_of(row)) else []
            words += [f"by {self._name_of(enemy)}"] if (enemy := grid.attacker_of(self.game.session, row)) else []
            lines += wrap(styled(self._tag(row), ": ", ", ".join(words)), width, 2)
        if battle := self._battle:
            terms = f"{battle.briefing} {NOT_FOUGHT} Play it at the table, and mark here what happens."
            lines += [*([[]] if lines else ()), *wrap((terms.strip(), "muted" if lines else ""), width)]
        waiting = "Nothing is marked. Marks are kept if you quit, and go into the ships' histories when you press r."
        return cut(lines or wrap((waiting, "muted"), width), height, width)

    def _type(self, character: str) -> None:
        typed = self._cells.typed
        if character in SIGNS or not typed:
            row, part = self._chosen()
            self._before, self._harm_before, typed = self.game.session.head, row.harm(part), ""
            self._typing_at = self._before
        self._retype((typed + character)[:LONGEST_FIGURE])

    def _retype(self, typed: str) -> None:
        """Each key is saved in place of the one before, so that one undo takes back the whole figure."""
        session, (row, part) = self.game.session, self._chosen()
        if session.head is self._typing_at and session.head.token != self._before.token:
            session.undo()
        harm = harm_typed(typed, part, row.lost_before(part), self._harm_before)
        grid.set_harm(session, row.id, part, harm)
        self._cells.typed, self._typing_at = typed, session.head
        self._say_if_held(row, part, harm)

    def _say_if_held(self, row: GridRow, part: Part, harm: int) -> None:
        if harm != row.held(part, harm):
            end = part.reading(part.size if harm > 0 else 0)
            self.game.say(f"The {part.spoken} of {row.name} stops at {end}.", "warn")

    def _one_more(self) -> None:
        self._cells.typed, (row, part) = "", self._chosen()
        grid.set_harm(self.game.session, row.id, part, row.harm(part) + 1)
        self._say_if_held(row, part, row.harm(part) + 1)

    def _rub_out(self) -> None:
        self._cells.typed, (row, part) = "", self._chosen()
        grid.set_harm(self.game.session, row.id, part, 0)

    def _move(self, across: int, down: int = 0) -> None:
        cells = self._cells
        if cells.typed:
            # The key that ends a figure would wipe the notice before it was read.
            row, part = self._chosen()
            self._say_if_held(row, part, harm_typed(cells.typed, part, row.lost_before(part), self._harm_before))
        cells.typed, cells.column = "", max(0, min(cells.column + across, len(cells.tracks) - 1))
        cells.step(down)

    def _tab(self, by: int) -> None:
        """From the end of one ship's row to the start of the next."""
        down, column = divmod(self._cells.column + by, len(self._cells.tracks))
        self._move(column - self._cells.column, down)

    def _find(self) -> None:
        options = [Option(n, self._name_of(ship)) for n, ship in enumerate(self._ships)]
        self.game.open(Picker("Go to", options), lambda n: self._move(0, n - self._cells.cursor))

    def _ask_ending(self, row: GridRow) -> None:
        def take(ending: str) -> None:
            grid.set_marks(self.game.session, row.id, replace(row.marks, ending=ending), "the end")

        options = [Option(*pair) for pair in ENDINGS.items()]
        self.game.open(Picker(f"{row.name}, at the end", options, list(ENDINGS).index(row.marks.ending)), take)

    def _ask_attacker(self, row: GridRow) -> None:
        def take(attacker: str) -> None:
            grid.set_marks(self.game.session, row.id, replace(row.marks, attacker=attacker or None), "the attacker")

        others = (grid.row_of(self.game.session, ship) for ship in self._ships)
        enemies = [Option(other.id, self._name_of(other.id)) for other in others if other.side != row.side]
        self.game.open(Picker(f"Who hit {row.name}?", [*enemies, Option("", "not recorded")]), take)

    def _enter(self) -> None:
        def enter(yes: object = None) -> None:
            show_or_confirm(self.game, self._saved(grid.propose(self.game.session, self._number, TypedResult())))

        if self._number and not self._marked:
            self.game.open(Confirm("Nothing is marked", "End the battle with no ship hurt?", "end it"), enter)
        else:
            enter()

    def _saved(self, proposal: results.Proposal) -> results.Proposal:
        self._cells.typed = ""
        return accept_if_sound(self.game, proposal)

    def _enter_with_details(self) -> None:
        battle = self._battle
        place, day, note = (
            Text("Place", battle.place if battle else ""),
            Text("Date", hint="Blank for today."),
            Text("Note"),
        )
        sides: list[Option[str | None]] = [Option(s.id, s.name) for s in (battle.setup.sides if battle else ())]
        winner = Choice("Winner", [Option(None, "as the marks show"), *sides, Option(DRAW, "a draw")])

        readers = ReadersField(self.game.view, "Note for")

        def propose() -> results.Proposal:
            details = TypedResult(
                place=place.value.strip() and clean_name(place.value, "A place"),
                day=read_date(day.value) if day.value.strip() else None,
                note=clean_text(note.value),
                winner=winner.value,
            )
            return grid.propose(self.game.session, self._number, details, readers.value)

        fields: list[Field] = [place, winner if battle else day, note, readers]
        form = Form(
            "Table result",
            fields,
            "save",
            lambda: self._saved(propose()),
            preview=lambda width: proposal_lines(propose(), width),
        )
        self.game.open(form, partial(show_or_confirm, self.game))

    def _wipe(self) -> None:
        grid.wipe(self.game.session, self._ships)
        self.game.say(f"Wiped the marks of {counted(len(self._marked), 'ship')}. Press u to undo.")

    def keys(self) -> list[Key]:
        if not (row := self._row):
            return []
        typed = self._cells.typed
        while_typing = [
            Key("enter", "done", partial(self._move, 0)),
            Key("backspace", "", lambda: self._retype(typed[:-1])),
            Key("escape", "cancel", partial(self._retype, "")),
        ]
        keys = [
            *(while_typing if typed else [Key("enter", "", partial(self._move, 0, 1))]),
            *(Key(character, "", partial(self._type, character)) for character in digits + SIGNS),
            Key("space", "one hit", self._one_more, "Mark one more point"),
            Key("e", "end", partial(self._ask_ending, row), "Say that she left, struck or sank"),
            Key("b", "by", partial(self._ask_attacker, row), "Say who hit her"),
            Key("r", "result", self._enter, "Enter the marks as a result"),
            Key("d", "details", self._enter_with_details, "Enter them with a place, a date or a winner, and a note"),
            *([pack_key(self.game, self._battle)] if self._battle else ()),
            Key("delete backspace", "rub out", self._rub_out, "Rub out this mark"),
            Key("G", "", lambda: None),
            Key("/", "", self._find, "Go to a ship"),
            Key("", "", self._wipe, "Wipe every mark off the grid"),
            Key(LEFT, "", partial(self._move, -1)),
            Key(RIGHT, "", partial(self._move, 1)),
            Key("tab", "", partial(self._tab, 1)),
            Key("shift+tab", "", partial(self._tab, -1)),
            Key("home", "", partial(self._move, -TO_THE_END)),
            Key("end", "", partial(self._move, TO_THE_END)),
            *moving_keys(partial(self._move, 0)),
        ]
        if self._number and not self.game.view.is_charted:
            keys.append(Key("", "", partial(battles.call_off, self.game.session, self._number), "Call off this battle"))
        return keys

    def topic(self) -> str:
        return "The grid"
