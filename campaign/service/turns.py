"""Moving the calendar on."""

from datetime import date

from campaign.service import battles
from campaign.service.session import Session
from campaign.theatre import notebook


def set_calendar(session: Session, today: date, days_a_turn: int, dock_rate: int) -> None:
    with session.act("set the calendar") as draft:
        notebook.set_calendar(draft, today, days_a_turn, dock_rate)


def end_turn(session: Session) -> None:
    with session.act(f"end turn {session.world.clock.turn}") as draft:
        notebook.end_turn(draft)


def wait(session: Session) -> None:
    """End turns, as one action, until something happens."""
    with session.act(f"wait from turn {session.world.clock.turn}") as draft:
        while not notebook.end_turn(draft) and any(ship.docked for ship in draft.world.ships.values()):
            pass


def advance(session: Session, turns: int, auto: bool) -> str:
    """End up to so many turns, each an action of its own. Returns why it stopped early, if it did."""
    for number in list(session.world.engagements) if auto else ():
        battles.finish(session, number)
    for _ in range(turns):
        end_turn(session)
    return ""
