"""Who held each harbour on some day, and the fall of a station in words."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from campaign.core.names import listed
from campaign.theatre.model.events import FrontMoved, Prose, StationFell
from campaign.theatre.views.career import old_news
from campaign.theatre.views.career.episodes import ChangedHands
from campaign.theatre.views.career.words.phrases import a_few, where
from campaign.theatre.views.chronicle.clashes import Clash
from campaign.theatre.views.chronicle.past import Past


def falls(past: Past) -> list[tuple[date, StationFell]]:
    told = ((item.date, old_news.read_back(past.view, item.event)) for item in past.news)
    return [(day, event) for day, event in told if isinstance(event, StationFell)]


def holders_on(past: Past, fallen: Sequence[tuple[date, StationFell]], day: date) -> dict[str, str]:
    """At its end. A harbour that the umpire had yet to add is left out."""
    later = [item.event.text for item in past.news if item.date > day and isinstance(item.event, Prose)]
    holders = {
        harbour.id: harbour.owner
        for harbour in past.view.chart.harbours.values()
        if not any(text.startswith(f"The umpire adds {harbour.name} to the chart:") for text in later)
    }
    return holders | {fall.station: fall.captor for when, fall in fallen if when <= day}


def fall_of(past: Past, day: date, fall: StationFell, actions: Sequence[Clash]) -> Iterator[str]:
    view, harbour, captor = past.view, past.view.chart.harbours[fall.station], past.side(fall.captor)
    loser = holders_on(past, falls(past), day - timedelta(1)).get(harbour.id, harbour.owner)
    whose = f", a station of {past.side(loser)} {where(view, past.names.place(harbour.area))},"
    subject = harbour.name + (whose if loser and loser != fall.captor else "")
    if _fell_by_land(past, day, fall):
        yield f"{subject} fell to the troops of {captor}."
    else:
        yield f"{subject} fell to {captor}."
        if ships := _ships_there(past, day, harbour.area, fall.captor):
            waters = (harbour.name, past.names.place(harbour.area))
            was_fought_for = any(clash.date == day and clash.place in waters for clash in actions)
            unopposed = "" if was_fought_for else ", and it was given up without a fight"
            yield f"{a_few(ships, 4)} lay off it{unopposed}."
    prizes = [
        view.names[key]
        for key, record in past.records.items()
        for change in record.of_kind(ChangedHands)
        if (change.date, change.place, change.side) == (day, harbour.name, fall.captor) and not change.engagement
    ]
    if prizes:
        yield f"With it went {listed(prizes)}."


def _fell_by_land(past: Past, day: date, fall: StationFell) -> bool:
    """A column's capture is told straight after its advance."""
    told = [item.event for item in past.news if item.date == day and isinstance(item.event, FrontMoved | StationFell)]
    war = past.view.chart_rules.land_war
    is_on_the_front = war is not None and any(post.station == fall.station for post in war.line)
    before = told[: told.index(fall)] if fall in told else []
    return is_on_the_front and any(isinstance(one, FrontMoved) and one.gainer == fall.captor for one in before)


def _ships_there(past: Past, day: date, area: str, side: str) -> list[str]:
    """Without that day's prizes."""
    areas = next((point.areas.get(side, {}) for point in reversed(past.tracks) if point.date == day), {})
    there = (past.records[ship] for ship in areas if areas[ship] == area and ship in past.records)
    return [
        past.view.names[record.ship.id]
        for record in there
        if record.ship.role != "fort" and all(change.date != day for change in record.of_kind(ChangedHands))
    ]
