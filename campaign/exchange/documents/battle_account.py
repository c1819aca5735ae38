"""One battle, written up turn by turn."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from campaign.core.figures import show_date
from campaign.core.ledger import Entry, Line, is_corrected
from campaign.core.names import listed
from campaign.exchange.documents.blocks import Block, Board, Heading, Mark, Paragraph, Table, Track
from campaign.rules.drawing import Drawing
from campaign.rules.narration import ending
from campaign.rules.narration.reports import Narrator, Report
from campaign.rules.narration.summary import turns
from campaign.rules.narration.words import text_of
from campaign.rules.ruleset import battle_for
from campaign.rules.setup import letters_for
from campaign.theatre.battles.engagements import changes
from campaign.theatre.model.view import View
from campaign.theatre.views.chronicle.past import Fought
from campaign.theatre.views.dice_tally import DiceTally

DICE = "Dice (those in round brackets failed)"
MOST_IN_A_KEY = 8


class _Account:
    def __init__(self, view: View, fought: Fought) -> None:
        self.view, self.fought, self.setup = view, fought, fought.battle.setup
        self.battle, self.narrator = (
            battle_for(view.rules, self.setup),
            Narrator(view.rules, self.setup, view.is_charted),
        )
        letters = enumerate(letters_for(self.setup, 0))
        self.marks = [Mark(letter, self.setup.full_name(n), self.setup.ships[n].side) for n, letter in letters]
        self._corrections = dict(self._corrected_events())

    def _corrected_events(self) -> Iterator[tuple[int, Line]]:
        """By identity. A ship's events and her entries were written in the same order."""
        events = [event for event in self.fought.events if event.part] if self.fought.is_fought_out else []
        for index, ship in enumerate(self.setup.ships):
            lines = self.fought.lines.get(ship.id, ())
            if any(map(is_corrected, lines)):
                in_order = sorted(lines, key=lambda line: line.entry.corrects or line.entry.id)
                pairs = zip((event for event in events if event.ship == index), in_order, strict=False)
                yield from ((id(event), line) for event, line in pairs if is_corrected(line))

    @property
    def is_corrected(self) -> bool:
        battle, now = self.fought.battle, self.fought.corrected
        return bool(self._corrections) or (battle.setup, battle.standings) != (now.setup, now.standings)

    def _as_it_stands(self, entry: Entry, first: Entry) -> str:
        if not (entry.change or entry.becomes):
            return "struck out"
        by = f" by {self.view.names.get(entry.attacker or '', 'nobody')}" if entry.attacker != first.attacker else ""
        return f"{entry.part} {entry.change:+d}{by}"

    def row(self, report: Report) -> tuple[str, str]:
        narrator = self.narrator
        dice = (". ".join(filter(None, [narrator.source(e), *map(str, narrator.dice(e))])) for e in report.events)
        lines = [self._corrections[id(event)] for event in report.events if id(event) in self._corrections]
        now = listed(
            f"{line.superseded[0].part} {line.superseded[0].change:+d} is now "
            + self._as_it_stands(line.entry, line.superseded[0])
            for line in lines
        )
        return str(report) + (f" Corrected: {now}." if now else ""), "; ".join(
            filter(None, [report.particulars, *dice])
        )

    def positions(self) -> list[Any]:
        return [self.battle.opening(), *(step.position for step in self.fought.steps)]

    def tracks(self, drawings: Sequence[Drawing]) -> Board:
        points: list[list[tuple[float, float]]] = [[] for _ in self.marks]
        last_seen = {}
        for counter in (counter for drawing in drawings for counter in drawing.counters):
            points[counter.ship].append((counter.x, counter.y))
            last_seen[counter.ship] = counter
        lost = {index for index, end in enumerate(self.fought.corrected.standings) if end.fate == "sunk"}
        counters = tuple(counter._replace(wreck=counter.ship in lost) for counter in last_seen.values())
        paths = [
            Track(mark.side, [at for at, _ in groupby(hers)]) for mark, hers in zip(self.marks, points, strict=True)
        ]
        key = listed(f"{name} ({mark.letter})" for mark, name in zip(self.marks, self.setup.names, strict=True))
        caption = (
            f"The tracks of {key}." if len(self.marks) <= MOST_IN_A_KEY else "Tracks, and where each ship was last."
        )
        return Board(caption, drawings[-1]._replace(counters=counters), self.marks, paths)

    def outcome(self) -> Iterator[Block]:
        engagement, narrator, position = self.fought.battle, self.narrator, self.positions()[-1]
        verdict = self.battle.verdict(position) if engagement.result and not engagement.overruled else None
        result = text_of(ending.victory(narrator, verdict.winner)) if verdict else engagement.result
        opening = [f"{engagement.place}, {show_date(engagement.date)}.", engagement.briefing]
        yield Paragraph(
            " ".join(filter(None, [*opening, f"{result.removesuffix('.') or 'It is still being fought'}."]))
        )
        if engagement.overruled:
            yield Paragraph(f"Before that ruling it stood as: {engagement.overruled[0]}.")
        if self.is_corrected:
            yield Paragraph(
                "Its figures have been corrected since it was fought, and are given here as they now stand."
            )
        elif verdict:
            yield Paragraph(text_of(ending.why(narrator, self.battle, position, self.fought.events)))
            if verdict.winner is not None and (
                turn := ending.turning_point(narrator, self.fought.events, verdict.winner)
            ):
                yield Paragraph(f"The turning point was turn {turn.number}. {text_of(turn.account)}")
        options = ending.unusual_options(self.view.rules, self.battle).items()
        yield Paragraph(" ".join([*(f"{name}: {about}." for name, about in options), self.battle.remark]).strip())

    def ships(self) -> Table:
        rules, then, now = self.view.rules, self.fought.battle, self.fought.corrected
        standing = None if now.standings else self.battle.standings(self.positions()[-1])
        rows = []
        for index, (mark, ship) in enumerate(zip(self.marks, now.setup.ships, strict=True)):
            end = (standing or now.standings)[index]
            is_changed = bool(then.standings) and (ship, end) != (then.setup.ships[index], then.standings[index])
            hull = f"{rules.hull(ship.card, ship.damage)} to {rules.hull(ship.card, end.damage)}"
            outcome = ", ".join([*changes(rules, now, ship, end), *(["corrected"] if is_changed else ())])
            rows.append((f"{mark.letter}  {mark.name}", self.setup.sides[ship.side].name, hull, outcome))
        return Table(("Ship", "Side", "Hull", "Outcome"), rows)


def tracks(view: View, fought: Fought) -> Board:
    told = _Account(view, fought)
    return told.tracks(list(map(told.battle.drawing, told.positions())))


def dice_table(view: View, fought: Fought) -> Table:
    """Only what was rolled for."""
    told = _Account(view, fought)
    rolled = (report for report in told.narrator.reports(fought.events) if any(event.rolls for event in report.events))
    return Table(("Turn", "What happened", DICE), [(str(report.turn), *told.row(report)) for report in rolled])


def account(view: View, fought: Fought, notes: Sequence[str]) -> Iterator[Block]:
    told = _Account(view, fought)
    yield from told.outcome()
    yield from (Paragraph(note, quoted=True) for note in notes)
    yield told.ships()
    if not fought.steps or (fought.battle.result and not fought.is_fought_out):
        return
    positions = told.positions()
    drawings = list(map(told.battle.drawing, positions))
    yield told.tracks(drawings)
    yield Heading("Turn by turn")
    # A turn's first event follows from the position that stood when the turn before it ended.
    first_steps = {event.turn: step.number for step in reversed(fought.steps) for event in step.events}
    for turn in turns(told.narrator, fought.events):
        first = first_steps[turn.number]
        opening = first - (told.battle.turn(positions[first - 1]) == turn.number)
        table = Table(("What happened", DICE), [told.row(report) for report in turn.reports])
        yield Board(f"Turn {turn.number}", drawings[opening], told.marks, table=table)


def tally_table(sides: Sequence[DiceTally], title: str) -> list[Block]:
    rows = [
        (
            side.side,
            str(side.dice),
            f"{side.mean:.2f}",
            (f"{side.hits} against {side.expected_hits:.1f}" if side.expected_hits else ""),
            side.verdict,
        )
        for side in sides
    ]
    return (
        [
            Heading(title),
            Table(("Side", "Dice", "Mean (3.50)", "Rolls that hit, and expected", "Luck"), rows),
        ]
        if rows
        else []
    )
