"""Lines that only a side's senior commander may write: purchases, missions, prizes and cards."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from campaign.ai import cards
from campaign.core.errors import Ambiguous, Illegal, Malformed, Unknown
from campaign.core.names import find, listed, nearest
from campaign.exchange.post.lines import Words, has_phrase, words
from campaign.exchange.post.topics.base import Deed, Sender, Topic, items, unquoted
from campaign.exchange.post.vocabulary import NUMBERS
from campaign.theatre.model.definition.deck import Dealt
from campaign.theatre.model.holdings import HeldPrize
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.view import View
from campaign.theatre.turn.deck import choices
from campaign.theatre.turn.deck.terms import Case
from campaign.theatre.turn.missions import dealing, judging
from campaign.theatre.turn.purchases.base import Purchase
from campaign.theatre.turn.purchases.registry import PURCHASE_KINDS, buy, for_sale
from campaign.theatre.turn.supply import prizes
from campaign.theatre.views.supply_words import POLICIES

SMALL_WORDS = frozenset(
    ("a", "an", "the", "at", "in", "of", "for", "to", "on", "buy", "please", "hms", "sms", "uss", "css")
)
COMMON_WORDS = SMALL_WORDS | {"and", "her", "his", "him", "its", "them", "with", "you"}
_NUMBERED = r"\b(?:{}) (?:no |number )?([0-9]|one|two|three|four)\b"


def _number_after(nouns: str, said: Words) -> tuple[int, Words]:
    """The 2 of "option 2", or else 0, and the other words."""
    text = " ".join(said)
    if not (found := re.search(_NUMBERED.format(nouns), text)):
        return 0, said
    number = int(found[1]) if found[1].isdecimal() else NUMBERS.index(found[1]) + 1
    return number, words(text.replace(found[0], "", 1))


def wares(view: View) -> list[Purchase]:
    """Dock work is ordered as a repair."""
    return [ware for ware in for_sale(view, view.side) if PURCHASE_KINDS[ware.kind].is_paid_at_once]


class Buy(Topic[None]):
    keyword, also, repeats = "buy", ("purchase", "purchases"), True
    absent = "You have no funds to spend: a side's are its senior commander's."

    def subjects(self) -> Mapping[str, None]:
        return {"": None} if self.view.own_sides and self.view.chart_rules.funds else {}

    def _on_offer(self) -> Iterator[tuple[str, Purchase]]:
        view = self.view
        for ware in wares(view):
            kind = PURCHASE_KINDS[ware.kind]
            for purchase in (
                ware._replace(ship=s, place=p) for s in kind.ships(view, ware) for p in kind.places(view, ware)
            ):
                yield kind.words(view, purchase), purchase

    def is_spoken_of(self, subject: None, said: Words) -> bool:
        return "buy" in said

    def _meant(self, text: str, on_offer: Mapping[str, Purchase]) -> list[str]:
        """Those whose names hold every word."""
        said = set(words(text)) - SMALL_WORDS
        exact = [name for name in on_offer if said == set(words(name)) - SMALL_WORDS]
        return exact or [name for name in on_offer if said and said <= set(words(name))]

    def read(self, subject: None, text: str) -> Deed:
        on_offer, wanted = dict(self._on_offer()), []
        for item in [text] if self._meant(text, on_offer) else items(text) or [text]:
            if not (meant := self._meant(item, on_offer)):
                raise Unknown(f"{item[:40]!r} is not for sale.", nearest(item, on_offer))
            if len(meant) > 1:
                raise Ambiguous(f"{item[:40]!r} could be more than one thing.", f"Write it as '{meant[0]}'.")
            wanted += meant

        def pay(sender: Sender) -> list[str]:
            for name in wanted:
                buy(sender.draft, on_offer[name])
            prices = (PURCHASE_KINDS[on_offer[name].kind].price(self.view, on_offer[name]) for name in wanted)
            return [f"Buy: {name}, for {price}" for name, price in zip(wanted, prices, strict=True)]

        return pay


class Missions(Topic[None]):
    keyword, also, repeats = "mission", ("missions",), True
    absent = "You have no missions to choose: a side's senior commander does that."

    def subjects(self) -> Mapping[str, None]:
        return {"": None} if self.view.own_sides and self.view.chart_rules.offers else {}

    def is_on_the_form(self, subject: None) -> bool:
        return self.view.phase == "orders" and bool(self.view.side_states[self.view.side].mission_book.offer)

    def answer_in(self, subject: None, text: str) -> str:
        number, rest = _number_after("mission", words(text))
        return f"take {number}" if number and set(rest) <= {"take", "accept"} else ""

    def is_spoken_of(self, subject: None, said: Words) -> bool:
        offer, cards = self.view.side_states[self.view.side].mission_book.offer, self.view.chart_rules.missions
        is_named = any(has_phrase(said, words(cards[one.card].title)) for one in offer)
        return is_named or "mission" in said or bool(_number_after("take", said)[0])

    def _named(self, said: tuple[str, ...], among: tuple[Mission, ...], what: str) -> int:
        """By its number in the dispatch, or its title."""
        titles = {" ".join(words(self.view.chart_rules.missions[one.card].title)): one.card for one in among}
        numbered = {str(number): one.card for number, one in enumerate(among, 1)}
        text = " ".join(said).removeprefix("mission ").removeprefix("number ").removeprefix("option ")
        if len(among) == 1 and not text:
            return among[0].card
        return numbered[text] if text in numbered else titles[find(text, titles, f"mission {what}")]

    def read(self, subject: None, text: str) -> Deed:
        side, said = self.view.side, words(text)
        state, titles = self.view.side_states[side], self.view.chart_rules.missions
        is_given_up = said[:2] == ("give", "up")
        if is_given_up:
            card = self._named(said[2:], state.missions, "in hand")
        elif not state.mission_book.offer:
            raise Illegal("No mission is on offer.")
        elif said in (("decline",), ("decline", "all")):
            card = None
        else:
            card = self._named(said[said[:1] in (("take",), ("accept",)) :], state.mission_book.offer, "on offer")

        def choose(sender: Sender) -> list[str]:
            if card is None:
                dealing.decline(sender.draft, side)
                return ["Mission: decline the offer"]
            (judging.give_up if is_given_up else dealing.take)(sender.draft, side, card)
            return [f"Mission: {'give up' if is_given_up else 'take'} {titles[card].title}"]

        return choose


class Prize(Topic[HeldPrize]):
    keyword, answers, absent = "prize", (*POLICIES, "sink"), "No prize is waiting for your word."

    def subjects(self) -> Mapping[str, HeldPrize]:
        return {
            held.prize.name: held for side in self.view.own_sides for held in prizes.waiting_prizes(self.view, side)
        }

    def standing(self, subject: HeldPrize) -> str:
        return self.view.naming.prizes.verb(prizes.by_standing_order(self.view, subject))

    def is_spoken_of(self, subject: HeldPrize, said: Words) -> bool:
        return has_phrase(said, words(subject.prize.name)) or any(word in self.answers for word in said)

    def read(self, subject: HeldPrize, text: str) -> Deed:
        open_to_her = {self.view.naming.prizes.verb(one): one for one in prizes.choices(self.view, subject)}
        if not (verb := next((one for one in open_to_her if words(text) in ((one,), (one, "her"))), None)):
            raise Illegal("That is not one of your choices.", f"Write {listed(open_to_her, 'or')}.")

        def settle(sender: Sender) -> list[str]:
            prizes.settle(sender.draft, self.view.side, subject, open_to_her[verb])
            return [f"Prize, {subject.prize.name}: {verb}"]

        return settle


class Card(Topic[Dealt]):
    keyword, also, absent = "card", ("event",), "No card is waiting for you."
    answers = (*"123456789", "choice", "option")

    def subjects(self) -> Mapping[str, Dealt]:
        view = self.view
        return {view.naming.card(one.card).title: one for side in view.own_sides for one in choices.waiting(view, side)}

    def standing(self, subject: Dealt) -> str:
        case = Case.of(self.view, subject)
        return str(cards.choose(case, case.deck.cards[subject.card]) + 1)

    def _labels(self, subject: Dealt) -> list[str]:
        case = Case.of(self.view, subject)
        return [case.cast.fill(choice.label, self.view.naming) for choice in case.deck.cards[subject.card].choices]

    def answer_in(self, subject: Dealt, text: str) -> str:
        """A choice's number, some of its words, or both if they agree."""
        number, rest = _number_after("option|choice", words(text))
        said = set(rest) - SMALL_WORDS - ({"take", "card"} if number else set())
        fitting = [n for n, label in enumerate(self._labels(subject), 1) if said <= set(words(label))]
        if number:
            return str(number) if number in fitting else ""
        return str(fitting[0]) if len(fitting) == 1 and len(said) > 1 else ""

    def is_spoken_of(self, subject: Dealt, said: Words) -> bool:
        labels = [{word for word in words(label) if len(word) > 2} - COMMON_WORDS for label in self._labels(subject)]
        is_named = any(label and len(label.intersection(said)) >= min(2, len(label)) for label in labels)
        is_a_number = len(said) <= 3 and any(word.isdecimal() and 0 < int(word[:9]) <= len(labels) for word in said)
        return (
            is_named or is_a_number or bool({"option", "choice", "card"} & {*said} or _number_after("number", said)[0])
        )

    def read(self, subject: Dealt, text: str) -> Deed:
        case, side = Case.of(self.view, subject), self.view.side
        card = case.deck.cards[subject.card]
        labels, said = self._labels(subject), words(self.answer_in(subject, text) or unquoted(text))
        said = said[said[:1] in (("choice",), ("option",)) :]
        ways = ({(str(n),), words(label), (str(n), *words(label))} for n, label in enumerate(labels, 1))
        if (number := next((n for n, way in enumerate(ways) if said in way), None)) is None:
            raise Malformed("That is not one of its choices.", f"Write a number from 1 to {len(labels)}.")
        if reason := choices.why_not(case, card.choices[number]):
            raise Illegal(f"That choice {reason}.")

        def answer(sender: Sender) -> list[str]:
            now = sender.view()
            is_open = subject in choices.waiting(now, side) and not choices.why_not(
                Case.of(now, subject), card.choices[number]
            )
            # To refuse it would give away an earlier card's die, so it is left to his staff.
            if is_open or not sender.has_rolled:
                state = sender.draft.world.side_states[side]
                first = (subject, *(other for other in state.hand.waiting if other != subject))
                sender.draft.put(replace(state, hand=replace(state.hand, waiting=first)))
                choices.answer(sender.draft, side, number)
                sender.has_rolled = True
            return [f"Card, {card.title}: {number + 1}, {labels[number]}"]

        return answer
