"""What a ship did in the campaigns before this one. Her ledger and her battles came whole, and the rest as words."""

from collections.abc import Sequence
from datetime import date

from campaign.theatre.model.events import Recalled
from campaign.theatre.views.career.episodes import (
    Action,
    ChangedHands,
    Episode,
    Errand,
    Joined,
    Mended,
    Prizes,
    Recollection,
)
from campaign.theatre.views.career.sources import Sources

CARRIED = "carried on"
FIRST_SERVED = "first served "
"""Begins the cause of the entry that opens her ledger, if she came to this campaign under another flag."""


def with_her_past(sources: Sources, episodes: Sequence[Episode]) -> list[Episode]:
    ship = sources.history.ship.id
    recalled = [(n, n.event) for n in sources.news if isinstance(n.event, Recalled) and n.event.ship == ship]
    if not recalled:
        return list(episodes)
    opening = next((one for one in episodes if _is_her_first_flag(one)), None)
    found = [episode for episode in episodes if episode is not opening]
    if found and isinstance(joined := found[0], Joined):
        told = next((event for _, event in recalled if event.episode == Joined.kind), Recalled(ship, "", ""))
        joined.place, joined.told = told.place, told.text
        joined.side = opening.side if isinstance(opening, ChangedHands) else joined.side
    battles = {one.engagement: one for one in found if isinstance(one, Action) and one.engagement}
    for news, event in recalled:
        day, place, since, text = news.date, event.place, event.since, event.text
        if event.episode == Action.kind:
            if action := battles.get(news.engagement or 0):
                action.ran, action.mission = event.ran, text
        elif event.after is not None:
            found = _with_repairs_as_told(found, day, event)
        elif event.prizes:
            found.append(Prizes(date=day, place=place, since=since, told=text, prizes=event.prizes, areas=()))
        elif event.episode != Joined.kind:
            found.append(Recollection(date=day, place=place, since=since, told=text))
    for errand in [one for one in found if isinstance(one, Errand)]:
        errand.is_sequel = any((one.date, one.mission) == (errand.date, errand.title) for one in battles.values())
    return found


def _with_repairs_as_told(episodes: list[Episode], until: date, told: Recalled) -> list[Episode]:
    """Where turns are shorter now, her ledger would make several spells of that one."""
    since = told.since or until
    spells = [
        one for one in episodes if isinstance(one, Mended) and one.place == told.place and since <= one.date <= until
    ]
    if not spells or spells[-1].lines[-1].after.damage != told.after:
        return episodes
    *earlier, last = spells
    last.lines = [line for spell in spells for line in spell.lines]
    last.told, last.since = told.text.replace(" (corrected).", "."), told.since
    return [episode for episode in episodes if all(episode is not spell for spell in earlier)]


def _is_her_first_flag(episode: Episode) -> bool:
    return isinstance(episode, ChangedHands) and episode.lines[0].entry.cause.startswith(FIRST_SERVED)
