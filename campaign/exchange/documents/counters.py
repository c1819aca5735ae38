"""The umpire's counters, in a document."""

from collections.abc import Sequence

from campaign.core.figures import show_date
from campaign.exchange.documents.blocks import Block, Heading, Table
from campaign.theatre.model.standing.counters import Counter
from campaign.theatre.model.view import View


def counter_blocks(view: View, counters: Sequence[Counter], level: int = 2, with_log: bool = True) -> list[Block]:
    if not counters:
        return []
    totals = [(view.side_name(counter.side), counter.name, f"{counter.total:,}") for counter in counters]
    blocks: list[Block] = [Heading("Counters", level), Table(("Side", "Counter", "Now"), totals)]
    for counter in [counter for counter in counters if with_log and len(counter.log) > 1]:
        rows = [(show_date(line.date), f"{line.change:+,}", f"{line.total:,}", line.reason) for line in counter.log]
        title = f"{view.side_name(counter.side)}: {counter.name}"
        blocks += [Heading(title, level + 1), Table(("Date", "Change", "Total", "Why"), rows)]
    return blocks
