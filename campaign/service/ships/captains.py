"""Reading a captain's record, and what a player can do with him."""

from campaign.core.errors import Illegal
from campaign.service.session import Session
from campaign.service.ships.history import audience
from campaign.theatre.model.definition.captain import Captain
from campaign.theatre.model.events import CaptainEvent
from campaign.theatre.model.records import News
from campaign.theatre.model.view import View
from campaign.theatre.roster import captains
from campaign.theatre.views.captains import is_ours


def history_of(session: Session, view: View, captain: str) -> list[News]:
    """Across all his ships, the oldest first."""
    found = session.archive.news_of_captain(audience(view), captain)
    return session.worded(news for news in found if isinstance(news.event, CaptainEvent))


def fates_in(session: Session, view: View, engagement: int) -> list[CaptainEvent]:
    """What a battle did to its captains, and who took their places, as far as this view may know."""
    told = (news.event for news in session.archive.news(audience(view), engagement=engagement))
    return [event for event in told if isinstance(event, CaptainEvent) and event.kind != "earned"]


def suggested_trait(view: View, captain: Captain) -> str:
    # A resumed battle paints without the admirals.
    from campaign.ai.admirals import second_trait

    return second_trait(view, captain)


def _own(session: Session, captain_id: str) -> Captain:
    view = session.view()
    if not ((captain := view.captains.get(captain_id)) and is_ours(view, captain)):
        raise Illegal("That is not one of your captains.")
    return captain


def commission(session: Session, ship: str, name: str, trait: str) -> None:
    if not session.view().may_edit:
        raise Illegal("Only the umpire can add a captain to this campaign.")
    with session.act(f"give {session.world.ships[ship].name} a captain") as draft:
        captains.commission(draft, ship, name, trait)


def rename(session: Session, captain: str, name: str) -> None:
    with session.act(f"rename {_own(session, captain).name}") as draft:
        captains.rename(draft, captain, name)


def move(session: Session, captain: str, ship: str) -> None:
    with session.act(f"move {_own(session, captain).name}") as draft:
        captains.move(draft, session.view(), captain, ship)


def pick_trait(session: Session, captain: str, trait: str) -> None:
    with session.act(f"pick a trait for {_own(session, captain).name}") as draft:
        captains.pick_trait(draft, captain, trait)
