"""Between records and rows. Everything read from a save is validated here."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

from pydantic import TypeAdapter

from campaign.core.ledger import Entry
from campaign.core.names import without_controls
from campaign.rules.ruleset import Rules, RuleSet
from campaign.rules.setup import Setup
from campaign.store.tables import COLUMN_TYPES, TABLES
from campaign.theatre.model.records import BattleStep, CampaignDefinition

T = TypeVar("T")

FIELDS = {kind: [field.name for field in fields(kind)] for kind in TABLES}
JSON_COLUMNS = {kind: [name for name, plain in COLUMN_TYPES[kind].items() if not plain] for kind in TABLES}

_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|.)")
schema: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def encode(record: object) -> dict[str, Any]:
    kind = type(record)
    # Most of an event's fields are at their defaults, and steps are the bulk of a save.
    row: dict[str, Any] = schema(kind).dump_python(record, mode="json", exclude_defaults=kind is BattleStep)
    for column in JSON_COLUMNS[kind]:
        row[column] = to_json(row[column])
    if kind is Entry:
        del row["id"]
    return row


def _harmless(text: str) -> str:
    """JSON can spell a control character in plain letters, which the database lets through."""

    def checked(escape: re.Match[str]) -> str:
        character = json.loads(f'"{escape[0]}"')
        return escape[0] if without_controls(character) == character else "\ufffd"

    return _ESCAPE.sub(checked, text) if "\\" in text else text


def read_json(kind: Any, text: str) -> Any:
    """A key that is not known is an error. Let pass, a renamed field would silently take its default."""
    return schema(kind).validate_json(_harmless(text), extra="forbid")


@lru_cache(8)
def read_definition(text: str) -> CampaignDefinition:
    """It is the bulk of opening a charted save, and the saves of one campaign share it."""
    definition: CampaignDefinition = read_json(CampaignDefinition, text)
    return definition


class Decoder:
    """Cards, set-ups and positions take their shape from the save's rule set."""

    def __init__(self, rules: Rules) -> None:
        # Ships of one class share a card.
        self._readers: dict[str, Callable[[str], Any]] = {"card": lru_cache(1024)(partial(read_json, rules.card_type))}
        generic: Any = Setup
        self._readers["setup"] = partial(read_json, generic[rules.card_type, None, None])
        if isinstance(rules, RuleSet):
            self._readers["setup"] = partial(read_json, generic[rules.card_type, rules.start_type, rules.ground_type])
            self._readers["position"] = partial(read_json, rules.position_type)

    def decode(self, kind: type[T], row: Mapping[Any, Any]) -> T:
        values = {name: row[name] for name in FIELDS[kind]}
        for column in JSON_COLUMNS[kind]:
            text = str(values[column])
            values[column] = self._readers[column](text) if column in self._readers else json.loads(_harmless(text))
        record: T = schema(kind).validate_python(values, extra="forbid")
        return record

    def with_cards(self, definition: CampaignDefinition) -> CampaignDefinition:
        """With a real card for each ship that has yet to arrive."""
        if not definition.chart_rules:
            return definition
        arrivals = tuple(
            replace(fleet, ships=tuple(replace(s, card=self._readers["card"](to_json(s.card))) for s in fleet.ships))
            for fleet in definition.chart_rules.arrivals
        )
        return replace(definition, chart_rules=replace(definition.chart_rules, arrivals=arrivals))
