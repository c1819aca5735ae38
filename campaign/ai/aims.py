"""What a side's secret aim adds to an admiral's plans."""

from collections.abc import Mapping, Sequence

from campaign.theatre.model.standing.aims import aim_of, is_met
from campaign.theatre.model.view import View

A_GUARDED_AREA = 1.3
"""How much more it is worth to hunt there."""
LAST_TURNS = 5


class Ambition:
    def __init__(self, view: View) -> None:
        aim = aim_of(view, view.side)
        is_open = aim and (aim.kind not in ("raid", "beat") or not is_met(view, aim))
        self._aim, self._turns_left = aim if is_open else None, view.chart_rules.turns - view.turn

    def _points(self, kind: str, place: str) -> int:
        return self._aim.points if self._aim and self._aim.kind == kind and place in self._aim.places else 0

    def for_a_prize(self, area: str) -> float:
        """Half its share, since he may never take enough."""
        return self._points("raid", area) / self._aim.prizes / 2 if self._aim and self._aim.prizes else 0

    def for_a_hunt(self, area: str) -> float:
        """A factor."""
        return A_GUARDED_AREA if self._points("guard", area) else 1

    def for_a_station(self, station: str) -> int:
        return self._points("hold", station)

    def rendezvous(self, routes: Mapping[str, Sequence[str]]) -> dict[str, float]:
        """Where to be at the end, if it is time to think of that and not too late, and what that is worth a turn."""
        if not self._aim or self._aim.kind != "finish" or self._turns_left >= LAST_TURNS:
            return {}
        in_reach = (area for area in self._aim.places if len(routes.get(area, ())) <= 1 + self._turns_left)
        return dict.fromkeys(in_reach, self._aim.points / (1 + self._turns_left))
