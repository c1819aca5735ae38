"""Giving a ship a new card from today, as an entry in her ledger."""

from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.core.ledger import HULL, REFIT, Entry, Refit
from campaign.rules.card_schema import Card
from campaign.rules.ruleset import Rules
from campaign.theatre.model.draft import Draft


def card_changes(rules: Rules, old: Card, new: Card) -> list[str]:
    """Such as "hull 9 -> 12"."""
    was, now = rules.write_card(old), rules.write_card(new)
    return [f"{c.title.lower()} {was[c.key]} -> {now[c.key]}" for c in rules.columns if was[c.key] != now[c.key]]


def refit(draft: Draft, ship_id: str, card: Card) -> None:
    """She keeps her damage. One that joined today and has no past simply has her card put right."""
    world, rules, ship = draft.world, draft.world.rules, draft.world.ships[ship_id]
    if world.is_charted and (ship.role == "fort") == bool(rules.speed(card, {})):
        raise Illegal("On a chart a fort has speed 0, and a ship must be able to move.")
    if ship.fate != "sunk" and rules.hull(card, ship.damage) <= 0:
        raise Illegal(
            f"{ship.name} has lost {ship.damage[HULL]} hull, so with that card she would be sunk.", "Mend her first."
        )
    draft.put(replace(ship, card=card))
    if ship.last_entry or ship.battles or ship.joined < world.state.date:
        cause = f"refitted: {', '.join(card_changes(rules, ship.card, card))}"
        old = Refit(rules.write_card(ship.card), rules.parts(ship.card))
        draft.enter(Entry(ship_id, world.state.date, "", 0, cause, kind=REFIT, refit=old))
