"""A refit changes her card from its date onward."""

from datetime import date

import pytest

from campaign.core.errors import Illegal
from campaign.rules.games.ironclad.cards.notation import read_card
from campaign.service.checks import check_save
from campaign.service.club import results
from campaign.service.home import turns
from campaign.service.ships import history, roster
from tests.helpers import also_under_own, card, reopen
from tests.service.club.test_results import enter, notebook

FIRST_DAY, SECOND_DAY = date(1862, 1, 1), date(1862, 1, 8)


def refit(session, guns=None, **changes):
    changes |= {"batteries": read_card({"guns": guns}).batteries} if guns else {}
    roster.edit_ship(session, "kearsarge", "Union", "Squadron", "Kearsarge", card("Kearsarge", **changes), "")


def refits(session):
    return [entry for entry in session.archive.ledger("kearsarge") if entry.refit]


@also_under_own
def test_a_mended_ship_takes_a_smaller_hull_and_an_earlier_date_keeps_her_earlier_card(cli):
    session = notebook()
    as_built = cli.json("roster", "game")[0]["batteries"]
    enter(session, "kea -7")
    turns.end_turn(session)
    with pytest.raises(Illegal, match="Mend her first"):
        refit(session, hull=6)
    enter(session, "kea +7")
    refit(session, "Turret 2/4", hull=6)
    then, now = (cli.json("roster", "game", "--on", day)[0] for day in (FIRST_DAY, SECOND_DAY))
    assert (then["hull"], then["hull_max"], then["batteries"]) == (2, 9, as_built)
    assert (now["hull"], now["hull_max"]) == (6, 6)
    assert [one for one in now["batteries"] if one not in as_built] == [
        "turret 2" if session.world.template else "turret 2/4"
    ]
    assert not any(one.startswith(("FW", "port", "starboard")) for one in now["batteries"])
    story = history.ship_history(session, session.view(), "kearsarge")
    assert [story.hull(line) for line in story.lines] == [2, 9, 6]
    assert not check_save(reopen(session))
    session.undo()
    assert session.world.rules.hull(session.world.ships["kearsarge"].card) == 9


@pytest.mark.parametrize(
    ("guns", "damage"),
    [
        ("AW 2/3; P,S 3/3", {"AW": 2}),
        ("FW 1/3; AW 1/3; P,S 3/3", {"FW": 1, "AW": 1}),
        ("P,S 4/3", {"port": 1, "starboard": 1}),
        ("FW 3/3; P,S 3/3", {"FW": 2}),
        ("P,S 3/3", {}),
    ],
)
def test_a_wrecked_gun_that_is_moved_is_still_wrecked_and_one_that_is_landed_is_gone(guns, damage):
    session = notebook()
    enter(session, "kea FW =0 funnel rigging patched")
    refit(session, guns)
    ship = reopen(session).world.ships["kearsarge"]
    assert (ship.damage, ship.scars) == ({**damage, "funnel": 1}, ("rigging",))
    assert not check_save(session)


@also_under_own
def test_a_slip_in_the_card_of_a_ship_with_no_past_is_no_refit():
    refit(session := notebook(), hull=12)
    assert not refits(session)


@also_under_own
def test_a_result_from_before_a_refit_is_judged_by_the_card_of_its_day():
    session = notebook()
    turns.end_turn(session)
    refit(session, "AW 2/3; P,S 3/3", hull=12)
    enter(session, "kea =4, on 1 Jan 1862")
    assert session.world.ships["kearsarge"].damage == {"hull": 5}
    with pytest.raises(Illegal, match="had no AW on that day"):
        enter(session, "kea AW -1, on 1 Jan 1862")


@also_under_own
def test_a_refit_can_be_given_another_date_but_not_past_another():
    session = notebook()
    for hull in (10, 11):
        turns.end_turn(session)
        refit(session, hull=hull)
    first, second = refits(session)
    for entry, changes, cause in (
        (second, {"day": FIRST_DAY}, "past another refit"),
        (first, {"strike_out": True}, "struck out"),
    ):
        with pytest.raises(Illegal, match=cause):
            results.propose_correction(session, "kearsarge", entry.id, **changes)
    results.accept(session, results.propose_correction(session, "kearsarge", first.id, day=FIRST_DAY))
    then = history.view_on(session, session.view(), FIRST_DAY)
    assert then.hull_max(then.ships["kearsarge"]) == 10
