"""Take the manual's screenshots from the running app."""

import asyncio
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from campaign.service import folders
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.tui import app
from campaign.tui.toolkit import shell

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = (80, 24)


async def shoot(name: str, session: Session, keys: list[str]) -> None:
    async with app.NavalApp(session).run_test(size=SIZE) as pilot:
        for key in keys:
            await pilot.press(key)
            while pilot.app.job:
                await pilot.pause(0.05)
        await pilot.pause(0.3)
        # Without its web font, so that the picture needs no other file.
        picture = re.sub(r"@font-face \{.*?\}", "", pilot.app.export_screenshot(), flags=re.S)
    picture = picture.replace("Fira Code", "DejaVu Sans Mono, Menlo, Consolas")
    (IMAGES / f"{name}.svg").write_text(picture, encoding="utf-8")


def main() -> None:
    shell.HELD_KEY_GAP = shell.FIRST_REPEAT = 0
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        os.environ["CAMPAIGN_SAVES"] = folder
        options = new_game.NewGameOptions("Union", "easy", seed=53)
        asyncio.run(
            shoot(
                "battle",
                new_game.create(folders.path_for("duel"), library().load("cherbourg"), options),
                ["enter"] * 11,
            )
        )
        sample = new_game.sample(folders.path_for("sample"), library().load("raider"))
        asyncio.run(shoot("home", sample, []))
        asyncio.run(shoot("history", sample, ["3", "enter", "down"]))
        for name, scenario, keys in (("fleet", "jutland-half", ["enter", "a", "enter"]), ("card", "goeben", ["a"] * 3)):
            options = new_game.NewGameOptions("Britain", "easy", seed=3)
            asyncio.run(shoot(name, new_game.create(folders.path_for(name), library().load(scenario), options), keys))


if __name__ == "__main__":
    main()
