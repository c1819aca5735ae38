"""The game of damage cards as a rule set."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.core.dice import Roll
from campaign.core.errors import Illegal
from campaign.core.figures import read_number
from campaign.core.ledger import Damage
from campaign.rules.cards.columns import CardReader
from campaign.rules.die_table import DieTable
from campaign.rules.games.jutland_table import formula, gunnery
from campaign.rules.games.jutland_table.battle import INCHES, OPTIONS, CardBattle
from campaign.rules.games.jutland_table.card import Card
from campaign.rules.games.jutland_table.notation import read_gun, read_guns, write_guns
from campaign.rules.ruleset import Flag, Shot
from campaign.rules.setup import Setup, Situation
from campaign.rules.shared.fleet.waters import FleetSetup
from campaign.rules.shared.jutland.card import BATTERIES, TORPEDOES, read_class
from campaign.rules.shared.jutland.ruleset import JutlandRules, card_columns, read_common, write_common
from campaign.rules.shared.measured import layout


def _read_speed(text: str) -> float:
    return read_number(text, "Speed", 0, formula.FASTEST)


class JutlandTable(JutlandRules[Card]):
    name = "jutland-table"
    title = "Jutland, gun by gun"
    credit = "after David Crook's Jutland rules for 1895 to 1920"
    options = OPTIONS
    campaign_options = ("every-third",)
    help_pages = (name, "jutland", "wounds", "fleet-actions", "measured-table")
    fastest = formula.FASTEST
    formula_uses = formula.USES
    formula = staticmethod(formula.design)
    columns = import_columns = card_columns(
        "0 to 12, or such as 24 knots", "such as 10 BB (5 x 2), 12 CL, or 6 CA+1 (fore 1, side 2, aft 1)"
    )
    shot_flags = (
        Flag("gun", "Its class and any modifier, such as BB+2."),
        Flag("target", "Her class: BB, PB, CA, CL or DD."),
        Flag("hits", "The potential hits."),
    )

    card_type = Card

    def read_card(self, cells: Mapping[str, str]) -> Card:
        reader = CardReader(cells)
        card = Card(*read_common(reader, _read_speed, formula.speed_from_knots, 9), reader.read("guns", read_guns, ()))
        reader.finish()
        return card

    def write_card(self, card: Card) -> dict[str, str]:
        return write_common(card, card.show_speed(card.speed), write_guns(card.batteries))

    def firepower(self, card: Card, damage: Damage) -> float:
        """In a light cruiser's guns, by what each would do to another. A box of torpedoes counts as one."""
        lost, guns = card.lost(damage), zip(BATTERIES, card.batteries, strict=False)
        weights = (card.left(lost, name) * gunnery.weight_of(battery.gun) for name, battery in guns)
        return sum(weights) + card.left(lost, TORPEDOES)

    def parallel_courses(self, setup: Setup[Card, Any, Any], situation: Situation) -> FleetSetup:
        return layout.arrange(setup, situation, INCHES)

    def battle(self, setup: FleetSetup) -> CardBattle:
        return CardBattle(setup)

    def die_scores(self, rolls: Sequence[Roll], number: int, edition: str) -> Sequence[int] | None:
        if (roll := rolls[number]).purpose != "effect":
            return super().die_scores(rolls, number, edition)
        return [gunnery.Effect(1, roll.modifier or 0).points(face) for face in roll.dice]

    def shot(self, flags: Mapping[str, str], table: DieTable | None = None) -> Shot:
        bonus = gunnery.bonus(read_gun(flags["gun"]), read_class(flags["target"]))
        if isinstance(bonus, str):
            raise Illegal(f"{bonus}.")
        return gunnery.Effect(read_number(flags["hits"], "Potential hits", 0, 60), bonus)


RULES = JutlandTable()
