"""Play an installed copy, which needs every data file, stylesheet and help page to have been packaged."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import campaign
from campaign.tui.app import NavalApp


def command(*words: str) -> str:
    return subprocess.check_output([str(Path(sys.executable).with_name("campaign")), *words], text=True)


async def fight_a_duel() -> None:
    async with NavalApp().run_test() as pilot:
        for key in ("?", "escape", "enter", "d", "enter", "f"):
            await pilot.press(key)
            while pilot.app.job:
                await pilot.pause(0.1)


assert Path(campaign.__file__).is_relative_to(sys.prefix), campaign.__file__
asyncio.run(fight_a_duel())
assert any(ship["hull"] < ship["hull_max"] for ship in json.loads(command("roster", "duel", "--json")))
listed = json.loads(command("list", "--json"))
assert len(listed["rule_sets"]) == 6
for item in listed["scenarios"]:
    campaign.start_battle(item["name"])
for item in listed["campaigns"]:
    command("new", item["name"], "--from", item["name"])
command("export", "duel", "report", "--to", "duel.html")
print("The installed wheel plays.")
