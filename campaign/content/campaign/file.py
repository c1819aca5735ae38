"""A campaign as it starts: its file, with every name checked and turned into an id."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from campaign.content.campaign.based_on import OPTIONAL_RULES
from campaign.content.campaign.columns import read_columns
from campaign.content.campaign.keys import CampaignFile
from campaign.content.campaign.rules_reader import ChartRulesReader
from campaign.content.headers import read_definition
from campaign.content.reading import Problems
from campaign.content.ships import Design
from campaign.core.errors import Illegal
from campaign.rules.die_table import DieTable
from campaign.rules.registry import rule_set
from campaign.theatre.model.records import CampaignDefinition, CampaignState, Side

YEARS = range(1000, 7000)


@dataclass(frozen=True)
class Campaign:
    definition: CampaignDefinition
    state: CampaignState
    sides: tuple[Side, ...] = ()

    @property
    def side_names(self) -> tuple[str, ...]:
        return tuple(side.name for side in self.sides)

    def starting_on(self, day: date) -> "Campaign":
        if day.year not in YEARS:
            raise Illegal(f"A campaign cannot begin in {day.year}.", f"Give a year from {YEARS[0]} to {YEARS[-1]}.")
        return replace(self, state=replace(self.state, date=day))

    def with_table(self, table: DieTable | None) -> "Campaign":
        return replace(self, definition=replace(self.definition, table=table))


def read_campaign(name: str, data: Mapping[str, Any], problems: Problems, catalogue: Sequence[Design]) -> Campaign:
    file = problems.validate(CampaignFile, data)
    problems.stop_if_any()
    assert file
    definition = read_definition(name, file, problems, campaign=True)
    template = read_columns(file, rule_set(definition.rules), problems)
    state = CampaignState(file.date, days_a_turn=file.days_a_turn, dock_rate=file.dock_rate, template=template)
    if file.date.year not in YEARS:
        problems.add("date", f"Give a year from {YEARS[0]} to {YEARS[-1]}.")
    if len(file.sides) < 2 if file.areas else file.sides:
        problems.add(
            "sides", "A campaign with areas has two sides or more, and one with none is open and has no sides yet."
        )
    problems.stop_if_any()
    for key in [key for key in OPTIONAL_RULES if getattr(file, key) and not file.areas]:
        problems.add(key, "Only a campaign with areas has these rules. Take the table out.")
    problems.stop_if_any()
    if not file.areas:
        return Campaign(definition, state)
    reader = ChartRulesReader(file, rule_set(definition.rules).with_template(template), catalogue, problems)
    chart_rules = reader.with_beginning_and_end(reader.read())
    problems.stop_if_any()
    return Campaign(replace(definition, chart_rules=chart_rules), state, tuple(reader.powers.values()))
