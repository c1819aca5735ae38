"""A battle on hexes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.core.dice import Dice, Roll
from campaign.core.figures import round_half_up
from campaign.core.names import counted
from campaign.core.odds import Odds, any_of
from campaign.rules.games.jutland_hex import barrels
from campaign.rules.games.jutland_hex.card import Card
from campaign.rules.shared.fleet.attack import BEAMS, OUT_OF_RANGE, Attack, Sight
from campaign.rules.shared.fleet.position import UNIT, Aim, Position, replaced
from campaign.rules.shared.fleet.waters import FleetSetup, Waters
from campaign.rules.shared.fleet.working_position import WorkingPosition
from campaign.rules.shared.jutland.battle import SHARED_OPTIONS, JutlandBattle, Notes
from campaign.rules.shared.jutland.card import BATTERIES, TORPEDOES
from campaign.rules.shared.jutland.gunnery import hits_by_face, roll_gunnery
from campaign.rules.shared.jutland.marking import Hits, Marker, Sheet

FREE_HEX = "free-hex"
OPTIONS = {
    "short-hex": "a hex is 2,000 yards, so speeds and reaches are a quarter greater",
    "short-ranges": "armoured ships have no secondary batteries, but their hits are doubled or trebled at short range",
    "barrels": "the barrels that fire are counted, and their calibre shifts the gunnery table's column",
    FREE_HEX: "there is no grid, and each ship is the centre of her own hexagon on a measured table",
    **SHARED_OPTIONS,
}
YARDS, SHORT_YARDS = 2500, 2000
TREBLED_UNDER, DOUBLED_UP_TO = 3000, 10_000
TORPEDO_REACH = 3
TURNS_IN_A_MAP_MOVE, LONG_MOVES = 6, 3


@dataclass(frozen=True)
class Broadside(Attack):
    factors: int
    hits: tuple[int, ...]
    """On each face of the die."""
    times: int = 1
    counted_as: str = ""
    """How its column was reached, if not by factors."""
    uses_the_table = True

    def __str__(self) -> str:
        return (self.counted_as or counted(self.factors, "factor")) + (
            f", hits x{self.times}" if self.times > 1 else ""
        )

    def work_out(self) -> Odds:
        return any_of(hits * self.times for hits in self.hits)

    def roll(self, dice: Dice) -> tuple[int, tuple[Roll, ...]]:
        hits, roll = roll_gunnery(dice, self.hits)
        return hits * self.times, (roll,)


class HexBattle(JutlandBattle[Card]):
    def __init__(self, setup: FleetSetup, grid: Callable[["HexBattle"], Waters[Any]]) -> None:
        self._yards = SHORT_YARDS if "short-hex" in setup.options else YARDS
        self._short_ranges = "short-ranges" in setup.options
        self.torpedo_reach = self._reach(TORPEDO_REACH)
        super().__init__(setup)
        self.waters = grid(self)
        guns = (
            "More barrels and bigger guns hit more."
            if "barrels" in setup.options
            else "A battery of 6 at 7 has 6 factors, out to 7 hexes."
        )
        self.primer = (
            f"Both sides move, then fire at once. {guns} You choose where hits on your ships go. "
            "Enter takes the suggestion."
        )

    def _reach(self, hexes: int) -> int:
        return round_half_up(hexes * YARDS / self._yards) * UNIT

    def _has_short_ranges(self, index: int) -> bool:
        return self._short_ranges and self.cards[index].ship_class in ("BB", "PB", "CA")

    def gun_ranges(self, index: int) -> Sequence[int]:
        reaches = [self._reach(battery.reach) for battery in self.cards[index].batteries]
        if reaches and self._has_short_ranges(index):
            return [min(reaches[0], DOUBLED_UP_TO // self._yards * UNIT), reaches[0]]
        return reaches

    def _halves(self, position: Position[Notes], index: int) -> int:
        """Her speed, in half points."""
        return round_half_up(2 * super().calm_speed(position, index) / UNIT * YARDS / self._yards)

    def long_moves_left(self, position: Position[Notes], index: int) -> int | None:
        """None if she has only one speed."""
        return LONG_MOVES - position.notes.long_moves[index] if self._halves(position, index) % 2 else None

    def calm_speed(self, position: Position[Notes], index: int) -> int:
        return (self._halves(position, index) // 2 + bool(self.long_moves_left(position, index))) * UNIT

    def spend(self, working: WorkingPosition[Notes], index: int, points: int) -> None:
        if points > self._halves(working.now, index) // 2:
            used = working.now.notes.long_moves
            working.change(notes=working.now.notes._replace(long_moves=replaced(used, index, used[index] + 1)))

    def begin_turn(self, working: WorkingPosition[Notes]) -> None:
        if working.now.turn % TURNS_IN_A_MAP_MOVE == 1:
            working.change(notes=working.now.notes._replace(long_moves=self.blank_notes().long_moves))
        super().begin_turn(working)

    def gunfire(self, position: Position[Notes], aim: Aim, sight: Sight) -> Attack | str:
        card = self.cards[aim.ship]
        battery, factors = card.batteries[aim.battery], card.left(position.ships[aim.ship].lost, BATTERIES[aim.battery])
        if aim.battery and self._has_short_ranges(aim.ship):
            return "with short ranges in play, an armoured ship has only her main battery"
        if not factors:
            return "it has been knocked out"
        if sight.range > self._reach(battery.reach):
            return OUT_OF_RANGE
        if battery.light and self.cards[aim.target].is_capital:
            return "guns of 4 inches or less cannot harm a battleship"
        if sight.arc not in BEAMS and aim.battery:
            return "only the main battery fires ahead and astern"
        yards = -(-sight.range // UNIT) * self._yards
        times = 1
        if self._has_short_ranges(aim.ship) and yards <= DOUBLED_UP_TO:
            times = 3 if yards < TREBLED_UNDER else 2
        share, counted_as = 1 if sight.arc in BEAMS else 2, ""
        if "barrels" in self.setup.options:
            guns, inches = barrels.guns_of(battery)
            firing, shift = -(-guns * factors // (battery.factors * share)), barrels.shift_of(inches)
            factors = barrels.column(firing, shift)
            counted_as = f"{firing}x{inches:g}in, column {factors}"
        else:
            factors = -(-factors // share)
        return Broadside(factors, hits_by_face(self.setup.table, factors, self.skills[aim.ship]), times, counted_as)

    def marker_for(self, hits: Hits, sheet: Sheet) -> Marker:
        exempt = (TORPEDOES, *(BATTERIES[1:] if self._has_short_ranges(hits.target) else ()))
        return Marker(self.cards[hits.target], hits, sheet, exempt)
