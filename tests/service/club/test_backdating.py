"""A result dated before a ship's last entry reads only the end of her ledger."""

from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from campaign.core.errors import Illegal
from campaign.service.checks import check_save
from campaign.service.club import results
from campaign.service.home import turns
from campaign.service.ships import roster
from tests.helpers import also_under_own, card
from tests.service.club.test_results import enter, notebook


def days_ago(session, days):
    return session.world.state.date - timedelta(days)


@also_under_own
def test_only_the_entries_since_its_date_are_read():
    session = notebook()
    for text in ("kea -3", "kea +1", "kea -2", "kea +1"):
        enter(session, text)
        turns.end_turn(session)
    day = days_ago(session, 10)
    entries, before = session.archive.ledger_since(session.world.ships["kearsarge"], day, session.world.rules)
    assert ([entry.change for entry in entries], before.after.damage) == ([1], {"hull": 4})
    assert enter(session, f"kea =2, on {day}").changes == ["Kearsarge: hull 6 -> 3"]


@pytest.mark.parametrize("seed", range(2))
@also_under_own
def test_the_roster_agrees_with_the_whole_ledger_after_any_order_of_dates(seed):
    session, rng = notebook(), Random(seed)
    hurt, mended = ("-1 rigging", "rigging patched") if session.world.wound_rules else ("-1 port -1", "port +1")
    for _ in range(30):
        ship, ledger, chance = session.world.ships["kearsarge"], session.archive.ledger("kearsarge"), rng.random()
        with suppress(Illegal):
            if chance < 0.1 and (live := [e.id for e in ledger if e.part == "hull" and not e.corrects]):
                if (entry := rng.choice(live)) not in {e.corrects for e in ledger}:
                    results.accept(session, results.propose_correction(session, ship.id, entry, rng.randint(-3, 2)))
            elif chance < 0.2:
                bigger = card("Kearsarge", hull=rng.randint(8, 12))
                roster.edit_ship(session, ship.id, "Union", "Squadron", ship.name, bigger, "")
            elif chance < 0.4:
                turns.end_turn(session)
            else:
                text = rng.choice(["-2", hurt, "+2", mended, "=5", "=4 afloat"])
                enter(session, f"kea {text}, on {days_ago(session, rng.randrange(20))}")
        assert not check_save(session)
