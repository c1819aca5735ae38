"""The first release kept its news as sentences. Their wording was fixed, so a ship's part in them can be read back."""

import re

from campaign.core.names import short_name
from campaign.theatre.model.events import Event, FleetEvent, Prize, Prose, Raid
from campaign.theatre.model.view import Known, View

_RAID = re.compile(r" takes [0-9]+ prizes?, (?P<area>.+) \(rolled [1-6 ]+\): (?P<haul>.+)")
_PRIZE = re.compile(r"(?P<name>[^,]+), (?P<cargo>.+), \$(?P<dollars>[0-9,]*[0-9])(?:, with (?P<coal>[0-9]+) coal)?")


def as_an_event(view: View, ship: Known, event: Event) -> Event:
    """That news named a fleet and not its ships, so only a ship whose fleet went by her name is credited."""
    name = short_name(ship.name)
    if not view.is_charted or not isinstance(event, Prose) or not event.text.startswith(name):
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
