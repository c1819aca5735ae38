"""The rules under "Captains" in the help, with loaded dice."""

from dataclasses import replace

import pytest

from campaign.ai import admirals
from campaign.ai.plans import fitness_of
from campaign.core.errors import Illegal
from campaign.core.ledger import WOUND, Entry
from campaign.play.fights import Fight
from campaign.theatre.model.definition.captain import TRAITS
from campaign.theatre.model.standing.influences import influences, weak_scars
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.roster import captains
from tests.theatre.turn.test_contact import chased, in_sight
from tests.theatre.worlds import Game

ESCAPED = {"status": "left", "place": "N"}


def with_trait(ship, *traits, game=None):
    game = game or Game()
    game.draft.put(replace(game.world.captain_of(ship), traits={trait: TRAITS[trait] for trait in traits}))
    return game


def semmes(game):
    return game.world.captains["semmes"]


@pytest.mark.parametrize("campaign", ["raider", "raider-short", "madasahatta"])
def test_every_warship_has_a_captain_with_one_trait_and_nothing_else_has(campaign):
    world = Game(campaign).turn(15).world
    for ship in world.ships.values():
        captain = world.captain_of(ship.id)
        assert bool(captain) == (ship.role == "warship")
        if captain:
            assert (captain.name, len(captain.traits), captain.invented) == (ship.captain, 1, campaign == "madasahatta")


@pytest.mark.parametrize(("hunter", "quarry", "lowest"), [((), (), 5), ((), ["elusive"], 6), (["hunter"], (), 4)])
def test_an_elusive_captain_is_harder_to_find_and_a_hunter_finds_more(hunter, quarry, lowest):
    for face in (lowest - 1, lowest):
        game = with_trait("kearsarge", *hunter, game=with_trait("alabama", *quarry))
        game.place("kearsarge", "azores").order("kearsarge", "patrol").turn(search=face)
        assert (game.world.turn_state.phase == "contact") == (face == lowest)


def test_a_driver_adds_one_in_a_chase_on_either_side():
    assert not chased(3, 3, game=with_trait("alabama", "driver")).world.engagements
    assert chased(4, 3, game=with_trait("kearsarge", "driver")).world.engagements


def test_a_shipwrights_patches_hold():
    for traits, weak in (((), ("rigging",)), (["shipwright"], ())):
        game = with_trait("alabama", *traits).place("alabama", "azores", scars=("rigging",))
        assert weak_scars(game.world, game["alabama"]) == weak


def test_a_diplomat_may_stay_a_turn_longer_and_is_then_interned_with_her():
    game = with_trait("alabama", "diplomat").order("alabama", "put in", "fayal").turn(3)
    assert game["alabama"].fate == "afloat"
    assert (game.turn()["alabama"].fate, semmes(game).status) == ("interned", "interned")


def test_a_bold_captain_adds_one_to_initiative():
    sides = chased(1, 1, game=with_trait("alabama", "bold")).engagement.setup.sides
    assert {side.id: side.initiative for side in sides} == {"union": 0, "confederacy": 1}


def test_ships_in_company_count_one_bold_captain():
    game = with_trait("tuscarora", "bold", game=with_trait("kearsarge", "bold"))
    game = chased(1, 1, game=game.place("tuscarora", "brazil").order("tuscarora", "patrol"))
    assert [side.initiative for side in game.engagement.setup.sides] == [1, 0]


def after_casualties(face, **alabama):
    game = chased(1, 1)
    game.draft.faces = {"casualty": face, "abandon_ship": 6}
    game.draft.enter(Entry("alabama", game.world.state.date, "casualties", -1, "test", kind=WOUND))
    return game.end_battle(alabama={**ESCAPED, "wounds": ("casualties",), **alabama})


def test_her_captain_is_unhurt_on_a_further_four():
    game = after_casualties(4)
    assert "Semmes, elusive" in influences(game.world, game["alabama"])
    assert semmes(game).actions == 1


def test_on_a_further_five_he_has_no_traits_for_four_turns():
    game = after_casualties(5).order("kearsarge", "hold")
    for _ in range(4):
        assert "Semmes, elusive" not in influences(game.world, game["alabama"])
        game.turn()
    assert "Semmes, elusive" in influences(game.world, game["alabama"])
    assert "Semmes is back on the deck of Alabama" in game.news("confederacy")


def test_on_a_further_six_he_is_killed_and_an_invented_officer_takes_over_unknown_to_the_enemy():
    game = after_casualties(6)
    successor = game.world.captain_of("alabama")
    assert (semmes(game).status, successor.invented, len(successor.traits)) == ("killed", True, 1)
    assert game["alabama"].captain == successor.name
    assert game.view("union").known("alabama").captain == "Semmes"
    assert not any(successor.name in news or "killed" in news for news in game.news("union"))


def sunk(face):
    game = chased(1, 1)
    game.draft.faces = {"abandon_ship": face}
    return game.end_battle(alabama={"status": "sunk", "hull": 0})


@pytest.mark.parametrize(("face", "status"), [(1, "killed"), (2, "prisoner")])
def test_when_she_sinks_he_may_drown_or_be_taken(face, status):
    game = sunk(face)
    assert (semmes(game).status, game["shenandoah"].captain) == (status, "Waddell")


def test_picked_up_he_is_given_the_next_ship_and_her_own_captain_waits():
    game = sunk(3)
    assert (semmes(game).ship, game["shenandoah"].captain, game["alabama"].captain) == (
        "shenandoah",
        "Semmes",
        "Semmes",
    )
    assert game.world.captains["waddell"].status == "ashore"


def test_he_is_taken_with_his_ship_and_the_prize_gets_a_captain_of_her_new_side():
    game = chased(1, 1).end_battle(alabama={"status": "struck", "hull": 2})
    assert (semmes(game).status, game.world.captain_of("alabama").side) == ("prisoner", "union")
    assert game.view("union").captain_of("alabama").name == game["alabama"].captain != "Semmes"
    assert game.view("confederacy").known("alabama").captain == ""


def test_twenty_merit_earns_the_pick_of_two_traits():
    game = Game()
    game.draft.put(replace(semmes(game), actions=4, prizes=3))
    game.order("alabama", "raid").turn(raid=1)
    assert not semmes(game).offer
    offer = semmes(game.turn(raid=4)).offer
    assert (semmes(game).prizes, len(offer), "elusive" in offer) == (8, 2, False)
    with pytest.raises(Illegal):
        captains.pick_trait(game.draft, "semmes", "elusive")
    captains.pick_trait(game.draft, "semmes", picked := admirals.second_trait(game.view("confederacy"), semmes(game)))
    assert (list(semmes(game.turn(raid=4)).traits), semmes(game).offer) == (["elusive", picked], {})


def test_an_enemy_captain_is_known_only_from_a_battle_and_then_only_by_name_and_traits():
    game = Game()
    game.draft.put(replace(semmes(game), prizes=5))
    view = in_sight(game).view("union")
    assert (view.known("alabama").captain, view.captain_of("alabama"), "semmes" in view.captains) == ("", None, False)
    game.choose(confederacy="run", union="fight").end_battle(alabama=ESCAPED)
    met = game.view("union").captain_of("alabama")
    assert (met.name, list(met.traits), met.prizes) == ("Semmes", ["elusive"], 0)


def test_two_captains_change_places_only_in_one_area():
    game = Game()
    with pytest.raises(Illegal, match="one area"):
        captains.move(game.draft, game.view("union"), "winslow", "tuscarora")
    captains.move(game.draft, game.place("kearsarge", "channel").view("union"), "winslow", "tuscarora")
    assert (game["tuscarora"].captain, game["kearsarge"].captain) == ("Winslow", "Craven")
    with pytest.raises(Illegal, match="own side"):
        captains.move(game.draft, game.view(), "winslow", "alabama")


def test_a_captain_ashore_joins_a_ship_only_in_harbour():
    game = sunk(3)
    with pytest.raises(Illegal, match="only in harbour"):
        captains.move(game.draft, game.view("confederacy"), "waddell", "shenandoah")
    captains.move(game.draft, game.place("shenandoah", "cadiz").view("confederacy"), "waddell", "shenandoah")
    assert (game["shenandoah"].captain, semmes(game).status) == ("Waddell", "ashore")


def test_his_traits_go_into_battle_by_name():
    game = chased(1, 1)
    kearsarge = next(
        ship for ship in Fight.of(game.world, game.engagement).battle.setup.ships if ship.id == "kearsarge"
    )
    assert kearsarge.modifiers == (("Winslow, gunner", "first volley", 1),)


def test_the_admiral_takes_a_lame_raider_to_be_in_more_danger_and_an_elusive_one_in_less():
    def exposure(game):
        return fitness_of(game.view("confederacy"), game.fleet("alabama")).exposure

    lame = with_trait("alabama").place("alabama", "azores", damage={"funnel": 1})
    assert exposure(Game()) < exposure(with_trait("alabama")) == 1 < exposure(lame)


def test_a_mission_is_credited_to_the_captains_who_are_there():
    game = Game("madasahatta")
    survey = next(n for n, card in enumerate(game.world.chart_rules.missions) if card.title == "Survey the Upper Wey")
    game.draft.put(replace(game.world.side_states["britain"], missions=(Mission(survey, due=6),)))
    world = game.place("heron", "upper-wey").turn(2).world
    assert [world.captain_of(ship).merit(world.chart_rules.captains) for ship in ("heron", "thrush")] == [3, 0]


def test_losing_his_ship_earns_him_no_trait():
    game = chased(1, 1)
    game.draft.put(replace(semmes(game), prizes=19))
    assert not semmes(game.end_battle(alabama={"status": "struck", "hull": 2})).offer
