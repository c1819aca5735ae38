"""Reading a result from the table, such as `kea -5, ala =1 struck`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from campaign.core.errors import Ambiguous, CampaignError, Malformed, Unknown
from campaign.core.figures import read_date
from campaign.core.ledger import HULL, Part
from campaign.core.names import LONGEST_NOTE, clean_name, clean_text, find, nearest, plain
from campaign.rules.wounds import Harm
from campaign.theatre.battles import track_text
from campaign.theatre.battles.ship_result import (
    AMOUNT,
    ENDINGS,
    EXAMPLE,
    LONGEST_CLAUSE,
    SPOTS,
    WHAT_HAPPENED,
    ShipResult,
    add_change,
    leading_ship,
    read_attackers,
    refuse_a_captain,
    set_ending,
)
from campaign.theatre.battles.track_result import read_club_ship
from campaign.theatre.battles.track_text import OTHER_NAMES
from campaign.theatre.model.view import Known, View
from campaign.theatre.roster.wound_words import NamedWound, leading_wound

DRAW = ""
_BULLET = re.compile(r"^(?:[-*•–—]|[0-9]{1,2}[.)])\s+")
_CAPTAIN = re.compile(r"(?:^| )(?:and )?(?:her )?captain (?:is |was )?(?:(killed|dead)|wounded)\.?(?= |$)", re.I)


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
    named = {one.ship for one in result.ships}
    seconds = dict.fromkeys(ship for one in result.ships for ship in one.seconds)
    result.ships += [ShipResult(ship) for ship in seconds if ship not in named]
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
    elif casualty := _CAPTAIN.search(clause):
        _read_the_rest(" ".join(_CAPTAIN.sub("", clause).split()), view, result)
        result.ships[-1].captain = "killed" if casualty[1] else "wounded"
    else:
        _add_ship(_read_ship(clause, view), clause, result)


def _read_the_rest(clause: str, view: View, result: TypedResult) -> None:
    """Of a clause that told of a captain. If that was all, he belongs to the ship before."""
    if clause:
        is_only_her_name = len(view.finder.meant_by(clause)) == 1
        _add_ship(_read_ship(f"{clause} unhurt" if is_only_her_name else clause, view), clause, result)
    elif not result.ships:
        raise Malformed("Whose captain?", "Put her name first.")


def _add_ship(found: ShipResult, clause: str, result: TypedResult) -> None:
    if any(other.ship == found.ship for other in result.ships):
        raise Malformed(f"'{clause}' names a ship a second time.", "Put all that happened to her together.")
    result.ships.append(found)


def _read_ship(clause: str, view: View) -> ShipResult:
    words = re.sub(r"(?<!\S)([-+=]) +(?=[0-9])", r"\1", re.sub("[−–—](?= ?[0-9])", "-", clause)).split()
    if view.rules.template:
        return read_club_ship(words, view, view.rules.template)
    if len(words) > LONGEST_CLAUSE:
        raise Malformed(f"{clause[:30]!r}... is too long.", "Put a comma between ships.")
    try:
        ship, rest = leading_ship(words, view)
    except Unknown:
        refuse_a_captain(words, view)
        raise
    return read_changes(rest, ship, view)


def read_changes(words: Sequence[str], ship: Known, view: View) -> ShipResult:
    result, words = ShipResult(ship.id), list(words)
    parts = {part.name: part for part in view.rules.parts(ship.card)}
    if not words:
        raise Malformed(f"What happened to {ship.name}?", WHAT_HAPPENED)
    if "by" in (lowered := [word.lower() for word in words]):
        by = lowered.index("by")
        words = [*words[:by], *read_attackers(words[by + 1 :], result, ship, view)]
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
            set_ending(result, word, ship)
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
        if not AMOUNT.fullmatch(word):
            number = word if word.isdecimal() and len(word) < 7 else "1"
            cause = (
                f"A bare {number} could be what {ship.name} lost or what she has left."
                if word == number
                else f"How much {part} has {ship.name} lost?"
            )
            raise Ambiguous(cause, f"Write -{number} for lost, or ={number} for left.")
        add_change(result, parts[part], word, ship)
    return result


def _read_wound(named: NamedWound, result: ShipResult, ship: Known) -> list[str]:
    """Returns the words that are left. A number after it is her hull, unless the wound is on her card too."""
    harm, state, rest = named
    if harm.part in result.changes or harm.part in result.scars:
        raise Malformed(f"The {harm.word} of {ship.name} is given twice.", "Put a comma between ships.")
    amount = AMOUNT.fullmatch(rest[0]) if rest and state == "open" and harm.wound.on_the_card else None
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
