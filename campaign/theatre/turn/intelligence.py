"""News: what each side sees at once, what reaches it late, and what is merely rumoured."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import permutations

from campaign.core.dice import generator
from campaign.core.ledger import HULL
from campaign.core.names import agreeing, counted
from campaign.theatre.model.calendar import date_after
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.definition.chart_rules import SAILING
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import RaidReport, Reported, ShipEvent
from campaign.theatre.model.records import DatedEvent, Ship
from campaign.theatre.model.turn_state import Dispatch, Report, Sighting, Truth
from campaign.theatre.model.world import World

REPORTS_LAST = 8
"""Turns for which a report stays on the chart."""
RECKONING_EVERY = 6


def report_of(draft: Draft, area: str, ships: Iterable[Ship] = (), harbour: str | None = None) -> Report:
    state = draft.world.state
    return Report(state.turn, state.date, area, tuple(ship.id for ship in ships), harbour)


def sight(
    draft: Draft,
    area: str,
    ships: Sequence[Ship],
    closely: bool,
    by: Iterable[str] = (),
    harbour: str | None = None,
    at_the_start: bool = False,
) -> None:
    """Players see the others' ships among these: where they are and, if `closely`, how. Unless named, all do.

    Where ships start counts as turn 0, so that any news of the first turn is later.
    """
    world = draft.world
    watchers, turn = list(by) or world.player_ids, 0 if at_the_start else world.turn
    for player in watchers:
        others = [ship for ship in ships if world.commander_over(ship) != player]
        if afloat := [ship for ship in others if ship.fate == "afloat" and ship.role in SAILING]:
            _file(draft, player, replace(report_of(draft, area, afloat, harbour), turn=turn, first_hand=True))
        if closely and others:
            state = world.state_of(player)
            seen = {
                ship.id: replace(
                    state.sightings.get(ship.id, Sighting()),
                    damage=ship.damage,
                    scars=ship.scars,
                    fate=ship.fate,
                    area=area,
                    seen=world.state.date,
                    inspected=world.state.date,
                )
                for ship in others
            }
            draft.put(replace(state, sightings={**state.sightings, **seen}))
    # A refit is known to all or to none, so among several players it stays a secret until her next battle.
    for ship in [ship for ship in ships if closely and ship.known_as]:
        if {*watchers, world.commander_over(ship)} >= set(world.player_ids):
            draft.put(replace(world.ships[ship.id], known_as={}))


def meet_captains(draft: Draft, ships: Sequence[Ship]) -> None:
    """The players in a battle, who have sighted these ships, learn who commands each of another side's."""
    world = draft.world
    for player in dict.fromkeys(map(world.commander_over, ships)):
        known, side = world.state_of(player).sightings, world.side_of(player)
        captains = filter(None, (world.captain_of(ship.id) for ship in ships if ship.side != side))
        if met := {captain.ship: replace(known[captain.ship], captain=captain.as_seen()) for captain in captains}:
            draft.put(replace(world.state_of(player), sightings={**known, **met}))


def _file(draft: Draft, player: str, report: Report) -> None:
    state, turn = draft.world.state_of(player), draft.world.state.turn
    fresh = (old for old in state.reports if old.turn + REPORTS_LAST >= turn or old.until >= turn)
    kept = [old for old in fresh if old.area != report.area or old != report]
    reports = tuple(sorted([*kept, report], key=lambda known: (known.turn, known.first_hand)))
    sightings = dict(state.sightings)
    for ship in report.ships:
        known = sightings.get(ship) or Sighting()
        is_latest = next(each for each in reversed(reports) if ship in each.ships) is report
        if is_latest and known.fate == "afloat" and (known.seen is None or known.seen <= report.date):
            sightings[ship] = replace(known, area=report.area, seen=report.date)
    draft.put(replace(state, sightings=sightings, reports=reports))


def tip_off(draft: Draft, side: str, ship: Ship, area: str, truth: Truth) -> None:
    """Word that reaches one side at once, whether or not it is true."""
    _file(draft, side, report_of(draft, area, [ship]))
    event = ShipEvent("reported", (ship.id,), area)
    draft.written.append(DatedEvent(draft.world.state.date, event, side=side, truth=truth))


def send_word(
    draft: Draft,
    about: str,
    event: Reported | None,
    report: Report,
    points: int = 0,
    delay: int = 0,
    truth: Truth = "true",
) -> None:
    """Other sides will hear of it, after the area's delay unless another is given.

    Allies have better word than gossip, and are sent only what scores. With no event, it only marks the chart.
    """
    world, sent = draft.world, []
    due = report.turn + (delay or world.chart.areas[report.area].news_delay)
    for player in world.player_ids:
        side = world.side_of(player)
        if side != about and (points or not world.are_allied(side, about)):
            as_told = report if world.are_hostile(side, about) else replace(report, until=0)
            sent.append(Dispatch(player, due, event, as_told, about, points, truth))
    draft.amend(post=(*world.turn_state.post, *(one for one in sent if not _is_known_better(world, one))))


def _is_known_better(world: World, dispatch: Dispatch) -> bool:
    return isinstance(dispatch.event, ShipEvent) and _has_an_agent(world, dispatch.side, dispatch.report.harbour)


def _has_an_agent(world: World, player: str, harbour: str | None) -> bool:
    """A senior commander who has one in a port heeds no gossip about it."""
    return player in world.side_states and harbour in world.side_states[player].holdings.agents


def report_a_call(draft: Draft, ships: Sequence[Ship], harbour: Harbour, truth: Truth = "true") -> None:
    """Word that these ships put in there this turn, whether they did or not."""
    report = report_of(draft, harbour.area, ships, harbour.id)
    send_word(draft, ships[0].side, ShipEvent("reported", report.ships, harbour.id), report, truth=truth)


def deliver(draft: Draft) -> None:
    """Hand each player what is due by the start of this turn, true and false together in date order."""
    world = draft.world
    due = [dispatch for dispatch in world.turn_state.post if dispatch.due <= world.state.turn]
    draft.amend(post=tuple(dispatch for dispatch in world.turn_state.post if dispatch.due > world.state.turn))
    # An agent may have been hired since, or by the side whose orders were given second.
    due = [dispatch for dispatch in due if not _is_known_better(world, dispatch)]
    due += filter(None, (_rumour(draft, player) for player in world.player_ids))
    names, said = world.naming(), set[DatedEvent]()
    for dispatch in sorted(due, key=lambda one: (one.report.date, one.event.words(names) if one.event else "")):
        if dispatch.report.area:
            _file(draft, dispatch.side, dispatch.report)
        if dispatch.side in world.side_states:
            _enter_in_the_books(draft, dispatch)
        if dispatch.event:
            told = DatedEvent(dispatch.report.date, dispatch.event, truth=dispatch.truth, heard=world.state.date)
            draft.written.append(replace(told, side=dispatch.side, repeated=told in said))
            said.add(told)


def _enter_in_the_books(draft: Draft, dispatch: Dispatch) -> None:
    state, raid = draft.world.side_states[dispatch.side].hearing_of(dispatch.about, dispatch.points), dispatch.event
    if isinstance(raid, RaidReport) and draft.world.are_hostile(state.id, dispatch.about):
        lost = state.losses_heard_of.get(raid.area, 0) + len(raid.prizes)
        state = replace(state, losses_heard_of={**state.losses_heard_of, raid.area: lost})
    draft.put(state)


def score_openly(draft: Draft, side: str, points: int) -> None:
    """Points that every side knows of at once."""
    for state in list(draft.world.side_states.values()):
        draft.put(replace(state, points=state.points + points) if state.id == side else state.hearing_of(side, points))


def reckon_up(draft: Draft) -> None:
    """What cards have won or lost comes out now and then, in one sum that names no card and no place.

    The last reckoning is in the turn before the last, so that a player knows what he needs.
    """
    world = draft.world
    if not world.chart_rules.deck or (world.chart_rules.turns - world.turn) % RECKONING_EVERY != 1:
        return
    for reader, other in permutations(world.side_states, 2):
        state, post = draft.world.side_states[reader], world.turn_state.post
        on_the_way = sum(one.points for one in post if (one.side, one.about) == (reader, other))
        if news := world.side_states[other].points - on_the_way - state.points_heard_of.get(other, 0):
            draft.put(state.hearing_of(other, news))
            change = f"{'won' if news > 0 else 'lost'} {counted(abs(news), 'point')}"
            sum_up = f"By the newspapers' reckoning, {agreeing(world.sides[other].name, 'has')} {change}"
            draft.tell(f"{sum_up} in events that we had not heard of", reader)


def _rumour(draft: Draft, player: str) -> Dispatch | None:
    """A port call that never was, made only from what its hearer knows, and as late as a true one would be."""
    world, state, chart = draft.world, draft.world.state, draft.world.chart
    if draft.roll("rumour", player) < world.chart_rules.numbers.rumour_on:
        return None
    side = world.side_of(player)
    believed = sorted(key for key, sighting in world.state_of(player).sightings.items() if sighting.fate == "afloat")
    ships = [
        s for key in believed if (s := world.ships.get(key)) and world.are_hostile(side, s.side) and s.role != "fort"
    ]
    harbours = [
        harbour
        for harbour in chart.harbours.values()
        if harbour.kind != "anchorage" and not world.are_allied(side, world.holder(harbour.id))
        if chart.areas[harbour.area].news_delay < state.turn and not _has_an_agent(world, player, harbour.id)
    ]
    if not ships or not harbours:
        return None
    rng = generator(world.seed, "rumour", state.turn, player)
    ship, harbour = rng.choice(ships), rng.choice(harbours)
    delay = chart.areas[harbour.area].news_delay
    day = date_after(world.definition, state.date, state.days_a_turn, -delay)
    report = Report(state.turn - delay, day, harbour.area, (ship.id,), harbour.id)
    return Dispatch(
        player, state.turn, ShipEvent("reported", report.ships, harbour.id), report, ship.side, truth="rumour"
    )


def publish_fates(draft: Draft) -> None:
    """A loss, a capture or a raising is never a secret for long: the gazette has it at once."""
    world = draft.world
    for player in world.player_ids:
        state, side = world.state_of(player), world.side_of(player)
        changed = {
            ship.id: _gazetted(world, ship, known, side)
            for ship in world.ships.values()
            if world.commander_over(ship) != player
            if ship.fate != (known := state.sightings.get(ship.id, Sighting())).fate
            or (ship.first_side == side != ship.side and not known.seen)
        }
        if changed:
            draft.put(replace(state, sightings={**state.sightings, **changed}))


def _gazetted(world: World, ship: Ship, known: Sighting, reader: str) -> Sighting:
    """The gazette gives her hull, but no wound that its reader has not seen for himself."""
    seen = Sighting(ship.damage, ship.fate, world.fleets[ship.fleet].area, world.state.date, known.captain, ship.scars)
    seen = replace(seen, inspected=seen.seen)
    if not world.wound_rules or (ship.first_side == reader != ship.side and not known.seen):
        return seen
    damage = {**known.damage, HULL: ship.damage.get(HULL, 0)}
    return replace(seen, damage={part: lost for part, lost in damage.items() if lost}, scars=known.scars)
