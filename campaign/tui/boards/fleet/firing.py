"""A target for every weapon of the side."""

from collections.abc import Sequence
from typing import Any

from campaign.core.odds import at_least
from campaign.rules.shared.fleet.attack import mean_of, odds_of
from campaign.rules.shared.fleet.battle import AnyFleetBattle
from campaign.rules.shared.fleet.firing import Gunnery, Prospect, judge_fire
from campaign.rules.shared.fleet.position import Aim, Fire, Position, show_distance
from campaign.rules.shared.fleet.sequence import TORPEDO
from campaign.tui.boards.fleet.panes import FleetPane, odds_table, short_weapon
from campaign.tui.boards.fleet.picture import Highlights
from campaign.tui.boards.fleet.viewport import Point
from campaign.tui.toolkit.keys import DOWN, LEFT, RIGHT, UP, Key
from campaign.tui.toolkit.styled_text import Line, fit, spread, styled, tinted, width_of
from campaign.tui.toolkit.words import capital, percent

A_HEAVY_HIT = 3


class FirePane(FleetPane):
    verb = "fire"
    choice: Fire

    def __init__(self, battle: AnyFleetBattle, position: Position[Any], letters: Sequence[str]) -> None:
        gunnery = Gunnery(battle, position)
        self._weapons = [weapon for weapon in gunnery.weapons() if gunnery.nearest(*weapon)]
        self._cursor = 0
        self.topic = "Torpedoes" if position.phase == TORPEDO else "Firing"
        super().__init__(battle, position, letters)

    def propose(self, choice: Fire) -> None:
        gunnery = Gunnery(self.battle, self.position)
        self.choice, self.ship = choice, self._weapons[self._cursor][0]
        self._shots: dict[tuple[int, int], Prospect] = {}
        for aim in choice.aims:
            prospect = gunnery.prospect(aim)
            assert isinstance(prospect, Prospect)
            gunnery.add(prospect)
            self._shots[aim[:2]] = prospect

    @property
    def _shot(self) -> Prospect | None:
        return self._shots.get(self._weapons[self._cursor][:2])

    def titles(self) -> tuple[str, str]:
        total = sum(mean_of(shot.attack) for shot in self._shots.values())
        title = "Torpedoes" if self.position.phase == TORPEDO else "Targets"
        return (
            f"{title}, {self._cursor + 1} of {len(self._weapons)}",
            f"~{total:.1f} damage",
        )

    def highlights(self) -> Highlights:
        return Highlights(self.ship, target=self._shot.aim.target if self._shot else None)

    def draw(self, width: int, height: int) -> list[Line]:
        room = max(1, height - 3)
        first = max(0, min(self._cursor - room // 2, len(self._weapons) - room))
        rows = [self._row(number, width) for number in range(len(self._weapons))[first : first + room]]
        return [self.heading("", width), *rows, *[[]] * (room - len(rows)), *self._detail(width)]

    def _row(self, number: int, width: int) -> Line:
        index, battery, _ = self._weapons[number]
        chosen, weapon = number == self._cursor, short_weapon(self.battle.cards[index].weapons, battery, width)
        shot = self._shots.get((index, battery))
        aim = styled("→", self.name(shot.aim.target)) if shot else styled((" holds fire", "muted"))
        rest, name = styled((f" {weapon}" if weapon else "", "muted"), aim), self.name(index)
        # Her name is given in full below, so here her letter can stand for it.
        firer = name if width_of(name + rest) < odds_table(width).label_width else [(self.letters[index], name[0][1])]
        label = styled(("▸" if chosen else " ", "accent"), firer, rest)
        line = self.row(label, [shot], width) if shot else fit(label, width)
        return tinted(line, "cursor" if chosen else "")

    def _detail(self, width: int) -> list[Line]:
        assert self.ship is not None
        if not (shot := self._shot):
            return [styled(self.name(self.ship), (": ← and → pick a target.", "muted"))]
        target, odds = shot.aim.target, odds_of(shot.attack)
        card, lost = self.battle.cards[target], self.position.ships[target].lost
        if self.battle.hits_the_hull(shot.aim):
            chances = f"finishes her {percent(at_least(odds, card.hull_left(lost)))}"
        elif (most := max(map(int, shot.attack.odds()))) < A_HEAVY_HIT:
            chances = f"{most} at most"
        else:
            chances = f"{A_HEAVY_HIT} or more {percent(at_least(odds, A_HEAVY_HIT))}"
        who = styled(self.name(self.ship), " at ", self.name(target))
        distance = f"{show_distance(shot.sight.range // 10 * 10)} {self.battle.waters.unit}"
        who = spread(who, (distance, "muted"), width) if width_of(who) + len(distance) < width else who
        return [who, spread(capital(str(shot.attack)), (chances, "bold"), width)]

    def keys(self) -> list[Key]:
        several = "select" if len(self._weapons) > 1 else ""
        return [
            Key(LEFT, "target", lambda: self._retarget(-1)),
            Key(RIGHT, "target", lambda: self._retarget(1), "Another target, or hold fire"),
            Key(UP, several, lambda: self._select(self._cursor - 1)),
            Key(f"{DOWN} space", several, lambda: self._select(self._cursor + 1), "Another ship or battery"),
        ]

    def _select(self, cursor: int) -> None:
        self._cursor = cursor % len(self._weapons)
        self.ship = self._weapons[self._cursor][0]

    def _retarget(self, by: int) -> None:
        gunnery = Gunnery(self.battle, self.position)
        clear = sorted(
            filter(gunnery.is_clear, gunnery.prospects(*self._weapons[self._cursor])), key=lambda p: p.sight.range
        )
        targets = [*(prospect.aim.target for prospect in clear), None]
        self._aim_at(targets[(targets.index(self._shot.aim.target if self._shot else None) + by) % len(targets)])

    def _aim_at(self, target: int | None) -> None:
        index, battery, _ = self._weapons[self._cursor]
        others = [aim for aim in self.choice.aims if aim[:2] != (index, battery)]
        fire = Fire(tuple(sorted(others if target is None else [*others, Aim(index, battery, target)])))
        judge_fire(self.battle, self.position, fire)
        self.propose(fire)

    def point_at(self, point: Point, ship: int | None) -> None:
        if ship is not None and self.battle.sides[ship] != self.position.side:
            self._aim_at(ship)
        else:
            self._select(next((n for n, weapon in enumerate(self._weapons) if weapon[0] == ship), self._cursor))
