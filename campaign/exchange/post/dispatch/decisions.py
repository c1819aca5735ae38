"""What he must decide, with the odds of each choice."""

from collections.abc import Iterator, Sequence

from campaign.ai import cards
from campaign.core.modifiers import describe
from campaign.core.names import counted, listed
from campaign.exchange.documents.blocks import Block, Fact, Facts, Heading, Paragraph
from campaign.exchange.post.dispatch import forces, stakes
from campaign.exchange.post.topics.ships import Trait
from campaign.play.if_met import advised
from campaign.theatre.model.definition.deck import Choice, Dealt, Term
from campaign.theatre.model.holdings import HeldPrize
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.wounds import carried
from campaign.theatre.model.turn_state import Stance
from campaign.theatre.model.view import Encounter, View
from campaign.theatre.roster.mending import undecided_wounds
from campaign.theatre.turn.deck import choices
from campaign.theatre.turn.deck.terms import Case
from campaign.theatre.turn.meetings import chase
from campaign.theatre.turn.meetings.contacts import stances_open
from campaign.theatre.turn.supply import prizes
from campaign.theatre.views.alerts import alerts
from campaign.theatre.views.contact_odds import ContactOdds, stance_name
from campaign.theatre.views.repair_words import remedies_for
from campaign.theatre.views.supply_words import prize_heading, prize_outcome

SUGGESTED = " (suggested)"


def decisions(view: View, prospects: stakes.Prospects) -> list[Block]:
    blocks = [block for met in view.encounters for block in _contact(view, met)]
    if view.phase == "orders":
        blocks += [Facts([Fact(call.text) for call in calls])] if (calls := alerts(view)) else []
        for side in view.own_sides:
            blocks += [block for dealt in choices.waiting(view, side) for block in _card(view, dealt)]
            blocks += [block for held in prizes.waiting_prizes(view, side) for block in _prize(view, held)]
            blocks += _offer(view, prospects)
        blocks += [block for ships in view.squadrons.values() for ship in ships for block in _wounds(view, ship)]
        for name, captain in Trait(view).subjects().items():
            offer = [Fact(trait, describe(effects)) for trait, effects in captain.offer.items()]
            blocks += [Heading(f"Captain {name} has earned a trait", 3), Facts(offer)]
    return [Heading("For you to decide"), *blocks] if blocks else []


def _contact(view: View, met: Encounter) -> Iterator[Block]:
    odds, suggested = ContactOdds(view, met), advised(view, met)

    def choice(stance: Stance) -> Fact:
        chances = chase.odds(view, *speeds) if (speeds := odds.speeds(stance)) else {}
        told = ", ".join(f"{outcome} {chance:.0%}" for outcome, chance in chances.items() if chance)
        more = [f"{odds.who_runs(stance).capitalize()} — {told}"] if told else []
        return Fact(stance_name(met, stance) + (SUGGESTED if stance == suggested else ""), odds.meaning(stance), more)

    yield Heading(f"{view.chart.areas[met.area].name}, {odds.news}", 3)
    yield Paragraph(f"You have {view.naming.ships(met.ours)}. The enemy is shown as last seen, or else as sound.")
    yield Facts([forces.other(view, ship) for ship in odds.theirs])
    yield Paragraph(f"{odds.stakes} Your choices are these.".strip())
    yield Facts([choice(stance) for stance in stances_open(view, met)])


def _card(view: View, dealt: Dealt) -> Iterator[Block]:
    case = Case.of(view, dealt)
    card = case.deck.cards[dealt.card]
    suggested = cards.choose(case, card)
    yield from (Heading(card.title, 3), Paragraph(case.cast.fill(card.text, view.naming)))
    yield Facts([_choice(case, n + 1, choice, n == suggested) for n, choice in enumerate(card.choices)])


def _choice(case: Case, number: int, choice: Choice, is_suggested: bool) -> Fact:
    def told(effects: Sequence[Term], otherwise: str = "nothing more") -> str:
        return " · ".join(phrase.words for phrase in choices.phrases(case, effects)) or otherwise

    more = [f"Not open to you, as it {barred}"] if (barred := choices.why_not(case, choice)) else []
    if choices.lowest_face(case, choice):
        odds = choices.chance(case, choice)
        more += [f"{odds:.0%} — {told(choice.win.effects)}", f"{1 - odds:.0%} — {told(choice.lose.effects)}"]
    name = f"{number}. {case.cast.fill(choice.label, case.view.naming)}{SUGGESTED if is_suggested else ''}"
    return Fact(name, told(choice.then.effects, "" if choice.on else "nothing gained, and nothing lost"), more)


def _prize(view: View, held: HeldPrize) -> Iterator[Block]:
    yield from (
        Heading("A notable prize", 3),
        Paragraph(f"{view.names[held.captor]} holds {prize_heading(view, held)}."),
    )
    verb = view.naming.prizes.verb
    yield Facts([Fact(verb(policy), prize_outcome(view, held, policy)) for policy in prizes.choices(view, held)])


def _offer(view: View, prospects: stakes.Prospects) -> Iterator[Block]:
    book, rules = view.side_states[view.side].mission_book, view.chart_rules.offers
    if book.offer and rules:
        yield Heading(f"{counted(len(book.offer), 'mission')} on offer", 3)
        last = book.offered_in + rules.stands - 1
        yield Paragraph(f"Write 'take' and a number, or 'decline'. The offer stands until turn {last}.")
        yield Facts([stakes.mission(view, one, number, prospects) for number, one in enumerate(book.offer, 1)])


def _wounds(view: View, ship: Ship) -> Iterator[Block]:
    undecided = {harm.part for harm in undecided_wounds(view, ship)}
    if wounds := [wound for wound in carried(view, ship) if wound.harm.part in undecided and wound.state == "open"]:
        yield Heading(f"{view.names[ship.id]}'s {'wounds' if len(wounds) > 1 else 'wound'}", 3)
        yield Facts([Fact(wound.harm.word, wound.cost, remedies_for(view, ship, wound)) for wound in wounds])
        ways = listed(
            [
                f"'{remedy} {wounds[0].harm.word}'"
                for remedy in ("patch", "mend", "leave")
                if remedy != "patch" or wounds[0].can_be_patched
            ],
            "or",
        )
        yield Paragraph(f"Write {ways}, or 'captain' to let him decide, and send her where it can be done.")
