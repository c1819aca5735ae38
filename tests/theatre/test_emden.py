"""The campaign of 1914, which is data alone, and the missions and words that it needs under fleet rules."""

import pytest

from campaign.ai import spending
from campaign.content.campaign.decks import our_cards
from campaign.content.library import Library
from campaign.content.reading import BadContent
from campaign.core.dice import generator
from campaign.play.fights import Fight
from campaign.rules.shared.fleet.outlook import Outlook
from campaign.service.home import turns
from campaign.theatre.roster import captains
from campaign.theatre.turn.meetings import contacts
from campaign.theatre.turn.missions import dealing
from campaign.theatre.views.ship_status import if_met_choices
from tests.helpers import content, new_save
from tests.theatre.worlds import Game

RULES = content("emden").definition.chart_rules


def test_its_deck_is_whole_and_says_what_is_invented():
    cards = RULES.deck.cards
    assert [card.title for card in our_cards("emden")] == [card.title for card in cards]
    assert all(card.invented != bool(card.history) and card.story for card in cards)
    assert all(sum(card.side in ("", side) for card in cards) >= 18 for side in RULES.scores)


def test_only_traits_that_tell_under_its_rules_are_dealt():
    traits = captains.traits_in_play(Game("emden").world)
    assert set(traits) == {"elusive", "hunter", "driver", "shipwright", "diplomat", "bold", "gunner", "thrifty"}
    assert {ship.trait for arrival in RULES.arrivals for ship in arrival.ships} <= set(traits)


def test_every_move_burns_coal_and_a_raider_that_is_short_sends_for_a_collier():
    game = Game("emden").place("emden", "off-sumatra", coal=6).order("emden", "hold", "ceylon").turn()
    assert game["emden"].coal == 5
    assert spending.purchase(game.view("germany"), generator(1)).reason == "she will soon need coal"


def test_a_contact_offers_neither_aiming_high_nor_a_gun_overboard():
    game = Game("emden").place("yarmouth", "off-sumatra").order("yarmouth", "patrol").turn(search=6)
    for view in map(game.view, ("allies", "germany")):
        assert contacts.stances_open(view, view.encounters[0]) == ["fight", "run"]
        assert list(if_met_choices(view)) == [None, "fight", "run", "judge"]


@pytest.mark.parametrize(
    ("title", "shore", "fort", "under_way", "terms"),
    [
        ("Wreck the cable station", "E", True, False, "Destroy Cable Station before dark."),
        ("Raid Penang at dawn", "E", False, False, "Sink Zhemchug before dark."),
        ("Take an Admiralty collier", None, False, True, "before she gets away to the north."),
    ],
)
def test_a_mission_borrows_a_fleet_set_up(title, shore, fort, under_way, terms):
    game, number = Game("emden"), [card.title for card in RULES.missions].index(title)
    dealing.give(game.draft, dealing.fresh(game.world, number))
    battle = game.place("emden", RULES.missions[number].area).order("emden", "do the mission").turn().engagement
    charge = next(ship for ship in battle.setup.ships if ship.name == RULES.missions[number].cast[0].name)
    assert (battle.setup.ground.shore, battle.setup.ground.nightfall) == (shore, 8)
    assert (charge.fort, charge.start.under_way, terms in battle.briefing) == (fort, under_way, True)


@pytest.mark.parametrize(("hampshire", "breaks_off"), [("cocos", True), ("singapore", False)])
def test_a_raider_gives_up_a_mission_when_a_stronger_ship_joins_in(hampshire, breaks_off):
    game, number = Game("emden"), [card.title for card in RULES.missions].index("Wreck the cable station")
    dealing.give(game.draft, dealing.fresh(game.world, number))
    game.place("emden", "cocos").order("emden", "do the mission")
    game.place("hampshire", hampshire).order("hampshire", "patrol").turn()
    fight = Fight.of(game.world, (game.choose(allies="fight") if breaks_off else game).engagement)
    emden = fight.battle.ids.index("emden")
    assert Outlook(fight.battle, fight.position, emden).running == breaks_off


MISSION = """
[[add.sides]]
name = "Allies"
[[add.sides.missions]]
title = "See her through"
kind = "{}"
at = "Cocos"
deadline = 4
reward = 1
charge = {{ name = "Trooper", class = "CL", speed = 4 }}
against = [{{ name = "Wolf", class = "CL", speed = 4, guns = "2 CL" }}]
"""


def based_on_it(folder, text):
    (folder / "mine.toml").write_text(f'kind = "campaign"\nbased_on = "emden"\n{text}', encoding="utf-8")
    return Library(folder).load("mine")


def test_an_escort_must_break_through_to_the_north(tmp_path, monkeypatch):
    campaign = based_on_it(tmp_path, "[layouts]" + MISSION.format("escort"))
    monkeypatch.setattr("tests.theatre.worlds.content", lambda name: campaign)
    game = Game().place("yarmouth", "cocos")
    number = [card.title for card in game.world.chart_rules.missions].index("See her through")
    dealing.give(game.draft, dealing.fresh(game.world, number))
    setup = game.order("yarmouth", "do the mission").turn().engagement.setup
    assert game.engagement.briefing.startswith("Allies' mission: Get Trooper out by the north edge")
    north = {ship.name: ship.start.at[1] for ship in setup.ships}
    assert (setup.sides[0].exits, north["Trooper"] < north["Wolf"]) == (("N",), True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[layouts]" + MISSION.format("rescue"), "A mission to rescue cannot be fought under the jutland-table rules"),
        ("[layouts]\nfog_in = 2", "have no lay-outs. Leave the table empty"),
        ('[prizes]\nfate = "scuttled"', "prizes.fate"),
    ],
)
def test_what_fleet_rules_cannot_do_is_refused(tmp_path, text, message):
    with pytest.raises(BadContent, match=message):
        based_on_it(tmp_path, text)


def test_a_whole_game_is_saved_and_told_in_the_words_of_1914(cli, tmp_path):
    session = new_save("emden", play=None)
    turns.advance(session, 20, auto=True)
    assert session.world.turn_state.phase == "over"
    cli("check", session.path)
    cli("export", session.path, "report", "--to", tmp_path / "story.md")
    story = (tmp_path / "story.md").read_text(encoding="utf-8") + cli("history", session.path, "emden")
    assert ("£" in story, "$" in story, "burnt by" in story, "Emden burns" in story) == (True, False, False, False)
