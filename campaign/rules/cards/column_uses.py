"""What a column is for, in the words that flags, content files and exports share: `track, yard, rate 2`."""

import re
from dataclasses import replace
from typing import cast, get_args

from campaign.core.errors import Malformed
from campaign.core.figures import read_number
from campaign.core.names import listed
from campaign.rules.cards.template import LARGEST_TRACK, MOST_TRACKS, CardTemplate, ClubColumn, Kind, Restored

WORDS = ("hull", *get_args(Kind), "speed", "crippled at", *get_args(Restored), "rate N", "order N")
_USE = re.compile(rf"({'|'.join(word for word in WORDS if not word.endswith(' N'))})|(rate|order|crippled at) (.+)")


def _uses(text: str) -> list[str]:
    return [" ".join(use.lower().split()) for use in re.split("[,;]", text) if use.strip()]


def are_uses(text: str) -> bool:
    return bool(uses := _uses(text)) and all(map(_USE.fullmatch, uses))


def names_a_kind(text: str) -> bool:
    return not {"hull", *get_args(Kind)}.isdisjoint(_uses(text))


def with_uses(template: CardTemplate, column: ClubColumn, text: str) -> CardTemplate:
    """With this column, used so. What the words leave unsaid stays as it was."""
    for use in _uses(text):
        if not (found := _USE.fullmatch(use)):
            raise Malformed(f"A column cannot be {use[:30]!r}.", f"Write {listed(WORDS, 'or')}, with commas between.")
        word, setting, figure = found.groups()
        if word == "hull":
            restored = "harbour" if column.restored in ("stores", "clears") else column.restored
            template, column = replace(template, hull=column.key), replace(column, kind="track", restored=restored)
        elif word == "speed":
            template = replace(template, speed=column.key)
        elif word == "crippled at":
            template, column = replace(template, threshold=column.key), replace(column, kind="fact")
        elif word in get_args(Kind):
            column = replace(column, kind=cast(Kind, word))
        elif word:
            column = replace(column, restored=cast(Restored, word))
        elif setting == "rate":
            column = replace(column, rate=read_number(figure, "A rate of repair", 0, LARGEST_TRACK))
        elif setting == "order":
            column = replace(column, order=read_number(figure, "A place in the order of repair", 0, MOST_TRACKS))
        else:
            template = replace(template, crippled_at=figure.replace(" ", ""))
    return template.having(column)


def without_uses(template: CardTemplate, key: str) -> CardTemplate:
    """That column is no longer the hull, the speed or the threshold."""
    hull, speed, threshold = ("" if one == key else one for one in (template.hull, template.speed, template.threshold))
    return replace(template, hull=hull, speed=speed, threshold=threshold)


def uses_of(template: CardTemplate, column: ClubColumn) -> str:
    is_hull = column.key == template.hull
    uses = {
        "crippled at": column.key == template.threshold,
        "hull" if is_hull else column.kind: column.key != template.threshold or column.is_track,
        f"crippled at {template.crippled_at}": is_hull and template.crippled_at,
        "speed": column.key == template.speed,
        column.restored: column.is_track and column.restored != "harbour",
        f"rate {column.rate}": column.is_track and column.rate,
        f"order {column.order}": column.is_track and column.order,
    }
    return ", ".join(use for use, applies in uses.items() if applies)
