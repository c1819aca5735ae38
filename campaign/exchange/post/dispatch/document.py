"""The parts of a dispatch, in order. The reply form is last."""

from collections.abc import Iterator, Sequence

from campaign.core.figures import show_date
from campaign.core.names import counted, listed
from campaign.exchange.documents.blocks import Block, Document, Fact, Facts, Heading, Paragraph, Verbatim
from campaign.exchange.documents.figures.chart import situation
from campaign.exchange.post.dispatch import decisions, forces, stakes
from campaign.exchange.post.form import Form, round_of
from campaign.pictures.chart.lanes import Lanes
from campaign.theatre.model.records import News
from campaign.theatre.model.score import score_of, verdict
from campaign.theatre.model.view import View
from campaign.theatre.turn.signals import letter_delay
from campaign.theatre.turn.supply.prizes import takes_prizes
from campaign.theatre.views.players import relations_of
from campaign.theatre.views.ship_status import IF_MET
from campaign.theatre.views.supply_words import POLICIES

NEWS_IN_ALL, EARLIER_NEWS = 30, 8
"""The first is for a campaign with no chart. On a chart all that is fresh is told."""
LETTER = "Letter from "


def dispatch(
    view: View,
    news: Sequence[News],
    prospects: stakes.Prospects,
    lanes: Lanes | None = None,
    more: Sequence[Block] = (),
) -> Document:
    """`news` has the newest first, and `more` is anything else that he is to read."""
    title = f"{view.definition.title}: dispatch for {view.player_name(view.viewer)}"
    fresh, earlier = _fresh_and_earlier(view, news)
    blocks = [*_standing(view)]
    if not view.is_charted:
        blocks += [
            *forces.own_ships(view),
            *forces.other_ships(view),
            *more,
            *_news("The latest news", news[:NEWS_IN_ALL]),
        ]
        return Document(title, blocks, is_a_mail=True)
    in_play, has_a_form = view.phase != "over", view.phase == "orders" or bool(view.encounters)
    blocks += [*_letters(fresh), *_news("News", [item for item in fresh if not item.text.startswith(LETTER)])]
    blocks += [situation(view, lanes), *(decisions.decisions(view, prospects) if in_play else ())]
    blocks += [*forces.own_ships(view), *forces.other_ships(view), *(stakes.stakes(view, prospects) if in_play else ())]
    blocks += [*more, *_news("Earlier news", earlier), *(stakes.waters(view) if view.phase == "orders" else ())]
    if has_a_form:
        blocks += _how_to_write(view) if view.phase == "orders" else ()
        blocks += [
            Heading("Your reply"),
            Paragraph("Change what you wish and send this back. Sent as it is, it carries on as shown."),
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
        yield from (Paragraph(f"{when}. The campaign is over. {verdict(view)}"), Paragraph(f"The score is {scores}."))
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


def _fresh_and_earlier(view: View, news: Sequence[News]) -> tuple[Sequence[News], Sequence[News]]:
    """News that comes late keeps its own date, so all that has come since the last turn began is fresh."""
    since = view.date_in(-1) if view.phase == "orders" else view.today
    count = max((place for place, item in enumerate(news, 1) if item.date >= since), default=0)
    return news[:count][::-1], news[count : count + EARLIER_NEWS]


def _letters(news: Sequence[News]) -> Iterator[Block]:
    for item in [item for item in news if item.text.startswith(LETTER)]:
        writer, _, text = item.text.partition(": ")
        yield from (Heading(f"{writer}, {show_date(item.date, year=False)}", 3), Paragraph(text, quoted=True))


def _news(title: str, news: Sequence[News]) -> Iterator[Block]:
    if news:
        yield Heading(title)
        yield Facts([Fact(show_date(n.date), f"Note: {n.text}" if "note" in n.kind else n.text) for n in news])


def _how_to_write(view: View) -> Iterator[Block]:
    """No example begins with a fleet's name, or a mail that quoted it could be taken for an order."""
    yield Heading("How to write an order")
    yield Paragraph("After a fleet's name in the form, write a place, a task, or both. The line replaces its orders.")
    yield Facts(list(stakes.tasks(view)))
    if_met = [f"{name} ({meaning})" for stance, (name, meaning) in IF_MET.items() if stance]
    phrases = [
        Fact("steam to PLACE", "two areas a turn, for more coal"),
        Fact("PLACE via PLACE", "by another way than the shortest"),
        Fact("patrol for 2 turns; then PLACE", "one order after another. With no number, a task has one turn"),
        Fact(
            "if met, run",
            "answers a contact at once, and saves a round of letters",
            if_met[: 5 if view.chart_rules.contact else 3],
        ),
    ]
    if takes_prizes(view, view.side):
        phrases += [Fact(f"{policy} prizes", meaning) for policy, meaning in POLICIES.items()]
    phrases += [
        Fact("Split", "write SHIP and SHIP as NAME, and give the new fleet a line of its own"),
        Fact("Join", "write SHIP or FLEET to FLEET. They must be in one place"),
        Fact("Letter", f"any words. It will be read in {counted(letter_delay(view), 'turn')}"),
    ]
    yield Facts(phrases)
