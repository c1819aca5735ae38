import re
from pathlib import Path

import pytest

from campaign.core.errors import Illegal
from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.club.table_pack import write_pack
from campaign.service.home import fleet_orders, turns
from campaign.service.session import Session
from campaign.service.ships import roster
from campaign.theatre.model.turn_state import Order
from tests.helpers import card, new_save
from tests.service.club.test_results import enter, notebook

CLUBS_OWN = """
kind = "campaign"
title = "Cruisers"
rules = "own"
date = 1939-10-01
areas = [{ name = "Narrows", at = [0, 0], search = 5, links = ["Cape"] }, { name = "Cape", at = [8, 0] }]
columns = { Boxes = "hull", Fires = "count", Armour = "fact", "A turret" = "track", Shells = "track, stores" }

[[sides]]
name = "Grey"
fleets = [{ at = "Narrows", ships = [{ name = "Adler", boxes = 18, armour = "heavy", a_turret = 3, shells = 600 }] }]

[[sides]]
name = "Amber"
fleets = [{ at = "Narrows", ships = [{ name = "Tamar", boxes = 11, armour = "<light>", a_turret = 2, shells = 80 }] }]
"""


def pack(session, suffix=".txt"):
    write_pack(session, max(session.world.engagements), path := Path(f"pack{suffix}"))
    return path.read_text(encoding="utf-8")


def words(text):
    return " ".join(text.split())


def filled_in(text):
    """Its slip, with 1 in every box."""
    return ", ".join(f"{name} =1" for name in re.findall(r"^(.+) =___ _+$", text, re.M))


@pytest.mark.parametrize(
    ("scenario", "told"),
    [
        ("hampton-roads", ["USS Minnesota Union c3 S aground for good", "comes on in turn 2", "Its exit is zone SW"]),
        # A scenario counts hexes from 0, and a mat from 1.
        ("elli", ["28 columns and 24 rows", "Averof Greece 12 11 N, 000°", "after 3 turns in which nobody could fire"]),
        ("heligoland", ["180 cm from west to east", "Niels Juel Denmark 70 cm 70 cm SE, 135°", "1 for a cripple"]),
        ("bombardment", ["North Battery Britain 1.5 in 30 in a fort", "beyond 30 in", "nightfall after turn 6"]),
        ("jutland-half", ["follows Lion", "from south to north"]),
    ],
)
def test_under_each_rule_set_it_gives_the_set_up_and_a_slip_that_the_result_box_reads(cli, scenario, told):
    session = new_save(scenario)
    text, ships = pack(session), session.world.engagements[1].setup.ships
    assert [phrase for phrase in told if phrase not in words(text)] == []
    assert pack(session, ".html").count('<article class="card') == len(ships)
    cli("result", "game", "--dry-run", re.search(r"^.+ =\d+ .+ wins$", text, re.M)[0])
    cli("result", "game", filled_in(text))
    assert {ship["hull"] for ship in cli.json("roster", "game")} == {1}


def test_the_cards_are_as_they_now_are_and_hold_no_secret():
    session = notebook()
    enter(session, "kea -3 port -1 engine funnel, note a secret")
    roster.edit_fleet(session, session.world.ships["kearsarge"].fleet, "Secret Squadron", "Union")
    battles.start(session, ["kearsarge", "alabama"])
    text = pack(session)
    assert re.search(r"hull +(\[ \]){6}(\[x\]){3}\n", text)
    assert "As she is: speed 1" in text
    assert re.search("^Funnel", text, re.M)
    assert "secret" not in text.lower()


def test_names_stay_text_and_namesakes_and_commas_can_still_be_typed(cli):
    session = notebook()
    names = {"Union": "<b>Tiger</b>, [/]", "Confederacy": "Kearsarge"}
    added = [roster.add_ship(session, side, "", name, card("Monitor")).id for side, name in names.items()]
    battles.start(session, ["kearsarge", *added])
    assert "<b>Tiger" not in pack(session, ".html")
    cli("result", "game", filled_in(pack(session)))
    assert {ship["id"] for ship in cli.json("roster", "game") if ship["hull"] == 1} == {"kearsarge", *added}


def a_contact_under_own_rules(session):
    enter(session, "tamar -4 fires +2 shells -30")
    fleet_orders.give_orders(session, dict.fromkeys(session.world.fleets, Order("patrol")))
    turns.end_turn(session)
    for side in session.world.sides:
        session.commit(turns.plan_decision(session, side, "narrows", "fight"))
    return session


def test_a_contact_under_a_clubs_own_rules_has_its_cards_and_a_slip_in_the_clubs_words(cli):
    Path("cruisers.toml").write_text(CLUBS_OWN)
    cli("new", "game", "--from", "cruisers.toml", "--seed", 1)
    text = pack(a_contact_under_own_rules(Session(folders.path_for("game"))))
    assert "The set-up" not in text
    for phrase in ("write the boxes that she has left", "boxes 7, fires 2, a turret 2, shells 50", "Armour <light>"):
        assert phrase in words(text)
    example = re.search(r"^Adler =17 fires \+1 .+ wins$", text, re.M)[0]
    assert "Adler: boxes 18 -> 17, fires 0 -> 1" in cli("result", "game", "--dry-run", example)
    cli("result", "game", filled_in(text))
    assert {ship["hull"] for ship in cli.json("roster", "game")} == {1}


def test_weather_is_given_in_the_tables_measures_and_a_finished_battle_has_no_pack():
    session = new_save("goeben", options=("weather",))
    # Two torpedo ranges of 12 inches, and one.
    assert "Haze limits sight to 24 in, and mist to 12 in." in words(pack(session))
    enter(session, "goeben -1")
    with pytest.raises(Illegal, match="waiting"):
        write_pack(session, 1, Path("pack.html"))
