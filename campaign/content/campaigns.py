"""A campaign as it starts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from campaign.content.charters import Header, read_charter
from campaign.content.reading import Problems
from campaign.content.ships import Design
from campaign.theatre.notebook import MOST_DAYS_A_TURN, MOST_DOCK_RATE
from campaign.theatre.records import Charter, Clock


@dataclass(frozen=True)
class Campaign:
    charter: Charter
    clock: Clock


@dataclass(frozen=True, kw_only=True)
class CampaignFile(Header):
    days_a_turn: Annotated[int, Field(ge=1, le=MOST_DAYS_A_TURN)] = 7
    dock_rate: Annotated[int, Field(ge=1, le=MOST_DOCK_RATE)] = 3


def read_campaign(name: str, data: Mapping[str, Any], problems: Problems, catalogue: Sequence[Design]) -> Campaign:
    file = problems.validate(TypeAdapter(CampaignFile), data)
    problems.stop_if_any()
    assert file
    charter = read_charter(name, file, problems, campaign=True)
    problems.stop_if_any()
    return Campaign(charter, Clock(file.date, days_a_turn=file.days_a_turn, dock_rate=file.dock_rate))
