"""Whether the records of a charted campaign fit its chart, its deck and its missions."""

from collections.abc import Iterator

from campaign.theatre.model.holdings import Holdings
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.world import World
from campaign.theatre.turn.deck.registry import CONDITIONS, EFFECTS
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from campaign.theatre.turn.order_kinds.registry import ORDER_KINDS


def chart_inconsistencies(world: World) -> Iterator[str]:
    yield from _on_the_chart(world)
    yield from _in_the_deck(world)
    if not all(_holdings_fit(world, state.holdings) for state in world.side_states.values()):
        yield "A side has paid for something that is not there."


def _in_the_deck(world: World) -> Iterator[str]:
    cards = world.chart_rules.deck.cards if world.chart_rules.deck else ()
    for card in cards:
        effects = {term.kind for choice in card.choices for term in choice.effects}
        if effects - EFFECTS.keys() or {term.kind for term in card.conditions} - CONDITIONS.keys():
            yield f"The card {card.title} has a condition or an effect of no known kind."
    held = [dealt.card for state in world.side_states.values() for dealt in state.hand.waiting]
    if any(not 0 <= number < len(cards) for number in (*held, *(one.card for one in world.turn_state.promised))):
        yield "A side has a card that is not there."


def _holdings_fit(world: World, holdings: Holdings) -> bool:
    rules, chart = world.chart_rules.funds, world.chart
    refits, ships = (rules.refits, rules.ships) if rules else ((), ())
    return (
        {*holdings.agents, *holdings.followed, *(c.harbour for c in holdings.colliers)} <= chart.harbours.keys()
        and {held.area for held in holdings.prizes} <= chart.areas.keys()
        and {name for _, name in holdings.refits} <= {offer.name for offer in refits}
        and {arrival for arrival, _ in holdings.ships} <= {offer.arrival for offer in ships}
    )


def _is_on_the_chart(world: World, fleet: Fleet) -> bool:
    chart = world.chart
    areas, harbours = (fleet.area, *fleet.order.route), filter(None, (fleet.harbour, fleet.order.harbour))
    return all(area in chart.areas for area in areas) and all(harbour in chart.harbours for harbour in harbours)


def _on_the_chart(world: World) -> Iterator[str]:
    chart_rules, turn_state = world.chart_rules, world.turn_state
    if not world.sides.keys() == world.side_states.keys() == chart_rules.scores.keys():
        yield "One of its sides is not there."
    if world.junior_states.keys() != world.players.keys() - world.sides.keys():
        yield "One of its commanders is not there."
    if {dispatch.side for dispatch in turn_state.post} - world.players.keys():
        yield "There is news on its way to a player who is not there."
    if any(h.area not in world.chart.areas or h.owner not in ("", *world.sides) for h in world.chart.harbours.values()):
        yield "A harbour's area or side is not there."
    for fleet in world.fleets.values():
        if not _is_on_the_chart(world, fleet):
            yield f"{fleet.name} is at, or bound for, a place that is not on the chart."
        if fleet.order.task not in ORDER_KINDS:
            yield f"{fleet.name} has an order of no known kind."
    if any(card.kind not in MISSION_KINDS for card in chart_rules.missions):
        yield "It has a mission of no known kind."
    for side_state in [*world.side_states.values(), *(junior.books for junior in world.junior_states.values())]:
        book = side_state.mission_book
        cards = [m.card for m in (*side_state.missions, *book.offer)] + [closed.card for closed in book.closed]
        if any(not 0 <= card < len(chart_rules.missions) for card in cards):
            yield "A side has a mission that is not there."
    if (war := chart_rules.land_war) and not 0 <= war.start + turn_state.front < len(war.line):
        yield "The front on land is off its line."
    sailings = chart_rules.convoys.sailings if chart_rules.convoys else ()
    is_lost = any(not 0 <= one.number < len(sailings) for one in turn_state.passages)
    if is_lost or any(convoy.area not in world.chart.areas for convoy in sailings):
        yield "It has a convoy that is not there."
    awaited = {contact.engagement for contact in turn_state.contacts}
    if not awaited >= world.engagements.keys():
        yield "A battle is waiting that no contact led to."
