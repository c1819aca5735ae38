"""Events with a choice: each condition and effect, on cards written for the purpose, and how they are dealt."""

import tomllib
from dataclasses import replace

import pytest

from campaign.ai import cards as admiral
from campaign.content.campaign.based_on import laid_over
from campaign.content.campaign.decks import our_cards
from campaign.content.campaign.file import read_campaign
from campaign.content.reading import BadContent, Problems
from campaign.core.errors import Illegal
from campaign.play.if_met import advised, meet_as_ordered
from campaign.service.menu import new_game
from campaign.theatre.model.definition.deck import Dealt
from campaign.theatre.model.standing.funds import change_funds
from campaign.theatre.model.turn_state import RUNNING
from campaign.theatre.turn import intelligence
from campaign.theatre.turn.deck import choices, dealing
from campaign.theatre.turn.deck.terms import Case
from tests.helpers import LIBRARY, content
from tests.theatre.worlds import Game, LoadedDraft

SOUTH, NORTH = "confederacy", "union"


def card(title="A", when="", first="", more="", side="Confederacy"):
    return f"""
        [[deck.cards]]
        title = "{title}"
        side = "{side}"
        text = "It befalls {{ship}}."
        when = {{ {when} }}
        {more}
        choices = [{{ label = "Yes", {first or "then = {}"} }}, {{ label = "No" }}]
    """


def campaign_with(*cards, base="raider", top=""):
    own = tomllib.loads(f"{top}\n[contact]\n[captains]\n[funds]\n[neutrals]\n[deck]\nuse = []\n{''.join(cards)}")
    return read_campaign("mine", laid_over(LIBRARY.find(base).data, own), Problems("mine"), LIBRARY.catalogue)


def game_with(*cards, **keys):
    game = Game.__new__(Game)
    game.draft = LoadedDraft(new_game.found(campaign_with(*cards, **keys), new_game.NewGameOptions(seed=1)).world)
    return game


def state(game, side=SOUTH):
    return game.world.side_states[side]


def amend(game, side=SOUTH, **changes):
    game.draft.put(replace(state(game, side), **changes))


def can_be_dealt(game, number=0, side=SOUTH):
    return bool(list(dealing.cases(game.view(side), game.world.chart_rules.deck.cards[number])))


def play(game, choice=0, number=0, ship="alabama", **faces):
    game.draft.faces = faces
    dealing.deal_by_hand(game.draft, game[ship].side, Dealt(number, ship))
    return choices.answer(game.draft, game[ship].side, choice)


def with_effects(effects, *others):
    return game_with(card(first=f"then = {{ {effects} }}"), *others)


def see(game, ship, where):
    game.place(ship, where)
    intelligence.sight(game.draft, game.fleet(ship).area, [game[ship]], closely=True)


@pytest.mark.parametrize(
    ("when", "bring_about"),
    [
        ("turns = [2, 2]", lambda game: game.turn()),
        ("dates = [1862-09-10, 1862-09-20]", lambda game: game.turn()),
        ('at = ["Brazil", "Nassau"]', lambda game: game.place("alabama", "nassau")),
        ('where = "port"', lambda game: game.place("alabama", "fayal")),
        ('ship = "Florida"', lambda game: game.turn(9)),
        ('state = ["damaged", "alone"]', lambda game: game.hurt("alabama", hull=1)),
        ('state = "short of coal"', lambda game: game.place("alabama", "azores", coal=3)),
        ('wound = "funnel"', lambda game: game.hurt("alabama", funnel=1)),
        ('order = "raid"', lambda game: game.order("alabama", "raid")),
        ("alarm = 2", lambda game: amend(game, alarms={"azores": (2, 1)})),
        ('enemy = "here"', lambda game: see(game, "kearsarge", "azores")),
        ('war = "ahead"', lambda game: amend(game, points=1)),
        ("prizes = 3", lambda game: amend(game, prizes={"azores": 2, "brazil": 1})),
        ("enemy_points = 2", lambda game: amend(game, points_heard_of={NORTH: 2})),
        ("prisoners = 2", lambda game: game.place("alabama", "azores", prisoners=2)),
        ("goodwill = { France = [-2, -1] }", lambda game: amend(game, goodwill={"France": -1})),
    ],
)
def test_a_card_waits_for_its_condition(when, bring_about):
    game = game_with(card(when=when))
    assert not can_be_dealt(game)
    bring_about(game)
    assert can_be_dealt(game)
    assert not can_be_dealt(game, side=NORTH)


def test_the_rains_and_a_station_are_conditions():
    whens = {"A": "rains = false", "B": "rains = true", "C": 'holds = "Westwatch"', "D": 'holds = "Ostkap"'}
    game = game_with(*(card(title, when, side="Britain") for title, when in whens.items()), base="madasahatta")
    assert [can_be_dealt(game, number, "britain") for number in range(4)] == [True, False, True, False]


@pytest.mark.parametrize(("choice", "face", "follows"), [(0, 4, True), (0, 3, False), (1, 4, False)])
def test_a_card_can_turn_on_an_earlier_choice_and_its_roll(choice, face, follows):
    earlier = '{ card = "A", choice = "Yes", roll = "won" }'
    game = game_with(
        card(first="on = 4, win = { points = 1 }"), card("B", f"after = {earlier}"), card("C", f"unless = {earlier}")
    )
    play(game, choice, card=face)
    assert (can_be_dealt(game, 1), can_be_dealt(game, 2)) == (follows, not follows)


@pytest.mark.parametrize(
    ("effect", "measure", "change"),
    [
        ("points = -3", lambda game: state(game).points, -3),
        ("funds = -2", lambda game: state(game).funds, -2),
        ("goodwill = { France = 4 }", lambda game: state(game).goodwill.get("France", 0), 2),
        ("goodwill = 1", lambda game: state(game).goodwill.get("Portugal", 0), 1),
        ("coal = -3", lambda game: game["alabama"].coal, -3),
        ("coal = 9", lambda game: game["alabama"].coal, 3),
        ("hull = 5", lambda game: game.view().hull(game["alabama"]), 1),
        ("hull = -20", lambda game: game.view().hull(game["alabama"]), -4),
        ('wound = "funnel"', lambda game: game["alabama"].damage.get("funnel", 0), 1),
        ('repair = "patch"', lambda game: game["alabama"].scars.count("rigging"), 1),
        ('repair = "mend"', lambda game: len(game["alabama"].damage) + len(game["alabama"].scars), -1),
        ('repair = "clean"', lambda game: game["alabama"].cleaned, 21),
        ('trait = "bold"', lambda game: "bold" in game.world.captain_of("alabama").traits, 1),
        ("alarm = 2", lambda game: state(game).alarms.get("azores", [0])[0], 2),
        ('ship = "Georgia"', lambda game: sum(f.harbour == "fayal" for f in game.world.sailing_fleets()), 1),
    ],
)
def test_an_effect_does_what_it_says_and_is_weighed_by_its_sign(effect, measure, change):
    """Alabama has 8 of her 9 hull, and is critical at 3. Another raider is likelier to give 45 than to earn it."""
    game = with_effects(effect).place("alabama", "fayal", coal=5, cleaned=-20).hurt("alabama", hull=1, rigging=1)
    before, case = measure(game), Case.of(game.view(SOUTH), Dealt(0, "alabama"))
    is_harm = "= -" in effect or effect.startswith(("wound", "alarm", "ship"))
    assert admiral.choose(case, case.deck.cards[0]) == is_harm
    assert len(play(game).tally) == 1
    assert measure(game) - before == change


def test_a_card_that_brings_a_ship_says_what_her_loss_would_give_away():
    (told,) = play(with_effects('ship = "Georgia"')).tally
    assert told.endswith("is worth 45 to the enemy if lost")


def test_a_trait_helps_the_roll_and_the_news_gives_the_die():
    first = 'on = 4, helped_by = "elusive", win = { points = 2, text = "{captain} wins." }, lose = { points = -2 }'
    game = game_with(card(first=first))
    play(game, card=2)
    assert game.news(SOUTH)[-1] == "A: Semmes wins. (rolled 2, needing 2; points +2)"


def test_a_price_that_cannot_be_paid_bars_the_choice():
    game = with_effects("funds = -900")
    assert not can_be_dealt(game)
    with pytest.raises(Illegal, match="needs 900 in funds"):
        play(game)


def test_a_fleet_that_is_held_keeps_its_orders_and_is_not_interned():
    game = with_effects("delay = 4").place("alabama", "fayal").turn().order("alabama", "raid", "channel")
    play(game)
    game.turn(4)
    assert (game["alabama"].fate, game.fleet("alabama").harbour) == ("afloat", "fayal")
    assert game.turn().fleet("alabama").area == "channel"


@pytest.mark.parametrize(
    ("kind", "face", "is_true"), [("true", 1, True), ("doubtful", 3, True), ("doubtful", 2, False)]
)
def test_a_report_may_be_false(kind, face, is_true):
    game = with_effects(f'report = "{kind}"').turn().place("kearsarge", "ceylon")
    play(game, card_report=face)
    assert (game.view(SOUTH).strangers["kearsarge"].area == "ceylon") == is_true


@pytest.mark.parametrize(("word", "is_true"), [("the truth", True), ("a lie", False)])
def test_the_enemy_hears_of_her_after_the_usual_delay(word, is_true):
    game = with_effects(f'enemy_hears = "{word}"').turn().place("alabama", "brazil")
    play(game)
    assert game.turn().view(NORTH).strangers["alabama"].area == "azores"
    assert (game.turn().view(NORTH).strangers["alabama"].area == "brazil") == is_true
    assert any("Alabama reported at" in news for news in game.news(NORTH))


@pytest.mark.parametrize(("where", "fights"), [("bahia", True), ("brazil", False)])
def test_a_raider_can_be_cut_out_of_a_neutral_port_if_she_is_there(where, fights):
    game = game_with(card(first='then = { battle = "in harbour" }', side="Union"))
    play(game.place("kearsarge", "brazil").place("alabama", where), ship="kearsarge")
    game.turn()
    if fights:
        assert "caught at anchor" in game.choose(union="fight", confederacy="fight").engagement.briefing
    else:
        assert "Kearsarge clears for action, Brazil, but the enemy is not there" in game.news(NORTH)


def test_a_friend_at_sea_does_not_screen_a_ship_that_a_card_sends_a_hunter_in_after():
    game = game_with(card(first='then = { battle = "in harbour" }', side="Union"))
    game.draft.put(replace(game.fleet("hatteras"), side=SOUTH))
    game.draft.put(replace(game["hatteras"], side=SOUTH))
    game.place("hatteras", "equator").place("alabama", "fernando-de-noronha").place("kearsarge", "equator")
    play(game.order("kearsarge", "patrol"), ship="kearsarge")
    (contact,) = game.turn(search=6).world.turn_state.contacts
    assert game.fleet("alabama").id in contact.fleets


@pytest.mark.parametrize(("turn", "points"), [(16, 3), (17, 6)])
def test_a_cards_points_are_doubled_from_turn_17(turn, points):
    game = with_effects("points = 3")
    game.draft.put(replace(game.world.state, turn=turn))
    play(game)
    assert (state(game).points, state(game).hand.points) == (points, points)
    assert f"points +{points}" in game.news(SOUTH)[-1]


@pytest.mark.parametrize(("points", "words"), [(14, []), (15, ["far ahead"]), (-14, []), (-15, ["far behind"])])
def test_a_side_is_far_ahead_or_behind_by_the_lead_that_makes_a_victory_clear(points, words):
    game = game_with(card("A", 'war = "far ahead"'), card("B", 'war = "far behind"'), top="[ending]")
    amend(game, points=points)
    assert [word for n, word in enumerate(("far ahead", "far behind")) if can_be_dealt(game, n)] == words


def test_a_side_that_forces_a_battle_cannot_run_from_it_but_may_from_the_next():
    game = with_effects('battle = "at sea"').place("kearsarge", "azores").order("kearsarge", "patrol")
    play(game)
    game.turn()
    with pytest.raises(Illegal, match="cannot run"):
        game.choose(confederacy="run")
    view = game.view(SOUTH)
    assert advised(view, view.encounters[0]) not in RUNNING
    game.draft.put(replace(game.fleet("alabama"), if_met="run"))
    meet_as_ordered(game.draft)
    assert game.world.turn_state.contacts[0].stances == {SOUTH: "fight"}
    game.choose(union="fight").end_battle(kearsarge={"status": "sunk", "hull": 0})
    assert (game.world.turn, game.world.turn_state.ambushes) == (2, ())


@pytest.mark.parametrize(("owner", "side"), [("Confederacy", SOUTH), ("Union", NORTH)])
def test_a_later_card_comes_on_its_turn_to_its_own_side(owner, side):
    game = with_effects('later = { card = "B", turns = 2 }', card("B", more="follows = true", side=owner))
    play(game)
    assert not state(game.turn(), side).hand.waiting
    assert [dealt.card for dealt in state(game.turn(), side).hand.waiting] == [1]


def test_a_card_for_a_lost_ship_or_a_missing_area_is_not_dealt():
    game = game_with(card(when='ship = "Alabama"'))
    assert can_be_dealt(game)
    assert not can_be_dealt(game.hurt("alabama", hull=9).turn())
    cards = card(first='then = { later = "B" }'), card("B", 'at = "Bahia"'), card("C", 'at = ["Bahia", "Fayal"]')
    part = campaign_with(*cards, top='only_areas = ["Azores", "Channel"]')
    assert [card.title for card in part.definition.chart_rules.deck.cards] == ["C"]


def test_a_ship_with_a_small_bunker_that_is_full_is_not_short_of_coal():
    game = game_with(card(when='state = "short of coal"'))
    assert not can_be_dealt(game.place("alabama", "azores", coal=2, bunker=2))
    assert can_be_dealt(game.place("alabama", "azores", coal=1))


def test_no_card_is_drawn_in_the_last_turn():
    drawn = [state(game_with(card(), top=f"turns = {last}").turn(deck=6)).hand.waiting for last in (2, 3)]
    assert drawn == [(), (Dealt(0, "alabama"),)]


def test_a_promised_card_is_not_dealt_once_its_ship_is_lost():
    def sequel(hull):
        game = game_with(card(first='then = { later = "B" }'), card("B", more="follows = true")).turn(2, deck=6)
        game.draft.put(replace(game["alabama"], id="consort", name="Consort"))
        choices.answer(game.draft, SOUTH, 0)
        return state((game.hurt("alabama", hull=hull) if hull else game).turn(3)).hand.waiting

    assert (sequel(0), sequel(9)) == ((Dealt(1, "alabama"),), ())


def test_a_card_comes_once_and_the_enemy_sees_nothing_of_it():
    effects = 'points = 3, funds = 2, report = "true", delay = 1, ship = "Georgia"'
    game = with_effects(effects).turn(2, deck=6)
    assert state(game).hand.waiting == (Dealt(0, "alabama"),)
    before = game.view(NORTH), game.news(NORTH)
    choices.answer(game.draft, SOUTH, 0)
    assert (game.view(NORTH), game.news(NORTH)) == before
    assert not state(game.turn(6, deck=6)).hand.waiting


def test_a_condition_knows_only_what_its_side_has_heard():
    assert not can_be_dealt(game_with(card(when='enemy = "here"')).place("kearsarge", "azores"))


def test_a_poor_admiral_sells_what_a_rich_one_keeps():
    game = with_effects("funds = 4, points = -2")
    taken = []
    for by in (-1000, 100):
        change_funds(game.draft, SOUTH, by)
        case = Case.of(game.view(SOUTH), Dealt(0, "alabama"))
        taken.append(admiral.choose(case, case.deck.cards[0]))
    assert taken == [0, 1]


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        (card(when='at = "Nasau"'), r"cards\[1\].when.at: There is no place called 'Nasau'. Did you mean Nassau\?"),
        (card(when="turn = [1, 2]"), r"when.turn: There is no such condition. Did you mean turns\?"),
        (card(when="turns = [5, 2]"), "The first comes after the last"),
        (card(when='where = "moon"'), "It should be 'at sea', "),
        (card(when='after = { card = "A", choice = "Maybe" }'), "A has no choice called 'Maybe'"),
        (card(first='then = { coal = "lots" }'), r"choices\[1\].then.coal: Give a whole number from -20 to 20"),
        (card(first='then = { later = "Z" }'), "There is no card called 'Z'"),
        (card(first='then = { text = "{shp}" }'), r"Nothing can be put in place of \{shp\}"),
        (card(first=f'then = {{ text = "{"x" * 251}" }}'), "250"),
        (card(first='then = { ship = { name = "X", hul = 3 } }'), r"then.ship: .*hul"),
        (card(first="win = { points = 1 }"), r"choices\[1\].on: This key is missing"),
        (card(first="on = 3"), "Nothing turns on this roll"),
        (card(first="then = { funds = -1 }").replace('"No"', '"No", then = { coal = -1 }'), "Make one free"),
        (card(more="follows = true"), "No card leads to this one"),
        (card(side="Onion"), r"Did you mean Union\?"),
        (card() + card(), "There are two of A"),
    ],
)
def test_the_check_names_what_is_wrong_in_a_card(written, complaint):
    with pytest.raises(BadContent, match=complaint):
        campaign_with(written)


@pytest.mark.parametrize("name", ["raider", "madasahatta"])
def test_our_decks_are_whole_and_say_what_is_invented(name):
    campaign = content(name)
    cards = campaign.definition.chart_rules.deck.cards
    assert {card.title for card in our_cards(name)} <= {card.title for card in cards}
    assert len(cards) >= 40
    assert all(sum(card.side in ("", side.id) for card in cards) >= 24 for side in campaign.sides)
    assert 2 * sum(map(dealing.is_earned, cards)) >= len(cards)
    assert all(card.invented != bool(card.history) for card in cards)
