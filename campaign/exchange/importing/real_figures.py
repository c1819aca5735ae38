"""A real ship's figures as lists give them, turned into what the ship designer asks for."""

import re
from collections.abc import Mapping

from campaign.core.errors import CampaignError, Malformed
from campaign.core.figures import NOTHING, read_measure, read_number
from campaign.exchange.importing.real_guns import Armament, mounts_of, read_armament
from campaign.rules.cards.columns import LONGEST_CARD, BadCard, Column
from campaign.rules.cards.real_ship import PLACES
from campaign.rules.ruleset import Rules

UNKNOWN = frozenset({"-", "–", "—", "?", "n/a", "na", "nan", "null", "unknown"})
KNOTS_IN = {"km/h": 1 / 1.852, "kmh": 1 / 1.852, "kph": 1 / 1.852, "mph": 1.609344 / 1.852}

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
        ("main armament", "main battery", "main gun", "primary armament", "primary guns", "primary", "guns", "gun"),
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
        ("secondary armament", "secondary battery", "secondary gun", "secondaries", "sec gun", "sec guns"),
    ): PLACES,
    Column(
        "secondary_calibre",
        "Secondary calibre",
        "if her secondary guns are only counted",
        ("secondary caliber", "secondary gun calibre", "secondary gun caliber", "sec gun calibre", "sec gun caliber"),
    ): PLACES,
    Column("tubes", "Torpedo tubes", "how many she really had", ("tubes",)): ("tubes",),
}
"""Each column, and the designer's figures that it gives."""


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
    # It may end a description of her engines.
    stated = re.search(r"(?<![0-9.,])[0-9.,]+ ?(?:knots?|kts?|kn)\b", text[:LONGEST_CARD].lower())
    number, unit = _highest(stated[0] if stated else text, "|".join(["knots?|kts?|kn", *KNOTS_IN]))
    if unit in KNOTS_IN:
        return f"{read_measure(number, 'Her speed', 65 if unit == 'mph' else 110) * KNOTS_IN[unit]:.1f}"
    return f"{read_measure(number, 'Knots', 60):g}"


def read_thickness(text: str) -> str:
    """From a list of her plates, that of her side."""
    belt = re.search(r"(?:belt|sides?):? ?([0-9][^,;\n]*)|([0-9][^,;\n]*?) (?:belt|sides?)\b", _without_asides(text))
    text = belt[1] or belt[2] if belt else "0" if text.lower() in (*NOTHING, "unarmoured", "unarmored") else text
    number, unit = _highest(text, 'mm|cm|inch(?:es)?|ins?|"|″|”')
    if unit in ("mm", "cm"):
        return f"{read_measure(number, 'Armour', 760 if unit == 'mm' else 76) * (1 if unit == 'mm' else 10):g}mm"
    return f"{read_measure(number, 'Armour', 30):g}"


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
    weapons: list[Armament] = []
    for key, text in cells.items():
        try:
            if key in readers:
                figures[key] = readers[key](text)
            elif key in ("main", "secondary"):
                weapons.append(read_armament(text, cells.get(f"{key}_calibre", "")))
            elif key == "main_calibre" and "main" not in cells:
                raise Malformed(f"There are guns of {text[:30]!r}, but no number of them.", "Give both, or neither.")
        except CampaignError as error:
            problems[key] = error
    if problems:
        raise BadCard(problems)
    if tubes := sum(armament.tubes for armament in weapons):
        figures.setdefault("tubes", str(tubes))
    if any(armament.ram for armament in weapons):
        figures["ram"] = "yes"
    batteries = [guns for armament in weapons for guns in armament.guns]
    for guns in batteries:
        for place, barrels in mounts_of(guns, guns is max(batteries, key=lambda other: other.inches)):
            figures[place] = ", ".join(filter(None, [figures.get(place), f"{barrels}x{guns.calibre}"]))
    return figures
