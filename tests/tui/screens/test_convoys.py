from dataclasses import replace

from campaign.service.checks import check_save
from campaign.theatre.model.turn_state import Order
from campaign.theatre.turn import convoys
from tests.helpers import let_turns_pass, new_save, reopen
from tests.tui.driver import playing


def with_news_of_the_coffee_fleet(side):
    """It sails in turn 23, off Brazil."""
    session = new_save("raider", play=side, level="idle")
    with session.act("set up") as draft:
        draft.put(replace(draft.world.state, turn=20))
        convoys.announce(draft)
        for fleet in draft.world.sailing_fleets():
            draft.put(replace(fleet, order=Order("hold")))
    return session


async def test_the_news_of_a_convoy_leads_to_its_terms_and_to_a_raiders_orders():
    async with playing(session := with_news_of_the_coffee_fleet("Confederacy"), (140, 40)) as player:
        player.sees("# turns 23-25 Brazil (21 points at stake)", "#7")
        await player.press_until("up", "▸Nobody sent: The coffee fleet")
        await player.press("enter")
        player.sees("sails in turn 23", "7 × 3", "3 for a ship taken, 1 for one home", "Alabama: in time")
        await player.press("enter", "enter")
        player.sees("Attacks the coffee fleet (turns 23-25): 7 dice", "Each 4+ scores 3")
        await player.press("enter")
        player.sees("in time, sent")
        await player.press("escape")
        assert "Nobody sent" not in player.screen
    order = session.world.fleets[session.world.ships["alabama"].fleet].order
    assert (order.route[-1], order.steps[-1].task) == ("brazil", "raid")


async def test_the_union_can_arm_a_convoy():
    async with playing(session := with_news_of_the_coffee_fleet("Union")) as player:
        await player.press("b")
        await player.press_until("down", "▸Guns for the coffee fleet")
        await player.press("enter")
    assert session.world.side_states["union"].holdings.armed_convoys == (0,)
    assert not check_save(reopen(session))


def test_the_write_up_tells_how_a_convoy_fared(cli, tmp_path):
    session = with_news_of_the_coffee_fleet("Union")
    let_turns_pass(session, 6)
    cli("export", "game", "report", "--to", tmp_path / "story.html")
    assert "coffee fleet" in (tmp_path / "story.html").read_text(encoding="utf-8")
