"""Several sides, and several commanders to a side. The expected values are from the help page "powers"."""

from dataclasses import replace

import pytest

from campaign.core.errors import Illegal
from campaign.core.ledger import Entry
from campaign.rules.battle import Standing, Verdict
from campaign.theatre.battles.engagements import conclude
from campaign.theatre.model.records import UMPIRE
from campaign.theatre.model.standing.score import leader, score_of
from campaign.theatre.model.turn_state import Order
from campaign.theatre.roster import fleets
from campaign.theatre.turn import orders, powers, sequence, signals
from campaign.theatre.turn.meetings.aftermath import after_battle
from tests.theatre.worlds import Game

SOUTH, EAST, MALEESH = "britain-south", "germany-east", "port-maleesh"


def club(**relations):
    """Every fleet is told to hold, so that only those which a test moves can meet."""
    game = Game("madasahatta-club")
    for pair, relation in relations.items():
        powers.set_relation(game.draft, *pair.replace("maleesh", MALEESH).split("_"), relation)
    for fleet in game.world.sailing_fleets():
        game.draft.put(replace(fleet, order=Order("hold")))
    return game


def meet(game, *ships, at="upper-wey"):
    """On a river, enemies always find each other."""
    for ship in ships:
        game.place(ship, at)
    return game.turn()


def told(game, player, words):
    return [text for text in game.news(player) if words in text]


def test_a_commander_has_only_his_own_ships_and_a_hidden_fleet_is_known_to_nobody_else():
    game = club()
    east, north = game.view(EAST), game.view("germany")
    assert {ship for ships in east.squadrons.values() for ship in (s.id for s in ships)} == {
        "jaguar",
        "habicht",
        "kingani",
    }
    assert "jaguar" in north.strangers and "jaguar" not in north.ships
    assert [player for player in game.world.players if game.view(player).known("kingani")] == [EAST]


def test_a_turn_waits_for_every_commander():
    game = club()
    for player in game.world.players.keys() - {EAST}:
        sequence.seal_orders(game.draft, player)
    assert (game.proceed().world.turn, game.world.unready()) == (1, [EAST])
    sequence.seal_orders(game.draft, EAST)
    assert game.proceed().world.turn == 2


def test_a_partner_hears_of_a_doing_after_the_delay_of_its_area():
    game = club().place("habicht", "reef-passage").order("habicht", "put in", "turtle-cay").turn()
    news = "Habicht puts in at Turtle Cay"
    assert (told(game, EAST, news), told(game, "germany", news)) == ([news], [])
    game.turn()
    assert told(game, "germany", news) == [f"From East: {news}"]
    assert not any(told(game, player, news) for player in ("britain", "france", MALEESH))


def test_a_partners_position_comes_a_turn_later_than_news_would():
    game = club().place("jaguar", "maleesh-roads").turn()
    assert game.view("germany").strangers["jaguar"].area == "east-cape"
    assert game.turn().view("germany").strangers["jaguar"].area == "maleesh-roads"


def test_a_letter_takes_the_delay_of_its_writers_area_and_reaches_its_reader_alone():
    game = club().place("surprise", "north-shore")
    assert signals.write_letter(game.draft, "france", EAST, "Keep  out of\nthe Bight") == 3
    assert not told(game.turn(), EAST, "Bight")
    assert told(game.turn(), EAST, "Keep out") == ["Letter from France: Keep out of the Bight"]
    assert [player for player in game.world.players if told(game, player, "Keep out")] == [EAST, "france"]


def test_only_the_senior_has_the_offer_and_a_junior_reads_the_books_as_they_were_cabled():
    game = club()
    state = game.world.side_states["germany"]
    game.draft.put(replace(state, funds=state.funds + 50))
    junior = game.view(EAST)
    assert state.mission_book.offer and not junior.side_states["germany"].mission_book.offer
    assert (junior.own_sides, junior.side_states["germany"].funds) == ([], state.funds)
    assert game.turn().view(EAST).side_states["germany"].funds >= 50


def test_fleets_of_two_commanders_cannot_be_joined():
    game = club().place("jaguar", "hansahafen")
    with pytest.raises(Illegal, match="same commander"):
        fleets.join(game.draft, ["jaguar"], game["bussard"].fleet)


def test_neutrals_pass_and_see_each_other_unless_one_lies_low():
    game = meet(club(), "najma", "heron")
    assert game.world.turn == 2
    assert told(game, MALEESH, "Heron") == ["Heron (Britain) sighted, Upper Wey"]
    game = club().place("heron", "upper-wey").order("heron", "lie low").place("najma", "upper-wey").turn()
    assert told(game, SOUTH, "Najma") and not game.view(MALEESH).known("heron")


def test_a_yard_or_station_is_open_to_allies_alone_and_a_change_turns_a_guest_out():
    game = club().place("surprise", "sultan-s-dockyard").order("scorpion", "put in", "ogopogo-customs")
    view, fleet = game.view("france"), game.fleet("surprise")
    tasks = [task for area in view.chart.areas for task in orders.tasks_at(view, fleet, area)]
    holders = {name: {view.holder(harbour) for task, harbour in tasks if task == name} for name in ("put in", "attack")}
    assert holders == {"put in": {"", "france", MALEESH}, "attack": {"britain"}}
    powers.set_relation(game.draft, "france", MALEESH, "neutral")
    assert (game.fleet("surprise").harbour, game.fleet("scorpion").order) == (None, Order())


def test_a_free_port_interns_strangers_but_not_the_ships_of_its_own_power():
    game = club().place("nasr", "port-maleesh").place("surprise", "port-maleesh")
    game.turn(game.world.chart_rules.numbers.interned_after + 2)
    assert (game["nasr"].fate, game["surprise"].fate) == ("afloat", "interned")


def allied_battle():
    game = meet(club(france_germany="hostile"), "najma", "scorpion", "kingani", at="lower-ogopogo")
    (contact,) = game.world.turn_state.contacts
    return game.choose(**{contact.camp_of("france"): "fight", "germany": "fight"})


def test_allies_share_a_camp_and_only_those_who_are_in_a_battle_see_it():
    game = allied_battle()
    camps = {ship.id: ship.side for ship in game.engagement.setup.ships}
    assert camps["najma"] == camps["scorpion"] != camps["kingani"]
    assert set(game.engagement.setup.sides[camps["najma"]].name.split(" and ")) == {"France", "Port Maleesh"}
    assert [p for p in game.world.players if game.view(p).engagements] == [EAST, "france", MALEESH]


@pytest.mark.parametrize(("victor", "side"), [("najma", MALEESH), ("scorpion", "france")])
@pytest.mark.parametrize("fate", ["captured", "sunk"])
def test_a_ship_is_lost_to_the_ally_who_hurt_her_most(victor, side, fate):
    game = allied_battle()
    battle, hull = game.engagement, game.view().hull(game["kingani"])
    other, lost = {"najma": "scorpion", "scorpion": "najma"}[victor], hull - (fate == "captured")
    blows = [(victor, lost - 1), (other, 1)]
    entries = [Entry("kingani", battle.date, "hull", -n, "gunfire", attacker=by) for by, n in blows]
    ends = [
        Standing({"hull": lost}, fate, fate, False) if ship.id == "kingani" else Standing({}, "afloat", "", True)
        for ship in battle.setup.ships
    ]
    after_battle(game.draft, conclude(game.draft, battle, entries, ends, Verdict(1, "test")))
    game.proceed()
    assert game["kingani"].side == (side if fate == "captured" else "germany")
    for relation in ("neutral", "allied"):
        assert {key for key in game.world.sides if score_of(game.view(), key).ships} == {side}
        powers.set_relation(game.draft, side, "germany", relation)


def test_of_three_enemies_the_two_with_most_hull_fight_and_the_third_stands_off():
    game = meet(club(france_germany="hostile"), "gannet", "jaguar", "scorpion", at="lower-ogopogo")
    hulls = {ship: game.view().hull(game[ship]) for ship in ("gannet", "jaguar", "scorpion")}
    assert hulls["scorpion"] < min(hulls["gannet"], hulls["jaguar"])
    assert [(met.player, met.theirs) for met in game.view().encounters] == [(SOUTH, ("jaguar",)), (EAST, ("gannet",))]
    assert told(game, "france", "Scorpion stands off") and not game.view("britain").encounters


def test_a_person_leads_his_camp_before_the_computer_does():
    game = club()
    powers.set_player(game.draft, "germany", "easy")
    meet(game, "schwalbe", "kingani", "heron", at="lower-ogopogo")
    assert {met.player for met in game.view().encounters} == {SOUTH, EAST}
    assert game.choose(britain="fight", germany="fight").engagement.players == ("person", "person")


def test_a_chase_is_known_only_to_those_who_were_there_until_their_friends_hear():
    game = meet(club(), "heron", "kingani").choose(britain="run", germany="run")
    heard = lambda: [player for player in game.world.players if told(game, player, "sheer off")]  # noqa: E731
    assert heard() == [SOUTH, EAST]
    game.place("heron", "wey-landing").turn()
    assert heard() == ["britain", SOUTH, "germany", EAST]


def test_an_interest_pays_by_who_is_there_and_then_rests():
    game = club()
    interests = game.world.chart_rules.interests
    alone, in_company = interests["france"].areas["west-coast"]
    game.place("surprise", "west-coast").place("najma", "upper-ogopogo").place("melik", "upper-ogopogo").turn()
    points = {side: state.points for side, state in game.world.side_states.items()}
    # Thrush lies at Westwatch, in sight. Melik keeps the Sultan's merchants at home.
    assert (points["france"], points[MALEESH]) == (in_company, 0) and alone < in_company
    game.place("thrush", "port-surrey").turn(interests["france"].again_after)
    assert game.world.side_states["france"].points == in_company
    assert game.turn().world.side_states["france"].points == in_company + alone


def test_the_others_play_on_when_one_of_several_concedes():
    game = club()
    game.draft.put(replace(game.world.side_states["france"], points=99))
    game.draft.put(replace(game.world.side_states[MALEESH], points=50))
    sequence.concede(game.draft, "france")
    assert (game.world.turn_state.phase, leader(game.view(UMPIRE))) == ("orders", MALEESH)
