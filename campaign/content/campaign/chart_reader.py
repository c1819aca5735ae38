"""Reading the chart and the fleets, and turning their names into ids."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from campaign.content.campaign.keys import AreaKeys, CampaignFile, CampaignSide, FleetKeys, HarbourKeys
from campaign.content.reading import Problems
from campaign.content.ships import Design, design_of
from campaign.core.errors import Malformed, Unknown
from campaign.core.names import listed, nearest, new_id, plain, short_name
from campaign.rules.card_schema import Card
from campaign.rules.ruleset import Rules
from campaign.theatre.model.definition.captain import TRAITS, Traits
from campaign.theatre.model.definition.chart import Area, Chart, Harbour, Scenery
from campaign.theatre.model.definition.chart_rules import Arrival, MissionCard, Recruit
from campaign.theatre.model.records import UMPIRE, Side


class Names:
    """The ids of one kind of thing, by name. A file must give a name in full."""

    def __init__(self, what: str, reserved: Iterable[str] = ()) -> None:
        self._what, self._taken = what, set(reserved)
        self.ids: dict[str, str] = {}
        self._written: list[str] = []

    def add(self, name: str) -> str:
        if plain(name) in self.ids:
            raise Malformed(f"There are two of {name}.", f"Give each {self._what} a name of its own.")
        self.ids[plain(name)] = key = new_id(name, self._taken)
        self._taken.add(key)
        self._written.append(name)
        return key

    def __getitem__(self, name: str) -> str:
        if plain(name) not in self.ids:
            raise Unknown(f"There is no {self._what} called {name[:60]!r}.", nearest(name, self._written))
        return self.ids[plain(name)]


def area_from(written: AreaKeys, key: str) -> Area:
    """With no links as yet."""
    return Area(
        id=key,
        name=written.name,
        label=written.label or written.name,
        at=written.at,
        links=(),
        trade=written.trade,
        news_delay=written.news_delay,
        search=written.search,
        stormy=written.stormy,
        river=written.river,
        depth=written.depth,
        cargoes=tuple(written.prizes.items()),
    )


def harbour_from(written: HarbourKeys, key: str, area: str, owner: str) -> Harbour:
    if bool(owner) != (written.kind in ("yard", "station")):
        raise Malformed("A yard or a station needs a side, and a port or an anchorage has none.")
    return Harbour(
        id=key,
        name=written.name,
        area=area,
        kind=written.kind,
        owner=owner,
        power=written.power,
        dock=written.dock,
        coal=written.coal,
        at=written.at,
    )


def fort_from(name: str, card: Card, harbour: Harbour, rules: Rules) -> Recruit:
    if harbour.kind != "station" or rules.speed(card, {}):
        raise Malformed(
            "Only a station has a fort, and a fort's speed is 0.", "If no card has that speed, leave it out."
        )
    return Recruit(name, card, role="fort", coal=0)


class ChartReader:
    def __init__(self, file: CampaignFile, rules: Rules, catalogue: Sequence[Design], problems: Problems) -> None:
        self.file, self.rules, self.problems = file, rules, problems
        self.catalogue = [design for design in catalogue if design.rules == rules.name]
        self.sides, self.places = Names("side", [UMPIRE]), Names("area or harbour")
        self.powers: dict[str, Side] = {}
        self.areas: dict[str, Area] = {}
        self.harbours: dict[str, Harbour] = {}
        self.arrivals: list[Arrival] = []
        self.missions: list[MissionCard] = []
        own = {name.lower(): effects for name, effects in file.captains.traits.items()} if file.captains else {}
        self.traits: Traits = {name: effects for name, effects in {**TRAITS, **own}.items() if effects}

    def _area(self, name: str) -> str:
        """The area of this name, or the one that holds the harbour of this name."""
        place = self.places[name] if name else ""
        return self.harbours[place].area if place in self.harbours else place

    def _read_area(self, written: AreaKeys, key: str) -> None:
        area = self.places.add(written.name)
        self.areas[area] = area_from(written, area)
        for number, harbour in enumerate(written.harbours, 1):
            with self.problems.at(f"{key}.harbours[{number}]"):
                self._read_harbour(harbour, area, f"{key}.harbours[{number}]")

    def _read_harbour(self, written: HarbourKeys, area: str, key: str) -> None:
        name, owner = self.places.add(written.name), self.sides[written.side] if written.side else ""
        harbour = self.harbours[name] = harbour_from(written, name, area, owner)
        if written.fort:
            card = design_of(written.fort, self.rules, self.catalogue, self.problems, f"{key}.fort").card
            fort = fort_from(written.fort.name, card, harbour, self.rules)
            self.arrivals.append(Arrival(owner, fort.name, area, name, (fort,)))

    def _chart(self) -> Chart:
        """A link need be written at only one of its ends."""
        links: dict[str, list[str]] = {area: [] for area in self.areas}
        for number, (area, written) in enumerate(zip(self.areas, self.file.areas, strict=True), 1):
            for name in written.links:
                with self.problems.at(f"areas[{number}].links"):
                    links[area].append(other := self._area(name) or area)
                    links[other].append(area)
        kept = list(self.areas)
        with self.problems.at("only_areas"):
            kept = [self._area(name) for name in self.file.only_areas if name] or kept
        areas = {
            key: replace(
                area, links=tuple(link for link in self.areas if link in links[key] and link in kept and link != key)
            )
            for key, area in self.areas.items()
            if key in kept
        }
        harbours = {key: harbour for key, harbour in self.harbours.items() if harbour.area in areas}
        scenery = tuple(Scenery(each.kind, tuple(each.points), each.name or "") for each in self.file.scenery)
        chart = Chart(areas, harbours, tuple(map(tuple, self.file.land)), scenery)
        reached = chart.routes(next(iter(areas)))
        if cut_off := [area.name for area in areas.values() if area.id not in reached or not area.links]:
            self.problems.add("areas", f"No links join {cut_off[0]} to the rest of the chart. Add one.")
        return chart

    def _read_fleets(self, side: CampaignSide, key: str, chart: Chart) -> None:
        for number, fleet in enumerate(side.fleets, 1):
            with self.problems.at(f"{key}.fleets[{number}].at"):
                self.arrivals.append(self._arrival(fleet, self.sides[side.name], f"{key}.fleets[{number}]"))
        if not side.fleets:
            self.problems.add(f"{key}.fleets", "This side has no fleet. Add one.")

    def _arrival(self, written: FleetKeys, side: str, key: str, ship_key: str = "ships[{}]") -> Arrival:
        recruits = []
        for number, ship in enumerate(written.ships, 1):
            where = f"{key}.{ship_key.format(number)}"
            design = design_of(ship, self.rules, self.catalogue, self.problems, where)
            if ship.role == "fort" or not self.rules.speed(design.card, {}):
                self.problems.add(where, "A fleet's ships must move. A fort belongs to a station.")
            recruit = Recruit(ship.name, design.card, design.captain, ship.role, design.sails, ship.coal)
            if self.file.captains:
                recruit = replace(recruit, trait=ship.trait.strip().lower(), invented=ship.invented)
            elif ship.invented:
                # With no record of his own, nothing would say that he never lived.
                recruit = replace(recruit, captain="")
            if recruit.trait not in ("", *self.traits):
                remedy = nearest(ship.trait, self.traits) or f"There are {listed(self.traits)}."
                self.problems.add(f"{where}.trait", f"There is no such trait. {remedy}")
            recruits.append(recruit)
        harbour = self.harbours.get(self.places[written.at])
        allies, juniors = (self.powers[side].allied_with, self.powers[side].juniors) if side else ((), ())
        if harbour and harbour.owner not in ("", side, *allies):
            raise Malformed(f"{harbour.name} is the enemy's, or a neutral's own.", "Start the fleet somewhere else.")
        name = written.name or short_name(recruits[0].name)
        return Arrival(
            side=side,
            name=name,
            area=self._area(written.at),
            harbour=harbour.id if harbour else None,
            ships=tuple(recruits),
            turn=written.turn,
            if_none_left=written.if_none_left,
            commander=next(
                (junior.id for junior in juniors if plain(junior.name) == plain(written.commander or "")), ""
            ),
            hidden=written.hidden,
        )
