"""Entering a result from the table: for a battle that is waiting, or on its own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date

from campaign.core.errors import Illegal
from campaign.core.figures import show_date
from campaign.core.ledger import FLAG, HULL, Entry, Part, enter
from campaign.core.names import listed
from campaign.rules.battle import LEFT, Standing, Verdict
from campaign.rules.ruleset import battle_for
from campaign.theatre.battles.engagements import conclude
from campaign.theatre.battles.result_text import DRAW, TypedResult
from campaign.theatre.battles.ship_result import ShipResult
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import ResultTyped
from campaign.theatre.model.records import UMPIRE, DatedEvent, Engagement, Ship
from campaign.theatre.model.standing import notes
from campaign.theatre.model.standing.wounds import sizes_of
from campaign.theatre.model.world import World
from campaign.theatre.roster.captains_fates import strike_down
from campaign.theatre.roster.columns import clear_after_battle
from campaign.theatre.roster.condition import Setting, entries_for

CAUSE = "table result"
TYPED = "typed from the table"


def battle_of(world: World, result: TypedResult) -> Engagement | None:
    """The waiting battle that a result is about, if there is one."""
    battles = {ship.ship: world.engagement_of(ship.ship) for ship in result.ships}
    if not battles:
        if len(world.engagements) != 1:
            raise Illegal("Name a ship, to say which battle this is about.", "If nothing hurt her, write unhurt.")
        return next(iter(world.engagements.values()))
    battle = next(filter(None, battles.values()), None)
    if battle and (strays := [world.ships[ship].name for ship, other in battles.items() if other is not battle]):
        raise Illegal(f"{listed(strays)} is not in {battle.title}.", "Type each battle's result on its own.")
    return battle


def _track_left(ship: Ship, track: Part, sign: str, number: int) -> int:
    """A club's rules may let her mend a track in the course of a battle."""
    has, name = track.reading(ship.damage.get(track.name, 0)), track.spoken
    now = {"-": has - number, "+": has + number, "=": number}[sign]
    if now < 0 and track.counts_up:
        raise Illegal(f"{ship.name} has {has} {name}, and it counts up.", f"Write {name} +{number} for more.")
    if now > track.size:
        raise Illegal(f"{ship.name} cannot have {now} {name}: {track.size} is the most.")
    return track.size - now if track.counts_up else max(0, now)


def overkill(world: World, ship: Ship, result: ShipResult) -> Iterator[str]:
    """A club's dice often take more than a track has. As on the grid, it stops at nothing."""
    for track in [part for part in world.rules.parts(ship.card) if part.column and not part.counts_up]:
        sign, number = result.changes.get(track.name, ("", 0))
        if sign == "-" and number > (has := track.reading(ship.damage.get(track.name, 0))):
            yield f"{ship.name} has only {has} {track.spoken}, so that is all she loses, and not {number}."


def _strike_down_captains(draft: Draft, result: TypedResult, day: date, place: str) -> None:
    for one in [one for one in result.ships if one.captain]:
        strike_down(draft, draft.world.ships[one.ship], one.captain == "killed", day, place or "at sea")


def _setting(world: World, ship: Ship, result: ShipResult, may_mend: bool) -> Setting:
    before, sizes = ship.condition, sizes_of(world, ship.card)
    if missing := [part for part in (*result.changes, *result.scars) if part not in sizes]:
        raise Illegal(f"{ship.name} had no {missing[0]} on that day: it came with a later refit.")
    if before.fate == "sunk" and result.ending != "afloat":
        raise Illegal(f"{ship.name} is sunk.", "To refloat her, write such as =4 afloat.")
    if result.scars and not may_mend:
        raise Illegal("Nothing is patched or mended in a battle.", "Enter that afterwards.")
    left, tracks = {}, {part.name: part for part in world.rules.parts(ship.card) if part.column}
    for part, (sign, number) in result.changes.items():
        if part in tracks:
            left[part] = _track_left(ship, tracks[part], sign, number)
            continue
        has = sizes[part] - before.damage.get(part, 0)
        left[part] = {"-": has - number, "+": has + number, "=": number}[sign]
        if left[part] < 0:
            raise Illegal(
                f"{ship.name} has only {has} {part}, so she cannot lose {number}.", f"Write {part} =0 for all of it."
            )
        if left[part] > (most := sizes[part] if may_mend else has):
            raise Illegal(f"{ship.name} cannot have {left[part]} {part}: {most} is the most.")
    if result.ending == "sunk":
        return Setting(left, "sunk", result.scars)
    if result.ending and left.get(HULL) == 0:
        raise Illegal(f"With no hull left {ship.name} sinks, so she cannot be {result.ending}.", "Leave her 1 or more.")
    return Setting(
        left,
        "interned" if result.ending == "interned" else "afloat" if result.ending == "afloat" else None,
        result.scars,
    )


def _entries(world: World, result: ShipResult, ship: Ship, pattern: Entry) -> list[Entry]:
    if ship.role == "fort" and result.ending in ("struck", "interned", "left"):
        raise Illegal(f"{ship.name} is a fort, and goes only with its station.", "Give its damage, and leave that out.")
    if result.attacker == ship.id:
        raise Illegal(f"{ship.name} cannot be her own attacker.")
    setting = _setting(world, ship, result, may_mend=pattern.engagement is None)
    entries = entries_for(world, ship, ship.condition, setting, replace(pattern, ship=ship.id))
    spent = {part.name for part in world.rules.parts(ship.card) if part.nature == "stores"}
    return [
        replace(entry, attacker=result.attacker, spot=result.spot)
        if entry.change < 0 and entry.part not in spent
        else entry
        for entry in entries
    ]


def enter_alone(
    draft: Draft, result: TypedResult, ship_on: Callable[[str, date], Ship], readers: notes.Readers | None = None
) -> None:
    world = draft.world
    day = result.day or world.state.date
    if day > world.state.date:
        raise Illegal(
            f"{show_date(day)} is still to come: it is {show_date(world.state.date)}.", "Move the date on first."
        )
    if result.winner is not None:
        raise Illegal(
            "No battle is waiting for these ships, so there is no winner to name.",
            "To record who won, put note before it, at the end.",
        )
    number = notes.write(draft, result.note, readers, day=day)
    pattern = Entry("", day, "", 0, CAUSE, result.place, note=result.note, note_number=number)
    _strike_down_captains(draft, result, day, result.place)
    for one in result.ships:
        before = ship_on(one.ship, day)
        for entry in _entries(world, one, before, pattern):
            draft.enter(entry)
        if one.ending == "struck":
            captor = world.sides[_captor(world, result, one, before.side)]
            draft.enter(replace(pattern, ship=one.ship, kind=FLAG, becomes=captor.id, cause=f"taken by {captor.name}"))
    if not any(isinstance(written, Entry) for written in draft.written) and not any(s.captain for s in result.ships):
        raise Illegal("That changes nothing.")
    clear_after_battle(draft, [one.ship for one in result.ships], pattern)
    typed = ResultTyped(tuple(one.ship for one in result.ships), result.place)
    draft.written.append(DatedEvent(day, typed, side=UMPIRE if world.is_charted else None))


def _captor(world: World, result: TypedResult, one: ShipResult, loser: str) -> str:
    named = [world.ships[one.attacker].side] if one.attacker else [world.ships[o.ship].side for o in result.ships]
    captors = set(named) - {loser} or set(world.sides) - {loser}
    if len(captors) != 1:
        raise Illegal(f"Who took {world.ships[one.ship].name}?", "Add by, and the name of an enemy ship.")
    return captors.pop()


def enter_for_battle(
    draft: Draft, result: TypedResult, battle: Engagement, readers: notes.Readers | None = None
) -> Engagement:
    """It goes in exactly as a battle fought on screen does. A ship that is not named was not hurt."""
    world, setup = draft.world, battle.setup
    if result.day not in (None, battle.date):
        raise Illegal(f"{battle.title} was fought on {show_date(battle.date)}.", "Leave the date out.")
    battle = replace(battle, place=result.place or battle.place)
    number = notes.write(draft, result.note, readers, day=battle.date, engagement=battle.id)
    pattern = Entry(
        "", battle.date, "", 0, CAUSE, battle.place, engagement=battle.id, note=result.note, note_number=number
    )
    results = {one.ship: one for one in result.ships}
    _strike_down_captains(draft, result, battle.date, battle.title)
    entries, standings = [], []
    for ship in (world.ships[combatant.id] for combatant in setup.ships):
        one, end = results.get(ship.id, ShipResult(ship.id)), ship.condition
        if one.ending == "interned":
            raise Illegal(f"{ship.name} cannot be interned in a battle.", "Enter that afterwards.")
        for entry in _entries(world, one, ship, pattern):
            entries.append(entry)
            end = enter(end, entry, world.rules.parts(ship.card)).after
        if end.fate == "sunk":
            standings.append(Standing(end.damage, "sunk", "sunk", False))
        elif one.ending == "struck":
            standings.append(Standing(end.damage, "captured", "struck", False))
        else:
            left = one.ending == "left"
            standings.append(Standing(end.damage, "afloat", LEFT if left else "", not left, left))
    ended = conclude(draft, battle, entries, standings, Verdict(_winner(world, battle, result, standings), TYPED))
    clear_after_battle(draft, [ship.id for ship in setup.ships], pattern)
    for ship in [draft.world.ships[one.id] for one in setup.ships if draft.world.ships[one.id].marks]:
        draft.put(replace(ship, marks=None))
    return ended


def _winner(world: World, battle: Engagement, result: TypedResult, standings: list[Standing]) -> int | None:
    setup, sides = battle.setup, [side.id for side in battle.setup.sides]
    if result.winner is not None:
        camps = {world.ships[ship.id].side: ship.side for ship in setup.ships} | {sides[0]: 0, sides[1]: 1}
        if result.winner not in (DRAW, *camps):
            raise Illegal(f"{world.sides[result.winner].name} is not in {battle.title}.")
        return camps[result.winner] if result.winner else None
    return battle_for(world.rules, setup).winner(standings)
