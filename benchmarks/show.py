"""The cost of a frame of the show, and of a screen at rest."""

import asyncio
import statistics
import time
from collections.abc import Iterator

from benchmarks.keys import cursor_move, in_progress
from benchmarks.measuring import PlainFigure, Result, new_save
from campaign.service.session import Session
from campaign.tui.app import NavalApp
from campaign.tui.screens.battle.board_panel import BoardPanel

SIZE = (140, 40)
REST = 3


async def frame_cost(session: Session, key: str, turns: int) -> tuple[float, float]:
    """The CPU time of a frame, from its timer to the screen, and then of a second at rest. Both are in milliseconds."""
    costs = []
    async with NavalApp(session).run_test(size=SIZE) as pilot:
        await pilot.pause(0.3)
        panel, frames = pilot.app.screen.query_one(BoardPanel), [0]
        redraw = panel.redraw

        def count() -> None:
            frames[0] += 1
            redraw()

        panel.redraw = count  # type: ignore[method-assign]
        while len(costs) < turns and session.world.engagements:
            await pilot.press(key)
            while pilot.app.job:
                await pilot.pause(0.05)
            frames[0], started = 0, time.process_time()
            while panel.is_playing:
                await asyncio.sleep(0.1)
            if frames[0] > 5 and session.world.engagements:
                costs.append((time.process_time() - started) / frames[0])
        await pilot.pause(0.5)
        started = time.process_time()
        await asyncio.sleep(REST)
        return 1000 * statistics.median(costs), 1000 * (time.process_time() - started) / REST


def run() -> Iterator[Result | PlainFigure]:
    for name, side, key in (("cherbourg", "Union", "enter"), ("rams", "Union", "enter"), ("jutland", "Britain", "a")):
        session = in_progress(new_save(name, f"show-{name}", play=side, level="easy"))
        frame, rest = asyncio.run(frame_cost(session, key, turns=6))
        yield Result(
            f"A frame of the show in `{name}` at 140 x 40, against a cursor move", frame, cursor_move(), "ms", 4
        )
    yield PlainFigure("CPU time in each second at rest, after a show", rest, "ms")
