"""What there is to play for and with: his aim, missions and funds, and the waters and their harbours."""

from collections.abc import Callable, Iterator, Sequence

from campaign.core.errors import Illegal
from campaign.core.figures import signed
from campaign.core.names import counted, listed
from campaign.exchange.documents.blocks import Block, Fact, Facts, Heading, Paragraph
from campaign.exchange.post.topics.books import wares
from campaign.theatre.model.definition.chart import Area, Harbour
from campaign.theatre.model.standing.aims import aim_of
from campaign.theatre.model.standing.convoys import Sailing, in_play
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View
from campaign.theatre.turn import modifiers, orders
from campaign.theatre.turn.meetings.search import chance_to_find
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from campaign.theatre.turn.order_kinds.base import HarbourOrder
from campaign.theatre.turn.order_kinds.registry import OFFERED
from campaign.theatre.turn.purchases.base import Purchase
from campaign.theatre.turn.purchases.registry import PURCHASE_KINDS, check_ware
from campaign.theatre.views import convoys, missions, supply_words
from campaign.theatre.views.columns import lead_in_guns
from campaign.theatre.views.ending import aim_progress, aim_terms
from campaign.theatre.views.interests import interests_in_words
from campaign.theatre.views.situation import early_end

Prospects = Callable[[View, Mission], list[str]]
"""How each fleet that could be sent on a mission stands."""


def stakes(view: View, prospects: Prospects, abridged: bool) -> Iterator[Block]:
    held, aim = view.side_states[view.side].missions, aim_of(view, view.side)
    facts = [mission(view, one, number, prospects) for number, one in enumerate(held, 1)]
    facts += [_convoy(view, sailing) for sailing in in_play(view)]
    facts += [Fact(f"{warning}.")] if (warning := early_end(view)) else []
    if aim:
        terms = f"{aim_terms(view, aim)} ({aim_progress(view, aim)}), for {counted(aim.points, 'point')}"
        facts.append(Fact(f"Secret aim, {aim.title}", terms))
    facts += [Fact(front)] if (front := missions.front_in_brief(view)) else []
    facts += [Fact(lead)] if (lead := lead_in_guns(view)) else []
    if interests := interests_in_words(view):
        facts.append(Fact("Interests", interests[0], interests[1:]))
    if facts:
        yield from (Heading("Missions and aims"), Facts(facts))
    if held and view.own_sides and view.chart_rules.offers and view.phase == "orders":
        yield Paragraph("To drop a mission, at the cost of failing it, write 'give up' and its number.")
    if view.chart_rules.funds:
        yield from _funds(view, abridged)


def _convoy(view: View, sailing: Sailing) -> Fact:
    ships, area = counted(sailing.left, "ship"), view.chart.areas[sailing.convoy.area].name
    more = [f"It pays {convoys.pay(view, sailing)}.", convoys.rule(view)]
    more += [f"{one.fleet.name}: {convoys.prospect(view, sailing, one)}." for one in convoys.errands(view, sailing)]
    return Fact(f"Convoy, {sailing.convoy.title}", f"{ships}, {area}, {convoys.dates(view, sailing)}", more)


def mission(view: View, one: Mission, number: int, prospects: Prospects) -> Fact:
    card, offers = view.chart_rules.missions[one.card], view.chart_rules.offers
    kind, is_held = MISSION_KINDS[card.kind], one in view.side_states[view.side].missions
    risks = [f"To fail costs {counted(offers.forfeit, 'point')}."] if offers and offers.forfeit else []
    risks += ["The enemy hears of it."] if card.heard else []
    more = [
        kind.terms(view, card),
        f"So far, {kind.progress(view, one, card)}." if is_held else "",
        f"Against {listed(against)}." if (against := missions.opponents(view, card)) else "",
        " ".join(risks),
        *_next_step(view, one, prospects),
    ]
    return Fact(
        f"{number}. {card.title}", f"by turn {one.due}, for {missions.reward(view, card)}", [*filter(None, more)]
    )


def _next_step(view: View, one: Mission, prospects: Prospects) -> list[str]:
    card = view.chart_rules.missions[one.card]
    if not (goal := MISSION_KINDS[card.kind].objective(view, one, card)):
        return []
    area, task = view.chart.areas[goal.area].name, goal.task or ("patrol" if goal.quarry else "hold")
    reaches = [view.routes(view.fleets[key]) for key in view.squadrons]
    for place in filter(None, (goal.area, card.to)):
        if reaches and not any(place in routes for routes in reaches):
            return [f"Beware, for {view.chart.areas[place].name} is too shallow for every fleet of yours."]
    able = prospects(view, one) or ["No fleet of yours can do it in time, as things stand."]
    return [f"The order for it is '{area}, {task}'.", *able]


def _funds(view: View, abridged: bool) -> Iterator[Block]:
    funds = view.side_states[view.side].funds
    is_buying = bool(view.own_sides) and view.phase == "orders"
    whose = "You have" if view.own_sides else f"Your senior commander, {view.players[view.side].name}, has"
    yield Heading(f"Funds ({funds}) and purchases" if is_buying else "Funds", folds=is_buying)
    yield Paragraph(f"{whose} {funds} to spend ({supply_words.sources_of_funds(view, view.side)}).")
    yield Paragraph(" ".join(f"{told}." for told in supply_words.in_hand(view, view.side)))
    if is_buying and (for_sale := wares(view)):
        facts = list(_wares(view, for_sale))
        examples = [fact._replace(more=[one for one in fact.more if one.startswith("For example")]) for fact in facts]
        yield Facts(examples if abridged else facts)


def _wares(view: View, for_sale: Sequence[Purchase]) -> Iterator[Fact]:
    """What is true of several is said once."""
    said: set[str] = set()
    for fact in (_ware(view, ware) for ware in for_sale):
        yield fact._replace(more=[line for line in fact.more if line not in said or line.startswith(("For ", "At "))])
        said.update(fact.more)


def _ware(view: View, ware: Purchase) -> Fact:
    """Only one that he could have now is told in full."""
    kind = PURCHASE_KINDS[ware.kind]
    name, brief = kind.words(view, ware), f"costs {kind.price(view, ware)}; {kind.brief(view, ware)}"
    try:
        check_ware(view, ware)
    except Illegal as refusal:
        return Fact(name, brief, [] if kind.price(view, ware) > view.side_states[ware.side].funds else [str(refusal)])
    ships, places = kind.ships(view, ware), kind.places(view, ware)
    more = [
        kind.meaning(view, ware),
        f"For example, '{kind.words(view, ware._replace(ship=ships[0], place=places[0]))}'.",
    ]
    more += [f"For {listed((view.names[ship] for ship in ships), 'or')}."] if len(ships) > 1 else []
    more += [f"At {listed(map(view.naming.place, places), 'or')}."] if len(places) > 1 else []
    return Fact(name, brief, more)


def tasks(view: View) -> Iterator[Fact]:
    """Those that some fleet of his could be given, somewhere."""
    fleets = [view.fleets[key] for key in view.squadrons]
    possible = {task for fleet in fleets for area in view.chart.areas for task, _ in orders.tasks_at(view, fleet, area)}
    has_an_offer = bool(view.side_states[view.side].mission_book.offer)
    for kind in [kind for kind in OFFERED if kind.name in possible or (has_an_offer and kind is OFFERED[0])]:
        about = kind.about.format(view.chart_rules.numbers) or "Enter a harbour, to coal and repair."
        yield Fact(f"{'HARBOUR' if isinstance(kind, HarbourOrder) else 'PLACE'}, {kind.name}", about)


def waters(view: View) -> Iterator[Block]:
    usual = chance_to_find(view.chart_rules.numbers, 0)
    yield Heading("The waters and their harbours", folds=True)
    yield Paragraph(
        f"A patrol finds an ordinary enemy in its area {usual:.0%} of the time, unless another figure is given."
    )
    yield Facts([_area(view, area, usual) for area in view.chart.areas.values()])


def _area(view: View, area: Area, usual: float) -> Fact:
    rules = view.chart_rules
    alarm = view.side_states[view.side].alarm_in(area.id, view.turn, rules.numbers)
    chance = chance_to_find(rules.numbers, sum(modifiers.of_the_waters(view, area.id).values()))
    facts = [
        f"trade {area.trade}" if area.trade else "",
        f"alarm {alarm}" if alarm else "",
        "stormy" if area.stormy else "",
        "a river, where enemies always meet" if area.river else f"found {chance:.0%}" if chance != usual else "",
        "under a truce" if area.id in rules.truces(view.turn) else "",
        f"next to {listed(view.chart.areas[link].name for link in area.links)}" if area.links else "",
    ]
    return Fact(
        area.name, "; ".join(filter(None, facts)), [_harbour(view, one) for one in view.chart.harbours_in(area.id)]
    )


def _harbour(view: View, harbour: Harbour) -> str:
    state = view.side_states[view.side]
    if holder := view.holder(harbour.id):
        closed = "" if view.may_enter(view.side, harbour) else ", closed to you"
        return f"{harbour.name}, a {harbour.kind} of {view.side_name(holder)}{closed}"
    if harbour.kind == "anchorage":
        coal = max(0, harbour.coal - state.coal_drawn.get(harbour.id, 0))
        return f"{harbour.name}, an anchorage with {coal or 'no'} coal"
    if harbour.kind == "port" and harbour.power == view.side_name(state.id):
        return f"{harbour.name}, your own port, which is open to all"
    level, name = state.goodwill_at(harbour), f"{harbour.name}, a neutral {harbour.kind}"
    name += f" of {harbour.power}" if harbour.power not in ("", harbour.name) else ""
    if not view.chart_rules.neutrals:
        return name + (", with a dock" if harbour.dock else "")
    return f"{name} (goodwill {signed(level)}; stay {supply_words.welcome(view, level, harbour.dock)})"
