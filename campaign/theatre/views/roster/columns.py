"""The columns of the roster. A cell is worked out only when it is shown, sorted or compared, and then kept."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from campaign.core.ledger import HULL, Part
from campaign.core.names import plain
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import Known, View
from campaign.theatre.views.ship_status import state_of, whereabouts, wounds_in_brief

_DIGITS = re.compile("[0-9]+")


class Figure(NamedTuple):
    """What she has of something, out of what she has when sound."""

    now: int
    full: int | None = None
    is_hurt: bool = False

    def __str__(self) -> str:
        return str(self.now) if self.full is None else f"{self.now}/{self.full}"


Cell = Figure | str
"""Blank if she has no such thing, or it is not known."""


class RosterColumn:
    def __init__(self, key: str, title: str, read: Callable[[Known], Cell], is_figures: bool = False) -> None:
        self.key, self.title, self.is_figures = key, title, is_figures
        self._read, self._cells = read, dict[str, Cell]()

    def cell(self, ship: Known) -> Cell:
        if (cell := self._cells.get(ship.id)) is None:
            cell = self._cells[ship.id] = self._read(ship)
        return cell

    def in_order(self, ships: Iterable[Known], descending: bool) -> list[Known]:
        """Blanks come last either way, and ties keep their order."""
        # Thousands of ships may have a few dozen figures between them, and only those need be sorted.
        alike: defaultdict[Cell, list[Known]] = defaultdict(list)
        for ship in ships:
            alike[self.cell(ship)].append(ship)
        blank = alike.pop("", [])
        return [ship for cell in sorted(alike, key=_rank, reverse=descending) for ship in alike[cell]] + blank


def _rank(cell: Cell) -> tuple[int, int] | str:
    """Numbers in a text count as numbers, so U-9 comes before U-21."""
    if isinstance(cell, Figure):
        return cell.now, -(cell.full or 0)
    return _DIGITS.sub(lambda number: number[0].zfill(18), plain(cell))


def roster_columns(view: View, table_actions: Mapping[str, int]) -> list[RosterColumn]:
    """Her name, and then the rest with the most wanted first."""
    rules = view.rules

    def own(read: Callable[[Ship], Cell]) -> Callable[[Known], Cell]:
        return lambda ship: read(ship) if isinstance(ship, Ship) else ""

    def hull(ship: Known) -> Figure:
        lost, full = ship.damage.get(HULL, 0), view.hull_max(ship)
        return Figure(full - lost, full, lost > 0)

    coal = own(lambda ship: Figure(ship.coal) if ship.fate == "afloat" and ship.bunker else "")
    on_a_chart = [RosterColumn("coal", "Coal", coal, True), RosterColumn("where", "Where", partial(whereabouts, view))]
    guns = RosterColumn("batteries", "Batteries", lambda ship: ", ".join(rules.batteries(ship.card, ship.damage)))
    template, card = rules.template, list(_of_her_card(view))
    return [
        RosterColumn("ship", "Ship", lambda ship: view.names[ship.id]),
        RosterColumn(HULL, template.tracks[0].title if template and template.tracks else "Hull", hull, True),
        *(on_a_chart if view.is_charted else ()),
        RosterColumn("state", "Orders" if view.is_charted else "State", partial(state_of, view)),
        *(card if template else [guns]),
        *([RosterColumn("wounds", "Wounds", partial(wounds_in_brief, view))] if view.wound_rules else ()),
        RosterColumn("side", "Side", lambda ship: view.side_name(ship.side)),
        RosterColumn("fleet", "Fleet", view.fleet_name),
        RosterColumn("captain", "Captain", lambda ship: ship.captain),
        RosterColumn(
            "battles", "Battles", own(lambda ship: Figure(ship.battles + table_actions.get(ship.id, 0))), True
        ),
        *([] if template else card),
    ]


@lru_cache(4096)
def _reading(part: Part, lost: int) -> Figure:
    return Figure(part.reading(lost), None if part.counts_up else part.size, lost > 0)


def _of_her_card(view: View) -> Iterator[RosterColumn]:
    rules = view.rules

    def figure(key: str, ship: Known) -> str:
        return rules.text_in(ship.card, key)

    def track(key: str, ship: Known) -> Cell:
        part = rules.part_in(ship.card, key)
        return _reading(part, ship.damage.get(part.name, 0)) if part else ""

    template = rules.template
    for column in [column for column in rules.columns if column.key != (template.hull if template else HULL)]:
        is_a_track = bool(template and template.by_key[column.key].is_track)
        read = partial(track if is_a_track else figure, column.key)
        yield RosterColumn(f"card {column.key}", column.title, read, is_a_track)
