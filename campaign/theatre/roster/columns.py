"""Changing the columns of a campaign's cards. No card loses a cell, and no ledger an entry."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.core.ledger import HULL, REFIT, Entry, Refit
from campaign.rules.cards.columns import BadCard
from campaign.rules.cards.template import CardTemplate
from campaign.rules.ruleset import Rules
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship

CLEARED = "cleared when the battle ended"
FROM_HER_CARD = "as her card had it"
Ledgers = Callable[[], Mapping[str, Sequence[Entry]]]
"""Reads every ship's, which most changes have no need of."""


def _shape(template: CardTemplate) -> dict[str, str]:
    return {column.key: "hull" if column.key == template.hull else column.kind for column in template.tracks}


def change_columns(draft: Draft, template: CardTemplate, read_ledgers: Ledgers) -> None:
    before, was = draft.world, draft.world.rules.template
    if was is None:
        raise Illegal(f"The {before.rules.name} rules set the columns of a card.")
    if template == was:
        return
    template.require_sound()
    draft.put(replace(before.state, template=template))
    reshaped = {key for key, _ in _shape(was).items() ^ _shape(template).items()} & was.by_key.keys()
    if reshaped and before.engagements:
        raise Illegal("A track cannot be changed so while a battle is waiting.", "Enter its result first.")
    if before.is_charted and template.hull != was.hull:
        raise Illegal("On a chart, the hull stays the one that the campaign's file chose.")
    ledgers, has_new_hull = read_ledgers() if reshaped else {}, template.hull != was.hull
    has_new_sizes = any(template.by_key[key].kind == "track" and not template.by_key[key].dropped for key in reshaped)
    for ship in list(before.ships.values()) if reshaped else ():
        if has_new_sizes:
            _read_again(draft, before.rules, ship)
        ledger = ledgers.get(ship.id, ())
        if not has_new_hull:
            _carry_counts(draft, was, ship.id, ledger)
        if any(has_new_hull or entry.part != HULL for entry in ledger):
            draft.refold(ship.id, ledger)
        if (now := draft.world.ships[ship.id]).fate != ship.fate:
            raise Illegal(f"With that change {ship.name} would be {now.fate}.", "Mend her first.")
    for ship in draft.world.ships.values() if before.is_charted else ():
        if ship.role != "fort" and not draft.world.rules.speed(ship.card, {}):
            raise Illegal(f"On a chart a ship must be able to move, and {ship.name} would have no speed.")


def _carry_counts(draft: Draft, was: CardTemplate, ship_id: str, ledger: Sequence[Entry]) -> None:
    """The figure in a column that becomes a count is what she has now. It is struck out if that is a track again."""
    world, ship = draft.world, draft.world.ships[ship_id]
    for part in world.rules.parts(ship.card):
        if not (old := was.by_key.get(part.column)) or (old.kind == "count") == part.counts_up:
            continue
        latest = {entry.corrects or entry.id: entry for entry in ledger if entry.part == part.name}
        standing = {first: entry for first, entry in latest.items() if entry.change}
        figure = world.rules.text_in(ship.card, part.column)
        if not part.counts_up:
            for first, entry in standing.items():
                if entry.cause == FROM_HER_CARD:
                    draft.enter(replace(entry, change=0, corrects=first, id=0))
        elif figure.isdecimal() and 0 < int(figure) <= part.size and not standing and ship.fate != "sunk":
            draft.enter(Entry(ship_id, world.state.date, part.name, -int(figure), FROM_HER_CARD))


def _read_again(draft: Draft, old_rules: Rules, ship: Ship) -> None:
    """Another hull is a refit, so that what was once her hull stays so in her past."""
    rules = draft.world.rules
    try:
        card = rules.read_card(old_rules.write_card(ship.card))
    except BadCard as bad:
        raise Illegal(f"{ship.name}: {next(iter(bad.problems.values())).cause}", "Edit her card first.") from None
    if card != ship.card:
        draft.put(replace(ship, card=card))
    hull = rules.parts(card)[0]
    if ship.last_entry and hull.column != old_rules.parts(ship.card)[0].column:
        lost = (ship.damage.get(part.name, 0) for part in old_rules.parts(ship.card) if part.column == hull.column)
        if ship.fate != "sunk" and sum(lost) >= hull.size:
            raise Illegal(f"{ship.name} has no {hull.spoken} left, so she would be sunk.", "Mend her first.")
        old = Refit(old_rules.write_card(ship.card), old_rules.parts_to_keep(ship.card))
        cause = f"from now on, her hull is her {hull.spoken}"
        draft.written.append(Entry(ship.id, draft.world.state.date, "", 0, cause, kind=REFIT, refit=old))


def fill_in(draft: Draft, cells: Mapping[str, str]) -> None:
    """On every ship's card."""
    rules = draft.world.rules
    for ship in list(draft.world.ships.values()):
        draft.put(replace(ship, card=rules.read_card({**rules.write_card(ship.card), **cells})))


def clear_after_battle(draft: Draft, ships: Iterable[str], pattern: Entry) -> None:
    """Each entry is for the whole track, so that it still clears when the battle's damage is corrected."""
    world = draft.world
    clearing = {c.key for c in (world.rules.template.tracks if world.rules.template else ()) if c.restored == "clears"}
    fresh = {(entry.ship, entry.part) for entry in draft.written if isinstance(entry, Entry) and entry.change < 0}
    for ship in [world.ships[key] for key in ships if clearing and world.ships[key].fate != "sunk"]:
        for part in world.rules.parts(ship.card):
            if part.column in clearing and (part.name in ship.damage or (ship.id, part.name) in fresh):
                draft.enter(Entry(ship.id, pattern.date, part.name, part.size, CLEARED, pattern.place))
