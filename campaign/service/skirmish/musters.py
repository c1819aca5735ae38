"""The ships that a navy can send to a skirmish."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from campaign.content.library import Library
from campaign.content.ships import Design
from campaign.content.skirmishes import Era, Table
from campaign.core.ledger import HULL
from campaign.core.names import new_id
from campaign.rules.setup import Combatant
from campaign.service.skirmish.plots import RULES, Entrant
from campaign.theatre.model.records import Ship
from campaign.theatre.model.world import World

FEWEST_TO_CHOOSE_FROM = 3
NUMERALS = ("", " II", " III", " IV", " V")


def patched(ship: Ship) -> Entrant:
    """As she sails on. Her crew bring her hull up to just over half, and can mend nothing else."""
    most_lost = (RULES.hull(ship.card) - 1) // 2
    damage = {part: min(lost, most_lost) if part == HULL else lost for part, lost in ship.damage.items()}
    return Combatant(ship.id, ship.name, 0, ship.card, None, damage, sails=ship.sails)


class Muster:
    """In a run, `world` knows who has been sunk or taken, and what the survivors carry."""

    def __init__(self, era: Era, side: int, world: World | None = None) -> None:
        navy, self._world = era.navies[side], world
        self._side = new_id(navy.name)
        catalogue = {design.name: design for design in Library().catalogue if design.rules == RULES.name}
        designs = [catalogue[name] for name in navy.ships]
        self.captains = {new_id(design.name): design.captain for design in designs}
        self.warships = self._afloat(designs, FEWEST_TO_CHOOSE_FROM)
        self.charges = {
            "merchant": self._afloat(_invented(navy.merchants, era.merchant, era.under_sail), 1),
            "fort": [replace(fort, fort=True) for fort in self._afloat(_invented(navy.forts, era.fort), 1)],
        }

    def _afloat(self, designs: Sequence[Design], fewest: int) -> list[Entrant]:
        """When too few are left, the lost ones' names go to new ships."""
        ships = [next(self._bearers(design)) for design in designs]
        originals = [ship for ship, design in zip(ships, designs, strict=True) if ship.id == new_id(design.name)]
        return originals if len(originals) >= fewest else ships

    def _bearers(self, design: Design) -> Iterator[Entrant]:
        world = self._world
        for number in count():
            name = design.name + (NUMERALS[number] if number < len(NUMERALS) else f" {number + 1}")
            ship_id = new_id(name)
            if world and (ship := world.ships.get(ship_id)):
                if (ship.side, ship.fate) == (self._side, "afloat"):
                    yield patched(ship)
            elif not (world and ("ships", ship_id) in world.retired):
                yield Combatant(ship_id, name, 0, design.card, None, sails=design.sails)


def _invented(names: Sequence[str], cells: Table, sails: bool = False) -> list[Design]:
    card = RULES.read_card({column: str(cell) for column, cell in cells.items()})
    return [Design(name, RULES.name, card, sails=sails) for name in names]
