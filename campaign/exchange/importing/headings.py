"""What a heading can mean, and which of those meanings its words suggest."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from campaign.core.errors import Unknown
from campaign.core.names import listed, nearest, plain
from campaign.exchange.importing.real_figures import real_columns
from campaign.rules.cards.columns import Column
from campaign.rules.ruleset import Rules

HEADING_WITHIN = 200
MOST_COLUMNS = 300
LEFT_OUT = "ignore"
_LEAVING_OUT = (LEFT_OUT, "ignored", "skip", "none", "nothing", "left out", "")

SIDE = Column(
    "side",
    "Side",
    "her navy, or her player's",
    ("navy", "nation", "nationality", "faction", "team", "country", "operator", "allegiance", "belligerent"),
)
FLEET = Column("fleet", "Fleet", "her squadron or division", ("squadron", "sqn", "flotilla", "division", "group"))
NAME = Column("name", "Ship", "her name", ("ship name", "vessel", "ships", "vessel name", "name of ship", "warship"))
CAPTAIN = Column("captain", "Captain", "his name", ("capt", "commander"))
IN_THE_ROSTER = (
    Column(
        "left",
        "Hull left",
        "what she has now",
        ("hp left", "hit points left", "hits left", "current hp", "hp remaining", "hp now", "remaining"),
    ),
    Column(
        "damage",
        "Damage",
        "points lost, such as port 2; engine",
        ("other damage", "damaged parts", "damage taken", "hits taken"),
    ),
    Column("status", "Status", "afloat, sunk or interned", ("fate", "state")),
    Column("docked", "In dock", "yes or no"),
    Column(
        "notes", "Notes", "kept with her history, at first for you alone", ("note", "comment", "comments", "remarks")
    ),
    Column("id", "Id", "tells namesakes apart"),
    Column("save", "Save id", "which save an export came from"),
)
WOUNDS = Column("wounds", "Wounds", "such as funnel; rigging patched", ("wound", "wounds and scars", "lasting damage"))
_UNITS = {
    **dict.fromkeys(("mm", "millimetres", "millimeters"), "mm"),
    **dict.fromkeys(("in", "ins", "inch", "inches"), "in"),
    **dict.fromkeys(("pdr", "pounds", "lb"), "pdr"),
    **dict.fromkeys(("km/h", "kmh", "kph"), "km/h"),
    "cm": "cm",
    "mph": "mph",
}
_FILLERS = {
    *_UNITS,
    *("t", "tons", "tonnes", "long", "kt", "kts", "kn", "knots"),
    *("max", "maximum", "top", "design", "designed", "standard", "std", "normal", "full", "load", "deep", "thickness"),
    *("no", "num", "number", "count", "of", "total"),
}


@lru_cache(maxsize=10_000)
def simplified(heading: str) -> str:
    """`shipType`, `Ship_Type` and `SHIP TYPE:` are one heading."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", heading[:80])
    return " ".join(re.sub(r"[_:*()\[\]\-]", " ", plain(spaced)).split())


def unit_in(heading: str) -> str:
    """The last wins, as in `Belt in mm`."""
    return next((_UNITS[word] for word in reversed(simplified(heading).split()) if word in _UNITS), "")


class Headings:
    def __init__(self, rules: Rules, chosen: Mapping[str, str]) -> None:
        """`chosen` has, for a heading of theirs, the one of ours that a person has said it means."""
        self.rules = rules
        self.meanings: dict[str, Column] = {}
        self._by_heading: dict[str, Column] = {}
        self._real = {simplified(heading): c for c in reversed(real_columns(rules)) for heading in c.headings}
        in_the_roster = (*IN_THE_ROSTER, *([WOUNDS] if rules.wounds else ()))
        for column in (NAME, SIDE, FLEET, CAPTAIN, *rules.import_columns, *real_columns(rules), *in_the_roster):
            self.meanings.setdefault(column.key, column)
            for heading in column.headings:
                self._by_heading.setdefault(simplified(heading).replace(" ", ""), self.meanings[column.key])
        self.chosen = {simplified(theirs): self._ours(ours) for theirs, ours in chosen.items()}

    def _ours(self, words: str) -> Column | None:
        if simplified(words) in _LEAVING_OUT:
            return None
        if column := self._suggested_by(words):
            return column
        titles = [column.title for column in self.meanings.values()]
        guess = nearest(words, titles)
        remedy = guess if guess.startswith("Did") else f"Choose from {listed([*titles, LEFT_OUT], 'or')}."
        raise Unknown(f"Under the {self.rules.name} rules no column means {words[:30]!r}.", remedy)

    def _suggested_by(self, heading: str) -> Column | None:
        words = simplified(heading).split()
        if column := self._by_heading.get("".join(words)):
            return column
        # Only real figures come with units and qualifiers, as in `Top speed (knots)`.
        real = self._real.get(" ".join(word for word in words if word not in _FILLERS))
        return self.meanings[real.key] if real else None

    def meaning_of(self, heading: str) -> Column | None:
        return self.chosen[simplified(heading)] if self.is_chosen(heading) else self._suggested_by(heading)

    def is_chosen(self, heading: str) -> bool:
        return simplified(heading) in self.chosen

    def known_in(self, cells: Sequence[str]) -> set[str]:
        return {column.key for cell in cells[:MOST_COLUMNS] if cell and (column := self.meaning_of(cell))}
