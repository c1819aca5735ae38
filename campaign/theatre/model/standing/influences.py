"""What bears on one ship, by name: her captain's traits and her wounds."""

from collections.abc import Iterable

from campaign.core.modifiers import IN_BATTLE, Effect, Effects, Modifier
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.view import Known, View
from campaign.theatre.model.world import World

Knowledge = World | View


def influences(known: Knowledge, ship: Known) -> dict[str, Effects]:
    """Of an enemy, a view gives only what has been seen."""
    found: dict[str, Effects] = {}
    if ship.captain and (captain := known.captain_of(ship.id)) and not captain.is_wounded(known.turn):
        found |= {f"{captain.name}, {trait}": effects for trait, effects in captain.traits.items()}
    if ship.damage and known.wound_rules:
        found |= {wound.word: wound.effects for wound in known.wound_rules.open_in(ship.damage)}
    return found


def modifiers_of(known: Knowledge, ship: Known) -> list[Modifier]:
    return [Modifier(name, *effect) for name, effects in influences(known, ship).items() for effect in effects.items()]


def in_battle(known: Knowledge, ship: Known) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in modifiers_of(known, ship) if modifier.effect in IN_BATTLE)


def amount(known: Knowledge, ship: Known, effect: Effect) -> int:
    return sum(effects.get(effect, 0) for effects in influences(known, ship).values())


def in_company(known: Knowledge, ships: Iterable[Known], effect: Effect) -> dict[str, int]:
    """Ships that act together count only their greatest plus and their greatest minus."""
    values = {name: its[effect] for ship in ships for name, its in influences(known, ship).items() if effect in its}
    if len(values) < 2:
        return values
    ranked = sorted(values.items(), key=lambda named: named[1])
    return dict([named for named in ranked[-1:] if named[1] > 0] + [named for named in ranked[:1] if named[1] < 0])


def can_sail(known: Knowledge, ship: Ship) -> bool:
    return ship.sails and amount(known, ship, "sails") >= 0


def bunker(known: Knowledge, ship: Ship) -> int:
    return max(0, ship.bunker + amount(known, ship, "bunker"))


def weak_scars(known: Knowledge, ship: Ship) -> tuple[str, ...]:
    """Her patches that may give way."""
    return () if ship.scars and amount(known, ship, "patches") > 0 else ship.scars


def coal_to_move(known: Knowledge, ship: Ship) -> int:
    return 0 if can_sail(known, ship) else 1


def coal_to_steam(known: Knowledge, ship: Ship) -> int:
    """What a second area in the same turn adds."""
    return max(0, 1 + amount(known, ship, "steaming"))


def port_stay(known: Knowledge, fleet: Fleet, goodwill: int | None = None) -> int:
    """The turn running in one area's neutral ports that sees it interned.

    The goodwill is that of the port in which it lies, unless another is given.
    """
    if goodwill is None:
        harbour = known.chart.harbours.get(fleet.harbour or "")
        goodwill = known.side_states[fleet.side].goodwill_at(harbour) if harbour else 0
    ships = (ship for ship in known.ships.values() if ship.fleet == fleet.id and ship.fate == "afloat")
    usual = max(1, known.chart_rules.numbers.interned_after + sum(in_company(known, ships, "port stay").values()))
    return stay_with(usual, goodwill)


def stay_with(usual: int, goodwill: int) -> int:
    """Ill will never takes away her one turn in port."""
    return max(min(usual, 2), usual + goodwill)
