"""A real ship's guns as lists give them, and where on her they are taken to stand."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaign.core.errors import Malformed
from campaign.core.figures import NOTHING, read_number
from campaign.rules.cards.columns import LONGEST_CARD

TURRET_GUN = 9.2
"""Inches from which a few main guns are taken to be in turrets."""
MOST_IN_TURRETS = 14
EXAMPLE = "Write such as 8 x 12in, 12 x 150mm."

_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_SPELT = {
    **{word: str(number) for number, word in enumerate(f"{_WORDS} seventeen eighteen nineteen twenty".split(), 1)},
    # American smoothbores went by Roman numerals.
    "viii": "8",
    "ix": "9",
    "xi": "11",
    "xiii": "13",
    "xv": "15",
    "a": "1",
    "an": "1",
    "х": "x",
    "мм": "mm",
    "см": "cm",
}
_MOUNTS = {"single": 1, "twin": 2, "double": 2, "triple": 3, "quad": 4, "quadruple": 4}
_PLACES = {
    "side": r"broadsides?|casemates?",
    "pivot": r"pivots?",
    "forward": r"bow|forward|fore|chasers?",
    "aft": r"stern|aft",
    "turret": r"turret",
}
_TIMES = r"(?: ?[x×*–-] ?| )"
_GUNS = re.compile(
    rf"(?:(?P<count>[0-9]+){_TIMES})?(?:(?P<each>[1-4]){_TIMES}|(?P<mount>{'|'.join(_MOUNTS)}) )?(?:[a-z]+ )*"
    r'(?P<size>[0-9]+(?:[.,][0-9]+)?)[ -]?(?P<unit>mm|cm|inch(?:es)?|ins?|"|″|”|pounders?|pdrs?|pr|p)(?![a-z])'
    r"(?: ?[x×] ?(?P<after>[0-9]+))?"
)
_BETWEEN = re.compile(r'[;+&\n]| / |\band\b|,(?![0-9]{1,2} ?(?:cm|in))|(?<=[a-wyz"]) (?=[0-9]+ ?[x×]|[0-9]+-[0-9])')
_TUBES = re.compile(r"torp|tube|\btt\b")


class Guns(NamedTuple):
    barrels: int
    calibre: str
    """As the designer writes it."""
    inches: float
    """0 for a pounder."""
    to_a_mount: int
    place: str
    """Blank unless the list says."""


class Armament(NamedTuple):
    guns: list[Guns]
    tubes: int = 0
    ram: bool = False


def _in_figures(text: str) -> str:
    """In lower case, with numbers as digits, and nothing left in brackets but a count or a place."""
    text = re.sub(r"[^\W\d]+", lambda word: _SPELT.get(word[0], word[0]), text[:LONGEST_CARD].lower())
    text = re.sub(r"\(x? ?([0-9]+)\)", r" x \1", text)
    text = re.sub(rf"\(({'|'.join(_PLACES.values())})\)", r" \1", text)
    return re.sub(r"[^\S\n]+", " ", re.sub(r"\[[^\[\]]*\]|\([^()]*\)", " ", text))


def _guns(match: re.Match[str], item: str) -> Guns:
    count = match["count"] or match["after"]
    ahead = item[: match.start("size")]
    if re.search(r"\b(20-[1-9]|thirty|forty|fifty|sixty|dozen|several)\b", ahead) or (
        not count and re.search("[0-9]", ahead)
    ):
        raise Malformed(f"Cannot tell how many guns {item.strip()[:30]!r} is.", EXAMPLE)
    each = int(match["each"] or _MOUNTS.get(match["mount"], 0))
    barrels = read_number(count or "1", "The number of guns", 1, 140) * (each or 1)
    size = float(match["size"].replace(",", "."))
    unit = match["unit"] if match["unit"] in ("mm", "cm") else "p" if match["unit"].startswith("p") else "in"
    rifled = re.search(r"\b(r|rifle[sd]?|rml|bl|qf|parrott|brooke|armstrong)\b", item)
    inches = size * {"in": 1, "mm": 1 / 25.4, "cm": 10 / 25.4, "p": 0}[unit]
    places = [place for place, words in _PLACES.items() if re.search(rf"\b({words})\b", item)]
    place = places[0] if len(places) == 1 else ""
    return Guns(barrels, f"{round(size, 2):g}{unit}{' r' if rifled else ''}", inches, each, place)


def read_armament(text: str, calibre: str = "") -> Armament:
    """From such as `8 x 15in, 14 x 6-inch guns`, `4 × 2 30.5 cm` or, with a calibre from another column, `8`."""
    if text.lower() in NOTHING:
        return Armament([])
    if count := re.fullmatch(r"([0-9]+(?: ?[x×] ?[1-4])?)(?:\.0+| guns?)?", text):
        if not calibre:
            raise Malformed(f"There are {count[1]} guns, but of no calibre.", f"Write such as {count[1]} x 6in.")
        text = f"{count[1]} x {calibre}"
    guns, tubes, items = [], 0, _BETWEEN.split(_in_figures(text))
    for item in items:
        match = _GUNS.search(item)
        if match and _GUNS.search(item, match.end()):
            raise Malformed(f"Cannot tell the guns in {item.strip()[:30]!r} apart.", EXAMPLE)
        if match and _TUBES.search(item):
            tubes += _guns(match, item).barrels
        elif match:
            guns.append(_guns(match, item))
        elif re.search("[0-9]", item) and not (
            _TUBES.search(item) or re.search(r"machine|\bmgs?\b|mine|\baa\b|\bram\b", item)
        ):
            raise Malformed(f"Cannot read the guns at {item.strip()[:30]!r}.", EXAMPLE)
    ram = any(re.search(r"\bram\b", item) for item in items)
    if not (guns or tubes or ram):
        raise Malformed(f"Cannot read the guns at {text[:30]!r}.", EXAMPLE)
    return Armament(guns, tubes, ram)


def mounts_of(guns: Guns, heaviest: bool) -> Iterator[tuple[str, int]]:
    """Lists seldom say where guns stood, so the rest are placed as was usual [H]. `side` is one side's."""
    rest = guns.barrels
    if guns.place not in ("", "side"):
        yield guns.place, rest
        return
    if heaviest and not guns.place and guns.inches >= TURRET_GUN and 1 < rest <= MOST_IN_TURRETS:
        each = guns.to_a_mount or (3 if rest == 9 else 2 if rest > 3 else 1)
        turrets, rest = divmod(rest, each)
        at_each_end = min(2, turrets // 2)
        places = ["forward", "aft"] * at_each_end + ["pivot"] * (turrets - 2 * at_each_end)
        yield from ((place, each) for place in places)
    elif heaviest and not guns.place and guns.inches and rest > 1:
        yield from (("forward", 1), ("aft", 1))
        rest -= 2
    yield from ((place, barrels) for place, barrels in (("side", rest // 2), ("pivot", rest % 2)) if barrels)
