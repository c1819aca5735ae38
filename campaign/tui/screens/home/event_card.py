"""An event with a choice: the card, what each choice would cost, and what came of the one taken."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.widget import Widget

from campaign.core.errors import Illegal
from campaign.core.figures import show_date
from campaign.service.home import cards
from campaign.theatre.model.definition.deck import Choice, Term
from campaign.theatre.turn.deck import choices
from campaign.theatre.turn.deck.terms import Case, Phrase
from campaign.theatre.views.cards import provenance, resources
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.keys import BACK, DOWN, UP, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.scrolling import DIALOG_FRAME, Scroll
from campaign.tui.toolkit.styled_text import Line, StyledText, spread, styled, tinted, width_of, wrap
from campaign.tui.toolkit.words import capital, percent

MARGIN = 4
PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def _listed(phrases: Sequence[Phrase], otherwise: str) -> Line:
    spans = [span for phrase in phrases for span in ((" · ", "faint"), (phrase.words, phrase.tone))]
    return styled(*spans[1:]) if spans else [(otherwise, "muted")]


def _hanging(lead: StyledText, text: StyledText, width: int) -> list[Line]:
    indent = width_of(lead)
    lines = wrap(text, width - indent)
    return [styled(" " * indent if number else lead, line) for number, line in enumerate(lines)]


def _dateline(case: Case, width: int) -> Line:
    view = case.view
    who = (
        view.full_name(case.ship) if case.subject else view.side_name(view.side),
        f"bold {colour_of(view, view.side)}",
    )
    where = f" · {(case.harbour or case.area).name}" if case.subject else ""
    return spread(styled(who, (where, "muted")), (resources(case), "muted"), width)


class Face(Panel):
    """The card itself. A click on a choice selects it, and a double click takes it."""

    def __init__(self, question: cards.Question, room: Callable[[], int]) -> None:
        """`room` gives the lines that the screen has for it."""
        super().__init__(classes="snug")
        self._room = room
        self.question, self.cursor = question, question.suggested
        self._choice_at: list[int | None] = []

    def draw(self, width: int, height: int) -> list[Line]:
        case, card, _ = self.question
        lines = [_dateline(case, width), [], *wrap(case.cast.fill(card.text, case.view.naming), width), []]
        self._choice_at = [None] * len(lines)
        blocks = [
            [self._heading(n, choice, width), *self._terms(choice, width)] for n, choice in enumerate(card.choices)
        ]
        is_roomy = len(lines) + sum(map(len, blocks)) + len(blocks) - 1 <= self._room()
        for number, block in enumerate(blocks):
            block += [[]] if is_roomy and number < len(blocks) - 1 else []
            lines += block
            self._choice_at += [number] * len(block)
        return lines

    def _heading(self, number: int, choice: Choice, width: int) -> Line:
        case, _, suggested = self.question
        barred, label = choices.why_not(case, choice), case.cast.fill(choice.label, case.view.naming)
        remark = (barred, "warn") if barred else ("suggested" if number == suggested else "", "accent")
        helped = (
            f"  {choice.helped_by}: +{choices.A_TRAIT} to the die" if choices.is_helped(case, choice) else "",
            "muted",
        )
        mark = ("▸" if number == self.cursor else " ", "accent")
        line = spread(
            styled(mark, (f"{number + 1}  ", "accent"), (label, "muted" if barred else "bold"), helped), remark, width
        )
        return tinted(line, "cursor") if number == self.cursor else line

    def _terms(self, choice: Choice, width: int) -> list[Line]:
        case, margin = self.question.case, " " * MARGIN

        def told(effects: Sequence[Term], otherwise: str = "nothing more") -> Line:
            return _listed(choices.phrases(case, effects), otherwise)

        lines = []
        if choice.then.effects or not choice.on:
            lines += _hanging(margin, told(choice.then.effects, "nothing gained, and nothing lost"), width)
        if need := choices.lowest_face(case, choice):
            odds = choices.chance(case, choice)
            wins, loses = "6" if need == 6 else f"{need}-6", "1" if need == 2 else f"1-{need - 1}"
            won, lost = told(choice.win.effects), told(choice.lose.effects)
            lines += _hanging((f"{margin}{wins:<3} {percent(odds):>3}  ", "muted"), won, width)
            lines += _hanging((f"{margin}{loses:<3} {percent(1 - odds):>3}  ", "muted"), lost, width)
        return lines

    def clicked(self, x: int, y: int, twice: bool) -> None:
        if y < len(self._choice_at) and (number := self._choice_at[y]) is not None:
            self.cursor = number
            if twice:
                self.shell.press_soon("enter")


class CardDialog(Dialog[int]):
    def __init__(self, question: cards.Question) -> None:
        super().__init__(question.card.title)
        self._face = Face(question, lambda: self.app.size.height - DIALOG_FRAME)

    def body(self) -> Iterable[Widget]:
        yield self._face

    def buttons(self) -> dict[str, str]:
        return {"enter": "choose", "escape": "look around"}

    def _step(self, by: int) -> None:
        self._face.cursor = (self._face.cursor + by) % len(self._face.question.card.choices)

    def _turn_page(self, by: int) -> None:
        """For a user's card that is too long for the screen."""
        box = self.query_one("#dialog")
        box.scroll_relative(y=by * box.size.height, animate=False)

    def _take(self, number: int) -> None:
        case, card, _ = self._face.question
        if reason := choices.why_not(case, card.choices[number]):
            raise Illegal(f"That choice {reason}.")
        self.answer(number)

    def keys(self) -> list[Key]:
        count = len(self._face.question.card.choices)
        return [
            Key("enter", "choose", lambda: self._take(self._face.cursor), repeats=False),
            Key(UP, "select", partial(self._step, -1)),
            Key(DOWN, "select", partial(self._step, 1)),
            *(Key(str(number + 1), "", partial(self._take, number), repeats=False) for number in range(count)),
            Key(BACK, "look around first", self.close),
            *(Key(name, "", partial(self._turn_page, by)) for name, by in (("pageup", -1), ("pagedown", 1))),
            Key("q", "quit", self.app.exit),
        ]


class OutcomeDialog(Dialog[bool]):
    def __init__(self, question: cards.Question, answer: cards.Answer) -> None:
        super().__init__(question.card.title)
        self._question, self._answer = question, answer

    def body(self) -> Iterable[Widget]:
        yield Scroll(self._lines)

    def buttons(self) -> dict[str, str]:
        return {"enter": "carry on"}

    def _lines(self, width: int) -> list[Line]:
        (case, card, _), (event, sequel) = self._question, self._answer
        choice, names = card.choices[event.choice], case.view.naming
        effects = choice.then.effects + (choice.win if event.won else choice.lose).effects
        tones = {phrase.words: phrase.tone for phrase in choices.phrases(case, effects)}
        label = (case.cast.fill(choice.label, names), "bold")
        told = wrap(event.outcome(names), width - (11 if event.need else 0))
        lines = [spread(label, (show_date(case.view.today), "muted"), width), []]
        lines += [*(self._beside_the_die(told) if event.need else told), []]
        for words in event.tally:
            lines += _hanging(("• ", "faint"), (words[0].upper() + words[1:], tones.get(words, "")), width)
        lines += [line for news in sequel for line in _hanging(("• ", "faint"), (news, "accent"), width)]
        return lines + ([[], *wrap((note, "muted"), width)] if (note := provenance(card)) else [])

    def _beside_the_die(self, told: list[Line]) -> list[Line]:
        event = self._answer.event
        tone = "good" if event.won else "bad"
        die = ["╭───────╮", *(f"│ {row} │" for row in PIPS[event.face]), "╰───────╯"]
        verdict = styled((capital("won" if event.won else "lost"), f"bold {tone}"), (f": {event.roll}", "muted"))
        beside = [verdict, *told]
        height = max(len(die), len(beside))
        die, beside = die + [" " * 9] * (height - len(die)), beside + [[]] * (height - len(beside))
        return [styled((row, tone), "  ", line) for row, line in zip(die, beside, strict=True)]

    def keys(self) -> list[Key]:
        return [
            Key(f"enter {BACK}", "carry on", partial(self.answer, True), repeats=False),
            Key("q", "quit", self.app.exit),
        ]


def read_card(game: Game, side: str) -> None:
    question = cards.question(game.session, side)

    def take(number: int) -> None:
        answer = cards.answer(game.session, side, number)
        game.open(OutcomeDialog(question, answer), lambda _: game.carry_on())

    game.open(CardDialog(question), take)
