"""What the seed changes before the first turn. The result is stored with the game, as the file's own figures are."""

from dataclasses import replace

from campaign.core.dice import generator
from campaign.theatre.model.definition.chart import Chart
from campaign.theatre.model.definition.chart_rules import Arrival, ChartRules
from campaign.theatre.model.definition.convoy_rules import Convoy
from campaign.theatre.model.definition.ending_rules import Variety
from campaign.theatre.model.draft import Draft
from campaign.theatre.turn.signals import cable_the_books

MOST_TRADE = 9


def varied(rules: ChartRules, seed: int) -> ChartRules:
    if not (variety := rules.variety):
        return rules
    arrivals = tuple(_arrival(rules, variety, number, seed) for number in range(len(rules.arrivals)))
    chart, convoys = _with_trade_moved(rules.chart, variety.trade, seed), rules.convoys
    if convoys:
        convoys = replace(convoys, sailings=tuple(_routed(convoy, seed) for convoy in convoys.sailings))
    return replace(rules, arrivals=arrivals, chart=chart, convoys=convoys)


def _routed(convoy: Convoy, seed: int) -> Convoy:
    area = generator(seed, "convoy", convoy.title).choice([convoy.area, *convoy.other_areas])
    return replace(convoy, area=area, other_areas=())


def _arrival(rules: ChartRules, variety: Variety, number: int, seed: int) -> Arrival:
    """A fleet of turn 1 stays one, and no other becomes one or misses the game."""
    arrival, rng = rules.arrivals[number], generator(seed, "arrival", number)
    place = rng.choice([arrival.harbour or arrival.area, *dict(variety.starts).get(number, ())])
    harbour, turn = rules.chart.harbours.get(place), arrival.turn
    if 1 < turn <= rules.turns:
        turn = rng.randint(max(2, turn - variety.arrivals), min(rules.turns, turn + variety.arrivals))
    return replace(arrival, area=harbour.area if harbour else place, harbour=place if harbour else None, turn=turn)


def _with_trade_moved(chart: Chart, dice: int, seed: int) -> Chart:
    """There is as much as before, in the same areas."""
    trade, rng = {key: area.trade for key, area in chart.areas.items() if area.trade}, generator(seed, "trade")
    for _ in range(dice):
        givers = [key for key, now in trade.items() if 1 < now <= chart.areas[key].trade]
        takers = [key for key, now in trade.items() if chart.areas[key].trade <= now < MOST_TRADE]
        if moves := [(giver, taker) for giver in givers for taker in takers if giver != taker]:
            giver, taker = rng.choice(moves)
            trade[giver] -= 1
            trade[taker] += 1
    return replace(chart, areas={key: replace(area, trade=trade.get(key, 0)) for key, area in chart.areas.items()})


def tell_of_the_trade(draft: Draft, usual: Chart) -> None:
    changes = {area.name: area.trade - usual.areas[key].trade for key, area in draft.world.chart.areas.items()}
    if richer := [name for name, change in changes.items() if change > 0]:
        thinner = [name for name, change in changes.items() if change < 0]
        draft.tell(f"Richer trade than usual: {', '.join(richer)}. Thinner: {', '.join(thinner)}")


def deal_aims(draft: Draft, historical: bool) -> None:
    """A historical start gives each side the first on its list."""
    world, variety = draft.world, draft.world.chart_rules.variety
    for state in list(world.side_states.values()):
        if aims := [aim for aim in (variety.aims if variety else ()) if aim.side == state.id]:
            aim = aims[0] if historical else generator(world.seed, "aim", state.id).choice(aims)
            draft.put(replace(state, aim=aim.title))
    cable_the_books(draft)
