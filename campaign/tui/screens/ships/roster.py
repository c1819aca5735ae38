"""The brief list of ships on Home."""

from campaign.theatre.model.records import SHARED, Ship
from campaign.theatre.model.view import Known, View
from campaign.theatre.turn.order_kinds.base import LOW_COAL
from campaign.theatre.views.players import mark_of
from campaign.theatre.views.ship_status import if_met_words, state_of, whereabouts
from campaign.tui.screens.shared.cards import colour_of, fleet_letters, hull_gauge, hull_width
from campaign.tui.screens.shared.page import Game
from campaign.tui.screens.ships.ship_keys import row_keys
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import LONGEST_GAUGE, Line, StyledText, columns, fit, styled, tinted, width_of


def why_empty(view: View) -> str:
    if view.viewer == SHARED:
        return "Each side's ships are hidden while the other players are looking."
    if view.may_edit and view.rules.template:
        return "No ships. Press i to import your sheet, or a to add one."
    return "No ships." + (" Press a to add one." if view.may_edit else "")


def _with_its_sequel(view: View, ship: Known, state: str, width: int) -> str:
    """Orders that do not fit still show how many follow, and the answer to a contact: `sail to Azo… +2, run`."""
    fleet = view.fleets[ship.fleet] if isinstance(ship, Ship) and ship.fate == "afloat" else None
    if not fleet or width_of(state) <= width:
        return state
    marks = [f"+{len(fleet.order.steps) - 1}"] if fleet.order.then else []
    marks += [if_met_words(fleet).replace("if met, ", "" if width < 40 else "if met, ")] if fleet.if_met else []
    tail = f" {', '.join(marks)}" if marks else ""
    return "".join(text for text, _ in fit(state.partition(";")[0], max(1, width - len(tail)))).rstrip() + tail


def _is_under_orders(ship: Known) -> bool:
    return isinstance(ship, Ship) and ship.fate == "afloat"


class Roster(Rows[Known]):
    def __init__(self, game: Game, id: str | None = None) -> None:
        super().__init__(self._draw_ship, self._draw_heading, id=id)
        self._game = game
        self._letters: dict[str, str] = {}
        self._hull_width = self._turn = 0

    def load(self) -> None:
        self._hull_width = hull_width(self._game.view)
        view, was = self._game.view, self.current
        self.empty = why_empty(view)
        self._letters = fleet_letters(view) if view.is_charted else {}
        ships = [ship for ship in view.roster() if ship.role != "fort"]
        if self._letters:
            ships.sort(key=lambda ship: not _is_under_orders(ship))
        cursor = next((n for n, ship in enumerate(ships) if was and ship.id == was.id), None)
        if self._letters and was and not (cursor is not None and _is_under_orders(ships[cursor])):
            # To follow a lost ship down the list, or to stay among the enemy, would hide our own.
            cursor = 0 if _is_under_orders(was) or view.turn != self._turn else cursor
        self._turn = view.turn
        self.show(ships, cursor)

    def _widths(self, width: int) -> list[int]:
        """Ship, gauge, hull, coal, side or place, and what is left for her state."""
        wide = width > 100
        widths = [
            22 if wide else 14,
            LONGEST_GAUGE + 1,
            -self._hull_width,
            -4 if self._game.view.is_charted else 0,
            26 if wide else 12,
        ]
        return [*widths, width - sum(abs(column) + 1 for column in widths if column)]

    def _draw_heading(self, width: int) -> Line:
        last = ["Where", "Orders"] if self._game.view.is_charted else ["Side", "State"]
        return columns(["Ship", "Hull", "", "Coal", *last], self._widths(width))

    def _draw_ship(self, ship: Known, width: int) -> Line:
        view = self._game.view
        own, afloat = isinstance(ship, Ship), ship.fate == "afloat"
        state, colour = state_of(view, ship), colour_of(view, ship.side)
        letter = self._letters.get(ship.fleet, " ") if isinstance(ship, Ship) and afloat else " "
        letter = letter if isinstance(ship, Ship) else mark_of(view, ship) or " "
        side = view.side_name(ship.side) + (f", {view.fleet_name(ship)}" if width > 100 else "")
        cells: list[StyledText] = [
            styled((f"{letter} " if view.is_charted else "", f"bold {colour}"), (view.names[ship.id], colour)),
            hull_gauge(view, ship),
            f"{view.hull(ship)}/{view.hull_max(ship)}",
            (str(ship.coal), "warn" if ship.coal <= LOW_COAL else "")
            if isinstance(ship, Ship) and afloat and ship.bunker
            else "",
            whereabouts(view, ship) if view.is_charted else side,
            (
                _with_its_sequel(view, ship, state, self._widths(width)[-1]),
                {"ready": "muted", "no orders": "warn"}.get(state, ""),
            ),
        ]
        return tinted(columns(cells, self._widths(width)), "" if afloat and own else "muted")

    def keys(self, label: str = "") -> list[Key]:
        return row_keys(self._game, self.current) + super().keys(label)
