"""What the stock widgets give a player, and what must still hold with them."""

import json

import pytest
from textual.app import App
from textual.events import MouseScrollDown

from campaign.service.preferences import FILE_NAME
from campaign.service.ships import roster
from campaign.tui.app import NavalApp
from campaign.tui.screens.shared.page import Page
from campaign.tui.toolkit.dialogs.picker import Checklist, Option, Picker
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from tests.helpers import new_save
from tests.tui.driver import playing


async def burst(player, *keys):
    player.send(*keys)
    await player.settle()


async def test_keys_in_a_burst_act_in_order_across_dialogs():
    session = new_save("open")
    async with playing(session) as player:
        await burst(
            player,
            *("n", *"dicx", "backspace", "e", "home", *"2", "enter"),
            *(":", *"calendar", *["backspace"] * 8, *"rate", "enter", "down", "3", "enter"),
            *("a", *"side", "enter", *"Blue", "down", "space", "down", "enter", "up", "end", "s", "enter"),
            "4",
        )
        player.sees("[4 News]", '"2dice"')
        assert session.view().days_a_turn == 3
        assert [(side.name, side.player) for side in session.world.sides.values()] == [("Blues", "easy")]


async def test_a_form_by_mouse_with_a_drop_down_a_checklist_and_buttons():
    async with playing() as player:
        await player.press("enter", "d")
        await player.click_on("You play", right=20)
        await player.click_on("Both: two people")
        await player.click_on("CSS Alabama")
        await player.type("virginia")
        await player.click_on("[ ] CSS Virginia", right=8)
        player.sees("[x] CSS Virginia")
        await player.click_on("Done")
        player.sees("CSS Alabama, CSS Virginia")
        await player.click_on("Start")
        battle = player.app.session.world.engagements[1]
    assert (battle.players, len(battle.setup.ships)) == (("person", "person"), 3)


async def test_a_command_is_clicked_in_the_palette():
    async with playing(new_save()) as player:
        await player.press(":")
        await player.click_on("Write a note on this battle")
        await player.wait_to_see("Note on Alabama and Kearsarge")


async def test_a_picker_says_when_nothing_fits_and_enter_chooses_nothing():
    async with playing(new_save()) as player:
        await burst(player, "/", *"zzz", "down", "enter")
        player.sees("Nothing fits.")


async def test_a_very_long_picker_shows_its_start_and_finds_the_rest():
    chosen = []
    async with playing(new_save()) as player:
        player.app.screen.open(Picker("Ships", [Option(n, f"Ship {n}") for n in range(2000)]), chosen.append)
        await player.wait_to_see("And 1,500 more")
        await burst(player, *"1999", "enter")
    assert chosen == [1999]


async def test_a_long_list_has_a_scrollbar_and_the_wheel_leaves_the_cursor_alone():
    session = new_save("open")
    for number in range(40):
        roster.write_note(session, f"Note {number}.")
    async with playing(session) as player:
        await player.press("4")
        rows = player.app.screen.focused
        assert isinstance(rows, Rows)
        assert rows.show_vertical_scrollbar
        below = next(note for number in range(39, 0, -1) if (note := f'"Note {number}."') not in player.screen)
        player.app.post_message(MouseScrollDown(None, 30, 5, 0, 1, 0, False, False, False))
        await player.wait_to_see(below)
        assert '"Note 39."' not in player.screen
        await player.press("down")
        assert rows.current.news.text == "Note 38."
        player.sees('"Note 38."')
        await player.press("end")
        player.sees('"Note 0."')


async def test_the_log_shows_its_end_and_scrolls_back_to_the_first_turn():
    async with playing(new_save(play="Union")) as player:
        await player.press("f", "escape")
        await player.press("d")
        assert "Turn 1 ─" not in player.screen
        await player.press("home")
        player.sees("Turn 1 ─")


async def test_text_is_selected_by_dragging_and_copied():
    session = new_save("open")
    roster.write_note(session, "Möwe [/] sails")
    async with playing(session) as player:
        await player.press("4")
        await player.pilot.mouse_down("#detail", offset=(2, 1))
        await player.pilot.hover("#detail", offset=(9, 1))
        await player.pilot.mouse_up("#detail", offset=(9, 1))
        await player.press("ctrl+c")
        assert player.app.clipboard == "Möwe [/]"
        assert player.app.is_running


async def test_ctrl_c_quits_only_when_no_typing_would_be_lost():
    async with playing(new_save("open")) as player:
        await player.press("n", *"abc", "ctrl+c")
        player.sees("abc", "Nothing is selected")
        await player.press("escape")
        await player.pilot.press("ctrl+c")
        assert player.app.return_code == 0


async def test_two_keys_with_one_label_are_told_apart_and_a_form_goes_to_its_blank():
    session = new_save("open")
    async with playing(session) as player:
        player.sees("Enter/a add")
        await burst(player, "a", "enter", *"Tern", "enter", *"North", "enter")
    assert session.world.ships["tern"].side == "north"


async def test_one_of_textuals_themes_is_chosen_from_the_palette_and_remembered():
    async with playing() as player:
        await burst(player, ":", *"another", "enter", *"gruv", "enter")
    async with playing(new_save()) as player:
        assert player.app.theme == "gruvbox"
        for name, theme in player.app.available_themes.items():
            if not theme.ansi:
                player.app.theme = name
                roles = ("muted", "faint", "good", "warn", "bad")
                assert len({player.app.colours.style(role).color for role in roles}) == len(roles), name


@pytest.mark.parametrize(
    ("stored", "theme"),
    [({"light": True}, "naval-light"), ({"light": False}, "naval-dark"), ({"theme": "gone"}, "naval-dark")],
)
def test_earlier_preferences_still_load(saves, stored, theme):
    saves.mkdir()
    (saves / FILE_NAME).write_text(json.dumps({**stored, "ascii": True, "last_save": ""}))
    app = NavalApp()
    assert (app.theme, app.is_ascii) == (theme, True)


async def test_dialogs_and_the_palette_in_ascii_mode(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    async with playing() as player:
        await player.command("ascii")
        for keys in ([":"], ["escape", "enter"], ["d", "space"], ["escape", "down", "space"]):
            await player.press(*keys)
            assert player.screen.isascii(), player.screen
        player.sees(">[x] USS Kearsarge", "[ ] HMS")


async def test_a_page_needs_only_the_game_to_be_shown():
    class Greeting(Page):
        def __init__(self, game):
            super().__init__(game)
            self.panels = self.selectable = [Panel(lambda *_: [[(f"Hello, turn {game.view.turn}", "good")]])]

    async with playing(new_save("open")) as player:
        game = player.app.screen
        player.app.call_later(player.app.act, lambda: game.show_page(Greeting(game)))
        await player.settle()
        player.sees("Hello, turn 1")
        await player.press("escape")
        player.sees("Needs you")


async def test_a_dialog_that_crashes_as_it_opens_closes_the_app(monkeypatch):
    monkeypatch.setattr(Checklist, "fill", lambda self: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        async with playing() as player:
            await player.press("enter")
            await burst(player, "d", "down", "space", "enter")


@pytest.mark.parametrize("name", ["_handle_exception", "_print_error_renderables"])
def test_the_private_methods_that_keep_secrets_out_of_a_crash_report_are_still_textuals(name):
    assert getattr(NavalApp, name) is not getattr(App, name)
