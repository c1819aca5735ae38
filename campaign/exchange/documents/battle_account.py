"""One battle, written up turn by turn."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from campaign.core.figures import show_date
from campaign.exchange.documents.blocks import Block, Board, Heading, Mark, Paragraph, Table, Track
from campaign.play.fights import Fight
from campaign.rules.narration import ending
from campaign.rules.narration.reports import Narrator, Report
from campaign.rules.narration.summary import turns
from campaign.rules.narration.words import text_of
from campaign.rules.setup import letters_for
from campaign.theatre.battles.engagements import changes
from campaign.theatre.model.records import News
from campaign.theatre.model.view import View
from campaign.theatre.views.dice_tally import DiceTally


def _row(narrator: Narrator, report: Report) -> tuple[str, str]:
    dice = (". ".join(filter(None, [narrator.source(e), *map(str, narrator.dice(e))])) for e in report.events)
    return str(report), "; ".join(filter(None, [report.particulars, *dice]))


def _outcome(narrator: Narrator, fight: Fight) -> Iterator[Block]:
    if fight.engagement.overruled:
        yield Paragraph(f"Before that ruling it stood as: {fight.engagement.overruled[0]}.")
    elif fight.engagement.result and (verdict := fight.battle.verdict(fight.position)):
        yield Paragraph(text_of(ending.why(narrator, fight.battle, fight.position, fight.events)))
        if verdict.winner is not None and (turn := ending.turning_point(narrator, fight.events, verdict.winner)):
            yield Paragraph(f"The turning point was turn {turn.number}. {text_of(turn.account)}")


def account(view: View, fight: Fight, news: Sequence[News], level: int) -> Iterator[Block]:
    rules, engagement, battle, setup = view.rules, fight.engagement, fight.battle, fight.battle.setup
    narrator, verdict = Narrator(rules, setup, view.is_charted), battle.verdict(fight.position)
    result = engagement.result or "It is still being fought"
    if verdict and not engagement.overruled:
        result = text_of(ending.victory(narrator, verdict.winner)).removesuffix(".")
    yield Paragraph(
        f"{engagement.place}, {show_date(engagement.date)}. {engagement.briefing} {result}.".replace(".  ", ". ")
    )
    yield from _outcome(narrator, fight)
    yield from ([Paragraph(battle.remark)] if battle.remark else [])
    yield from (Paragraph(n.text, quoted=True) for n in news if "note" in n.kind and n.engagement == engagement.id)
    marks = [Mark(letter, setup.full_name(n), setup.ships[n].side) for n, letter in enumerate(letters_for(setup, 0))]
    rows = [
        (
            f"{mark.letter}  {mark.name}",
            setup.sides[ship.side].name,
            f"{rules.hull(ship.card, ship.damage)} to {rules.hull(ship.card, end.damage)}",
            ", ".join(changes(rules, engagement, ship, end)),
        )
        for mark, ship, end in zip(
            marks, setup.ships, engagement.standings or battle.standings(fight.position), strict=True
        )
    ]
    yield Table(("Ship", "Side", "Hull", "Outcome"), rows)
    if not fight.steps or (engagement.result and not battle.verdict(fight.position)):
        return
    positions = [battle.opening(), *(step.position for step in fight.steps)]
    drawings = [battle.drawing(position) for position in positions]
    tracks = [
        Track(
            mark.side,
            [point for point, _ in groupby((c.x, c.y) for d in drawings for c in d.counters if c.ship == index)],
        )
        for index, mark in enumerate(marks)
    ]
    last_seen = {counter.ship: counter for drawing in drawings for counter in drawing.counters}
    yield Board(
        "Tracks, and where each ship was last", drawings[-1]._replace(counters=tuple(last_seen.values())), marks, tracks
    )
    yield Heading("Turn by turn", level)
    # A turn's first event follows from the position that stood when the turn before it ended.
    first_steps = {event.turn: step.number for step in reversed(fight.steps) for event in step.events}
    for turn in turns(narrator, fight.events):
        first = first_steps[turn.number]
        opening = first - (battle.turn(positions[first - 1]) == turn.number)
        rows_told = [_row(narrator, report) for report in turn.reports]
        table = Table(("What happened", "Dice (those in round brackets failed)"), rows_told)
        yield Board(f"Turn {turn.number}", drawings[opening], marks, table=table)


def tally_table(sides: Sequence[DiceTally], level: int) -> list[Block]:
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
            Heading("The dice", level),
            Table(("Side", "Dice", "Mean (3.50)", "Rolls that hit, and expected", "Luck"), rows),
        ]
        if rows
        else []
    )
