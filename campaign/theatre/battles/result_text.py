"""Reading a result from the table, such as `kea -5, ala =1 struck`."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cache

from campaign.core.errors import Ambiguous, CampaignError, Malformed, Unknown
from campaign.core.figures import read_date
from campaign.core.ledger import HULL, Part, Place
from campaign.core.names import LONGEST_NOTE, clean_name, clean_text, find, nearest, plain
from campaign.rules.cards.template import CardTemplate
from campaign.rules.wounds import Harm
from campaign.theatre.battles import track_text
from campaign.theatre.battles.track_text import OTHER_NAMES, TrackReader
from campaign.theatre.model.view import Known, View
from campaign.theatre.roster.wound_words import NamedWound, leading_wound

EXAMPLE = "Write such as: kearsarge -5, alabama =1 struck"
WHAT_HAPPENED = "Add -5 for hull lost, =4 for hull left, sunk, struck or unhurt."
LONGEST_CLAUSE = 40
LONGEST_SHIP = 12
"""In words."""
DRAW = ""

ENDINGS = {
    **dict.fromkeys(("sunk", "sank", "sinks", "foundered", "burning", "burnt"), "sunk"),
    **dict.fromkeys(("struck", "strikes", "captured", "taken", "surrendered"), "struck"),
    **dict.fromkeys(("left", "escaped", "fled", "withdrew"), "left"),
    **dict.fromkeys(("afloat", "refloated", "released"), "afloat"),
    **dict.fromkeys(("unhurt", "ok"), ""),
    "interned": "interned",
}
SPOTS: dict[str, Place] = {"forward": "fore", "amidships": "midships", "midships": "midships", "aft": "aft"}
_AMOUNT = re.compile(r"([-+]|=-?)([0-9]{1,6})")
_BEFORE_AN_AMOUNT = re.compile(r"(?<=[^\s=])(?=[-+=]+[0-9]+(?:\s|$))")
_BULLET = re.compile(r"^(?:[-*•–—]|[0-9]{1,2}[.)])\s+")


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


@dataclass
class TypedResult:
    ships: list[ShipResult] = field(default_factory=list)
    place: str = ""
    day: date | None = None
    note: str = ""
    winner: str | None = None
    """A side, DRAW, or None to have it worked out."""


def read_result(text: str, view: View) -> TypedResult:
    if len(text) > LONGEST_NOTE:
        raise Malformed(f"A result may have {LONGEST_NOTE} characters at most.", "Type it in parts.")
    result = TypedResult()
    text, *note = re.split(r"(?:^|[,;\n])\s*note\b:?", text, maxsplit=1, flags=re.I)
    result.note = clean_text("".join(note))
    template = view.rules.template
    text = track_text.set_apart(text, template) if template else text
    # The comma in a date such as June 19, 1864 does not end a clause.
    for clause in filter(None, map(str.strip, re.split(r"[;\n]|,(?! ?[0-9]{4}\s*(?:$|[,;\n]))", text))):
        try:
            _read_clause(_BULLET.sub("", " ".join(clause.split())), view, result)
        except CampaignError as error:
            if not template:
                raise
            raise type(error)(*(track_text.restored(words, template) for words in error.args)) from None
    if not result.ships and result.winner is None:
        raise Malformed("No ship is named.", EXAMPLE)
    return result


def _read_clause(clause: str, view: View, result: TypedResult) -> None:
    first, _, rest = clause.partition(" ")
    named = {plain(ship.name).partition(" ")[0] for ship in view.roster()} if first.lower() in ("at", "on") else ()
    if first.lower() == "at" and rest and "at" not in named:
        result.place = clean_name(rest, "A place")
    elif first.lower() == "on" and rest and "on" not in named:
        result.day = read_date(rest)
    elif plain(clause) in ("draw", "a draw"):
        result.winner = DRAW
    elif wins := re.fullmatch(r"(.+) (?:wins?|won)", clause, re.I):
        result.winner = find(wins[1], view.sides.values(), "side", lambda side: side.name).id
    else:
        found = _read_ship(clause, view)
        if any(other.ship == found.ship for other in result.ships):
            raise Malformed(f"'{clause}' names a ship a second time.", "Put all that happened to her together.")
        result.ships.append(found)


def _find_ship(words: Sequence[str], view: View) -> Known:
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


def _leading_ship(words: Sequence[str], view: View) -> tuple[Known, list[str]]:
    """The ship that the words begin with, and what follows. The longest run wins, since a name may hold numbers."""
    spaced = _BEFORE_AN_AMOUNT.sub(" ", " ".join(words)).split()
    failure: Ambiguous | Unknown | None = None
    for attempt, ends in ((words, range(len(words), 0, -1)), (spaced, range(len(spaced) - 1, 0, -1))):
        for end in ends:
            try:
                ship = _find_ship(attempt[:end], view)
            except (Ambiguous, Unknown) as error:
                failure = failure if isinstance(failure, Ambiguous) else error
            else:
                return ship, _BEFORE_AN_AMOUNT.sub(" ", " ".join(attempt[end:])).split()
    raise failure or Malformed("A ship's name is missing.", EXAMPLE)


def _read_ship(clause: str, view: View) -> ShipResult:
    words = re.sub(r"(?<!\S)([-+=]) +(?=[0-9])", r"\1", re.sub("[−–—](?= ?[0-9])", "-", clause)).split()
    if view.rules.template:
        return _read_club_ship(words, view, view.rules.template)
    if len(words) > LONGEST_CLAUSE:
        raise Malformed(f"{clause[:30]!r}... is too long.", "Put a comma between ships.")
    try:
        ship, rest = _leading_ship(words, view)
    except Unknown:
        _refuse_a_captain(words, view)
        raise
    return read_changes(rest, ship, view)


def _read_club_ship(words: Sequence[str], view: View, template: CardTemplate) -> ShipResult:
    length = next((n for n, word in enumerate(words) if n and _AMOUNT.fullmatch(word)), len(words))
    try:
        ship, rest = _leading_ship(words[: min(length, LONGEST_SHIP)], view)
    except Unknown:
        _refuse_a_captain(words, view)
        raise
    rest += _BEFORE_AN_AMOUNT.sub(" ", " ".join(words[min(length, LONGEST_SHIP) :])).split()
    if not rest:
        raise Malformed(f"What happened to {ship.name}?", WHAT_HAPPENED)
    if _AMOUNT.fullmatch(rest[0]):
        _refuse_a_name_that_ends_in_a_track(words[:length], rest[0], ship, view, template)

    @cache
    def are_ours(*words: str) -> bool:
        with suppress(Malformed, Unknown):
            return len(words) <= LONGEST_CLAUSE and bool(_read_our_words(words, ship, view))
        return False

    parts = {part.column: part for part in view.rules.parts(ship.card)}
    single = {column for column, part in parts.items() if part.size == 1 and part.name != HULL}
    changes, others = TrackReader(ship.name, template, single, lambda words: are_ours(*words)).read(rest)
    result = _read_our_words(others, ship, view)
    for track, amount in changes:
        if not (part := parts.get(track.key)):
            raise Malformed(f"{ship.name} has no {track.title}.")
        _add_change(result, part, amount, ship)
    return result


def _refuse_a_name_that_ends_in_a_track(
    words: Sequence[str], amount: str, ship: Known, view: View, template: CardTemplate
) -> None:
    """As `royal oak -2` does, if there is a track called Oak."""
    for end in range(1, len(words)):
        if track := track_text.titled(words[end:], template):
            with suppress(Unknown):
                other = _find_ship(words[:end], view)
                raise Ambiguous(
                    f"'{' '.join([*words, amount])}' could mean two things.",
                    f'Write #{ship.id} {amount} for the hull of {ship.name}, or #{other.id} "{track.title}" {amount}.',
                )


def _read_our_words(words: Sequence[str], ship: Known, view: View) -> ShipResult:
    """How she ended, where she was hit and by whom."""
    result, words = ShipResult(ship.id), list(words)
    while words:
        word = words.pop(0).lower().rstrip(".")
        if word == "by" and not result.attacker:
            attacker, words = _leading_ship(words, view)
            result.attacker = attacker.id
        elif word in SPOTS:
            result.spot = SPOTS[word]
        elif word in ENDINGS:
            _end(result, word, ship)
        else:
            tracks = [part.label for part in view.rules.parts(ship.card)]
            remedy = f"{nearest(word, [*tracks, 'sunk', 'struck', 'left'])} A comma goes between ships."
            raise Malformed(f"'{word[:30]}' is no track of {ship.name}, nor a way to end.", remedy)
    return result


def _end(result: ShipResult, word: str, ship: Known) -> None:
    if result.ending and ENDINGS[word] != result.ending:
        raise Malformed(f"{ship.name} cannot be both {result.ending} and {ENDINGS[word]}.", "Say how she ended.")
    result.ending = ENDINGS[word]


def _add_change(result: ShipResult, part: Part, amount: str, ship: Known) -> None:
    if amount.startswith("=-"):
        raise Malformed(f"{ship.name} cannot have less than no {part.spoken}.", "Write =0, or sunk.")
    if part.name in result.changes:
        raise Malformed(f"The {part.spoken} of {ship.name} is given twice.", "Put a comma between ships.")
    result.changes[part.name] = amount[0], int(amount[1:])


def _refuse_a_captain(words: Sequence[str], view: View) -> None:
    named = {plain(word) for word in words[:2]}
    for ship in view.roster():
        if ship.captain and named & set(plain(ship.captain).split()):
            raise Malformed(
                f"{ship.captain} is the captain of {ship.name}, and a result names only ships.",
                f"To tell of it, end with: note {' '.join(words)[:40]}. To give her another, press C on her page.",
            )


def read_changes(words: Sequence[str], ship: Known, view: View) -> ShipResult:
    result, words = ShipResult(ship.id), list(words)
    parts = {part.name: part for part in view.rules.parts(ship.card)}
    if not words:
        raise Malformed(f"What happened to {ship.name}?", WHAT_HAPPENED)
    if "by" in (lowered := [word.lower() for word in words]):
        attacker, rest = _leading_ship(words[lowered.index("by") + 1 :], view)
        result.attacker, words = attacker.id, [*words[: lowered.index("by")], *rest]
    harms = list(view.rules.wounds.harms(list(parts.values())).values()) if view.rules.wounds else []
    while words:
        if view.wound_rules and (named := leading_wound(words, harms)):
            words = _read_wound(named, result, ship)
            continue
        if (named := leading_wound(words, harms)) and not named.harm.wound.on_the_card:
            raise Malformed(f"This campaign is played without wounds, so {ship.name} has no {named.harm.word} to hurt.")
        word, part = words.pop(0).lower().rstrip("."), HULL
        if word in SPOTS and not _names_a_part(word, parts):
            result.spot = SPOTS[word]
            continue
        if word in ENDINGS:
            _end(result, word, ship)
            continue
        if word in view.rules.hull_words:
            word = f"={view.rules.hull_words[word]}"
        if not re.match(r"[-+=0-9]", word):
            while words and _names_a_part(f"{word} {words[0]}", parts):
                word += f" {words.pop(0).lower()}"
            part = (
                HULL
                if word == parts[HULL].label
                else _find_part(word, list(parts), ship, harms if view.wound_rules else [])
            )
            bare = not (words and re.match(r"[-+=0-9]", words[0]))
            word = (_hit(parts[part]) if parts[part].kind in ("engine", "steering") else "") if bare else words.pop(0)
        if not _AMOUNT.fullmatch(word):
            number = word if word.isdecimal() and len(word) < 7 else "1"
            cause = (
                f"A bare {number} could be what {ship.name} lost or what she has left."
                if word == number
                else f"How much {part} has {ship.name} lost?"
            )
            raise Ambiguous(cause, f"Write -{number} for lost, or ={number} for left.")
        _add_change(result, parts[part], word, ship)
    return result


def _read_wound(named: NamedWound, result: ShipResult, ship: Known) -> list[str]:
    """Returns the words that are left. A number after it is her hull, unless the wound is on her card too."""
    harm, state, rest = named
    if harm.part in result.changes or harm.part in result.scars:
        raise Malformed(f"The {harm.word} of {ship.name} is given twice.", "Put a comma between ships.")
    amount = _AMOUNT.fullmatch(rest[0]) if rest and state == "open" and harm.wound.on_the_card else None
    countable = harm.wound.key == "guns"
    if amount and amount[1] != "=-":
        result.changes[harm.part] = amount[1], int(amount[2])
        return rest[1:]
    if state == "open":
        result.changes[harm.part] = ("-", 1) if countable else ("=", 0)
        return rest
    result.scars[harm.part] = state == "scar"
    if state == "sound":
        result.changes[harm.part] = ("+", 1) if countable else ("=", 1)
    return rest


def _hit(part: Part) -> str:
    return "=0" if part.size == 1 else "-1"


def _spelt_out(words: str) -> str:
    return " ".join(OTHER_NAMES.get(word, word) for word in words.lower().split())


def _names_a_part(words: str, parts: Iterable[str]) -> bool:
    return any(part.lower().startswith(_spelt_out(words)) for part in parts)


def _find_part(word: str, parts: Sequence[str], ship: Known, harms: Sequence[Harm]) -> str:
    try:
        return find(_spelt_out(word), parts, "part")
    except Unknown:
        if word in ("gun", "guns") and (guns := [harm.word for harm in harms if harm.wound.key == "guns"]):
            raise Ambiguous(f"Which of the guns of {ship.name}?", f"Write such as: {guns[0]}") from None
        remedy = nearest(word, [*parts, *(harm.word for harm in harms), "sunk", "struck", "left"])
        raise Malformed(
            f"{word[:30]!r} is no part of {ship.name}, nor a way to end.", f"{remedy} A comma goes between ships."
        ) from None
