"""The episodes that her ledger tells of, apart from her actions."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from campaign.core.ledger import FATE, FLAG, HULL, SCAR, Line
from campaign.theatre.roster.columns import CLEARED
from campaign.theatre.views.career.episodes import (
    Action,
    ChangedHands,
    Episode,
    Lost,
    Mended,
    Mishap,
    Patched,
    Refitted,
    Returned,
    Wounded,
)
from campaign.theatre.views.career.sources import Sources

TURNS_TO_MEND = 2
"""The longest that a dock works on her with nothing to enter."""
LONGEST_TURN = 16
"""Days in the longer half of a month."""


def is_wound(line: Line) -> bool:
    return line.effect < 0 and line.entry.part != HULL and not line.is_of_stores


def ledger_episodes(sources: Sources, actions: Sequence[Action]) -> Iterator[Episode]:
    """With the actions that hurt her, all in the order of her ledger."""
    action_of = {id(line): action for action in actions for line in action.lines}
    a_turn = timedelta(max(sources.view.days_a_turn, LONGEST_TURN if sources.view.is_charted else 0))
    episodes: list[Episode] = []
    for entered, line in enumerate(sources.history.lines, 1):
        last = episodes[-1] if episodes else None
        if action := action_of.get(id(line)):
            if line is action.lines[0]:
                episodes.append(action)
            action.entered = entered
            continue
        if last and line.entry.cause == CLEARED:
            last.entered = entered
            continue
        episode = _episode_of(line)
        if last and _goes_on(last, episode, a_turn):
            last.since = last.since or (last.date if last.date != episode.date else None)
            last.date, last.lines = episode.date, [*last.lines, line]
        else:
            episodes.append(episode)
        episodes[-1].entered = entered
    lines = sources.history.lines
    fates = ["afloat", *(line.after.fate for line in lines)]
    sinkings = {id(line) for line, before in zip(lines, fates, strict=False) if line.after.fate == "sunk" != before}
    for episode in episodes:
        yield from _with_sequels(episode, next((line for line in episode.lines if id(line) in sinkings), None))


def _episode_of(line: Line) -> Episode:
    entry = line.entry
    if entry.kind == FLAG:
        return ChangedHands(date=entry.date, place=entry.place, lines=[line], side=entry.becomes)
    if entry.kind == FATE and entry.becomes == "interned":
        return Lost(date=entry.date, place=entry.place, lines=[line], fate="interned")
    kind: type[Episode] = Mishap
    if entry.refit:
        kind = Refitted
    elif entry.becomes == "afloat":
        kind = Returned
    elif (line.superseded[0].change if line.superseded and not entry.change else entry.change) > 0:
        kind = Mended
    return kind(date=entry.date, place=entry.place, lines=[line])


def _goes_on(last: Episode, episode: Episode, a_turn: timedelta) -> bool:
    """A spell in dock is one episode, and so is all that one gale did."""
    if type(last) is not type(episode) or last.place != episode.place:
        return False
    if isinstance(last, Mended):
        from_a_prize = any(line.entry.rolls for line in (last.lines[-1], *episode.lines))
        return episode.date - last.date <= a_turn * TURNS_TO_MEND and not from_a_prize
    return isinstance(last, Mishap | Refitted) and last.date == episode.date


def _with_sequels(episode: Episode, fatal: Line | None) -> Iterator[Episode]:
    """What came of an action or a mishap is told apart from it, so that it can be found at a glance."""
    if isinstance(episode, Mended) and any(line.entry.becomes == SCAR for line in episode.lines):
        episode = Patched(**vars(episode))
    if not isinstance(episode, Action | Mishap):
        yield episode
        return
    sequels: list[Episode] = []
    day, place = episode.date, episode.place
    wounds = [line for line in episode.lines if is_wound(line)]
    is_told = isinstance(episode, Action) or bool(episode.hull_change) or not (wounds or fatal)
    if wounds:
        sequels.append(Wounded(date=day, place=place, lines=wounds, in_action=isinstance(episode, Action)))
    for line in episode.lines:
        if line.entry.kind == FLAG and line.entry.becomes:
            sequels.append(ChangedHands(date=day, place=place, lines=[line], side=line.entry.becomes))
    if fatal:
        sequels.append(Lost(date=day, place=place, fate="sunk", last_blow=fatal))
    if is_told:
        yield episode
    for sequel in sequels:
        sequel.engagement, sequel.entered = episode.engagement, episode.entered
        yield sequel
