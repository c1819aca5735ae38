"""What a typed result says of one ship, and the words that mean the same under any rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign.core.errors import Ambiguous, Malformed, Unknown
from campaign.core.ledger import Part, Place
from campaign.core.names import find, plain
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
BEFORE_AN_AMOUNT = re.compile(r"(?<=[^\s=])(?=[-+=]+[0-9]+(?:\s|$))")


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


def find_ship(words: Sequence[str], view: View) -> Known:
    """A ship in a waiting battle, or else afloat, is preferred to another whose name begins the same."""
    name, roster = " ".join(words), view.roster()
    fighting = {ship.id for battle in view.engagements.values() for ship in battle.setup.ships}
    try:
        return find(name, roster, "ship", lambda ship: ship.name, lambda ship: ship.id)
    except Ambiguous as ambiguous:
        try:
            return find(name, (ship for ship in roster if ship.id in fighting), "ship", lambda ship: ship.name)
        except (Ambiguous, Unknown):
            raise ambiguous from None


def leading_ship(words: Sequence[str], view: View) -> tuple[Known, list[str]]:
    """The ship that the words begin with, and what follows. The longest run wins, since a name may hold numbers."""
    spaced = BEFORE_AN_AMOUNT.sub(" ", " ".join(words)).split()
    failure: Ambiguous | Unknown | None = None
    for attempt, ends in ((words, range(len(words), 0, -1)), (spaced, range(len(spaced) - 1, 0, -1))):
        for end in ends:
            try:
                ship = find_ship(attempt[:end], view)
            except (Ambiguous, Unknown) as error:
                failure = failure if isinstance(failure, Ambiguous) else error
            else:
                return ship, BEFORE_AN_AMOUNT.sub(" ", " ".join(attempt[end:])).split()
    raise failure or Malformed("A ship's name is missing.", EXAMPLE)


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
                f"To tell of it, end with: note {' '.join(words)[:40]}. To give her another, press C on her page.",
            )
