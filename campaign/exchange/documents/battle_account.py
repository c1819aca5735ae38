"""One battle, written up turn by turn."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from campaign.core.figures import show_date
from campaign.core.names import counted
from campaign.exchange.documents.blocks import Block, Board, Heading, Mark, Paragraph, Table, Track
from campaign.play.fights import Fight
from campaign.rules.battle import Event
from campaign.rules.ruleset import AnySetup, Rules
from campaign.rules.setup import letters_for
from campaign.theatre.battles.engagements import changes
from campaign.theatre.model.records import News
from campaign.theatre.views.dice_tally import DiceTally


def _row(setup: AnySetup, event: Event) -> tuple[str, str, str]:
    name = "" if event.ship is None else setup.names[event.ship]
    if event.attacker is not None and event.kind in ("fire", "ram"):
        attack = "rams" if event.kind == "ram" else f"fires {event.battery} at"
        words = f"{setup.names[event.attacker]} {attack} {name}" + (f", range {event.range}" if event.range else "")
    else:
        words = (
            f"Initiative: {event.text}"
            if event.kind == "initiative"
            else f"{name}{' ' if event.kind == 'move' else ': '}{event.text}"
            if name
            else event.text
        )
    effect = (
        f"{event.part} {event.change:+d}" if event.change else counted(event.points, "point") if event.points else ""
    )
    return (
        words,
        "; ".join(str(roll) for roll in event.rolls if roll.faces and not (roll.repeated and event.battery)),
        effect,
    )


def account(rules: Rules, fight: Fight, news: Sequence[News], level: int) -> Iterator[Block]:
    engagement, battle, setup = fight.engagement, fight.battle, fight.battle.setup
    result = engagement.result or "It is still being fought"
    yield Paragraph(
        f"{engagement.place}, {show_date(engagement.date)}. {engagement.briefing} {result}.".replace(".  ", ". ")
    )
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
    told = [(step, event) for step in fight.steps for event in step.events]
    for turn, pairs in groupby(told, lambda pair: pair[1].turn):
        steps, events = zip(*pairs, strict=True)
        opening = steps[0].number - (battle.turn(positions[steps[0].number - 1]) == turn)
        table = Table(("What happened", "Dice", "Effect"), [_row(setup, event) for event in events])
        yield Board(f"Turn {turn}", drawings[opening], marks, table=table)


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
