"""The episodes that the news and her track tell of, and the gathering of routine ones into a line."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby

from campaign.theatre.model import events
from campaign.theatre.model.records import DatedEvent, Ship
from campaign.theatre.model.view import Stranger
from campaign.theatre.turn.meetings.chase import OVERBOARD
from campaign.theatre.views.career.episodes import (
    Action,
    Chased,
    Command,
    Episode,
    Errand,
    Incident,
    Mended,
    NewCaptain,
    Passage,
    PortCall,
    Prizes,
    Refitted,
    Reported,
    Supplied,
)
from campaign.theatre.views.career.old_news import as_an_event
from campaign.theatre.views.career.sources import Sources

HIS_OWN_AFFAIR = ("fought", "prizes", "mission", "mission overruled", "earned", "passed over", "left")
"""What is in a captain's history, and not in his ship's."""
HER_DEALINGS = (
    "refitted",
    "met collier",
    "collier taken",
    "prisoners landed",
    "prisoners shipped",
)
SEEN_IN_HARBOUR = ("agent's word", "collier followed", "in port with", "prisoners talk")
LONG_STAY = 4
"""Turns with nothing else to tell, after which keeping her station is worth a line."""
MOST_PLACES = 3
"""In one line of prizes or of reports."""
LONGEST_SPELL = 100
"""Days that such a line may cover."""


def first_appointment(sources: Sources) -> events.CaptainEvent | None:
    """That of the captain with whom she joined."""
    ship = sources.history.ship
    for news in sources.news if isinstance(ship, Ship) else ():
        if isinstance(news.event, events.CaptainEvent) and news.event.kind == "appointed":
            return (
                news.event
                if isinstance(ship, Ship) and news.date <= ship.joined and news.side in (None, ship.first_side)
                else None
            )
    return None


def news_episodes(sources: Sources, actions: Sequence[Action]) -> Iterator[Episode]:
    """A chase that ended in a battle is marked on that action."""
    visits = Counter[str]()
    lightened = {line.entry.date for line in sources.history.lines if line.entry.cause == OVERBOARD and line.effect}
    settlements = _settlements(sources)
    for news in sources.news:
        episode = _episode_of(sources, news)
        if isinstance(episode, Prizes) and not episode.hearsay:
            _settle(episode, settlements)
        if isinstance(episode, Errand):
            episode.is_sequel = any((one.date, one.mission) == (episode.date, episode.title) for one in actions)
        if isinstance(episode, PortCall):
            visits[episode.harbour] += 1
            episode.visit = visits[episode.harbour]
        if isinstance(episode, Chased) and episode.ran != "both":
            episode.lightened = episode.date in lightened
            fought = [action for action in actions if action.engagement and action.date == episode.date]
            # One who runs late has been in an action already, which was no fruit of this chase.
            late = isinstance(news.event, events.Chase) and news.event.late
            if not episode.got_clear and len(fought) > late:
                fought[-1].ran = episode.ran
                continue
        if episode:
            yield episode


def _settlements(sources: Sources) -> dict[str, str]:
    """By the name of a prize that was held for orders or stripped: "burns", "bonds", or what was taken out of her."""
    found = {}
    for event in (news.event for news in sources.news):
        if isinstance(event, events.FundsEvent) and event.kind == "prize settled":
            verb, _, prize = event.what.partition(" ")
            found[prize] = verb
        elif isinstance(event, events.FundsEvent) and event.kind == "stripped":
            prize, _, plunder = event.what.rpartition(" of ")
            found[prize] = plunder
    return found


def _settle(haul: Prizes, settlements: Mapping[str, str]) -> None:
    """What became of a prize is told with her taking, so that she is told of once."""
    prizes = []
    for prize in haul.prizes:
        word = settlements.get(prize.name) if prize.fate in ("held", "stripped") else None
        if word == "bonds":
            prize = prize._replace(fate="bonded", coal=0)
        elif word == "burns":
            prize = prize._replace(fate="burnt")
        elif word:
            prize, haul.plunder = prize._replace(fate="stripped"), [*haul.plunder, word]
        prizes.append(prize)
    haul.prizes = prizes


def _episode_of(sources: Sources, news: DatedEvent) -> Episode | None:
    view, ship, day = sources.view, sources.history.ship, news.date
    place, hearsay = view.naming.place, isinstance(ship, Stranger) or sources.side_on(ship.id, day) != ship.side
    # An umpire reads each side's post, which only repeats or muddles what he knows.
    hearsay = hearsay and sources.has_secrets
    match as_an_event(view, ship, news.event):
        case events.Raid(ships=ships, area=area, prizes=prizes, convoy=convoy) if ship.id in ships and prizes:
            return Prizes(date=day, place=place(area), prizes=prizes, areas=[area], convoy=convoy)
        case events.RaidReport(ships=ships, area=area, prizes=names, kind=word) if ship.id in ships and hearsay:
            burnt = [events.Prize(name, "", 0, 0, "bonded" if word == "bond report" else "burnt") for name in names]
            return Prizes(date=day, place=place(area), prizes=burnt, areas=[area], hearsay=True)
        case events.ShipEvent(kind="reported" | "joined", ships=ships, place=at) if ship.id in ships and hearsay:
            return Reported(date=day, place=place(at), harbours=[place(at)])
        case events.WoundEvent(kind="in dock", ship=docked, place=harbour) if docked == ship.id and hearsay:
            return Reported(date=day, place=harbour, harbours=[harbour], in_dock=True)
        case events.FundsEvent(kind=dealing, ships=ships, place=at) as dealt if ship.id in ships:
            if dealing in SEEN_IN_HARBOUR and hearsay:
                return Reported(date=day, place=place(at), harbours=[place(at)])
            return Supplied(date=day, place=place(at), events=[dealt]) if dealing in HER_DEALINGS else None
        case events.FleetEvent(kind="put in", ships=ships, place=at) if ship.id in ships:
            return PortCall(date=day, place=place(at), harbour=at)
        case events.MissionEvent(kind="loaded", ships=ships, card=card) if ship.id in ships:
            return Errand(date=day, title=view.naming.mission(card).title)
        case events.CaptainEvent(kind="mission", ship=his, detail=title) if his == ship.id:
            return Errand(date=day, title=title, is_done=True)
        case events.Chase(area=area, runners=runners, chasers=chasers) as chase if (
            ship.id in runners.ships + chasers.ships
        ):
            clear, margin = chase.got_clear, runners.face + runners.speed - chasers.face - chasers.speed
            if ship.id in runners.ships:
                return Chased(
                    date=day, place=place(area), others=chasers.ships, ran="she", got_clear=clear, margin=margin
                )
            return Chased(date=day, place=place(area), others=runners.ships, ran="they", got_clear=clear, margin=margin)
        case events.CaptainEvent(kind=deed) as event if event.ship == ship.id and deed not in HIS_OWN_AFFAIR:
            kind = NewCaptain if deed in ("appointed", "took over") else Command
            return (
                None
                if event is first_appointment(sources)
                else kind(date=day, events=[event], engagement=news.engagement)
            )
        case events.CardEvent(cast=cast) as card if cast.ship == ship.id:
            return Incident(date=day, place=place(cast.place), event=card)
        case events.Passing(kind="both ran", area=area, sides=sides) if any(ship.id in side for side in sides):
            others = [other for side in sides if ship.id not in side for other in side]
            return Chased(date=day, place=place(area), others=others, ran="both")
    return None


def gathered(episodes: Sequence[Episode]) -> list[Episode]:
    """Like follows like in one line, and a port call that led to repairs is told by them."""
    kept: list[Episode] = []
    for episode in _with_fittings(episodes):
        last = kept[-1] if kept else None
        if isinstance(last, PortCall) and isinstance(episode, Mended) and last.place == episode.place:
            if last.date < episode.date:
                episode.since = last.date
            kept[-1] = episode
        elif isinstance(last, PortCall) and isinstance(episode, Supplied | Refitted) and last.place == episode.place:
            kept[-1] = episode
        elif last and type(last) is type(episode) and _take_in(last, episode):
            last.since = last.since or (last.date if last.date != episode.date else None)
            last.date = episode.date
        else:
            kept.append(episode)
    return kept


def _with_fittings(episodes: Sequence[Episode]) -> Iterator[Episode]:
    """What was bought for her is in the news, and the change to her card in her ledger. They are one line."""
    refits = {episode.date: episode for episode in episodes if isinstance(episode, Refitted)}
    for episode in episodes:
        if isinstance(episode, Supplied) and episode.events[0].kind == "refitted" and episode.date in refits:
            refits[episode.date].fittings = [*refits[episode.date].fittings, episode.events[0].what]
        else:
            yield episode


def _take_in(last: Episode, episode: Episode) -> bool:
    if (episode.date - (last.since or last.date)).days > LONGEST_SPELL:
        return False
    if isinstance(last, Command) and isinstance(episode, Command) and last.date == episode.date:
        last.events = [*last.events, *episode.events]
        return True
    if (
        isinstance(last, Supplied)
        and isinstance(episode, Supplied)
        and (last.date, last.place) == (episode.date, episode.place)
    ):
        last.events = [*last.events, *episode.events]
        return True
    if isinstance(last, Prizes) and isinstance(episode, Prizes) and last.hearsay == episode.hearsay:
        areas = [*dict.fromkeys([*last.areas, *episode.areas])]
        if len(areas) <= MOST_PLACES and not (last.convoy or episode.convoy):
            last.prizes, last.areas = [*last.prizes, *episode.prizes], areas
            last.plunder = [*last.plunder, *episode.plunder]
            return True
    elif (
        isinstance(last, Reported)
        and isinstance(episode, Reported)
        and len(last.harbours) < MOST_PLACES
        and not (last.in_dock or episode.in_dock)
    ):
        last.harbours = [*last.harbours, *episode.harbours]
        return True
    return False


def passages(sources: Sources, episodes: Sequence[Episode]) -> Iterator[Passage]:
    """Where she went while nothing else was happening to her. A short hop shows in the next episode's place."""
    spells = [(episode.since or episode.date, episode.date) for episode in episodes if episode.kind != "note"]

    def is_told(day: date) -> bool:
        return any(since <= day <= until for since, until in spells)

    track, begun = sources.track, 0
    for told, run in groupby(track, lambda point: is_told(point[0])):
        quiet = list(run)
        before, begun = track[max(0, begun - 1)], begun + len(quiet)
        areas = [area for area, _ in groupby(area for _, area in (before, *quiet))]
        if not told and (len(areas) > 2 or len(quiet) >= LONG_STAY):
            place = sources.view.naming.place(areas[0])
            yield Passage(date=quiet[-1][0], since=quiet[0][0], place=place, areas=areas)
