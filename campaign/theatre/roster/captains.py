"""Appointing, moving and rewarding captains."""

from collections.abc import Iterable
from dataclasses import replace

from campaign.core.dice import generator
from campaign.core.errors import Illegal
from campaign.core.modifiers import IN_BATTLE, Effect
from campaign.core.names import clean_name, plain, short_name
from campaign.rules.ruleset import RuleSet
from campaign.theatre.model.definition.captain import Captain, CaptainRules, Traits
from campaign.theatre.model.definition.chart_rules import Recruit
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import CaptainEvent, Deed
from campaign.theatre.model.records import DatedEvent, NewsKind, Ship
from campaign.theatre.model.view import View
from campaign.theatre.model.world import Public, World
from campaign.theatre.roster.editing import require_free
from campaign.theatre.roster.fleets import require_orders_phase

OFFERED = 2


def rules_for(known: Public) -> CaptainRules | None:
    """None on a chart whose captains are only names. An open campaign has the usual ones, for those who want them."""
    return known.chart_rules.captains if known.is_charted else CaptainRules()


def traits_in_play(known: Public) -> Traits:
    """Those that can do something in this campaign."""
    rules = rules_for(known)
    felt: set[Effect] = set(known.rules.battle_effects if isinstance(known.rules, RuleSet) else ())
    felt |= {"patches"} if known.wound_rules else set()

    def is_felt(effect: Effect) -> bool:
        return effect in felt or (known.is_charted and effect not in (*IN_BATTLE, "patches"))

    return {name: effects for name, effects in (rules.traits if rules else {}).items() if any(map(is_felt, effects))}


def record(
    draft: Draft, captain: Captain, deed: Deed, detail: str = "", kind: NewsKind = "news", public: bool = False
) -> None:
    """Save him as he now is, with a line in his history."""
    draft.put(captain)
    event = CaptainEvent(deed, captain.id, captain.ship, detail)
    reader = None if public else draft.world.commander_above(captain)
    draft.written.append(DatedEvent(draft.world.state.date, event, kind, reader, captain.ship))


def _deal(draft: Draft, captain: Captain, count: int) -> Traits:
    left = [trait for trait in traits_in_play(draft.world).items() if trait[0] not in captain.traits]
    return dict(generator(draft.world.seed, "traits", captain.id, count).sample(left, min(count, len(left))))


def _new_captain(draft: Draft, ship: Ship, name: str, trait: str = "", invented: bool = False) -> Captain:
    captain = Captain(draft.new_id(Captain, name), name, ship.side, ship.id, invented=invented)
    traits = traits_in_play(draft.world)
    return replace(captain, traits={trait: traits[trait]} if trait in traits else _deal(draft, captain, 1))


def _invent(draft: Draft, ship: Ship) -> Captain:
    rules = rules_for(draft.world)
    assert rules
    used = {plain(captain.name) for captain in draft.world.captains.values()}
    names = (name for name in rules.successors.get(ship.side, ()) if plain(name) not in used)
    return _new_captain(draft, ship, next(names, f"{short_name(ship.name)[:40]}'s lieutenant"), invented=True)


def take_command(draft: Draft, captain: Captain, ship_id: str, deed: Deed, kind: NewsKind = "news") -> None:
    ship = draft.world.ships[ship_id]
    draft.put(replace(ship, captain=captain.name))
    record(draft, replace(captain, ship=ship_id, side=ship.side, status="in command"), deed, kind=kind)


def _first_in_line(world: World, side: str) -> Captain | None:
    rules = rules_for(world)
    waiting = (captain for captain in world.captains.values() if (captain.side, captain.status) == (side, "ashore"))
    return max(waiting, key=lambda captain: captain.merit(rules), default=None) if rules else None


def muster(draft: Draft, ship: Ship, recruit: Recruit) -> None:
    """A warship that joins brings her own captain, but goes to one who has served and is waiting for a ship."""
    rules = rules_for(draft.world)
    if not rules or ship.role != "warship":
        return
    waiting = _first_in_line(draft.world, ship.side)
    own = _new_captain(draft, ship, recruit.captain, recruit.trait, recruit.invented) if recruit.captain else None
    if waiting and (waiting.merit(rules) or not own):
        take_command(draft, waiting, ship.id, "appointed")
        if own:
            record(draft, replace(own, status="ashore"), "passed over", kind="service")
    else:
        take_command(draft, own or _invent(draft, ship), ship.id, "appointed", "service")


def fill_vacancy(draft: Draft, ship: Ship, from_ashore: bool = False) -> None:
    """At sea her first lieutenant takes over. A prize can wait for a captain who has no ship."""
    waiting = _first_in_line(draft.world, ship.side) if from_ashore else None
    take_command(draft, waiting or _invent(draft, ship), ship.id, "appointed" if from_ashore else "took over")


def commission(draft: Draft, ship_id: str, name: str, trait: str = "") -> None:
    """Give a ship a new captain of the user's own. Any that she has goes ashore."""
    ship = draft.world.ships[ship_id]
    if not rules_for(draft.world):
        raise Illegal("In this campaign a captain is only a name.", "Edit the ship to change it.")
    _require_a_berth(draft.world, ship)
    captain = _new_captain(draft, ship, clean_name(name, "A captain's name"), trait)
    if old := draft.world.captain_of(ship_id):
        put_ashore(draft, old)
    take_command(draft, captain, ship_id, "appointed", "service")


def _require_a_berth(world: World, ship: Ship) -> None:
    require_free(world, ship, "change her captain")
    if ship.fate != "afloat":
        raise Illegal(f"{ship.name} is {ship.fate}, so she needs no captain.")
    if ship.role != "warship":
        raise Illegal(f"{ship.name} is a {ship.role}, and only a warship has a captain of note.")


def put_ashore(draft: Draft, captain: Captain) -> None:
    if ship := draft.world.ships.get(captain.ship):
        draft.put(replace(ship, captain=""))
    record(draft, replace(captain, status="ashore"), "left", kind="service")


def rename(draft: Draft, captain_id: str, name: str) -> None:
    was, name = draft.world.captains[captain_id], clean_name(name, "A captain's name")
    draft.put(replace(was, name=name))
    if (ship := draft.world.ships.get(was.ship)) and ship.captain == was.name:
        draft.put(replace(ship, captain=name))


def why_not_moved(view: View, captain: Captain, ship: Ship) -> str:
    """What stops a player on a chart from giving him that ship. An umpire can fetch him from anywhere, even prison."""
    if view.may_edit:
        return ""
    fleet = view.fleets[ship.fleet]
    if captain.status == "ashore":
        return "" if fleet.harbour else "he can join her only in harbour"
    if captain.status != "in command":
        return f"he is {'a prisoner' if captain.status == 'prisoner' else captain.status}"
    return "" if view.fleets[view.ships[captain.ship].fleet].area == fleet.area else "the two ships must be in one area"


def move(draft: Draft, view: View, captain_id: str, ship_id: str) -> None:
    """He changes places with her captain, by the order of whoever has this view."""
    world = draft.world
    captain, ship, other = world.captains[captain_id], world.ships[ship_id], world.captain_of(ship_id)
    _require_a_berth(world, ship)
    if world.is_charted:
        require_orders_phase(world)
    if captain.status == "killed":
        raise Illegal(f"{captain.name} is dead.")
    if ship.side != captain.side or other == captain:
        raise Illegal(f"{captain.name} cannot be given {ship.name}.", "Choose another ship of his own side.")
    if reason := why_not_moved(view, captain, ship):
        raise Illegal(f"{captain.name} cannot be given {ship.name}: {reason}.")
    left = world.ships[captain.ship] if captain.status == "in command" else None
    if left:
        require_free(world, left, "change her captain")
    for relieved in filter(None, [captain if left else None, other]):
        put_ashore(draft, relieved)
    take_command(draft, captain, ship_id, "appointed")
    if left and other:
        take_command(draft, other, left.id, "appointed")
    elif left and world.is_charted:
        fill_vacancy(draft, left)


def credit(draft: Draft, ships: Iterable[str], deed: Deed, detail: str, prizes: int = 0) -> None:
    """An action survived, a mission done or some prizes taken, any of which may earn a second trait."""
    if not (rules := rules_for(draft.world)):
        return
    for was in list(filter(None, map(draft.world.captain_of, ships))):
        captain = replace(
            was,
            actions=was.actions + (deed == "fought"),
            missions=was.missions + (deed == "mission"),
            prizes=was.prizes + prizes,
        )
        record(draft, captain, deed, detail, "service")
        # One whose ship is lost may yet drown or be taken, so his reward waits for his next.
        ship = draft.world.ships[captain.ship]
        has_her_still = (ship.fate, ship.side) == ("afloat", captain.side)
        is_due = len(captain.traits) < 2 and not captain.offer and captain.merit(rules) >= rules.second_trait_at
        if is_due and has_her_still and (offer := _deal(draft, captain, OFFERED)):
            record(draft, replace(captain, offer=offer), "earned", " or ".join(offer))


def pick_trait(draft: Draft, captain_id: str, trait: str) -> None:
    captain = draft.world.captains[captain_id]
    if trait not in captain.offer:
        raise Illegal(f"{captain.name} has not been offered that trait.")
    picked = replace(captain, traits={**captain.traits, trait: captain.offer[trait]}, offer={})
    record(draft, picked, "promoted", trait, "service")
