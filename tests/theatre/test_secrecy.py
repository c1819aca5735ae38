"""Random play with six players, and at each turn a twin world that differs only in what one of them cannot know."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from campaign.play.turn_loop import run_on
from campaign.service.menu import new_game
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import DatedEvent
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import view_for
from campaign.theatre.turn import powers, sequence, signals
from campaign.theatre.turn.consistency import inconsistencies
from tests.helpers import content

TURNS = 9


def random_worlds(seed):
    """The umpire changes a relation in every turn, so that all kinds of meeting come up."""
    rng = Random(seed)
    draft = new_game.found(content("madasahatta-club"), new_game.NewGameOptions(seed=seed))
    while draft.world.turn <= TURNS and draft.world.turn_state.phase != "over":
        pair = rng.choice(list(combinations(draft.world.sides, 2)))
        others = [new for new in ("allied", "neutral", "hostile") if new != draft.world.relation(*pair)]
        powers.set_relation(draft, *pair, rng.choice(others))
        yield draft.world, rng
        run_on(draft, auto=True, levels={side: rng.choice(["random", "easy"]) for side in draft.world.sides})


def with_other_secrets(world, player, rng):
    twin, areas = Draft(world), list(world.chart.areas)
    for fleet in [fleet for fleet in world.sailing_fleets() if world.commander_of(fleet) != player]:
        twin.put(replace(fleet, area=rng.choice(areas), harbour=None, order=Order("patrol", (rng.choice(areas),))))
        for ship in world.squadron(fleet.id):
            twin.put(replace(ship, coal=rng.randrange(8), damage={"hull": 1}, policy="bond"))
    for other in [other for other in world.players if other != player]:
        twin.put(replace(twin.world.state_of(other), ready=True, sightings={}, reports=()))
        signals.write_letter(twin, other, rng.choice([key for key in world.players if key != other]), "Secret")
    # A junior is not told what his senior does with the books until the next turn.
    for state in [state for state in twin.world.side_states.values() if state.id != player]:
        twin.put(replace(state, funds=99, points=99, aim="", missions=()))
    return twin


def news_for(draft, player):
    return [item for item in draft.written if isinstance(item, DatedEvent) and item.side in (None, player)]


@pytest.mark.parametrize("seed", range(3))
def test_what_a_player_cannot_know_changes_neither_his_view_nor_his_news(seed):
    for world, rng in random_worlds(seed):
        assert not list(inconsistencies(world))
        for fleet in world.sailing_fleets():
            assert not fleet.harbour or world.is_open_to(fleet.side, fleet.harbour)
        for player in world.players:
            twin = with_other_secrets(world, player, rng)
            assert (view_for(twin.world, player), news_for(twin, player)) == (view_for(world, player), [])


def a_turn_later(world, fleet, area):
    draft = Draft(world)
    for other in world.sailing_fleets():
        draft.put(replace(other, order=Order("hold")))
    draft.put(replace(fleet, area=area, harbour=None, order=Order("lie low")))
    for player in world.players:
        sequence.seal_orders(draft, player)
    while sequence.proceed(draft):
        pass
    return draft


@pytest.mark.parametrize("seed", range(3, 6))
def test_where_a_fleet_lies_hidden_is_still_known_only_to_its_commander_a_turn_later(seed):
    tried = 0
    for world, rng in random_worlds(seed):
        fleet, cards = rng.choice(world.sailing_fleets()), world.chart_rules.missions
        watched = {other.area for other in world.fleets.values()}
        # A mission that is done, or a collier that is found, is news.
        for state in world.side_states.values():
            watched |= {area for one in state.missions for area in (cards[one.card].area, cards[one.card].to)}
            watched |= {world.chart.harbours[collier.harbour].area for collier in state.holdings.colliers}
        if len(empty := [area for area in world.chart.areas if area not in watched]) < 2:
            continue
        here, there = (a_turn_later(world, fleet, area) for area in rng.sample(empty, 2))
        differ = [p for p in world.players if view_for(here.world, p) != view_for(there.world, p)]
        assert differ == [world.commander_of(fleet)]
        assert all(news_for(here, p) == news_for(there, p) for p in world.players if p not in differ)
        tried += 1
    assert tried > TURNS // 2
