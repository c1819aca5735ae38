"""What becomes of a captain: wounds, death, and the loss of his ship."""

from dataclasses import replace
from datetime import date

from campaign.core.errors import Illegal
from campaign.core.ledger import FLAG, Damage, Entry
from campaign.theatre.model.definition.captain import Captain
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import DatedEvent, Engagement, Ship
from campaign.theatre.roster import captains
from campaign.theatre.roster.captains import record

WOUNDED_ON, KILLED_ON = 5, 6
DROWNED_ON, PRISONER_ON = 1, 2
"""When his ship sinks. On any other face he is picked up by friends."""


def _roll(draft: Draft, captain: Captain, purpose: str) -> int:
    return draft.roll(purpose, captain.id, str(captain.actions))


def after_action(draft: Draft, engagement: Engagement) -> None:
    """Once its result is in the ledger."""
    if not draft.world.captains:
        return
    first = len(draft.written)
    where = engagement.title if engagement.title == engagement.place else f"{engagement.title}, {engagement.place}"
    for ship, end in zip(engagement.setup.ships, engagement.standings, strict=True):
        if not (captain := draft.world.captain_of(ship.id)):
            continue
        face = _roll(draft, captain, "casualty") if _was_in_danger(draft, ship.damage, end.damage) else 0
        if face >= KILLED_ON:
            record(draft, replace(captain, status="killed", offer={}, actions=captain.actions + 1), "killed", where)
            if end.fate == "afloat":
                captains.fill_vacancy(draft, draft.world.ships[ship.id])
            continue
        captains.credit(draft, [ship.id], "fought", where)
        if face == WOUNDED_ON and (rules := captains.rules_for(draft.world)):
            fit_from = draft.world.turn + 1 + rules.laid_up
            record(draft, replace(draft.world.captains[captain.id], fit_from=fit_from), "wounded", str(fit_from))
    for ship in engagement.setup.ships:
        _follow(draft, draft.world.ships[ship.id], in_battle=True)
    # So that the battle's review can tell of it all.
    draft.written[first:] = [
        replace(item, engagement=engagement.id) if isinstance(item, DatedEvent) else item
        for item in draft.written[first:]
    ]


def strike_down(draft: Draft, ship: Ship, is_killed: bool, day: date, where: str) -> None:
    """As a table result tells it. One who was only a name gets a record, and leaves his berth for the user to fill."""
    world, first = draft.world, len(draft.written)
    if not (rules := captains.rules_for(world)):
        raise Illegal("In this campaign a captain is only a name.", "Tell of him in a note.")
    if not ship.captain:
        raise Illegal(f"{ship.name} has no captain.", "Give her one first, or tell of him in a note.")
    known = world.captain_of(ship.id)
    captain = known or Captain(draft.new_id(Captain, ship.captain), ship.captain, ship.side, ship.id)
    if is_killed:
        record(draft, replace(captain, status="killed", offer={}), "killed", where)
        draft.put(ship := replace(ship, captain=""))
        if known:
            captains.fill_vacancy(draft, ship)
    else:
        fit_from = world.turn + 1 + rules.laid_up
        record(draft, replace(captain, fit_from=fit_from), "wounded", str(fit_from))
    draft.written[first:] = [
        replace(item, date=day) if isinstance(item, DatedEvent) else item for item in draft.written[first:]
    ]


def _was_in_danger(draft: Draft, before: Damage, after: Damage) -> bool:
    rules = draft.world.wound_rules
    return bool(rules and any(w.endangers_captain and w.key not in before for w in rules.open_in(after)))


def review(draft: Draft) -> None:
    """Bring every captain into step with the calendar and with his ship, whatever has changed her."""
    _take_prisoners(draft)
    if not draft.world.captains:
        return
    for captain in list(draft.world.captains.values()):
        if captain.side not in draft.world.sides:
            draft.remove(captain)
        elif captain.status == "in command" and captain.ship not in draft.world.ships:
            captains.put_ashore(draft, captain)
        elif captain.fit_from and not captain.is_wounded(draft.world.turn) and captain.status == "in command":
            record(draft, replace(captain, fit_from=0), "recovered")
    served = {captain.ship for captain in draft.world.captains.values()}
    for ship in [ship for ship in draft.world.ships.values() if ship.id in served]:
        if (Ship, ship.id) in draft.changed:
            _follow(draft, ship, corrected=ship.id in draft.corrected)


def _take_prisoners(draft: Draft) -> None:
    """One who was only a name gets a record when he is taken, so that he leaves her card and stays in her story."""
    if draft.world.is_charted or not (draft.world.wound_rules or draft.world.rules.template):
        return
    for flag in [e for e in draft.written if isinstance(e, Entry) and e.kind == FLAG and not e.corrects]:
        ship = draft.world.ships.get(flag.ship)
        is_a_prize = ship and flag.cause.startswith("taken") and flag.becomes == ship.side != ship.first_side
        if ship and is_a_prize and ship.captain and not draft.world.captain_of(ship.id):
            draft.put(Captain(draft.new_id(Captain, ship.captain), ship.captain, ship.first_side, ship.id))


def _follow(draft: Draft, ship: Ship, in_battle: bool = False, corrected: bool = False) -> None:
    if captain := draft.world.captain_of(ship.id):
        if (ship.fate, ship.side, ship.captain) == ("afloat", captain.side, captain.name):
            return
        if ship.fate == "sunk":
            _abandon_ship(draft, captain, in_battle)
        elif ship.fate == "interned":
            record(draft, replace(captain, status="interned"), "interned with her")
        elif ship.side != captain.side:
            _change_hands(draft, captain, ship, corrected)
        elif not ship.captain:
            captains.put_ashore(draft, captain)
        elif ship.captain != captain.name:
            captains.rename(draft, captain.id, ship.captain)
    if ship.fate == "afloat" and not draft.world.captain_of(ship.id):
        _find_her_one(draft, draft.world.ships[ship.id], corrected)


def _abandon_ship(draft: Draft, captain: Captain, in_battle: bool) -> None:
    face = _roll(draft, captain, "abandon ship")
    if face == DROWNED_ON:
        record(draft, replace(captain, status="killed", offer={}), "drowned")
    elif face == PRISONER_ON and in_battle:
        record(draft, replace(captain, status="prisoner"), "fished out", public=True)
    else:
        record(draft, replace(captain, status="ashore"), "picked up")


def _change_hands(draft: Draft, captain: Captain, ship: Ship, corrected: bool) -> None:
    flags = [e for e in draft.written if isinstance(e, Entry) and (e.ship, e.kind) == (ship.id, FLAG)]
    if corrected:
        captains.put_ashore(draft, captain)
    elif flags and flags[-1].cause.startswith("taken"):
        record(draft, replace(captain, status="prisoner"), "taken", public=True)
        draft.put(replace(ship, captain=""))
    else:
        draft.put(replace(captain, side=ship.side))


def _find_her_one(draft: Draft, ship: Ship, corrected: bool) -> None:
    """One who was interned with her is released with her, and a loss that never happened is undone."""
    world = draft.world
    former = [c for c in world.captains.values() if (c.ship, c.side) == (ship.id, ship.side)]
    lost_with_her = [c for c in former if c.name == ship.captain or c.status == "prisoner"]
    if back := next((c for c in reversed(lost_with_her) if corrected or c.status in ("interned", "ashore")), None):
        captains.take_command(draft, back, ship.id, "appointed")
    elif world.is_charted and ship.role == "warship":
        captains.fill_vacancy(draft, ship, from_ashore=True)
    elif any(c.name == ship.captain for c in world.captains.values() if c.ship == ship.id):
        draft.put(replace(ship, captain=""))
