"""Reading the rules of a charted campaign, whose parts name one another."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import TypeVar

from campaign.content.campaign.based_on import NEEDED_BY, OPTIONAL_RULES
from campaign.content.campaign.card_values import Glossary, LeftOut, Missing
from campaign.content.campaign.chart_reader import ChartReader
from campaign.content.campaign.convoys import read_convoys
from campaign.content.campaign.decks import read_deck
from campaign.content.campaign.endings import VarietyReader, read_ending
from campaign.content.campaign.funds import read_neutrals, read_prizes, read_refits
from campaign.content.campaign.keys import MOST_TURNS, FleetKeys, FleetShip
from campaign.content.campaign.layouts import read_layouts
from campaign.content.campaign.mission_keys import LayoutKeys, MissionKeys
from campaign.content.campaign.missions import read_cast, read_land_war
from campaign.content.campaign.sides import read_sides
from campaign.content.reading import BadContent, Problems
from campaign.core.errors import Malformed, Unknown
from campaign.core.names import nearest, new_id, plain, short_name
from campaign.rules.ruleset import has_battles, has_layouts
from campaign.theatre.model.definition.captain import CaptainRules
from campaign.theatre.model.definition.chart import Chart
from campaign.theatre.model.definition.chart_rules import ChartRules, ContactRules, GazetteItem, MissionCard
from campaign.theatre.model.definition.convoy_rules import ConvoyRules
from campaign.theatre.model.definition.deck import Deck
from campaign.theatre.model.definition.funds_rules import FundsRules, ShipOffer
from campaign.theatre.model.definition.mission_rules import Interest, Interests, LandWar, Layouts, OfferRules
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS

T = TypeVar("T")

LARGEST_NUMBER = 1000


class ChartRulesReader(ChartReader):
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
        self.powers = read_sides(file.sides, self.sides.__getitem__, problems)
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
            interests=self._interests(chart),
            land_war=self._land_war(chart),
            convoys=self._convoys(chart),
        )

    def with_beginning_and_end(self, rules: ChartRules) -> ChartRules:
        file, side = self.file, self.sides.__getitem__
        ships = [ship.name for arrival in self.arrivals for ship in arrival.ships]
        variety = VarietyReader(rules, self.rules, side, self.places.__getitem__, ships)
        varied, ending = variety.read(file.variety, self.problems), read_ending(file.ending, side, self.problems)
        if ending and varied and any(0 < ending.early_lead <= aim.points for aim in varied.aims):
            self.problems.add("ending.early_lead", "Make it more than any secret aim is worth, or its winner may lose.")
        return replace(rules, variety=varied, ending=ending, three_admirals=file.three_admirals)

    def _by_side(self, key: str, written: Mapping[str, T]) -> dict[str, T]:
        found = {}
        for side, value in written.items():
            with self.problems.at(key):
                found[self.sides[side]] = value
        return found

    def _interests(self, chart: Chart) -> dict[str, Interests]:
        found = {}
        for number, side in enumerate(self.file.sides, 1):
            if written := side.interests:
                with self.problems.at(f"sides[{number}].interests.areas"):
                    areas = {self._area(name): Interest(*points) for name, points in written.areas.items()}
                    kept = {area: interest for area, interest in areas.items() if area in chart.areas}
                    found[self.sides[side.name]] = Interests(written.title, kept, written.again_after)
        return found

    def _land_war(self, chart: Chart) -> LandWar | None:
        if not (written := self.file.land_war):
            return None
        sides, support = [*self.sides.ids.values()], {}
        for side, names in self._by_side("land_war.support", written.support).items():
            with self.problems.at("land_war.support"):
                if side not in sides[:2]:
                    raise Malformed("Only the first two sides have a column to support.")
                support[side] = tuple(area for area in map(self._area, names) if area in chart.areas)
        war = read_land_war(written, sides, chart.harbours.values(), self.problems)
        return war and replace(war, support=support, guns_a_step=written.guns_a_step, fire_on=written.fire_on)

    def _convoys(self, chart: Chart) -> ConvoyRules | None:
        if not (written := self.file.convoys):
            return None
        return read_convoys(written, self.sides.__getitem__, self._area, chart, self.file.turns, self.problems)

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
        """Under fleet rules the table only lets missions be fought."""
        if not (written := self.file.layouts):
            return None
        if has_layouts(self.rules):
            return read_layouts(written, self._area, self.problems)
        if not has_battles(self.rules) or written != LayoutKeys():
            remedy = "Leave the table empty." if has_battles(self.rules) else "Take the table out."
            self.problems.add("layouts", f"The {self.rules.name} rules have no lay-outs. {remedy}")
        return Layouts({}, {}, {})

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
        """A ship for sale is an arrival that is not due until the game is over. One off the chart is not offered.

        One who is also among her side's later arrivals comes only if she is paid for.
        """
        if not (written := self.file.funds):
            return None
        self._check_numbers("funds.prices", asdict(written.prices), ())
        self._check_numbers("funds.colliers", asdict(written.colliers), ("coal", "waits"))
        offers, for_sale = [], {(plain(sale.ship.name),) for sale in written.ships}
        self.arrivals[:] = [
            a for a in self.arrivals if a.turn == 1 or tuple(plain(ship.name) for ship in a.ships) not in for_sale
        ]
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
        if written.front and side not in list(self.powers)[:2]:
            raise Malformed("Only the first two sides have a war on land.", "Take out front.")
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
