"""Held keys, clicks, pastes, and terminals with few colours or few letters."""

import os
import select
import subprocess
import sys

import pytest
from rich.color import Color, ColorSystem
from textual.events import Key

from campaign.service.ships import roster
from campaign.tui.toolkit.look import DARK, LIGHT, Colours
from tests.helpers import card, new_save
from tests.tui.driver import playing


async def enters_at(player, *seconds):
    """As a keyboard would send them, by their times."""
    for second in seconds:
        event = Key("enter", "\r")
        event.time = 10**6 + second
        player.app.post_message(event)
    await player.pilot.pause(0.6)


@pytest.mark.parametrize("first_repeat", [0.25, 0.5, 1.0])
async def test_a_held_enter_does_not_lift_the_curtain_but_a_second_press_does(monkeypatch, first_repeat):
    monkeypatch.setattr("campaign.tui.toolkit.shell.HELD_KEY_GAP", 0.15)
    monkeypatch.setattr("campaign.tui.toolkit.shell.FIRST_REPEAT", 1.2)
    async with playing(new_save("raider", curtain=True)) as player:
        await enters_at(player, 0)
        await player.press("s")
        await enters_at(player, 5)
        await player.press("end")
        await enters_at(player, 10, *(10 + first_repeat + repeat / 30 for repeat in range(5)))
        player.sees("Pass the keyboard to Confederacy")
        await enters_at(player, 10.7 + first_repeat)
        await player.wait_to_see("Needs you")


async def test_a_click_or_an_arrow_on_a_list_of_ships_opens_it_and_drops_none():
    async with playing(size=(100, 30)) as player:
        await player.choose("More battles")
        await player.type("lissa")
        await player.press("enter")
        await player.click_on("┃  Austria  ", right=25)
        await player.press_until("x", "done (27 ticked)", most=2)
        await player.press("escape", "right")
        player.sees("done (27 ticked)")


async def test_two_lines_pasted_as_a_result():
    async with playing(new_save()) as player:
        await player.press("t")
        await player.type("- kea -5\r\n- ala =1 struck\n")
        player.sees("hull 9 → 4", "Union wins")


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_in_256_colours_the_cursor_differs_from_the_background(theme):
    colours = Colours(theme, few_colours=True).style("cursor").bgcolor, Color.parse(theme.background)
    assert len({colour.downgrade(ColorSystem.EIGHT_BIT).number for colour in colours}) == 2


@pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal")
def test_a_terminal_that_is_not_utf_8_gets_plain_characters():
    import termios

    roster.add_ship(new_save("open"), "Blue", "", "Möwe Аврора", card("Alabama"))
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(
        [sys.executable, "-m", "campaign", "game"], env={**os.environ, "PYTHONIOENCODING": "latin-1"}, **streams
    ) as program:
        shown = b""
        while b"9/9" not in shown and select.select([ours], [], [], 30)[0]:
            shown += os.read(ours, 65536)
        program.kill()
    assert "Möwe ??????".encode("latin-1") in shown
    assert b"\\u" not in shown
