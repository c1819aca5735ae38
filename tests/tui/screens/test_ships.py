import pytest

from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.ships import roster
from tests.helpers import card, new_save, save_where
from tests.tui.driver import playing


@pytest.mark.parametrize("name", ["[/]", "Hood [flag]", "Möwe"])
async def test_names_show_as_typed_everywhere(name):
    session = new_save("open", name="[b]")
    for side in (name, f"{name}!"):
        roster.add_ship(session, side, name, name, card("Kearsarge"), captain=name)
    roster.write_note(session, name)
    battles.start(session, list(session.world.ships), place=name)
    async with playing(session) as player:
        player.sees(f"─ {name} ({name}) v ")
        for keys in (
            ["p"],
            ["escape", "f"],
            ["enter"],
            ["2"],
            ["4"],
            ["3"],
            ["e"],
            ["escape", "m"],
            ["escape", "enter"],
        ):
            await player.press(*keys)
            player.sees(name)
        for keys in (["/"], ["escape", "escape", ":"], ["escape", "?", "home"], ["escape", "D"]):
            await player.press(*keys)
            player.sees(name)


async def test_adding_editing_moving_and_removing():
    session = new_save("open")
    async with playing(session) as player:
        player.sees("▸Add a ship")
        await player.press("enter")
        await player.type("virg")
        await player.press("enter", "enter")
        player.sees("cannot be blank", "CSS Virginia", "▸Side")
        await player.type("South")
        await player.press("enter", "3", "a", "down", "down", "enter")
        await player.type("Reserve")
        await player.press("enter", "m", "enter", "e")
        await player.press_until("down", "▸Hit points")
        await player.type("ten")
        await player.press("enter")
        player.sees("Hit points must be a whole number")
        await player.press("backspace", "backspace", "backspace", "1", "0", "enter")
        player.sees("10/10")
        assert session.world.ships["virginia"].fleet == "south-reserve"
        await player.press("up", "D")
        assert not session.world.ships
        await player.press("u")
        player.sees("Undone: remove Reserve", "CSS Virginia")


async def test_a_refusal_says_why():
    async with playing(new_save()) as player:
        await player.press("3", "D")
        player.sees("USS Kearsarge cannot be removed while she is in a battle")


async def test_a_note_greets_the_player_and_a_quiet_turn_is_one_key():
    session = new_save("open")
    async with playing(session) as player:
        await player.press("n")
        await player.type("Buy more dice")
        await player.press("enter", "w")
    async with playing() as player:
        await player.press("enter")
        player.sees('Your note: "Buy more dice"', "8 Jan 1862")


async def test_finding_when_a_ship_lost_a_gun():
    session = save_where(lambda ships: "port" in ships["alabama"].damage, from_seed=28)
    async with playing(session) as player:
        await player.press("escape")
        player.keys = 0
        await player.press("/", "a", "l", "enter", "right", "right")
        player.sees("[wounds]", "19 Jun 1864", "port gun")
        assert player.keys <= 7


async def test_saves_can_be_copied_and_renamed_but_never_over_another():
    new_save()
    async with playing() as player:
        await player.choose("Open")
        await player.press("c", "enter", "e")
        await player.type("game")
        await player.press("enter")
        player.sees("never overwritten")
        await player.press("s", "enter", "enter")
        player.sees("Before you begin")
    assert {path.stem for path in folders.list_saves()} == {"game", "games"}


async def test_a_quick_duel_offers_the_side_and_the_ships():
    async with playing() as player:
        await player.press("enter", "d", "right", "down", "down", "space")
        await player.type("virginia")
        await player.press("space", "enter", "enter")
        player.sees("Union: normal", "Confederacy: you", "A Alabama", "V Virginia", "k Kearsarge")


async def test_help_opens_at_the_rule_at_hand():
    async with playing(new_save()) as player:
        await player.press("?")
        await player.press_until("x", "[A]", most=5)
        player.sees("▸ A turn", "[H] house rule")
