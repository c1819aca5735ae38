"""Sending ships into an engagement, and entering its result."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from campaign.core.errors import Illegal
from campaign.core.ledger import CREW, FATE, FLAG, HULL, WOUND, Entry, EntryKind
from campaign.core.names import agreeing, clean_name, listed
from campaign.rules.battle import Standing, Verdict
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import AnySetup, Rules, battle_for
from campaign.rules.setup import Combatant, Force, Setup
from campaign.rules.wounds import OPTION, plain_harm
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import BattleEnded
from campaign.theatre.model.naming import Naming
from campaign.theatre.model.records import PERSON, BattleStep, DatedEvent, Engagement, Fleet, Participant, Ship
from campaign.theatre.model.standing.influences import in_battle, in_company, weak_scars
from campaign.theatre.model.world import World
from campaign.theatre.roster import captains_fates
from campaign.theatre.roster.editing import require_free

MOST_SHIPS_ENGAGED = 200
AT_SEA = "At sea"
KIND_OF_ENTRY: dict[str, EntryKind] = {FATE: FATE, CREW: CREW}
"""A battle's event names these in place of a part."""


def battle_key(world: World, engagement: Engagement) -> tuple[object, ...]:
    """What its dice and the computer's choices depend on."""
    return world.seed, engagement.turn, engagement.bout


def line_up(world: World, ships: Sequence[Ship], allies: Mapping[str, str] = {}) -> AnySetup:
    """A set-up with these ships as they are now, still to be arranged by the rule set.

    `allies` gives, for a side that fights in another's camp, the side that leads it.
    """
    camps = {side: [ship for ship in ships if allies.get(ship.side, ship.side) == side] for side in world.sides}
    camps = {side: members for side, members in camps.items() if members}
    if world.is_charted and next(iter(camps), None) == [*world.sides][1]:
        # A battle has two colours, which are those of the chart's first two sides. Each of them keeps its own.
        camps = dict(reversed(camps.items()))
    if len(camps) != 2:
        raise Illegal("An engagement needs ships from exactly two sides.", "Pick one or more from each.")
    if len(ships) > MOST_SHIPS_ENGAGED:
        raise Illegal(f"An engagement may have {MOST_SHIPS_ENGAGED} ships at most.")
    for ship in ships:
        require_free(world, ship, "start another")
        if ship.fate != "afloat":
            raise Illegal(f"{ship.name} is {ship.fate}, so she cannot fight.")
    # On a chart, how a side has grouped its ships is its own secret.
    combatants = tuple(
        Combatant(
            ship.id,
            ship.name,
            number,
            ship.card,
            None,
            ship.damage,
            fleet="" if world.is_charted else ship.fleet,
            sails=ship.sails,
            scars=weak_scars(world, ship),
            modifiers=in_battle(world, ship),
        )
        for number, members in enumerate(camps.values())
        for ship in members
    )
    first, second = (
        Force(
            side,
            listed(world.sides[key].name for key in dict.fromkeys([side, *(ship.side for ship in members)])),
            initiative=sum(in_company(world, members, "initiative").values()),
        )
        for side, members in camps.items()
    )
    definition = world.definition
    return Setup(
        rules=definition.rules,
        edition=definition.edition,
        options=definition.options,
        sides=(first, second),
        ships=combatants,
        ground=None,
        table=definition.table,
    )


def players_of(world: World, setup: AnySetup) -> tuple[str, str]:
    """A person fights for his whole camp. A mission's own ships count only where they are alone."""

    def player(camp: int) -> str:
        ships = [world.ships[ship.id] for ship in setup.ships if ship.side == camp]
        ships = [ship for ship in ships if ship.role != "extra"] or ships
        levels = [world.played_by(world.fleets[ship.fleet]) for ship in ships]
        return PERSON if PERSON in levels else levels[0]

    return player(0), player(1)


def open_engagement(
    draft: Draft, setup: AnySetup, place: str, title: str = "", briefing: str = "", own_dice: bool = False
) -> Engagement:
    world, state = draft.world, draft.world.state
    battle_for(world.rules, setup)
    ships = [world.ships[combatant.id] for combatant in setup.ships]
    engagement = Engagement(
        id=state.engagements + 1,
        title=title or title_for(setup),
        date=state.date,
        turn=state.turn,
        place=clean_name(place.strip() or AT_SEA, "A place"),
        setup=setup,
        players=players_of(world, setup),
        own_dice=own_dice,
        bout=sum(ship.battles for ship in ships),
        briefing=briefing,
    )
    draft.put(replace(state, engagements=engagement.id))
    draft.put(engagement)
    draft.written += [Participant(engagement.id, ship.id, setup.sides[ship.side].id) for ship in setup.ships]
    for ship in ships:
        if ship.docked:
            draft.put(replace(ship, docked=False))
    return engagement


def title_for(setup: AnySetup) -> str:
    def name(side: int) -> str:
        first, *others = (name for ship, name in zip(setup.ships, setup.names, strict=True) if ship.side == side)
        return f"{first} and {len(others)} more" if len(others) > 1 else listed([first, *others])

    return f"{name(0)} v {name(1)}"


def call_off(draft: Draft, engagement: Engagement) -> None:
    """Drop an engagement. Nothing that happened in it reaches the ledger."""
    draft.remove(engagement)


def entries_from(engagement: Engagement, steps: Iterable[BattleStep]) -> Iterator[Entry]:
    ships, wounds = engagement.setup.ships, rule_set(engagement.setup.rules).wounds
    for step in steps:
        for event in step.events:
            if event.part and event.ship is not None:
                kind = WOUND if wounds and wounds.open_in({event.part: 1}) else KIND_OF_ENTRY.get(event.part, "part")
                yield Entry(
                    ships[event.ship].id,
                    engagement.date,
                    "" if event.part in KIND_OF_ENTRY else event.part,
                    event.change,
                    event.text,
                    engagement.place,
                    kind=kind,
                    becomes="sunk" if kind == FATE else "",
                    attacker=None if event.attacker is None else ships[event.attacker].id,
                    battery=event.battery,
                    range=event.range,
                    rolls=event.rolls,
                    engagement=engagement.id,
                    step=step.number,
                    spot=event.spot,
                )


def conclude(
    draft: Draft,
    engagement: Engagement,
    entries: Iterable[Entry],
    standings: Sequence[Standing],
    verdict: Verdict,
) -> Engagement:
    """Enter the whole result, which carries the day that the battle began."""
    world, setup, entries, last_step = draft.world, engagement.setup, list(entries), None
    ends = list(zip(setup.ships, standings, strict=True))
    victors = {ship.id: _victor_over(world, setup, ship, entries) for ship, end in ends if end.fate != "afloat"}
    for entry in entries:
        draft.enter(entry)
        last_step = entry.step
    for combatant, standing in ends:
        if standing.fate == "captured":
            captor = world.sides[victors[combatant.id].side]
            taken = Entry.of_kind(
                FLAG, combatant.id, engagement.date, f"taken by {captor.name}", engagement.place, captor.id
            )
            draft.enter(replace(taken, engagement=engagement.id, step=last_step))
            if commander := victors[combatant.id].commander:
                draft.put(replace(draft.world.fleets[draft.world.ships[combatant.id].fleet], commander=commander))
        ship = draft.world.ships[combatant.id]
        if (
            len(world.sides) > 2
            and (victor := victors.get(ship.id))
            and world.are_hostile(victor.side, ship.first_side)
        ):
            ship = replace(ship, lost_to=(victor.side,))
        draft.put(replace(ship, battles=ship.battles + 1))
    winner = None if verdict.winner is None else setup.sides[verdict.winner].id
    ended = replace(engagement, winner=winner, standings=tuple(standings))
    ended = replace(ended, result=f"{outcome(ended)}: {verdict.reason}")
    draft.remove(ended)
    draft.written.append(DatedEvent(ended.date, as_an_event(ended), "battle", engagement=ended.id))
    captains_fates.after_action(draft, ended)
    return ended


def _victor_over(world: World, setup: AnySetup, lost: Combatant[Any, Any], entries: Sequence[Entry]) -> Fleet:
    """The fleet of the enemy who did her hull most harm. Where none did any, one of the side that led them."""
    harm = Counter[str | None]()
    for entry in [entry for entry in entries if (entry.ship, entry.part) == (lost.id, HULL)]:
        harm[entry.attacker] -= entry.change
    enemies = [world.ships[ship.id] for ship in setup.ships if ship.side != lost.side]
    leader = setup.sides[1 - lost.side].id
    return world.fleets[max(enemies, key=lambda ship: (harm[ship.id], ship.side == leader)).fleet]


def as_an_event(engagement: Engagement) -> BattleEnded:
    title, place = engagement.title, engagement.place
    ends = list(zip(engagement.setup.ships, engagement.standings, strict=True))
    sunk, taken = (tuple(ship.id for ship, end in ends if end.fate == fate) for fate in ("sunk", "captured"))
    losses = ((s.id, end.damage.get(HULL, 0) - s.damage.get(HULL, 0)) for s, end in ends if end.fate == "afloat")
    heading = title if place in (title, AT_SEA) else f"{title}, {place}"
    forts = {ship.id for ship in engagement.setup.ships if ship.fort}
    return BattleEnded(
        heading,
        engagement.winner,
        tuple(ship for ship in sunk if ship not in forts),
        taken,
        tuple(loss for loss in losses if loss[1]),
        overruled=bool(engagement.overruled),
        destroyed=tuple(ship for ship in sunk if ship in forts),
        escape=is_an_escape(engagement),
    )


def is_an_escape(engagement: Engagement) -> bool:
    """The winner's ships all ran and nobody was lost, with no mission done by it."""
    setup, ends = engagement.setup, engagement.standings
    runners = [e for ship, e in zip(setup.ships, ends, strict=True) if setup.sides[ship.side].id == engagement.winner]
    has_run = bool(runners) and all(end.escaped for end in runners) and all(end.fate == "afloat" for end in ends)
    return has_run and engagement.mission is None and not engagement.overruled


def outcome(engagement: Engagement) -> str:
    return next(
        (agreeing(side.name, "wins") for side in engagement.setup.sides if side.id == engagement.winner), "A draw"
    )


def summary(engagement: Engagement) -> str:
    setup = engagement.setup
    ships = [(ship.id, ship.name, setup.sides[ship.side].id) for ship in setup.ships]
    return as_an_event(engagement).summary(Naming(ships, {side.id: side.name for side in setup.sides}))


def changes(rules: Rules, engagement: Engagement, ship: Combatant[Any, Any], end: Standing) -> list[str]:
    """What a battle did to a ship, apart from her hull."""
    if end.fate == "sunk":
        return ["destroyed" if ship.fort else "sunk"]
    words = [f"taken by {engagement.setup.sides[1 - ship.side].name}"] if end.fate == "captured" else []
    if end.fate == "afloat" and not end.present:
        words += {"left": ["got away"], "struck": ["struck, but saved"], "silenced": ["silenced"]}.get(end.where, [])
    if rules.hull(ship.card, end.damage) <= rules.critical_point(ship.card):
        words.append(rules.critical_word)
    named = rules.wounds.harms(rules.parts(ship.card)) if rules.wounds and OPTION in engagement.setup.options else {}
    for part in rules.parts(ship.card)[1:]:
        before, after = (part.size - damage.get(part.name, 0) for damage in (ship.damage, end.damage))
        if after != before and part.column:
            was, now = (part.reading(part.size - left) for left in (before, after))
            words.append(f"{part.spoken} {was} → {now}")
        elif after != before:
            words.append(
                f"{part.name} {before} to {after}"
                if part.kind == "guns"
                else named.get(part.name, plain_harm(part)).name
            )
    if rules.wounds:
        words += [wound.name for wound in rules.wounds.open_in(end.damage) if wound.key not in ship.damage]
    return words
