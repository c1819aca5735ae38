"""Ships in content files: a card of their own, or one from the catalogue."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field, model_validator

from campaign.content.fields import Name, Prose
from campaign.content.reading import Problems
from campaign.core.names import nearest, plain, prefix_of, short_name
from campaign.rules.card_schema import Card
from campaign.rules.cards.columns import BadCard
from campaign.rules.cards.real_ship import read_real_ship
from campaign.rules.registry import DEFAULT_RULES, rule_set
from campaign.rules.ruleset import Rules

MOST_IN_A_FILE = 1000


@dataclass(frozen=True)
class Design:
    """A ship of the catalogue."""

    name: str
    rules: str
    card: Card
    captain: str = ""
    source: str = ""
    sails: bool = False
    published: bool = False
    """Her card is its author's, and so beats any formula."""


@dataclass(frozen=True, kw_only=True)
class ShipKeys:
    """A ship as she is written. The keys of her card sit among her other keys, and are gathered into `card`."""

    name: Name
    like: Name | None = None
    captain: Name | None = None
    source: Prose = ""
    real: Mapping[str, str | bool | int | float] = field(default_factory=dict)
    """The real ship's figures, from which the rule set's formula makes a card."""
    sails: bool | None = None
    published: bool = False
    card: Mapping[str, str | int | float] = field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _gather_card(cls, table: Any) -> Any:
        if not isinstance(table, dict) or "card" in table:
            return table
        own = {key: value for key, value in table.items() if key in cls.__dataclass_fields__}
        return {**own, "card": {key: value for key, value in table.items() if key not in own}}


@dataclass(frozen=True, kw_only=True)
class ShipsFile:
    kind: str
    rules: str = DEFAULT_RULES
    ships: Annotated[Sequence[ShipKeys], Field(max_length=MOST_IN_A_FILE)]


def look_up(name: str, catalogue: Sequence[Design], any_navy: bool = False) -> Design | None:
    """A whole name, with or without its prefix. USS Alabama is not CSS Alabama, unless `any_navy` will do."""
    # The latest wins, so that the user's card takes the place of ours.
    short, prefix = plain(short_name(name)), prefix_of(name)
    namesakes = [design for design in reversed(catalogue) if plain(short_name(design.name)) == short]
    exact = (design for design in namesakes if prefix_of(design.name) == prefix)
    loose = (design for design in namesakes if any_navy or not (prefix and prefix_of(design.name)))
    return next(exact, None) or next(loose, None)


def design_of(table: ShipKeys, rules: Rules, catalogue: Sequence[Design], problems: Problems, key: str) -> Design:
    """Figures that she is given are laid over those of the catalogue's ship that she is like, or is named after."""
    keys = {heading: column.key for column in rules.columns for heading in column.headings}
    cells = {}
    for written, value in table.card.items():
        if column := keys.get(plain(written.replace("_", " "))):
            cells[column] = str(value)
        else:
            known = [*(column.key for column in rules.columns), *table.__dataclass_fields__]
            problems.add(f"{key}.{written[:40]}", f"There is no such key. {nearest(written, known) or 'Take it out.'}")
    # With no figures of her own she is plainly meant to be the catalogue's ship, under whatever flag.
    borrows = bool(table.like or not table.card)
    model = None if table.real and not table.like else look_up(table.like or table.name, catalogue, any_navy=borrows)
    if not model and (table.like or not (table.card or table.real)):
        remedy = nearest(table.like or table.name, [design.name for design in catalogue])
        problems.add(
            f"{key}.{'like' if table.like else 'name'}",
            f"The catalogue has no ship called {table.like or table.name}. {remedy or 'Give her a card here.'}",
        )
    base, card = rules.write_card(model.card) if model else {}, rules.recall_card({})
    if table.real and not rules.formula:
        problems.add(f"{key}.real", f"The {rules.name} rules have no formula. Give her card instead.")
    elif table.real and rules.formula:
        with _card_problems(problems, f"{key}.real"):
            base = rules.formula(read_real_ship({name: str(fact) for name, fact in table.real.items()})).cells
    with _card_problems(problems, key):
        card = rules.read_card({**base, **cells})
    captain = table.captain or (model.captain if model and not table.like else "")
    sails = bool(model and model.sails) if table.sails is None else table.sails
    return Design(
        name=table.name,
        rules=rules.name,
        card=card,
        captain=captain,
        source=table.source,
        sails=sails,
        published=table.published,
    )


@contextmanager
def _card_problems(problems: Problems, key: str) -> Iterator[None]:
    try:
        yield
    except BadCard as bad:
        for column, problem in bad.problems.items():
            problems.add(f"{key}.{column}", problem)


def rules_of(name: str, problems: Problems) -> Rules:
    rules = rule_set(DEFAULT_RULES)
    with problems.at("rules"):
        rules = rule_set(name)
    problems.stop_if_any()
    return rules


def read_ships(data: Mapping[str, Any], problems: Problems, known: Sequence[Design]) -> list[Design]:
    file = problems.validate(ShipsFile, data)
    problems.stop_if_any()
    assert file
    rules = rules_of(file.rules, problems)
    if rules.template:
        problems.add("rules", "These rules have no catalogue. Put the ships in a campaign's file, or import a sheet.")
        problems.stop_if_any()
    models = [design for design in known if design.rules == rules.name]
    known_before = len(models)
    for number, table in enumerate(file.ships, 1):
        models.append(design_of(table, rules, models, problems, f"ships[{number}]"))
    problems.stop_if_any()
    return models[known_before:]
