"""A Postcard from the Adriatic as a rule set."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from campaign.core.errors import Illegal, Malformed
from campaign.core.figures import read_measure
from campaign.core.names import listed
from campaign.rules.cards.columns import CardReader, Column, read_word
from campaign.rules.die_table import DieTable
from campaign.rules.games.postcard import combat
from campaign.rules.games.postcard.battle import OPTIONS, SCALE, PostcardBattle, Rams
from campaign.rules.games.postcard.card import CRIPPLED, FIGURES, STATES, SUNK, Card, Type, read_type
from campaign.rules.ruleset import Flag, Shot
from campaign.rules.setup import Setup, Situation
from campaign.rules.shared.fleet.position import UNIT, Position
from campaign.rules.shared.fleet.ruleset import FleetRules
from campaign.rules.shared.fleet.waters import FleetSetup
from campaign.rules.shared.measured import layout


def _read_state(text: str) -> int:
    return STATES.index(read_word(text, "Her state", {state: state for state in STATES[:SUNK]}))


class Postcard(FleetRules[Card]):
    name = "postcard"
    title = "A Postcard from the Adriatic"
    credit = "after David Spender's A Postcard from the Adriatic"
    options = OPTIONS
    campaign_options = ()
    help_pages = (name, "fleet-actions", "measured-table")
    period = date(1866, 6, 20)
    critical_word = "crippled"
    hull_words = {state: SUNK - lost for lost, state in enumerate(STATES[:SUNK])}
    columns = import_columns = (
        Column("type", "Type", "such as italian ironclad, frigate or gunboat", ("class", "ship type", "kind")),
    )
    shot_flags = (
        Flag("firer", f"{listed(FIGURES, 'or')}."),
        Flag("target", "Her type, likewise."),
        Flag("range", "In centimetres.", ""),
        Flag("ram", "In place of a range.", switch=True),
        Flag("firer-state", "sound, damaged or crippled.", "sound"),
        Flag("target-state", "sound, damaged or crippled.", "sound"),
        Flag("stationary", "The target did not move, or has been halted since.", switch=True),
        Flag("second", "It is her second broadside.", switch=True),
    )

    card_type = Card
    position_type = Position[Rams]

    def read_card(self, cells: Mapping[str, str]) -> Card:
        reader = CardReader(cells)
        kind: Type = reader.read("type", read_type, "frigate")
        reader.finish()
        return Card(kind)

    def write_card(self, card: Card) -> dict[str, str]:
        return {"type": card.type}

    def critical_point(self, card: Card) -> int:
        return SUNK - CRIPPLED

    def parallel_courses(self, setup: Setup[Card, Any, Any], situation: Situation) -> FleetSetup:
        return layout.arrange(setup, situation, SCALE)

    def battle(self, setup: FleetSetup) -> PostcardBattle:
        return PostcardBattle(setup)

    def takes_prizes(self, options: Sequence[str]) -> bool:
        return True

    def shot(self, flags: Mapping[str, str], table: DieTable | None = None) -> Shot:
        if bool(flags["range"]) == bool(flags["ram"]):
            raise Malformed("An attack is by gun or by ram.", "Give either --range or --ram.")
        firer, target = (FIGURES[read_type(flags[who])] for who in ("firer", "target"))
        states = _read_state(flags["firer-state"]), _read_state(flags["target-state"])
        if flags["ram"] and (states[0] == CRIPPLED or flags["second"]):
            raise Illegal("A ram is no broadside, and a crippled ship does not strike.", "Leave that flag out.")
        distance = read_measure(flags["range"], "Range", 1000) * UNIT if flags["range"] else None
        attack = combat.blow(firer, target, distance, *states, bool(flags["stationary"]), bool(flags["second"]))
        if isinstance(attack, str):
            raise Illegal(f"She cannot fire: {attack}.")
        return combat.StateShot(attack)


RULES = Postcard()
