"""A campaign as it starts: its file, with every name checked and turned into an id."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, TypeVar

from campaign.content.campaign_keys import (
    MOST_TURNS,
    AreaKeys,
    CampaignFile,
    CampaignSide,
    FleetKeys,
    FleetShip,
    HarbourKeys,
)
from campaign.content.card_values import Glossary, LeftOut, Missing
from campaign.content.decks import read_deck
from campaign.content.endings import VarietyReader, read_ending
from campaign.content.funds import read_neutrals, read_prizes, read_refits
from campaign.content.headers import read_definition
from campaign.content.layouts import read_layouts
from campaign.content.mission_keys import MissionKeys
from campaign.content.missions import read_cast, read_land_war
from campaign.content.reading import BadContent, Problems
from campaign.content.ships import Design, design_of
from campaign.core.errors import Malformed, Unknown
from campaign.core.names import listed, nearest, new_id, plain, short_name
from campaign.rules.die_table import DieTable
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import Rules, RuleSet
from campaign.theatre.model.captain import TRAITS, CaptainRules, Traits
from campaign.theatre.model.chart import Area, Chart, Harbour, Scenery
from campaign.theatre.model.chart_rules import Arrival, ChartRules, ContactRules, GazetteItem, MissionCard, Recruit
from campaign.theatre.model.deck import Deck
from campaign.theatre.model.funds_rules import FundsRules, ShipOffer
from campaign.theatre.model.mission_rules import Layouts, OfferRules
from campaign.theatre.model.records import UMPIRE, CampaignDefinition, CampaignState, Side
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS

T = TypeVar("T")

LARGEST_NUMBER = 1000
YEARS = range(1000, 7000)
OPTIONAL_RULES = (
    "contact",
    "captains",
    "funds",
    "neutrals",
    "prizes",
    "deck",
    "offers",
    "layouts",
    "land_war",
    "variety",
    "ending",
    "three_admirals",
)
"""The tables that turn a set of rules on."""
NEEDED_BY = {"layouts": "charge", "land_war": "front"}
"""The key of a mission that needs each of these."""


@dataclass(frozen=True)
class Campaign:
    definition: CampaignDefinition
    state: CampaignState
    sides: tuple[Side, ...] = ()

    @property
    def side_names(self) -> tuple[str, ...]:
        return tuple(side.name for side in self.sides)

    def with_table(self, table: DieTable | None) -> "Campaign":
        return replace(self, definition=replace(self.definition, table=table))


def laid_over(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A file that is based on another. It has only the optional rules that it names, with the other's figures."""
    data = {**{key: value for key, value in base.items() if key not in OPTIONAL_RULES}, **own}
    if "sides" not in own and isinstance(base.get("sides"), list):
        lacking = [key for table, key in NEEDED_BY.items() if table not in own]
        data["sides"] = [_without_missions(side, lacking) for side in base["sides"]]
    named = (key for key in OPTIONAL_RULES if isinstance(own.get(key), dict) and isinstance(base.get(key), dict))
    return data | {key: {**base[key], **own[key]} for key in named}


def _without_missions(side: Any, keys: Sequence[str]) -> Any:
    """Less those that have any of these keys. What is malformed is left for the schema to name."""
    if not (isinstance(side, dict) and isinstance(side.get("missions"), list)):
        return side
    kept = [one for one in side["missions"] if not (isinstance(one, dict) and any(key in one for key in keys))]
    return {**side, "missions": kept}


def read_campaign(name: str, data: Mapping[str, Any], problems: Problems, catalogue: Sequence[Design]) -> Campaign:
    file = problems.validate(CampaignFile, data)
    problems.stop_if_any()
    assert file
    definition = read_definition(name, file, problems, campaign=True)
    state = CampaignState(file.date, days_a_turn=file.days_a_turn, dock_rate=file.dock_rate)
    if file.date.year not in YEARS:
        problems.add("date", f"Give a year from {YEARS[0]} to {YEARS[-1]}.")
    if len(file.sides) != (2 if file.areas else 0):
        problems.add("sides", "A campaign with areas has two sides, and one with none is open and has no sides yet.")
    problems.stop_if_any()
    for key in [key for key in OPTIONAL_RULES if getattr(file, key) and not file.areas]:
        problems.add(key, "Only a campaign with areas has these rules. Take the table out.")
    problems.stop_if_any()
    if not file.areas:
        return Campaign(definition, state)
    reader = ChartRulesReader(file, rule_set(definition.rules), catalogue, problems)
    chart_rules = reader.with_beginning_and_end(reader.read())
    problems.stop_if_any()
    sides = tuple(Side(reader.sides.ids[plain(side.name)], side.name) for side in file.sides)
    return Campaign(replace(definition, chart_rules=chart_rules), state, sides)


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


class ChartRulesReader:
    def __init__(self, file: CampaignFile, rules: Rules, catalogue: Sequence[Design], problems: Problems) -> None:
        self.file, self.rules, self.problems = file, rules, problems
        self.catalogue = [design for design in catalogue if design.rules == rules.name]
        self.sides, self.places = Names("side", [UMPIRE]), Names("area or harbour")
        self.areas: dict[str, Area] = {}
        self.harbours: dict[str, Harbour] = {}
        self.arrivals: list[Arrival] = []
        self.missions: list[MissionCard] = []
        own = {name.lower(): effects for name, effects in file.captains.traits.items()} if file.captains else {}
        self.traits: Traits = {name: effects for name, effects in {**TRAITS, **own}.items() if effects}

    def read(self) -> ChartRules:
        file, problems = self.file, self.problems
        for number, side in enumerate(file.sides, 1):
            with problems.at(f"sides[{number}].name"):
                self.sides.add(side.name)
            self._check_numbers(f"sides[{number}].scores", asdict(side.scores), ())
        self._check_numbers("numbers", asdict(file.numbers), ("quiet_turns", "interned_after"))
        for number, area in enumerate(file.areas, 1):
            with problems.at(f"areas[{number}]"):
                self._read_area(area, f"areas[{number}]")
        problems.stop_if_any()
        chart = self._chart()
        for number, side in enumerate(file.sides, 1):
            self._read_fleets(side, f"sides[{number}]", chart)
        self._first_arrivals = [a for a in self.arrivals if a.turn == 1 and a.area in chart.areas]
        for number, side in enumerate(file.sides, 1):
            for index, mission in enumerate(side.missions, 1):
                with problems.at(key := f"sides[{number}].missions[{index}]"):
                    self.missions.append(self._mission(mission, self.sides[side.name], key))
        funds = self._funds_rules(chart)
        events, deck = [], self._deck(chart)
        for number, event in enumerate(file.events, 1):
            with problems.at(f"events[{number}].truce_in"):
                events.append(GazetteItem(event.turn, event.text, self._area(event.truce_in), event.turns))
        return ChartRules(
            chart=chart,
            turns=file.turns,
            numbers=file.numbers,
            scores={self.sides[side.name]: side.scores for side in file.sides},
            arrivals=tuple(arrival for arrival in self.arrivals if arrival.area in chart.areas),
            missions=tuple(card for card in self.missions if {card.area, card.to} <= {"", *chart.areas}),
            events=tuple(events),
            rains=file.rains,
            half_months=file.half_months,
            deck=deck,
            prize_names=tuple(file.prize_names),
            cargoes=tuple(file.cargoes),
            contact=self._contact_rules(),
            captains=self._captain_rules(),
            funds=funds,
            neutrals=read_neutrals(file.neutrals, self._by_side, self.harbours.values(), problems),
            prizes=read_prizes(file.prizes),
            offers=OfferRules(**asdict(file.offers)) if file.offers else None,
            layouts=self._layouts(),
            land_war=(
                read_land_war(file.land_war, [*self.sides.ids.values()], chart.harbours.values(), problems)
                if file.land_war
                else None
            ),
        )

    def with_beginning_and_end(self, rules: ChartRules) -> ChartRules:
        file, side = self.file, self.sides.__getitem__
        ships = [ship.name for arrival in self.arrivals for ship in arrival.ships]
        variety = VarietyReader(rules, self.rules, side, self.places.__getitem__, ships)
        return replace(
            rules,
            variety=variety.read(file.variety, self.problems),
            ending=read_ending(file.ending, side, self.problems),
            three_admirals=file.three_admirals,
        )

    def _by_side(self, key: str, written: Mapping[str, T]) -> dict[str, T]:
        found = {}
        for side, value in written.items():
            with self.problems.at(key):
                found[self.sides[side]] = value
        return found

    def _deck(self, chart: Chart) -> Deck | None:
        if not self.file.deck:
            return None
        sides = {side.name: self.sides[side.name] for side in self.file.sides}
        rules = [key for key in OPTIONAL_RULES if getattr(self.file, key)]
        recruit = partial(self._recruit_by_card, chart)
        return read_deck(self.file.deck, self._glossary(chart), sides, rules, recruit, self.problems)

    def _glossary(self, chart: Chart) -> Glossary:
        areas = {area.name: key if key in chart.areas else None for key, area in self.areas.items()}
        harbours = {h.name: key if key in chart.harbours else None for key, h in self.harbours.items()}
        wounds = self.rules.wounds.wounds if self.rules.wounds else ()
        powers = (h.power for h in self.harbours.values() if h.kind == "port")
        return {
            "area": areas,
            "place": areas | harbours,
            "station": {h.name: harbours[h.name] for h in self.harbours.values() if h.kind == "station"},
            "power": {power: power if power in chart.powers else None for power in powers},
            "ship": {s.name: s.name if a.area in chart.areas else None for a in self.arrivals for s in a.ships},
            "mission": {
                card.title: card.title if {card.area, card.to} <= {"", *chart.areas} else None for card in self.missions
            },
            "trait": {trait: trait for trait in self.traits},
            "wound": {wound.word.replace("{part} ", ""): wound.key for wound in wounds},
        }

    def _recruit_by_card(self, chart: Chart, written: object) -> int:
        """Her place among the arrivals, as one that is never due. The card says whose she is."""
        keys = dict(written) if isinstance(written, dict) else {"name": written}
        at, first = str(keys.pop("at", "")), next(iter(chart.areas.values())).name
        if at and plain(at) not in self.places.ids:
            raise Missing(f"There is no area or harbour called {at[:60]!r}.")
        if at and self._area(at) not in chart.areas:
            raise LeftOut(f"{at} is not in this campaign.")
        harbour = self.harbours.get(self.places[at]) if at else None
        problems, self.problems = self.problems, Problems("")
        try:
            ship = self.problems.validate(FleetShip, keys)
            self.problems.stop_if_any()
            assert ship
            arrival = self._arrival(FleetKeys(at=at or first, ships=[ship]), harbour.owner if harbour else "", "")
            self.problems.stop_if_any()
        except BadContent as error:
            raise Missing(re.sub(r"(?m)^: (\.ships\[1\][.: ]*)?", "", str(error)).replace("\n", " ")) from None
        finally:
            self.problems = problems
        self.arrivals.append(replace(arrival, turn=MOST_TURNS + 1))
        return sum(earlier.area in chart.areas for earlier in self.arrivals) - 1

    def _layouts(self) -> Layouts | None:
        if self.file.layouts and not (isinstance(self.rules, RuleSet) and self.rules.has_layouts):
            self.problems.add("layouts", f"The {self.rules.name} rules have no lay-outs. Take the table out.")
        return read_layouts(self.file.layouts, self._area, self.problems) if self.file.layouts else None

    def _contact_rules(self) -> ContactRules | None:
        if not (written := self.file.contact):
            return None
        points = self._by_side("contact.points_a_turn", written.points_a_turn)
        return ContactRules(**{**asdict(written), "points_a_turn": points})

    def _captain_rules(self) -> CaptainRules | None:
        if not (written := self.file.captains):
            return None
        names = {side: tuple(names) for side, names in self._by_side("captains.successors", written.successors).items()}
        return CaptainRules(**{**asdict(written), "traits": self.traits, "successors": names})

    def _funds_rules(self, chart: Chart) -> FundsRules | None:
        """A ship for sale is an arrival that is not due until the game is over. One off the chart is not offered."""
        if not (written := self.file.funds):
            return None
        self._check_numbers("funds.prices", asdict(written.prices), ())
        self._check_numbers("funds.colliers", asdict(written.colliers), ("coal", "waits"))
        offers = []
        for number, sale in enumerate(written.ships, 1):
            with self.problems.at(key := f"funds.ships[{number}]"):
                arrival = self._arrival(FleetKeys(at=sale.at, ships=[sale.ship]), self.sides[sale.side], key, "ship")
                if arrival.area in chart.areas:
                    place = sum(earlier.area in chart.areas for earlier in self.arrivals)
                    offers.append(ShipOffer(place, sale.price, sale.delay, sale.hire))
                    self.arrivals.append(replace(arrival, turn=MOST_TURNS + 1))
        return FundsRules(
            start=self._by_side("funds.start", written.start),
            a_turn=self._by_side("funds.a_turn", written.a_turn),
            mission=written.mission,
            prices=written.prices,
            colliers=written.colliers,
            refits=read_refits(written.refits, self.rules, self.problems),
            ships=tuple(offers),
        )

    def _check_numbers(self, key: str, numbers: Mapping[str, int], positive: Sequence[str]) -> None:
        for name, value in numbers.items():
            if not (lowest := int(name in positive)) <= value <= LARGEST_NUMBER:
                self.problems.add(f"{key}.{name}", f"Give a number from {lowest} to {LARGEST_NUMBER}.")

    def _area(self, name: str) -> str:
        """The area of this name, or the one that holds the harbour of this name."""
        place = self.places[name] if name else ""
        return self.harbours[place].area if place in self.harbours else place

    def _read_area(self, written: AreaKeys, key: str) -> None:
        area = self.places.add(written.name)
        self.areas[area] = Area(
            id=area,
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
        for number, harbour in enumerate(written.harbours, 1):
            with self.problems.at(f"{key}.harbours[{number}]"):
                self._read_harbour(harbour, area, f"{key}.harbours[{number}]")

    def _read_harbour(self, written: HarbourKeys, area: str, key: str) -> None:
        harbour = self.places.add(written.name)
        if bool(written.side) != (written.kind in ("yard", "station")):
            raise Malformed("A yard or a station needs a side, and a port or an anchorage has none.")
        owner = self.sides[written.side] if written.side else ""
        self.harbours[harbour] = Harbour(
            id=harbour,
            name=written.name,
            area=area,
            kind=written.kind,
            owner=owner,
            power=written.power,
            dock=written.dock,
            coal=written.coal,
            at=written.at,
        )
        if written.fort:
            card = design_of(written.fort, self.rules, self.catalogue, self.problems, f"{key}.fort").card
            if written.kind != "station" or self.rules.speed(card, {}):
                raise Malformed(
                    "Only a station has a fort, and a fort's speed is 0.", "If no card has that speed, leave it out."
                )
            fort = Recruit(written.fort.name, card, role="fort", coal=0)
            self.arrivals.append(Arrival(owner, written.fort.name, area, harbour, (fort,)))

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
        if harbour and harbour.owner not in ("", side):
            raise Malformed(f"{harbour.name} is the enemy's.", "Start the fleet somewhere else.")
        name = written.name or short_name(recruits[0].name)
        return Arrival(
            side=side,
            name=name,
            area=self._area(written.at),
            harbour=harbour.id if harbour else None,
            ships=tuple(recruits),
            turn=written.turn,
            if_none_left=written.if_none_left,
        )

    def _mission(self, written: MissionKeys, side: str, key: str) -> MissionCard:
        if written.kind not in MISSION_KINDS:
            raise Unknown(
                f"There is no kind of mission called {written.kind[:30]!r}.", nearest(written.kind, MISSION_KINDS)
            )
        kind = MISSION_KINDS[written.kind]
        if missing := [name for name in kind.keys if not getattr(written, name)]:
            raise Malformed(f"A mission to {written.kind} needs the key {missing[0]}.")
        for table in [table for table, name in NEEDED_BY.items() if getattr(written, name)]:
            if not getattr(self.file, table):
                raise Malformed(f"This mission needs a [{table}] table.", "Add one.")
        harbour = self.harbours.get(self.places[written.at]) if written.at else None
        return MissionCard(
            side=side,
            title=written.title,
            kind=written.kind,
            deadline=written.deadline,
            reward=written.reward,
            area=self._area(written.at),
            turns=written.turns,
            station=harbour.id if harbour and harbour.kind == "station" and kind.needs_its_station else "",
            to=self._area(written.to),
            by=written.by,
            ship=self._enemy_ship(written.ship, side) if written.ship else "",
            heard=written.heard,
            text=written.text,
            cast=read_cast(written, kind, self.rules, self.catalogue, self.problems, key),
            offered=written.offered,
            push=written.push,
            front=written.front,
        )

    def _enemy_ship(self, name: str, side: str) -> str:
        """Her id as the first turn will give it. Namesakes of either side are numbered in the order that they join."""
        taken: set[str] = set()
        armed: set[str] = set()
        enemies: dict[str, str] = {}
        for arrival in self._first_arrivals:
            if arrival.if_none_left and arrival.side in armed:
                continue
            for recruit in arrival.ships:
                taken.add(key := new_id(recruit.name, taken))
                armed |= {arrival.side} if recruit.role == "warship" else set()
                enemies |= {key: recruit.name} if arrival.side != side else {}
        if found := _key_of(name, enemies):
            return found
        # One that `only_areas` has left out is never met, and a mission against her is never dealt.
        left_out = [ship.name for a in self.arrivals if a.side != side and a.turn == 1 for ship in a.ships]
        if _key_of(name, dict(zip(left_out, left_out, strict=True))):
            return new_id(name, taken)
        raise Unknown(f"There is no enemy ship called {name[:60]!r}.", nearest(name, left_out))


def _key_of(name: str, names: Mapping[str, str]) -> str | None:
    """The key of a whole name, with or without its prefix."""
    exact = (key for key, known in names.items() if plain(known) == plain(name))
    loose = (key for key, known in names.items() if plain(short_name(known)) == plain(short_name(name)))
    return next(exact, None) or next(loose, None)
