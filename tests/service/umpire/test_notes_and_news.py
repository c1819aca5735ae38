import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from campaign.core.errors import Illegal
from campaign.service import folders
from campaign.service.club import notes, results
from campaign.service.home import powers, turns, umpire
from campaign.service.session import Session
from campaign.service.ships import history, roster
from campaign.service.umpire import news
from campaign.theatre.model.standing.notes import EVERYONE
from campaign.theatre.turn import intelligence
from tests.helpers import also_under_own, new_save
from tests.service.club.test_results import correction, enter

KEPT = Path(__file__).parents[2] / "store" / "kept" / "format-1"


def who_reads(cli, words, ship, sides=("union", "confederacy")):
    """In a report or in her story."""
    found = []
    for side in sides:
        cli("export", "game", "report", "--side", side, "--to", "all.txt")
        cli("export", "game", "report", "--side", side, "--ship", ship, "--to", "her.txt")
        texts = [Path(name).read_text(encoding="utf-8") for name in ("all.txt", "her.txt")]
        found += [side] if any(words in text for text in texts) else []
    return found


def opened():
    return Session(folders.path_for("game"))


@also_under_own
def test_a_note_typed_with_a_result_is_the_umpires_alone_until_he_says_otherwise(cli):
    new_save()
    assert "The note is for the umpire alone." in cli("result", "game", "ala -2 by kea, note fudged")
    assert who_reads(cli, "fudged", "alabama") == []
    for readers, sides in ((("union",), ["union"]), ((EVERYONE,), ["union", "confederacy"]), ((), [])):
        notes.change_readers(opened(), [1], readers)
        assert who_reads(cli, "fudged", "alabama") == sides
    opened().undo()
    assert who_reads(cli, "fudged", "alabama", ["union"]) == ["union"]


@also_under_own
def test_so_are_those_of_a_lone_result_a_correction_a_ship_and_the_campaign():
    session = new_save("raider-short")
    roster.write_note(session, "on the campaign")
    roster.write_note(session, "on her", "alabama")
    roster.write_note(session, "for him", readers=("confederacy",))
    enter(session, "alabama -2, note with a result")
    results.accept(session, correction(session, "alabama", 0, change=-1, note="with a correction"))

    def read_by(side):
        view = session.view(side)
        story = history.ship_history(session, view, "alabama")
        entries = [entry for line in story.lines for entry in (line.entry, *line.superseded)]
        return {n.text for n in history.news(session, view) if "note" in n.kind} | {e.note for e in entries if e.note}

    assert (len(read_by(None)), read_by("Confederacy"), read_by("Union")) == (5, {"for him"}, set())
    session.commit(turns.plan_concession(session, "union"))
    assert (read_by("Confederacy"), read_by("Union")) == ({"for him"}, set())
    assert [item.event.text for item in session.archive.news(history.the_public(session.view()), kind="note")] == []


def dispatch(cli, side):
    cli("export", "game", "dispatch", "--side", side, "--to", "dispatch.txt")
    return Path("dispatch.txt").read_text(encoding="utf-8")


def test_an_old_note_is_in_the_dispatch_of_whoever_has_just_been_given_it_and_changes_no_other(cli):
    session = new_save("raider-short")
    roster.write_note(session, "the truce is a trick", readers=("union",))
    with session.act("bury it") as draft:
        for number in range(20):
            draft.tell(f"Gazette {number}")
    for _ in range(2):
        turns.end_turn(session)
    before = dispatch(cli, "union")
    assert "a trick" not in dispatch(cli, "confederacy")
    notes.change_readers(session, [1], ("union", "confederacy"))
    assert "Note: the truce is a trick" in dispatch(cli, "confederacy")
    assert dispatch(cli, "union") == before
    assert "a trick" not in before


def test_in_an_open_campaign_a_dispatch_has_the_notes_that_are_for_its_side(cli):
    roster.write_note(new_save(), "bring dice", readers=("union",))
    assert ["bring dice" in dispatch(cli, side) for side in ("union", "confederacy")] == [True, False]


def test_a_player_keeps_his_own_note_and_cannot_pass_on_the_umpires():
    session = new_save("raider-short")
    roster.write_note(session, "between us", readers=("union",))
    powers.take_seat(session, "union")
    roster.write_note(session, "mine")
    mine, _, given, *_ = news.items(session, session.view())
    assert (mine.readers, mine.note, given.news.text, given.readers, given.note) == (
        ("union",),
        2,
        "between us",
        None,
        0,
    )
    with pytest.raises(Illegal, match="Only its writer"):
        notes.change_readers(session, [1], (EVERYONE,))
    notes.change_readers(session, [2], ("confederacy",))
    assert all(history.latest_news(session, session.view(s), 1)[0].text == "mine" for s in ("Union", "Confederacy"))


def test_the_notes_of_a_released_save_keep_their_readers_until_they_are_changed(cli, saves):
    saves.mkdir()
    shutil.copy(KEPT / "raider-over.campaign", path := folders.path_for("game"))
    with closing(sqlite3.connect(path)) as database, database:
        ship, battle = database.execute("SELECT ship, engagement FROM damage WHERE engagement").fetchone()
        database.execute("UPDATE damage SET note = 'fudged' WHERE engagement = ?", (battle,))
        database.execute(
            "INSERT INTO news (action, date, text, kind, side, engagement) "
            "SELECT max(action), max(date), 'fudged', 'ship note', 'umpire', ? FROM news",
            (battle,),
        )
    session = opened()

    def quoted_to(side):
        return any(line.entry.note for line in history.ship_history(session, session.view(side), ship).lines)

    assert (quoted_to("Union"), quoted_to("Confederacy")) == (True, True)
    assert history.latest_news(session, session.view("Union"), 1)[0].text == "fudged"
    powers.take_seat(session, "umpire")
    notes.change_readers(session, [notes.own_notes(session, session.view())[0].note], ("confederacy",))
    assert (quoted_to("Union"), quoted_to("Confederacy")) == (False, True)


def test_the_umpire_sees_who_had_each_item_when_and_whether_it_is_true_and_players_do_not():
    session = new_save("raider-short")
    world = session.world
    port = next(h for h in world.chart.harbours.values() if h.kind == "port")
    delay, elsewhere = world.chart.areas[port.area].news_delay, world.fleets[world.ships["kearsarge"].fleet].area
    with session.act("buy a false report") as draft:
        intelligence.report_a_call(draft, [world.ships["alabama"]], port, "planted")
    assert umpire.report_a_ship(session, "union", "alabama", elsewhere) == "planted"
    umpire.add_event(session, "Richmond has fallen", truth="rumour")
    coming, rumour, tip, *_ = news.items(session, session.view())
    assert (coming.readers, coming.label.truth, coming.label.due) == (("union",), "planted", 1 + delay)
    assert [(item.readers, item.label.truth) for item in (rumour, tip)] == [
        ((EVERYONE,), "rumour"),
        (("union",), "planted"),
    ]
    assert (elsewhere, ("alabama",)) in [(one.area, one.ships) for one in session.view("Union").enemy_reports]

    for _ in range(delay):
        turns.end_turn(session)
    came = next(item for item in news.items(session, session.view()) if item.news.text == coming.news.text)
    assert (came.news.date, came.label) == (world.state.date, ("planted", session.world.state.date, 0))
    union = session.view("Union")
    assert {(item.label, item.readers) for item in news.items(session, union)} == {(None, None)}
    assert {item.truth for item in session.archive.news(history.audience(union))} == {"true"}


def test_word_that_reaches_several_players_is_one_item_with_all_of_them():
    session = new_save("madasahatta-club")
    world, port = session.world, session.world.chart.harbours["port-maleesh"]
    with session.act("put in") as draft:
        intelligence.report_a_call(draft, [world.ships["jaguar"]], port)
        draft.put(replace(world.state, turn=9, turn_state=draft.world.turn_state))
        intelligence.deliver(draft)
    words, view = "Jaguar reported at Port Maleesh", session.view()
    (item,) = (item for item in news.items(session, view) if item.news.text == words)
    assert set(item.readers) == {player.id for player in world.players.values() if player.side != "germany"}
    assert [one.text for one in history.latest_news(session, view, 20)].count(words) == 1
    assert all(words in [one.text for one in history.news(session, session.view(f"#{p}"))] for p in item.readers)


def test_a_rumour_is_labelled_as_one():
    session = new_save("raider-short")
    while not (rumours := [i for i in news.items(session, session.view()) if i.label.truth == "rumour"]):
        turns.end_turn(session)
    assert " reported at " in rumours[0].news.text
    assert rumours[0].label.heard == session.world.state.date > rumours[0].news.date
