"""The write-up, from its opening to its appendix."""

from collections.abc import Iterator, Sequence

from campaign.core.figures import show_date
from campaign.core.names import agreeing, counted
from campaign.exchange.documents import battle_account, reports
from campaign.exchange.documents.blocks import Block, Contents, Document, Fact, Facts, Folded, Heading, Paragraph, Table
from campaign.exchange.documents.figures.ship import KEY_TO_HITS, portrait
from campaign.exchange.documents.figures.tolls import tolls_picture
from campaign.exchange.documents.write_up.charts import Charts
from campaign.theatre.model.records import PUBLIC, UMPIRE
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.views import ending
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.words.obituary import end_of, epitaph, in_brief, until
from campaign.theatre.views.career.words.phrases import a_few, the_side
from campaign.theatre.views.chronicle import overview
from campaign.theatre.views.chronicle.chapters import Chapter, chapters
from campaign.theatre.views.chronicle.clash_prose.paragraph import paragraph
from campaign.theatre.views.chronicle.clashes import Clash, clashes
from campaign.theatre.views.chronicle.dates import period
from campaign.theatre.views.chronicle.own_story import Stories, sketch
from campaign.theatre.views.chronicle.past import Past
from campaign.theatre.views.dice_tally import tally

PORTRAIT = 96, 15
"""Columns and rows."""
FEWEST_FOR_CONTENTS, FEWEST_FOR_LAURELS = 6, 3
"""Main headings, and actions."""


def write_up(past: Past, counters: Sequence[Block] = ()) -> Document:
    actions = clashes(past)
    charts = Charts(past, actions) if past.view.is_charted else None
    story = chapters(past, actions)
    body = [block for number, chapter in enumerate(story, 1) for block in _chapter(past, number, chapter, charts)]
    body += [*_ships(past, actions, charts), *_honours(past, actions)]
    body += [Paragraph(overview.invented_captains(past, _text_of(body)), style="dateline")]
    body += [*_fleets(past), *counters, *_dice(past, actions)]
    sections = [block.text for block in body if isinstance(block, Heading) and block.level == 2]
    contents = [Contents(sections)] if len(sections) >= FEWEST_FOR_CONTENTS else []
    return reports.credited(past.view, _title(past), [*_opening(past, actions), *contents, *body])


def _text_of(blocks: Sequence[Block]) -> str:
    facts = (fact for block in blocks if isinstance(block, Facts) for fact in block.items)
    return " ".join([*(block.text for block in blocks if isinstance(block, Paragraph)), *(fact[1] for fact in facts)])


def _title(past: Past) -> str:
    sides = [side.name for side in past.view.sides.values()]
    return (
        " v ".join(sides) if past.view.definition.is_a_notebook and 1 < len(sides) < 5 else past.view.definition.title
    )


def _edition(past: Past) -> str:
    view = past.view
    if view.viewer == PUBLIC:
        return "The public edition" + (", with only what every side knows." if past.has_secrets else ".")
    if past.has_secrets:
        return (
            f"A private edition, as {agreeing(the_side(view.player_name(view.viewer)), 'knows')} it."
            if view.side
            else "What all players know."
        )
    secrets = view.viewer == UMPIRE and view.is_charted and not past.is_over
    return "The umpire's private edition, with every side's secrets." if secrets else "A private edition."


def _opening(past: Past, actions: Sequence[Clash]) -> Iterator[Block]:
    view = past.view
    turns = f", {counted(view.turn, 'turn')}" if past.is_over else f", turn {view.turn}"
    turns += f" of {view.chart_rules.turns}" if view.is_charted and not past.is_over else ""
    yield Paragraph(f"{period(past.start, view.today)}{turns}. {_edition(past)}", style="dateline")
    yield Paragraph("" if past.view.definition.is_a_notebook else view.definition.briefing)
    yield Paragraph(overview.forces(past))
    if past.is_over:
        headline, sequel = ending.judgement(view)
        yield from (Heading(headline), Paragraph(sequel, style="lead"))
    yield Paragraph(overview.in_sum(past, actions))
    yield Paragraph(overview.secret_aims(past))
    if view.is_charted and (view.side or not past.has_secrets):
        yield _score(past)
    for ours, real in ending.beside_history(view, list(past.records.values())) if past.is_over else ():
        yield Paragraph(f"{ours.partition('. ')[0]}. {real}")


def _score(past: Past) -> Table:
    view = past.view
    scores = sorted(((score_of(view, side), side) for side in view.sides), key=lambda pair: -pair[0].total)
    titles = ("Deeds", "Ships", "Stations")
    shown = [column for column in range(len(titles)) if any(score[column] for score, _ in scores)]
    rows = [(view.side_name(side), *(str(score[n]) for n in shown), str(score.total)) for score, side in scores]
    return Table(
        ("Side", *(titles[n] for n in shown), "Score, so far as is known" if past.has_secrets else "Score"), rows
    )


def _chapter(past: Past, number: int, chapter: Chapter, charts: Charts | None) -> Iterator[Block]:
    yield Heading(f"Chapter {number}: {chapter.title}")
    first, last = chapter.turns or (0, 0)
    turns = f", turns {first} to {last}" if first != last else f", turn {first}" if first else ""
    yield Paragraph(period(chapter.first, chapter.last) + turns, style="dateline")
    yield from charts.of_a_chapter(chapter) if charts else ()
    if not chapter.parts:
        yield Paragraph("There is nothing to tell of it yet.")
    for part in chapter.parts:
        yield from _action(past, part) if isinstance(part, Clash) else [Paragraph(part.text, part.quoted)]


def _action(past: Past, clash: Clash) -> Iterator[Block]:
    yield Heading(f"Action {clash.number}: {clash.title}", 3)
    is_drawn = clash.fought and clash.fought.is_fought_out
    yield (
        battle_account.tracks(past.view, clash.fought) if clash.fought and is_drawn else tolls_picture(past.view, clash)
    )
    yield Paragraph(paragraph(past, clash), style="action")
    for text, number in clash.notes.items():
        yield Paragraph(f"{past.a_note(number)} on the action: {text}", quoted=True)


def _ships(past: Past, actions: Sequence[Clash], charts: Charts | None) -> Iterator[Block]:
    view, stories = past.view, Stories(past, actions)
    sides: dict[str, list[ServiceRecord]] = {side: [] for side in view.sides}
    for record in past.records.values():
        sides.setdefault(record.ship.first_side, []).append(record)
    has_a_key = False
    for side, records in sides.items():
        told = [(record, stories.lines(record)) for record in records]
        if not any(lines for _, lines in told):
            continue
        yield Heading(f"The ships of {past.side(side)}")
        for record, lines in [(record, lines) for record, lines in told if lines]:
            yield Heading(view.full_name(record.ship), 3)
            picture = portrait(record, *PORTRAIT, with_key=not has_a_key)
            has_a_key = has_a_key or picture.caption == KEY_TO_HITS
            yield from (picture, Paragraph(sketch(past, record)))
            yield Facts([Fact(", ".join(filter(None, [show_date(one.date), one.place])), one.text) for one in lines])
            yield from charts.of_a_ship(record.ship.id) if charts else ()
        quiet = [view.names[record.ship.id] for record, lines in told if not lines and record.ship.role != "fort"]
        if quiet and past.is_over:
            yield Paragraph(f"{a_few(quiet, 20)} also served.")


def _honours(past: Past, actions: Sequence[Clash]) -> Iterator[Block]:
    lost = [(end.date, until(record, end)) for record in past.records.values() if (end := end_of(record))]
    laurels = [Fact(title, words) for title, words in overview.laurels(past) if len(actions) >= FEWEST_FOR_LAURELS]
    if lost or laurels:
        yield Heading("Roll of honour")
    if lost:
        lost.sort(key=lambda pair: pair[0])
        yield Facts(
            [
                Fact(
                    f"{past.view.full_name(record.ship)} ({past.names.side(record.ship.first_side)})",
                    f"{epitaph(record)}. {in_brief(record)[:1].upper()}{in_brief(record)[1:]}.",
                )
                for _, record in lost
            ]
        )
    if laurels:
        yield from (Heading("Distinctions", 3), Facts(laurels))


def _fleets(past: Past) -> Iterator[Block]:
    """For whoever has still to play on."""
    afloat = [ship for ship in past.view.roster() if ship.fate == "afloat"]
    if afloat and not past.is_over and past.view.viewer != PUBLIC:
        yield from (Heading("The fleets today"), *reports.roster_blocks(past.view, afloat, 3))


def _dice(past: Past, actions: Sequence[Clash]) -> Iterator[Block]:
    rolled = [(clash, clash.fought) for clash in actions if clash.fought and clash.fought.is_fought_out]
    sides = tally((fought.battle.setup, fought.events) for _, fought in rolled)
    yield from battle_account.tally_table(sides, "Appendix: the dice")
    for clash, fought in rolled if sides else ():
        yield Folded(f"The dice of action {clash.number}", battle_account.dice_table(past.view, fought))
