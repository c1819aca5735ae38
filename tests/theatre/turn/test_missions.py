"""Missions on the board, offers, the land war and lay-outs, as the help gives them."""

from dataclasses import replace

import pytest

from campaign.core.dice import SeededDice, TypedDice
from campaign.core.errors import Illegal
from campaign.play.fights import Fight
from campaign.play.turn_loop import suggest
from campaign.rules.games.ironclad.combat.targets import targets_of
from campaign.rules.games.ironclad.commander.outlook import prospects
from campaign.rules.games.ironclad.model.position import Fire, Move
from campaign.rules.setup import Situation
from campaign.theatre.battles.engagements import line_up
from campaign.theatre.model.definition.deck import Dealt
from campaign.theatre.model.records import PERSON
from campaign.theatre.model.turn_state import Closed, MissionBook, Order
from campaign.theatre.turn.deck import choices
from campaign.theatre.turn.deck.dealing import deal_by_hand
from campaign.theatre.turn.meetings import waters
from campaign.theatre.turn.meetings.contacts import stances_open
from campaign.theatre.turn.missions import dealing, judging, land_war
from tests.theatre.worlds import Game, PlainGame

DHOW = "Stop a gun-runner in the Reef"
BEATEN, AWAY = {"status": "struck", "hull": 2}, {"status": "left", "place": "NE"}
# Each kind's title and reward, and an ending that wins it and one that loses it.
KINDS = {
    "intercept": (DHOW, 4, {"salama": BEATEN}, {"salama": AWAY}),
    "escort": ("Run stores up the Wey", 3, {"wey_belle": AWAY}, {"wey_belle": BEATEN}),
    "bombard": (
        "Silence the battery on Reef",
        4,
        {"riffspitze_battery": {"status": "silenced", "hull": 2}},
        {"thrush": {"status": "left", "place": "SW"}},
    ),
    "force": ("Force the boom at the Goldbach", 5, {"thrush": AWAY}, {"thrush": BEATEN}),
    "cut out": ("Cut out", 5, {"adelheid": BEATEN}, {"adelheid": {"status": "left", "place": "N"}}),
    "rescue": ("Tow off the mail", 5, {"surrey_castle": {"status": "left", "place": "S"}}, {"surrey_castle": BEATEN}),
}


def island(**rules):
    """With no cards and no offer open."""
    game = Game("madasahatta")
    definition = replace(game.world.definition, chart_rules=replace(game.world.chart_rules, **{"deck": None, **rules}))
    game.draft.world = replace(game.world, definition=definition)
    return game


def number(game, title):
    return next(n for n, card in enumerate(game.world.chart_rules.missions) if card.title.startswith(title))


def britain(game):
    return game.world.side_states["britain"]


def sent(title):
    game = island()
    dealing.give(game.draft, dealing.fresh(game.world, card := number(game, title)))
    return game.place("thrush", game.world.chart_rules.missions[card].area).order("thrush", "do the mission")


def end(game, **ships):
    """The winner is left to the battle's own terms."""
    fight = Fight.of(game.world, game.engagement)
    setup = game.engagement.setup
    states = [
        s._replace(**ships.get(c.id.replace("-", "_"), {}))
        for s, c in zip(fight.position.ships, setup.ships, strict=True)
    ]
    position = fight.position._replace(ships=tuple(states))
    winner = fight.battle.winner(fight.battle.standings(position._replace(phase="over")))
    fight.__dict__["position"] = position._replace(phase="over", winner=winner, reason="test")
    fight.enter_in(game.draft)
    return game.proceed()


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_a_battle_that_pays_only_for_a_win_and_leaves_no_ship_behind(kind):
    title, reward, win, loss = KINDS[kind]
    game = sent(title)
    ships, funds = set(game.world.ships), britain(game).funds
    card = game.world.chart_rules.missions[number(game, title)]
    assert card.kind == kind
    assert card.cast[0].name in game.turn().engagement.briefing
    end(game, **win)
    assert (britain(game).points, britain(game).funds, game.world.front) == (
        reward + 3 * card.push,
        funds + reward,
        card.push,
    )
    assert set(game.world.ships) == ships >= set(britain(game).sightings)
    assert game.fleet("thrush").order == Order()

    game = end(sent(title).turn(), **loss)
    assert (britain(game).points, britain(game).missions, game.world.front) == (-1, (), 0)


@pytest.mark.parametrize("kind", KINDS)
def test_the_computer_goes_to_each_kind_and_fights_it_out_by_dark(kind):
    game = sent(KINDS[kind][0])
    area = game.fleet("thrush").area
    game.draft.put(replace(game["gannet"], fleet=game["thrush"].fleet))
    orders = [advice.order for advice in suggest(game.world, "britain")]
    assert Order("do the mission") in orders or any(o.task == "do the mission" and o.route[-1] == area for o in orders)
    fight = Fight.of(game.world, game.turn().engagement).fought_out()
    assert fight.battle.verdict(fight.position)
    assert fight.position.turn <= 12


def heard_by_a_patrol():
    return sent(DHOW).place("jaguar", "reef-passage").order("jaguar", "patrol").turn()


def test_a_patrol_that_stands_off_from_a_mission_keeps_its_place_and_its_order():
    game = heard_by_a_patrol()
    (met,) = game.view("germany").encounters
    assert (stances_open(game.view("germany"), met), game.view("britain").encounters) == (["fight", "run"], [])
    battle = game.choose(germany="run").engagement
    assert ([ship.id for ship in battle.setup.ships], battle.players) == (["thrush", "salama"], (PERSON, "easy"))
    game.end_battle(salama=BEATEN)
    assert (game.fleet("jaguar").area, game.fleet("jaguar").order) == ("reef-passage", Order("patrol"))


def test_an_enemy_on_patrol_may_join_in_and_only_then_is_its_player_asked_to_fight():
    assert sent(DHOW).place("jaguar", "reef-passage").turn().engagement.players == (PERSON, "easy")
    battle = heard_by_a_patrol().choose(germany="fight").engagement
    assert ([ship.id for ship in battle.setup.ships], battle.players) == (["thrush", "jaguar", "salama"], (PERSON,) * 2)


def test_a_meeting_of_other_fleets_in_the_area_does_not_put_a_mission_off():
    game = sent(DHOW).place("jaguar", "reef-passage").place("racoon", "reef-passage").order("jaguar", "patrol")
    game.turn(**{f"search_{game.fleet('racoon').id}": 6})
    meeting, mission = game.world.turn_state.contacts
    assert set(meeting.fleets) == {game.fleet("jaguar").id, game.fleet("racoon").id}
    assert (mission.fleets, mission.mission is None) == ((game.fleet("thrush").id,), False)


def test_both_sides_can_fight_their_own_missions_in_one_area():
    game, cards = sent(DHOW), island().world.chart_rules.missions
    theirs = next(n for n, card in enumerate(cards) if card.title.startswith(DHOW) and card.side == "germany")
    dealing.give(game.draft, dealing.fresh(game.world, theirs))
    game.place("jaguar", "reef-passage").order("jaguar", "do the mission").turn()
    assert {battle.title for battle in game.world.engagements.values()} == {"Thrush v Salama", "Nyota v Jaguar"}


def test_a_stranded_ship_floats_off_on_3_and_only_with_a_friend_next_to_her():
    game = sent("Tow off the mail").turn()
    battle = Fight.of(game.world, game.engagement).battle
    tug, steamer, other = battle.opening().ships

    def aground(place, face):
        position = battle.opening()._replace(
            phase="move", waiting=(1, 0), ships=(tug._replace(place=place), steamer, other)
        )
        return battle.play(position, Move(1), TypedDice([face], spare=SeededDice(0))).ships[1].aground

    assert [aground("a1", 6), aground("b2", 2), aground("b2", 3)] == [True, True, False]


def test_the_order_is_refused_where_no_mission_waits():
    with pytest.raises(Illegal, match="No mission of yours is to be fought in West Coast"):
        island().order("thrush", "do the mission")


def test_taking_one_ends_the_offer_and_ignoring_it_costs_nothing():
    game = island()
    first, second, _ = britain(game).mission_book.offer
    dealing.take(game.draft, "britain", first.card)
    assert (britain(game).missions, britain(game).mission_book.offer) == ((first,), ())
    with pytest.raises(Illegal, match="not on offer"):
        dealing.take(game.draft, "britain", second.card)
    judging.give_up(game.draft, "britain", first.card)
    assert britain(game).points == -1

    game = island()
    assert [bool(britain(game.turn()).mission_book.offer) for _ in range(4)] == [True, False, False, True]
    assert (britain(game).points, britain(game).missions) == (0, ())


def possible(game, title):
    return dealing.can_be_done(game.view("britain"), dealing.fresh(game.world, number(game, title)))


def test_a_mission_needs_the_time_the_water_and_the_ships():
    game = island().place("gannet", "maleesh-roads")
    game.draft.put(replace(game.world.state, turn=25))
    assert possible(game, "Show the flag")
    game.draft.put(replace(game.world.state, turn=26))
    assert not possible(game, "Show the flag")
    assert possible(island(), "Survey the Upper Wey")
    assert not possible(island().hurt("melik", hull=6).hurt("heron", hull=6), "Survey the Upper Wey")
    assert not possible(island().hurt("surrey-trader", hull=9), "Take Ostkap")
    assert not possible(island(layouts=None), DHOW)


def test_without_offers_no_two_turn_mission_is_dealt_in_the_last_turn():
    game, dealt = PlainGame("madasahatta"), set()
    game.draft.put(replace(game.world.state, turn=26))
    for place in range(8):
        game.draft.put(replace(britain(game), missions=(), missions_dealt=place))
        dealing.deal_missions(game.draft)
        dealt |= {game.world.chart_rules.missions[mission.card].title for mission in britain(game).missions}
    assert dealt == {"Take Ostkap station", "Sink or take Jaguar"}


def offered(game, closed=()):
    game.draft.put(replace(britain(game), mission_book=MissionBook(closed=closed)))
    dealing.deal_missions(game.draft)
    return [game.world.chart_rules.missions[mission.card].title for mission in britain(game).mission_book.offer]


def test_an_offer_tells_nothing_of_the_enemy():
    moved = island().place("jaguar", "upper-ogopogo").place("bussard", "reef-passage").hurt("habicht", hull=5)
    assert offered(moved) == offered(island())


@pytest.mark.parametrize(("turn", "again"), [(9, False), (10, True)])
def test_a_mission_comes_round_again_after_a_rest(turn, again):
    game = island()
    game.draft.put(replace(game.world.state, turn=turn))
    battery = number(game, "Silence the battery on Reef")
    assert ("Silence the battery on Reef Point" in offered(game, (Closed(battery, 1, False),))) == again


def test_the_front_brings_on_each_mission_of_the_chain_and_a_station_goes_with_it():
    game, asked = island(), []
    for _ in range(3):
        asked.append(offered(game)[0].split()[0])
        land_war.push(game.draft, "britain", 1)
    assert asked == ["Silence", "Tow", "Force"]
    land_war.push(game.draft, "britain", 5)
    assert (game.world.front, britain(game).points, game.world.holder("goldfurt")) == (3, 9, "britain")
    land_war.push(game.draft, "britain", -1)
    assert (game.view("germany").front, game.world.holder("goldfurt")) == (2, "germany")
    assert britain(game).points_heard_of == {"germany": 3}


@pytest.mark.parametrize(("title", "front", "held"), [("The coast road", 0, 1), ("The hill road", 1, 0)])
def test_a_card_gives_a_mission_or_moves_the_front(title, front, held):
    game = Game("madasahatta")
    card = next(n for n, card in enumerate(game.world.chart_rules.deck.cards) if card.title == title)
    deal_by_hand(game.draft, "britain", Dealt(card, "", ""))
    choices.answer(game.draft, "britain", 0)
    assert (game.world.front, len(britain(game).missions)) == (front, held)


def test_a_place_keeps_its_ground_and_the_seed_varies_it():
    def ground(world, area="west-coast"):
        return waters.laid_out(world, Situation(), area).terrain

    world = island().world
    assert ground(world) == ground(replace(world, state=replace(world.state, turn=9)))
    assert len({ground(replace(world, seed=seed)).note for seed in range(20)}) > 3
    assert not any(ground(replace(Game().world, seed=seed), "mid-atlantic").note for seed in range(5))


def test_no_ground_lies_on_a_start_or_closes_an_exit():
    world = island().world
    layouts, setup = (
        world.chart_rules.layouts,
        line_up(world, [world.ships[s] for s in ("thrush", "jaguar", "habicht")]),
    )
    for kind in ("meeting", "running fight", "break-out", "at anchor", "station"):
        for river in (False, True):
            plain = world.rules.arrange(setup, Situation(kind, river=river))
            for name in layouts.choices["river" if river else kind]:
                laid = world.rules.arrange(setup, Situation(kind, river=river, terrain=layouts.waters[name]))
                assert laid.ships == plain.ships, (kind, name)
                assert not {"a1", "c3"} & {*laid.ground.land, *laid.ground.booms}, (kind, name)


@pytest.mark.parametrize(("light", "needs"), [("day", [4, 5]), ("dusk", [4, 6]), ("fog", [4, None])])
def test_fog_and_dusk_change_what_a_gun_needs(light, needs):
    world = island().world
    setup = world.rules.arrange(line_up(world, [world.ships["thrush"], world.ships["jaguar"]]), Situation(light=light))
    battle, found = world.rules.begin(setup), []
    for place in ("b2", "c2"):
        ships = [s._replace(place=at, heading=0) for s, at in zip(battle.opening().ships, ("a2", place), strict=True)]
        aim = targets_of(battle.scene, ships, 0).get(1)
        order = aim and Fire(0, tuple(1 if dice else None for dice in aim.dice))
        found.append(order and prospects(battle.scene, ships, order)[0].need)
    assert found == needs
    assert (light in battle.remark.lower()) == (light != "day")
