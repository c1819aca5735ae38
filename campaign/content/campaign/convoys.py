"""The part of a campaign file that deals with convoys."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from campaign.content.campaign.endings import Lookup
from campaign.content.fields import Count, Name, Prose
from campaign.content.reading import Problems
from campaign.core.errors import Malformed
from campaign.core.names import plain
from campaign.theatre.model.definition.chart import Chart
from campaign.theatre.model.definition.convoy_rules import Convoy, ConvoyRules

Positive = Annotated[int, Field(ge=1, le=1000)]


@dataclass(frozen=True, kw_only=True)
class SailingKeys:
    title: Name
    at: Annotated[Sequence[str], Field(min_length=1, max_length=20)]
    turn: Positive
    turns: Positive = 3
    ships: Annotated[int, Field(ge=1, le=20)] = 6
    burnt: Count
    safe: Count
    text: Prose = ""
    cargo: Name = Convoy.cargo


@dataclass(frozen=True, kw_only=True)
class ConvoyKeys:
    owner: str
    notice: Count = ConvoyRules.notice
    far_behind: Count = ConvoyRules.far_behind
    guns_price: Count = ConvoyRules.guns_price
    guns_count_as: Positive = ConvoyRules.guns_count_as
    sailings: Annotated[Sequence[SailingKeys], Field(max_length=100)] = ()


def read_convoys(
    written: ConvoyKeys, side: Lookup, area: Lookup, chart: Chart, turns: int, problems: Problems
) -> ConvoyRules:
    """One that `only_areas` has taken off the chart, or that would not be home by the last turn, is left out."""
    owner, sailings = "", list[Convoy]()
    with problems.at("convoys.owner"):
        owner = side(written.owner)
    for number, keys in enumerate(written.sailings, 1):
        with problems.at(f"convoys.sailings[{number}]"):
            areas, last = [key for key in map(area, keys.at) if key in chart.areas], keys.turn + keys.turns - 1
            if areas and last <= turns:
                terms = keys.turn, last, keys.ships, keys.burnt, keys.safe
                convoy = Convoy(keys.title, areas[0], *terms, tuple(areas[1:]), keys.text, keys.cargo)
                _check(convoy, sailings, chart)
                sailings.append(convoy)
    guns = written.guns_price, written.guns_count_as
    return ConvoyRules(owner, tuple(sailings), written.notice, written.far_behind, *guns)


def _check(convoy: Convoy, earlier: Sequence[Convoy], chart: Chart) -> None:
    areas = (convoy.area, *convoy.other_areas)
    if barren := [chart.areas[key].name for key in areas if not chart.areas[key].trade]:
        raise Malformed(f"{barren[0]} has no trade, so nobody can raid there.", "Send the convoy somewhere else.")
    for other in earlier:
        if plain(other.title) == plain(convoy.title):
            raise Malformed("Give each convoy a title of its own.")
        if convoy.overlaps(other) and {other.area, *other.other_areas} & {*areas}:
            raise Malformed(f"{other.title} may be in the same area then.", "Change its turns, or its areas.")
