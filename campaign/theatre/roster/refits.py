"""Giving a ship a new card from today, as an entry in her ledger."""

from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.core.ledger import HULL, REFIT, Entry, Refit
from campaign.rules.card_schema import Card
from campaign.rules.ruleset import Rules
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.definition.funds_rules import BUNKER, RefitOffer
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import FundsEvent
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.standing.funds import change_holdings
from campaign.theatre.model.world import Public


def card_changes(rules: Rules, old: Card, new: Card) -> list[str]:
    """Such as "hull 9 -> 12"."""
    was, now = rules.write_card(old), rules.write_card(new)
    changed = [column for column in rules.columns if was[column.key] != now[column.key]]
    blank = "none" if rules.template else ""
    return [f"{c.title.lower()} {was[c.key] or blank} -> {now[c.key] or blank}" for c in changed]


def _only_fills_in(rules: Rules, old: Card, new: Card) -> bool:
    """As when a club adds a column to its sheet."""
    now = rules.write_card(new)
    return bool(rules.template) and all(cell in ("", now[key]) for key, cell in rules.write_card(old).items())


def refit(draft: Draft, ship_id: str, card: Card, place: str = "") -> None:
    """She keeps her damage. One that joined today and has no past simply has her card put right."""
    world, rules, ship = draft.world, draft.world.rules, draft.world.ships[ship_id]
    if world.is_charted and (ship.role == "fort") == bool(rules.speed(card, {})):
        raise Illegal("On a chart a fort has speed 0, and a ship must be able to move.")
    if ship.fate != "sunk" and rules.hull(card, ship.damage) <= 0:
        raise Illegal(
            f"{ship.name} has lost {ship.damage[HULL]} hull, so with that card she would be sunk.", "Mend her first."
        )
    draft.put(replace(ship, card=card))
    has_a_past = ship.last_entry or ship.battles or ship.joined < world.state.date
    if _only_fills_in(rules, ship.card, card):
        # Her ledger may tell of this track, from before an earlier refit took it away.
        draft.unsettled |= {ship_id} if ship.last_entry else set()
    elif has_a_past:
        cause = f"refitted: {', '.join(card_changes(rules, ship.card, card))}"
        old = Refit(rules.write_card(ship.card), rules.parts_to_keep(ship.card))
        draft.enter(Entry(ship_id, world.state.date, "", 0, cause, place, kind=REFIT, refit=old))


def refit_named(known: Public, name: str) -> RefitOffer:
    assert known.chart_rules.funds
    return next(offer for offer in known.chart_rules.funds.refits if offer.name == name)


def improved(rules: Rules, card: Card, offer: RefitOffer) -> Card:
    for what, amount in offer.adds.items():
        card = card if what == BUNKER else rules.improve(card, what, amount)
    return card


def fit_what_is_ordered(draft: Draft, fleet: Fleet, harbour: Harbour) -> None:
    rules, ordered = draft.world.rules, draft.world.side_states[fleet.side].holdings.refits
    here = {ship.id for ship in draft.world.squadron(fleet.id)}
    for key, name in [order for order in ordered if order[0] in here]:
        ship = draft.world.ships[key]
        offer = refit_named(draft.world, name)
        card, bunker = improved(rules, ship.card, offer), ship.bunker + offer.adds.get(BUNKER, 0)
        known_as = ship.known_as or (rules.write_card(ship.card) if card != ship.card else {})
        draft.put(replace(ship, bunker=bunker, refits=(*ship.refits, name), known_as=known_as))
        if card != ship.card:
            refit(draft, key, card, harbour.name)
        draft.tell(FundsEvent("refitted", (key,), harbour.id, name), draft.world.commander_of(fleet))
    change_holdings(draft, fleet.side, refits=tuple(order for order in ordered if order[0] not in here))
