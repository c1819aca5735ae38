"""A campaign's turns, and whole games."""

import asyncio
import statistics
import time
from collections.abc import Iterator

from benchmarks.keys import cursor_move
from benchmarks.measuring import PlainFigure, Result, new_save, seconds_for
from campaign.service.battle.simulation import simulate
from campaign.service.content import library
from campaign.service.home import turns
from campaign.service.session import Session
from campaign.theatre.views.alerts import alerts
from campaign.tui.app import NavalApp

GAMES = 200


async def turn_cost(session: Session) -> float:
    """The median CPU time of ending a turn on Home, saved and repainted. Undo brings the same turn back each time."""
    costs = []
    async with NavalApp(session).run_test(size=(80, 24)) as pilot:
        await pilot.pause(0.3)
        for _ in range(50):
            await pilot.press("end")
            await pilot.pause(0.2)
            turn, started = session.world.state.turn, time.process_time()
            await pilot.press("enter")
            await pilot.pause()
            costs.append(time.process_time() - started)
            assert session.world.state.turn == turn + 1
            await pilot.press("u")
    return 1000 * statistics.median(costs)


def before_a_quiet(turn: int) -> Session:
    """The first seed's game in which that turn passes with no contact and no question."""
    for seed in range(100):
        session = new_save("raider", f"{turn}-{seed}", play="Union", level="easy", seed=seed)
        turns.advance(session, turn - 1, auto=True)
        if session.world.turn_state.phase == "orders" and not any(call.dire for call in alerts(session.view())):
            after = turns.plan_turn(session).draft.world
            if after.state.turn == turn + 1 and after.state.engagements == session.world.state.engagements:
                with session.act("a note") as draft:
                    draft.tell("So that no review is waiting")
                return session
    raise LookupError("no quiet turn")


def run() -> Iterator[Result | PlainFigure]:
    early, late = (asyncio.run(turn_cost(before_a_quiet(turn))) for turn in (2, 40))
    yield Result("A quiet turn, saved and repainted, against a DataTable cursor move", early, cursor_move(), "ms", 15)
    yield Result("Turn 40, against turn 2", late, early, "ms", 1.5)
    raider = library().load("raider")
    two, one = (seconds_for(lambda jobs=jobs: simulate(raider, GAMES, ("easy", "easy"), jobs=jobs)) for jobs in (2, 1))
    yield PlainFigure(f"{GAMES} raider games on two cores", two, "s")
    yield Result("Games a minute with two processes, against one", 60 * GAMES / two, 60 * GAMES / one, "", least=1.6)
