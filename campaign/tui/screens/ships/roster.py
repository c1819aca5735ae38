"""The list of ships."""

from functools import partial

from campaign.core.names import short_name
from campaign.theatre.model.records import PERSON, SHARED, Fleet, Ship, Side
from campaign.theatre.model.view import Known, View
from campaign.theatre.turn.order_kinds.base import LOW_COAL
from campaign.theatre.views.ship_status import state_of, whereabouts
from campaign.tui.screens.shared.cards import colour_of, fleet_letters, hull_gauge
from campaign.tui.screens.shared.page import Game
from campaign.tui.screens.ships import editing
from campaign.tui.screens.ships.ship_keys import fleet_keys, ship_keys, side_keys
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import LONGEST_GAUGE, Line, StyledText, columns, styled, tinted

Item = Side | Fleet | Known


class Roster(Rows[Item]):
    """Ships alone, or as a tree under their sides and fleets."""

    def __init__(self, game: Game, tree: bool, id: str | None = None) -> None:
        super().__init__(self._draw_item, self._draw_heading, id=id)
        self._game, self._is_tree = game, tree
        self._letters: dict[str, str] = {}

    def load(self) -> None:
        view, was = self._game.view, self.current
        hidden = "Each side's ships are hidden while both players are looking."
        self.empty = (
            hidden if view.viewer == SHARED else "No ships." + (" Press a to add one." if view.may_edit else "")
        )
        self._letters = fleet_letters(view) if view.is_charted else {}
        is_tree = self._is_tree and view.viewer != SHARED
        items: list[Item] = self._tree(view) if is_tree else [ship for ship in view.roster() if ship.role != "fort"]
        if self._letters and not self._is_tree:
            items.sort(key=lambda item: not (isinstance(item, Ship) and item.fate == "afloat"))
        wanted = (type(was), was.id) if was else None
        same = (
            n for n, item in enumerate(items) if (type(item), item.id) == wanted or (not was and type(item) is Ship)
        )
        self.show(items, next(same, None))

    def _tree(self, view: View) -> list[Item]:
        """On a chart, a ship that is alone in a fleet of her own name needs no heading."""
        crews: dict[str, list[Item]] = {fleet: [] for fleet in view.fleets}
        for ship in view.ships.values():
            crews[ship.fleet].append(ship)
        sides: dict[str, list[Item]] = {key: [side] for key, side in view.sides.items()}
        for fleet in view.fleets.values():
            alone = view.is_charted and [short_name(ship.name) for ship in crews[fleet.id]] == [fleet.name]
            sides[fleet.side] += crews[fleet.id] if alone else [fleet, *crews[fleet.id]]
        for stranger in view.strangers.values():
            sides[stranger.side].append(stranger)
        return [item for side in sorted(sides, key=lambda side: side != view.viewer) for item in sides[side]]

    def _widths(self, width: int) -> list[int]:
        """Ship, gauge, hull, coal, side or place, batteries, and what is left for her state."""
        charted, wide = self._game.view.is_charted, width > 100
        name = (19 if charted else 24) if self._is_tree else 14
        where = 0 if self._is_tree and not charted else 26 if wide else 12
        widths = [
            name + 8 if wide else name,
            LONGEST_GAUGE + 1,
            -5,
            -4 if charted else 0,
            where,
            width - 95 if self._is_tree and not where and wide else 0,
        ]
        return [*widths, width - sum(abs(column) + 1 for column in widths if column)]

    def _draw_heading(self, width: int) -> Line:
        last = ["Where", "", "Orders"] if self._game.view.is_charted else ["Side", "Batteries", "State"]
        return columns(["Ship", "Hull", "", "Coal", *last], self._widths(width))

    def _draw_item(self, item: Item, width: int) -> Line:
        view = self._game.view
        if isinstance(item, Side):
            player = "" if item.player == PERSON else f"  computer, {item.player}"
            return [(item.name, f"bold {colour_of(view, item.id)}"), (player, "muted")]
        if isinstance(item, Fleet):
            return [(f" {item.name}", colour_of(view, item.side))]
        own, afloat = isinstance(item, Ship), item.fate == "afloat"
        state, colour = state_of(view, item), colour_of(view, item.side)
        letter = self._letters.get(item.fleet, " ") if isinstance(item, Ship) and afloat else " "
        side = view.side_name(item.side) + (f", {view.fleet_name(item)}" if width > 100 else "")
        cells: list[StyledText] = [
            styled(
                (f"{letter} " if self._is_tree or view.is_charted else "", f"bold {colour}"),
                view.full_name(item) if self._is_tree else (view.names[item.id], colour),
            ),
            hull_gauge(view, item),
            f"{view.hull(item)}/{view.hull_max(item)}",
            (str(item.coal), "warn" if item.coal <= LOW_COAL else "")
            if isinstance(item, Ship) and afloat and item.bunker
            else "",
            whereabouts(view, item) if view.is_charted else side,
            (", ".join(view.rules.batteries(item.card, item.damage)), "muted"),
            (state, {"ready": "muted", "no orders": "warn"}.get(state, "")),
        ]
        return tinted(columns(cells, self._widths(width)), "" if afloat and own else "muted")

    def keys(self, label: str = "") -> list[Key]:
        game, item = self._game, self.current
        view, fleet = game.view, None
        keys: list[Key] = []
        if isinstance(item, Side):
            keys, fleet = side_keys(game, item), next((f for f in view.fleets.values() if f.side == item.id), None)
        elif isinstance(item, Fleet):
            keys, fleet = fleet_keys(game, item), item
        elif item:
            keys = [
                Key("enter", "history", partial(game.open_history, item.id), "Her damage history"),
                *ship_keys(game, item),
            ]
            fleet = view.fleets[item.fleet] if isinstance(item, Ship) else None
        if view.may_edit:
            keys.insert(1, Key("a", "add", partial(editing.add, game, fleet), "Add a ship, a fleet or a side"))
        return keys + super().keys(label)
