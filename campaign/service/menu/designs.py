"""The ship designer: a card from a real ship's figures."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from campaign.content.ships import Design, look_up
from campaign.core.errors import Illegal
from campaign.core.names import clean_name, new_id
from campaign.rules.cards.real_ship import Step, read_real_ship
from campaign.rules.registry import RULE_SETS
from campaign.rules.ruleset import Rules
from campaign.service.folders import content_folder
from campaign.store.files import write_whole


class Designed(NamedTuple):
    by_formula: Design
    steps: Sequence[Step]
    published: Design | None

    @property
    def best(self) -> Design:
        """A published card beats a formula."""
        return self.published or self.by_formula


def rule_sets_with_a_formula() -> list[Rules]:
    return [rules for rules in RULE_SETS.values() if rules.formula]


def design(rules: Rules, name: str, facts: Mapping[str, str], catalogue: Sequence[Design]) -> Designed:
    if not rules.formula:
        raise Illegal(f"The {rules.name} rules have no formula for a card.")
    cells, steps = rules.formula(read_real_ship(facts))
    name = clean_name(name, "A ship's name")
    published = look_up(name, [other for other in catalogue if other.published and other.rules == rules.name])
    return Designed(Design(name, rules.name, rules.read_card(cells)), steps, published)


def keep(ship: Design, facts: Mapping[str, str]) -> Path:
    """Add her to the user's catalogue, in a file of her own."""

    def text(value: str) -> str:
        # A JSON string with no control characters is a TOML one too.
        return json.dumps(" ".join(value.split()), ensure_ascii=False)

    figures = "".join(f"real.{key} = {text(value)}\n" for key, value in facts.items() if value.strip())
    content = f'kind = "ships"\nrules = "{ship.rules}"\n\n[[ships]]\nname = {text(ship.name)}\n{figures}'
    taken = {path.stem.lower() for path in content_folder().rglob("*")}
    write_whole(path := content_folder() / f"{new_id(f'ship {ship.name}', taken)}.toml", content.encode())
    return path
