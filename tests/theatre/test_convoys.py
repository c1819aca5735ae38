"""Convoys, and a war that ends early. The expected values are from the help pages "convoys" and "campaigns"."""

from dataclasses import replace

import pytest

from campaign.content.reading import BadContent
from campaign.core.errors import Illegal
from campaign.play.turn_loop import suggest
from campaign.service.menu import new_game
from campaign.theatre.model.events import Raid
from campaign.theatre.model.standing import convoys
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.model.turn_state import Order
from campaign.theatre.turn import sequence
from campaign.theatre.turn.purchases.base import Purchase
from campaign.theatre.turn.purchases.registry import buy, for_sale
from campaign.theatre.views import convoys as words
from campaign.theatre.views.ending import deeds_in_parts, judgement
from campaign.theatre.views.situation import early_end
from tests.helpers import content
from tests.theatre.test_beginnings_and_endings import begun, own_file
from tests.theatre.worlds import Game, LoadedDraft

NORTH, SOUTH = "union", "confederacy"
GUNS = Purchase("convoy guns", NORTH, "The wool fleet")


def sailing(title="The wool fleet", at="Equator", turn=5, more=""):
    terms = 'burnt = 5\nsafe = 2\ncargo = "wool"'
    return f'[[convoys.sailings]]\ntitle = "{title}"\nat = ["{at}"]\nturn = {turn}\n{terms}\n{more}\n'


def game_with(text=""):
    """It is announced in turn 2, and is at sea in turns 5 to 7. Nothing else scores."""
    campaign = own_file(f"[funds]\n[contact]\npoints_a_turn = {{}}\n[convoys]\n{text or sailing()}")
    game = Game.__new__(Game)
    game.draft = LoadedDraft(new_game.found(campaign, new_game.NewGameOptions(seed=1)).world)
    return game


def at_sea():
    return game_with().turn(4).place("alabama", "equator").order("alabama", "raid")


def last_raid(game):
    return [item.event for item in game.draft.written if isinstance(getattr(item, "event", None), Raid)][-1]


def totals(game, viewer):
    return [score_of(game.view(viewer), side).total for side in (NORTH, SOUTH)]


def give(game, side, points, is_known=True):
    for state in game.world.side_states.values():
        if state.id == side:
            game.draft.put(replace(state, points=state.points + points))
        elif is_known:
            game.draft.put(state.hearing_of(side, points))
    return game


def test_both_sides_hear_of_a_convoy_three_turns_ahead_and_no_sooner():
    game = game_with()
    assert not convoys.in_play(game.view(SOUTH)) and GUNS not in for_sale(game.view(NORTH), NORTH)
    game.turn()
    for side in (NORTH, SOUTH):
        assert "The wool fleet: 6 ships will sail in turn 5, Equator" in game.news(side)


def test_a_convoy_that_is_left_alone_scores_for_its_owner_when_it_is_home():
    game = game_with().turn(6)
    assert totals(game, SOUTH) == [0, 0]
    assert totals(game.turn(), SOUTH) == totals(game, NORTH) == [12, 0]
    assert "The wool fleet: 6 of 6 ships safe home (Union +12)" in game.news(SOUTH)


def test_a_raid_before_it_sails_is_on_the_common_trade():
    game = game_with().turn(3).place("alabama", "equator").order("alabama", "raid").turn(raid=4)
    assert (last_raid(game).convoy, totals(game, SOUTH)) == (None, [0, 5])


def test_ships_taken_from_it_score_at_once_for_all_to_see_and_raise_no_alarm():
    game = at_sea().place("kearsarge", "equator").place("tuscarora", "equator").turn(raid=4)
    assert totals(game, SOUTH) == totals(game, NORTH) == [0, 20]
    assert not game.world.side_states[SOUTH].alarms
    assert {prize.cargo for prize in last_raid(game).prizes} == {"wool"}
    assert any(told.startswith("The wool fleet: 4 ships burnt by Alabama, for 20 points") for told in game.news(NORTH))
    assert game.view(SOUTH).strangers["kearsarge"].area == game.view(NORTH).strangers["alabama"].area == "equator"
    game.order("alabama", "lie low").turn(2)
    assert totals(game, NORTH) == [4, 20]
    assert [deeds_in_parts(game.view(), side) for side in (NORTH, SOUTH)] == [{"convoys": 4}, {"convoys": 20}]


@pytest.mark.parametrize(
    ("prepare", "dice"),
    [
        (lambda game: game, 6),
        (lambda game: game.place("kearsarge", "equator"), 5),
        (lambda game: game.place("kearsarge", "fernando-de-noronha"), 6),
        (lambda game: game.place("kearsarge", "brazil"), 6),
        (lambda game: game.hurt("alabama", funnel=1, rigging=1), 4),
        (lambda game: game.hurt("alabama", hull=2), 6),
        (lambda game: buy(game.draft, GUNS), 4),
    ],
)
def test_each_escort_at_sea_and_each_wound_takes_a_die_and_guns_take_two(prepare, dice):
    prepare(game := at_sea())
    assert len(last_raid(game.turn()).faces) == dice


def test_there_is_always_one_die():
    buy((game := at_sea()).draft, GUNS)
    for ship in ("kearsarge", "tuscarora", "san-jacinto", "hatteras"):
        game.place(ship, "equator")
    assert len(last_raid(game.turn()).faces) == 1


@pytest.mark.parametrize(("task", "dice"), [("patrol", 6), ("hold", 5)])
def test_a_patrol_is_drawn_off_by_a_second_raider_and_an_escort_that_holds_is_not(task, dice):
    game = at_sea()
    game.draft.put(replace(game.fleet("hatteras"), side=SOUTH))
    game.draft.put(replace(game["hatteras"], side=SOUTH))
    game.place("hatteras", "equator").place("kearsarge", "equator").order("kearsarge", task)
    game.turn(**{f"search_{game.fleet('hatteras').id}": 6})
    if task == "patrol":
        game.choose(union="run", confederacy="run")
    assert len(last_raid(game).faces) == dice


def test_guns_are_bought_once_and_the_raider_cannot_tell():
    game = at_sea()
    before = game.view(SOUTH)
    buy(game.draft, GUNS)
    assert game.view(SOUTH) == before and game.world.side_states[NORTH].funds == 24 + 6 - 6
    with pytest.raises(Illegal, match="not for sale"):
        buy(game.draft, GUNS)


def test_word_of_a_raid_tells_of_neither_her_wounds_nor_its_guns():
    buy((game := at_sea()).draft, GUNS)
    game.hurt("alabama", funnel=1).turn(raid=4)
    heard = [item.event for item in game.draft.written if getattr(item, "side", None) == NORTH]
    assert [event.convoy.handicaps for event in heard if getattr(event, "convoy", None)] == [""]


@pytest.mark.parametrize(
    ("leader", "lead", "is_known", "pay"),
    [
        (NORTH, 29, True, (5, 2)),
        (NORTH, 30, True, (8, 2)),
        (SOUTH, 30, True, (5, 3)),
        (SOUTH, 30, False, (5, 2)),
    ],
)
def test_a_side_that_is_known_to_be_30_behind_at_the_news_scores_half_as_much_again(leader, lead, is_known, pay):
    game = give(give(game_with(), leader, lead, is_known).turn(), leader, -lead, is_known)
    (one,) = convoys.in_play(game.view(SOUTH))
    assert (one.burnt, one.safe) == pay


def test_a_raider_who_is_sent_early_lies_low_and_strikes_as_it_sails():
    game = game_with().turn().place("alabama", "mid-atlantic")
    (errand,) = words.errands(view := game.view(SOUTH), convoys.in_play(view)[0])
    game.draft.put(replace(errand.fleet, order=errand.order))
    assert not game.turn(3, raid=4).world.side_states[SOUTH].prizes
    assert totals(game.turn(raid=4), SOUTH) == [0, 30]


def test_none_is_in_play_once_the_war_is_over():
    sequence.concede((game := at_sea()).draft, SOUTH)
    assert not convoys.in_play(view := game.view(SOUTH))
    assert words.state(view, convoys.heard_of(view)[0]) == "too late to count"


@pytest.mark.parametrize(("turns", "opening"), [(3, "Raids the trade, and then the wool"), (4, "Attacks the wool")])
def test_an_order_to_raid_says_whether_the_convoy_will_be_there(turns, opening):
    game = game_with().turn(turns).place("alabama", "equator")
    assert words.meaning_of(game.view(SOUTH), game.fleet("alabama"), Order("raid")).startswith(opening)


def test_an_owner_who_raids_too_still_sends_an_escort():
    game = game_with(sailing(at="Mid-Atlantic", more="ships = 12") + '[[add.sides]]\nname = "Union"\nscores.prize = 1')
    assert any("to guard the wool fleet" in one.reason for one in suggest(game.turn(4).world, NORTH))


def test_the_admirals_make_for_a_convoy():
    game = game_with(sailing(at="Mid-Atlantic", more="ships = 12")).turn(4)
    for side, task in ((NORTH, "patrol"), (SOUTH, "raid")):
        assert any(a.order.task == task and "the wool fleet" in a.reason for a in suggest(game.world, side))


def test_an_escort_is_not_sent_for_coal_while_her_convoy_is_at_sea():
    game = at_sea().place("kearsarge", "equator", coal=0)
    (advice,) = (one for one in suggest(game.world, NORTH) if one.fleet == game.fleet("kearsarge").id)
    assert advice.order == Order("hold")


def test_the_seed_routes_each_convoy_and_a_historical_start_does_not():
    def routes(seed, **options):
        return tuple(convoy.area for convoy in begun(seed, **options).chart_rules.convoys.sailings)

    assert {routes(seed)[0] for seed in range(12)} == {"brazil", "equator"}
    assert routes(1, historical=True) == routes(2, historical=True)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (sailing(at="Atlantis"), r"convoys.sailings\[1\].*Atlantis"),
        (sailing(at="Mozambique Channel"), "no trade, so nobody can raid there"),
        (sailing() + sailing(turn=20), "a title of its own"),
        (sailing() + sailing("Another", turn=7), "The wool fleet may be in the same area then"),
        (sailing(more="ships = 0"), "ships"),
        (sailing() + "[variety]\n[ending]\nearly_lead = 20", "more than any secret aim"),
        ('owner = "France"\n' + sailing(), "convoys.owner.*France"),
    ],
)
def test_a_convoy_that_cannot_sail_is_named(text, complaint):
    with pytest.raises(BadContent, match=complaint):
        game_with(text)


def test_a_long_lead_waits_for_a_convoy_that_is_at_sea():
    game = game_with(sailing() + "[ending]\nearly_from = 5").turn(4)
    assert give(game, NORTH, 100).turn(2).world.phase == "orders"
    assert game.turn().world.phase == "over"


def test_a_shorter_or_smaller_campaign_keeps_only_the_convoys_that_fit():
    rules = own_file('turns = 36\nonly_areas = ["Azores", "Channel", "Mid-Atlantic", "Equator"]\n[convoys]')
    kept = [(one.title, one.area) for one in rules.definition.chart_rules.convoys.sailings]
    assert kept == [("The coffee fleet", "equator"), ("The oil fleet", "azores")]
    assert not content("raider-short").definition.chart_rules.convoys


@pytest.mark.parametrize(("turn", "lead", "is_over"), [(29, 200, False), (30, 89, False), (30, 90, True)])
def test_from_turn_30_a_lead_of_90_wins_at_once(turn, lead, is_over):
    game = Game()
    game.draft.put(replace(game.world.state, turn=turn))
    for fleet in game.world.sailing_fleets():
        game.draft.put(replace(fleet, order=Order("hold")))
    # The Union will score 1 for the turn.
    give(game, SOUTH, lead + 1)
    assert early_end(game.view(NORTH)).startswith(f"{lead + 1} behind: 90 ends it")
    assert (game.turn().world.turn_state.phase == "over") == is_over
    if is_over:
        assert judgement(game.view()).sequel.startswith("It ends early, on a lead of 90 before secret aims.")
