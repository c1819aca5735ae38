"""Which ships are listed, in what order, and which are marked. It outlives each change to the save."""

from collections.abc import Iterable, Mapping

from campaign.core.errors import CampaignError
from campaign.core.names import short_name
from campaign.theatre.model.records import SHARED, Fleet, Side
from campaign.theatre.model.view import Known, View
from campaign.theatre.views.roster.columns import Figure, RosterColumn, roster_columns
from campaign.theatre.views.roster.filtering import RosterFilter

Item = Side | Fleet | Known


def _tree(view: View) -> list[tuple[Side, list[tuple[Fleet | None, list[Known]]]]]:
    """On a chart, a ship that is alone in a fleet of her own name needs no heading."""
    crews: dict[str, list[Known]] = {fleet: [] for fleet in view.fleets}
    for ship in view.ships.values():
        crews[ship.fleet].append(ship)
    sides: dict[str, list[tuple[Fleet | None, list[Known]]]] = {side: [] for side in view.sides}
    for fleet in view.fleets.values():
        alone = view.is_charted and [short_name(ship.name) for ship in crews[fleet.id]] == [fleet.name]
        sides[fleet.side].append((None if alone else fleet, crews[fleet.id]))
    for stranger in view.strangers.values():
        sides[stranger.side].append((None, [stranger]))
    return [(view.sides[side], sides[side]) for side in sorted(sides, key=lambda side: side != view.side)]


class Listing:
    def __init__(self) -> None:
        self.filter = ""
        self.problem = ""
        """What is wrong with the filter."""
        self.compared: RosterColumn | None = None
        """The column that the filter last names."""
        self.descending = False
        self.marks: set[str] = set()
        self._sorted_by = ""

    def load(self, view: View, table_actions: Mapping[str, int] = {}) -> None:
        self._view, self._tree, self.table_actions = view, _tree(view), table_actions
        self.columns = roster_columns(view, table_actions)
        self.ships = [ship for _, fleets in self._tree for _, crew in fleets for ship in crew]
        self.marks &= {ship.id for ship in self.ships}
        self.finder = RosterFilter(view, self.columns, {"marked": lambda ship: ship.id in self.marks})
        self._put_in_order()

    @property
    def sorted_by(self) -> RosterColumn | None:
        return next((column for column in self.columns if column.key == self._sorted_by), None)

    def sort_by(self, column: RosterColumn | None) -> None:
        """The same column again turns it round. With none, ships go back under their sides and fleets."""
        self.descending = bool(column) and column is self.sorted_by and not self.descending
        self._sorted_by = column.key if column else ""
        self._put_in_order()

    def _put_in_order(self) -> None:
        self._in_order = column.in_order(self.ships, self.descending) if (column := self.sorted_by) else self.ships
        self.narrow(self.filter)

    def narrow(self, text: str) -> None:
        self.filter, self.problem, self.compared, self.shown = text, "", None, self._in_order
        try:
            for term in self.finder.terms(text):
                self.shown, self.compared = list(filter(term.fits, self.shown)), term.column or self.compared
        except CampaignError as error:
            self.shown, self.problem = [], str(error)
        self.shown_ids = {ship.id for ship in self.shown}

    def items(self) -> list[Item]:
        if self.sorted_by or self._view.viewer == SHARED:
            return list(self.shown)
        items: list[Item] = []
        shown, is_whole = self.shown_ids, not self.filter.strip()
        for side, fleets in self._tree:
            under: list[Item] = []
            for fleet, crew in fleets:
                if (ships := [ship for ship in crew if ship.id in shown]) or is_whole:
                    under += [fleet, *ships] if fleet else ships
            items += [side, *under] if under or is_whole else []
        return items

    def under(self, item: Item) -> list[Known]:
        """A ship herself, or those that are shown under a heading."""
        if isinstance(item, Side):
            return [ship for ship in self.shown if ship.side == item.id]
        if isinstance(item, Fleet):
            return [ship for ship in self.shown if getattr(ship, "fleet", "") == item.id]
        return [item]

    def hull_of(self, ships: Iterable[Known]) -> tuple[int, int]:
        """What they have left, and what they have when sound."""
        hulls = [cell for cell in map(self.columns[1].cell, ships) if isinstance(cell, Figure)]
        return sum(hull.now for hull in hulls), sum(hull.full or 0 for hull in hulls)

    def toggle(self, ships: Iterable[Known]) -> None:
        """Mark them or, if they are all marked already, unmark them."""
        ids = {ship.id for ship in ships}
        self.marks = self.marks - ids if ids <= self.marks else self.marks | ids

    def marked(self, also: Iterable[str] = ()) -> list[Known]:
        """In the order of the list, with any that the filter hides."""
        ids = self.marks.union(also)
        return [ship for ship in self._in_order if ship.id in ids]
