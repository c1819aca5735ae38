"""The small words of a ship's story: numbers, spans of time, seas and wounds."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from campaign.core.ledger import Part, Place
from campaign.core.names import is_plural, listed
from campaign.rules.narration.words import mounting
from campaign.theatre.battles.engagements import AT_SEA
from campaign.theatre.model.definition.chart import Area
from campaign.theatre.model.view import View
from campaign.theatre.views.career.words import track_words

NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
SPOTS: dict[Place, str] = {
    "fore": "forward",
    "midships": "amidships",
    "aft": "aft",
    "port": "to port",
    "starboard": "to starboard",
}
WOUND = "other wound"
"""For the end of a list of them that is cut short."""
_TAKES_THE = re.compile(
    r"\b(Gulf|Channel|Ocean|Sea|Atlantic|Pacific|Caribbean|Mediterranean|Baltic|Adriatic|Aegean|Banks|Azores|Equator"
    r"|Coast|Shore|Bight|Passage|Straits?|Narrows|Approaches|Islands|Lower|Middle|Upper|River|Bay of)\b|^Cape$"
)
_IN = re.compile(
    r"\b(Gulf|Channel|Ocean|Sea|Atlantic|Pacific|Caribbean|Mediterranean|Baltic|Adriatic|Aegean|Bight|Passage|Straits?"
    r"|Narrows|Approaches|Roads|Bay|Sound|Firth)\b"
)
_ON = re.compile(r"\b(Banks?|Equator|River|Lake)\b")
_SIDE_TAKES_THE = re.compile(
    r"\b(Union|Confederacy|Empire|Entente|Republic|League|Alliance|Coalition|Navy|Fleet|Squadron|North|South"
    r"|British|French|Dutch|Spanish|Turkish|Japanese|Chinese|Portuguese)$"
)


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def several(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def ordinal(count: int) -> str:
    if count <= len(ORDINALS):
        return ORDINALS[count - 1]
    return f"{count}{'th' if count % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{number(count)} times"


def span(days: int) -> str:
    """As a person would say it, to the nearest week or month."""
    for most, words in ((1, "a day"), (6, f"{number(days)} days"), (10, "a week"), (18, "a fortnight")):
        if days <= most:
            return words
    for most, words in ((25, "three weeks"), (37, "a month"), (52, "six weeks")):
        if days <= most:
            return words
    return several(round(days / 30.4), "month") if days < 715 else several(round(days / 365), "year")


def sentence(*clauses: str) -> str:
    """Its first word must not be a name, which may have been typed in lower case on purpose."""
    text = "".join(clauses)
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith('.') else '.'}"


def sea(area: Area) -> str:
    """Its name as it stands in a sentence."""
    if area.name.startswith("Off "):
        return f"the waters off {area.name.removeprefix('Off ')}"
    return with_its_article(area.name)


def with_its_article(place: str) -> str:
    return f"the {place}" if _TAKES_THE.search(place) and not place.lower().startswith("the ") else place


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


def the_side(name: str) -> str:
    """A side's name as it stands in a sentence."""
    takes_the = is_plural(name) or _SIDE_TAKES_THE.search(name)
    return f"the {name}" if takes_the and not name.lower().startswith("the ") else name


def as_a_task(title: str) -> str:
    """A mission's title is an order, such as "Survey the Upper Wey"."""
    return f"to {title[:1].lower()}{title[1:]}".replace(" our ", " their ")


def a_few(names: Sequence[str], most: int = 3, other: str = "other") -> str:
    return listed(names if len(names) <= most else [*names[: most - 1], several(len(names) - most + 1, other)])


def _guns(name: str, points: int) -> str:
    if name == "torpedoes":
        return "her torpedoes"
    kind = mounting(name.rstrip("0123456789"))
    if kind.endswith(" turret"):
        return f"{several(points, 'gun')} of {kind}"
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind} gun" if points == 1 else f"{number(points)} {kind} guns"


def by_part(blows: Iterable[tuple[str, int]]) -> Counter[str]:
    points = Counter[str]()
    for part, change in blows:
        points[part] += abs(change)
    return points


def things(points: Counter[str], parts: Sequence[Part], words: dict[str, str]) -> list[str]:
    """What these points are of, such as "her funnel" or "two port guns"."""
    guns = {part.name for part in parts if part.kind == "guns"}
    return [_guns(name, points) if name in guns else f"her {words.get(name, name)}" for name, points in points.items()]


def injuries(points: Counter[str], parts: Sequence[Part], names: dict[str, str]) -> list[str]:
    """What she was left with, such as "her funnel riddled" or "a bow gun dismounted"."""
    if any(part.column for part in parts):
        return [track_words.mark(track, count) for track, count in track_words.tracks_in(points, parts)]
    guns = {part.name for part in parts if part.kind == "guns"} - {"torpedoes"}
    lost = {part: count for part, count in points.items() if part in guns}
    pieces = (
        [_guns(part, count) for part, count in lost.items()]
        if len(lost) < (3 if len(lost) == len(points) else 2)
        else [several(sum(lost.values()), "gun")]
    )
    # Whether they were fired or hit, they are gone.
    names = {**names, "torpedoes": "torpedoes gone"}
    others = (names.get(part, f"{part} damaged") for part in points if part not in guns)
    return [
        *(f"a hole {name.removeprefix('holed ')}" if name.startswith("holed ") else f"her {name}" for name in others),
        *([f"{listed(pieces)} dismounted"] if lost else ()),
    ]
