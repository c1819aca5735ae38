"""The parts of a dispatch, in order. The reply form is last."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from campaign.core.figures import show_date
from campaign.core.names import counted, listed
from campaign.exchange.documents.blocks import Block, Document, Fact, Facts, Heading, Paragraph, Verbatim
from campaign.exchange.documents.figures.chart import situation
from campaign.exchange.post.dispatch import decisions, forces, stakes
from campaign.exchange.post.form import Form, round_of
from campaign.pictures.chart.lanes import Lanes
from campaign.theatre.model.events import Letter
from campaign.theatre.model.records import News
from campaign.theatre.model.standing.score import score_of, verdict
from campaign.theatre.model.view import View
from campaign.theatre.turn.signals import letter_delay
from campaign.theatre.turn.supply.prizes import takes_prizes
from campaign.theatre.views.players import relations_of
from campaign.theatre.views.ship_status import if_met_choices
from campaign.theatre.views.supply_words import POLICIES

WHERE_A_LETTER_ENDS = (
    "A letter ends where you press Return. Put anything that is for the umpire alone after a blank line."
)
IN_THE_PAGE = (
    "The page that comes with this has the rest: the chart and its waters, other ships' guns,"
    " what each purchase does, earlier news, and how to write an order."
)


class Tidings(NamedTuple):
    letters: Sequence[tuple[date, Letter]]
    fresh: Sequence[News]
    """All else that has come since his last dispatch."""
    earlier: Sequence[News]
    battles: Sequence[tuple[str, str]] = ()
    """The title and the story of each that his own ships have just fought."""


def dispatch(
    view: View,
    tidings: Tidings,
    prospects: stakes.Prospects,
    lanes: Lanes | None = None,
    more: Sequence[Block] = (),
    abridged: bool = False,
) -> Document:
    """`more` is anything else that he is to read. One that is `abridged` leaves to the page what he only looks up."""
    title = f"{view.definition.title}: dispatch for {view.player_name(view.viewer)}"
    blocks = [*_standing(view)]
    if not view.is_charted:
        blocks += [
            *forces.own_ships(view),
            *forces.other_ships(view),
            *more,
            *_news("The latest news", tidings.fresh),
        ]
        return Document(title, blocks, is_a_mail=True)
    in_play, has_a_form = view.phase != "over", view.phase == "orders" or bool(view.encounters)
    blocks += _letters(tidings)
    blocks += [block for name, story in tidings.battles for block in (Heading(name), Paragraph(story))]
    blocks += _news("News", tidings.fresh)
    if in_play and not has_a_form:
        return Document(title, blocks, is_a_mail=True)
    abridged = abridged and in_play
    blocks += [situation(view, lanes), *(decisions.decisions(view, prospects) if in_play else ())]
    blocks += [*forces.own_ships(view), *forces.other_ships(view, abridged)]
    blocks += [*(stakes.stakes(view, prospects, abridged) if in_play else ()), *more]
    if abridged:
        blocks += [Paragraph(IN_THE_PAGE)]
    else:
        blocks += _news("Earlier news", tidings.earlier, folds=True)
        blocks += [*stakes.waters(view), *_how_to_write(view)] if view.phase == "orders" else ()
    if has_a_form:
        blocks += [
            Heading("Your reply"),
            Paragraph("Change what you wish and send this back. Sent as it is, it carries on as shown."),
            *([Paragraph(WHERE_A_LETTER_ENDS)] if view.phase == "orders" and len(view.players) > 1 else ()),
            Verbatim(Form(view).lines(), f"{view.definition.title}, turn {round_of(view)}"),
        ]
    return Document(title, blocks, is_a_mail=True)


def _standing(view: View) -> Iterator[Block]:
    """Whether others are in contact or in battle is their secret, so both read alike."""
    when = f"{show_date(view.today)}, turn {view.turn}"
    if not view.is_charted:
        yield Paragraph(f"{when}.")
        return
    scores = ", ".join(f"{view.side_name(side)} {score_of(view, side).total}" for side in view.sides)
    if view.phase == "over":
        yield from (Paragraph(f"{when}. The campaign is over. {verdict(view)}."), Paragraph(f"The score is {scores}."))
        return
    yield Paragraph(f"{when} of {view.chart_rules.turns}. The score, as far as you know, is {scores}.")
    if not view.is_a_duel:
        partners = [player.name for player in view.sides[view.side].players if player.id != view.viewer]
        shared = [f"You share your side with {listed(partners)}."] if partners else []
        yield Paragraph(" ".join([*relations_of(view, view.side), *shared]))
    if view.turn == 1:
        yield Paragraph(view.definition.briefing)
    for battle in view.engagements.values():
        yield Paragraph(f"A battle is waiting to be fought, {battle.place}. {battle.briefing}")
    if view.phase != "orders" and not view.encounters:
        yield Paragraph("The turn is not yet over, and no reply is needed.")


def _letters(tidings: Tidings) -> Iterator[Block]:
    for day, letter in tidings.letters:
        yield Heading(f"A letter from {letter.correspondent}, {show_date(day, year=False)}")
        yield Paragraph(letter.text, quoted=True)


def _news(title: str, news: Sequence[News], folds: bool = False) -> Iterator[Block]:
    if news:
        yield Heading(title, folds=folds)
        has_years = len({item.date.year for item in news}) > 1
        texts = (f"Note: {item.text}" if "note" in item.kind else item.text for item in news)
        yield Facts([Fact(show_date(item.date, year=has_years), text) for item, text in zip(news, texts, strict=True)])


def _how_to_write(view: View) -> Iterator[Block]:
    """No example begins with a fleet's name, or a mail that quoted it could be taken for an order."""
    yield Heading("How to write an order", folds=view.turn > 1)
    yield Paragraph("After a fleet's name in the form, write a place, a task, or both. The line replaces its orders.")
    yield Facts(list(stakes.tasks(view)))
    if_met = [f"{name} ({meaning})" for stance, (name, meaning) in if_met_choices(view).items() if stance]
    phrases = [
        Fact("steam to PLACE", "two areas a turn, for more coal"),
        Fact("PLACE via PLACE", "by another way than the shortest"),
        Fact("patrol for 2 turns; then PLACE", "one order after another. With no number, a task has one turn"),
        Fact(
            "if met, run",
            "answers a contact at once, and saves a round of letters",
            if_met,
        ),
    ]
    if takes_prizes(view, view.side):
        phrases += [Fact(f"{view.naming.prizes.verb(policy)} prizes", meaning) for policy, meaning in POLICIES.items()]
    phrases += [
        Fact("Split", "write SHIP and SHIP as NAME, and give the new fleet a line of its own"),
        Fact("Join", "write SHIP or FLEET to FLEET. They must be in one place"),
        Fact("Letter", f"any words, on one line. It will be read in {counted(letter_delay(view), 'turn')}"),
    ]
    yield Facts(phrases)
