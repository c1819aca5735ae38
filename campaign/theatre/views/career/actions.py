"""Her actions: the battles that she was sent into, and the results that were typed in from a table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from campaign.core.ledger import FLAG, HULL, Entry, Line
from campaign.rules.battle import Standing
from campaign.theatre.model.events import ResultTyped
from campaign.theatre.model.records import Engagement
from campaign.theatre.views.career.episodes import Action, Beaten, Ending
from campaign.theatre.views.career.sources import Sources

Occasion = int | tuple[date, str]
"""An engagement, or the day and place of a result that had none."""
Harm = Mapping[str, Sequence[Line]]
"""What an action wrote in other ships' ledgers."""


def occasion(entry: Entry) -> Occasion:
    return entry.engagement or (entry.date, entry.place)


def actions(sources: Sources) -> Iterator[Action]:
    ship = sources.history.ship.id
    hers: defaultdict[Occasion, list[Line]] = defaultdict(list)
    theirs: defaultdict[Occasion, defaultdict[str, list[Line]]] = defaultdict(lambda: defaultdict(list))
    met: defaultdict[Occasion, dict[str, None]] = defaultdict(dict)
    for line in sources.history.lines:
        if line.entry.engagement or (line.entry.change <= 0 and line.entry.kind != "refit"):
            hers[occasion(line.entry)].append(line)
        if line.entry.attacker and line.effect < 0:
            met[occasion(line.entry)][line.entry.attacker] = None
    for other, lines in sources.others.items():
        for line in lines:
            theirs[occasion(line.entry)][other].append(line)
            if line.entry.attacker == ship and line.effect < 0:
                met[occasion(line.entry)][other] = None
    for news in sources.news:
        if isinstance(news.event, ResultTyped):
            key = news.date, news.event.place
            if any(line.effect < 0 for lines in (hers[key], *theirs[key].values()) for line in lines):
                met[key].update(dict.fromkeys(other for other in news.event.ships if other != ship))

    for battle in sources.battles:
        yield _battle(sources, battle, hers[battle.id], theirs[battle.id])
    for typed, others in met.items():
        if not isinstance(typed, int) and (action := _typed(sources, *typed, [*others], hers[typed], theirs[typed])):
            yield action


def _battle(sources: Sources, battle: Engagement, lines: Sequence[Line], harm: Harm) -> Action:
    ship, ships = sources.history.ship.id, battle.setup.ships
    ends = {one.id: end for one, end in zip(ships, battle.standings, strict=True)}
    side = next(one.side for one in ships if one.id == ship)
    enemies = [one.id for one in ships if one.side != side]
    action = Action(
        date=battle.date,
        place=battle.place,
        engagement=battle.id,
        lines=lines,
        enemies=enemies,
        consorts=[one.id for one in ships if one.side == side and one.id != ship],
        enemy_left=all(ends[enemy].left for enemy in enemies),
        won=None if battle.winner is None else battle.winner == battle.setup.sides[side].id,
        turns=sources.turns.get(battle.id, 0),
    )
    _count(action, ship, harm, ends)
    return action


def _typed(
    sources: Sources, day: date, place: str, others: Sequence[str], lines: Sequence[Line], harm: Harm
) -> Action | None:
    ship = sources.history.ship.id
    friends = [other for other in others if sources.side_on(other, day) == sources.side_on(ship, day)]
    if not (enemies := [other for other in others if other not in friends]):
        return None
    action = Action(date=day, place=place, lines=lines, enemies=enemies, consorts=friends)
    _count(action, ship, harm, {})
    return action


def _count(action: Action, ship: str, harm: Harm, ends: Mapping[str, Standing]) -> None:
    """From the ledgers and not from the battle's own record, so that a correction carries through."""
    dealt, taken, beaten = Counter[str](), Counter[str](), []
    for line in hull_hits(action.lines):
        if line.entry.attacker and line.entry.attacker not in action.consorts:
            taken[line.entry.attacker] -= line.effect
    for enemy, lines in harm.items():
        if enemy in action.consorts:
            continue
        hits = [line for line in hull_hits(lines) if line.entry.attacker]
        if points := -sum(line.effect for line in hits if line.entry.attacker == ship):
            dealt[enemy] = points
        hers = hits[-1].entry.attacker == ship if hits else enemy in action.enemies and not action.consorts
        if hers and (ending := _ending(lines, ends.get(enemy))) in ("sunk", "taken", "silenced"):
            beaten.append(Beaten(enemy, ending))
    action.dealt, action.taken, action.beaten = dealt, taken, beaten
    action.enemies = sorted(dict.fromkeys([*action.enemies, *dealt, *taken]), key=lambda one: -dealt[one] - taken[one])
    action.ending = _ending(action.lines, ends.get(ship))


def hull_hits(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.entry.part == HULL and line.effect < 0]


def _ending(lines: Sequence[Line], end: Standing | None) -> Ending:
    if any(line.after.fate == "sunk" for line in hull_hits(lines)):
        return "sunk"
    if any(line.entry.kind == FLAG and line.entry.becomes for line in lines):
        return "taken"
    endings: dict[str, Ending] = {"left": "left", "silenced": "silenced", "struck": "saved"}
    return endings.get(end.where, "stayed") if end and end.fate == "afloat" else "stayed"
