"""Jutland 2011 as a rule set."""

from collections.abc import Mapping
from typing import Any

from campaign.core.figures import read_number
from campaign.rules.cards.columns import CardReader
from campaign.rules.die_table import DieTable
from campaign.rules.games.jutland_hex import formula
from campaign.rules.games.jutland_hex.battle import FREE_HEX, OPTIONS, Broadside, HexBattle
from campaign.rules.games.jutland_hex.card import FASTEST, Card, read_guns, read_speed, show_speed, write_guns
from campaign.rules.games.jutland_hex.free_hex import FreeHexes
from campaign.rules.games.jutland_hex.grid import COLUMNS, ROWS, Grid
from campaign.rules.ruleset import Flag, Shot
from campaign.rules.setup import Setup, Situation
from campaign.rules.shared.fleet.layout import divisions_of, laid_out
from campaign.rules.shared.fleet.waters import FleetSetup, Ground, Start
from campaign.rules.shared.jutland.gunnery import hits_by_face
from campaign.rules.shared.jutland.ruleset import JutlandRules, card_columns, read_common, write_common

LONGEST_LINE = 12


class JutlandHex(JutlandRules[Card]):
    name = "jutland-hex"
    title = "Jutland on hexes"
    credit = "after David Crook's Jutland 2011"
    options = OPTIONS
    campaign_options = ()
    help_pages = (name, "jutland", "wounds", "fleet-actions")
    formula_uses = formula.USES
    formula = staticmethod(formula.design)
    columns = import_columns = card_columns(
        "0 to 6, a pair such as 2/3, or such as 17 knots",
        "factors and reach, such as 12 at 8; 3 at 4; 2 at 3 light",
        ("2 or 3", "12 at 8"),
    )
    shot_flags = (Flag("factors", "The gun factors that bear."),)

    card_type = Card
    fastest = FASTEST

    def read_card(self, cells: Mapping[str, str]) -> Card:
        reader = CardReader(cells)
        card = Card(*read_common(reader, read_speed, formula.speed_from_knots, 3), reader.read("guns", read_guns, ()))
        reader.finish()
        return card

    def write_card(self, card: Card) -> dict[str, str]:
        # A spreadsheet would take 2/3 for a date.
        return write_common(card, show_speed(card.speed, " or "), write_guns(card.batteries))

    def parallel_courses(self, setup: Setup[Card, Any, Any], situation: Situation) -> FleetSetup:
        """In line ahead to the north, with further lines behind if one is not enough."""
        fleets = [[index for line in divisions_of(setup, side) for index in line] for side in (0, 1)]
        lines = -(-max(map(len, fleets)) // LONGEST_LINE)
        # Just beyond the longest reach, so that even slow ships meet before the battle is given up.
        half_range = max((battery.reach for ship in setup.ships for battery in ship.card.batteries), default=3) // 2 + 1
        width = max(COLUMNS, 2 * (half_range + lines) + 4)
        starts = {
            index: Start((width // 2 + (half_range + line) * (2 * side - 1), LONGEST_LINE + 2 - place))
            for side, fleet in enumerate(fleets)
            for number, index in enumerate(fleet)
            for line, place in [divmod(number, LONGEST_LINE)]
        }
        return laid_out(setup, situation, starts, Ground(width, ROWS), "WE")

    def battle(self, setup: FleetSetup) -> HexBattle:
        return HexBattle(setup, FreeHexes if FREE_HEX in setup.options else Grid)

    def shot(self, flags: Mapping[str, str], table: DieTable | None = None) -> Shot:
        factors = read_number(flags["factors"], "Factors", 1, 200)
        return Broadside(factors, hits_by_face(table, factors))


RULES = JutlandHex()
