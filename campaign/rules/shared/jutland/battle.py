"""The turn of both Jutland games: initiative, movement, guns, the marking of hits, and torpedoes."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Generic, NamedTuple, TypeVar

from campaign.core.errors import Illegal
from campaign.core.names import counted, listed
from campaign.rules.battle import Event, Standing
from campaign.rules.shared.fleet.attack import Attack, Earlier, Sight
from campaign.rules.shared.fleet.battle import FleetBattle
from campaign.rules.shared.fleet.firing import fire_together
from campaign.rules.shared.fleet.position import Aim, Position, replaced, show_distance
from campaign.rules.shared.fleet.sequence import FIRE, MOVE, TORPEDO, Ask
from campaign.rules.shared.fleet.waters import FleetSetup
from campaign.rules.shared.fleet.working_position import WorkingPosition
from campaign.rules.shared.initiative import throw_for_initiative
from campaign.rules.shared.jutland import gunnery, weather, wounds
from campaign.rules.shared.jutland.card import FLOTATION, TORPEDOES, Class, JutlandCard
from campaign.rules.shared.jutland.criticals import HELM_JAMMED, roll_critical
from campaign.rules.shared.jutland.marking import Hits, Mark, Marker, Sheet
from campaign.rules.shared.jutland.weather import Weather
from campaign.rules.wounds import OPTION as WOUNDS

CardT = TypeVar("CardT", bound=JutlandCard)

MARK = "mark"
SHARED_OPTIONS = {weather.OPTION: weather.ABOUT, WOUNDS: wounds.ABOUT}


class Notes(NamedTuple):
    taken: tuple[int, ...]
    """For each ship, the points that she has marked."""
    long_moves: tuple[int, ...]
    """For each ship with two speeds, how often she has lately used the higher."""
    hits: tuple[Hits, ...] = ()
    last_system: str = ""
    jammed: tuple[int, ...] = ()
    weather: Weather | None = None
    wounds: tuple[tuple[int, str], ...] = ()
    """Each that has been dealt in this battle, with the ship that took it."""


class JutlandBattle(FleetBattle[CardT, Notes], Generic[CardT]):
    scoring = (
        "1 for each box of flotation or main guns that the enemy loses. A ship sunk scores double all such boxes that "
        "she began with, and one that leaves concedes half of those that she has left."
    )
    turn_limit = 18
    quiet_turns = 3
    torpedo_reach: int

    def __init__(self, setup: FleetSetup) -> None:
        super().__init__(setup)
        roll_fire = partial(fire_together, self)
        self.stages = (
            self.begin_turn,
            *(Ask(MOVE), Ask(MOVE, True), self._free_helms),
            *(Ask(FIRE), Ask(FIRE, True), roll_fire, self._take_marks),
            *(Ask(TORPEDO), Ask(TORPEDO, True), roll_fire),
        )
        self._bands = [self._bands_of(index) for index in range(len(self.cards))]

    @abstractmethod
    def gun_ranges(self, index: int) -> Sequence[int]: ...

    @abstractmethod
    def gunfire(self, position: Position[Notes], aim: Aim, sight: Sight) -> Attack | str: ...

    @abstractmethod
    def marker_for(self, hits: Hits, sheet: Sheet) -> Marker: ...

    @property
    def remark(self) -> str:
        table = f"Gunnery table: {self.setup.table.title}." if self.setup.table else ""
        return f"{weather.ODDS} {table}".strip() if weather.OPTION in self.setup.options else table

    def weather_at_the_table(self) -> str:
        fixed = super().weather_at_the_table()
        if weather.OPTION not in self.setup.options:
            return fixed
        rules = weather.at_the_table(self.setup.ground, self.torpedo_reach, self.waters.measure)
        return f"{rules} {fixed}" if self.setup.ground.visibility else rules

    def blank_notes(self) -> Notes:
        return Notes((0,) * len(self.cards), (0,) * len(self.cards))

    def _bands_of(self, index: int) -> list[int]:
        return sorted({*self.gun_ranges(index), *([self.torpedo_reach] if self.cards[index].torpedoes else [])})

    def bands(self, index: int) -> Sequence[int]:
        return self._bands[index]

    def weapons(self, index: int, phase: str) -> Sequence[int]:
        return [n for n, name in enumerate(self.cards[index].weapons) if (name == TORPEDOES) == (phase == TORPEDO)]

    def sight_limit(self, position: Position[Notes], index: int) -> int:
        if not (now := position.notes.weather):
            return self.visibility
        return min(self.visibility, now.sight(self._rides_as(index), self.torpedo_reach) or self.visibility)

    def _rides_as(self, index: int) -> Class:
        """The sea is nothing to a fort."""
        return "BB" if index in self.forts else self.cards[index].ship_class

    def calm_speed(self, position: Position[Notes], index: int) -> int:
        return super().speed(position, index)

    def speed(self, position: Position[Notes], index: int) -> int:
        speed, now = self.calm_speed(position, index), position.notes.weather
        return now.speed(self._rides_as(index), speed) if now else speed

    def conditions(self, position: Position[Notes]) -> list[str]:
        if not (now := position.notes.weather):
            return super().conditions(position)
        limit = now.sight("BB", self.torpedo_reach)
        if limit and limit < self.visibility:
            air = [f"{now.air}: visibility {self.waters.measure(limit)}"]
        else:
            air = super().conditions(position) or ["clear"]
        return [*air, "heavy sea" if now.heavy_sea else "moderate sea"]

    def handicaps(self, position: Position[Notes], index: int) -> list[str]:
        now = position.notes.weather
        if not (now and now.heavy_sea and self._rides_as(index) in weather.SLOWED_BY_ONE_IN):
            return []
        speed, sight = (show_distance(of(position, index)) for of in (self.speed, self.sight_limit))
        return [f"heavy sea: speed {speed}, sees {sight}"]

    def may_turn(self, position: Position[Notes], index: int) -> bool:
        return index not in position.notes.jammed

    def attack_in_sight(self, position: Position[Notes], aim: Aim, sight: Sight, earlier: Earlier) -> Attack | str:
        card = self.cards[aim.ship]
        if card.weapons[aim.battery] != TORPEDOES:
            return self.gunfire(position, aim, sight)
        if aim.target in self.forts:
            return "a torpedo cannot reach a fort"
        return gunnery.torpedoes(card.left(position.ships[aim.ship].lost, TORPEDOES), sight.range, self.torpedo_reach)

    def begin_turn(self, working: WorkingPosition[Notes]) -> None:
        """The side that loses the initiative moves first."""
        if weather.OPTION in self.setup.options:
            self._roll_weather(working)
        keys = [self.ids[fleet[0]] for fleet in self.fleets]
        working.change(
            first=1 - throw_for_initiative(self.setup.sides, keys, working.now.turn, working.all_dice, working.log)
        )

    def _roll_weather(self, working: WorkingPosition[Notes]) -> None:
        before, dice = working.now.notes.weather, working.all_dice
        now, rolls = (
            weather.changed(before, dice, working.now.turn) if before else weather.opening(self.setup.ground, dice)
        )
        working.change(notes=working.now.notes._replace(weather=now))
        news = weather.news(before, now)
        working.tell("weather" if news else "roll", news or "The weather holds", rolls=rolls)

    def _free_helms(self, working: WorkingPosition[Notes]) -> None:
        working.change(notes=working.now.notes._replace(jammed=()))

    def staying_power(self, position: Position[Notes], index: int) -> int:
        return self.boxes[index] - sum(position.ships[index].lost[:-1])

    def hits_the_hull(self, aim: Aim) -> bool:
        return self.cards[aim.ship].weapons[aim.battery] == TORPEDOES

    def apply_damage(self, working: WorkingPosition[Notes], aim: Aim, sight: Sight, points: int, shot: Event) -> None:
        index, _, target = aim
        card, ships = self.cards[index], working.now.ships
        if self.hits_the_hull(aim):
            super().apply_damage(working, aim, sight, points, replace(shot, text="torpedoed"))
            working.hurt(
                working.event("move", "fired her torpedoes", index), card.torpedoes, card.systems.index(TORPEDOES)
            )
            self._wound(working, aim, points, shot)
            return
        working.record(replace(shot, points=points))
        self._wound(working, aim, points, shot)
        if points:
            quarter = self.waters.sight(ships[target], ships[index]).arc
            hits = Hits(*aim, points=points, range=shot.range, quarter=quarter, rolls=shot.rolls)
            queue = sorted(
                (*working.now.notes.hits, hits), key=lambda hits: (self.sides[hits.target], hits.target, hits.ship)
            )
            working.change(notes=working.now.notes._replace(hits=tuple(queue)))

    def _wound(self, working: WorkingPosition[Notes], aim: Aim, points: int, shot: Event) -> None:
        if points < wounds.WOUNDS.dealt_from or WOUNDS not in self.setup.options:
            return
        if aim.target in self.forts or working.now.ships[aim.target].status != "fighting":
            return
        dice, has = working.dice(aim.ship, shot.battery), self._wounds_of(working.now, aim.target)
        for event in wounds.roll_wound(shot, dice, working.dice(aim.target), has, self.setup.ships[aim.target].scars):
            working.record(event)
            if event.part:
                notes = working.now.notes
                working.change(notes=notes._replace(wounds=(*notes.wounds, (aim.target, event.part))))

    def _wounds_of(self, position: Position[Notes], index: int) -> list[str]:
        brought = (wound.key for wound in wounds.WOUNDS.open_in(self.setup.ships[index].damage))
        return [*brought, *(wound for ship, wound in position.notes.wounds if ship == index)]

    def standings(self, position: Position[Notes]) -> list[Standing]:
        if WOUNDS not in self.setup.options:
            return super().standings(position)
        return [
            end._replace(damage={**end.damage, **dict.fromkeys(self._wounds_of(position, index), 1)})
            for index, end in enumerate(super().standings(position))
        ]

    def marker(self, position: Position[Notes]) -> Marker:
        """For the hits that are to be marked next."""
        notes, hits = position.notes, position.notes.hits[0]
        return self.marker_for(
            hits, Sheet(position.ships[hits.target].lost, notes.last_system, notes.taken[hits.target])
        )

    def best_mark(self, position: Position[Notes], begun: tuple[int, ...] = ()) -> Mark:
        marker = self.marker(position)
        return marker.finished(begun, self.setup.ships[marker.hits.target].errand == "run")

    def _take_marks(self, working: WorkingPosition[Notes]) -> bool:
        while working.now.notes.hits:
            if not self.marker(working.now).leaves_no_choice:
                working.change(phase=MARK, side=self.sides[working.now.notes.hits[0].target])
                return True
            self._mark(working, self.best_mark(working.now))
        return False

    def _mark(self, working: WorkingPosition[Notes], mark: Mark) -> None:
        marker = self.marker(working.now)
        hits, sheet, target = marker.hits, marker.after(mark.parts), marker.hits.target
        event = working.event("damage", "hit", target, tuple(roll._replace(repeated=True) for roll in hits.rolls))
        event = replace(
            event, attacker=hits.ship, battery=self.cards[hits.ship].weapons[hits.battery], range=hits.range
        )
        # Flotation comes last, since nothing more is entered for a ship that has sunk.
        for part in (*range(1, len(sheet.lost)), 0):
            if boxes := sheet.lost[part] - marker.start.lost[part]:
                working.hurt(event if part else replace(event, text="flotation hit"), boxes, part)
        if hits.rolls[0].dice == (6,) and not working.is_holed(target):
            critical = roll_critical(working, self.cards[target], hits, target in self.forts)
            if critical == HELM_JAMMED:
                working.change(notes=working.now.notes._replace(jammed=(*working.now.notes.jammed, target)))
        working.sink_if_holed(target)
        notes = working.now.notes
        rest = tuple(later for later in notes.hits[1:] if working.now.ships[later.target].status == "fighting")
        same_attack = bool(rest) and (rest[0].ship, rest[0].target) == (hits.ship, target)
        taken = replaced(notes.taken, target, sheet.taken)
        working.change(notes=notes._replace(hits=rest, last_system=sheet.last if same_attack else "", taken=taken))

    def carry_out(self, working: WorkingPosition[Notes], choice: object) -> bool:
        if not isinstance(choice, Mark):
            return super().carry_out(working, choice)
        self._mark(working, choice)
        return self._take_marks(working)

    def options(self, position: Position[Notes]) -> Sequence[object]:
        if position.phase != MARK:
            return super().options(position)
        marker = self.marker(position)
        others = (self.best_mark(position, (part,)) for part in marker.open_parts(marker.start))
        return list(dict.fromkeys((self.best_mark(position), *others)))

    def quick_choice(self, position: Position[Notes], rng: Random) -> object:
        return self.best_mark(position) if position.phase == MARK else super().quick_choice(position, rng)

    def judge(self, position: Position[Notes], choice: object) -> None:
        if position.phase != MARK:
            super().judge(position, choice)
        elif isinstance(choice, Mark):
            self.marker(position).judge(choice)
        else:
            raise Illegal("There are hits to be marked first.")

    def describe(self, position: Position[Notes], choice: object) -> str:
        if not isinstance(choice, Mark):
            return super().describe(position, choice)
        target = position.notes.hits[0].target
        parts = Counter(self.cards[target].parts[part].name if part else FLOTATION for part in choice.parts)
        points = counted(len(choice.parts), "point")
        return f"{self.names[target]} marks {points}: {listed(f'{count} on {name}' for name, count in parts.items())}"

    def explain(self, position: Position[Notes], choice: object) -> str:
        return "the boxes that she will miss least" if position.phase == MARK else super().explain(position, choice)

    def conceded(self, index: int, end: Standing) -> float:
        card = self.cards[index]
        before, after = (
            sum(card.left(card.lost(damage), system) for system in (FLOTATION, "main"))
            for damage in (self.setup.ships[index].damage, end.damage)
        )
        return 2 * before if end.fate != "afloat" else before - after + (after / 2 if end.left else 0)
