"""A side's interests, in words."""

from typing import NamedTuple

from campaign.core.names import counted
from campaign.theatre.model.definition.mission_rules import Interest
from campaign.theatre.model.view import View
from campaign.theatre.turn.missions.interests import pays_from


class Prospect(NamedTuple):
    area: str
    worth: Interest
    from_turn: int

    @property
    def points(self) -> str:
        """Such as "1/3": alone, and in company."""
        return f"{self.worth.alone}/{self.worth.in_company}"


def prospects(view: View, side: str) -> list[Prospect]:
    interests = view.chart_rules.interests.get(side) if view.is_charted and side in view.side_states else None
    areas = interests.areas.items() if interests else ()
    return [Prospect(area, worth, max(view.turn, pays_from(view, side, area))) for area, worth in areas]


def terms(view: View, side: str) -> str:
    interests = view.chart_rules.interests[side]
    return (
        f"{interests.title}: a ship that ends a turn in one of these areas scores the first figure, or the second if a "
        f"foreign warship is in sight. It then pays nothing for {counted(interests.again_after, 'turn')}."
    )


def prospect_words(view: View, prospect: Prospect) -> str:
    wait = f" from turn {prospect.from_turn}" if prospect.from_turn > view.turn else ""
    return f"{view.chart.areas[prospect.area].name} {prospect.points}{wait}"


def pay_in_brief(view: View, prospect: Prospect) -> str:
    wait = f"from turn {prospect.from_turn}, " if prospect.from_turn > view.turn else ""
    return f"{wait}pays {prospect.worth.alone} alone, {prospect.worth.in_company} in company"


def interests_in_words(view: View) -> list[str]:
    """The terms, and a line for each area. Nothing for a side that has none."""
    found = prospects(view, view.side)
    return [terms(view, view.side), *(prospect_words(view, one) for one in found)] if found else []
