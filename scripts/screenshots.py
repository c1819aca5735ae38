"""Take the manual's screenshots from the running app."""

import asyncio

from campaign.content.campaign.file import Campaign
from campaign.service import folders
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.service.menu.sample import half_played
from campaign.service.session import Session
from campaign.tui import app
from scripts.screen_image import IMAGES, image_of, studio

SIZE = (130, 38)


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
    with studio():
        raider = library().load("raider")
        assert isinstance(raider, Campaign)
        sample = half_played(folders.path_for("sample"), raider, "Confederacy")
        asyncio.run(shoot("home", sample, []))
        asyncio.run(shoot("history", sample, ["3", "enter", "down", "space"]))
        for name, scenario, side, phases in (("fleet", "lissa", "Austria", 7), ("card", "goeben", "Britain", 3)):
            options = new_game.NewGameOptions(side, "easy", seed=3)
            session = new_game.create(folders.path_for(name), library().load(scenario), options)
            asyncio.run(shoot(name, session, ["a"] * phases))


if __name__ == "__main__":
    main()
