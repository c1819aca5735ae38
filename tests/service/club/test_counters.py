"""The umpire's own counters."""

from datetime import date
from pathlib import Path

import pytest

from campaign.core.errors import CampaignError
from campaign.service.club import counters
from campaign.service.home import turns
from campaign.service.ships import history
from tests.helpers import also_under_own, new_save, reopen
from tests.service.club.test_results import notebook
from tests.tui.driver import playing


def kept(session, side=None):
    return counters.seen_in(session, session.view(side))


@also_under_own
def test_the_log_is_in_date_order_and_undo_takes_a_line_back(cli):
    session = notebook()
    counters.add(session, ["union", "confederacy"], "Supplies", 20, "its side")
    turns.advance(session, 2, auto=False)
    counters.change(session, kept(session)[0], -5, "convoy lost")
    counters.change(session, kept(session)[0], 3, "a late return", date(1862, 1, 8))
    union, confederacy = kept(reopen(session))
    assert [(line.date.day, line.change, line.total) for line in union.log] == [(1, 20, 20), (8, 3, 23), (15, -5, 18)]
    assert confederacy.total == 20
    counters.remove(session, union)
    assert kept(session) == [confederacy]
    for _ in range(2):
        session.undo()
    assert kept(session)[0].total == 15
    cli("check", "game")


@pytest.mark.parametrize(
    ("typed", "due"),
    [("5", (5, "")), ("- 5, convoy lost", (-5, "convoy lost")), ("=12", (2, "")), ("+1,200 3rd prize", None)],
)
def test_a_change_as_it_is_typed(typed, due):
    figure, why = counters.split_change(typed)
    assert (counters.read_change(figure, total=10), why) == (due or (1200, "3rd prize"))


def test_what_is_refused():
    session = notebook()
    counters.add(session, ["union"], "Points", 0, "everyone")
    (points,) = kept(session)
    for attempt, cause in (
        (lambda: counters.add(session, ["confederacy", "union"], "POINTS", 0, "everyone"), "called POINTS already"),
        (lambda: counters.change(session, points, 1, day=date(1900, 1, 1)), "still to come"),
        (lambda: counters.change(session, points, 0), "changes nothing"),
        (lambda: counters.read_change("2.5"), "whole number"),
        (lambda: counters.add(new_save("raider-short", "his", play="Union"), ["union"], "x", 0, "everyone"), "umpire"),
    ):
        with pytest.raises(CampaignError, match=cause):
            attempt()
    assert kept(session) == [points]


def test_on_a_chart_a_side_sees_only_its_own_and_the_public_ones():
    session = new_save("raider-short")
    for name, seen_by in (("Fame", "everyone"), ("Gold", "its side"), ("Doom", "the umpire")):
        counters.add(session, ["union"], name, 7, seen_by)
    for side, due in (("union", ["Fame", "Gold"]), ("confederacy", ["Fame"]), (None, ["Fame", "Gold", "Doom"])):
        assert [counter.name for counter in kept(session, side)] == due
        news = " ".join(item.text for item in history.news(session, session.view(side)))
        assert [name for name in ("Fame", "Gold", "Doom") if name in news] == due


@pytest.mark.parametrize("make", [notebook, lambda: new_save("raider-short")])
def test_each_document_has_only_what_its_reader_may_see(cli, make):
    session = make()
    for name, seen_by in (("Fame", "everyone"), ("Zlotys", "its side"), ("Doom", "the umpire")):
        counters.add(session, ["union"], name, 7, seen_by)
    counters.change(session, kept(session)[0], 2, "a fine parade")
    for words, due in (
        (["report"], ["Fame", "Zlotys", "Doom"]),
        (["roster"], ["Fame", "Zlotys", "Doom"]),
        (["report", "--public"], ["Fame"]),
        (["dispatch", "--side", "union"], ["Fame", "Zlotys"]),
        (["dispatch", "--side", "confederacy"], ["Fame"]),
    ):
        cli("export", "game", *words, "--to", "out.txt")
        text = Path("out.txt").read_text("utf-8")
        assert (words, [name for name in ("Fame", "Zlotys", "Doom") if name in text]) == (words, due)
        assert "a fine parade" in text


async def test_keeping_one_on_screen():
    async with playing(notebook()) as player:
        await player.press("#", "a")
        await player.type("[/] Supplies")
        await player.press("down")
        await player.type("20")
        await player.press("enter", "-")
        await player.type("5 convoy lost")
        player.sees("20 becomes 15")
        await player.press("enter")
        player.sees("convoy lost", "to begin with")
        await player.press("escape")
        player.sees("# Union: [/] Supplies 15 · Confederacy: [/] Supplies 20")
