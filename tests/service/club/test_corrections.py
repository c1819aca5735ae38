"""A correction shows wherever the old figure stood."""

import re

from campaign.core.ledger import HULL, Entry
from campaign.rules.ruleset import has_battles
from campaign.rules.setup import Situation
from campaign.service import folders
from campaign.service.club import results
from campaign.service.home import turns
from campaign.service.session import Session
from campaign.service.ships import history, roster
from campaign.theatre.battles import engagements
from campaign.theatre.battles.result_text import read_result
from campaign.theatre.battles.results import enter_for_battle
from campaign.theatre.model.events import ShipEvent
from campaign.theatre.turn.intelligence import sight
from tests.exchange.documents.test_export import exported
from tests.exchange.documents.test_write_up import released
from tests.helpers import also_under_own, new_save, reopen, save_where
from tests.service.club.test_results import enter
from tests.service.ships.test_open_campaign import notebook


def correct(session, ship, change, which=0):
    hits = [entry for entry in session.archive.ledger(ship) if entry.part == HULL and entry.change]
    results.accept(session, results.propose_correction(session, ship, hits[which].id, change, strike_out=not change))
    return hits[which]


def flat(text):
    return " ".join(text.split())


def news(session, side=None):
    return [item.text for item in history.news(session, session.view(side))]


@also_under_own
def test_on_a_chart_it_reaches_the_news_the_dispatch_the_story_and_the_enemy(cli):
    session = new_save("raider-short", play=None)
    with session.act("fight") as draft:
        setup = engagements.line_up(draft.world, [draft.world.ships[ship] for ship in ("alabama", "kearsarge")])
        setup = rules.arrange(setup, Situation("meeting")) if has_battles(rules := draft.world.rules) else setup
        battle = engagements.open_engagement(draft, setup, "Azores")
        enter_for_battle(draft, read_result("kea -1 by ala, ala -5 left by kea", session.view()), battle)
        sight(draft, "azores", [draft.world.ships[ship] for ship in ("alabama", "kearsarge")], closely=True)
    assert any("Alabama -5" in text for text in news(session, "union"))
    correct(session, "alabama", -2)

    for side in ("union", "confederacy"):
        assert next(text for text in news(session, side) if " v " in text).endswith("Alabama -2 (corrected)")
        dispatch = flat(exported(cli, "dispatch", "--side", side, to="d.txt"))
        assert ("Alabama -2 (corrected)" in dispatch, "Alabama -5" in dispatch) == (True, False)
        assert next(s["hull"] for s in cli.json("roster", "game", "--side", side) if s["id"] == "alabama") == 7
        assert "(corrected)" in cli("story", "game", "alabama", "--side", side)
    assert re.search(
        r"Alabama +Confederacy +9 to 7 +got away, corrected", exported(cli, "report", "--battle", 1, to="b.txt")
    )
    assert "Alabama lost 2 hull" in flat(exported(cli, "report", "--public", to="r.txt"))
    assert engagements.summary(history.finished_engagements(session)[0]).endswith("Alabama -2")

    cli("undo", "game")
    assert session.view("union").strangers["alabama"].damage == {HULL: 2}
    assert reopen(session).view("union").strangers["alabama"].damage == {HULL: 5}
    assert not any("corrected" in text for text in news(reopen(session), "union"))


@also_under_own
def test_a_fatal_hit_that_is_struck_out_leaves_her_afloat_in_every_account(cli):
    session = save_where(lambda ships: any(ship.fate == "sunk" for ship in ships.values()), typed="ala -9 by kea")
    session = Session(session.path.rename(folders.path_for("game")))
    (wreck,) = [ship for ship in session.world.ships.values() if ship.fate == "sunk"]
    name, fatal = session.view().names[wreck.id], correct(session, wreck.id, 0, which=-1)

    lost = 9 + fatal.change
    assert news(session)[0].endswith(f"{name} -{lost} (corrected)" if lost else "wins (corrected)")
    account = flat(exported(cli, "report", "--battle", 1, to="b.txt"))
    assert f"9 to {-fatal.change} " in account
    # A typed result is not told turn by turn.
    assert (f"Corrected: hull {fatal.change} is now struck out." in account) == bool(session.archive.steps(1))
    assert "have been corrected" in account
    assert f"{name} was sunk" not in account
    write_up = flat(exported(cli, "report", to="r.txt")).partition("Appendix")[0]
    assert "have been corrected" in write_up
    assert not re.search("sank|sunk|went down|Lost in action", write_up, re.I)


@also_under_own
def test_a_gale_that_is_corrected_is_marked_in_the_news_of_its_own_side_alone():
    session = new_save("raider-short", play=None)
    with session.act("a gale") as draft:
        draft.enter(Entry("alabama", draft.world.state.date, HULL, -1, "gale", "Azores"))
        draft.tell(ShipEvent("gale", ("alabama",), "azores"), "confederacy", "alabama")
    before = session.view("union").strangers["alabama"]
    correct(session, "alabama", -3)
    assert news(session, "confederacy")[0] == "Alabama loses 1 hull in a gale, Azores (since corrected: hull -3)"
    assert session.view("union").strangers["alabama"] == before


def test_a_correction_made_under_the_release_shows_in_its_news():
    assert "Alabama and Kearsarge, Cherbourg: a draw, Kearsarge -2, Alabama -1 (corrected)" in news(released("battle"))


@also_under_own
def test_it_says_when_later_repairs_are_left_with_nothing_to_mend():
    session = notebook("Kearsarge")
    enter(session, "kearsarge -6")
    roster.dock(session, "kearsarge")
    typed = read_result("kearsarge -1", session.view())
    assert results.propose_result(session, typed).warnings == ["Kearsarge is in dock, and stays there."]
    turns.wait(session)
    enter(session, "kearsarge engine -1")
    hit, *_ = session.archive.ledger("kearsarge")
    changes = results.propose_correction(session, "kearsarge", hit.id, -2).changes
    assert "4 points of her later repairs would have had nothing to mend." in changes[-1]
