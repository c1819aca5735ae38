"""A campaign's turns, and whole games."""

import asyncio
import statistics
import time
from collections.abc import Iterator
from typing import Literal

from benchmarks.engine import thinking
from benchmarks.keys import cursor_move
from benchmarks.measuring import PlainFigure, Result, new_save, seconds_for
from campaign.content.campaign.file import Campaign
from campaign.content.scenarios import Scenario
from campaign.play.turn_loop import run_on, suggest
from campaign.service.battle.simulation import simulate
from campaign.service.content import library
from campaign.service.home import turns
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import view_for
from campaign.theatre.model.world import World
from campaign.theatre.views.alerts import alerts
from campaign.tui.app import NavalApp
from campaign.tui.screens.home.spending import can_afford_a_ship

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


def _calls(world: World) -> tuple[int, bool, bool]:
    view = view_for(world, "union")
    return len(alerts(view)), bool(view.side_states["union"].mission_book.offer), can_afford_a_ship(view)


def _has_a_question(world: World) -> bool:
    view = view_for(world, "union")
    asks_first = any(call.dire or call.fleet.order == Order() for call in alerts(view))
    return asks_first or bool(view.side_states["union"].hand.waiting)


def _next_turn(session: Session) -> Literal["quiet", "calling", "busy"]:
    """One that is "calling" has no contact and no question, but changes the list of what needs the player."""
    world = session.world
    if world.turn_state.phase != "orders" or _has_a_question(world):
        return "busy"
    after = turns.plan_turn(session).draft.world
    if after.turn == world.turn or after.state.engagements != world.state.engagements:
        return "busy"
    if after.side_states["union"].hand.waiting:
        return "busy"
    return "quiet" if _calls(after) == _calls(world) else "calling"


def before_a_turn(kind: str, first: int) -> Session:
    """The first seed's game in which one of four turns, from that one on, is of that kind."""
    for seed in range(100):
        session = new_save("raider", f"{kind}-{first}-{seed}", play="Union", level="easy", seed=seed)
        for skipped in (first - 1, 1, 1, 1):
            turns.advance(session, skipped, auto=True)
            if _next_turn(session) == kind:
                with session.act("a note") as draft:
                    draft.tell("So that no review is waiting")
                return session
    raise LookupError(f"no {kind} turn")


def hard_orders(campaign: Scenario | Campaign) -> float:
    """The CPU time that the slower side takes, in the median turn of a game."""
    draft, costs = new_game.found(campaign, new_game.NewGameOptions(seed=1)), []
    while (world := draft.world).turn_state.phase != "over":
        spent = []
        for side in world.sides:
            started = time.process_time()
            suggest(world, side, "hard")
            spent.append(time.process_time() - started)
        costs.append(max(spent))
        run_on(draft, auto=True, levels=dict.fromkeys(world.sides, "hard"))
    return 1000 * statistics.median(costs)


def run() -> Iterator[Result | PlainFigure]:
    kinds = ("quiet", 2), ("quiet", 40), ("calling", 2)
    early, late, calling = (asyncio.run(turn_cost(before_a_turn(*kind))) for kind in kinds)
    yield Result("A quiet turn, saved and repainted, against a DataTable cursor move", early, cursor_move(), "ms", 10)
    yield Result("A quiet turn from turn 40 on, against one from turn 2", late, early, "ms", 1.5)
    yield Result("A turn that changes what needs you, against a quiet one", calling, early, "ms")
    raider = library().load("raider")
    a_move = 1000 * thinking(library().scenario("cherbourg").setup, "normal")
    yield Result("`hard` gives its orders, against a `normal` move in a duel", hard_orders(raider), a_move, "ms", 1)
    two, one = (seconds_for(lambda jobs=jobs: simulate(raider, GAMES, ("easy", "easy"), jobs=jobs)) for jobs in (2, 1))
    yield PlainFigure(f"{GAMES} raider games on two cores", two, "s")
    yield Result("Games a minute with two processes, against one", 60 * GAMES / two, 60 * GAMES / one, "", least=1.6)
