"""When and where, as they stand in a sentence."""

import re
from datetime import date

from campaign.core.figures import MONTHS
from campaign.theatre.battles.engagements import AT_SEA
from campaign.theatre.model.view import View
from campaign.theatre.views.career.phrases import with_its_article

_IN = re.compile(
    r"\b(Gulf|Channel|Ocean|Sea|Atlantic|Pacific|Caribbean|Mediterranean|Baltic|Adriatic|Aegean|Bight|Passage|Straits?"
    r"|Narrows|Approaches|Roads|Bay|Sound|Firth)\b"
)
_ON = re.compile(r"\b(Banks?|Equator|River|Lake)\b")


def where(view: View, place: str) -> str:
    """Such as "off Brazil" or "on the Lower Wey", given a place's name. Blank if it has none."""
    if not place or re.match(r"(?i)(at|off|in|on|near) ", place):
        return "" if place == AT_SEA else place[:1].lower() + place[1:]
    area = next((area for area in view.chart.areas.values() if area.name == place), None) if view.is_charted else None
    if view.is_charted and not area:
        return f"at {place}"
    is_river = area is not None and area.river
    word = "on" if is_river or _ON.search(place) else "in" if _IN.search(place) else "off" if area else "at"
    return f"{word} {with_its_article(place)}"


def day_and_month(day: date, year: bool = False) -> str:
    return f"{day.day} {MONTHS[day.month - 1]}{f' {day.year}' if year else ''}"


def period(first: date, last: date) -> str:
    """Such as "1 September to 16 November 1862"."""
    if first == last:
        return day_and_month(last, year=True)
    same_month = (first.year, first.month) == (last.year, last.month)
    start = str(first.day) if same_month else day_and_month(first, year=first.year != last.year)
    return f"{start} to {day_and_month(last, year=True)}"


def time_of_month(day: date) -> str:
    month = MONTHS[day.month - 1]
    return f"Early in {month}" if day.day <= 10 else f"In mid-{month}" if day.day <= 20 else f"Late in {month}"
