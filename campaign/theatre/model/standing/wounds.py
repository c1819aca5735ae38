"""What a ship carries on a date: her open wounds and her scars, and her card as it then was."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Literal, NamedTuple

from campaign.core.ledger import HULL, REFIT, SCAR, Condition, Entry, Line, Place
from campaign.rules.card_schema import Card
from campaign.rules.ruleset import Rules
from campaign.rules.wounds import Harm, Rig, plain_harm
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.influences import Knowledge, amount
from campaign.theatre.model.view import Known, Stranger
from campaign.theatre.model.world import Public

FROM_THE_BANK = "fire from the bank"
"""The cause of a wound that is taken in supporting a column."""
Deed = Literal["wounded", "reopened", "patched", "mended", "refitted"]


class Carried(NamedTuple):
    harm: Harm
    state: Literal["open", "scar"]
    points: int
    """More than 1 if a battery has lost several dice."""
    cost: str
    """What it costs her, in words. Blank if only her card tells."""
    can_be_patched: bool
    spot: Place | None = None
    opened: Entry | None = None
    """The entry that gave it to her: when, where and by whom."""
    latest: Entry | None = None
    """The last entry about it, which for a scar is the patch."""

    @property
    def name(self) -> str:
        return self.harm.name


def harms_of(known: Public, card: Card) -> dict[str, Harm]:
    """All that can be wrong with her but her hull, by the key of her damage. It answers under any rules."""
    parts = known.rules.parts(card)
    plain = {part.name: plain_harm(part) for part in parts[1:]}
    named = known.wound_rules.harms(parts) if known.wound_rules else {}
    return named | {name: harm for name, harm in plain.items() if name not in named}


def sizes_of(known: Public, card: Card) -> dict[str, int]:
    """What she has of each thing when sound. A wound that is not on her card takes her one point of it."""
    sizes = {part.name: part.size for part in known.rules.parts(card)}
    return sizes | {w.key: 1 for w in (known.wound_rules.wounds if known.wound_rules else ()) if not w.on_the_card}


def scar_risk(known: Knowledge, ship: Known) -> str:
    assert known.wound_rules
    if amount(known, ship, "patches") > 0:
        return "may reopen only under another captain"
    return known.wound_rules.scar_risk(known.is_charted)


def carried(known: Knowledge, ship: Known, lines: Sequence[Line] = (), day: date | None = None) -> list[Carried]:
    """Her open wounds and then her scars: today, or at the end of a day if her ledger is given.

    Without her ledger it cannot say where or when she got them. For an enemy, give only the lines that were seen.
    """
    card, damage, scars = ship.card, ship.damage, ship.scars
    if day:
        card, lines = card_on(known.rules, ship.card, lines, day), [line for line in lines if line.entry.date <= day]
        # A line of the gazette tells of her fate, and not of her state.
        seen = [line.after for line in lines if line.entry.engagement or not isinstance(ship, Stranger)]
        damage, scars = (seen[-1].damage, seen[-1].scars) if seen else ({}, ())
    if not scars and damage.keys() <= {HULL}:
        return []
    places = {part.name: part.place for part in known.rules.parts(card)}
    found = []
    for name, harm in harms_of(known, card).items():
        if name not in damage and name not in scars:
            continue
        opened, latest = _origin(name, lines)
        spot = (opened and opened.spot) or places.get(name)
        if name in damage:
            found.append(
                Carried(
                    harm,
                    "open",
                    damage[name],
                    harm.wound.cost_in(known.is_charted),
                    harm.wound.can_be_patched,
                    spot,
                    opened,
                    latest,
                )
            )
        elif known.wound_rules:
            risk = scar_risk(known, ship)
            found.append(Carried(harm, "scar", 1, risk, False, spot, opened, latest))
    return sorted(found, key=lambda one: one.state)


def _origin(part: str, lines: Sequence[Line]) -> tuple[Entry | None, Entry | None]:
    """The blow that she still bears the mark of, and the last entry about it. A patch that fails is no new blow."""
    about = [line for line in lines if line.entry.part == part and line.effect]
    blows = (line.entry for line in reversed(about) if deed(line) == "wounded")
    return next(blows, None), about[-1].entry if about else None


def deed(line: Line) -> Deed | None:
    """What a line did to her wounds or her card. None for her hull, her fate, and a line that changed nothing."""
    if line.entry.kind == REFIT:
        return "refitted"
    if not line.effect or line.entry.part == HULL:
        return None
    if line.effect < 0:
        return "reopened" if line.reopens else "wounded"
    return "patched" if line.entry.becomes == SCAR else "mended"


def card_on(rules: Rules, card: Card, lines: Sequence[Line], day: date) -> Card:
    """The card that a ship had at the end of a day, given the one that she has now."""
    later = next((line.entry.refit for line in lines if line.entry.refit and line.entry.date > day), None)
    return Card(rules.recall_card(later.old_card)) if later else card


def as_she_was(rules: Rules, ship: Ship, lines: Sequence[Line], day: date) -> Ship:
    """With the card, side, damage, scars and fate that she had at the end of a day."""
    then = next((line.after for line in reversed(lines) if line.entry.date <= day), Condition(ship.first_side))
    card = card_on(rules, ship.card, lines, day)
    return replace(ship, card=card, side=then.side, damage=then.damage, fate=then.fate, scars=then.scars)


def harms_open_to(known: Knowledge, ship: Ship) -> list[Harm]:
    """The wounds that she could take out of battle: those that suit her rig, and that she has not got."""
    parts = known.rules.parts(ship.card)
    sizes = {part.name: part.size for part in parts}
    rig: Rig = "both" if ship.sails else "steam"
    harms = known.wound_rules.harms(parts).values() if known.wound_rules else ()
    return [h for h in harms if rig in h.wound.rigs and ship.damage.get(h.part, 0) < sizes.get(h.part, 1)]
