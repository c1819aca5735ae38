"""Adding an area, a harbour, a side or a ship to a game on a chart. Each is checked as a campaign's file is."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from campaign.content.campaign.chart_reader import area_from, fort_from, harbour_from
from campaign.content.campaign.keys import MOST_AREAS, MOST_SIDES, AreaKeys, CampaignSide, FleetShip, HarbourKeys
from campaign.content.reading import Problems
from campaign.content.ships import Design
from campaign.core.errors import Illegal, Malformed, Unknown
from campaign.core.names import clean_name, find, new_id, plain, short_name
from campaign.pictures.chart.placing import spot_for_a_harbour, spot_for_an_area
from campaign.rules.card_schema import Card
from campaign.service.home.umpire import require_umpire
from campaign.service.session import Session
from campaign.theatre.model.definition.chart import Area, Chart, Harbour
from campaign.theatre.model.definition.chart_rules import Arrival, Recruit
from campaign.theatre.model.records import PERSON, Ship, Side
from campaign.theatre.roster.fleets import require_orders_phase
from campaign.theatre.turn.umpire import additions

T = TypeVar("T")
Keys = Mapping[str, object]
"""As they would be written in a campaign's file."""


def _require_between_turns(session: Session) -> None:
    require_umpire(session)
    if not session.world.is_charted:
        raise Illegal("This campaign has no chart.")
    require_orders_phase(session.world)


def _checked(kind: type[T], keys: Keys) -> T:
    problems = Problems("")
    if (written := problems.validate(kind, dict(keys))) is None:
        key, _, problem = problems.found[0].partition(": ")
        raise Malformed(f"{key.rpartition('.')[2].replace('_', ' ').capitalize()}: {problem}")
    return written


def places_on(chart: Chart) -> list[Area | Harbour]:
    return [*chart.areas.values(), *chart.harbours.values()]


def find_place(chart: Chart, name: str) -> tuple[str, str | None]:
    """Its area, and its id if it is a harbour."""
    if not name.strip():
        raise Malformed("Name an area or a harbour.")
    place = find(name, places_on(chart), "area or harbour", lambda place: place.name)
    return (place.area, place.id) if isinstance(place, Harbour) else (place.id, None)


def find_area(chart: Chart, name: str) -> str:
    """A harbour stands for its area, if no area goes by that name."""
    try:
        return find(name, chart.areas.values(), "area", lambda area: area.name).id
    except Unknown:
        return find_place(chart, name)[0]


def _new_place_id(chart: Chart, name: str) -> str:
    if plain(name) in {plain(place.name) for place in places_on(chart)}:
        raise Malformed(f"There is a place called {name} already.", "Give each area or harbour a name of its own.")
    return new_id(name, {*chart.areas, *chart.harbours})


def add_area(session: Session, keys: Keys, links: Sequence[str], way: int | None = None) -> Area:
    """`way` is where it lies from its first link, in eighths of a circle from north. With none, wherever it fits."""
    _require_between_turns(session)
    chart, links = session.world.chart, list(dict.fromkeys(links))
    written = _checked(AreaKeys, {**keys, "at": (0, 0)})
    key = _new_place_id(chart, written.name)
    if len(chart.areas) >= MOST_AREAS:
        raise Illegal(f"A chart may have {MOST_AREAS} areas at most.")
    if not links or not set(links) <= chart.areas.keys():
        raise Malformed(f"No links join {written.name} to the rest of the chart.", "Add one.")
    area = replace(area_from(written, key), links=tuple(links), at=spot_for_an_area(chart, links, way, written.river))
    with session.act(f"add {area.name}") as draft:
        additions.add_area(draft, area)
    return area


def add_harbour(session: Session, area: str, keys: Keys, fort: Design | None = None) -> Harbour:
    """Its side is given by id."""
    _require_between_turns(session)
    world, written = session.world, _checked(HarbourKeys, keys)
    if area not in world.chart.areas or written.side not in ("", *world.sides):
        raise Malformed("There is no such area, or no such side.")
    harbour = harbour_from(written, _new_place_id(world.chart, written.name), area, written.side)
    power = next((power for power in world.chart.powers if plain(power) == plain(harbour.power)), harbour.power)
    harbour = replace(harbour, power=power, at=spot_for_a_harbour(world.chart, area))
    guns = fort_from(f"{harbour.name[:55]} Fort", fort.card, harbour, world.rules) if fort else None
    with session.act(f"add {harbour.name}") as draft:
        additions.add_harbour(draft, harbour, guns)
    return harbour


def add_side(
    session: Session,
    keys: Keys,
    enemies: Collection[str],
    allies: Collection[str] = (),
    player: str = PERSON,
    funds: int = 0,
) -> Side:
    _require_between_turns(session)
    written = _checked(CampaignSide, keys)
    if len(session.world.sides) >= MOST_SIDES:
        raise Illegal(f"A chart may have {MOST_SIDES} sides at most.")
    with session.act(f"add {written.name}") as draft:
        return additions.add_side(draft, written.name, player, written.scores, enemies, allies, funds)


def add_ship(session: Session, player: str, place: str, keys: Keys, card: Card, hidden: bool = False) -> Ship:
    """She is a fleet of her own, under that player's command. The place is given by name."""
    _require_between_turns(session)
    world, written = session.world, _checked(FleetShip, keys)
    area, harbour = find_place(world.chart, place)
    if written.role == "fort":
        raise Malformed("A fleet's ships must move. A fort belongs to a station.")
    side = world.players[player].side
    recruit = Recruit(written.name, card, written.captain or "", written.role, bool(written.sails), written.coal)
    arrival = Arrival(side, clean_name(short_name(written.name)), area, harbour, (recruit,), world.turn)
    with session.act(f"add {written.name}") as draft:
        return additions.add_ship(draft, replace(arrival, commander="" if player == side else player, hidden=hidden))
