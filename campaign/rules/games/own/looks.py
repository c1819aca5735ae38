"""How to draw a ship of whom only a club's words are known. It plays no part in any rule."""

import re
from collections.abc import Iterable

from campaign.core.ledger import Place
from campaign.rules.card_schema import ShipKind

KIND_HEADINGS = re.compile(r"\b(type|class|kind|rate|rating)\b", re.I)
_KINDS: dict[ShipKind, str] = {
    "fort": r"fort|shore",
    "monitor": r"monitor",
    "casemate": r"casemate",
    "battleship": r"battle ?(ship|cruiser)|dreadnought|^b[bc]$",
    "ironclad": r"ironclad",
    "destroyer": r"destroyer|torpedo|^dd$",
    "merchant": r"merchant|transport|tanker|freighter|collier|liner|indiaman",
    "gunboat": r"gunboat",
    "frigate": r"frigate|of the line|sloop|brig|schooner|corvette",
}
_GUNS = re.compile(r"\b(turrets?|guns?|batter(y|ies)|broadside|chasers?)\b", re.I)
_PLACES: dict[Place, str] = {
    "fore": r"\b(a|b|fore|forward|fwd|bow)\b",
    "aft": r"\b(x|y|z|aft|after|rear|stern)\b",
    "starboard": r"\b(starboard|stbd)\b",
    "port": r"\b(port|larboard|broadside|deck)\b",
}


def kind_among(descriptions: Iterable[str]) -> ShipKind:
    """One who is not described is drawn as a cruiser of the campaign's day."""
    fitting = (kind for text in descriptions for kind, words in _KINDS.items() if re.search(words, text, re.I))
    return next(fitting, "masted cruiser")


def place_of_guns(title: str) -> Place | None:
    """None for a track that is not of guns."""
    if not _GUNS.search(title):
        return None
    return next((place for place, words in _PLACES.items() if re.search(words, title, re.I)), "midships")
