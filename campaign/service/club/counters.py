"""Keeping the umpire's counters, such as a side's points or supplies."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date

from campaign.core.errors import Illegal, Malformed
from campaign.core.figures import read_number, show_date
from campaign.core.names import clean_name, clean_text, plain
from campaign.service.session import Session
from campaign.service.ships.history import reader
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import CounterChanged, CounterDeed, SeenBy
from campaign.theatre.model.records import UMPIRE, DatedEvent
from campaign.theatre.model.standing.counters import Counter, counters_in
from campaign.theatre.model.view import View, at_the_keyboard

LARGEST = 999_999_999
LONGEST_REASON = 200
MOST_SECRET_FIRST: tuple[SeenBy, ...] = ("the umpire", "its side", "everyone")


def _every_counter(session: Session) -> list[Counter]:
    sides = list(session.world.sides)
    found = [counter for counter in counters_in(session.archive.news(None, kind="counter")) if counter.side in sides]
    return sorted(found, key=lambda counter: sides.index(counter.side))


def known_to(session: Session, side: str | None) -> list[Counter]:
    """For a player elsewhere, in an open campaign too. With no side, those that are public."""
    return [counter for counter in _every_counter(session) if counter.is_known_to(side)]


def seen_in(session: Session, view: View) -> list[Counter]:
    """An open campaign keeps nothing from whoever has the save, but it does from a side that he exports for."""
    is_elsewhere = not view.is_charted and view.viewer not in (UMPIRE, at_the_keyboard(session.world))
    return known_to(session, view.side) if reader(view) or is_elsewhere else _every_counter(session)


def split_change(text: str) -> tuple[str, str]:
    """The amount, and any reason that follows it, as in `-5 convoy lost`."""
    found = re.fullmatch(r"([^0-9]*[0-9](?:[0-9.]|,[0-9])*)[ ,:]+((?![0-9]{3}\b).+)", text.strip())
    return (found[1], found[2]) if found else (text, "")


def read_change(text: str, total: int = 0) -> int:
    """`5` and `+5` add, `-5` takes away, and `=5` is whatever brings the total to that."""
    text = re.sub(r"^([=+-]*)\s+", r"\1", text.strip().replace("−", "-").replace("–", "-"))
    figure = text.removeprefix("=")
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}([, ][0-9]{3})+", figure):
        figure = re.sub("[, ]", "", figure)
    number = read_number(figure, "The amount", -LARGEST, LARGEST)
    return number - total if text.startswith("=") else number


def total_on(counter: Counter, day: date) -> int:
    return sum(line.change for line in counter.log if line.date <= day)


def _require_umpire(session: Session) -> None:
    if not session.view().may_edit:
        raise Illegal("Only the umpire keeps the counters.")


def _write(
    draft: Draft, counter: Counter, deed: CounterDeed, change: int = 0, reason: str = "", day: date | None = None
) -> None:
    today = draft.world.state.date
    if day and day > today:
        raise Illegal(f"{show_date(day)} is still to come: it is {show_date(today)}.")
    reason = clean_text(" ".join(reason.split()), "A reason", LONGEST_REASON)
    event = CounterChanged(deed, counter.number, counter.side, counter.name, counter.seen_by, change, reason)
    hearer = {"everyone": None, "its side": counter.side, "the umpire": UMPIRE}[counter.seen_by]
    draft.written.append(DatedEvent(day or today, event, "counter", hearer))


def _with_a_free_name(session: Session, counter: Counter) -> Counter:
    name = clean_name(counter.name, "A counter's name")
    others = (one for one in _every_counter(session) if one.side == counter.side and one.number != counter.number)
    if any(plain(other.name) == plain(name) for other in others):
        raise Illegal(f"{session.world.sides[counter.side].name} has a counter called {name} already.")
    return replace(counter, name=name)


def add(session: Session, sides: list[str], name: str, start: int, seen_by: SeenBy) -> None:
    """One for each of these sides."""
    _require_umpire(session)
    lines = (item.event for item in session.archive.news(None, kind="counter"))
    last = max((line.counter for line in lines if isinstance(line, CounterChanged)), default=0)
    with session.act(f"add the counter {clean_name(name)}") as draft:
        for number, side in enumerate(sides, last + 1):
            _write(
                draft,
                _with_a_free_name(session, Counter(number, side, name, seen_by)),
                "counter",
                start,
                "to begin with",
            )


def carry(draft: Draft, old: Iterable[Counter], joins: Mapping[str, str], source: str) -> None:
    """Into a sequel, each total as the first line of a log. Sides that become one pool those of one name."""
    pools: dict[tuple[str, str], list[Counter]] = {}
    for one in [one for one in old if one.side in joins]:
        pools.setdefault((joins[one.side], plain(one.name)), []).append(one)
    for (side, _), pool in pools.items():
        seen_by = min((one.seen_by for one in pool), key=MOST_SECRET_FIRST.index)
        counter = replace(pool[0], side=side, seen_by=seen_by)
        for one in pool:
            _write(draft, counter, "counter", one.total, f"carried over from {source}"[:LONGEST_REASON])


def change(session: Session, counter: Counter, by: int, reason: str = "", day: date | None = None) -> None:
    _require_umpire(session)
    if not by:
        raise Malformed("That changes nothing.")
    with session.act(f"change {counter.name} of {session.world.sides[counter.side].name} by {by:+,}") as draft:
        _write(draft, counter, "counter", by, reason, day)


def edit(session: Session, counter: Counter, name: str, seen_by: SeenBy) -> None:
    _require_umpire(session)
    if (edited := _with_a_free_name(session, replace(counter, name=name, seen_by=seen_by))) != counter:
        with session.act(f"edit the counter {counter.name}") as draft:
            _write(draft, edited, "counter edited")


def remove(session: Session, counter: Counter) -> None:
    _require_umpire(session)
    with session.act(f"remove the counter {counter.name}") as draft:
        _write(draft, counter, "counter removed")
