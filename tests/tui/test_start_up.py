"""What a first frame must not wait for. `python -m benchmarks startup` has the times."""

import subprocess
import sys

from tests.helpers import new_save

FIRST_FRAME = """
import os, sys
from campaign.cli.sessions import open_session
from campaign.tui.app import NavalApp

async def report(pilot):
    while sys.argv[1] not in "".join(strip.text for strip in pilot.app.screen._compositor.render_strips()):
        await pilot.pause(0)
    print(*sys.modules, file=sys.__stdout__, flush=True)
    os._exit(0)

# The menu would go on to load the rest in the background.
sys.modules["campaign.tui.screens.menu.starting"] = sys
NavalApp(*map(open_session, sys.argv[2:])).run(headless=True, size=(80, 24), auto_pilot=report)
"""
NOT_FOR_A_BATTLE = {
    *("alembic", "charset_normalizer", "jinja2", "markdown_it", "openpyxl", "pygments", "sqlalchemy.orm", "sqlmodel"),
    *("tomllib", "typer", "campaign.ai.admirals", "campaign.content", "campaign.exchange", "campaign.play.turn_loop"),
    *("campaign.rules.shared.fleet", "campaign.theatre.turn.deck", "campaign.theatre.views.career"),
    *("campaign.theatre.views.chronicle", "campaign.tui.screens.chart", "campaign.tui.screens.home.page"),
    *("campaign.ai.upkeep", "campaign.service.club.results", "campaign.theatre.turn.meetings.aftermath"),
}
NOT_FOR_THE_MENU = NOT_FOR_A_BATTLE | {"pydantic", "sqlalchemy", "campaign.rules", "campaign.store", "campaign.theatre"}


def loaded_when_it_shows(text, *save):
    command = [sys.executable, "-c", FIRST_FRAME, text, *save]
    return set(subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=60).stdout.split())


def test_the_menu_paints_without_the_store_or_the_rules():
    loaded = loaded_when_it_shows("Quick duel")
    assert "campaign.tui.screens.menu.screen" in loaded
    assert loaded & NOT_FOR_THE_MENU == set()


def test_a_resumed_battle_paints_without_the_campaign_or_the_paperwork():
    loaded = loaded_when_it_shows("Kearsarge", new_save(play="Union").path)
    assert "campaign.tui.boards.ironclad.picture" in loaded
    assert loaded & NOT_FOR_A_BATTLE == set()
