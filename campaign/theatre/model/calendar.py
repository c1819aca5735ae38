"""Turns as dates."""

from datetime import date, timedelta

from campaign.theatre.model.records import CampaignDefinition

MID_MONTH = 16


def date_after(definition: CampaignDefinition, today: date, days_a_turn: int, turns: int) -> date:
    if not (definition.chart_rules and definition.chart_rules.half_months):
        return today + timedelta(turns * days_a_turn)
    months, second_half = divmod(2 * (12 * today.year + today.month - 1) + (today.day >= MID_MONTH) + turns, 2)
    return date(months // 12, months % 12 + 1, MID_MONTH if second_half else 1)
