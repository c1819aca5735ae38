"""Fitting a scenario or a campaign to the ships that come: its rules and date, their sides and their namesakes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from campaign.content.campaign.file import Campaign
from campaign.content.library import Library
from campaign.content.scenarios import Scenario
from campaign.core.errors import CampaignError, Illegal
from campaign.core.figures import show_date
from campaign.core.names import counted, listed, plain, prefix_of, short_name
from campaign.rules.card_schema import NOTEBOOK
from campaign.rules.cards.template import CardTemplate
from campaign.rules.registry import rule_set
from campaign.service.club import grid
from campaign.service.sequel.legacy import Legacy
from campaign.theatre.model.definition.chart_rules import SAILING
from campaign.theatre.model.records import Ship, Side

Joins = Mapping[str, str]
"""For each old side whose ships come, the side that they join."""


@dataclass
class Casting:
    content: Scenario | Campaign
    joins: Joins
    ships: list[Ship]
    """Those that come, as they were."""
    parts: dict[tuple[int, int], Ship] = field(default_factory=dict)
    """Who takes a namesake's place: by her arrival and her place in it, or by 0 and her place in a scenario."""
    remarks: list[str] = field(default_factory=list)
    """What the player should know before it begins."""


def sides_of(content: Scenario | Campaign) -> list[Side]:
    return [
        Side(side.id, side.name) for side in (content.setup.sides if isinstance(content, Scenario) else content.sides)
    ]


def usual_joins(legacy: Legacy, content: Scenario | Campaign) -> dict[str, str]:
    """A side joins the one of its own name. Off a chart, one that has none is added."""
    sides, joins = sides_of(content), {}
    for old in legacy.world.sides.values():
        alike = [side for side in sides if plain(side.name) == plain(old.name)] or [s for s in sides if s.id == old.id]
        if alike or not content.definition.chart_rules:
            joins[old.id] = alike[0].id if alike else old.id
    return joins


def under_their_rules(available: Library, legacy: Legacy, content: Scenario | Campaign) -> Scenario | Campaign:
    """The plain open campaign takes the old save's rule set. Anything else must have it already."""
    if content.definition.source == NOTEBOOK:
        content = available.under(content, rule_set(legacy.world.definition.rules))
    _require_same_rules(legacy, content)
    return content


def _require_same_rules(legacy: Legacy, content: Scenario | Campaign) -> None:
    if (ours := content.definition.rules) != (theirs := legacy.world.definition.rules):
        raise Illegal(
            f"The ships of {legacy.session.path.stem} have cards for the {theirs} rules, which mean nothing "
            f"under {ours} in {content.definition.title}.",
            f"Start from open, or from something else for {theirs}.",
        )


def cast(legacy: Legacy, content: Scenario | Campaign, joins: Joins | None = None) -> Casting:
    _require_same_rules(legacy, content)
    joins = usual_joins(legacy, content) if joins is None else joins
    casting = Casting(content, joins, [ship for ship in legacy.survivors if ship.side in joins])
    if not casting.ships:
        theirs = listed((legacy.world.sides[side].name for side in legacy.sides), "or")
        raise Illegal(
            f"{content.definition.title} has {listed(content.side_names)}, and no {theirs} for the survivors to join.",
            "With Sequel in the menu, you can say which side each joins.",
        )
    if isinstance(content, Campaign):
        casting.content = _with_its_calendar(legacy, content)
    if content.definition.chart_rules:
        _leave_out_the_immobile(legacy, casting)
    _move_the_date_on(legacy, casting)
    _find_namesakes(casting)
    casting.remarks[:0] = _who_comes(legacy, casting)
    return casting


def _with_its_calendar(legacy: Legacy, content: Campaign) -> Campaign:
    """An open campaign with no date of its own goes on from the next day, as the old one was kept."""
    old, was = legacy.world.definition, legacy.world.state
    state = replace(content.state, template=_columns(legacy, content))
    if content.definition.chart_rules or state.date != rule_set(old.rules).period:
        return replace(content, state=state)
    definition = replace(content.definition, edition=old.edition, table=old.table)
    state = replace(state, date=was.date + timedelta(1))
    if legacy.world.is_charted:
        return replace(content, definition=definition, state=state)
    state = replace(state, days_a_turn=was.days_a_turn, dock_rate=was.dock_rate)
    return replace(content, definition=replace(definition, options=old.options), state=state)


def _columns(legacy: Legacy, content: Campaign) -> CardTemplate | None:
    """Where a club sets its own: those of the new campaign, and any more that the old one had."""
    old, new = legacy.world.template, content.state.template
    if not (old and new and new.columns):
        return old or new
    refusal = f"The columns of {legacy.session.path.stem} do not fit those of {content.definition.title}"
    remedy = "Make them alike in one or the other, or start from open."
    if old.hull != new.hull:
        hulls = (template.by_key[template.hull].title for template in (old, new))
        raise Illegal(f"{refusal}: the hull is {' in one, and '.join(hulls)} in the other.", remedy)
    for column in old.columns:
        if (same := new.by_key.get(column.key)) and same.kind != column.kind:
            raise Illegal(f"{refusal}: {same.title} is a {column.kind} in one, and a {same.kind} in the other.", remedy)
        new = new if same else new.having(column)
    try:
        new.require_sound()
    except CampaignError as error:
        raise Illegal(f"{refusal}. {error.cause}", remedy) from None
    return new


def _leave_out_the_immobile(legacy: Legacy, casting: Casting) -> None:
    if fixed := [ship for ship in casting.ships if not legacy.world.rules.speed(ship.card, {})]:
        casting.ships = [ship for ship in casting.ships if ship not in fixed]
        casting.remarks.append(f"On a chart a ship must be able to move, which leaves out {_a_few(fixed)}.")
    if not casting.ships:
        raise Illegal(casting.remarks[-1])


def _move_the_date_on(legacy: Legacy, casting: Casting) -> None:
    """By whole years, so that its seasons stay and all that is new comes after all that is old."""
    content, last = casting.content, legacy.world.state.date
    usual = content.date if isinstance(content, Scenario) else content.state.date
    if usual > last:
        return
    start = date(last.year, usual.month, min(usual.day, 28) if usual.month == 2 else usual.day)
    start = start if start > last else start.replace(year=last.year + 1)
    if isinstance(content, Scenario):
        casting.content = replace(content, date=start)
    else:
        casting.content = replace(content, state=replace(content.state, date=start))
    casting.remarks.append(f"It begins on {show_date(start)}, since their past runs to {show_date(last)}.")


def _places(content: Scenario | Campaign) -> Iterator[tuple[tuple[int, int], str, str]]:
    """Each ship that is sure to take part, with her side and her name."""
    if isinstance(content, Scenario):
        for place, ship in enumerate(content.setup.ships):
            yield (0, place), content.setup.sides[ship.side].id, ship.name
    elif rules := content.definition.chart_rules:
        for number, arrival in enumerate(rules.arrivals):
            for place, recruit in enumerate(arrival.ships):
                if arrival.turn <= rules.turns and not arrival.if_none_left and recruit.role in SAILING:
                    yield (number, place), arrival.side, recruit.name


def _find_namesakes(casting: Casting) -> None:
    free: dict[tuple[str, str], list[Ship]] = {}
    for ship in casting.ships:
        free.setdefault((casting.joins[ship.side], plain(short_name(ship.name))), []).append(ship)
    for place, side, name in _places(casting.content):
        alike = free.get((side, plain(short_name(name))), [])
        if found := next((s for s in alike if len({prefix_of(s.name), prefix_of(name)} - {""}) < 2), None):
            alike.remove(found)
            casting.parts[place] = found
    if ships := list(casting.parts.values()):
        verb = "takes the place of her namesake" if len(ships) == 1 else "take the places of their namesakes"
        casting.remarks.append(f"{_a_few(ships)} {verb}.")


def _a_few(ships: Sequence[Ship]) -> str:
    names = [short_name(ship.name) for ship in ships]
    return listed(names if len(names) < 5 else [*names[:3], f"{len(names) - 3} more"])


def _who_comes(legacy: Legacy, casting: Casting) -> Iterator[str]:
    old = legacy.world
    names = {side.id: side.name for side in (*old.sides.values(), *sides_of(casting.content))}
    coming = [(side, [ship for ship in casting.ships if ship.side == side]) for side in legacy.sides]
    for side, ships in coming:
        if ships:
            yield f"For {names[casting.joins[side]]}: {_a_few(ships)}."
        elif side not in casting.joins:
            yield f"Left behind, with no side to join: {counted(legacy.sides[side], 'ship')} of {old.sides[side].name}."
    for comes, words in ((True, "Counters that come too"), (False, "Counters left behind")):
        if kept := dict.fromkeys(one.name for one in legacy.counters if (one.side in casting.joins) == comes):
            yield f"{words}: {listed(kept)}."
    if warning := grid.left_out(legacy.session):
        yield f"{warning}, and they do not come. To enter them, open {legacy.session.path.stem} and press G, then r."
    if legacy.has_secrets:
        yield f"{legacy.session.path.stem} is not over, so only your own ships come."
    if any(old.engagement_of(ship.id) for ship in casting.ships):
        yield "Those in a battle that is not over come as they were before it."
