"""Valuing each pair of berths, once for all hulls together. Critical hits and wounds are left out."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from campaign.core.odds import Odds, one_of
from campaign.rules.games.ironclad.combat.odds import blow_odds
from campaign.rules.games.ironclad.commander import policy
from campaign.rules.games.ironclad.commander.duel.berths import CENTRE, THEM, US, Berth, Berths, Step, Waters
from campaign.rules.games.ironclad.commander.duel.hulls import Chances, Hulls, average, compact, mixed
from campaign.rules.games.ironclad.commander.estimate import estimate
from campaign.rules.games.ironclad.model.board import SQUARES
from campaign.rules.games.ironclad.model.position import Choice, MoveFirst, Position, Ship
from campaign.rules.games.ironclad.model.scene import Scene
from campaign.rules.games.ironclad.moves.escape import MOST_ZONE_ENTRIES
from campaign.rules.games.ironclad.moves.movement import is_limping
from campaign.rules.games.ironclad.turn import sailing
from campaign.rules.games.ironclad.turn.ending import reason_for_last_turn

RESPECT = 0.3
"""How often the enemy is expected to find her best move in the first turns. Otherwise she makes the obvious one."""
WARY_TURNS = 2
TURNS_FOR_THE_WORK = ((500, 5), (1200, 4), (12_000, 3))
"""How far ahead there is time to look. Play-outs do as well as a shorter look would."""
A_ZONE_ENTRY = 0.025
"""What one that is unused after the last of those turns adds to an even chance."""
A_REASON_TO_HIDE = 0.01
"""She does not drag a battle out for less."""


class Reckoning:
    """`turns` is how many salvos are yet to be worked out, and `first` that the other ship is yet to move."""

    def __init__(self, scene: Scene, ships: Sequence[Ship], pair: tuple[int, int]) -> None:
        self._scene, self._pair, self._waters = scene, pair, Waters(scene, ships, pair)
        self._hulls = Hulls(*(ships[n].hull - scene.critical_points[n] + 1 for n in pair))
        ours, theirs = (scene.setup.sides[scene.sides[n]].initiative for n in pair)
        leads = [a + ours - b - theirs for a, b in product(range(6), repeat=2)]
        self._initiative = sum(lead > 0 for lead in leads) / sum(lead != 0 for lead in leads)
        self._before_fire = cache(self._value_fire)
        self._before_reply = cache(lambda who, berths, turns: self._before_move(who, berths, turns, first=False))
        self._before_ram = cache(self._value_ram)
        self._before_last_fire = cache(self._value_last_fire)
        self._in_the_long_run = cache(self._value_long_run)
        self.turns = next((turns for most, turns in TURNS_FOR_THE_WORK if self._work() <= most), 0)

    def _work(self) -> float:
        """A measure of it, that does not depend on the clock or on what is known already."""
        work = self._hulls.rows * self._hulls.columns / len(self._waters.symmetries)
        for who in (US, THEM):
            moves = max(1, len(self._waters.steps(who, CENTRE, "N")))
            work *= moves * (1 + (self._waters.is_poor[who] + self._scene.steady_aim) / 2)
        return work

    def chances(self, position: Position) -> dict[Choice, float]:
        """Of winning, after each choice. The quick policy's favourite is first."""
        scene, waters, (index, enemy) = self._scene, self._waters, self._pair
        ours, theirs = (position.ships[n].hull - scene.critical_points[n] for n in self._pair)
        berths, cell = (
            (waters.berth_in(position, US), waters.berth_in(position, THEM)),
            ours * self._hulls.columns + theirs,
        )
        if position.phase == "initiative":
            return {
                MoveFirst(scene.sides[self._pair[who]]): self._before_move(who, berths, self.turns, first=True)[cell]
                for who in (THEM, US)
            }
        steps = waters.steps(US, berths[US], berths[THEM].place)
        scores = policy.score_moves(scene, position, index, [move for move, _ in steps])
        found: dict[Choice, float] = {}
        for _, step in sorted(zip(scores, steps, strict=True), key=lambda scored: -scored[0]):
            chance = self._after(US, step, berths[THEM], self.turns, enemy in position.waiting)[cell]
            found[step[0].choice] = chance - A_REASON_TO_HIDE * step[1].wait
        return found

    def _before_move(self, who: int, berths: Berths, turns: int, first: bool) -> Chances:
        berth, other = berths[who], berths[1 - who]
        if not (steps := self._waters.steps(who, berth, other.place)):
            rested = berth._replace(wait=max(0, berth.wait - 1))
            return self._go_on(who, (rested, other) if who == US else (other, rested), turns, first)
        if who == US:
            return compact(map(max, zip(*[self._after(who, step, other, turns, first) for step in steps], strict=True)))
        obvious = self._waters.obvious_steps(berth, other.place, other.heading)
        likely = average([self._after(who, step, other, turns, first) for step in obvious])
        if not self._is_wary(turns):
            return likely
        worst = map(min, zip(*[self._after(who, step, other, turns, first) for step in steps], strict=True))
        return mixed(RESPECT, worst, likely)

    def _is_wary(self, turns: int) -> bool:
        return turns > self.turns - WARY_TURNS

    def _after(self, who: int, step: Step, other: Berth, turns: int, first: bool) -> Chances:
        berths = self._waters.after(who, step, other)
        return (self._go_on if step[0].ram is None else self._before_ram)(who, berths, turns, first)

    def _go_on(self, who: int, berths: Berths, turns: int, first: bool) -> Chances:
        return self._before_reply(1 - who, berths, turns) if first else self._before_fire(berths, turns)

    def _value_ram(self, who: int, berths: Berths, turns: int, first: bool) -> Chances:
        """A ship that is hit loses her move, but fires her next salvo even if she is critical."""
        scene, index, target = self._scene, self._pair[who], self._pair[1 - who]
        ships = self._waters.position(US, *berths).ships
        blow = blow_odds(sailing.ram_dice(scene, index, berths[who].heading, ships[target]))
        recoil = blow_odds(sailing.recoil_dice(scene, index))
        hit = self._hulls.before(self._before_fire(berths, turns), *((blow, recoil) if who == US else (recoil, blow)))
        chance = (7 - sailing.ram_need(scene, ships, target, 1)) / 6
        return mixed(chance, hit, self._go_on(who, berths, turns, first))

    def _value_fire(self, berths: Berths, turns: int) -> Chances:
        ours, theirs = berths
        salvos = self._waters.salvo(US, ours, theirs), self._waters.salvo(THEM, theirs, ours)
        if turns == 1:
            return self._before_last_fire(*salvos, MOST_ZONE_ENTRIES - ours.zone_entries + (ours.place not in SQUARES))
        we_first, they_first = (self._before_move(who, berths, turns - 1, first=True) for who in (US, THEM))
        as_they_choose = we_first
        if self._is_wary(turns - 1):
            as_they_choose = mixed(RESPECT, map(min, we_first, they_first), we_first)
        next_turn = mixed(self._initiative, map(max, we_first, they_first), as_they_choose)
        return self._hulls.before(self._hulls.settled(next_turn), *salvos)

    def _value_last_fire(self, dealt: Odds, taken: Odds, zone_entries: int) -> Chances:
        edge = 4 * A_ZONE_ENTRY * zone_entries
        return self._hulls.before([p + edge * p * (1 - p) for p in self._in_the_long_run()], dealt, taken)

    def _value_long_run(self) -> Chances:
        """Beyond the last turn that is worked out, they are taken to trade their usual salvos."""
        around = [Berth(square) for square in SQUARES]
        usual = (one_of([self._waters.salvo(who, CENTRE, other) for other in around]) for who in (US, THEM))
        return self._hulls.in_the_long_run(*usual)


def _duellists(scene: Scene, position: Position) -> tuple[int, int] | None:
    """Ours and theirs, if the battle has come down to two ships that mean to fight it out, and nothing else matters."""
    ships = position.ships
    left = [[n for n in fleet if ships[n].status in ("fighting", "reserve")] for fleet in scene.fleets]
    if [len(fleet) for fleet in left] != [1, 1] or estimate(scene, position, 0) is None:
        return None
    if scene.mines or position.booms or reason_for_last_turn(scene, position.turn + 1, position.last_attack):
        return None
    pair = left[position.side][0], left[1 - position.side][0]
    for n in pair:
        is_hampered = scene.shoals[n] or scene.breaks_off[n] or ships[n].aground or is_limping(scene, ships[n], n)
        if is_hampered or scene.is_critical(ships, n) or policy.wants_to_leave(scene, position, n):
            return None
    return pair


def best_choice(scene: Scene, position: Position) -> Choice | None:
    """None for what cannot be worked out so."""
    if position.phase not in ("move", "initiative") or not (pair := _duellists(scene, position)):
        return None
    # As they began, but for their guns and gear, so that one reckoning serves until those are damaged.
    ships = tuple(
        Ship(CENTRE.place, 0, first.hull, now.guns, now.status, now.engine_damaged, now.steering_damaged)
        for first, now in zip(scene.opening().ships, position.ships, strict=True)
    )
    made_for, reckoning = scene.memo.get(("duel", pair), (None, None))
    if made_for != ships:
        made_for, reckoning = scene.memo["duel", pair] = ships, Reckoning(scene, ships, pair)
    chances: dict[Choice, float] = reckoning.chances(position) if reckoning.turns else {}
    return max(chances, key=lambda choice: round(chances[choice], 4), default=None)
