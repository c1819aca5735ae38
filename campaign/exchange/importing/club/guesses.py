"""What a column of a club's own sheet is likely to be for, from its heading and its values."""

import re
from collections.abc import Mapping, Sequence

from campaign.core.figures import NOTHING
from campaign.exchange.importing.cells import left_of_full
from campaign.exchange.importing.headings import simplified
from campaign.rules.cards.template import ClubColumn

HULLS = (
    *("hull", "hull points", "hull boxes", "hit points", "hp", "hits", "damage points", "dp"),
    *("hull pts", "hit pts", "damage pts", "hull hits", "hull strength"),
    *("flotation", "floatation", "buoyancy", "structure", "damage boxes", "hit boxes", "boxes"),
)
_WHOLE = re.compile(
    r"(0|[1-9][0-9]*)([.,]00?)?|[1-9][0-9]{0,2}([, ][0-9]{3})+|[1-9]([.,][0-9]+)?[Ee]\+[0-9]{2}|0[.,]0+E\+00"
)
_THRESHOLD = re.compile(r"(crippled?|critical)( (at|on|point|level|threshold))?|threshold")
_SPEED = re.compile(r"((max|top|full) )?(speed|spd|move|movement|knots)( (kn|kts?|knots))?")
_NEVER_HIT = re.compile(r"year( built)?|built|launched|completed|commissioned|tons|tonnage|displacement|cost")
_COUNTS = re.compile(
    r"\b(fires?|floods?|flooding|leaks?|crits?|criticals|critical hits|casualties|fatigue|disorder|markers?)$"
)
_STORES = re.compile(
    r"\b(ammunition|ammo|shells|rounds|shot|powder|torpedoes|mines|depth charges"
    r"|fuel|oil|coal|provisions|stores|supplies)$"
)


def figures_among(values: Sequence[str]) -> list[str]:
    """Less the ways of writing that she has none, which suit any column."""
    return [value for value in values if value == "0" or value.lower() not in NOTHING]


def is_whole(text: str) -> bool:
    """A spreadsheet writes both 11 and 11.1 with an exponent, if it is told to."""
    return bool(_WHOLE.fullmatch(text)) and ("E" not in text.upper() or round(roughly(text), 6).is_integer())


def may_be_thousands(text: str) -> bool:
    """As in 1.200, which may as well be one and a fifth."""
    return bool(re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+", text))


def roughly(whole: str) -> float:
    return float(re.sub("[, ](?=[0-9]{3}(?![0-9Ee]))", "", whole).replace(",", "."))


def is_a_speed(title: str) -> bool:
    return bool(_SPEED.fullmatch(simplified(title)))


def at_full_strength(values: Sequence[str]) -> list[str]:
    """With 21 for 18/21, if only some are written so. A whole column of such may be shares, or guns on each side."""
    split = [left_of_full(value) for value in values]
    if 2 * sum(map(bool, split)) > len(values):
        return list(values)
    return [both[1] if both else value for both, value in zip(split, values, strict=True)]


def uses_for(title: str, values: Sequence[str], ships: int) -> str:
    figures = figures_among(values)
    if _COUNTS.search(simplified(title)) and all(map(is_whole, figures)):
        # Every ship has a figure in a track of flooding boxes, and few have one in a count of floods.
        hurt = sum(map(bool, map(roughly, figures)))
        if hurt < len(figures) or 2 * hurt <= ships:
            return "count"
    if figures and _THRESHOLD.fullmatch(simplified(title)) and all(is_whole(v.rstrip("% ")) for v in figures):
        return "crippled at"
    if not figures or _NEVER_HIT.fullmatch(simplified(title)) or not all(map(is_whole, figures)):
        return "fact"
    if not any(map(roughly, figures)):
        return "count"
    return "track, stores" if _STORES.search(simplified(title)) else "track"


def hull_among(columns: Sequence[ClubColumn], values: Mapping[str, Sequence[str]]) -> ClubColumn | None:
    """One that is called so, even if it has a slip in it. Failing that, the longest track that every ship has."""
    figured = [
        c for c in columns if 2 * sum(value[0].isdigit() for value in values[c.key]) >= max(1, len(values[c.key]))
    ]
    named = [c for title in HULLS for c in figured if simplified(c.title) == title]
    tracks = [c for c in columns if (c.kind, c.restored) == ("track", "harbour") and not is_a_speed(c.title)]
    sizes = {c.key: [roughly(value) if is_whole(value) else 0 for value in values[c.key]] for c in tracks}
    tracks.sort(key=lambda c: ("hull" not in simplified(c.title).split(), -len(sizes[c.key]), -sum(sizes[c.key])))
    return next(iter([*named, *(c for c in tracks if all(sizes[c.key]))]), None)
