"""A campaign under fleet rules, from its file to its battles."""

import pytest

from campaign.content.library import Library
from campaign.play.turn_loop import run_on
from campaign.service.menu import new_game
from campaign.theatre.model.records import Engagement

ISLANDS = """
kind = "campaign"
title = "The Islands"
date = 1914-09-01
turns = 8
rules = "jutland-table"

[[areas]]
name = "Open Sea"
at = [0, 0]
links = ["Atoll"]
harbours = [{ name = "Blue Yard", kind = "yard", side = "Blue" }]

[[areas]]
name = "Atoll"
at = [10, 4]
[[areas.harbours]]
name = "Cable Station"
kind = "station"
side = "Red"
fort = { name = "Battery", class = "CL", flotation = 3, speed = 0, guns = "1 CL" }

[[areas]]
name = "Mainland"
at = [20, 10]
links = ["Atoll"]
harbours = [{ name = "Red Yard", kind = "yard", side = "Red" }]

[[sides]]
name = "Blue"
scores = { warship = 5, station = 10 }
fleets = [{ at = "Blue Yard", ships = [{ name = "Blücher" }, { name = "Mule", like = "Patrol", role = "transport" }] }]

[[sides]]
name = "Red"
scores = { warship = 5, station = 10 }
fleets = [{ at = "Red Yard", ships = [{ name = "Doon" }] }]
"""


@pytest.mark.parametrize(("more", "shore"), [("[contact]", "E"), ("", None)])
def test_a_station_has_its_shore_only_under_contact_rules(tmp_path, more, shore):
    (tmp_path / "islands.toml").write_text(ISLANDS + more, encoding="utf-8")
    draft = new_game.found(Library(tmp_path).load("islands"), new_game.NewGameOptions(seed=1))
    while draft.world.turn_state.phase != "over":
        run_on(draft, auto=True, levels={"blue": "easy", "red": "easy"})
    battles = [record.setup for record, _ in draft.changed.values() if isinstance(record, Engagement)]
    assert {setup.ground.shore for setup in battles if any(ship.fort for ship in setup.ships)} == {shore}
    assert draft.world.holder("cable-station") == "blue"
