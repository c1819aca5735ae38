"""Writing dispatches, for one player or for all."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from pathlib import Path

from campaign.core.errors import Unwritable
from campaign.core.names import counted, new_id
from campaign.exchange.documents.blocks import Document
from campaign.exchange.documents.counters import counter_blocks
from campaign.exchange.post.dispatch.document import Tidings, dispatch
from campaign.exchange.post.statements import fingerprint
from campaign.pictures.chart.lanes import Lanes
from campaign.service.club import counters, notes, post, write_up
from campaign.service.club.overwriting import write_document
from campaign.service.home.missions import candidates
from campaign.service.session import Session
from campaign.service.ships import history
from campaign.theatre.model.events import Letter, ResultTyped
from campaign.theatre.model.records import News
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View, view_for
from campaign.theatre.views.chronicle.clash_prose.paragraph import paragraph
from campaign.theatre.views.chronicle.clashes import clashes

MOST_NEWS, EARLIER_NEWS, NEWS_WITH_NO_CHART = 120, 20, 30
MOST_CANDIDATES = 3


def prospects(view: View, mission: Mission) -> list[str]:
    end = view.chart_rules.missions[mission.card].to
    able = [one for one in candidates(view, mission) if not end or end in view.routes(one.fleet)]
    return [
        f"{one.fleet.name} is {counted(len(one.order.route), 'turn') + ' away' if one.order.route else 'there'}"
        + (f", or {one.turns} if it steams, as it must" if one.order.steam else "")
        + ("." if one.odds is None else f", at odds of {one.odds:.1f} to 1.")
        for one in able[:MOST_CANDIDATES]
    ]


def _mark(view: View, news: News) -> str:
    """By which a later dispatch knows that he has been told this."""
    return fingerprint(view.viewer, f"{news.date} {news.text}")


def _own_battles(session: Session, view: View, fresh: Sequence[News]) -> list[tuple[str, str]]:
    ended = {item.engagement for item in fresh if item.kind == "battle"}
    if not ended:
        return []
    past = write_up.past_of(session, view)
    lost = (ship.id for ship in view.strangers.values() if ship.first_side == view.side != ship.side)
    his = {*view.ships, *lost}
    return [
        (clash.title, paragraph(past, clash))
        for clash in clashes(past)
        if clash.fought and clash.fought.battle.id in ended and any(party.id in his for party in clash.parties)
    ]


def _tidings(session: Session, view: View) -> Tidings:
    """News that comes late keeps its own date, so it is fresh by the day on which it was heard.

    So are the notes that he has just been given. Nothing is fresh that an earlier dispatch has told.
    """
    events = session.archive.news(history.audience(view), MOST_NEWS)
    since, told = view.date_in(-1) if view.phase == "orders" else view.today, post.told_before(session.world)
    given = [note for note in notes.lately_given(session, view)[:MOST_NEWS] if _mark(view, note) not in told]
    letters, fresh, earlier = [], [], []
    for item, news in zip(events, session.worded(events), strict=True):
        is_recent = item.heard >= view.today if item.heard else item.date >= since
        if news in given:
            continue
        if not is_recent or _mark(view, news) in told:
            earlier.append(news)
        elif not (isinstance(item.event, Letter) and item.event.kind == "letter"):
            fresh.append(news)
        elif view.phase == "orders" or not told:
            letters.append((item.date, item.event))
    return Tidings(letters[::-1], [*given, *fresh[::-1]], earlier[:EARLIER_NEWS])


def note_as_sent(session: Session) -> None:
    """With the news that a later dispatch, going by dates alone, would tell again."""
    world = session.world
    views = [view_for(world, player.id) for player in post.people(world) if world.is_charted]
    fresh = ((view, news) for view in views if view.phase == "orders" for news in _tidings(session, view).fresh)
    post.note_as_sent(session, [_mark(view, news) for view, news in fresh])


def _news_with_no_chart(session: Session, view: View, ships: Container[str]) -> list[News]:
    """Every action, and what befell the reader's own ships."""
    events = session.archive.news(history.audience(view), NEWS_WITH_NO_CHART)
    news = [
        item
        for told, item in zip(events, session.worded(events), strict=True)
        if item.kind == "battle" or isinstance(told.event, ResultTyped) or (item.kind == "news" and item.ship in ships)
    ]
    return sorted(news, key=lambda item: item.date, reverse=True)


def _editions(session: Session, view: View, lanes: Lanes | None) -> Callable[[bool], Document]:
    """The dispatch, abridged or not."""
    more = list(counter_blocks(view, counters.known_to(session, view.side)))
    if view.is_charted:
        tidings = _tidings(session, view)
        tidings = tidings._replace(battles=_own_battles(session, view, tidings.fresh))
        return partial(dispatch, view, tidings, prospects, lanes, more)
    given = notes.lately_given(session, view)[:MOST_NEWS]
    as_met = history.as_met_in_battle(session, view)
    news = _news_with_no_chart(session, view, as_met.ships)
    tidings = Tidings((), [*given, *(item for item in news if item not in given)], ())
    return partial(dispatch, as_met, tidings, prospects, None, more)


def dispatch_for(session: Session, view: View) -> Document:
    return _editions(session, view, None)(False)


def write_all(session: Session, folder: Path) -> list[str]:
    """For each person, a page to attach and the body of the mail. Returns what to tell the umpire of each file."""
    world, stems, told = session.world, list[str](), []
    lanes = Lanes(world.chart) if world.is_charted else None
    _make(folder)
    for player in post.people(world):
        stems.append(new_id(player.name, stems))
        edition, stem = _editions(session, view_for(world, player.id), lanes), f"{stems[-1]}-turn-{world.turn}"
        told.append(write_document(folder / f"{stem}.html", edition(False)))
        told.append(write_document(folder / f"{stem}.txt", edition(world.turn > 1)))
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
