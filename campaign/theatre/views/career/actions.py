"""Her actions: the battles that she was sent into, and the results that were typed in from a table."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import combinations

from campaign.core.ledger import FLAG, HULL, Line
from campaign.core.names import id_stem
from campaign.rules.battle import Standing
from campaign.theatre.model.digests import Meeting, Occasion, Toll, occasion
from campaign.theatre.model.events import ResultTyped
from campaign.theatre.roster.columns import FROM_HER_CARD
from campaign.theatre.roster.condition import IMPORTED
from campaign.theatre.turn.mission_kinds.registry import SET_PIECES
from campaign.theatre.views.career.episodes import Action, Beaten, Ending
from campaign.theatre.views.career.sources import Sources

ENDINGS: dict[str, Ending] = {"left": "left", "silenced": "silenced", "struck": "saved"}
"""By where a ship was when the battle ended."""


def actions(sources: Sources) -> Iterator[Action]:
    ship = sources.history.ship.id
    hers: defaultdict[Occasion, list[Line]] = defaultdict(list)
    theirs: defaultdict[Occasion, list[Toll]] = defaultdict(list)
    met: defaultdict[Occasion, list[str]] = defaultdict(list)
    for line in sources.history.lines:
        if line.entry.engagement or (line.entry.change <= 0 and not line.entry.refit):
            hers[occasion(line.entry)].append(line)
        if line.entry.attacker and line.effect < 0:
            met[occasion(line.entry)].append(line.entry.attacker)
    for toll in sources.tolls:
        theirs[toll.occasion].append(toll)
        if toll.hit:
            met[toll.occasion].append(toll.ship)
    for news in sources.news:
        if isinstance(news.event, ResultTyped) and ship in news.event.ships:
            key = news.date, news.event.place
            if theirs[key] or any(line.effect < 0 for line in hers[key]):
                met[key] += [other for other in news.event.ships if other != ship]

    for battle in sources.battles:
        fought = _battle(ship, battle, hers[battle.id], theirs[battle.id])
        missions = sources.view.chart_rules.missions if sources.view.is_charted else ()
        if battle.mission is not None and battle.mission < len(missions):
            card = missions[battle.mission]
            fought.mission = card.title if card.side == dict(battle.ships)[ship] else ""
        fought.beaten = [_as_a_fort(sources, battle, one) for one in fought.beaten]
        yield fought
    for typed, others in met.items():
        if not isinstance(typed, int) and (action := _typed(sources, *typed, others, hers[typed], theirs[typed])):
            yield action


def _as_a_fort(sources: Sources, battle: Meeting, beaten: Beaten) -> Beaten:
    """A fort does not sink. One that a mission brought is on no list, and is known by the mission's card."""
    view, known = sources.view, sources.view.known(beaten.ship)
    is_a_fort = known is not None and known.role == "fort"
    if not known and view.is_charted and battle.mission in range(len(view.chart_rules.missions)):
        card = view.chart_rules.missions[battle.mission or 0]
        kind = SET_PIECES.get(card.kind)
        is_a_fort = bool(kind and kind.charge_is_a_fort) and beaten.ship.startswith(id_stem(card.cast[0].name))
    return beaten._replace(ending="destroyed") if is_a_fort and beaten.ending == "sunk" else beaten


def _battle(ship: str, battle: Meeting, lines: Sequence[Line], tolls: Sequence[Toll]) -> Action:
    sides = dict(battle.ships)
    ends = dict(zip(sides, battle.standings, strict=True))
    enemies = [other for other in sides if sides[other] != sides[ship]]
    action = Action(
        date=battle.date,
        place=battle.place,
        engagement=battle.id,
        lines=lines,
        enemies=enemies,
        consorts=[other for other in sides if sides[other] == sides[ship] and other != ship],
        enemy_left=all(ends[enemy].left for enemy in enemies),
        won=None if battle.winner is None else battle.winner == sides[ship],
        turns=battle.turns,
    )
    _count(action, ship, tolls, ends)
    return action


def _typed(
    sources: Sources, day: date, place: str, others: Sequence[str], lines: Sequence[Line], tolls: Sequence[Toll]
) -> Action | None:
    ship = sources.history.ship.id
    hers, sides = sources.side_on(ship, day), {other: sources.side_on(other, day) for other in others}
    if set(sides.values()) <= {hers}:
        return None
    foes = _sides_against(sources, day, sides, lines, tolls)
    enemies = [other for other in sides if sides[other] in foes]
    friends = [other for other in sides if other not in enemies and sources.view.are_allied(hers, sides[other])]
    rest = [other for other in sides if other not in enemies and other not in friends]
    # A sheet may be imported on the day of a battle, and is no part of it.
    lines = [line for line in lines if line.entry.attacker or line.entry.cause not in (IMPORTED, FROM_HER_CARD)]
    action = Action(date=day, place=place, lines=lines, enemies=enemies, consorts=friends, others=rest)
    _count(action, ship, tolls, {})
    return action


def _sides_against(
    sources: Sources, day: date, sides: Mapping[str, str], lines: Sequence[Line], tolls: Sequence[Toll]
) -> set[str]:
    """Those that she traded blows with. Of three sides at one table two are often friends, and nobody has said so."""
    view, hers = sources.view, sources.side_on(sources.history.ship.id, day)

    def are_at_peace(one: str, other: str) -> bool:
        return one in view.sides and other in view.sides and not view.are_hostile(one, other)

    traded = {line.entry.attacker for line in lines if line.effect < 0} | {toll.ship for toll in tolls if toll.hit}
    foes = {side for ship, side in sides.items() if ship in traded}
    firers = (view.known(toll.last_attacker) for toll in tolls if toll.last_attacker)
    there = {hers, *sides.values(), *(sources.side_on(ship.id, day) or ship.side for ship in firers if ship)}
    if len(there) == 2 or any(are_at_peace(*pair) for pair in combinations(there, 2)):
        foes |= {side for side in there if not are_at_peace(hers, side)}
    return foes - {hers}


def _count(action: Action, ship: str, tolls: Sequence[Toll], ends: Mapping[str, Standing]) -> None:
    """From the ledgers and not from the battle's own record, so that a correction carries through."""
    dealt, taken, beaten = dict[str, int](), dict[str, int](), []
    hits = [line for line in action.lines if line.entry.part == HULL and line.effect < 0]
    for line in hits:
        if (attacker := line.entry.attacker) and attacker not in action.consorts:
            taken[attacker] = taken.get(attacker, 0) - line.effect
    for toll in [toll for toll in tolls if toll.ship not in action.consorts]:
        if toll.dealt:
            dealt[toll.ship] = toll.dealt
        is_alone = not (action.consorts or action.others)
        hers = toll.last_attacker == ship if toll.last_attacker else toll.ship in action.enemies and is_alone
        if hers and (ending := _ending(toll.sunk, toll.taken, ends.get(toll.ship))) in ("sunk", "taken", "silenced"):
            beaten.append(Beaten(toll.ship, ending))
    action.wounds_dealt = {toll.ship: toll.wounds for toll in tolls if toll.wounds and toll.ship not in action.consorts}
    action.dealt, action.taken, action.beaten = dealt, taken, beaten
    enemies = dict.fromkeys([*action.enemies, *dealt, *taken])
    action.enemies = sorted(enemies, key=lambda enemy: -dealt.get(enemy, 0) - taken.get(enemy, 0))
    sunk = any(line.after.fate == "sunk" for line in hits)
    captured = any(line.entry.kind == FLAG and line.entry.becomes for line in action.lines)
    action.ending = _ending(sunk, captured, ends.get(ship))


def _ending(sunk: bool, captured: bool, end: Standing | None) -> Ending:
    if sunk or captured:
        return "sunk" if sunk else "taken"
    return ENDINGS.get(end.where, "stayed") if end and end.fate == "afloat" else "stayed"
