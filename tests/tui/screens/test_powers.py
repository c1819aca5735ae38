"""Several players, on screen."""

from campaign.service.home import powers, turns, umpire
from campaign.service.home.contacts import if_both_fight
from tests.helpers import new_save
from tests.tui.driver import playing

COMPUTERS = dict.fromkeys(("britain", "britain-south", "germany", "germany-east"), "idle")


async def test_a_letter_passes_the_curtain_and_can_be_answered():
    session = new_save("madasahatta-club", curtain=True, players=COMPUTERS)
    turns.end_turn(session)
    async with playing(session) as player:
        player.sees("Pass the keyboard to Port Maleesh")
        await player.press("enter", "L", "down")
        await player.type("Meet me [/] off the Cape")
        await player.press("enter")
        player.sees("France will have it in turn 2")
        await player.command("End this turn")
        await player.press("y")
        player.sees("Pass the keyboard to France")
        await player.press("enter")
        await player.click_on("Letter: Port")
        await player.press("enter")
        player.sees("From Port Maleesh", "Meet me [/] off the Cape")
        await player.press("enter")
        player.sees("A letter", "Port Maleesh", "ally")


async def test_the_umpire_makes_war_and_allies_then_meet_the_enemy_together():
    session = new_save("madasahatta-club", players={**COMPUTERS, "france": "idle"})
    for ship in ("scorpion", "najma", "kingani"):
        umpire.move_fleet(session, session.world.ships[ship].fleet, "lower-ogopogo")
    async with playing(session) as player:
        await player.command("make war")
        await player.type("Germany and France")
        await player.press("enter")
        await player.choose("hostile")
    assert session.world.are_hostile("france", "germany")
    powers.take_seat(session, "port-maleesh")
    turns.end_turn(session)
    async with playing(session) as player:
        player.sees("Port Maleesh: enemy in sight", "f Scorpion", "? Kingani")
    view = session.view()
    forecast = if_both_fight(session, view, view.encounters[0])
    assert [camp.name for camp in forecast.setup.sides] == ["France and Port Maleesh", "Germany"]
