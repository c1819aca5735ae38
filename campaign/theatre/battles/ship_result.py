"""What a typed result says of one ship, and the words that mean the same under any rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from campaign.core.errors import Malformed
from campaign.core.ledger import Part, Place
from campaign.core.names import plain
from campaign.theatre.model.view import Known, View

EXAMPLE = "Write such as: kearsarge -5, alabama =1 struck"
WHAT_HAPPENED = "Add -5 for hull lost, =4 for hull left, sunk, struck or unhurt."
LONGEST_CLAUSE = 40

ENDINGS = {
    **dict.fromkeys(("sunk", "sank", "sinks", "foundered", "burning", "burnt"), "sunk"),
    **dict.fromkeys(("struck", "strikes", "captured", "taken", "surrendered"), "struck"),
    **dict.fromkeys(("left", "escaped", "fled", "withdrew"), "left"),
    **dict.fromkeys(("afloat", "refloated", "released"), "afloat"),
    **dict.fromkeys(("unhurt", "ok"), ""),
    "interned": "interned",
}
SPOTS: dict[str, Place] = {"forward": "fore", "amidships": "midships", "midships": "midships", "aft": "aft"}
AMOUNT = re.compile(r"([-+]|=-?)([0-9]{1,6})")
_BEFORE_AN_AMOUNT = re.compile(r"(?<=[^\s=])(?=[-+=]+[0-9]+(?:\s|$))")


@dataclass
class ShipResult:
    ship: str
    changes: dict[str, tuple[str, int]] = field(default_factory=dict)
    """For each part: `-`, `+` or `=`, and the number."""
    ending: str = ""
    attacker: str | None = None
    scars: dict[str, bool] = field(default_factory=dict)
    """The wounds that are put right, and whether by a patch."""
    spot: Place | None = None
    seconds: list[str] = field(default_factory=list)
    """Others that hit her. An entry has one attacker, so these only take part."""
    captain: Literal["", "killed", "wounded"] = ""


def ships_meant(words: Sequence[str], view: View, victim: Known | None = None) -> Sequence[Known]:
    """Of several, one in a waiting battle is preferred. So is the enemy of a `victim`, among namesakes."""
    found = view.finder.meant_by(" ".join(words))
    if len(found) > 1:
        fighting = {ship.id for battle in view.engagements.values() for ship in battle.setup.ships}
        are_namesakes = victim and all(ship.name == found[0].name for ship in found)
        enemies = [ship for ship in found if victim and ship.side != victim.side] if are_namesakes else []
        for likelier in ([ship for ship in found if ship.id in fighting], enemies):
            if len(likelier) == 1:
                return likelier
    return found


def with_amounts_apart(words: Sequence[str], view: View, after_by: bool = False) -> list[str]:
    """`port-1` is two words, but the attacker in `by U-9` is one."""
    apart = []
    for word in words:
        pieces = _BEFORE_AN_AMOUNT.sub(" ", word).split()
        apart += [word] if after_by and len(pieces) > 1 and view.finder.meant_by(word) else pieces
        after_by = after_by or word.lower() == "by"
    return apart


def leading_ship(words: Sequence[str], view: View, victim: Known | None = None) -> tuple[Known, list[str]]:
    """The ship that the words begin with, and what follows. The longest run wins, since a name may hold numbers."""
    if not words:
        raise Malformed("A ship's name is missing.", EXAMPLE)
    spaced, unclear = with_amounts_apart(words, view), ""
    for attempt, ends in ((words, range(len(words), 0, -1)), (spaced, range(len(spaced) - 1, 0, -1))):
        for end in ends:
            if len(found := ships_meant(attempt[:end], view, victim)) == 1:
                return found[0], with_amounts_apart(attempt[end:], view, after_by=bool(victim))
            unclear = unclear or (" ".join(attempt[:end]) if found else "")
    raise view.finder.ambiguous(unclear) if unclear else view.finder.unknown(spaced[0])


def read_attackers(words: Sequence[str], result: ShipResult, ship: Known, view: View) -> list[str]:
    """What follows `by`, such as `bucentaure and santa ana`. Returns the words that are left."""
    attacker, rest = leading_ship(words, view, ship)
    result.attacker = attacker.id
    while len(rest) > 1 and rest[0].lower() in ("and", "&"):
        if rest[1].lower().rstrip(".") in ENDINGS:
            return rest[1:]
        attacker, rest = leading_ship(rest[1:], view, ship)
        result.seconds.append(attacker.id)
    return rest


def set_ending(result: ShipResult, word: str, ship: Known) -> None:
    if result.ending and ENDINGS[word] != result.ending:
        raise Malformed(f"{ship.name} cannot be both {result.ending} and {ENDINGS[word]}.", "Say how she ended.")
    result.ending = ENDINGS[word]


def add_change(result: ShipResult, part: Part, amount: str, ship: Known) -> None:
    if amount.startswith("=-"):
        raise Malformed(f"{ship.name} cannot have less than no {part.spoken}.", "Write =0, or sunk.")
    if part.name in result.changes:
        raise Malformed(f"The {part.spoken} of {ship.name} is given twice.", "Put a comma between ships.")
    result.changes[part.name] = amount[0], int(amount[1:])


def refuse_a_captain(words: Sequence[str], view: View) -> None:
    named = {plain(word) for word in words[:2]}
    for ship in view.roster():
        if ship.captain and named & set(plain(ship.captain).split()):
            raise Malformed(
                f"{ship.captain} is the captain of {ship.name}, and a result names only ships.",
                f"Write {view.names[ship.id].lower()} captain killed, or captain wounded. "
                f"Or end with: note {' '.join(words)[:40]}.",
            )
