"""The rules under "Contact" in the help. Alabama and Kearsarge both have speed 2, and neither captain is a driver."""

from dataclasses import replace
from random import Random

import pytest

from campaign.ai.stances import stance
from campaign.core.errors import Illegal
from campaign.play.fights import Fight
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.turn import arrivals
from campaign.theatre.turn.meetings import chase, contacts
from campaign.theatre.views.alerts import alerts
from tests.theatre.worlds import Game

GONE = {"status": "left", "place": "SW"}


def in_sight(game=None, raider="alabama", **dice):
    game = (game or Game()).place("kearsarge", "brazil").place(raider, "brazil").order("kearsarge", "patrol")
    return game.turn(search=6, **dice)


def chased(runner, chaser, stances=("run", "fight"), game=None):
    game = in_sight(game, chase_confederacy=runner, chase_union=chaser)
    return game.choose(confederacy=stances[0], union=stances[1])


def starts(game):
    return {ship.id: (ship.start.at, ship.start.heading) for ship in game.engagement.setup.ships}


def test_a_runner_who_wins_the_chase_is_clear():
    game = chased(4, 3)
    assert (game.world.turn, game.world.state.engagements) == (2, 0)


@pytest.mark.parametrize("beaten_by", [0, 1, 2])
def test_beaten_by_two_or_less_she_has_a_running_fight(beaten_by):
    game = chased(2, 2 + beaten_by)
    assert starts(game) == {"alabama": ("a2", "N"), "kearsarge": ("c2", "N")}
    assert {side.id: side.exits for side in game.engagement.setup.sides}["confederacy"] == ("N",)


def test_beaten_by_three_she_must_break_out():
    assert starts(chased(2, 5))["alabama"][0] == "S"


def test_night_ends_a_running_fight_after_three_turns_and_she_keeps_her_place():
    game = chased(2, 2)
    fight = Fight.of(game.world, game.engagement)
    while decision := fight.decision:
        choice = fight.battle.options(fight.position)[0]
        hold = choice._replace(targets=(None,) * len(choice.targets)) if decision.kind == "fire" else choice
        fight = fight.after(hold, fight.dice())
    assert (fight.position.turn, fight.position.reason) == (3, "night has fallen")
    assert fight.enter_in(game.draft).engagement.winner == "confederacy"
    assert game.proceed().fleet("alabama").area == "brazil"


def test_on_a_river_the_runner_starts_in_midstream():
    game = Game("madasahatta").place("melik", "lower-ogopogo").place("kingani", "lower-ogopogo")
    game.turn(chase_germany=3, chase_britain=3).choose(germany="run", britain="fight")
    assert starts(game) == {"kingani": ("b2", "N"), "melik": ("c2", "N")}


@pytest.mark.parametrize(("chaser", "aims_high"), [(2, True), (6, False)])
def test_a_chaser_aims_high_only_in_a_running_fight(chaser, aims_high):
    sides = chased(2, chaser, ("run", "aim high")).engagement.setup.sides
    assert {side.id: side.aims_high for side in sides} == {"union": aims_high, "confederacy": False}


def test_a_gun_die_overboard_adds_one_and_is_lost_whatever_the_dice():
    for chaser, battles in ((3, 0), (4, 1)):
        game = chased(3, chaser, ("lighten", "fight"))
        assert game.world.state.engagements == battles
        assert sum(game["alabama"].damage.values()) == 1
        assert game.view().hull(game["alabama"]) == game.view().hull_max(game["alabama"])


def test_no_gun_goes_overboard_if_nobody_gives_chase():
    assert not chased(1, 6, ("lighten", "run"))["alabama"].damage


def test_a_ship_with_no_gun_left_has_none_to_throw():
    game = Game()
    guns = {part.name: part.size for part in game.world.rules.parts(game["alabama"].card) if part.kind == "guns"}
    with pytest.raises(Illegal, match="cannot lighten"):
        chased(1, 1, ("lighten", "fight"), game.hurt("alabama", **guns))


def test_the_odds_are_those_of_two_dice_and_name_what_is_known():
    game = Game()
    game.draft.put(replace(game["alabama"], damage={"funnel": 1}))
    ours, theirs = (
        in_sight(game).view(side) if side == "confederacy" else game.view(side) for side in ("confederacy", "union")
    )
    runner = chase.running_speed(ours, [ours.known("alabama")])
    assert runner.modifiers == {"funnel": -1}
    # One behind, she needs a die better by 2 (10 ways), and is caught on one worse by 2 (10 ways).
    odds = chase.odds(ours, runner, chase.chasing_speed(ours, [ours.known("kearsarge")]))
    assert odds == {"clear": 10 / 36, "running fight": 16 / 36, "caught": 10 / 36}
    assert chase.running_speed(theirs, [theirs.known("alabama")]).modifiers == {}


def left_a_meeting(runner, chaser, **alabama):
    return chased(runner, chaser, ("fight", "fight")).end_battle(alabama={**GONE, **alabama})


def test_leaving_a_meeting_is_running_late():
    game = left_a_meeting(5, 3)
    (met,) = game.view("confederacy").encounters
    assert contacts.stances_open(game.view("confederacy"), met) == ["run", "lighten"]
    game.choose(confederacy="run", union="fight")
    assert "Brazil: Alabama, running late, outran Kearsarge, 5+1 against 3+2" in game.news("union")
    assert (game.world.turn, game.world.state.engagements) == (2, 1)


@pytest.mark.parametrize(("chaser", "start"), [(3, "a2"), (6, "S")])
def test_caught_after_leaving_she_fights_the_battle_that_the_margin_gives_once(chaser, start):
    game = left_a_meeting(4, chaser).choose(confederacy="run", union="fight")
    assert starts(game)["alabama"][0] == start
    game.end_battle(alabama=GONE)
    assert (game.world.turn, game.world.state.engagements) == (2, 2)


def test_the_side_that_keeps_the_field_may_let_her_go_and_she_falls_back():
    game = Game("madasahatta").place("thrush", "south-bight").place("jaguar", "south-bight").order("thrush", "patrol")
    game.turn(search=6).choose(britain="fight", germany="fight").end_battle(jaguar=GONE)
    game.choose(britain="run", germany="run")
    assert (game.fleet("thrush").area, game.fleet("jaguar").area) == ("south-bight", "maleesh-roads")


def test_a_side_that_leaves_with_a_critical_ship_is_not_chased():
    assert left_a_meeting(1, 6, hull=2).world.turn == 2


def test_a_raider_at_sea_is_not_caught_at_a_friends_anchorage():
    game = Game().place("kearsarge", "azores").order("kearsarge", "patrol").order("alabama", "raid")
    florida = next(one for one in game.world.chart_rules.arrivals if one.ships[0].name == "CSS Florida")
    arrivals.muster(game.draft, florida)
    game.place("florida", "terceira").turn(search=6)
    (contact,) = game.world.turn_state.contacts
    assert (contact.harbour, set(contact.fleets)) == (None, {game["alabama"].fleet, game["kearsarge"].fleet})


def test_the_union_scores_for_each_turn_played_and_both_sides_know_it():
    game = Game().turn(4)
    assert [score_of(game.view(side), "union").total for side in ("union", "confederacy")] == [4, 4]
    assert score_of(game.view(), "confederacy").total == 0


def test_in_the_short_game_a_turn_is_worth_one_and_a_quarter():
    game = Game("raider-short")
    assert [score_of(game.turn().view(), "union").total for _ in range(4)] == [1, 2, 3, 5]


def test_without_the_contact_rules_a_runner_is_clear_or_caught_and_may_leave_a_meeting():
    assert starts(chased(2, 2, game=Game(old_rules=True)))["alabama"][0] == "S"
    game = chased(1, 6, ("fight", "fight"), Game(old_rules=True)).end_battle(alabama=GONE)
    assert (game.world.turn, score_of(game.view(), "union").total) == (2, 0)
    with pytest.raises(Illegal):
        chased(1, 1, ("lighten", "fight"), Game(old_rules=True))


def advice(game, side):
    view = game.view(side)
    return stance(view, view.encounters[0], "normal", Random(0))


def test_the_admiral_lames_a_sound_runner_and_goes_for_the_hull_of_a_lame_one():
    assert advice(in_sight(), "union") == "aim high"
    game = chased(1, 1)
    game.draft.put(replace(game["alabama"], damage={"funnel": 1}))
    game.end_battle(alabama={"status": "left", "place": "N"})
    assert advice(game.turn(search=6), "union") == "fight"


def test_the_admiral_throws_a_gun_overboard_only_when_she_is_likely_to_be_caught():
    assert advice(in_sight(), "confederacy") == "run"
    assert advice(in_sight(Game().place("alabama", "brazil", coal=0, damage={"funnel": 1})), "confederacy") == "lighten"


def test_a_raider_that_has_got_clear_and_means_to_stay_is_warned():
    game = Game().place("kearsarge", "azores").order("kearsarge", "patrol").order("alabama", "raid")
    assert alerts(game.view("confederacy")) == []
    game.turn(search=6, chase_confederacy=6).choose(union="fight", confederacy="run")
    assert [alert.text for alert in alerts(game.view("confederacy"))] == ["Alabama has hunters about her"]
