"""Film the fight that opens the README, from the running app."""

import asyncio

from PIL import Image

from campaign.service import folders
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.tui.app import NavalApp
from campaign.tui.screens.battle import board_panel
from scripts.screen_image import IMAGES, image_of, studio

FILM = IMAGES / "fight.gif"
SIZE = (116, 34)
SEED = 3
FRAME, PAUSE, LAST_PAUSE = 80, 900, 5000
"""In milliseconds."""


async def film(session: Session) -> list[tuple[Image.Image, int]]:
    """Every suggestion is taken. The show's clock moves a frame at a time, however slow the machine."""
    frames, clock = [], [0.0]
    board_panel.monotonic = lambda: clock[0]
    async with NavalApp(session).run_test(size=SIZE) as pilot:
        await pilot.pause(0.3)
        panel = pilot.app.screen.query_one(board_panel.BoardPanel)
        while session.world.engagements:
            await pilot.press("enter")
            await pilot.pause(0.1)
            while pilot.app.job:
                await pilot.pause(0.05)
            while panel.is_playing:
                frames.append((image_of(pilot.app), FRAME))
                clock[0] += FRAME / 1000
                await pilot.pause(2 / board_panel.FRAMES_A_SECOND)
            await pilot.pause(0.2)
            frames.append((image_of(pilot.app), PAUSE if session.world.engagements else LAST_PAUSE))
    return frames


def in_one_palette(images: list[Image.Image]) -> list[Image.Image]:
    """Then a frame need hold only what has changed."""
    samples, (width, height) = images[::5], images[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for number, image in enumerate(samples):
        strip.paste(image, (0, height * number))
    palette = strip.quantize(255)
    return [image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images]


def main() -> None:
    with studio():
        options = new_game.NewGameOptions("Union", "easy", seed=SEED)
        frames = asyncio.run(film(new_game.create(folders.path_for("duel"), library().load("cherbourg"), options)))
    images, durations = in_one_palette([image for image, _ in frames]), [duration for _, duration in frames]
    images[0].save(FILM, save_all=True, append_images=images[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main()
