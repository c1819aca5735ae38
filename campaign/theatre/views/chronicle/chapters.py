"""The campaign in stretches of turns, each with a title and its story."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from campaign.theatre.views.career.words.phrases import where
from campaign.theatre.views.chronicle import doings
from campaign.theatre.views.chronicle.clashes import Clash
from campaign.theatre.views.chronicle.dates import day_and_month, time_of_month
from campaign.theatre.views.chronicle.happenings import FIGHT, LOSS, STATION, Aside, Doing, Happening, Haul, raiding
from campaign.theatre.views.chronicle.past import Past

MOST_CHAPTERS, FEWEST_TURNS = 8, 4
"""On a chart."""
ACTIONS_A_CHAPTER = 3
"""In an open campaign, where a chapter ends with the day that brings it to so many."""
IN_A_PARAGRAPH = 4
COMMON_WORDS = ("The", "A", "An", "All", "It", "Two", "Divers")
"""Those that begin a sentence of ours, and are no name."""


class Passage(NamedTuple):
    text: str
    quoted: bool = False


class Chapter(NamedTuple):
    title: str
    first: date
    last: date
    turns: tuple[int, int] | None
    parts: Sequence[Passage | Clash]
    cast: Sequence[str]
    """The ships that it tells of, those that figure most coming first."""


def chapters(past: Past, actions: Sequence[Clash]) -> list[Chapter]:
    found: list[Chapter] = []
    happenings, titles = doings.in_order(past, actions), set[str]()
    stretches = _by_turns(past, happenings) if past.view.is_charted else _by_actions(happenings)
    for first, last, turns, stretch in stretches:
        told = list(_gathered(past, _with_few_asides(stretch, len(found))))
        claims = [_claim(past, one, len(found)) for one in told]
        for clash in [one for one in told if isinstance(one, Clash)]:
            there = where(past.view, clash.place)
            claims += [(FIGHT // 2, f"More gunfire {there}" if f"Gunfire {there}" in titles else clash.title)]
        claims.sort(key=lambda claim: -claim[0])
        title = next((title for _, title in claims if title and title not in titles), None)
        titles.add(title := title or (day_and_month(first, year=True) if turns is None else "Watching and waiting"))
        found.append(Chapter(title, first, last, turns, list(_parts(told)), _cast(told)))
    return found


Stretch = tuple[date, date, tuple[int, int] | None, list[Happening]]


def _by_turns(past: Past, happenings: Sequence[Happening]) -> Iterator[Stretch]:
    """A stretch in which nothing is known to have happened is part of the next, or of the one before."""
    view = past.view
    length = max(FEWEST_TURNS, -(-view.chart_rules.turns // MOST_CHAPTERS))
    openers = range(1, view.turn + 1, length)
    starts = [view.date_in(turn - view.turn) for turn in openers]
    groups = [
        (number, list(group))
        for number, group in groupby(happenings, lambda one: max(0, bisect_right(starts, one.date) - 1))
    ]
    first = 1
    for number, group in groups or [(0, [])]:
        last = view.turn if not groups or number == groups[-1][0] else openers[number] + length - 1
        yield view.date_in(first - view.turn), view.date_in(last - view.turn), (first, last), group
        first = last + 1


def _by_actions(happenings: Sequence[Happening]) -> Iterator[Stretch]:
    stretch: list[Happening] = []
    for day, group in groupby(happenings, lambda one: one.date):
        stretch += group
        if sum(isinstance(one, Clash) for one in stretch) >= ACTIONS_A_CHAPTER or day == happenings[-1].date:
            yield stretch[0].date, day, None, stretch
            stretch = []


def _with_few_asides(stretch: Sequence[Happening], chapter: int) -> list[Happening]:
    """Chapters take the kinds in turn, and one that has little else to tell has one of each."""
    firsts = {one.kind: one for one in reversed(stretch) if isinstance(one, Aside)}
    told = [firsts[kind] for kind in sorted(firsts)]
    if told and sum(not isinstance(one, Aside) for one in stretch) >= IN_A_PARAGRAPH:
        told = [told[chapter % len(told)]]
    return [one for one in stretch if not isinstance(one, Aside) or any(one is aside for aside in told)]


def _gathered(past: Past, stretch: Sequence[Happening]) -> Iterator[Doing | Clash]:
    """A ship's prizes are one sentence, until she is next in action."""
    kept: list[Happening] = []
    running: dict[tuple[str, ...], Haul] = {}
    for one in stretch:
        if isinstance(one, Haul) and tuple(one.ships) in running:
            first = running[tuple(one.ships)]
            if not first.more and (first.date, first.area) == (one.date, one.area):
                first.count += one.count
            else:
                first.more.append(one)
        else:
            kept.append(one)
            if isinstance(one, Haul):
                running[tuple(one.ships)] = one
            elif isinstance(one, Clash):
                fighting = {party.id for party in one.parties}
                running = {ships: haul for ships, haul in running.items() if fighting.isdisjoint(ships)}
    for number, one in enumerate(kept):
        yield raiding(past, one, number) if isinstance(one, Haul) else one


def _claim(past: Past, one: Doing | Clash, chapter: int) -> tuple[int, str]:
    if isinstance(one, Doing):
        return one.weight, one.title
    # A fort is rebuilt, and a mission's own ships are nobody's loss.
    lost = [p for p in one.parties if p.ending in ("sunk", "taken") and p.id in past.records and not p.is_a_fort]
    if len(lost) > 2:
        return STATION + len(lost), f"A hard day {where(past.view, one.place) or 'at sea'}"
    if lost:
        worst = max(lost, key=lambda party: (sum(past.records[party.id].totals), party.ending == "taken"))
        ends = f"The end of {worst.name}", f"{worst.name}'s last fight", f"{worst.name} goes down"
        captures = f"{worst.name} changes hands", f"{worst.name} strikes her colours", f"The taking of {worst.name}"
        title = (ends if worst.ending == "sunk" else captures)[chapter % len(ends)]
        return LOSS + min(9, past.records[worst.id].totals.actions), title
    there = where(past.view, one.place)
    harm = sum(-line.effect for party in one.parties for line in party.lines if line.effect < 0)
    return min(FIGHT, FIGHT // 2 + harm), f"Gunfire {there}" if there else one.title


def _cast(told: Sequence[Doing | Clash]) -> list[str]:
    weights: dict[str, int] = {}
    for one in told:
        ships = [party.id for party in one.parties] if isinstance(one, Clash) else one.ships
        for ship in ships:
            weights[ship] = weights.get(ship, 0) + (FIGHT if isinstance(one, Clash) else one.weight)
    return sorted(weights, key=lambda ship: -weights[ship])


def _prefaced(time: str, text: str) -> str:
    is_common = text.partition(" ")[0] in COMMON_WORDS
    return f"{time}, {text[0].lower() if is_common else text[0]}{text[1:]}"


def _parts(told: Sequence[Doing | Clash]) -> Iterator[Passage | Clash]:
    """The time is given when a paragraph opens on a new day, and when the month turns."""
    sentences: list[str] = []
    last: date | None = None
    follows_an_action, last_time = False, ""
    for one in told:
        is_new_day = one.date != last
        is_apart = isinstance(one, Clash) or one.quoted or one.is_apart
        if sentences and (is_apart or (is_new_day and len(sentences) >= IN_A_PARAGRAPH)):
            yield Passage(" ".join(sentences))
            sentences = []
        if isinstance(one, Clash):
            yield one
        elif one.quoted:
            yield Passage(one.text, quoted=True)
        elif is_new_day and not (sentences and last and last.month == one.date.month):
            time = time_of_month(one.date)
            sentences.append(_prefaced("Soon afterwards" if time == last_time else time, one.text))
            last_time = time
        else:
            is_beside = follows_an_action and not one.is_sequel
            sentences.append(_prefaced("Meanwhile", one.text) if is_beside else one.text)
        if is_apart and sentences:
            yield Passage(sentences.pop())
        last, follows_an_action = one.date, isinstance(one, Clash)
    if sentences:
        yield Passage(" ".join(sentences))
