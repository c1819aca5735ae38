"""Spending funds and settling a prize, on screen."""

from campaign.service.home import turns, umpire
from campaign.service.ships import history
from campaign.theatre.model.events import Prize
from campaign.theatre.model.holdings import HeldPrize
from campaign.theatre.model.standing.funds import change_funds, change_holdings
from campaign.tui.screens.home.spending import can_afford_a_ship
from tests.helpers import new_save, reopen
from tests.theatre.worlds import Game
from tests.tui.driver import playing


async def test_a_collier_is_bought_and_a_notable_prize_is_bonded():
    session = new_save("raider-short", play="Confederacy")
    with session.act("take a prize") as draft:
        held = HeldPrize(Prize("Nora [/]", "salt", 60_000, 0), "alabama", "azores", "Spain")
        change_holdings(draft, "confederacy", prizes=(held,))
    async with playing(session) as player:
        player.sees("A prize: Nora [/], salt")
        await player.press("escape")
        player.sees("funds 12", "A notable prize: Nora [/]")
        await player.press("enter")
        player.sees("1 point, prisoners 1/10, Spain -1", "0.5 points, funds +3, she reports you, Spain +1")
        await player.press("w", "2", "b", "home", "enter", *"terc", "enter")
        player.sees("funds 11", "Collier, Terceira, from turn 3", "+1  3 turns, coal, dock")
        await player.press("end", "enter")
        player.sees("It costs 24, and we have 11")
        await player.press("escape", "P", *"strip", "enter")
        player.sees("c collier")
    turns.end_turn(session := reopen(session))
    assert session.world.ships["alabama"].policy == "strip"
    assert any("Alabama bonds Nora [/]" in news.text for news in history.news(session, session.view()))


async def test_an_umpire_gives_funds_and_spends_for_either_side():
    session = new_save("madasahatta")
    umpire.award(session, "germany", 10, "Port Maleesh", -1)
    async with playing(session) as player:
        player.sees("funds Britain 18, Germany 28")
        await player.press("b", "tab")
        player.sees("Germany: funds 28", "Port Maleesh -1  1 turn, coal, no dock")


def test_home_says_when_the_funds_would_buy_a_ship():
    game = Game()
    rules = game.world.chart_rules
    price = min(offer.price for offer in rules.funds.ships if rules.arrivals[offer.arrival].side == "confederacy")
    change_funds(game.draft, "confederacy", price - 1 - game.world.side_states["confederacy"].funds)
    assert not can_afford_a_ship(game.view("confederacy"))
    change_funds(game.draft, "confederacy", 1)
    assert can_afford_a_ship(game.view("confederacy"))
    change_funds(game.draft, "confederacy", 100)
    assert not can_afford_a_ship(game.view("confederacy"))


async def test_a_traced_collier_is_something_that_needs_you():
    session = new_save("raider-short", play="Union")
    with session.act("trace a collier") as draft:
        change_holdings(draft, "union", followed=("terceira",))
    async with playing(session) as player:
        await player.press_until("down", "▸Enemy collier at Terceira")
        await player.press("enter", "enter")
        player.sees("▸Put in at Terceira", "Take the enemy's collier")
