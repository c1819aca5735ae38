"""What a chapter is made of, and the sentence for a run of prizes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from campaign.core.figures import MONTHS
from campaign.core.names import listed
from campaign.theatre.views.career.words.phrases import number, sea, several, where
from campaign.theatre.views.chronicle.clashes import Clash
from campaign.theatre.views.chronicle.past import Past

STATION, LOSS, FIGHT, ARRIVAL, SLIGHT = 60, 50, 12, 8, 1
"""How good a title each makes. A raid counts 2 for each prize."""


@dataclass
class Doing:
    date: date
    text: str
    title: str = ""
    weight: int = 0
    """Its claim to give the chapter that title."""
    quoted: bool = False
    """They are a person's own words."""
    ships: Sequence[str] = ()
    is_sequel: bool = False
    """It came of the action before it."""
    is_apart: bool = False
    """It deserves a paragraph of its own."""


@dataclass
class Haul:
    """Prizes, which a chapter runs together."""

    date: date
    ships: Sequence[str]
    area: str
    count: int
    dollars: int = 0
    hearsay: bool = False
    more: list["Haul"] = field(default_factory=list)


@dataclass
class Aside(Doing):
    """There are many of its kind, and only a few are told."""

    kind: str = ""


Happening = Doing | Haul | Clash


def raiding(past: Past, haul: Haul, number_in_chapter: int) -> Doing:
    def there(area: str) -> str:
        return where(past.view, past.names.place(area))

    who, hauls = past.names.ships(haul.ships), [haul, *haul.more]
    total, later = sum(one.count for one in hauls), sum(one.count for one in haul.more)
    verbs = ("took", "picked up", "took", "snapped up", "made")
    verb = "was reported to have taken" if haul.hearsay else verbs[number_in_chapter % len(verbs)]
    verb = verb.replace("was ", "were ") if len(haul.ships) > 1 else verb
    text = f"{who} {verb} {several(haul.count, 'prize') if haul.count > 1 else 'a prize'} {there(haul.area)}"
    dollars = past.names.prizes.money(sum(one.dollars for one in hauls))
    if len(waters := dict.fromkeys(one.area for one in hauls)) > 1 and number_in_chapter % 2 and not haul.hearsay:
        seas = listed(sea(past.view.chart.areas[area]) for area in waters)
        text = (
            f"{who} began a cruise that took in {seas}, and by the end of {MONTHS[hauls[-1].date.month - 1]} had made"
        )
        text += f" {several(total, 'prize')}, worth {dollars}"
    elif haul.more:
        areas = dict.fromkeys(one.area for one in haul.more)
        places = "in the same waters" if set(areas) == {haul.area} else listed(map(there, areas))
        month = MONTHS[hauls[-1].date.month - 1]
        by = "within the month" if hauls[-1].date.month == haul.date.month else f"by the end of {month}"
        text += f", and {by} {number(later)} more {places}"
        text += f": {dollars} in all" if total > 2 and not haul.hearsay else ""
    elif total > 2 and not haul.hearsay:
        text += f", worth {dollars}"
    richest = max(hauls, key=lambda one: sum(other.count for other in hauls if other.area == one.area))
    title = f"Word of {who}" if haul.hearsay else f"{who} {there(richest.area)}"
    return Doing(haul.date, f"{text}.", title, 2 * total, ships=haul.ships)
