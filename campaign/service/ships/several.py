"""Acting on many ships as one action, which one undo takes back."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import NamedTuple

from campaign.core.errors import Illegal, Malformed
from campaign.core.ledger import PartKind
from campaign.core.names import clean_text, counted
from campaign.service.session import Session
from campaign.service.ships import repairs, roster
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.holdings import Policy
from campaign.theatre.model.records import Mending, Ship
from campaign.theatre.model.standing import notes
from campaign.theatre.model.view import Known
from campaign.theatre.roster import editing, fleets, mending, open_campaign
from campaign.theatre.turn.supply import prizes

REASONS_GIVEN = 2


class Outcome(NamedTuple):
    deed: str
    """Such as "Docked {}", where the ships go."""
    done: Sequence[Known]
    passed_over: Sequence[str] = ()
    """Why, for each."""

    def __str__(self) -> str:
        told = f"{self.deed.replace('{}', in_brief(self.done), 1)}."
        if not self.passed_over:
            return told
        return f"{told} Passed over {len(self.passed_over)}: {_reasons(self.passed_over)}"


def in_brief(ships: Sequence[Known]) -> str:
    return ships[0].name if len(ships) == 1 else counted(len(ships), "ship")


def _reasons(refusals: Sequence[str]) -> str:
    more = len(refusals) - REASONS_GIVEN
    return " ".join([*refusals[:REASONS_GIVEN], *([f"And {more} more."] if more > 0 else ())])


def _for_each(
    action: AbstractContextManager[Draft], ships: Sequence[Ship], deed: str, change: Callable[[Draft, Ship], None]
) -> Outcome:
    """A ship for which the change is refused is passed over, so it must refuse before it writes anything."""
    done, refusals = [], []
    with action as draft:
        for ship in ships:
            try:
                change(draft, draft.world.ships[ship.id])
                done.append(ship)
            except Illegal as refusal:
                refusals.append(refusal.cause)
        if not done:
            raise Illegal(_reasons(refusals))
    return Outcome(deed, done, refusals)


def _commanding(session: Session, ships: Sequence[Ship], label: str) -> AbstractContextManager[Draft]:
    if {ship.id for ship in ships} - session.view().ships.keys():
        raise Illegal("Those are not all your ships.")
    return session.act(label)


def dock_or_undock(session: Session, ships: Sequence[Ship]) -> Outcome:
    """They go in unless all that can are in already. On a chart their fleets make for a harbour."""
    view, ids = session.view(), {ship.id for ship in ships}
    if view.is_charted:
        return Outcome("Sent {} to harbour", repairs.send_all(session, ids))
    docked = [ship for ship in ships if ship.docked]
    if docked and not any(ship.id in ids for ship in repairs.wanting_repair(view)):
        action = session.act(f"take {in_brief(docked)} out of dock")
        return _for_each(action, docked, "Took {} out of dock", lambda draft, s: open_campaign.undock(draft, s.id))
    # That a sound ship stays out needs saying only if they are all sound.
    rest = [ship for ship in ships if ship.damage and not ship.docked] or ships
    action = session.act(f"dock {in_brief(rest)}")
    return _for_each(action, rest, "Docked {}", lambda draft, ship: open_campaign.dock(draft, ship.id))


def remove(session: Session, ships: Sequence[Ship]) -> Outcome:
    action = roster.changing(session, f"remove {in_brief(ships)}")
    return _for_each(action, ships, "Removed {}", lambda draft, ship: editing.remove_ship(draft, ship.id))


def _require_elsewhere(draft: Draft, ship: Ship, fleet: str) -> None:
    if ship.fleet == fleet:
        raise Illegal(f"{ship.name} is in {draft.world.fleets[fleet].name} already.")


def move(session: Session, ships: Sequence[Ship], fleet: str) -> Outcome:
    """An umpire can move a ship anywhere. For a player on a chart, she joins a fleet where she is."""
    name, may_edit = session.world.fleets[fleet].name, session.view().may_edit

    def change(draft: Draft, ship: Ship) -> None:
        _require_elsewhere(draft, ship, fleet)
        if may_edit:
            editing.move_ship(draft, ship.id, fleet)
        else:
            fleets.join(draft, [ship.id], fleet)

    label = f"move {in_brief(ships)} to {name}"
    fleets.require_orders_phase(session.world)
    action = roster.changing(session, label) if may_edit else _commanding(session, ships, label)
    return _for_each(action, ships, f"Moved {{}} to {name}", change)


def move_to_named(session: Session, ships: Sequence[Ship], side: str, fleet: str) -> Outcome:
    """The side and the fleet are added if they are new."""

    def change(draft: Draft, ship: Ship) -> None:
        _require_elsewhere(draft, ship, found := editing.fleet_called(draft, side, fleet).id)
        editing.move_ship(draft, ship.id, found)

    deed = f"Moved {{}} to {fleet.strip() or editing.FIRST_FLEET}"
    return _for_each(roster.changing(session, f"move {in_brief(ships)}"), ships, deed, change)


def form_a_fleet(session: Session, ships: Sequence[Ship], name: str) -> Outcome:
    """On a chart, where the first of them is."""
    formed: list[str] = []

    def change(draft: Draft, ship: Ship) -> None:
        if ship.fate != "afloat" or ship.role == "fort":
            raise Illegal(f"{ship.name} cannot sail.")
        if formed:
            fleets.join(draft, [ship.id], formed[0])
        else:
            formed.append(fleets.split(draft, [ship.id], name.strip()).id)

    fleets.require_orders_phase(session.world)
    return _for_each(_commanding(session, ships, "form a fleet"), ships, "Formed a fleet of {}", change)


def _order(session: Session, ships: Sequence[Ship], change: Callable[[Draft, Ship], None]) -> Outcome:
    def if_afloat(draft: Draft, ship: Ship) -> None:
        if ship.fate != "afloat":
            raise Illegal(f"{ship.name} is {ship.fate}.")
        change(draft, ship)

    action = _commanding(session, ships, f"give a standing order to {in_brief(ships)}")
    return _for_each(action, ships, "Gave that order to {}", if_afloat)


def order_mending(session: Session, ships: Sequence[Ship], order: Mending) -> Outcome:
    return _order(session, ships, lambda draft, ship: mending.set_standing_order(draft, ship.id, order))


def order_repairs(session: Session, ships: Sequence[Ship], first: PartKind | None) -> Outcome:
    return _order(session, ships, lambda draft, ship: draft.put(replace(ship, mend_first=first)))


def order_prizes(session: Session, ships: Sequence[Ship], policy: Policy) -> Outcome:
    """It holds for the whole of each one's fleet."""
    return _order(session, ships, lambda draft, ship: prizes.set_policy(draft, ship.fleet, policy))


def write_note(session: Session, ships: Sequence[Known], text: str, readers: notes.Readers | None = None) -> Outcome:
    if not (text := clean_text(text)):
        raise Malformed("The note is empty.")
    with session.act(f"write a note on {in_brief(ships)}") as draft:
        for ship in ships:
            notes.write(draft, text, readers, ship=ship.id)
    return Outcome("Noted on {}", ships)
