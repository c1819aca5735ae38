"""Changing the columns of a campaign's cards. No card loses a cell, and no ledger an entry."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.core.ledger import HULL, REFIT, Entry, Refit, with_another_hull
from campaign.rules.card_schema import Card
from campaign.rules.cards.columns import BadCard
from campaign.rules.cards.template import CardTemplate
from campaign.rules.ruleset import Rules
from campaign.theatre.model.definition.chart_rules import SAILING
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import card_as_seen
from campaign.theatre.model.world import World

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
    ledgers, has_new_hull = read_ledgers() if reshaped else {}, template.hull != was.hull
    ships_before = dict(before.ships)
    has_new_sizes = any(template.by_key[key].kind == "track" and not template.by_key[key].dropped for key in reshaped)
    for ship in ships_before.values() if reshaped else ():
        if has_new_sizes:
            _read_again(draft, before.rules, ship)
        ledger = ledgers.get(ship.id, ())
        if not has_new_hull:
            _carry_counts(draft, was, ship.id, ledger)
        if any(has_new_hull or entry.part != HULL for entry in ledger):
            draft.refold(ship.id, ledger)
        if (now := draft.world.ships[ship.id]).fate != ship.fate:
            raise Illegal(f"With that change {ship.name} would be {now.fate}.", "Mend her first.")
    if before.is_charted:
        _require_fit_for_the_chart(draft.world)
        if has_new_hull:
            _restate_what_is_known(draft, before, ships_before)


def _every_card(world: World) -> Iterator[tuple[str, Card, bool]]:
    """With her name, and whether she must be able to move. The campaign's file has ships that are still to come."""
    yield from ((ship.name, ship.card, ship.role in SAILING) for ship in world.ships.values())
    for number, arrival in enumerate(world.chart_rules.arrivals):
        if number not in world.turn_state.arrived:
            yield from ((f"{one.name}, still to come,", one.card, one.role != "fort") for one in arrival.ships)
    for extra in (extra for mission in world.chart_rules.missions for extra in mission.cast):
        yield f"{extra.name}, in a mission,", world.rules.recall_card(extra.cells), False


def _require_fit_for_the_chart(world: World) -> None:
    for name, card, moves in _every_card(world):
        try:
            world.rules.up_to_date(card)
        except BadCard as bad:
            raise Illegal(f"{name} could not have that hull. {next(iter(bad.problems.values())).cause}") from None
        if moves and not world.rules.speed(card, {}):
            raise Illegal(f"On a chart a ship must be able to move, and {name} would have no speed.")


def _restate_what_is_known(draft: Draft, before: World, ships: Mapping[str, Ship]) -> None:
    """Under another hull, each player knows the same of each track as he did."""
    rules, parts = draft.world.rules, {}
    for ship in ships.values():
        then = card_as_seen(before, ship)
        parts[ship.id] = before.rules.parts(then), rules.parts(now := rules.up_to_date(then))
        if ship.known_as:
            draft.put(replace(draft.world.ships[ship.id], known_as=rules.write_card(now)))
    for state in map(draft.world.state_of, draft.world.player_ids):
        restated = {
            key: replace(seen, damage=with_another_hull(seen.damage, *parts[key]))
            for key, seen in state.sightings.items()
            if seen.damage and key in parts
        }
        if restated:
            draft.put(replace(state, sightings={**state.sightings, **restated}))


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
