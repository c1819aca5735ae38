"""The `open` campaign, which has no chart: its calendar and its docks."""

from dataclasses import replace
from datetime import date, timedelta

from campaign.core.errors import Illegal
from campaign.core.figures import show_date
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import ShipEvent, WoundEvent
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.influences import Knowledge
from campaign.theatre.roster.editing import require_free
from campaign.theatre.roster.repair import break_off, has_work, open_dock, work_on

LAST_DATE = date(9000, 1, 1)
MOST_DAYS_A_TURN = 366
MOST_DOCK_RATE = 99


def set_calendar(draft: Draft, today: date, days_a_turn: int, dock_rate: int) -> None:
    world = draft.world
    dates = [ship.last_entry for ship in world.ships.values() if ship.last_entry]
    latest = max([*dates, *(engagement.date for engagement in world.engagements.values())], default=today)
    if today < latest:
        raise Illegal(f"The date cannot go back past {show_date(latest)}, when something was last entered.")
    _require_calendar(today)
    for ship in [ship for ship in world.ships.values() if ship.joined > today]:
        draft.put(replace(ship, joined=today))
    draft.put(replace(world.state, date=today, days_a_turn=days_a_turn, dock_rate=dock_rate))


def _require_calendar(today: date) -> None:
    if today >= LAST_DATE:
        raise Illegal(f"The calendar ends in the year {LAST_DATE.year}.")


def has_dock_work(known: Knowledge, ship: Ship) -> bool:
    return has_work(known, ship, open_dock(1))


def dock(draft: Draft, ship_id: str) -> None:
    ship = draft.world.ships[ship_id]
    if draft.world.is_charted:
        raise Illegal("On a chart, ships are mended in harbour.", "Order her fleet to put in.")
    require_free(draft.world, ship, "go into dock")
    if ship.fate != "afloat":
        raise Illegal(f"{ship.name} is {ship.fate}, so she cannot go into dock.")
    if not ship.damage:
        raise Illegal(f"{ship.name} has nothing to mend.")
    if draft.world.rules.template and not has_dock_work(draft.world, ship):
        raise Illegal(f"No dock restores what {ship.name} has lost.", "Give it back with a typed result.")
    if not has_dock_work(draft.world, ship):
        raise Illegal(f"{ship.name} has orders to leave her wounds as they are.", "Say which to patch or mend.")
    draft.put(replace(ship, docked=True))


def undock(draft: Draft, ship_id: str) -> None:
    draft.put(replace(draft.world.ships[ship_id], docked=False))


def end_turn(draft: Draft) -> bool:
    """Move the date on and mend the ships in dock. Says whether any came out."""
    state = draft.world.state
    _require_calendar(state.date)
    draft.put(replace(state, turn=state.turn + 1, date=state.date + timedelta(state.days_a_turn)))
    ready, berth = False, open_dock(state.dock_rate)
    for ship in list(draft.world.ships.values()):
        if not ship.docked:
            break_off(draft, ship)
            continue
        work_on(draft, ship, berth)
        if not has_work(draft.world, ship := draft.world.ships[ship.id], berth):
            undock(draft, ship.id)
            is_wounded = ship.damage and not draft.world.rules.template
            left = WoundEvent("left dock wounded", ship.id) if is_wounded else ShipEvent("left dock", (ship.id,))
            draft.tell(left, ship=ship.id)
            ready = True
    return ready
