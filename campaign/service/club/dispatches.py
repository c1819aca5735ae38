"""Writing dispatches, for one player or for all."""

from collections.abc import Sequence
from pathlib import Path

from campaign.core.errors import Unwritable
from campaign.core.names import counted, new_id
from campaign.exchange.documents.blocks import Document
from campaign.exchange.documents.counters import counter_blocks
from campaign.exchange.post.dispatch.document import Tidings, dispatch
from campaign.pictures.chart.lanes import Lanes
from campaign.service.club import counters, notes, post
from campaign.service.club.overwriting import write_document
from campaign.service.home.missions import candidates
from campaign.service.session import Session
from campaign.service.ships import history
from campaign.theatre.model.events import Letter
from campaign.theatre.model.records import News
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View, view_for

MOST_NEWS, EARLIER_NEWS, NEWS_WITH_NO_CHART = 120, 20, 30
MOST_CANDIDATES = 3
SUFFIXES = (".html", ".txt")
"""A page to attach, and the body of the mail."""


def _prospects(view: View, mission: Mission) -> list[str]:
    return [
        f"{one.fleet.name} is {counted(one.turns, 'turn')} away"
        + ("." if one.odds is None else f", at odds of {one.odds:.1f} to 1.")
        for one in candidates(view, mission)[:MOST_CANDIDATES]
    ]


def _tidings(session: Session, view: View, given: Sequence[News]) -> Tidings:
    """News that comes late keeps its own date, so it is fresh by the day on which it was heard.

    So are the notes that he has just been `given`.
    """
    events = session.archive.news(history.audience(view), MOST_NEWS)
    since = view.date_in(-1) if view.phase == "orders" else view.today
    letters, fresh, earlier = [], [], []
    for item, news in zip(events, session.worded(events), strict=True):
        if news in given:
            continue
        if not (item.heard >= view.today if item.heard else item.date >= since):
            earlier.append(news)
        elif isinstance(item.event, Letter) and item.event.kind == "letter":
            letters.append((item.date, item.event))
        else:
            fresh.append(news)
    return Tidings(letters[::-1], [*given, *fresh[::-1]], earlier[:EARLIER_NEWS])


def dispatch_for(session: Session, view: View, lanes: Lanes | None = None) -> Document:
    more = list(counter_blocks(view, counters.known_to(session, view.side)))
    given = notes.lately_given(session, view)[:MOST_NEWS]
    if view.is_charted:
        return dispatch(view, _tidings(session, view, given), _prospects, lanes, more)
    latest, view = history.latest_news(session, view, NEWS_WITH_NO_CHART), history.as_met_in_battle(session, view)
    news = [item for item in latest if item.kind == "battle" or (item.kind == "news" and item.ship in view.ships)]
    news.sort(key=lambda item: item.date, reverse=True)
    return dispatch(
        view, Tidings((), [*given, *(item for item in news if item not in given)], ()), _prospects, more=more
    )


def write_all(session: Session, folder: Path) -> list[str]:
    """For each person who plays. Returns what to tell the umpire of each file."""
    world, stems, told = session.world, list[str](), []
    lanes = Lanes(world.chart) if world.is_charted else None
    _make(folder)
    for player in post.people(world):
        stems.append(new_id(player.name, stems))
        document = dispatch_for(session, view_for(world, player.id), lanes)
        told += [write_document(folder / f"{stems[-1]}-turn-{world.turn}{suffix}", document) for suffix in SUFFIXES]
    return told


def post_all(session: Session) -> Path:
    """In this round's own folder, with one beside them for the replies. Returns where."""
    write_all(session, folder := post.folder_for(session))
    if session.world.is_charted and post.awaited(session.world):
        _make(folder / post.REPLIES)
    return folder


def _make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unwritable(f"Cannot make the folder {folder}: {cause}.", "Try another place.") from None
