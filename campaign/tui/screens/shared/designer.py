"""The ship designer: a real ship's figures in, and her card out with the working."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from campaign.content.ships import Design
from campaign.rules.cards.real_ship import FIGURES
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import Rules
from campaign.service.content import library
from campaign.service.menu import designs
from campaign.tui.boards.damage_card import DamageCard, has_a_plan
from campaign.tui.screens.shared import choices
from campaign.tui.toolkit.dialogs.fields import Field, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.reader import Reader
from campaign.tui.toolkit.shell import Shell
from campaign.tui.toolkit.styled_text import Line, fit, styled, wrap

Taker = Callable[[Design, Mapping[str, str]], object]


def open_designer(app: Shell, rule_sets: Sequence[Rules], verb: str, take: Taker) -> None:
    catalogue, rules = library().catalogue, choices.rules(rule_sets)
    name = Text("Name", hint="If her card has been published, that is the one that you get.")
    figures = {figure.key: Text(figure.title, hint=figure.hint) for figure in FIGURES}

    def facts() -> dict[str, str]:
        return {key: field.value for key, field in figures.items()}

    def preview(width: int) -> list[Line]:
        made = designs.design(rules.value, name.value.strip() or "Her card", facts(), catalogue)
        brief = choices.card_in_brief(rules.value, made.best.card, {})
        return wrap(styled(("Published: " if made.published else "", "accent"), (brief, "good")), width)

    def show_working() -> None:
        made = designs.design(rules.value, name.value, facts(), catalogue)

        def accept(yes: bool) -> None:
            app.close()
            take(made.best, facts())

        app.open(Reader(made.best.name, partial(_working, made), verb), accept)

    fields: list[Field] = [name, rules, *figures.values()] if len(rule_sets) > 1 else [name, *figures.values()]
    app.open(Form("Ship designer", fields, "show the working", show_working, preview=preview, stays_open=True))


def _working(made: designs.Designed, width: int) -> list[Line]:
    rules, card = rule_set(made.best.rules), made.best.card
    label = max(len(step.figure) for step in made.steps) + 2
    lines = [
        line
        for figure, value, because, marks in made.steps
        for line in wrap(styled(fit(figure, label), (value, "bold"), (f": {because} {marks}", "muted")), width, label)
    ]
    whose = f"A published card beats the formula, so she has {made.best.source}:" if made.published else "Her card:"
    lines += [
        [("[A] the author's rule  [I] inferred  [H] ours", "faint")],
        [],
        [(whose, "accent")],
        *wrap((choices.card_in_brief(rules, card, {}), "good"), width),
    ]
    return lines + (DamageCard.of(rules.parts(card), {}, width).lines if has_a_plan(rules.parts(card)) else [])
