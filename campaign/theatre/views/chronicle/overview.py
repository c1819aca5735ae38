"""How a write-up opens, and who is honoured at its end."""

import re
from collections.abc import Callable, Iterator, Sequence

from campaign.core.names import listed
from campaign.theatre.model.events import Raid
from campaign.theatre.model.standing import aims
from campaign.theatre.views.career import old_news
from campaign.theatre.views.career.episodes import Chased, Joined
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.words.obituary import end_of
from campaign.theatre.views.career.words.phrases import a_few, as_a_task, number, several, times
from campaign.theatre.views.chronicle.clashes import Clash
from campaign.theatre.views.chronicle.past import Past

MOST_NAMED = 10


def _opened(text: str) -> str:
    return text[:1].upper() + text[1:]


def forces(past: Past) -> str:
    """Those that each side began with, where that is known."""
    ships: dict[str, list[str]] = {side: [] for side in past.view.sides}
    for key, record in past.records.items():
        for joined in record.of_kind(Joined):
            if joined.date <= past.start and record.ship.role != "fort" and record.ship.first_side in ships:
                ships[record.ship.first_side].append(past.view.names[key])
    told = [(past.side(side), a_few(names, MOST_NAMED)) for side, names in ships.items() if names]
    return " ".join(f"{_opened(side)} {'had' if n else 'began with'} {names}." for n, (side, names) in enumerate(told))


def in_sum(past: Past, actions: Sequence[Clash]) -> str:
    so_far = "" if past.is_over else " so far"
    verb = (
        ("was" if len(actions) == 1 else "were") if past.is_over else "has been" if len(actions) == 1 else "have been"
    )
    told = [f"There {verb} {several(len(actions), 'action')}{so_far}."]
    lost = [record.ship.first_side for record in past.records.values() if end_of(record)]
    tolls = [(past.side(side), lost.count(side)) for side in past.view.sides if side in lost]
    losers = [
        f"{side} {number(count)}" if n else f"{side} lost {several(count, 'ship')}"
        for n, (side, count) in enumerate(tolls)
    ]
    told += [f"{_opened(listed(losers))}."] if losers else []
    raids = (old_news.read_back(past.view, item.event) for item in past.news)
    if prizes := [prize for raid in raids if isinstance(raid, Raid) for prize in raid.prizes]:
        worth = past.names.prizes.money(sum(prize.dollars for prize in prizes))
        took = "took" if past.is_over else "have taken"
        told.append(f"The raiders {took} {several(len(prizes), 'merchant ship')}, worth {worth}.")
    return " ".join(told)


def secret_aims(past: Past) -> str:
    """They are told only when it is all over."""
    told = []
    for side in past.view.sides if past.is_over else ():
        if aim := aims.aim_of(past.view, side):
            task = as_a_task(aim.title)
            result = f"It was met, for {aim.points} points" if aims.is_met(past.view, aim) else "It was not met"
            told.append(f"The secret aim of {past.side(side)} was {task}. {result}.")
    return " ".join(told)


def invented_captains(past: Past, page: str) -> str:
    """Only those that the page names."""
    named = [name for name in past.invented if re.search(rf"\b{re.escape(name)}\b", page)]
    if len(named) == 1:
        return f"{named[0]} never lived: he is invented."
    return f"These captains are invented: {listed(named)}." if named else ""


def laurels(past: Past) -> Iterator[tuple[str, str]]:
    """Each distinction, and who has it. One that more than two would share is not given."""

    def escapes(record: ServiceRecord) -> int:
        return sum(run.ran == "she" and run.got_clear for run in record.of_kind(Chased))

    def endured(record: ServiceRecord) -> int:
        return 0 if end_of(record) else record.hull_lost

    measures: list[tuple[str, Callable[[ServiceRecord], int], Callable[[int], str]]] = [
        ("Most prizes", lambda record: record.totals.prizes, number),
        ("Hardest hitter", lambda record: record.totals.dealt, "{} hull dealt".format),
        ("Most often in action", lambda record: record.totals.actions, times),
        ("Hardest to catch", escapes, lambda count: f"got clear {times(count)}"),
        ("Hardest to sink", endured, "{} hull lost in action, and still afloat".format),
    ]
    ships = [record for record in past.records.values() if record.ship.role != "fort"]
    for title, measure, words in measures:
        best = max(map(measure, ships), default=0)
        holders = [past.view.names[record.ship.id] for record in ships if measure(record) == best]
        if best > 1 and len(holders) <= 2:
            yield title, f"{listed(holders)}: {words(best)}"
