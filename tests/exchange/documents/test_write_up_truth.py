"""The write-up and the ships' stories say nothing that the record does not bear out."""

import re
from dataclasses import replace
from datetime import date

from campaign.core.ledger import HULL, Entry
from campaign.pictures.portrait.picture import portrait_of
from campaign.pictures.shapes import Label, Polygon
from campaign.service.battle import battles
from campaign.service.club import write_up
from campaign.service.ships import careers, roster
from campaign.theatre.model.standing.notes import EVERYONE
from campaign.theatre.turn.meetings.stations import hand_over
from campaign.theatre.views.career.craft import numbered
from campaign.theatre.views.career.episodes import Note
from campaign.theatre.views.chronicle import stations
from campaign.theatre.views.chronicle.clash_prose.paragraph import paragraph
from campaign.theatre.views.chronicle.clashes import clashes
from tests.exchange.documents.test_export import exported
from tests.helpers import new_save
from tests.rules.games.own.clubs import bring_in, club
from tests.service.club.test_results import enter
from tests.tui.driver import playing

SAIL = """\
Side,Ship,Rate,Hull,Fore mast,Main mast,Mizzen,Crew,Fires
British,Mars,frigate,21,7,8,6,615,0
French,Fougueux,frigate,21,7,8,6,755,0
Spanish,Rayo,frigate,30,8,9,7,830,0
"""


def report(cli, *flags):
    return " ".join(exported(cli, "report", *flags, to="out.txt").split())


def record(session, ship):
    return careers.record_of(session, session.view(), ship)


def test_two_sides_that_were_hit_by_a_third_are_not_told_as_enemies(cli):
    enter(club(SAIL), "fougueux sunk by mars, rayo -4 by mars, mars -3")
    text = report(cli)
    assert "Action 1: Mars v Fougueux and Rayo" in text
    assert "Lost in action against Mars (action 1)" in text
    assert "dealing 25 hull and losing 3" in text
    assert cli.json("story", "game", "mars")["totals"]["taken"] == 0


async def test_a_result_among_three_sides_names_enemies_only_once_the_umpire_has_made_allies(cli):
    session = club(SAIL)
    enter(session, "fougueux -2, rayo -4, mars -3")
    assert "Action 1: Mars, Fougueux and Rayo" in report(cli)
    assert "Rayo and Mars also took part" in cli("story", "game", "fougueux")
    async with playing(session) as player:
        await player.press("W", "down", "down", "enter")
        player.sees("Make French and Spanish")
        await player.press("enter")
    assert "Action 1: Mars v Fougueux and Rayo" in report(cli)


def test_a_clubs_tracks_are_told_as_they_stand(cli):
    session = club(SAIL)
    enter(session, "mars -2 mizzen -6 crew -59 fires +2 by fougueux")
    enter(session, "mars mizzen +2 crew +59")
    story = " ".join(cli("story", "game", "mars").split())
    assert "Lost her mizzen and 59 of her crew to Fougueux, and was left with 2 new fires." in story
    assert "crew made good and her mizzen brought up to 2 of 6" in story


def test_a_hit_is_drawn_on_its_mast_and_a_lost_mast_has_no_sail():
    session = club(SAIL)
    enter(session, "mars mizzen -6 fore mast -1 by fougueux")
    mars = careers.record_of(session, replace(session.view(), today=date(1805, 10, 21)), "mars")
    sound, hurt = (portrait_of(mars, entered, 96, 15, fine=True) for entered in (0, 2))

    def sails_aft(shapes):
        canvas = (shape for shape in shapes if isinstance(shape, Polygon) and shape.paint == "sail")
        return sum(max(x for x, _ in sail.points) < 40 for sail in canvas)

    assert (sails_aft(sound), sails_aft(hurt)) == (3, 0)
    mizzen, fore = sorted(shape.x for shape in hurt if isinstance(shape, Label))
    assert mizzen < 35 and fore > 58


def test_a_note_is_labelled_and_stands_apart_from_the_days_action(cli):
    session = club(SAIL)
    roster.write_note(session, "bowsprit needs glue", ship="mars")
    roster.write_note(session, "a fine model", ship="mars", readers=(EVERYONE,))
    enter(session, "mars -2 by rayo, note Sam fudged")
    text = report(cli)
    assert re.search(r'\(action 1\)\. \* [^*]* A private note: "bowsprit needs glue" \* [^*]* A note: "a fine', text)
    assert "A private note on the action: Sam fudged" in text
    assert [note.readers for note in record(session, "mars").of_kind(Note)] == ["the umpire alone", "everyone"]


def test_the_note_of_a_lone_result_from_the_release_is_told(cli):
    session = club(SAIL)
    with session.act("as the release wrote it") as draft:
        draft.enter(Entry("mars", session.world.state.date, HULL, -2, "table result", note="ran aground"))
    assert ", on Mars: ran aground" in report(cli)
    assert "ran aground" not in report(cli, "--public")


def test_an_escape_with_no_shot_fired_is_told_as_one():
    battles.finish(session := new_save(), 1)
    (clash,) = clashes(past := write_up.past_of(session, session.view()))
    last = clash.fought.steps[-1]
    clash.fought = clash.fought._replace(steps=[replace(last, events=last.events[-1:])])
    hunter, quarry = (party._replace(lines=(), after={}, ending="stayed") for party in clash.parties)
    clash.parties = [hunter, quarry._replace(ending="left", action=replace(quarry.action, ran="she"))]
    assert f"the gap narrowed. {quarry.name} drew clear before a shot was fired." in paragraph(past, clash)


def test_a_station_is_its_captors_only_from_the_day_that_it_fell(cli):
    session = new_save("madasahatta", play=None)
    view, first_day = session.view(umpire=True), session.world.state.date
    assert [numbered(view, key, "Upepo") for key in ("upepo", "upepo-2")] == ["Upepo", "Upepo II"]
    assert numbered(view, "bight-head-battery-2", "Bight Head Battery") == "Bight Head Battery"
    with session.act("take a station a week later") as draft:
        draft.put(replace(draft.world.state, date=view.date_in(1)))
        hand_over(draft, "westwatch", "germany")
    past = write_up.past_of(session, session.view(umpire=True))
    holders = [stations.holders_on(past, stations.falls(past), day) for day in (first_day, view.date_in(1))]
    assert [held["westwatch"] for held in holders] == ["britain", "germany"]
    ((day, fall),) = stations.falls(past)
    assert next(stations.fall_of(past, day, fall, [])) == (
        "Westwatch, a station of Britain off the West Coast, fell to Germany."
    )


def test_a_sheet_imported_on_the_day_of_a_battle_is_no_part_of_it(cli):
    enter(session := club(), "tamar -5 by otto")
    preview = bring_in(session, "Ship,Hull,Hull left\nHMS Tamar,14,5\n")
    assert preview.updated == ["HMS Tamar: hull 12 -> 14, hull left 7 -> 5"]
    (clash,) = clashes(write_up.past_of(session, session.view()))
    tamar = next(party for party in clash.parties if party.id == "tamar")
    assert (tamar.before, tamar.after) == ({}, {HULL: 5})


def test_fires_that_clear_do_not_make_her_wounds_older_than_the_battle(cli):
    enter(session := club(Fires="count, clears"), "tamar -5 a turret -1 crew -9 fires +2 by otto")
    (clash,) = clashes(write_up.past_of(session, session.view()))
    assert [party.before for party in clash.parties] == [{}, {}]


def test_a_dispatch_with_no_chart_tells_of_typed_results(cli):
    enter(club(), "tamar -5 by otto, otto -1, note the admiral was drunk")
    text = exported(cli, "dispatch", "--side", "Amber", to="out.txt")
    assert ("Table result for Tamar and Graf Otto" in text, "drunk" in text) == (True, False)
