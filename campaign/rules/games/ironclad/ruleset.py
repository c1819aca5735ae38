"""The 3 x 3 game as a rule set."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from campaign.core.dice import Roll
from campaign.core.ledger import Damage, Part
from campaign.rules.card_schema import ShipKind, Size
from campaign.rules.die_table import DieTable
from campaign.rules.games.ironclad import layouts
from campaign.rules.games.ironclad.battle import IroncladBattle
from campaign.rules.games.ironclad.cards import formula, notation
from campaign.rules.games.ironclad.cards.card import ENGINE, STEERING, Card
from campaign.rules.games.ironclad.cards.wounds import WOUNDS
from campaign.rules.games.ironclad.combat import gunnery, shot
from campaign.rules.games.ironclad.model.editions import EDITIONS
from campaign.rules.games.ironclad.model.options import OPTIONS
from campaign.rules.games.ironclad.model.position import Position
from campaign.rules.games.ironclad.model.scene import Ground, IroncladSetup, Start
from campaign.rules.ruleset import RuleSet, Shot
from campaign.rules.setup import Setup, Situation

FASTEST_REFIT = 3


class Ironclad(RuleSet[Card, Start, Ground]):
    name = "ironclad"
    title = "The 3 x 3 game"
    credit = "after David Crook's 3 x 3 Portable Ironclad Wargame"
    editions = {name: edition.summary for name, edition in EDITIONS.items()}
    options = OPTIONS
    campaign_options = ("sea-room", "gun-hits")
    open_options = ("sea-room", "wounds")
    wounds = WOUNDS
    improvements = ("chain", "guns", "hull", "speed")
    help_pages = (name, "wounds")
    period = date(1862, 1, 1)
    formula_uses = formula.USES
    formula = staticmethod(formula.design)
    columns = notation.COLUMNS
    import_columns = (*notation.COLUMNS, *notation.ROSTER_COLUMNS)
    shot_flags = shot.FLAGS
    battle_effects = ("initiative", "surrender", "first volley", "handling")
    has_layouts = True

    card_type = Card
    start_type = Start
    ground_type = Ground
    position_type = Position

    def read_card(self, cells: Mapping[str, str]) -> Card:
        return notation.read_card(cells)

    def write_card(self, card: Card) -> dict[str, str]:
        return notation.write_card(card)

    def parts(self, card: Card) -> tuple[Part, ...]:
        return card.parts

    def improve(self, card: Card, what: str, by: int) -> Card:
        """Gun dice go to the battery that bears most widely, and of those the heaviest."""
        if what == "hull":
            return replace(card, hull=min(notation.MOST_HULL, card.hull + by))
        if what == "speed":
            return replace(card, speed=max(card.speed, min(FASTEST_REFIT, card.speed + by)))
        if what == "chain":
            return card if card.chain else replace(card, chain=min(notation.MOST_ARMOUR, card.armour + by))
        guns = list(card.batteries)
        if best := max(guns, key=lambda gun: (gun.mounting in ("pivot", "turret"), gun.penetration), default=None):
            guns[guns.index(best)] = best._replace(dice=min(notation.MOST_DICE, best.dice + by))
        return replace(card, batteries=tuple(guns))

    def critical_point(self, card: Card) -> int:
        return card.critical_point

    def speed(self, card: Card, damage: Damage) -> int:
        return max(0, card.speed - (ENGINE in damage))

    def size(self, card: Card) -> Size:
        return card.size

    def kind(self, card: Card) -> ShipKind:
        mountings = {battery.mounting for battery in card.batteries}
        if not card.speed:
            return "fort"
        if card.armour and card.speed > 2 and "turret" not in mountings:
            return "battleship" if card.size == "large" else "cruiser"
        if card.armour:
            return "monitor" if "turret" in mountings else "ironclad" if card.size == "large" else "casemate"
        if card.size == "small":
            return "gunboat"
        if not mountings:
            return "merchant"
        smoothbores = all(battery.penetration == 1 for battery in card.batteries)
        return "frigate" if smoothbores and mountings == {"port", "starboard"} else "masted cruiser"

    def firepower(self, card: Card, damage: Damage) -> float:
        weight: defaultdict[str, float] = defaultdict(float)
        for gun, name in zip(card.batteries, card.battery_names, strict=True):
            weight[gun.mounting] += (gun.dice - damage.get(name, 0)) * (gun.penetration + 1) / 4
        abeam = max(weight["port"], weight["starboard"]) + weight["pivot"]
        return max(abeam, weight["FW"]) + weight["turret"] + card.ram_bow / 2

    def batteries(self, card: Card, damage: Damage) -> list[str]:
        return [card.battery_label(battery, dice) for battery, dice in enumerate(card.guns_left(damage))]

    def particulars(self, card: Card, damage: Damage) -> list[str]:
        limping = card.speed == 1 and ENGINE in damage
        handling = "poor" if STEERING in damage else card.handling
        return [
            card.size,
            "speed 1 on even turns" if limping else f"speed {self.speed(card, damage)}",
            f"armour {notation.write_armour(card)}",
            *([] if handling == "normal" else [f"{handling} handling"]),
            *(["ram bow"] if card.ram_bow else []),
        ]

    def arrange(self, setup: Setup[Card, Any, Any], situation: Situation) -> IroncladSetup:
        return layouts.arrange(setup, situation)

    def begin(self, setup: IroncladSetup) -> IroncladBattle:
        return IroncladBattle(setup)

    def takes_prizes(self, options: Sequence[str]) -> bool:
        return "no-surrender" not in options

    def die_scores(self, rolls: Sequence[Roll], number: int, edition: str) -> Sequence[int] | None:
        return gunnery.die_scores(EDITIONS[edition], rolls, number)

    def shot(self, flags: Mapping[str, str], table: DieTable | None = None) -> Shot:
        return shot.BatteryShot(flags)


RULES = Ironclad()
