"""A campaign's deck of events with a choice: cards of ours that it uses, and its own."""

import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.resources import files

from campaign.content.campaign import deck_keys
from campaign.content.campaign.card_values import CardValues, Glossary, LeftOut, Missing
from campaign.content.campaign.deck_keys import CardKeys, ChoiceKeys, DeckKeys, Table
from campaign.content.reading import Problems
from campaign.core.errors import Malformed, Unknown
from campaign.core.names import clean_text, find, listed, nearest, plain
from campaign.theatre.model.definition.deck import (
    BLANK,
    BLANKS,
    BLANKS_IN_A_STORY,
    Choice,
    Deck,
    EventCard,
    Result,
    Term,
)
from campaign.theatre.turn.deck.registry import CONDITIONS, EFFECTS
from campaign.theatre.turn.deck.terms import TermKind


def our_decks() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in (files("campaign_data") / "decks").iterdir())


@cache
def our_cards(name: str) -> Sequence[CardKeys]:
    """Read only when a campaign is founded or checked, since a save holds its own copy."""
    problems = Problems(f"{name}.toml")
    text = (files("campaign_data") / "decks" / problems.file).read_text(encoding="utf-8")
    deck = problems.validate(DeckKeys, tomllib.loads(text))
    problems.stop_if_any()
    assert deck
    return deck.cards


def read_deck(
    written: DeckKeys,
    glossary: Glossary,
    sides: Mapping[str, str],
    rules: Collection[str],
    recruit: Callable[[object], int],
    problems: Problems,
) -> Deck:
    """A card of the file's own takes the place of one of ours with the same title."""
    cards: dict[str, tuple[str, CardKeys, bool]] = {}
    for name in written.use:
        with problems.at("deck.use"):
            found = find(name, our_decks(), "deck")
            cards |= {plain(card.title): (f"{found}: {card.title}", card, True) for card in our_cards(found)}
    for title in written.without:
        if not cards.pop(plain(title), None):
            remedy = nearest(title, (card.title for _, card, _ in cards.values()))
            problems.add("deck.without", f"The decks in use have no card called {title[:60]!r}. {remedy}".strip())
    shared_by = []
    for name in written.shared_by:
        with problems.at("deck.shared_by"):
            shared_by.append(_side_called(name, sides))
    for number, card in enumerate(written.cards, 1):
        if not cards.get(plain(card.title), (True,))[-1]:
            problems.add(f"deck.cards[{number}].title", f"There are two of {card.title}. Give each card its own.")
        cards[plain(card.title)] = f"deck.cards[{number}]", card, False
    values = CardValues(glossary, [card for _, card, _ in cards.values()], rules, recruit)
    readers = [_CardReader(values, sides, problems, *entry) for entry in cards.values()]
    read = [(reader, reader.read()) for reader in readers]
    led_to = {title for _, card in read for choice in card.choices for title in _cards_named(choice.effects, EFFECTS)}
    for reader, one in read:
        if one.follows and one.title not in led_to and not (reader.is_ours or problems.found):
            problems.add(f"{reader.key}.follows", "No card leads to this one. Name it in a `later`, or take this out.")
    kept = _whole_chains([card for reader, card in read if not reader.is_left_out])
    return Deck(kept, written.every, tuple(shared_by), written.double_from)


def _side_called(name: str, sides: Mapping[str, str]) -> str:
    if not (found := [key for known, key in sides.items() if plain(known) == plain(name)]):
        raise Missing(f"There is no side called {name[:60]!r}.", nearest(name, sides))
    return found[0]


def _cards_named(terms: Sequence[Term], kinds: Mapping[str, TermKind]) -> set[str]:
    return {title for term in terms for title in kinds[term.kind].cards_named(term)}


def _whole_chains(cards: list[EventCard]) -> tuple[EventCard, ...]:
    """Without any card that leads to, or turns on, one that has been left out."""
    titles = {card.title for card in cards}
    kept = [
        card
        for card in cards
        if _cards_named(card.conditions, CONDITIONS) <= titles
        and all(_cards_named(choice.effects, EFFECTS) <= titles for choice in card.choices)
    ]
    return tuple(kept) if len(kept) == len(cards) else _whole_chains(kept)


class _CardReader:
    def __init__(
        self, values: CardValues, sides: Mapping[str, str], problems: Problems, key: str, card: CardKeys, is_ours: bool
    ) -> None:
        self.values, self.sides, self.problems, self.key, self.written = values, sides, problems, key, card
        self.is_ours, self.is_left_out = is_ours, False
        self.blanks: set[str] = set()

    @contextmanager
    def _at(self, key: str) -> Iterator[None]:
        with self.problems.at(f"{self.key}.{key}"):
            try:
                yield
            except Missing as error:
                if not (self.is_ours or isinstance(error, LeftOut)):
                    raise
                self.is_left_out = True

    def read(self) -> EventCard:
        card, side = self.written, ""
        with self._at("side"):
            side = _side_called(card.side, self.sides) if card.side else ""
        text = self._text("text", card.text, deck_keys.LONGEST_TEXT)
        story = self._story("story", card.story)
        conditions = self._terms("when", card.when, CONDITIONS, "condition")
        choices = tuple(self._choice(f"choices[{n}]", choice) for n, choice in enumerate(card.choices, 1))
        with self._at("choices"):
            if all(any(EFFECTS[term.kind].is_a_price(term) for term in choice.then.effects) for choice in choices):
                raise Malformed("Every choice has a price, so a side might be unable to take any.", "Make one free.")
        needs = [CONDITIONS[term.kind].needs_a_ship(term) for term in conditions]
        needs += [EFFECTS[term.kind].needs_a_ship(term) for choice in choices for term in choice.effects]
        needs += [bool(choice.helped_by) for choice in choices]
        return EventCard(
            title=card.title,
            text=text,
            choices=choices,
            side=side,
            conditions=conditions,
            befalls_a_ship=any(needs) or bool(self.blanks - {"enemy", "side"}),
            names_an_enemy="enemy" in self.blanks or any(term.kind == "enemy" for term in conditions),
            follows=card.follows,
            weight=card.weight,
            invented=card.invented,
            history=self._text("history", card.history, deck_keys.LONGEST_HISTORY),
            story=story,
        )

    def _story(self, key: str, text: str) -> str:
        return self._text(key, text, deck_keys.LONGEST_RESULT, BLANKS_IN_A_STORY)

    def _text(self, key: str, text: object, longest: int, blanks: Sequence[str] = BLANKS) -> str:
        with self._at(key):
            if not isinstance(text, str):
                raise Malformed("It should be text in quotation marks.")
            text = clean_text(" ".join(text.split()), "This text", longest)
            for blank in BLANK.findall(text):
                if blank not in blanks:
                    known = listed((f"{{{name}}}" for name in blanks), "or")
                    raise Unknown(f"Nothing can be put in place of {{{blank[:30]}}}.", f"Use {known}.")
                self.blanks.add(blank)
            return text
        return ""

    def _terms(self, key: str, written: Table, kinds: Mapping[str, TermKind], what: str) -> tuple[Term, ...]:
        terms = []
        for name, value in written.items():
            with self._at(f"{key}.{name[:60]}"):
                if name not in kinds:
                    raise Unknown(f"There is no such {what}.", nearest(name, kinds) or f"There are {listed(kinds)}.")
                terms += kinds[name].read(value, self.values)
        return tuple(terms)

    def _result(self, key: str, written: Table) -> Result:
        effects = self._terms(key, {k: v for k, v in written.items() if k != "text"}, EFFECTS, "effect")
        if len(effects) > deck_keys.MOST_EFFECTS:
            self.problems.add(
                f"{self.key}.{key}", f"It has {len(effects)} effects, and the limit is {deck_keys.MOST_EFFECTS}."
            )
        return Result(self._text(f"{key}.text", written.get("text", ""), deck_keys.LONGEST_RESULT), effects)

    def _choice(self, key: str, written: ChoiceKeys) -> Choice:
        trait, names = "", ("story", "story_won", "story_lost")
        stories = [self._story(f"{key}.{name}", getattr(written, name)) for name in names]
        with self._at(f"{key}.on"):
            if not written.on and (written.win or written.lose or written.helped_by or any(stories[1:])):
                raise Malformed("This key is missing.", "Give the lowest face that wins, such as on = 4.")
            if written.on and not (written.win or written.lose):
                raise Malformed("Nothing turns on this roll.", "Add `win` or `lose`.")
        with self._at(f"{key}.helped_by"):
            trait = self.values.id_of("trait", written.helped_by) if written.helped_by else ""
        then, win, lose = (
            self._result(f"{key}.{name}", getattr(written, name))._replace(story=story)
            for name, story in zip(("then", "win", "lose"), stories, strict=True)
        )
        label = self._text(f"{key}.label", written.label, deck_keys.LONGEST_TEXT)
        return Choice(label, then, written.on or 0, trait, win, lose)
