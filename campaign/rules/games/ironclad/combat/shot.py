"""One battery's fire, at a stated range and with no board."""

import re
from collections.abc import Mapping

from campaign.core.dice import Dice, Roll
from campaign.core.errors import Illegal, Malformed
from campaign.core.figures import read_number
from campaign.core.names import find
from campaign.rules.games.ironclad.cards.notation import MOST_ARMOUR, MOST_DICE, read_armour
from campaign.rules.games.ironclad.combat import gunnery
from campaign.rules.games.ironclad.combat.odds import salvo_odds
from campaign.rules.games.ironclad.model.editions import EDITIONS
from campaign.rules.ruleset import Flag, Shot

FLAGS = (
    Flag("guns", "Dice/penetration, such as 3/3."),
    Flag("armour", "The target's armour, such as 3 or '0, chain'."),
    Flag("range", "1, 2 or 3."),
    Flag("edition", f"One of {', '.join(EDITIONS)}.", next(iter(EDITIONS))),
)


class BatteryShot(Shot):
    def __init__(self, flags: Mapping[str, str]) -> None:
        guns = re.fullmatch(r"([^/]+)/([^/]+)", flags["guns"])
        if not guns:
            raise Malformed(f"Cannot read the guns {flags['guns'][:30]!r}.", "Write dice/penetration, such as 3/3.")
        dice = read_number(guns[1], "Dice", 1, MOST_DICE)
        penetration = read_number(guns[2], "Penetration", 0, MOST_ARMOUR)
        plate, chain = read_armour(flags["armour"])
        distance = read_number(flags["range"], "Range", 1, 3)
        edition = EDITIONS[find(flags["edition"], EDITIONS, "edition")]
        if not edition.reaches(penetration, distance):
            raise Illegal(f"In {edition.name} only a rifle, of penetration 3 or more, reaches range 3.")
        self.salvo = gunnery.salvo_of(edition, [(dice, penetration)], plate, chain, distance)

    def odds(self) -> Mapping[int | str, float]:
        return {damage: chance for damage, chance in enumerate(salvo_odds(self.salvo)) if chance > 1e-10}

    def roll(self, dice: Dice) -> tuple[int, tuple[Roll, ...]]:
        return gunnery.fire(self.salvo, lambda count, purpose, wave: dice.roll(count, purpose, wave=wave))
