"""A table of results in a content file: ours, or the one that a player puts in its place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from campaign.content.fields import Name
from campaign.content.reading import Problems
from campaign.core.errors import Malformed
from campaign.core.figures import read_number
from campaign.core.names import find
from campaign.rules.die_table import DieTable
from campaign.rules.registry import RULE_SETS

STRONGEST = 200
LARGEST_RESULT = 60

Row = Annotated[Sequence[Annotated[int, Field(ge=0, le=LARGEST_RESULT)]], Field(min_length=6, max_length=6)]


@dataclass(frozen=True, kw_only=True)
class TableFile:
    kind: str
    table: str
    title: Name
    rows: Annotated[Mapping[str, Row], Field(min_length=1)]


def read_table(data: Mapping[str, Any], problems: Problems) -> tuple[str, DieTable]:
    """Which table it is, and the table."""
    file = problems.validate(TableFile, data)
    problems.stop_if_any()
    assert file
    name, rows = "", {}
    with problems.at("table"):
        name = find(file.table, {rules.table_name for rules in RULE_SETS.values()} - {""}, "table")
    for key, row in file.rows.items():
        with problems.at(f"rows.{key[:20]}"):
            if (strength := read_number(key, "A row's name", 1, STRONGEST)) in rows:
                raise Malformed(f"There are two rows for {strength}.", "Take one out.")
            rows[strength] = tuple(row)
    problems.stop_if_any()
    return name, DieTable(file.title, rows)
