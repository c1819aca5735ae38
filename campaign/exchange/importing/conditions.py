"""The state that a row gives a ship: her hull, her other damage, her fate, and whether she is in dock."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from campaign.core.errors import Malformed
from campaign.core.figures import NOTHING, read_number, read_yes
from campaign.core.ledger import HULL, Fate, Part
from campaign.core.names import LONGEST_NAME, find, plain
from campaign.exchange.importing.columns import is_number
from campaign.rules.card_schema import Card
from campaign.rules.cards.columns import CardReader
from campaign.rules.cards.template import MOST_TRACKS
from campaign.rules.ruleset import Rules
from campaign.rules.wounds import Harm
from campaign.theatre.model.world import Public
from campaign.theatre.roster.condition import Setting
from campaign.theatre.roster.wound_words import leading_wound, read_wounds

LONGEST_DAMAGE = MOST_TRACKS * (LONGEST_NAME + 10)
LEFT_OF = "left of "
"""It goes before a track's key, for the cell that says what she has left of it."""
IN_DOCK = ("in dock", "repairing")
FATES: dict[str, Fate | None] = {
    **dict.fromkeys(("sunk", "lost", "destroyed", "wrecked"), "sunk"),
    **dict.fromkeys(("afloat", "ok", "active", "ready", "fine", "sound"), "afloat"),
    **dict.fromkeys(("new", "damaged", "critical", "crippled", "prize", *IN_DOCK, "-"), None),
    "interned": "interned",
}


def is_a_status(text: str, rules: Rules) -> bool:
    return plain(text) in FATES or plain(text) in rules.hull_words


def read_condition(cells: Mapping[str, str], known: Public, card: Card | None) -> tuple[Setting, bool | None]:
    """With whether she is in dock, if the row says. There is no card if hers is wrong. Raises `BadCard`."""
    reader, rules = CardReader(cells), known.rules
    parts = {part.name: part.size for part in rules.parts(card)} if card else {}
    harms = known.wound_rules.harms(rules.parts(card)) if card and known.wound_rules else {}
    wanted: dict[str, int] = {}
    tells_of_today = any(key in ("save", "left") or key.startswith(LEFT_OF) for key in cells)

    def damage(text: str) -> dict[str, int]:
        if text.lower() in rules.hull_words:
            return {HULL: rules.hull_words[text.lower()]}
        if card and rules.template and not is_number(text):
            return _read_tracks(text, rules.parts(card))
        return _read_damage(text, parts, harms) if parts else {}

    def count(text: str, part: Part) -> dict[str, int]:
        """A nought is where every count starts, and says nothing of today unless the rest of the row does."""
        number = 0 if text.lower() in NOTHING else read_number(text, part.label, 0, part.size)
        return {part.name: part.size - number} if number or tells_of_today else {}

    def left_of(text: str, part: str = HULL) -> dict[str, int]:
        left = read_number(text, "Hull left" if part == HULL else "What is left", 0, 10**6)
        if parts and left > parts[part]:
            raise Malformed(f"She cannot have {left} left of {parts[part]}.", f"Give 0 to {parts[part]}.")
        return {part: left}

    def wounds(text: str) -> dict[str, bool]:
        """It is the whole of her scars and of the wounds that are not on her card. The others it may name."""
        if not known.wound_rules:
            raise Malformed("This campaign is played without wounds.", "Leave the column out.")
        opened, patched = read_wounds(text, harms) if harms else (Counter[str](), set())
        for part in [part for part, harm in harms.items() if part in opened or not harm.wound.on_the_card]:
            size = parts.get(part, 1)
            if opened[part] > size:
                raise Malformed(f"She has only {size} {harms[part].word} to lose.", "Give each wound once.")
            wanted[part] = min(wanted.get(part, size), size - opened[part])
            if part in patched and not wanted[part]:
                raise Malformed(f"Her {harms[part].word} cannot be both open and patched.", "Say which.")
        return {part: part in patched for part, harm in harms.items() if harm.wound.can_be_patched}

    def fate(text: str) -> Fate | None:
        if not is_a_status(status := plain(text), rules):
            raise Malformed(f"{status[:30]!r} is not a status.", "Write afloat, sunk or interned, or leave it blank.")
        if status in rules.hull_words:
            wanted.setdefault(HULL, rules.hull_words[status])
        if FATES.get(status) not in (None, "sunk") and wanted.get(HULL) == 0:
            raise Malformed(f"She cannot be {status} with no hull left.", "Change one or the other.")
        return FATES.get(status)

    wanted |= reader.read("damage", damage, wanted, LONGEST_DAMAGE)
    for part in [part for part in (rules.parts(card) if card else ()) if part.counts_up]:
        wanted |= reader.read(part.column, partial(count, part=part), wanted)
    for part in [part for part in (rules.parts(card) if card else ()) if LEFT_OF + part.column in cells]:
        wanted |= reader.read(LEFT_OF + part.column, partial(left_of, part=part.name), wanted)
    wanted |= reader.read("left", left_of, wanted)
    scars = reader.read("wounds", wounds, dict[str, bool]())
    setting = Setting(wanted, reader.read("status", fate, None), scars)
    by_status = True if plain(cells.get("status", "")) in IN_DOCK else None
    docked = reader.read("docked", lambda text: read_yes(text, "is in dock"), by_status)
    reader.finish()
    return setting, docked


def _read_tracks(text: str, parts: Sequence[Part]) -> dict[str, int]:
    """What is left of each, from `crew 11; a turret 1`. A club's heading may itself hold a comma or a number."""
    left, titled = {part.name: part.size for part in parts[1:]}, {plain(part.label): part for part in parts}
    pieces = [] if text.lower() in NOTHING else re.findall("[^,;]*[,;]?", text)[:-1]
    while pieces:
        items = (
            re.fullmatch(r"(.+) [-+]?([0-9]+) ?[,;]?", "".join(pieces[:n]).strip()) for n in range(1, LONGEST_NAME)
        )
        length, item = next(((n, i) for n, i in enumerate(items, 1) if i and plain(i[1]) in titled), (1, None))
        if not (item := item or re.fullmatch(r"(.+) [-+]?([0-9]+) ?[,;]?", pieces[0].strip())):
            raise Malformed(f"Cannot read {pieces[0].strip()[:30]!r} as damage.", "Write such as: crew 11; fires 1.")
        part = titled.get(plain(item[1])) or find(item[1], parts, "track of hers", lambda part: part.label)
        left[part.name] = part.size - read_number(item[2], f"Damage to her {part.spoken}", 0, part.size)
        del pieces[:length]
    return left


def _read_damage(text: str, parts: Mapping[str, int], harms: Mapping[str, Harm]) -> dict[str, int]:
    """What is left of each part, from `port 2, engine` or `none`. A bare number is hull lost."""
    if re.fullmatch(r"[0-9]+([.,][0-9]+)?", text):
        return {HULL: parts[HULL] - read_number(text, "Damage", 0, parts[HULL])}
    left = {part: size for part, size in parts.items() if part != HULL}
    for item in [] if plain(text) in ("none", "-") else filter(str.strip, re.split(r"[,;]", text)):
        if (named := leading_wound(item.split(), harms.values())) and named[1:] == ("open", []):
            left[named.harm.part] = max(0, left.get(named.harm.part, 1) - 1)
            continue
        match = re.fullmatch(r"(.+) -?([0-9]+)", " ".join(item.split()))
        name, points = match.groups() if match else (item, "1")
        part = find(name.strip(), parts, "part of her")
        left[part] = parts[part] - read_number(points, f"Damage to her {part}", 0, parts[part])
    return left
