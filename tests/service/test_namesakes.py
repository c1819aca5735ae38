import pytest

from campaign.core.errors import Illegal
from campaign.core.names import told_apart
from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.home import fleet_orders
from campaign.service.session import Session
from campaign.service.ships import roster
from tests.exchange.importing.lists import write_text
from tests.helpers import also_under_own, card, finish, new_save

TIGERS = """
kind = "campaign"
title = "Tigers"
date = 1900-01-01
areas = [{ name = "West", at = [0, 0], links = ["East"] }, { name = "East", at = [9, 0] }]

[[sides]]
name = "Britain"
fleets = [{ at = "West", ships = [{ name = "HMS Tiger", size = "small" }] }]
missions = [{ title = "Sink her", kind = "sink", ship = "Tiger", deadline = 9, reward = 3 }]

[[sides]]
name = "Germany"
fleets = [{ at = "East", ships = [{ name = "SMS Tiger", size = "small" }] }]
missions = [{ title = "Sink her", kind = "sink", ship = "HMS Tiger", deadline = 9, reward = 3 }]
"""


@pytest.mark.parametrize(
    ("ships", "expected"),
    [
        ([("USS Florida", "N"), ("CSS Florida", "S"), ("USS Essex", "N")], ["USS Florida", "CSS Florida", "Essex"]),
        ([("Florida", "N"), ("Florida", "S")], ["Florida (N)", "Florida (S)"]),
        ([("HMS Thrush", "N"), ("HMS Thrush", "N")], ["Thrush (1)", "Thrush (2)"]),
    ],
)
def test_the_least_that_tells_namesakes_apart(ships, expected):
    assert told_apart(ships) == expected


@also_under_own
def test_namesakes_are_told_apart_in_the_battle_the_news_and_a_history(cli):
    session = new_save("open")
    for side, name in (("Union", "USS Florida"), ("Confederacy", "CSS Florida")):
        roster.add_ship(session, side, "", name, card("Kearsarge"))
    finish(session, battles.start(session, list(session.world.ships)).id)
    cli("export", "game", "report", "--to", "report.txt")
    told = folders.typed_path("report.txt").read_text("utf-8") + cli("history", "game", "CSS Florida")
    assert ("by USS Florida" if session.world.template else "USS Florida's") in told
    assert told.count("Florida") == told.count("SS Florida")


def test_a_mission_to_sink_a_namesake_means_the_enemys(cli):
    cli("new", "game", "--from", write_text(TIGERS, "tigers.toml"))
    world = Session(folders.path_for("game")).world
    assert [(card.side, world.ships[card.ship].name) for card in world.chart_rules.missions] == [
        ("britain", "SMS Tiger"),
        ("germany", "HMS Tiger"),
    ]
    cli("result", "game", "SMS Tiger sunk")
    assert "Mission done" in cli("advance", "game")


def test_two_fleets_of_a_side_cannot_be_given_one_name():
    session = new_save("raider", play="Union")
    first, second, *_ = session.view().fleets
    fleet_orders.rename(session, first, "Thrush")
    with pytest.raises(Illegal, match="already"):
        fleet_orders.rename(session, second, "thrush")
