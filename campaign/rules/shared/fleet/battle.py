"""A fleet action behind the battle interface. A rule set gives the stages of its turn, and its attacks."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, TypeVar

from campaign.core.compass import compass, in_words
from campaign.core.dice import Dice
from campaign.core.errors import Illegal
from campaign.core.names import agreeing, counted, is_plural, listed, possessive
from campaign.rules.battle import Decision, Event, Standing, Verdict
from campaign.rules.drawing import Counter, Drawing
from campaign.rules.shared.fleet import ending, firing, foresight
from campaign.rules.shared.fleet.base import FleetBase
from campaign.rules.shared.fleet.card import FleetCard
from campaign.rules.shared.fleet.firing import Gunnery
from campaign.rules.shared.fleet.outlook import Outlook, rate_of_sinking
from campaign.rules.shared.fleet.position import UNIT, Begin, Fire, NotesT, Order, Position, Ship
from campaign.rules.shared.fleet.sequence import FIRE, MOVE, TORPEDO, Ask, Stage, advance
from campaign.rules.shared.fleet.stakes import ConsideredGunnery
from campaign.rules.shared.fleet.working_position import WorkingPosition
from campaign.rules.table_set_up import TableSetUp

CardT = TypeVar("CardT", bound=FleetCard)


class FleetBattle(FleetBase[NotesT], Generic[CardT, NotesT]):
    cards: Sequence[CardT]
    stages: Sequence[Stage[NotesT]]
    scoring: str
    """What `conceded` counts, in words."""

    @abstractmethod
    def blank_notes(self) -> NotesT: ...

    def enemy_moves_before_fire(self, position: Position[NotesT], theirs: bool = False) -> bool:
        second, later = position.side != position.first, [*self.stages[position.stage + 1 :], *self.stages]
        return later.index(Ask(MOVE, not second)) < later.index(Ask(FIRE, second ^ theirs))

    def opening(self) -> Position[NotesT]:
        pairs = zip(self.setup.ships, self.cards, strict=True)
        ships, divisions = self.waters.deploy(
            [Ship(0, 0, 0, card.lost(ship.damage), under_way=ship.start.under_way) for ship, card in pairs]
        )
        for combatant, ship in zip(self.setup.ships, ships, strict=True):
            self.waters.check_berth(combatant, ship)
        first = max(
            (0, 1), key=lambda side: (self.setup.sides[side].first_initiative, self.setup.sides[side].initiative)
        )
        return Position(
            1, -1, "begin", side=first, first=first, ships=ships, divisions=divisions, notes=self.blank_notes()
        )

    def turn(self, position: Position[NotesT]) -> int:
        return position.turn

    def decision(self, position: Position[NotesT]) -> Decision | None:
        phase = position.phase
        return None if phase == "over" else Decision(position.side, position.turn, phase, phase == "begin")

    def options(self, position: Position[NotesT]) -> Sequence[object]:
        if position.phase == MOVE:
            return self.waters.options(position)
        if position.phase == "begin":
            return [Begin()]
        return list(dict.fromkeys(firing.fire_plan(Gunnery(self, position), nearest) for nearest in (False, True)))

    def quick_choice(self, position: Position[NotesT], rng: Random) -> object:
        if position.phase == MOVE:
            return self.waters.best_order(position, position.waiting[0], rng)
        return Begin() if position.phase == "begin" else firing.fire_plan(Gunnery(self, position))

    def considered_choice(self, position: Position[NotesT], rng: Random, effort: int) -> object:
        if position.phase in (FIRE, TORPEDO):
            return firing.fire_plan(ConsideredGunnery(self, position))
        if position.phase != MOVE:
            return self.quick_choice(position, rng)
        return foresight.considered_order(self, self.stages, position, rng, effort)

    def judge(self, position: Position[NotesT], choice: object) -> None:
        phase = position.phase
        if phase == "over":
            raise Illegal("The battle is over.")
        if phase == MOVE and not isinstance(choice, Begin | Fire):
            self.waters.judge(position, choice)
        elif phase in (FIRE, TORPEDO) and isinstance(choice, Fire):
            firing.judge_fire(self, position, choice)
        elif not (phase == "begin" and isinstance(choice, Begin)):
            raise Illegal(f"That cannot be done in the {phase} step.")

    def play(
        self, position: Position[NotesT], choice: object, dice: Dice, log: list[Event] | None = None
    ) -> Position[NotesT]:
        working = WorkingPosition(self.cards, self.ids, position, dice, log)
        if not self.carry_out(working, choice):
            advance(self, self.stages, working)
        return working.now

    def carry_out(self, working: WorkingPosition[NotesT], choice: object) -> bool:
        """Returns true if this stage has more to be decided."""
        if isinstance(choice, Fire):
            working.change(aims=working.now.aims + choice.aims)
        elif not isinstance(choice, Begin):
            self.waters.sail(working, choice)
            working.close_up(lambda index: working.now.ships[index].status == "fighting")
        return bool(working.now.waiting)

    def standings(self, position: Position[NotesT]) -> list[Standing]:
        return [self._standing(index, ship) for index, ship in enumerate(position.ships)]

    def _standing(self, index: int, ship: Ship) -> Standing:
        damage = self.cards[index].damage(ship.lost)
        if ship.status == "fighting":
            return Standing(damage, "afloat", compass(ship.heading))
        if ship.status == "left":
            edge = self.waters.edge_crossed(ship)
            escaped = edge in self.exits[self.sides[index]]
            return Standing(damage, "afloat", ship.status, present=False, escaped=escaped)
        return Standing(damage, "captured" if ship.status == "struck" else "sunk", ship.status, False)

    def verdict(self, position: Position[NotesT]) -> Verdict | None:
        return Verdict(position.winner, position.reason) if position.phase == "over" else None

    def winner(self, standings: Sequence[Standing]) -> int | None:
        return ending.winner(self, standings)

    def at_a_glance(self, position: Position[NotesT]) -> str:
        fleets = [[n for n in fleet if position.ships[n].status == "fighting"] for fleet in self.fleets]
        if not all(fleets):
            return ""
        words = []
        for side, force in enumerate(self.setup.sides):
            rate = rate_of_sinking(self, position, fleets[side], fleets[1 - side], FIRE)
            need = f"need about {counted(max(1, round(1 / rate)), 'turn')}" if rate else "can do nothing"
            words.append(f"{possessive(force.name)} guns {need}")
        return (
            f"At a glance, to sink every enemy at close range, {listed(words)}."
            " That leaves out speed, reach, torpedoes and each side's aim, so trust the games more."
        )

    def terms(self, side: int) -> str:
        if self.setup.sides[1 - side].goals:
            return "stop them"
        return f"score more {self.scores_in}s in {self.last_turn} turns" if self.scores_in else "hold the table"

    def score(self, position: Position[NotesT], side: int) -> str:
        if not self.is_on_points:
            return ""
        return counted(ending.score_of(self, self.standings(position), side), self.scores_in)

    def drawing(self, position: Position[NotesT]) -> Drawing:
        counters = tuple(
            Counter(index, x / UNIT, y / UNIT, ship.heading, ship.status in ("sunk", "burning"))
            for index, ship in enumerate(position.ships)
            if ship.status != "left"
            for x, y in [self.waters.point(ship.x, ship.y)]
        )
        return self.waters.backdrop()._replace(counters=counters)

    def on_the_table(self) -> TableSetUp:
        opening, waters = self.opening(), self.waters
        starts = [(*waters.place_of(ship), *self._start(index, opening)) for index, ship in enumerate(opening.ships)]
        exits = [
            f"the {listed((in_words(e) for e in side.exits), 'or')} edge" if side.exits else ""
            for side in self.setup.sides
        ]
        ending = f"{'at nightfall ' if self.last_turn < self.turn_limit else ''}after turn {self.last_turn}"
        ending += f", or after {self.quiet_turns} turns in which nobody could fire" if self.quiet_turns else ""
        conditions = [("Scoring", self.scoring)] if self.is_on_points else []
        if shore := self.setup.ground.shore:
            conditions.append(
                ("Shore", f"Along the {in_words(shore)} edge. Ships stop short of it, and none leaves that way.")
            )
        headings = *waters.place_headings, "Heading", "Remarks"
        conditions.append(("Weather", self.weather_at_the_table()))
        return TableSetUp(waters.ground_in_words(), self.drawing(opening), headings, starts, exits, ending, conditions)

    def _start(self, index: int, opening: Position[NotesT]) -> tuple[str, str]:
        """Her heading, and anything more that there is to say."""
        ship, line = opening.ships[index], next((line for line in opening.divisions if index in line), ())
        if index in self.forts:
            return "", "a fort"
        remarks = [f"follows {self.names[line[line.index(index) - 1]]}"] if index in line[1:] else []
        remarks += [] if ship.under_way else ["cannot move in turn 1"]
        return f"{compass(ship.heading)}, {ship.heading:03}°", "; ".join(remarks)

    def weather_at_the_table(self) -> str:
        limit = self.setup.ground.visibility
        return f"Nothing can be seen beyond {limit} {self.waters.unit}." if limit else "Clear."

    def describe(self, position: Position[NotesT], choice: object) -> str:
        if isinstance(choice, Begin):
            return "Begin the battle"
        if not isinstance(choice, Fire):
            return self.waters.describe(position, choice)
        side = self.setup.sides[position.side].name
        if not choice.aims:
            held = "torpedoes" if position.phase == TORPEDO else "fire"
            return f"{agreeing(side, 'holds')} {'their' if is_plural(side) else 'its'} {held}"
        firers, targets = ({aim[role] for aim in choice.aims} for role in (0, 2))
        who, whom = (self.names[min(s)] if len(s) == 1 else counted(len(s), "ship") for s in (firers, targets))
        return f"{agreeing(side, 'launches' if position.phase == TORPEDO else 'fires')} with {who} at {whom}"

    def explain(self, position: Position[NotesT], choice: object) -> str:
        if position.phase == MOVE:
            assert isinstance(choice, Order)
            if getattr(choice, "ram", False):
                return "she can come in squarely enough to ram"
            return Outlook(self, position, choice.ship).reason(self.waters.end_of(position, choice))
        if position.phase == TORPEDO:
            return "torpedoes are fired only once, so a long shot is held"
        return "each ship takes the target that she can hurt most, after the fire before hers"


AnyFleetBattle = FleetBattle[Any, Any]
