import re
from dataclasses import replace

from campaign.play.turn_loop import answer_cards
from campaign.service.checks import check_save
from campaign.service.home import missions, turns
from campaign.theatre.model.turn_state import Mission, Order
from campaign.theatre.turn.missions import dealing
from tests.helpers import also_under_own, new_save, reopen
from tests.tui.driver import playing


async def test_an_offer_leads_to_a_fleets_orders_and_to_a_battle_that_states_its_terms(cli):
    session = new_save("madasahatta", play="Britain", level="easy")
    async with playing(session) as player:
        player.sees("3 missions on offer", "▸Racoon has no orders", "M missions")
        await player.press("M")
        assert re.search("▸.*on offer, suggested", player.screen)
        await player.press_until("up", "▸Silence the battery on Reef Point")
        player.sees("on offer", "Riffspitze Battery", "4 points")
        await player.press("enter")
        player.sees("Gannet", "2 turns (steam 1), stronger", "there this turn, weaker")
        await player.type("thrush")
        await player.press("enter")
        player.sees("Orders for Thrush", "▸Do the mission")
        await player.press("enter")
        player.sees("not yet fought", "Enter done", "o send another")
        await player.press("w", "y")
        player.sees("Britain must silence Riffspitze")
        await player.press("f", "enter")
    (closed,) = session.world.side_states["britain"].mission_book.closed
    assert closed.turn == 1
    assert not check_save(reopen(session))
    assert "Riffspitze Battery" in cli("history", "game", "Thrush")


async def test_a_mission_that_nobody_is_sent_on_stops_a_wait_before_it_is_too_late():
    session = new_save("raider", play="Union", level="idle", historical=True)
    cards = session.world.chart_rules.missions
    near = next(n for n, card in enumerate(cards) if card.side == "union" and card.area == "bermuda-and-bahamas")
    with session.act("set up") as draft:
        dealing.give(draft, Mission(near, 6))
        for fleet in draft.world.sailing_fleets():
            draft.put(replace(fleet, order=Order("lie low")))
    async with playing(session) as player:
        player.sees("Nobody sent:", "▸End turn 1")
    # The nearest ship is a turn away, so she must sail in the turn that it is due.
    while session.world.turn < 6:
        assert not missions.last_calls(session.view())
        turns.wait(session)
    assert session.world.turn == 6
    with session.act("answer any card") as draft:
        answer_cards(draft, "union")
    async with playing(session) as player:
        player.sees("▸Nobody sent:")
        await player.press("w")
        player.sees("End the turn anyway?", "no turn to spare")


async def test_a_raiders_mission_shows_what_she_stakes_and_who_was_seen_there():
    session = new_save("raider", play="Confederacy", level="idle")
    cards = session.world.chart_rules.missions
    with session.act("set up") as draft:
        dealing.give(draft, Mission(next(n for n, card in enumerate(cards) if "Galveston" in card.title), 8))
    async with playing(session, (140, 40)) as player:
        await player.press("M")
        player.sees("a warship lost gives him 45", "Reported there: Hatteras")


@also_under_own
def test_undo_brings_back_the_same_offer():
    session = new_save("madasahatta", play="Britain", level="idle")

    def offer():
        return session.view().side_states["britain"].mission_book.offer

    first = offer()
    missions.take(session, first[0].card)
    session.undo()
    assert offer() == first
    missions.decline(session, first[0].card)
    assert not offer()
    session.undo()
    turns.end_turn(session)
    assert {mission.card for mission in offer()} <= {mission.card for mission in first}


def test_the_umpire_moves_the_front_and_gives_a_mission():
    session = new_save("madasahatta")
    missions.move_the_front(session, "germany", 2, "A rout at the pass")
    missions.give(session, given := missions.could_be_given(session.view())[0])
    world = reopen(session).world
    assert (world.front, world.side_states["germany"].points) == (-2, 6)
    assert world.side_states["britain"].missions == (given,)


async def test_a_ship_is_sent_to_support_the_column_and_her_guns_show_in_the_lead():
    async with playing(new_save("madasahatta", play="Britain", level="easy")) as player:
        await player.press("M")
        await player.press_until("down", "▸Support the column, Upper Wey")
        player.sees("no ship there", "The guns are level", "Melik: 2 guns, there this turn", "a wound from the bank")
        await player.press("enter", "enter")
        player.sees("▸Support", "Lend the column 2 guns a turn")
        await player.press("enter")
        player.sees("a ship is coming")
        await player.press("enter")
        player.sees("Needs you")
        await player.press("M")
        player.sees("a ship is coming")
        await player.press("1")
        player.sees("Needs you")
