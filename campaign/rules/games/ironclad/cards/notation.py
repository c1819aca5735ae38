"""Cards as text, in the author's notations."""

import re
from collections.abc import Mapping
from functools import partial
from typing import get_args

from campaign.core.errors import Malformed
from campaign.core.figures import NOTHING, read_number, read_yes
from campaign.rules.card_schema import SIZES, Size
from campaign.rules.cards.columns import CardReader, Column, read_word
from campaign.rules.games.ironclad.cards.card import USUAL_HULL, Battery, Card, Handling, Mounting, speed_from_knots

MOST_HULL = 99
MOST_DICE = 20
MOST_ARMOUR = 20
MOST_BATTERIES = 12

COLUMNS = (
    Column("size", "Size", "small, medium or large", traits=tuple((size, size) for size in SIZES)),
    Column("speed", "Speed", "0 to 4, or such as 11 knots", ("spd", "move")),
    Column(
        "hull",
        "Hit points",
        "blank: 6, 9 or 12 by size",
        ("hp", "hits", "hull max", "max hp", "hull points", "hit pts", "hp max"),
    ),
    Column(
        "critical_point",
        "Critical point",
        "blank: a third of her hit points",
        ("cp", "crit", "critical", "crit pt", "crit point"),
    ),
    Column(
        "armour",
        "Armour",
        "such as 3, or 0, chain",
        ("armor", "arm"),
        traits=(("(?:has |with )?chains?(?: armou?r)?", "chain"), ("no armou?r|unarmou?red", "0")),
    ),
    Column(
        "handling",
        "Handling",
        "handy, normal or poor",
        optional=True,
        traits=(("(?:she is |very )?handy", "handy"), ("poor handling|handles poorly|unhandy", "poor")),
    ),
    Column(
        "guns",
        "Guns",
        "such as FW 2/3; P,S 3/3; ram bow",
        ("batteries", "armament", "weapons"),
        safe_form="2/3 (FW)",
        traits=(("(?:has |with )?(?:a )?ram(?: bow)?", "ram bow"),),
    ),
)
GUN_COLUMNS = (
    Column("fw", "FW", "her bow guns, such as 2/3", ("forward", "fwd"), part_of="guns"),
    Column("broadside", "P/S", "each broadside", ("p,s", "p, s", "p&s"), part_of="guns"),
    Column("pivot", "PS", "her pivot guns", part_of="guns"),
    Column("aw", "AW", "her stern guns", ("aft",), part_of="guns"),
    Column("turret", "Turret", "guns that fire all round", part_of="guns"),
)
ROSTER_COLUMNS = (
    *(column._replace(safe_form=f"2/3 ({column.title})") for column in GUN_COLUMNS),
    Column("ram", "Ram bow", "yes or no", part_of="guns"),
    Column(
        "knots",
        "Knots",
        "her real speed",
        ("speed knots", "speed kn", "speed kts", "speed in knots", "kts", "kn"),
        part_of="speed",
    ),
)

_MOUNTINGS: dict[str, tuple[Mounting, ...]] = {
    r"p\s?[,/&+]\s?s|broadsides?": ("port", "starboard"),
    r"ps|pivot": ("pivot",),
    r"fw|fwd|forward(?: wide)?": ("FW",),
    r"aw|aft(?: wide)?": ("AW",),
    r"turret": ("turret",),
    r"port": ("port",),
    r"starboard|stbd": ("starboard",),
}
_MOUNTING = "|".join(_MOUNTINGS)
_GUNS = r"(?P<dice>[0-9]{1,6}) ?/ ?(?P<penetration>[0-9]{1,6})"
_BATTERY_FORMS = (
    re.compile(rf"{_GUNS} ?\( ?(?P<mounting>{_MOUNTING}) ?\)"),
    re.compile(rf"(?P<mounting>{_MOUNTING}):? ?{_GUNS}"),
    re.compile(rf"{_GUNS} ?(?P<mounting>{_MOUNTING})\b"),
)
_RAM = re.compile(r"ram(?: bow)?\b")
_GAP = re.compile(r"(?:[ ,;.+&]|and\b)*")


def read_guns(text: str) -> tuple[tuple[Battery, ...], bool]:
    """Her batteries, and whether she has a ram bow, from `FW 2/3; P,S 3/3` or `2/3 (FW), Ram Bow`."""
    rest = " ".join(text.lower().split())
    batteries: list[Battery] = []
    ram_bow = False
    while (rest := _GAP.sub("", rest, count=1)) not in NOTHING:
        if match := _RAM.match(rest):
            ram_bow = True
        elif match := next(filter(None, (form.match(rest) for form in _BATTERY_FORMS)), None):
            dice = read_number(match["dice"], "A battery's dice", 1, MOST_DICE)
            penetration = read_number(match["penetration"], "Penetration", 0, MOST_ARMOUR)
            mountings = next(m for words, m in _MOUNTINGS.items() if re.fullmatch(words, match["mounting"]))
            batteries += [Battery(mounting, dice, penetration) for mounting in mountings]
        elif match := re.match(rf"{_GUNS}(?![0-9/])", rest):
            raise Malformed(
                f"The guns {match[0]} have no mounting.",
                f"Write {match[0]} (FW), or with AW, P,S, PS or Turret.",
            )
        else:
            raise Malformed(
                f"Cannot read the guns at {rest[:30]!r}.",
                "Write dice/penetration and a mounting, such as FW 2/3; P,S 3/3.",
            )
        if len(batteries) > MOST_BATTERIES:
            raise Malformed(f"A ship may have {MOST_BATTERIES} batteries at most.")
        rest = rest[match.end() :]
    return tuple(batteries), ram_bow


def write_guns(card: Card) -> str:
    words = []
    batteries = list(card.batteries)
    while batteries:
        battery = batteries.pop(0)
        mounting = {"pivot": "PS", "turret": "Turret"}.get(battery.mounting, battery.mounting)
        if battery.mounting == "port" and batteries[:1] == [battery._replace(mounting="starboard")]:
            mounting = "P,S"
            batteries.pop(0)
        words.append(f"{mounting} {battery.dice}/{battery.penetration}")
    return "; ".join([*words, "ram bow"] if card.ram_bow else words) or "none"


def read_armour(text: str) -> tuple[int, int]:
    """Her armour and chain, from `3`, `0, chain` or `0 (1 vs 1/1 guns)`."""
    text = " ".join(text.split())
    if text.lower() in NOTHING:
        return 0, 0
    against_light = r"(?:but )?([0-9]+) (?:vs?\.?|versus|against) (?:1/1|pen(?:etration)? 1)\b[a-z ,.()'-]*"
    match = re.fullmatch(
        rf"([0-9]+)[ ,;+(]+(?:{against_light}|(?:with |and |plus )?chains?(?: armou?r)?\)?)", text, re.I
    )
    armour = read_number(match[1] if match else text, "Armour", 0, MOST_ARMOUR)
    if not match:
        return armour, 0
    chain = read_number(match[2], "Armour", 0, MOST_ARMOUR) if match[2] else armour + 1
    return armour, chain if chain > armour else 0


def write_armour(card: Card) -> str:
    if not card.chain:
        return str(card.armour)
    chain = ", chain" if card.chain == card.armour + 1 else f" ({card.chain} against penetration 1)"
    return f"{card.armour}{chain}"


def read_speed(text: str) -> int:
    if knots := re.fullmatch(r"([0-9]{1,2}(?:[.,][0-9]{1,9})?) ?(?:knots?|kn|kts?)\.?", text.lower()):
        return speed_from_knots(float(knots[1].replace(",", ".")))
    try:
        return read_number(text, "Speed", 0, 4)
    except Malformed as error:
        raise Malformed(error.cause, "Give 0 to 4, or her real speed, such as 11 knots.") from None


def _with_mounting(batteries: tuple[Battery, ...], column: Column, text: str) -> tuple[Battery, ...]:
    """Her batteries, with those of one mounting as a roster's column for it gives them."""
    if re.fullmatch(r"[1-9][0-9]*([.,][0-9]+)?", text):
        raise Malformed(
            f"{text[:30]!r} is not dice/penetration: a spreadsheet may have worked it out as a fraction or a date.",
            f"Write such as 2/3 ({column.title}), or format the column as text.",
        )
    given, _ = read_guns(f"{column.title} {text}" if re.fullmatch(_GUNS, text) else text)
    mountings = {battery.mounting for battery in read_guns(f"{column.title} 1/1")[0]}
    if any(battery.mounting not in mountings for battery in given):
        raise Malformed(f"{text[:30]!r} is not a {column.title} battery.", "Put it in its own column.")
    kept = tuple(battery for battery in batteries if battery.mounting not in mountings)
    if len(kept + given) > MOST_BATTERIES:
        raise Malformed(f"A ship may have {MOST_BATTERIES} batteries at most.")
    return batteries if sorted(kept + given) == sorted(batteries) else kept + given


def read_card(cells: Mapping[str, str]) -> Card:
    """A blank figure takes the usual value for her size."""
    reader = CardReader(cells)
    read = reader.read
    size: Size = read("size", lambda text: read_word(text, "Size", {word: word for word in SIZES}), "medium")
    speed = read("speed", read_speed, 2)
    hull = read("hull", lambda text: read_number(text, "Hit points", 1, MOST_HULL), USUAL_HULL[size])
    highest = MOST_HULL if "hull" in reader.problems else hull - 1
    critical = read("critical_point", lambda text: read_number(text, "Critical point", 0, highest), hull // 3)
    armour, chain = read("armour", read_armour, (0, 0))
    handling: Handling = read(
        "handling", lambda text: read_word(text, "Handling", {word: word for word in get_args(Handling)}), "normal"
    )
    batteries, ram_bow = read("guns", read_guns, read_guns("none"))
    for column in GUN_COLUMNS:
        batteries = read(column.key, partial(_with_mounting, batteries, column), batteries)
    ram_bow = read("ram", lambda text: bool(_RAM.fullmatch(text.lower())) or read_yes(text, "has a ram bow"), ram_bow)
    speed = read("knots", lambda text: read_speed(text if text[-1].isalpha() else f"{text} knots"), speed)
    reader.finish()
    return Card(size, speed, hull, critical, armour, chain, handling=handling, ram_bow=ram_bow, batteries=batteries)


def write_card(card: Card) -> dict[str, str]:
    return {
        "size": card.size,
        "speed": str(card.speed),
        "hull": str(card.hull),
        "critical_point": str(card.critical_point),
        "armour": write_armour(card),
        "handling": card.handling,
        "guns": write_guns(card),
    }
