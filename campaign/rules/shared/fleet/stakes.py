"""What is to be gained by sinking each ship, for a commander who looks beyond this turn's damage."""

from typing import Any

from campaign.core.ledger import HULL
from campaign.rules.battle import Standing
from campaign.rules.shared.fleet.attack import Sight, mean_of
from campaign.rules.shared.fleet.base import FleetBase
from campaign.rules.shared.fleet.firing import OVERKILL, Gunnery, Prospect
from campaign.rules.shared.fleet.outlook import expected_damage
from campaign.rules.shared.fleet.position import UNIT, Position

TURNS_OF_THREAT = 2
"""Sinking her spares her enemies so many turns of her best fire."""
TO_MAKE_SURE = 0.2
"""The share of a ship that is fired beyond what should sink her, since the dice may fall short."""
FINISHING = 1.4
"""Where ships wear down, the most that a point of damage on a hulk is worth against one on her when she was sound."""


class Stakes:
    def __init__(self, battle: FleetBase[Any], position: Position[Any]) -> None:
        self.battle, self.position = battle, position
        ships = range(len(position.ships))
        self.staying_power = [max(1, battle.staying_power(position, index)) for index in ships]
        fighting = {index for index in ships if position.ships[index].status == "fighting"}
        self._kinds = [{battle.first_of_kind[n]: n for n in fleet if n in fighting}.values() for fleet in battle.fleets]
        """One ship of each kind that a side has left."""
        self.prizes = [self._prize(position, index) if index in fighting else 0 for index in ships]
        """The points that she would give up if sunk, and the fire that would be spared."""
        if battle.wears_down:
            self._leave_hulks_for_later(fighting)

    def _leave_hulks_for_later(self, fighting: set[int]) -> None:
        """A hulk's points will fall to whoever wins the gunnery, so they are not worth a poor shot or a bad berth."""
        pairs = zip(self.position.ships, self.battle.cards, strict=True)
        sound = self.position._replace(ships=tuple(ship._replace(lost=card.lost({})) for ship, card in pairs))
        for index in fighting:
            left = self.staying_power[index] / self.battle.staying_power(sound, index)
            self.prizes[index] = min(self.prizes[index], FINISHING * left * self._prize(sound, index))

    def _prize(self, position: Position[Any], index: int) -> float:
        battle = self.battle
        card, side = battle.cards[index], battle.sides[index]
        damage = card.damage(position.ships[index].lost)
        sunk, afloat = Standing({**damage, HULL: card.parts[0].size}, "sunk", "", False), Standing(damage, "afloat", "")
        points = battle.conceded(index, sunk) - battle.conceded(index, afloat)
        close = Sight(min(battle.reach(position, index), min(battle.bands(index), default=UNIT)) - 1, "port")
        fire = (battle.worth(n) * expected_damage(battle, position, index, n, close) for n in self._kinds[1 - side])
        turns = min(TURNS_OF_THREAT, battle.last_turn - position.turn)
        return (points + turns * max(fire, default=0)) * battle.weights[index] / battle.worth(index)

    def share(self, target: int, damage: float, on_the_hull: bool) -> float:
        """Of all that it would take to sink her."""
        hull = self.battle.cards[target].hull_left(self.position.ships[target].lost)
        return damage / (max(1, hull) if on_the_hull else self.staying_power[target])


class ConsideredGunnery(Gunnery):
    """It fires where a point of damage goes furthest towards the greatest prize."""

    def __init__(self, battle: FleetBase[Any], position: Position[object]) -> None:
        super().__init__(battle, position)
        self._stakes, self._left = Stakes(battle, position), [1.0] * len(position.ships)

    def _share(self, prospect: Prospect) -> float:
        aim = prospect.aim
        return self._stakes.share(aim.target, mean_of(prospect.attack), self.battle.hits_the_hull(aim))

    def add(self, prospect: Prospect) -> None:
        super().add(prospect)
        self._left[prospect.aim.target] -= self._share(prospect)

    def worth(self, prospect: Prospect) -> float:
        share, left = self._share(prospect), self._left[prospect.aim.target]
        return self._stakes.prizes[prospect.aim.target] * min(share, max(left + TO_MAKE_SURE, OVERKILL * share))
