"""News: what each side sees at once, what reaches it late, and what is merely rumoured."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from campaign.core.dice import generator
from campaign.theatre.model.calendar import date_after
from campaign.theatre.model.chart import Harbour
from campaign.theatre.model.records import News, Ship
from campaign.theatre.model.turn_state import Dispatch, Report, Sighting
from campaign.theatre.model.world import Draft, World

REPORTS_LAST = 8
"""Turns for which a report stays on the chart."""


def report_of(draft: Draft, area: str, ships: Iterable[Ship] = (), harbour: str | None = None) -> Report:
    state = draft.world.state
    return Report(state.turn, state.date, area, tuple(ship.id for ship in ships), harbour)


def sight(draft: Draft, area: str, ships: Sequence[Ship], closely: bool) -> None:
    """Each side sees the other's ships among these: where they are and, if `closely`, how they are."""
    for side in draft.world.sides:
        enemies = [ship for ship in ships if ship.side != side]
        if afloat := [ship for ship in enemies if ship.fate == "afloat" and ship.role != "fort"]:
            _file(draft, side, report_of(draft, area, afloat))
        if closely and enemies:
            side_state = draft.world.side_states[side]
            seen = {ship.id: Sighting(ship.damage, ship.fate, area, draft.world.state.date) for ship in enemies}
            draft.put(replace(side_state, sightings={**side_state.sightings, **seen}))


def _file(draft: Draft, side: str, report: Report, points: int = 0) -> None:
    side_state, turn = draft.world.side_states[side], draft.world.state.turn
    sightings = dict(side_state.sightings)
    for ship in report.ships:
        known = sightings.get(ship, Sighting())
        if known.fate == "afloat" and (known.seen is None or known.seen <= report.date):
            sightings[ship] = replace(known, area=report.area, seen=report.date)
    kept = [old for old in side_state.reports if old != report and max(old.turn + REPORTS_LAST, old.until) >= turn]
    reports = tuple(sorted([*kept, report], key=lambda known: known.turn))
    draft.put(replace(side_state, sightings=sightings, reports=reports, enemy_points=side_state.enemy_points + points))


def send_word(draft: Draft, about: str, text: str, report: Report, points: int = 0) -> None:
    """The enemy of the side that this is about will hear of it after the area's delay."""
    world = draft.world
    due = world.state.turn + world.chart.areas[report.area].news_delay
    draft.amend(post=(*world.turn_state.post, Dispatch(world.enemy_of(about), due, text, report, points)))


def port_call_words(world: World, ships: Iterable[Ship], harbour: Harbour) -> str:
    return f"{world.names_of(ships)} reported at {harbour.name}"


def deliver(draft: Draft) -> None:
    """Hand each side what is due by the start of this turn, true and false together in date order."""
    world = draft.world
    due = [dispatch for dispatch in world.turn_state.post if dispatch.due <= world.state.turn]
    draft.amend(post=tuple(dispatch for dispatch in world.turn_state.post if dispatch not in due))
    due += filter(None, (_rumour(draft, side) for side in world.sides))
    for dispatch in sorted(due, key=lambda dispatch: (dispatch.report.date, dispatch.text)):
        _file(draft, dispatch.side, dispatch.report, dispatch.points)
        draft.written.append(News(dispatch.report.date, dispatch.text, side=dispatch.side))


def _rumour(draft: Draft, side: str) -> Dispatch | None:
    """A port call that never was, made only from what its hearer knows, and as late as a true one would be."""
    world, state, chart = draft.world, draft.world.state, draft.world.chart
    if draft.roll("rumour", side) < world.chart_rules.numbers.rumour_on:
        return None
    believed = sorted(key for key, sighting in world.side_states[side].sightings.items() if sighting.fate == "afloat")
    ships = [ship for key in believed if (ship := world.ships.get(key)) and ship.side != side and ship.role != "fort"]
    harbours = [
        harbour
        for harbour in chart.harbours.values()
        if harbour.kind != "anchorage" and world.holder(harbour.id) != side
        if chart.areas[harbour.area].news_delay < state.turn
    ]
    if not ships or not harbours:
        return None
    rng = generator(world.seed, "rumour", state.turn, side)
    ship, harbour = rng.choice(ships), rng.choice(harbours)
    delay = chart.areas[harbour.area].news_delay
    day = date_after(world.definition, state.date, state.days_a_turn, -delay)
    report = Report(state.turn - delay, day, harbour.area, (ship.id,), harbour.id)
    return Dispatch(side, state.turn, port_call_words(world, [ship], harbour), report)


def publish_fates(draft: Draft) -> None:
    """A loss, a capture or a raising is never a secret for long: the gazette has it at once."""
    world = draft.world
    for side_state in list(world.side_states.values()):
        changed = {
            ship.id: Sighting(ship.damage, ship.fate, world.fleets[ship.fleet].area, world.state.date)
            for ship in world.ships.values()
            if ship.side != side_state.id
            if ship.fate != (known := side_state.sightings.get(ship.id, Sighting())).fate
            or (ship.first_side == side_state.id and not known.seen)
        }
        if changed:
            draft.put(replace(side_state, sightings={**side_state.sightings, **changed}))
