"""What the umpire has added to a chart. The definition in a save never changes, so they are laid over it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from campaign.theatre.model.definition.chart import Area, Harbour
from campaign.theatre.model.definition.chart_rules import ChartRules, Scores


@dataclass(frozen=True, slots=True)
class Additions:
    areas: tuple[Area, ...] = ()
    """Each is linked to areas that were there before it."""
    harbours: tuple[Harbour, ...] = ()
    scores: Mapping[str, Scores] = field(default_factory=dict)
    """Of each new side."""

    def laid_over(self, rules: ChartRules) -> ChartRules:
        """Those that it has already are left as they are."""
        areas = dict(rules.chart.areas)
        for area in [area for area in self.areas if area.id not in areas]:
            areas |= {link: replace(areas[link], links=(*areas[link].links, area.id)) for link in area.links}
            areas[area.id] = area
        harbours = {**rules.chart.harbours, **{harbour.id: harbour for harbour in self.harbours}}
        chart = replace(rules.chart, areas=areas, harbours=harbours)
        return replace(rules, chart=chart, scores={**rules.scores, **self.scores})
