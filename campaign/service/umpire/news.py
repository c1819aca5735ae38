"""The News tab's items. The umpire's say who had each, when, and whether it is true."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from campaign.service.readers import is_his, readers_of
from campaign.service.session import Session
from campaign.service.ships.history import Paged, audience, ship_history
from campaign.theatre.battles.results import CAUSE
from campaign.theatre.model.digests import occasion
from campaign.theatre.model.events import Letter, ResultTyped
from campaign.theatre.model.records import UMPIRE, DatedEvent, News
from campaign.theatre.model.standing.notes import EVERYONE, Readers
from campaign.theatre.model.turn_state import Truth
from campaign.theatre.model.view import View


class Label(NamedTuple):
    truth: Truth | None
    """None for a note or a letter, which says whatever its writer likes."""
    heard: date
    due: int = 0
    """The turn in which it will arrive, if it is still on its way."""


class Item(NamedTuple):
    news: News
    readers: Readers | None = None
    """None if that is not for the viewer to know."""
    note: int = 0
    """The number of a note whose readers he may change."""
    label: Label | None = None
    """Only the umpire's news has one."""
    result: ResultTyped | None = None


def items(session: Session, view: View) -> Sequence[Item]:
    """The newest first. The umpire's begin with what is still on its way."""
    archive, who = session.archive, audience(view)
    if view.viewer != UMPIRE or not view.is_charted:
        return Paged(archive.count_news(who), lambda count, skip: _plain(session, view, archive.news(who, count, skip)))
    coming = _on_the_way(session) if view.phase != "over" else []

    def read(count: int, skip: int) -> list[Item]:
        first = coming[skip : skip + count]
        return first + _labelled(session, archive.news_as_sent(count - len(first), max(0, skip - len(coming))))

    return Paged(len(coming) + archive.count_as_sent(), read)


def _plain(session: Session, view: View, events: Sequence[DatedEvent]) -> list[Item]:
    readers = readers_of(session, [event for event in events if event.note and is_his(view, event)])
    return [
        Item(news, readers[event.note], event.note) if event.note in readers else Item(news, result=_result(event))
        for event, news in zip(events, session.worded(events), strict=True)
    ]


def _labelled(session: Session, sent: Sequence[tuple[DatedEvent, Sequence[str | None]]]) -> list[Item]:
    events = [event for event, _ in sent]
    readers = readers_of(session, [event for event in events if event.note])
    return [
        Item(
            news,
            readers.get(event.note, tuple(hearer or EVERYONE for hearer in hearers if hearer != UMPIRE)),
            event.note,
            Label(_truth(event), event.heard or event.date),
            _result(event),
        )
        for (event, hearers), news in zip(sent, session.worded(events), strict=True)
    ]


def _result(told: DatedEvent) -> ResultTyped | None:
    return told.event if isinstance(told.event, ResultTyped) else None


def figures(session: Session, view: View, item: Item) -> Iterator[str]:
    """For each ship of a typed result, what her ledger now says of that day and place."""
    if not (result := item.result):
        return
    for ship in [ship for ship in result.ships if ship in view.ships]:
        history = ship_history(session, view, ship)
        lines = (line for line in history.lines if occasion(line.entry) == (item.news.date, result.place))
        if effects := [history.effect(line) for line in lines if line.effect and line.entry.cause == CAUSE]:
            yield f"{view.names[ship]}: {', '.join(effects)}."


def _truth(told: DatedEvent) -> Truth | None:
    return None if told.note or isinstance(told.event, Letter) else told.truth


def _on_the_way(session: Session) -> list[Item]:
    view, found = session.view(umpire=True), []
    post = sorted((one for one in session.world.turn_state.post if one.event), key=lambda one: one.due)
    for (due, day, event, truth), alike in groupby(post, lambda one: (one.due, one.report.date, one.event, one.truth)):
        assert event
        (news,) = session.worded([told := DatedEvent(day, event, truth=truth)])
        label = Label(_truth(told), view.date_in(due - view.turn), due)
        found.append(Item(news, tuple(one.side for one in alike), label=label))
    return found[::-1]
