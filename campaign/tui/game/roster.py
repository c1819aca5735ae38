"""The list of ships, and a ship's card."""

from functools import partial
from typing import TYPE_CHECKING

from campaign.core.names import counted, short_name
from campaign.theatre.records import PERSON, Fleet, Ship, Side
from campaign.theatre.view import View
from campaign.tui.battle.starting import start_engagement
from campaign.tui.game import commands, editing
from campaign.tui.keys import Key
from campaign.tui.widgets.ink import LONGEST_GAUGE, Ink, Line, columns, gauge, ink, phrases, side_role, tinted, wrap
from campaign.tui.widgets.rows import Rows

if TYPE_CHECKING:
    from campaign.tui.game.screen import GameScreen

Item = Side | Fleet | Ship


def colour_of(view: View, side: str) -> str:
    return side_role(list(view.sides).index(side)) if side in view.sides else ""


def hull_gauge(view: View, ship: Ship) -> Line:
    return gauge(view.hull(ship), view.hull_max(ship), view.rules.critical_point(ship.card))


def card_lines(view: View, ship: Ship, width: int) -> list[Line]:
    rules = view.rules
    hull = ink(hull_gauge(view, ship), f" {view.hull(ship)}/{view.hull_max(ship)}")
    guns: list[Ink] = [
        now if now == was else (f"{now}, was {was.split()[-1]}", "warn")
        for now, was in zip(rules.batteries(ship.card, ship.damage), rules.batteries(ship.card, {}), strict=True)
    ]
    crew = [f"Captain {ship.captain}"] * bool(ship.captain) + [counted(ship.battles, "battle")]
    return [
        *wrap(ink(hull, "  ", (view.state_of(ship), "bold")), width),
        *phrases(guns or ["no guns"], width),
        *phrases(rules.particulars(ship.card, ship.damage), width),
        *phrases([(words, "muted") for words in crew], width),
    ]


class Roster(Rows[Item]):
    """Ships alone, or as a tree under their sides and fleets."""

    def __init__(self, game: "GameScreen", tree: bool, id: str | None = None) -> None:
        super().__init__(self._draw_item, self._draw_heading, "No ships yet. Press a to add one.", id)
        self._game, self._is_tree = game, tree

    def load(self) -> None:
        view, was = self._game.view, self.current
        items: list[Item] = list(view.roster())
        if self._is_tree:
            under: dict[tuple[type, str], list[Item]] = {}
            for ship in view.ships.values():
                under.setdefault((Fleet, ship.fleet), []).append(ship)
            for fleet in view.fleets.values():
                under.setdefault((Side, fleet.side), []).extend([fleet, *under.get((Fleet, fleet.id), ())])
            items = [item for side in view.sides.values() for item in (side, *under.get((Side, side.id), ()))]
        wanted = (type(was), was.id) if was else None
        same = (
            n for n, item in enumerate(items) if (type(item), item.id) == wanted or (not was and type(item) is Ship)
        )
        self.show(items, next(same, None))

    def _widths(self, width: int) -> list[int]:
        name, fleet = (24, 0) if self._is_tree else (14, 14)
        if width > 100:
            name, fleet = name + 8, fleet * 2
        guns = width - 100 if width > 120 and self._is_tree else 0
        return [name, LONGEST_GAUGE + 1, -5, fleet, guns, width - name - fleet - guns - LONGEST_GAUGE - 11]

    def _draw_heading(self, width: int) -> Line:
        return columns(["Ship", "Hull", "", "Side", "Batteries", "State"], self._widths(width))

    def _draw_item(self, item: Item, width: int) -> Line:
        view = self._game.view
        if isinstance(item, Side):
            player = "" if item.player == PERSON else f"  computer, {item.player}"
            return [(item.name, f"bold {colour_of(view, item.id)}"), (player, "muted")]
        if isinstance(item, Fleet):
            return [(f" {item.name}", colour_of(view, item.side))]
        state = view.state_of(item)
        cells: list[Ink] = [
            f"  {item.name}" if self._is_tree else (short_name(item.name), colour_of(view, item.side)),
            hull_gauge(view, item),
            f"{view.hull(item)}/{view.hull_max(item)}",
            view.side_name(item.side) + f", {view.fleet_name(item)}" * (width > 100),
            (", ".join(view.rules.batteries(item.card, item.damage)), "muted"),
            (state, "muted" if state == "ready" else ""),
        ]
        return tinted(columns(cells, self._widths(width)), "" if item.fate == "afloat" else "muted")

    def keys(self) -> list[Key]:
        game, item = self._game, self.current
        view = game.view
        fleet = view.fleets[item.fleet] if isinstance(item, Ship) else item if isinstance(item, Fleet) else None
        if isinstance(item, Side):
            fleet = next((fleet for fleet in view.fleets.values() if fleet.side == item.id), None)
        keys = [Key("a", "add", partial(editing.add, game, fleet), "Add a ship, a fleet or a side")]
        if isinstance(item, Ship):
            history = Key("enter", "history", partial(game.open_history, item.id), "Her damage history")
            keys = [history, *keys, *ship_keys(game, item)]
        elif isinstance(item, Fleet):
            keys.append(Key("e enter", "edit", partial(editing.fleet_form, game, item), "Rename or move this fleet"))
        elif item:
            keys.append(Key("e enter", "edit", partial(editing.side_form, game, item), "Edit this side"))
        if item:
            keys.append(Key("D delete", "remove", partial(editing.remove, game, item), f"Remove {item.name}"))
        return keys + super().keys()


def ship_keys(game: "GameScreen", ship: Ship) -> list[Key]:
    dock = "undock" if ship.docked else "dock" if ship.damage and ship.fate == "afloat" else ""
    return [
        Key(
            "f", "fight" * (ship.fate == "afloat"), partial(start_engagement, game, ship), "Send her into an engagement"
        ),
        Key("d", dock, partial(editing.toggle_dock, game, ship), "Put her in dock, or take her out"),
        Key("e", "edit", partial(editing.ship_form, game, game.view.fleets[ship.fleet], ship), "Edit her name or card"),
        Key("m", "move", partial(editing.move_ship, game, ship), "Move her to another fleet"),
        Key("n", "", partial(commands.write_note, game, ship.name, ship.id), "Write a note on her"),
        Key("", "", partial(editing.order_repairs, game, ship), "Choose what is mended first"),
    ]
