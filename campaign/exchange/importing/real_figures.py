"""A real ship's figures as lists give them, turned into what the ship designer asks for."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from campaign.core.errors import CampaignError, Malformed
from campaign.core.figures import NOTHING, read_measure, read_number
from campaign.rules.columns import LONGEST_CARD, BadCard, Column
from campaign.rules.real_ship import PLACES
from campaign.rules.ruleset import Rules

UNKNOWN = frozenset({"-", "–", "—", "?", "n/a", "na", "nan", "null", "unknown"})
TURRET_GUN = 9.2
"""Inches from which a few main guns are taken to be in turrets."""
MOST_IN_TURRETS = 14

_FIGURES = {
    Column("tons", "Tons", "her real displacement", ("tonnage", "displacement", "disp", "displ")): ("tons",),
    Column("knots", "Knots", "her real speed", ("speed", "kts", "kn")): ("knots",),
    Column(
        "plate",
        "Belt",
        "her real side armour, in inches or mm",
        ("belt armour", "belt armor", "armour belt", "armor belt", "side armour", "side armor", "armour", "armor"),
    ): ("plate",),
    Column("deck", "Deck", "her real deck armour", ("deck armour", "deck armor", "armour deck", "armor deck")): (
        "deck",
    ),
    Column(
        "main",
        "Main guns",
        "her real guns, such as 8 x 12in, 12 x 6in; or just how many",
        ("main armament", "main battery", "main gun", "primary armament", "primary guns", "primary", "guns"),
    ): PLACES,
    Column(
        "main_calibre",
        "Main calibre",
        "if her main guns are only counted",
        (
            *(f"{guns} {word}".strip() for guns in ("", "main", "main gun", "gun") for word in ("calibre", "caliber")),
            *("main gun size", "gun size"),
        ),
    ): PLACES,
    Column(
        "secondary",
        "Secondary guns",
        "more real guns",
        ("secondary armament", "secondary battery", "secondary gun", "secondaries"),
    ): PLACES,
    Column(
        "secondary_calibre",
        "Secondary calibre",
        "if her secondary guns are only counted",
        ("secondary caliber", "secondary gun calibre", "secondary gun caliber"),
    ): PLACES,
    Column("tubes", "Torpedo tubes", "how many she really had", ("tubes",)): ("tubes",),
}
"""Each column, and the designer's figures that it gives."""

_NUMBER = r"[0-9]+(?:[.,][0-9]+)?"
_UNIT = r'mm|cm|inch(?:es)?|ins?|"|″|”|pounders?|pdrs?|pr|p'
_MOUNTS = {"single": 1, "twin": 2, "double": 2, "triple": 3, "quad": 4, "quadruple": 4}
_GUNS = re.compile(
    rf"(?:(?P<count>[0-9]+)(?: ?[x×*–-] ?| ))?(?:(?P<each>[1-4])(?: ?[x×*–-] ?| )|(?P<mount>{'|'.join(_MOUNTS)}) )?"
    rf"(?:[a-z]+ )*(?P<size>{_NUMBER})[ -]?(?P<unit>{_UNIT})(?![a-z])(?: ?[x×] ?(?P<after>[0-9]+))?"
)


def real_columns(rules: Rules) -> list[Column]:
    used = {figure for figures in rules.formula_uses.values() for figure in figures}
    return [column for column, figures in _FIGURES.items() if used & set(figures)]


def _without_asides(text: str) -> str:
    """Without a footnote's mark, or the same figure again in brackets."""
    return " ".join(re.sub(r"\[[^\[\]]*\]|\([^()]*\)", " ", text[:LONGEST_CARD].lower()).split())


def _highest(text: str, units: str) -> tuple[str, str]:
    """The number and any unit, from `c. 4,200 tons` or `4-9 in`. Text that is neither comes back as it is."""
    if re.fullmatch(r"[0-9]([.][0-9]{1,15})?[Ee][+-]?0?[0-9]", text):
        return f"{float(text):g}", ""
    roughly, least = r"(?:ca?\.?|about|approx\.?|up to|~)? ?", rf"(?:[0-9.,]+ ?(?:{units})? ?(?:-|–|to) ?)?"
    form = rf"{roughly}{least}([0-9., ]+?)[ -]?({units})?\.?"
    match = re.fullmatch(form, _without_asides(text))
    return (match[1], match[2] or "") if match else (text, "")


def read_tons(text: str) -> str:
    number, _ = _highest(text, "(?:long |metric )?(?:tons?|tonnes?|t)")
    if re.fullmatch(r"[1-9][0-9]?\.[0-9]{3}", number):
        # No warship is of 4.2 tons, so the point is a continental one.
        number = number.replace(".", "")
    return f"{read_measure(re.sub(r'(?<=,[0-9]{3})[.][0-9]+$', '', number), 'Tons', 100_000):.0f}"


def read_knots(text: str) -> str:
    return f"{read_measure(_highest(text, 'knots?|kts?|kn')[0], 'Knots', 60):g}"


def read_thickness(text: str) -> str:
    number, unit = _highest("0" if text.lower() in NOTHING else text, 'mm|cm|inch(?:es)?|ins?|"|″|”')
    if unit in ("mm", "cm"):
        return f"{read_measure(number, 'Armour', 760 if unit == 'mm' else 76) * (1 if unit == 'mm' else 10):g}mm"
    return f"{read_measure(number, 'Armour', 30):g}"


class Guns(NamedTuple):
    barrels: int
    calibre: str
    """As the designer writes it."""
    inches: float
    """0 for a pounder."""
    to_a_mount: int = 0
    are_tubes: bool = False


def _guns(match: re.Match[str], item: str) -> Guns:
    each = int(match["each"] or _MOUNTS.get(match["mount"], 0))
    barrels = read_number(match["count"] or match["after"] or "1", "The number of guns", 1, 140) * (each or 1)
    size = float(match["size"].replace(",", "."))
    unit = match["unit"] if match["unit"] in ("mm", "cm") else "p" if match["unit"].startswith("p") else "in"
    rifled = re.search(r"\b(r|rifle[sd]?|rml|bl|qf|parrott|brooke|armstrong)\b", item)
    inches = size * {"in": 1, "mm": 1 / 25.4, "cm": 10 / 25.4, "p": 0}[unit]
    calibre = f"{round(size, 2):g}{unit}{' r' if rifled else ''}"
    return Guns(barrels, calibre, inches, each, bool(re.search(r"torp|tube|\btt\b", item)))


def read_guns(text: str, calibre: str = "") -> list[Guns]:
    """From such as `8 x 15in, 14 x 6-inch guns`, `4 × 2 30.5 cm` or, with a calibre from another column, `8`."""
    if text.lower() in NOTHING:
        return []
    if count := re.fullmatch(r"([0-9]+(?: ?[x×] ?[1-4])?)(?:\.0+)?", text):
        if not calibre:
            raise Malformed(f"There are {count[1]} guns, but of no calibre.", f"Write such as {count[1]} x 6in.")
        text = f"{count[1]} x {calibre}"
    found = []
    lines = _without_asides(text.replace("\n", ";"))
    for item in re.split(r"[;+]|\band\b|,(?![0-9]{1,2} ?(?:cm|in))|(?<=[a-z\"]) (?=[0-9]+ ?[x×])", lines):
        if match := _GUNS.search(item):
            found.append(_guns(match, item))
        elif re.search("[0-9]", item) and not re.search(r"machine|\bmgs?\b|mine|\baa\b|torp|tube|\btt\b", item):
            raise Malformed(f"Cannot read the guns at {item.strip()[:30]!r}.", "Write such as 8 x 12in, 12 x 150mm.")
    if not found:
        raise Malformed(f"Cannot read the guns at {text[:30]!r}.", "Write such as 8 x 12in, 12 x 150mm.")
    return found


def _mounts(guns: Guns, heaviest: bool) -> Iterator[tuple[str, int]]:
    """Lists seldom say where guns stood, so they are placed as was usual [H]. `side` is one side's."""
    rest = guns.barrels
    if heaviest and guns.inches >= TURRET_GUN and 1 < rest <= MOST_IN_TURRETS:
        each = guns.to_a_mount or (3 if rest == 9 else 2 if rest > 3 else 1)
        turrets, rest = divmod(rest, each)
        at_each_end = min(2, turrets // 2)
        places = ["forward", "aft"] * at_each_end + ["pivot"] * (turrets - 2 * at_each_end)
        yield from ((place, each) for place in places)
    elif heaviest and guns.inches and rest > 1:
        yield from (("forward", 1), ("aft", 1))
        rest -= 2
    yield from ((place, barrels) for place, barrels in (("side", rest // 2), ("pivot", rest % 2)) if barrels)


def _read_tubes(text: str) -> str:
    count = re.match(r"([0-9]{1,3})(?: ?[x×] ?([1-5])(?![0-9.]))?", "0" if text.lower() in NOTHING else text)
    tubes = str(int(count[1]) * int(count[2] or 1)) if count else text
    return str(read_number(tubes, "Torpedo tubes", 0, 40))


def designer_figures(cells: Mapping[str, str]) -> dict[str, str]:
    """Raises `BadCard`, by the keys of these columns."""
    cells = {key: text for key, text in cells.items() if text.lower() not in UNKNOWN}
    readers = {
        "tons": read_tons,
        "knots": read_knots,
        "plate": read_thickness,
        "deck": read_thickness,
        "tubes": _read_tubes,
    }
    figures: dict[str, str] = {}
    problems: dict[str, CampaignError] = {}
    weapons: list[Guns] = []
    for key, text in cells.items():
        try:
            if key in readers:
                figures[key] = readers[key](text)
            elif key in ("main", "secondary"):
                weapons += read_guns(text, cells.get(f"{key}_calibre", ""))
            elif key == "main_calibre" and "main" not in cells:
                raise Malformed(f"There are guns of {text[:30]!r}, but no number of them.", "Give both, or neither.")
        except CampaignError as error:
            problems[key] = error
    if problems:
        raise BadCard(problems)
    if tubes := sum(guns.barrels for guns in weapons if guns.are_tubes):
        figures.setdefault("tubes", str(tubes))
    batteries = [guns for guns in weapons if not guns.are_tubes]
    for guns in batteries:
        for place, barrels in _mounts(guns, guns is max(batteries, key=lambda other: other.inches)):
            figures[place] = ", ".join(filter(None, [figures.get(place), f"{barrels}x{guns.calibre}"]))
    return figures
