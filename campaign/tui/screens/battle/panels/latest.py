"""What has happened since the last order, losses first, cut to the room that there is and never scrolled."""

from collections.abc import Iterator, Sequence

from campaign.core.names import counted
from campaign.rules.narration.reports import Narrator, Report, Weight
from campaign.rules.narration.summary import fire_by_side, losses, movement
from campaign.tui.screens.battle.panels.log import report_lines, sentence_lines, workings
from campaign.tui.toolkit.styled_text import Line, fit, tinted, width_of, wrap


def latest(
    narrator: Narrator, reports: Sequence[Report], width: int, height: int, hint: str = ": d shows all"
) -> list[Line]:
    """The losses are all there, even if they alone take more than the height."""
    reports = sorted(reports, key=lambda report: report.weight)
    head = [line for report in reports if report.weight == Weight.END for line in report_lines(report, width)]
    head += [line for loss in losses(narrator, reports) for line in sentence_lines(loss, width, bold=True)]
    moves = movement(narrator, reports)
    tail = [tinted(fit(next((m for m in moves if width_of(m) <= width), moves[-1]), width), "muted")] if moves else []
    rest = [report for report in reports if Weight.CRISIS < report.weight < Weight.MOVE]
    if not (head or rest):
        routine = (wrap(report.sentence, width, 1) for report in reports if report.weight == Weight.ROUTINE)
        fitting = [lines for lines in routine if len(lines) + len(tail) <= height]
        return [*(fitting[-1] if fitting else ()), *tail]
    room = height - len(head)
    # What does not fit goes in this order: asides, misses, and then the naming of each attack.
    fewer = ([r for r in rest if r.weight <= lightest] for lightest in (Weight.ASIDE, Weight.MISS, Weight.HARM))
    told = (_one_by_one(narrator, some, width, room - len(tail)) for some in fewer)
    body = next(filter(None, told), None) or _in_short(narrator, rest, width, room - len(tail), hint)
    crew = (workings(narrator, report, width) for report in reports if report.weight == Weight.LOSS)
    dice = [line for lines in crew for line in lines]
    # Under several losses, there would be no telling whose dice they were.
    alone = len({report.ship for report in reports if report.weight in (Weight.LOSS, Weight.CRISIS)}) == 1
    dice = dice if alone and len(dice) + len(body) + len(tail) <= room else []
    return [*head, *dice, *body, *(tail if len(body) < room else ())]


def _one_by_one(narrator: Narrator, reports: Sequence[Report], width: int, room: int) -> list[Line]:
    """A sentence for each, and dice under as many as have room, the weightiest first. Nothing if that is too long."""
    blocks: list[list[Line]] = []
    for report in reports:
        blocks.append(report_lines(report, width))
        if (room := room - len(blocks[-1])) < 0:
            return []
    under: list[list[Line]] = [[] for _ in reports]
    for in_full in (False, True):
        for number, report in enumerate(reports):
            lines = workings(narrator, report, width, in_full)
            if (more := len(lines) - len(under[number])) <= room:
                under[number], room = lines, room - more
    return [line for block, dice in zip(blocks, under, strict=True) for line in block + dice]


def _in_short(narrator: Narrator, reports: Sequence[Report], width: int, room: int, hint: str) -> list[Line]:
    """Each side's fire in one sentence, with as many names as fit, and then the other harm."""
    if not reports:
        return []
    others = [report for report in reports if not report.is_an_attack]
    fire = next((lines for lines in _fire(narrator, reports, width) if len(lines) + bool(others) <= room), None)
    lines = fire if fire is not None else [*_fire(narrator, reports, width)][-1]
    for told, report in enumerate(others):
        block, untold = report_lines(report, width), len(others) - told
        if len(lines) + len(block) + (untold > 1) > room:
            return [*lines, [(f"{counted(untold, 'more event')}{hint}.", "muted")]][: max(1, room + 1)]
        lines += block
    return lines[: max(1, room + 1)]


def _fire(narrator: Narrator, reports: Sequence[Report], width: int) -> Iterator[list[Line]]:
    for most in (20, 8, 4, 2, 1):
        yield [line for words in fire_by_side(narrator, reports, most) for line in sentence_lines(words, width)]
