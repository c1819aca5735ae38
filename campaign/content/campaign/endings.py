"""The parts of a campaign file that deal with varied starts, secret aims and the verdict."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from campaign.content.fields import Count, Name, Prose
from campaign.content.reading import Problems
from campaign.core.errors import Malformed, Unknown
from campaign.core.names import nearest, plain, short_name
from campaign.rules.card_schema import SIZES
from campaign.rules.ruleset import Rules
from campaign.theatre.model.definition.chart_rules import ChartRules
from campaign.theatre.model.definition.ending_rules import Aim, AimKind, EndingRules, RealCareer, Variety

Lookup = Callable[[str], str]
NEEDS: dict[AimKind, tuple[str, ...]] = {
    "raid": ("at", "prizes"),
    "guard": ("at",),
    "keep": ("ship",),
    "beat": ("ship",),
    "hold": ("at",),
    "finish": ("at",),
}


@dataclass(frozen=True, kw_only=True)
class AimKeys:
    side: str
    title: Name
    kind: AimKind
    points: Count
    at: Sequence[str] = ()
    ship: str = ""
    prizes: Count = 0


@dataclass(frozen=True, kw_only=True)
class VarietyKeys:
    starts: Mapping[str, Sequence[str]] = field(default_factory=dict)
    arrivals: Count = 0
    trade: Annotated[int, Field(ge=0, le=50)] = 0
    aims: Annotated[Sequence[AimKeys], Field(max_length=50)] = ()


@dataclass(frozen=True, kw_only=True)
class RealCareerKeys:
    ship: Name
    prizes: Count
    months: Count
    fate: Prose = ""


@dataclass(frozen=True, kw_only=True)
class EndingKeys:
    clear: Count = EndingRules.clear
    decisive: Count = EndingRules.decisive
    verdicts: Mapping[str, tuple[Prose, Prose, Prose]] = field(default_factory=dict)
    draw: Prose = ""
    history: Annotated[Sequence[RealCareerKeys], Field(max_length=50)] = ()
    early_lead: Count = EndingRules.early_lead
    early_from: Count = EndingRules.early_from


def read_ending(written: EndingKeys | None, side: Lookup, problems: Problems) -> EndingRules | None:
    if not written:
        return None
    if written.decisive < written.clear:
        problems.add("ending.decisive", "A decisive lead cannot be less than a clear one.")
    verdicts = {}
    for name, words in written.verdicts.items():
        with problems.at("ending.verdicts"):
            verdicts[side(name)] = words
    history = tuple(RealCareer(real.ship, real.prizes, real.months, real.fate) for real in written.history)
    early = written.early_lead, max(1, written.early_from)
    return EndingRules(written.clear, written.decisive, verdicts, written.draw, history, *early)


class VarietyReader:
    """Whatever names a ship or a place that `only_areas` has taken off the chart is left out."""

    def __init__(self, known: ChartRules, rules: Rules, side: Lookup, place: Lookup, ships: Sequence[str]) -> None:
        self.known, self.chart, self.rules = known, known.chart, rules
        self.side, self.place, self.ships = side, place, ships

    def read(self, written: VarietyKeys | None, problems: Problems) -> Variety | None:
        if not written:
            return None
        starts, aims = {}, list[Aim]()
        for ship, places in written.starts.items():
            with problems.at("variety.starts"):
                if found := self._ship(ship):
                    starts[found[0]] = self._starts(found[0], places)
        for number, keys in enumerate(written.aims, 1):
            with problems.at(f"variety.aims[{number}]"):
                if (aim := self._aim(keys)) and any((a.side, a.title) == (aim.side, aim.title) for a in aims):
                    raise Malformed("Give each of a side's aims a title of its own.")
                aims += [aim] if aim else []
        return Variety(tuple(starts.items()), written.arrivals, written.trade, tuple(aims))

    def _ship(self, name: str, suits: Callable[[str], bool] = lambda side: True) -> tuple[int, str] | None:
        """Her arrival's number and her full name."""
        called = [ship for ship in self.ships if plain(name) in (plain(ship), plain(short_name(ship)))]
        if not called:
            raise Unknown(f"There is no ship called {name[:60]!r}.", nearest(name, self.ships))
        found = [(n, s.name) for n, one in enumerate(self.known.arrivals) for s in one.ships if s.name in called]
        suitable = [(number, ship) for number, ship in found if suits(self.known.arrivals[number].side)]
        if found and not suitable:
            raise Malformed(f"{name} is on the wrong side.", "A side keeps its own ship, and beats the enemy's.")
        return next(iter(suitable), None)

    def _places(self, names: Sequence[str]) -> list[str]:
        return [key for key in map(self.place, names) if key in self.chart.areas or key in self.chart.harbours]

    def _area(self, place: str) -> str:
        return self.chart.harbours[place].area if place in self.chart.harbours else place

    def _starts(self, number: int, names: Sequence[str]) -> tuple[str, ...]:
        arrival, places = self.known.arrivals[number], self._places(names)
        if any(ship.role == "fort" for ship in arrival.ships):
            raise Malformed(f"{arrival.name} is a fort, and cannot start anywhere else.")
        size = max(SIZES.index(self.rules.size(ship.card)) for ship in arrival.ships)
        for place in places:
            if (harbour := self.chart.harbours.get(place)) and harbour.owner not in ("", arrival.side):
                raise Malformed(f"{harbour.name} is the enemy's.", f"Start {arrival.name} somewhere else.")
            if self.chart.depth(area := self._area(place), rains=False) < size:
                raise Malformed(f"{self.chart.areas[area].name} is too shallow for {arrival.name}.")
        return tuple(places)

    def _aim(self, keys: AimKeys) -> Aim | None:
        side, needs = self.side(keys.side), NEEDS[keys.kind]
        if missing := [key for key in needs if not getattr(keys, key)]:
            raise Malformed(f"An aim to {keys.kind} needs the key {missing[0]}.")
        if keys.kind == "raid" and not self.known.scores[side].prize:
            raise Malformed(f"{keys.side} cannot raid, since prizes score nothing for it.")
        if "ship" in needs:
            found = self._ship(keys.ship, lambda hers: (hers == side) == (keys.kind == "keep"))
            return Aim(side, keys.title, keys.kind, keys.points, ship=found[1]) if found else None
        places = self._places(keys.at)
        if keys.kind != "hold":
            places = [self._area(place) for place in places]
        elif not all(key in self.chart.harbours and self.chart.harbours[key].kind == "station" for key in places):
            raise Malformed("Only a station can be held.", "To have a ship in an area, use the kind finish.")
        if len(places) < len(keys.at):
            return None
        return Aim(side, keys.title, keys.kind, keys.points, tuple(dict.fromkeys(places)), prizes=keys.prizes)
