"""Commanding fleets on the chart."""

from collections.abc import Mapping, Sequence

from campaign.ai.admirals import Advice
from campaign.ai.beliefs import enemy_presence
from campaign.core.errors import Illegal
from campaign.play.if_met import advised
from campaign.play.turn_loop import suggest
from campaign.service.session import Session
from campaign.theatre.model.records import PERSON, UMPIRE
from campaign.theatre.model.turn_state import IfMet, Order, Stance
from campaign.theatre.model.view import Encounter, View, view_for
from campaign.theatre.roster import editing, fleets
from campaign.theatre.turn.orders import give_order, set_if_met


def _require_own(session: Session, fleet: str) -> None:
    if fleet not in session.view().fleets:
        raise Illegal("That is not one of your fleets.")
    fleets.require_orders_phase(session.world)


def give_orders(session: Session, orders: Mapping[str, Order]) -> None:
    names = [session.world.fleets[fleet].name for fleet in orders]
    with session.act(f"give orders to {names[0] if len(names) == 1 else f'{len(names)} fleets'}") as draft:
        for fleet, order in orders.items():
            _require_own(session, fleet)
            give_order(draft, fleet, order)


def give_plan(session: Session, fleet: str, order: Order, if_met: IfMet | None) -> None:
    """An order, and with it what the fleet is to do if it meets the enemy."""
    _require_own(session, fleet)
    with session.act(f"give orders to {session.world.fleets[fleet].name}") as draft:
        give_order(draft, fleet, order)
        set_if_met(draft, fleet, if_met)


def suggestions(session: Session) -> list[Advice]:
    """What the computer would order, knowing only what each player knows."""
    view = session.view()
    fleets.require_orders_phase(session.world)
    players = [p.id for p in view.players.values() if p.played_by == PERSON and view.viewer in (p.id, UMPIRE)]
    return [advice for player in players for advice in suggest(session.world, player)]


def enemy_chances(view: View) -> dict[str, float]:
    """How many enemy warships to expect in each area, from this side's own reports alone."""
    return enemy_presence(view) if view.side in view.side_states else {}


def suggested_stance(session: Session, encounter: Encounter) -> Stance:
    return advised(view_for(session.world, encounter.player), encounter)


def split(session: Session, ships: Sequence[str], name: str = "") -> None:
    _require_own(session, session.world.ships[ships[0]].fleet)
    with session.act("split a fleet") as draft:
        fleets.split(draft, ships, name)


def join(session: Session, ships: Sequence[str], fleet: str) -> None:
    _require_own(session, fleet)
    with session.act(f"join {session.world.fleets[fleet].name}") as draft:
        fleets.join(draft, ships, fleet)


def rename(session: Session, fleet: str, name: str) -> None:
    _require_own(session, fleet)
    with session.act(f"rename {session.world.fleets[fleet].name}") as draft:
        editing.edit_fleet(draft, fleet, name, draft.world.fleets[fleet].side)
