"""Changing the columns of a game on a chart."""

import pytest

from campaign.core.errors import Illegal
from campaign.service import folders
from campaign.service.checks import check_save
from campaign.service.club import results
from campaign.service.home import fleet_orders, turns
from campaign.service.session import Session
from campaign.service.ships import history
from campaign.theatre.model.turn_state import Order
from tests.exchange.importing.lists import write_text
from tests.helpers import reopen
from tests.rules.games.own.clubs import lost, use
from tests.service.club.test_results import correction, enter

WAR = """
kind = "campaign"
title = "Cruisers"
rules = "own"
date = 1939-10-01
areas = [{ name = "Narrows", at = [0, 0], search = 5, links = ["Cape"] }, { name = "Cape", at = [8, 0] }]
columns = { Hull = "hull", Buoyancy = "track", Guns = "track", Boats = "fact" }

[[sides]]
name = "Grey"
fleets = [{ at = "Narrows", ships = [{ name = "Adler", hull = 18, buoyancy = 40, guns = 3, boats = 2 }] }]

[[sides]]
name = "Amber"
fleets = [
  { at = "Narrows", ships = [{ name = "Tamar", hull = 11, buoyancy = 30, guns = 2, boats = 2 }] },
  { at = "Cape", turn = 6, ships = [{ name = "Teign", hull = 9, buoyancy = 20, boats = 0 }] },
]
"""


@pytest.fixture
def war(cli):
    """Grey saw Tamar lose 4 hull and 7 buoyancy, and has not seen her lose 5 more."""
    cli("new", "game", "--from", write_text(WAR, "war.toml"), "--seed", 1)
    session = Session(folders.path_for("game"))
    fleet_orders.give_orders(session, {fleet: Order("patrol") for fleet in session.world.fleets})
    while not session.world.engagements:
        if met := session.view().encounters:
            session.commit(turns.plan_decision(session, met[0].side, met[0].area, "fight"))
        else:
            turns.end_turn(session)
    enter(session, "tamar -4 buoyancy -7 left by adler")
    fleet_orders.give_orders(session, {fleet: Order("hold") for fleet in session.world.fleets})
    turns.end_turn(session)
    enter(session, "tamar buoyancy -5")
    return session


def hull_as_known(session, side, day=None):
    view = session.view(side)
    view = history.view_on(session, view, day) if day else view
    return view.hull(view.known("tamar")), view.hull_max(view.known("tamar"))


def test_with_another_hull_each_side_knows_what_it_did_and_a_correction_still_reaches_it(war):
    use(war, "Buoyancy", "hull")
    session = reopen(war)
    assert lost(session, "tamar") == {"buoyancy": 12, "hull": 4}
    for day in (None, session.world.state.date):
        assert [hull_as_known(session, side, day) for side in ("Amber", "Grey")] == [(18, 30), (23, 30)]
    lines = history.ship_history(session, session.view(), "tamar").lines
    hit = next(n for n, line in enumerate(lines) if line.entry.change == -7)
    results.accept(session, correction(session, "tamar", hit, change=-2))
    assert [hull_as_known(session, side) for side in ("Amber", "Grey")] == [(23, 30), (28, 30)]
    use(session, "Hull", "hull")
    assert ([hull_as_known(session, side) for side in ("Amber", "Grey")], check_save(session)) == ([(7, 11)] * 2, [])


def test_a_ship_that_joins_later_has_the_new_hull(cli, war):
    use(war, "Buoyancy", "hull")
    while "teign" not in war.world.ships:
        turns.end_turn(war)
    assert {ship["id"]: ship["hull_max"] for ship in cli.json("roster", "game")} == {
        "adler": 40,
        "tamar": 30,
        "teign": 20,
    }
    for side in ("Grey", "Amber"):
        for what in ("dispatch", "report", "cards"):
            cli("export", "game", what, "--side", side, "--to", "out.html")
    cli("check", "game")


@pytest.mark.parametrize(
    ("heading", "uses", "told"), [("Guns", "hull", "Guns is not given"), ("Boats", "speed", "no speed")]
)
def test_a_change_that_a_ship_still_to_come_could_not_bear_is_refused(war, heading, uses, told):
    with pytest.raises(Illegal, match=f"Teign, still to come, .*{told}"):
        use(war, heading, uses)
