import pytest

from campaign.core.errors import Illegal
from campaign.service.battle import battles
from campaign.service.checks import check_save
from campaign.service.club import results
from campaign.service.home import fleet_orders, turns, umpire
from campaign.service.ships import careers, history, roster
from campaign.service.umpire import additions
from campaign.service.umpire.verdicts import propose_verdict
from campaign.theatre.model.standing.notes import EVERYONE
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.model.turn_state import Order
from campaign.theatre.turn.missions import dealing
from tests.helpers import also_under_own, card, new_save, reopen
from tests.service.club.test_results import enter

MISSION = "Silence the battery on Reef Point"


def rule(session, winner, why=""):
    results.accept(session, proposal := propose_verdict(session, 1, winner, why))
    return proposal.changes


def news(session, side=None):
    return [item.text for item in history.news(session, session.view(side))]


@also_under_own
def test_the_list_the_news_and_her_story_follow_and_undo_takes_it_back(cli):
    session = new_save()
    enter(session, "ala -2, union wins")
    story = cli("story", "game", "alabama")
    rule(session, "confederacy", "[/] misread")
    session = reopen(session)
    (battle,) = history.finished_engagements(session)
    assert (battle.winner, battle.overruled) == ("confederacy", ("Union wins: typed from the table",))
    assert [meeting.winner for meeting in session.archive.meetings("alabama")] == ["confederacy"]
    assert news(session)[0].endswith("was a win for Confederacy, and not a win for Union: [/] misread")
    assert "Confederacy wins by the umpire's ruling" in news(session)[1]
    assert (check_save(session), history.just_finished(session)) == ([], [])

    enter(twin := new_save(name="twin"), "ala -2, confederacy wins")
    assert cli("story", "game", "alabama") == cli("story", twin.path, "alabama") != story
    session.undo()
    assert (cli("story", "game", "alabama"), session.archive.engagement(1).winner) == (story, "union")


def test_a_report_gives_the_ruling_for_a_battle_fought_on_screen(cli, tmp_path):
    battles.finish(session := new_save(), 1)
    loser = next(side for side in session.world.sides.values() if side.id != session.archive.engagement(1).winner)
    rule(session, loser.id)
    cli("export", "game", "report", "--battle", 1, "--to", "battle.txt")
    report = " ".join((tmp_path / "battle.txt").read_text(encoding="utf-8").split())
    assert f"{loser.name} wins by the umpire's ruling" in report
    assert "Victory for" not in report.partition("Turn by turn")[0]
    assert check_save(session) == []


@also_under_own
def test_only_the_umpire_corrects_a_verdict_that_is_given_and_is_another():
    session = new_save()
    with pytest.raises(Illegal, match="that is over"):
        rule(session, None)
    enter(session, "ala -2, draw")
    with pytest.raises(Illegal, match="already"):
        rule(session, None)
    with pytest.raises(Illegal, match="Only the umpire"):
        rule(new_save("raider-short", "solo", play="Union"), None)


def mission_fought(winner):
    session = new_save("madasahatta", winner)
    number = next(n for n, card in enumerate(session.world.chart_rules.missions) if card.title == MISSION)
    with session.act("give it") as draft:
        dealing.give(draft, dealing.fresh(draft.world, number))
    umpire.move_fleet(session, fleet := session.world.ships["thrush"].fleet, "reef-passage")
    fleet_orders.give_orders(session, {fleet: Order("do the mission")})
    turns.end_turn(session)
    enter(session, f"thrush unhurt, {winner} wins")
    return session


def standing(session):
    world, britain = session.world, session.world.side_states["britain"]
    in_the_post = sum(dispatch.points for dispatch in world.turn_state.post if dispatch.side == "germany")
    return {
        "scores": [score_of(session.view(), side).total for side in world.sides],
        "as Germany will have it": score_of(session.view("Germany"), "britain").total + in_the_post,
        "books": (britain.funds, britain.mission_book.closed, world.front),
        "captain": world.captain_of("thrush").missions,
        "story": careers.story_data(careers.record_of(session, session.view(), "thrush"))["events"],
    }


@also_under_own
def test_a_mission_ruled_the_other_way_comes_to_what_it_would_have_at_first():
    won, lost = mission_fought("britain"), mission_fought("germany")
    as_won, as_lost = standing(won), standing(lost)
    # 4 for the mission and 3 for a step on land, against a forfeit of 1.
    assert as_won["scores"][0] - as_lost["scores"][0] == 8
    assert f"The mission is failed: {MISSION}." in rule(won, "germany")
    rule(lost, "britain")
    assert (standing(won), standing(lost)) == (as_lost, as_won)
    assert f"Mission done, for 4 points: {MISSION} (since overruled by the umpire)" in news(won, "Britain")
    assert f"Mission failed, at a cost of 1 point: {MISSION}" in news(won, "Britain")
    rule(won, None)
    rule(won, "britain")
    assert (standing(reopen(won)), check_save(won)) == (as_won, [])


@also_under_own
def test_the_public_write_up_has_the_ruling_and_no_private_note_hidden_ship_or_label(cli, tmp_path):
    rule(session := mission_fought("britain"), "germany", "the battery was not silenced")
    roster.write_note(session, "for my eyes")
    roster.write_note(session, "for the club", readers=(EVERYONE,))
    umpire.add_event(session, "Berlin sues for peace", truth="planted")
    additions.add_area(session, {"name": "Far Bank"}, ["east-cape"])
    additions.add_side(session, {"name": "Portugal"}, ["germany"])
    additions.add_ship(session, "portugal", "Far Bank", {"name": "Adamastor"}, card("Kearsarge"), hidden=True)
    cli("export", session.path, "report", "--public", "--to", "public.txt")
    public = " ".join((tmp_path / "public.txt").read_text(encoding="utf-8").split())
    assert [words for words in ("day went to Germany", "for the club", "Portugal") if words not in public] == []
    assert [words for words in ("for my eyes", "Adamastor", "was false") if words in public] == []
    assert "An advance by Britain to the Diggings was undone by the umpire's ruling." in public
    assert "The front moves" not in public
    cli("export", session.path, "report", "--to", "private.txt")
    assert "which was false: Berlin sues" in " ".join((tmp_path / "private.txt").read_text(encoding="utf-8").split())
