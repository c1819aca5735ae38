import pytest

from campaign.service.home import cards, powers
from campaign.theatre.model.records import UMPIRE
from campaign.theatre.turn.deck import dealing
from campaign.tui.screens.home.event_card import Face
from tests.helpers import new_save
from tests.theatre.worlds import Game
from tests.tui.driver import playing

LINES_FOR_A_CARD = 19


async def test_the_umpire_deals_a_card_and_it_must_be_answered_before_the_turn_ends():
    session = new_save("raider", play="Confederacy")
    powers.take_seat(session, UMPIRE)
    async with playing(session) as player:
        await player.command("deal a card")
        await player.type("doubtful papers")
        await player.press("enter")
        player.sees("Doubtful papers", "CSS Alabama · Azores", "1  Burn her", "5-6 33%", "suggested")
        await player.press("escape", "w")
        player.sees("1  Burn her")
        await player.press("1")
        player.sees("needing 5", "●", "In history:")
        await player.press("enter", "4")
        player.sees("Doubtful papers: She burns")
    assert session.world.turn == 1


@pytest.mark.parametrize("name", ["raider", "madasahatta"])
def test_every_card_of_ours_fits_the_smallest_screen(name):
    game, heights = Game(name), {}
    for ship in [ship for ship in game.world.ships.values() if ship.role == "warship"]:
        game.hurt(ship.id, hull=1, waterline=1)
    deck = game.world.chart_rules.deck.cards
    for view in map(game.view, game.world.sides):
        for card in deck:
            if case := next(dealing.cases(view, card, whatever_its_conditions=True), None):
                heights[card.title] = len(Face(cards.Question(case, card, 0), lambda: LINES_FOR_A_CARD).draw(74, 24))
    assert len(heights) == len(deck)
    assert {title: lines for title, lines in heights.items() if lines > LINES_FOR_A_CARD} == {}
