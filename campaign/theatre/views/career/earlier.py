"""What a ship did in the campaigns before this one. Her ledger and her battles came whole, and the rest as words."""

from collections.abc import Sequence

from campaign.theatre.model.events import Recalled
from campaign.theatre.views.career.episodes import ChangedHands, Episode, Joined, Prizes, Recollection
from campaign.theatre.views.career.sources import Sources

CARRIED = "carried on"
FIRST_SERVED = "first served "
"""Begins the cause of the entry that opens her ledger, if she came to this campaign under another flag."""


def with_her_past(sources: Sources, episodes: Sequence[Episode]) -> list[Episode]:
    ship = sources.history.ship.id
    recalled = [(n.date, n.event) for n in sources.news if isinstance(n.event, Recalled) and n.event.ship == ship]
    if not recalled:
        return list(episodes)
    opening = next((one for one in episodes if _is_her_first_flag(one)), None)
    found = [episode for episode in episodes if episode is not opening]
    if found and isinstance(joined := found[0], Joined):
        told = next((event for _, event in recalled if event.episode == Joined.kind), Recalled(ship, "", ""))
        joined.place, joined.told = told.place, told.text
        joined.side = opening.side if isinstance(opening, ChangedHands) else joined.side
    for day, event in recalled:
        if event.prizes:
            found.append(
                Prizes(date=day, place=event.place, since=event.since, told=event.text, prizes=event.prizes, areas=())
            )
        elif event.episode != Joined.kind:
            found.append(Recollection(date=day, place=event.place, since=event.since, told=event.text))
    return found


def _is_her_first_flag(episode: Episode) -> bool:
    return isinstance(episode, ChangedHands) and episode.lines[0].entry.cause.startswith(FIRST_SERVED)
