"""The first release kept its news as sentences. Their wording was fixed, so a ship's part in them can be read back."""

import re
from itertools import product

from campaign.core.names import short_name
from campaign.theatre.model.events import Chase, Event, FleetEvent, MissionEvent, Pace, Prize, Prose, Raid, StationFell
from campaign.theatre.model.view import Known, View

_RAID = re.compile(r" takes [0-9]+ prizes?, (?P<area>.+) \(rolled [1-6 ]+\): (?P<haul>.+)")
_PRIZE = re.compile(r"(?P<name>[^,]+), (?P<cargo>.+), \$(?P<dollars>[0-9,]*[0-9])(?:, with (?P<coal>[0-9]+) coal)?")
_CHASE = re.compile(
    r"(?P<area>[^:]+): (?P<runners>.+) (?P<outcome>outran|could not outrun) (?P<chasers>.+), "
    r"([1-6])([-+][0-9]+) against ([1-6])([-+][0-9]+)"
)
_MISSION = re.compile(r"Mission (?P<kind>done|failed)(?:, for [0-9]+ points)?: (?P<title>.+)")
_ROUTINE = re.compile(
    r"^(The umpire(?:'s change| [a-z]+s )|The save is handed|The campaign is over|Table result for|Richer trade than"
    r"|New mission, for|Mission (done|failed))"
    r"| (puts in at|falls back to|reported at|interned at|burnt by|joins the war for|loses 1 hull in a gale,) "
    r"| (has a mission|has done its mission|has taken it aboard|cannot go on to its next order): "
    r"| takes (nothing|[0-9]+ prizes?), |^[^:]+: .+ (outran|could not outrun) "
    r"|(too shallow|to patrol with|both sheer off|fully repaired|is back in service)$"
)


def is_routine(text: str) -> bool:
    """It is one of the program's own sentences, and not a person's or a campaign file's."""
    return bool(_ROUTINE.search(text))


def read_back(view: View, event: Event) -> Event:
    """For a story of the whole campaign."""
    if not (view.is_charted and isinstance(event, Prose)):
        return event
    if told := _MISSION.fullmatch(event.text):
        cards = [n for n, card in enumerate(view.chart_rules.missions) if card.title == told["title"]]
        if len(cards) == 1:
            return MissionEvent("done" if told["kind"] == "done" else "failed", cards[0])
    for harbour, side in (
        product(view.chart.harbours.values(), view.sides.values()) if " falls to " in event.text else ()
    ):
        if event.text == f"{harbour.name} falls to {side.name}":
            return StationFell(harbour.id, side.id)
    versions = (as_an_event(view, ship, event) for ship in view.roster())
    return next((version for version in versions if version is not event), event)


def _as_a_chase(view: View, told: re.Match[str]) -> Chase | None:
    """None if a name in it is no longer any ship's."""
    ids = {name: ship for ship, name in view.names.items()}
    runners, chasers = (re.split(", | and ", told[group]) for group in ("runners", "chasers"))
    area = next((area.id for area in view.chart.areas.values() if area.name == told["area"]), None)
    if not area or not ids.keys() >= {*runners, *chasers}:
        return None
    face, speed, their_face, their_speed = map(int, told.groups()[-4:])
    return Chase(
        area,
        Pace(tuple(ids[name] for name in runners), face, speed),
        Pace(tuple(ids[name] for name in chasers), their_face, their_speed),
        "clear" if told["outcome"] == "outran" else "caught",
    )


def as_an_event(view: View, ship: Known, event: Event) -> Event:
    """That news named a fleet and not its ships, so only a ship whose fleet went by her name is credited."""
    name = short_name(ship.name)
    if not view.is_charted or not isinstance(event, Prose) or name not in event.text:
        return event
    if chase := _CHASE.fullmatch(event.text):
        return _as_a_chase(view, chase) or event
    if not event.text.startswith(name):
        return event
    rest, chart = event.text.removeprefix(name), view.chart
    for harbour in chart.harbours.values():
        if rest == f" puts in at {harbour.name}":
            return FleetEvent("put in", name, harbour.id, (ship.id,))
    if raid := _RAID.fullmatch(rest):
        haul = filter(None, map(_PRIZE.fullmatch, raid["haul"].split("; ")))
        prizes = tuple(
            Prize(p["name"], p["cargo"], int(p["dollars"].replace(",", "")), int(p["coal"] or 0)) for p in haul
        )
        for area in chart.areas.values():
            if area.name == raid["area"]:
                return Raid(name, (ship.id,), area.id, (), prizes)
    return event
