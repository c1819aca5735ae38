"""What is private stays so, in every export and card, and through a sequel."""

from pathlib import Path

import pytest

from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.club import counters, exporting, notes, results, write_up
from campaign.service.club.table_pack import write_pack
from campaign.service.menu.new_game import NewGameOptions
from campaign.service.sequel import casting, starting
from campaign.service.sequel.legacy import Legacy
from campaign.service.ships import history, roster, several
from campaign.theatre.model.standing.notes import EVERYONE
from tests.helpers import content, new_save
from tests.rules.games.own.clubs import bring_in, club
from tests.service.club.test_results import correction, enter
from tests.tui.driver import playing

SHEET = "Side,Ship,Hull,Notes\nGrey,Otto,18,secret of the sheet\nAmber,Tamar,12,\n"


def sequel(old, source, joins=None):
    legacy = Legacy(old.path)
    cast = casting.cast(legacy, content(source), joins)
    return starting.create(folders.path_for("next"), legacy, cast, NewGameOptions(seed=1))


def exported(session, view, what, to="out.txt", **which):
    exporting.export(session, view, what, Path(to), **which)
    return " ".join(Path(to).read_text("utf-8").split())


@pytest.fixture
def secretive():
    """The umpire has written a secret in every way that there is, and one note for everyone."""
    session = club(SHEET)
    roster.write_note(session, "secret of the campaign")
    roster.write_note(session, "secret of her own", "otto")
    roster.write_note(session, "secret of her side", "otto", readers=("grey",))
    roster.write_note(session, "Radar adds 1", "otto", readers=(EVERYONE,))
    several.write_note(session, session.view().roster(), "secret of the marked")
    battles.start(session, ["otto", "tamar"])
    roster.write_note(session, "secret of the battle", engagement=1)
    enter(session, "otto -2 by tamar, tamar -1 by otto, note secret of the result")
    results.accept(session, correction(session, "otto", 0, change=-3, note="secret of the correction"))
    counters.add(session, ["grey", "amber"], "secret tally", 5, "the umpire")
    counters.change(session, counters.seen_in(session, session.view())[1], 2, "secret reason")
    return session


@pytest.mark.parametrize("carried", [False, True])
def test_no_card_and_nothing_for_the_other_side_or_the_public_holds_a_secret(secretive, carried):
    session = sequel(secretive, "own-rules") if carried else secretive
    umpire, amber, public = session.view(), session.view("Amber"), write_up.public_view(session)
    write_pack(session, battles.start(session, ["otto", "tamar"]).id, pack := Path("pack.txt"))
    cards = [pack.read_text("utf-8"), *(exported(session, view, "cards") for view in (umpire, amber))]
    assert all("Radar adds 1" in page for page in cards)
    pages = [exported(session, amber, what) for what in ("dispatch", "roster")]
    pages += [exported(session, amber, "roster", "out.csv")]
    for which in ({}, {"ship": "otto"}, {"battle": 1}):
        pages += [exported(session, view, "report", **which) for view in (amber, public)]
    assert [page[page.index("secret") :][:30] for page in (*cards, *pages) if "secret" in page] == []
    his = exported(session, umpire, "report", ship="otto") + exported(session, umpire, "roster")
    assert all(f"secret {of}" in his for of in ("of the sheet", "of her own", "of the marked", "of the corr", "tally"))


def test_a_roster_that_goes_to_another_campaign_makes_no_note_public(secretive):
    exporting.export(secretive, secretive.view(), "roster", path := Path("roster.csv"))
    bring_in(session := club("", "other"), path.read_text("utf-8"))
    told = exporting.export(session, session.view(), "cards", path := Path("cards.txt"))
    assert ("secret" in path.read_text("utf-8"), "6 notes did not print" in told) == (False, True)


def test_counters_that_a_sequel_pools_are_as_secret_as_the_most_secret():
    old = club(SHEET)
    counters.add(old, ["grey"], "Oil", 5, "everyone")
    counters.add(old, ["amber"], "Oil", 2, "the umpire")
    session = sequel(old, "own-rules", {"grey": "grey", "amber": "grey"})
    assert [(one.total, one.seen_by) for one in counters.seen_in(session, session.view())] == [(7, "the umpire")]
    assert "Oil" not in exported(session, session.view("Grey"), "dispatch")


@pytest.mark.parametrize(("source", "goes_on"), [("madasahatta-club", True), ("madasahatta", False)])
def test_a_note_for_one_commander_goes_to_no_other_in_a_sequel(source, goes_on):
    old = new_save("madasahatta-club")
    junior = old.world.sides["germany"].juniors[0].id
    roster.write_note(old, "between us", "jaguar", readers=(junior,))
    session = sequel(old, source)
    readers = [key for key in session.world.players if history.notes_by_ship(session, session.view(f"#{key}"))]
    assert (readers, len(notes.own_notes(session, session.view()))) == ([junior] if goes_on else [], 1)


async def test_a_sheets_notes_are_given_to_everyone_in_its_preview():
    session = club("")
    Path("club.csv").write_text(SHEET)
    async with playing(session) as player:
        await player.press("i")
        await player.type("club.csv")
        await player.press("enter")
        player.sees("1 note for the umpire alone, not to print on cards.")
        await player.press("n", "right", "enter")
        player.sees("1 note for everyone, to print on cards.")
        await player.press("enter")
    assert history.notes_for_cards(session) == {"otto": ["secret of the sheet"]}


async def test_a_roster_says_that_it_holds_private_notes_and_a_sides_has_none(cli):
    session, warning = club(SHEET), "holds 1 private note"
    roster.write_note(session, "Radar adds 1", "otto", readers=(EVERYONE,))
    assert warning in cli("export", "game", "roster", "--to", "his.csv")
    assert "private" not in cli("export", "game", "roster", "--to", "theirs.csv", "--side", "Grey")
    async with playing(session) as player:
        await player.press("3", "p", "left", "left")
        player.sees(warning)
        await player.press("escape", "1", "x", "right", "right")
        player.sees(warning)
        await player.press(*["right"] * 4)
        player.sees("The roster for Grey")
        await player.press("enter")
    written = [Path(name).read_text("utf-8") for name in ("his.csv", "theirs.csv", "game-roster-grey.csv")]
    assert [("secret" in text, "Radar" in text) for text in written] == [(True, True), (False, True), (False, True)]
