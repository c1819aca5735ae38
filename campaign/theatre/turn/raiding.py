"""The alarm that raiding raises."""

from campaign.theatre.model.chart_rules import ChartRules
from campaign.theatre.model.records import SideState


def alarm_in(chart_rules: ChartRules, side: SideState, area: str, turn: int) -> int:
    return side.alarm_in(area, turn, chart_rules.numbers)
