"""A sheet as an umpire really keeps it, and what he types. Its figures are made up."""

import re
from datetime import date
from pathlib import Path

import pytest

from campaign.core.errors import Ambiguous, Illegal
from campaign.service import folders
from campaign.service.checks import check_save
from campaign.service.club import counters, exporting, notes, results
from campaign.service.menu.new_game import NewGameOptions
from campaign.service.sequel.starting import create_as_usual
from campaign.service.session import Session
from campaign.service.ships import careers, history
from campaign.service.ships.table_actions import table_actions
from campaign.theatre.battles.result_text import read_result
from campaign.theatre.model.standing.notes import EVERYONE
from campaign.tui.screens.ships.table.listing import Listing
from tests.helpers import content
from tests.rules.games.own.clubs import bring_in, club, lost, use
from tests.service.club.test_results import enter

SHEET = """\
Side,Ship,Captain,Guns,Hull pts,Fore mast,Crew,Fires,Notes
British,Victory,Hardy,100,27,8,820,,
British,Neptune,Fremantle,98,24,8,740,0,
British,Belleisle,Hargood,74,18/21,7,700/720,1,
British,Pickle,,8,3,2,42,,
French,Redoutable,Lucas,74,21,7,643,,"Elite boarders
+1 in melee"
French,Neptune,Maistral,80,24,7,888,,
French,L'Aigle,Gourrège,74,21,7,480,,
"""


@pytest.fixture
def session():
    return club(SHEET)


def test_what_is_left_and_a_few_fires_are_read_as_they_are_meant(session):
    assert lost(session, "belleisle") == {"hull pts": 3, "crew": 20, "fires": 1}
    assert session.world.template.hull == session.world.template.titled("Hull pts").key


def test_a_figure_becomes_the_count_and_is_given_back_to_the_track():
    session = club(SHEET, Fires="track")
    for uses, fires in (("count", 1), ("track", None), ("count", 1)):
        use(session, "Fires", uses)
        assert lost(session, "belleisle").get("fires") == fires
    assert not check_save(session)


def test_the_old_sheet_finds_prizes_and_does_not_give_them_back(session):
    enter(session, "redoutable struck by victory, french neptune struck by victory, victory captain killed")
    preview = bring_in(session, SHEET)
    assert (preview.added, preview.unchanged) == ([], 7)
    assert "Redoutable has gone over to British, and stays there" in " ".join(preview.warnings)


def test_what_may_be_typed(session):
    def read(text):
        first = read_result(text, session.view()).ships[0]
        return first.ship, *first.changes, first.attacker, *first.seconds, first.captain

    assert read("neptune (french) -3") == ("neptune-2", "hull", None, "")
    assert read("british neptune -3 by neptune") == ("neptune", "hull", "neptune-2", "")
    fore_mast = session.world.template.titled("Fore mast").key
    assert read("aigle foremast -1 by victory and pickle") == ("l-aigle", fore_mast, "victory", "pickle", "")
    assert read("victory captain killed") == read("victory unhurt, captain killed") == ("victory", None, "killed")
    with pytest.raises(Ambiguous, match=r"Neptune \(British\) or Neptune \(French\)"):
        read("neptune -3")

    overkill = read_result("victory foremast -9 captain killed by aigle", session.view())
    results.accept(session, proposal := results.propose_result(session, overkill, is_previewed=True))
    assert proposal.warnings[-1].startswith("Victory has only 8 fore mast")
    assert (lost(session, "victory"), session.world.ships["victory"].captain) == ({"fore mast": 8}, "")

    later = read_result("victory -1, on 3 January 1940", session.view())
    with pytest.raises(Illegal, match="still to come"):
        results.propose_result(session, later)
    results.accept(session, results.propose_result(session, later, is_previewed=True))
    assert (session.world.state.date, check_save(session)) == (date(1940, 1, 3), [])


def test_the_roster_counts_table_results_as_her_page_does(session):
    enter(session, "redoutable -5 struck by victory and pickle, at Cadiz")
    enter(session, "belleisle -1, british neptune -1, at a reef")
    enter(session, "aigle -2 by victory, at Rota")
    enter(session, "french neptune -2 by victory, at Tarifa")
    slip = session.archive.ledger("neptune-2")[0]
    results.accept(session, results.propose_correction(session, "neptune-2", slip.id, strike_out=True))
    view = session.view()
    counted, listing = table_actions(session, view), Listing()
    assert counted == {"victory": 2, "pickle": 1, "redoutable": 1, "l-aigle": 1}
    assert all(careers.record_of(session, view, ship).totals.actions == counted[ship] for ship in view.ships)
    listing.load(view, counted)
    listing.narrow("battles>1")
    assert [ship.id for ship in listing.shown] == ["victory"]


def test_a_sheets_notes_can_be_given_to_her_card_and_a_box_is_worth_the_same_on_each(session):
    notes.change_readers(session, [1], (EVERYONE,))
    exporting.export(session, session.view(), "cards", Path("cards.txt"))
    printed = Path("cards.txt").read_text("utf-8")
    assert "Elite boarders +1 in melee" in printed
    assert re.findall("/([0-9]+); ([0-9]+) a box", printed) == [
        *(("100", "5"), ("820", "50"), ("98", "5"), ("740", "50"), ("74", "5"), ("720", "50")),
        *(("74", "5"), ("643", "50"), ("80", "5"), ("888", "50"), ("74", "5"), ("480", "50")),
    ]
    assert not any("boarders" in news.text for news in history.latest_news(session, session.view(), 20))


def test_her_year_and_her_tons_are_neither_tracks_nor_her_hull():
    template = club("Side,Ship,Year,Tons,Crew,Boxes\nGrey,U-9,1910,493,29,4\n").world.template
    assert [track.title for track in template.tracks] == ["Boxes", "Crew"]


def test_a_fraction_with_an_exponent_is_a_fact_and_points_that_may_mark_thousands_are_queried():
    sheet = "Side;Ship;Hull;Calibre;Crew;Shells\nA;Ibis;9;1,11E+01;1,046E+03;1.200\nA;Kite;8;8E+00;6,25E+02;1.800\n"
    warning = bring_in(session := club(""), sheet).warnings[-1]
    assert warning.startswith("Shells is taken for a fact") and "If it is 1200, leave out the point." in warning
    assert [part.size for part in session.world.rules.parts(session.world.ships["ibis"].card)] == [9, 1046]


def test_counters_come_to_a_sequel(session):
    counters.add(session, ["british"], "Prize money", 40, "its side")
    counters.change(session, counters.seen_in(session, session.view())[0], -15)
    create_as_usual(path := folders.path_for("next"), content("own-rules"), NewGameOptions(), session.path, False)
    (carried,) = counters.seen_in(sequel := Session(path), sequel.view())
    assert (carried.name, carried.side, carried.seen_by) == ("Prize money", "british", "its side")
    assert [(line.change, line.reason) for line in carried.log] == [(25, "carried over from game")]
