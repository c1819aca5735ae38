"""A card from a real ship's figures. The formula is ours, and a published card always beats it."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from campaign.core.errors import CampaignError, Malformed
from campaign.core.names import nearest
from campaign.rules.columns import BadCard
from campaign.rules.ironclad.card import speed_from_knots

MOUNTINGS = {"forward": "FW", "side": "P,S", "pivot": "PS", "aft": "AW", "turret": "Turret"}
FIGURES = ("tons", "knots", "plate")

MEDIUM_TONS, LARGE_TONS = 550, 3300
POUNDS_FOR_A_DIE = 29
MOST_DICE = 5
# The weight of a shell in pounds, for the cube of its bore in inches.
SMOOTHBORE, RIFLE, BREECH_LOADER = 0.1, 0.35, 0.55

_GUN = re.compile(r"(?:([0-9]{1,3}) ?x ?)?([0-9]{1,3}(?:\.[0-9]{1,2})?) ?(p|in|mm)( ?r)?")


class Gun(NamedTuple):
    barrels: int
    pounds: float
    rifled: bool

    @property
    def penetration(self) -> int:
        heavy, middling = (60, 20) if self.rifled else (130, 50)
        return 1 + (self.pounds >= middling) + (self.pounds >= heavy)


def _read_gun(text: str) -> Gun:
    if not (match := _GUN.fullmatch(text.strip().lower())):
        raise Malformed(f"Cannot read the gun {text.strip()[:30]!r}.", "Write such as 6x32p, 11in, 2x7in R or 105mm.")
    size, unit, rifled = float(match[2]), match[3], bool(match[4]) or match[3] == "mm"
    inches = size / 25.4 if unit == "mm" else size
    pounds = size if unit == "p" else inches**3 * (BREECH_LOADER if unit == "mm" else RIFLE if rifled else SMOOTHBORE)
    return Gun(int(match[1] or 1), pounds, rifled)


def _battery(text: str) -> str:
    guns = [_read_gun(gun) for gun in text.split(",")]
    weight = sum(gun.barrels * gun.pounds for gun in guns)
    dice = max(1, min(MOST_DICE, math.isqrt(int(weight / POUNDS_FOR_A_DIE))))
    return f"{dice}/{max(gun.penetration for gun in guns)}"


def design(facts: Mapping[str, str]) -> dict[str, str]:
    problems: dict[str, CampaignError] = {}
    figures, guns = {"tons": 1000.0, "knots": 10.0, "plate": 0.0}, []
    for key, text in facts.items():
        try:
            if key in MOUNTINGS:
                guns.append(f"{MOUNTINGS[key]} {_battery(text)}")
            elif key == "ram":
                guns += ["ram bow"] * (text.lower() in ("true", "yes"))
            elif key not in FIGURES:
                raise Malformed("There is no such key.", nearest(key, [*FIGURES, *MOUNTINGS, "ram"]))
            elif not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", text):
                raise Malformed(f"It should be a number, not {text[:30]!r}.")
            else:
                figures[key] = float(text)
        except CampaignError as error:
            problems[key] = error
    if problems:
        raise BadCard(problems)
    return {
        "size": ("small", "medium", "large")[(figures["tons"] >= MEDIUM_TONS) + (figures["tons"] >= LARGE_TONS)],
        "speed": str(speed_from_knots(figures["knots"])),
        "armour": str(round(1.4 * math.sqrt(figures["plate"]))),
        "guns": "; ".join(guns),
    }
