"""Varied starts, secret aims, conceding and the verdict, as the help page has them."""

from dataclasses import replace

import pytest

from campaign.ai.aims import Ambition
from campaign.content.reading import BadContent
from campaign.core.errors import Illegal
from campaign.service import folders
from campaign.service.content import library
from campaign.service.home import turns
from campaign.service.menu import new_game
from campaign.theatre.model.events import Raid
from campaign.theatre.model.records import DatedEvent
from campaign.theatre.model.standing import score
from campaign.theatre.model.standing.aims import aim_of
from campaign.theatre.model.view import view_for
from campaign.theatre.turn import sequence
from campaign.theatre.views.ending import aim_progress, judgement
from tests.helpers import also_under_own, content, new_save, reopen
from tests.theatre.worlds import Game, PlainGame

NORTH, SOUTH = "union", "confederacy"


def begun(seed, campaign=None, **options):
    return new_game.found(campaign or content("raider"), new_game.NewGameOptions(seed=seed, **options)).world


def opening(world):
    return {
        "start": world.fleets[world.ships["alabama"].fleet].area,
        "trade": tuple(area.trade for area in world.chart.areas.values()),
        "arrivals": tuple(arrival.turn for arrival in world.chart_rules.arrivals),
        "aims": tuple(state.aim for state in world.side_states.values()),
    }


def test_the_seed_varies_the_start_within_the_files_limits():
    usual, openings = opening(begun(0, historical=True)), [opening(begun(seed)) for seed in range(12)]
    assert all(len({one[what] for one in openings}) > 1 for what in usual)
    assert opening(begun(3)) == openings[3]
    for one in openings:
        assert one["start"] in ("azores", "mid-atlantic", "grand-banks", "equator")
        assert sum(one["trade"]) == sum(usual["trade"])
        assert [bool(dice) for dice in one["trade"]] == [bool(dice) for dice in usual["trade"]]
        for now, was in zip(one["arrivals"], usual["arrivals"], strict=True):
            assert abs(now - was) <= (2 if 1 < was <= 44 else 0)


def test_a_historical_start_is_always_the_same():
    first, second = (opening(begun(seed, historical=True)) for seed in (1, 2))
    assert first == second
    assert (first["start"], first["aims"]) == ("azores", ("Make an end of Alabama", "Strike the New York trade"))


def own_file(text):
    folders.content_folder().mkdir(parents=True, exist_ok=True)
    (folders.content_folder() / "mine.toml").write_text(f'kind = "campaign"\nbased_on = "raider"\n{text}')
    return library().load("mine")


def test_a_file_that_names_none_of_it_has_none_of_it():
    campaign = own_file("")
    rules = campaign.definition.chart_rules
    assert (rules.variety, rules.ending, rules.three_admirals) == (None, None, False)
    assert opening(begun(1, campaign)) == opening(begun(2, campaign))


def test_what_is_off_the_chart_is_left_out():
    variety = own_file('only_areas = ["Azores", "Channel", "Mid-Atlantic"]\n[variety]').definition.chart_rules.variety
    assert {place for _, places in variety.starts for place in places} == {"mid-atlantic"}
    assert [aim.kind for aim in variety.aims] == ["keep", "finish", "beat"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('starts = { Alabamba = ["Azores"] }', "no ship called 'Alabamba'"),
        ('starts = { Alabama = ["Boston"] }', "Boston is the enemy's"),
        ('aims = [{ side = "Union", title = "x", kind = "hold", at = ["Boston"], points = 1 }]', "Only a station"),
        ('aims = [{ side = "Union", title = "x", kind = "keep", ship = "Alabama", points = 1 }]', "wrong side"),
        ('aims = [{ side = "Union", title = "x", kind = "beat", points = 1 }]', "needs the key ship"),
    ],
)
def test_a_mistake_in_the_file_is_named(text, message):
    with pytest.raises(BadContent, match=message):
        own_file(f"[variety]\n{text}")


def with_state(game, side, **changes):
    game.draft.put(replace(game.world.side_states[side], **changes))
    return game


def over(game):
    game.draft.amend(phase="over")
    return game.view()


@pytest.mark.parametrize(
    ("campaign", "side", "title", "points_at_first", "turn_it"),
    [
        ("raider", SOUTH, "Strike the New York trade", 0, lambda g: with_state(g, SOUTH, prizes={"grand-banks": 16})),
        ("raider", NORTH, "Calm the underwriters", 1, lambda g: with_state(g, SOUTH, prizes={"grand-banks": 13})),
        ("raider", SOUTH, "Keep Alabama at sea", 1, lambda g: g.hurt("alabama", hull=99)),
        ("raider", NORTH, "Make an end of Alabama", 0, lambda g: g.hurt("alabama", hull=99)),
        ("raider", SOUTH, "Show the flag to Europe", 0, lambda g: g.place("alabama", "cherbourg")),
        (
            "madasahatta",
            "germany",
            "Keep the gold road open",
            1,
            lambda g: g.draft.amend(stations={"ostkap": "britain"}),
        ),
    ],
)
def test_an_aim_scores_only_at_the_end_and_only_if_met(campaign, side, title, points_at_first, turn_it):
    for is_turned in (False, True):
        game = with_state(Game(campaign), side, aim=title)
        if is_turned:
            turn_it(game)
        assert score.score_of(game.view(), side).deeds == 0
        is_met = bool(points_at_first) != is_turned
        assert score.score_of(over(game), side).deeds == is_met * aim_of(game.view(), side).points


def test_nothing_in_a_view_depends_on_the_enemys_aim():
    one, other = (with_state(Game(), SOUTH, aim=title) for title in ("Keep Alabama at sea", "Show the flag to Europe"))
    assert one.turn(2).view(NORTH) == other.turn(2).view(NORTH)
    assert (aim_of(one.view(NORTH), SOUTH), one.news(NORTH)) == (None, other.news(NORTH))
    over(one)
    assert aim_of(one.view(NORTH), SOUTH).title == "Keep Alabama at sea"


def test_a_guard_counts_only_the_prizes_that_he_has_heard_of():
    game = with_state(with_state(Game(), NORTH, aim="Calm the underwriters"), SOUTH, prizes={"grand-banks": 13})
    assert aim_progress(game.view(NORTH), aim_of(game.view(NORTH), NORTH)) == "0 known taken"
    game.place("alabama", "grand-banks").order("alabama", "raid").turn(raid=6).order("alabama", "hold").turn(3)
    taken = game.world.side_states[SOUTH].prizes["grand-banks"] - 13
    assert taken == game.world.chart.areas["grand-banks"].trade
    assert aim_progress(game.view(NORTH), aim_of(game.view(NORTH), NORTH)) == f"{taken} known taken"


def test_points_won_in_secret_come_out_every_sixth_turn_and_last_in_the_turn_before_the_end():
    game, heard = Game("raider-short"), {}
    for _ in range(14):
        with_state(game, SOUTH, points=game.world.side_states[SOUTH].points + 1).turn()
        heard[game.world.turn] = game.world.side_states[NORTH].points_heard_of.get(SOUTH, 0)
    # It has 16 turns, so the reckonings are in turns 3, 9 and 15.
    assert [heard[turn] for turn in (2, 3, 8, 9, 14, 15)] == [0, 2, 2, 8, 8, 14]
    assert "By the newspapers' reckoning, Confederacy has won 6 points" in " ".join(game.news(NORTH))
    assert not any("reckoning" in line for line in game.news(SOUTH))


def test_a_reckoning_does_not_hurry_the_news_of_a_prize():
    game = Game("raider-short").turn().order("alabama", "raid").turn(raid=6)
    coming = sum(one.points for one in game.world.turn_state.post if one.side == NORTH)
    assert coming == game.world.side_states[SOUTH].points > 0
    assert not game.world.side_states[NORTH].points_heard_of


def test_no_ship_is_burnt_twice():
    game = PlainGame().place("alabama", "equator")
    names = []
    for taken in (50, 50 + len(game.world.chart_rules.prize_names)):
        with_state(game, SOUTH, prizes={"equator": taken}, alarms={}).order("alabama", "raid").turn(raid=6)
        *_, raid = (n.event for n in game.draft.written if isinstance(n, DatedEvent) and isinstance(n.event, Raid))
        names.append(raid.prizes[0].name)
    assert names[1] == f"{names[0]} II"


@pytest.mark.parametrize(("lead", "grade"), [(14, "narrow"), (15, "clear"), (49, "clear"), (50, "decisive")])
def test_a_victory_is_graded_by_the_lead(lead, grade):
    headline, sequel = judgement(over(with_state(Game(), NORTH, points=lead)))
    assert headline == f"Union wins a {grade} victory, {lead} to 0"
    assert (
        sequel
        == content("raider").definition.chart_rules.ending.verdicts[NORTH][("narrow", "clear", "decisive").index(grade)]
    )


def test_a_side_that_concedes_loses_whatever_the_score():
    game = with_state(Game(), SOUTH, points=99)
    sequence.concede(game.draft, SOUTH)
    assert (game.world.turn_state.phase, score.leader(view_for(game.world, NORTH))) == ("over", NORTH)
    assert game.news(NORTH)[-1] == "The campaign is over. Confederacy concedes, and Union wins"


@also_under_own
def test_only_ones_own_side_concedes_and_undo_takes_it_back():
    session = new_save("raider-short", play="Union")
    with pytest.raises(Illegal, match="your own side"):
        turns.plan_concession(session, SOUTH)
    session.commit(turns.plan_concession(session, NORTH))
    assert score.leader(reopen(session).view()) == SOUTH
    session.undo()
    assert (session.view().phase, list(session.view().side_states)) == ("orders", [NORTH])


def test_the_computer_finishes_as_it_would_turn_by_turn():
    at_once, by_turns = (new_save("raider-short", name, play="Union", historical=False) for name in ("one", "other"))
    at_once.commit(turns.plan_the_rest(at_once))
    turns.advance(by_turns, 16, auto=True)
    assert at_once.view().phase == "over"
    assert reopen(at_once).world == by_turns.world
    at_once.undo()
    assert at_once.world.turn == 1


@pytest.mark.parametrize(("turn", "is_advised"), [(42, True), (43, False)])
def test_no_ship_is_sent_to_finish_where_she_cannot_be_in_time(turn, is_advised):
    """The Equator is two areas from the Channel, and Brazil three."""
    game = Game().place("alabama", "brazil")
    game.draft.put(replace(game.world.state, turn=turn))
    game.draft.put(replace(game.world.side_states[SOUTH], aim="Show the flag to Europe"))
    view = game.view(SOUTH)
    assert bool(Ambition(view).rendezvous(view.routes(game.fleet("alabama")))) == is_advised
