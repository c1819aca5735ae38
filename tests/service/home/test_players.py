"""Six players in a real save: the seat, the curtain, letters, and what each may do and read."""

import pytest

from campaign.core.errors import Illegal
from campaign.service.checks import check_save
from campaign.service.home import fleet_orders, missions, powers, spending, turns
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.service.ships import history
from campaign.theatre.model.records import PERSON, SHARED, UMPIRE
from campaign.theatre.model.turn_state import Order
from campaign.theatre.turn.purchases.base import Purchase
from tests.helpers import also_under_own, content

EAST = "germany-east"


@pytest.fixture
def start(tmp_path):
    def start(**options):
        options = new_game.NewGameOptions(seed=1, historical=True, **options)
        return new_game.create(tmp_path / "club.campaign", content("madasahatta-club"), options)

    return start


def news(session, player):
    return [item.text for item in history.news(session, session.view(player))]


@also_under_own
def test_the_keyboard_passes_to_each_person_in_turn_and_a_letter_waits_for_the_next(start):
    computers = {"britain": "idle", "germany": "idle", "france": "idle", "britain-south": new_game.WITH_SENIOR}
    session = start(curtain=True, players=computers)
    assert "gannet" in session.view("Britain").ships and session.view().viewer == EAST
    powers.write_letter(session, "port-maleesh", "Shall we [b]talk[/]?")
    turns.end_turn(session)
    assert session.view().viewer == "port-maleesh" and not any("talk" in text for text in news(session, "Port Maleesh"))
    with pytest.raises(Illegal, match="curtain"):
        session.undo()
    turns.end_turn(session)
    session = Session(session.path)
    assert (session.world.turn, session.view().viewer) == (2, EAST)
    assert "Letter from East (Germany): Shall we [b]talk[/]?" in news(session, "Port Maleesh")
    assert not any("talk" in text for text in news(session, "North")) and not check_save(session)


def test_a_junior_commands_his_own_fleets_and_nothing_else(start):
    session = start(play="east", level="idle")
    world = session.world
    fleet_orders.give_orders(session, {world.ships["jaguar"].fleet: Order("hold")})
    offered = world.side_states["germany"].mission_book.offer[0].card
    for refused in (
        lambda: fleet_orders.give_orders(session, {world.ships["bussard"].fleet: Order("hold")}),
        lambda: spending.buy(session, Purchase("agent", "germany", place="port-surrey")),
        lambda: missions.take(session, offered),
        lambda: turns.plan_concession(session, "germany"),
        lambda: powers.set_relation(session, "germany", "britain", "neutral"),
        lambda: powers.write_letter(session, "france", "Forged", writer="germany"),
    ):
        with pytest.raises(Illegal):
            refused()
    turns.end_turn(session)
    tracks = history.known_tracks(session, session.view())
    assert {ship for point in tracks for ships in point.areas.values() for ship in ships} <= session.view().ships.keys()


@also_under_own
def test_the_umpire_can_bring_in_a_commander_and_change_who_plays(start):
    session = start()
    powers.give_command(session, session.world.ships["scorpion"].fleet, "Detached")
    for player in ("britain", "britain-south", "germany", EAST, "france"):
        powers.set_player(session, player, "easy")
    powers.take_seat(session, SHARED)
    people = [player.title for player in session.world.players.values() if player.played_by == PERSON]
    assert people == ["Detached (France)", "Port Maleesh"] and [*session.view().ships] == ["scorpion"]
    powers.take_seat(session, UMPIRE)
    for _ in range(7):
        session.undo(umpire=True)
    assert len(session.world.players) == 7
    session.undo()
    assert len(session.world.players) == 6 and not session.world.junior_states.keys() - {EAST, "britain-south"}
