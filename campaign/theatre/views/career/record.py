"""A service record: her episodes in order, and what they add up to."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple, TypeVar

from campaign.core.ledger import Condition, Refit
from campaign.rules.card_schema import Card
from campaign.theatre.model.events import ShipEvent
from campaign.theatre.model.naming import Naming
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.score import standing
from campaign.theatre.model.view import Known, View
from campaign.theatre.turn.meetings.chase import OVERBOARD
from campaign.theatre.views.career import cruise
from campaign.theatre.views.career.actions import actions
from campaign.theatre.views.career.earlier import with_her_past
from campaign.theatre.views.career.episodes import (
    Action,
    Beaten,
    Chased,
    Command,
    Epilogue,
    Episode,
    Incident,
    Joined,
    Note,
    Prizes,
    Recollection,
)
from campaign.theatre.views.career.hits import hit_numbers
from campaign.theatre.views.career.ledger_episodes import ledger_episodes
from campaign.theatre.views.career.sources import Sources
from campaign.theatre.views.ship_history import ShipHistory

E = TypeVar("E", bound=Episode)


class Totals(NamedTuple):
    actions: int
    dealt: int
    taken: int
    """Hull, by gunfire and ramming between enemies."""
    beaten: int
    prizes: int


class Rival(NamedTuple):
    ship: str
    meetings: int
    dealt: int
    taken: int


@dataclass(frozen=True)
class ServiceRecord:
    view: View
    history: ShipHistory
    names: Naming
    episodes: Sequence[Episode]
    """Oldest first."""

    @property
    def ship(self) -> Known:
        return self.history.ship

    def of_kind(self, kind: type[E]) -> list[E]:
        return [episode for episode in self.episodes if isinstance(episode, kind)]

    def condition_after(self, entered: int) -> Condition:
        return self.history.lines[entered - 1].after if entered else Condition(self.ship.first_side)

    def began(self, episode: Episode) -> int:
        """How many lines her ledger had before it. Its own need not be the last before `entered`."""
        return self._places[id(episode.lines[0])] if episode.lines else episode.entered

    @cached_property
    def _places(self) -> dict[int, int]:
        return {id(line): number for number, line in enumerate(self.history.lines)}

    def card_after(self, entered: int) -> Card:
        later = next((refit for number, refit in self._refits if number >= entered), None)
        return Card(self.view.rules.recall_card(later.old_card)) if later else self.ship.card

    @cached_property
    def _refits(self) -> list[tuple[int, Refit]]:
        return [(number, line.entry.refit) for number, line in enumerate(self.history.lines) if line.entry.refit]

    @cached_property
    def is_whole(self) -> bool:
        """Nothing of her past is hidden from this view."""
        return bool(self.episodes) and isinstance(self.episodes[0], Joined)

    @cached_property
    def carried_on(self) -> date:
        """The last day of the campaign from which she came to this one. The first of all dates, if there was none."""
        return max((one.date for one in self.of_kind(Recollection)), default=date.min)

    @cached_property
    def hit_numbers(self) -> dict[int, int]:
        return hit_numbers(self.history.lines)

    @cached_property
    def beaten(self) -> list[Beaten]:
        return [one for action in self.of_kind(Action) for one in action.beaten]

    @cached_property
    def totals(self) -> Totals:
        fought = self.of_kind(Action)
        return Totals(
            actions=len(fought),
            dealt=sum(sum(action.dealt.values()) for action in fought),
            taken=sum(sum(action.taken.values()) for action in fought),
            beaten=len(self.beaten),
            prizes=sum(len(haul.prizes) for haul in self.of_kind(Prizes)),
        )

    @cached_property
    def hull_lost(self) -> int:
        """In her actions. It is more than was `taken` if a fire did some of it, or a result named no attacker."""
        return -sum(action.hull_change for action in self.of_kind(Action))

    @cached_property
    def rival(self) -> Rival | None:
        """The enemy that she has met most, if more than once. An action counts double, and blows settle a tie."""
        fights, dealt, taken = Counter[str](), Counter[str](), Counter[str]()
        for action in self.of_kind(Action):
            fights.update(action.enemies)
            dealt.update(action.dealt)
            taken.update(action.taken)
        met = (_enemies_in(one) for one in self.episodes if isinstance(one, Action | Chased) and not one.is_sequel)
        meetings = Counter(other for others in met for other in others)
        again = [other for other in meetings if meetings[other] > 1]
        ship = max(again, key=lambda other: (meetings[other] + fights[other], dealt[other] + taken[other]), default="")
        return Rival(ship, meetings[ship], dealt[ship], taken[ship]) if ship else None


def service_record(sources: Sources, names: Naming) -> ServiceRecord:
    fought = list(actions(sources))
    episodes = [*_joining(sources, names), *cruise.gathered(_in_order(sources, fought))]
    episodes += cruise.passages(sources, episodes)
    notes = zip(sources.history.notes, sources.readers, strict=True)
    episodes += [Note(date=note.date, text=note.text, readers=readers) for note, readers in notes]
    episodes = with_her_past(sources, episodes)
    if episodes and isinstance(episodes[0], Joined):
        # A result can be typed in for a day before she was put on the list.
        episodes[0].date = min(episode.since or episode.date for episode in episodes)
    episodes.sort(key=lambda episode: episode.date)
    if sources.view.is_charted and sources.view.phase == "over":
        episodes.append(Epilogue(date=sources.view.today, winner=standing(sources.view).winner))
    _number(episodes)
    _mark_what_came_of_cards(names, episodes)
    _count_meetings(sources.view, episodes)
    return ServiceRecord(sources.view, sources.history, names, episodes)


def _joining(sources: Sources, names: Naming) -> list[Episode]:
    ship, view = sources.history.ship, sources.view
    if not isinstance(ship, Ship) or (sources.has_secrets and view.side != ship.first_side):
        return []
    told = (news.event for news in sources.news)
    areas = [
        event.place
        for event in told
        if isinstance(event, ShipEvent) and event.kind == "joined" and ship.id in event.ships
    ]
    place = next(map(view.naming.place, [*areas, *(area for _, area in sources.track[:1])]), "")
    first = cruise.first_appointment(sources)
    # Where captains are only names, there is no telling whether she has always had this one.
    named = "" if view.captain_of(ship.id) or ship.side != ship.first_side else ship.captain
    captain = names.captain(first.captain) if first else named if view.is_charted else ""
    return [Joined(date=ship.joined, place=place, side=ship.first_side, captain=captain)]


def _in_order(sources: Sources, fought: Sequence[Action]) -> list[Episode]:
    """Her ledger gives the order within a day. The rest go in where a turn's steps would put them."""
    episodes = list(ledger_episodes(sources, fought))
    unhurt = [action for action in fought if not action.lines]
    for episode in [*unhurt, *cruise.news_episodes(sources, fought)]:
        at = bisect_right(episodes, episode.date, key=lambda other: other.date)
        while at and _comes_before(sources.view, episode, episodes[at - 1]):
            at -= 1
        episodes.insert(at, episode)
    return episodes


def _comes_before(view: View, episode: Episode, other: Episode) -> bool:
    if (other.since or other.date) != episode.date:
        return False
    if episode.engagement and other.engagement:
        return episode.engagement < other.engagement
    if episode.engagement and any(line.entry.cause == OVERBOARD for line in other.lines):
        # A gun goes overboard after the action that she left, and before the one in which she was caught.
        return not (isinstance(episode, Action) and episode.ran)
    if isinstance(episode, Incident):
        # A card is answered before she sails.
        return not isinstance(other, Incident)
    if isinstance(episode, Command) and not episode.engagement:
        return False
    # On a chart, harbour business ends the turn.
    return view.is_charted and other.kind in ("mended", "patched", "refitted", "lost") and not other.engagement


def _mark_what_came_of_cards(names: Naming, episodes: Sequence[Episode]) -> None:
    """Her ledger gives the card's title as the cause."""
    title = None
    for episode in episodes:
        if isinstance(episode, Incident):
            title = names.card(episode.event.card).title
        else:
            episode.card = bool(episode.lines) and all(line.entry.cause == title for line in episode.lines)


def _number(episodes: Sequence[Episode]) -> None:
    kinds, entered, prizes, dateline = Counter[str](), 0, 0, date.min
    for episode in episodes:
        episode.dateline = dateline = max(dateline, episode.since or episode.date)
        episode.number = kinds[episode.kind]
        kinds[episode.kind] += 1
        episode.entered = entered = max(entered, episode.entered)
        if isinstance(episode, Prizes):
            episode.so_far = prizes = prizes + len(episode.prizes)


def _enemies_in(episode: Action | Chased) -> Sequence[str]:
    return episode.enemies if isinstance(episode, Action) else episode.others


def _count_meetings(view: View, episodes: Sequence[Episode]) -> None:
    meetings, courses, last = Counter[str](), set[tuple[object, ...]](), None
    for episode in [episode for episode in episodes if isinstance(episode, Action | Chased)]:
        if not (others := _enemies_in(episode)):
            continue
        follows = last and last.engagement and last.date == episode.date and set(others) <= set(_enemies_in(last))
        episode.is_sequel = bool(view.is_charted and follows and episode.ran)
        meetings.update(() if episode.is_sequel else others)
        course = episode.kind, episode.ran, isinstance(episode, Chased) and episode.got_clear
        episode.meeting, episode.is_repeat = meetings[others[0]], len(others) == 1 and (others[0], *course) in courses
        courses.update((other, *course) for other in others)
        last = episode
