"""Day of the Dreadnoughts as a rule set."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from campaign.core.errors import Illegal
from campaign.core.figures import read_measure, read_number
from campaign.rules.cards.columns import CardReader, Column
from campaign.rules.die_table import DieTable
from campaign.rules.games.dreadnought import gunnery
from campaign.rules.games.dreadnought.battle import OPTIONS, SCALE, DreadnoughtBattle
from campaign.rules.games.dreadnought.card import FIGURES, Card, Type, read_type
from campaign.rules.ruleset import Flag, Shot
from campaign.rules.setup import Setup, Situation
from campaign.rules.shared.fleet.position import UNIT, Position
from campaign.rules.shared.fleet.ruleset import FleetRules
from campaign.rules.shared.fleet.waters import FleetSetup
from campaign.rules.shared.measured import layout


class Dreadnought(FleetRules[Card]):
    name = "dreadnought"
    title = "Day of the Dreadnoughts"
    credit = "after Matt Fritz's Day of the Dreadnoughts"
    options = OPTIONS
    usual_options = campaign_options = ("sixteen-turns", "most-hits")
    help_pages = (name, "fleet-actions", "measured-table")
    period = date(1914, 8, 4)
    columns = import_columns = (Column("type", "Type", "battleship or battlecruiser", ("class", "ship type", "kind")),)
    shot_flags = (
        Flag("firer", "battleship or battlecruiser."),
        Flag("range", "In inches."),
        Flag("end-on", "She fires ahead or astern.", switch=True),
        Flag("earlier", "How many ships have fired at this target in this turn.", "0"),
    )

    card_type = Card
    position_type = Position[None]

    def read_card(self, cells: Mapping[str, str]) -> Card:
        reader = CardReader(cells)
        kind: Type = reader.read("type", read_type, "battleship")
        reader.finish()
        return Card(kind)

    def write_card(self, card: Card) -> dict[str, str]:
        return {"type": card.type}

    def parallel_courses(self, setup: Setup[Card, Any, Any], situation: Situation) -> FleetSetup:
        return layout.arrange(setup, situation, SCALE)

    def battle(self, setup: FleetSetup) -> DreadnoughtBattle:
        return DreadnoughtBattle(setup)

    def shot(self, flags: Mapping[str, str], table: DieTable | None = None) -> Shot:
        distance, earlier = (
            read_measure(flags["range"], "Range", 1000),
            read_number(flags["earlier"], "Earlier", 0, 200),
        )
        salvo = gunnery.salvo(FIGURES[read_type(flags["firer"])], distance * UNIT, bool(flags["end-on"]), earlier)
        if isinstance(salvo, str):
            raise Illegal(f"Guns reach {gunnery.LONG_RANGE // UNIT} inches, so {salvo}.")
        return salvo


RULES = Dreadnought()
