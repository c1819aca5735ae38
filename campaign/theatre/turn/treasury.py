"""What each government gives its navy."""

from campaign.theatre.model.draft import Draft
from campaign.theatre.model.funds import change_funds, change_goodwill


def open_accounts(draft: Draft) -> None:
    funds, neutrals = draft.world.chart_rules.funds, draft.world.chart_rules.neutrals
    for side, amount in funds.start.items() if funds else ():
        change_funds(draft, side, amount)
    for side, powers in neutrals.goodwill.items() if neutrals else ():
        for power, level in powers.items():
            change_goodwill(draft, side, power, level)
