"""Take the manual's screenshots from the running app."""

import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from campaign.content.campaign.file import Campaign
from campaign.service import folders
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.service.menu.sample import half_played
from campaign.service.session import Session
from campaign.tui import app
from campaign.tui.toolkit import shell
from scripts.screen_image import image_of

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = (116, 34)


async def shoot(name: str, session: Session, keys: list[str]) -> None:
    async with app.NavalApp(session).run_test(size=SIZE) as pilot:
        pilot.app.animation_level = "none"
        for key in keys:
            await pilot.press(key)
            while pilot.app.job:
                await pilot.pause(0.05)
        await pilot.pause(0.3)
        image_of(pilot.app).save(IMAGES / f"{name}.png", optimize=True)


def main() -> None:
    shell.HELD_KEY_GAP = shell.FIRST_REPEAT = 0
    os.environ["COLORTERM"] = "truecolor"
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        os.environ["CAMPAIGN_SAVES"] = folder
        raider = library().load("raider")
        assert isinstance(raider, Campaign)
        sample = half_played(folders.path_for("sample"), raider, "Confederacy")
        asyncio.run(shoot("home", sample, []))
        asyncio.run(shoot("history", sample, ["3", "enter"]))
        for name, scenario, keys in (("fleet", "jutland-half", ["enter", "a", "enter"]), ("card", "goeben", ["a"] * 3)):
            options = new_game.NewGameOptions("Britain", "easy", seed=3)
            asyncio.run(shoot(name, new_game.create(folders.path_for(name), library().load(scenario), options), keys))


if __name__ == "__main__":
    main()
