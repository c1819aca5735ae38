"""What the panes of a fleet action share."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from campaign.rules.shared.fleet.attack import mean_of
from campaign.rules.shared.fleet.battle import AnyFleetBattle
from campaign.rules.shared.fleet.firing import Gunnery, Prospect
from campaign.rules.shared.fleet.position import Position, Ship, line_of, show_distance
from campaign.tui.boards.fleet.picture import Highlights
from campaign.tui.boards.fleet.viewport import Point
from campaign.tui.boards.interface import DecisionPane
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.styled_text import Line, StyledText, columns, side_role, spread, styled, tinted


class FleetPane(DecisionPane):
    def __init__(self, battle: AnyFleetBattle, position: Position[Any], letters: Sequence[str]) -> None:
        self.battle, self.position, self.letters = battle, position, letters
        self.side = battle.setup.sides[position.side].name
        self.propose(battle.quick_choice(position, Random(0)))

    def status(self) -> str:
        return f"{self.side} to {self.verb}"

    def highlights(self) -> Highlights:
        return Highlights(self.ship)

    def point_at(self, point: Point, ship: int | None) -> None:
        """The mouse, on the sea or on a ship."""

    def name(self, index: int) -> Line:
        return [(self.battle.names[index], side_role(self.battle.sides[index]))]

    def heading(self, width: int) -> Line:
        return tinted(_columns(["", "Range", "Attack", "Avg"], width), "muted")

    def row(self, label: StyledText, prospect: Prospect, width: int) -> Line:
        distance = show_distance(prospect.sight.range if width > 50 else prospect.sight.range // 10 * 10)
        return _columns([label, distance, str(prospect.attack), f"{mean_of(prospect.attack):.1f}"], width)


def _columns(cells: Sequence[StyledText], width: int) -> Line:
    figures = [-6, -11, -4] if width > 50 else [-5, -9, -3]
    return columns(cells, [min(36, width + sum(figures) - 3), *figures])


class Move(Protocol):
    @property
    def ship(self) -> int: ...


MoveT = TypeVar("MoveT", bound=Move)


class MovePane(FleetPane, Generic[MoveT]):
    """An order to move, with the fire that it would give and draw."""

    verb = "move"
    topic = "Movement"
    ship: int
    suggested = True

    def propose(self, choice: MoveT) -> None:
        self.steer(choice)
        self.suggested = True

    def steer(self, choice: MoveT) -> None:
        self.tracks = self.plot(choice)
        self.choice, self.ship, self.suggested = choice, choice.ship, False
        self.has_more = len(self.tracks) < len(self.position.waiting)

    @abstractmethod
    def plot(self, choice: MoveT) -> dict[int, Sequence[Ship]]:
        """The track of each ship that it moves. Raises `Illegal`."""

    @abstractmethod
    def helm(self, width: int) -> list[Line]:
        """The order as it stands, and anything to beware of."""

    @property
    def leaders(self) -> list[int]:
        return [line[0] for line in self.position.divisions if line[0] in self.position.waiting]

    def status(self) -> str:
        return super().status() + (f", {len(self.leaders)} to go" if len(self.leaders) > 1 else "")

    def highlights(self) -> Highlights:
        return Highlights(self.ship, list(self.tracks.values()))

    def take_up(self, ship: int) -> None:
        self.propose(self.battle.waters.best_order(self.position, ship, Random(0)))

    def keys(self) -> list[Key]:
        leaders = self.leaders
        if len(leaders) == 1:
            return []
        following = leaders[(leaders.index(line_of(self.position, self.ship)[0]) + 1) % len(leaders)]
        return [Key("space", "next", lambda: self.take_up(following), "Order another first")]

    @property
    def moved(self) -> Position[Any]:
        ships = (self.tracks[n][-1] if n in self.tracks else ship for n, ship in enumerate(self.position.ships))
        return self.position._replace(ships=tuple(ships))

    def draw(self, width: int, height: int) -> list[Line]:
        battle, helm, gunnery = self.battle, self.helm(width), Gunnery(self.battle, self.moved)
        if battle.waters.edge_crossed(self.tracks[self.ship][-1]):
            return [*helm, [("She leaves, and does not come back.", "warn")]]
        if strays := [n for n, track in self.tracks.items() if battle.waters.edge_crossed(track[-1])]:
            helm.append([(f"{battle.names[strays[0]]} would leave the battle.", "warn")])
        enemies, weapons = gunnery.in_reach(self.ship), battle.cards[self.ship].weapons
        shots = [shot for battery in range(len(weapons)) if (shot := gunnery.best(self.ship, battery, enemies))]
        rows = [
            self.row(
                styled(
                    (f"{short_weapon(weapons, shot.aim.battery, width) or 'guns'}→", "muted"),
                    self.name(shot.aim.target),
                ),
                shot,
                width,
            )
            for shot in shots
        ]
        lines = [self.heading(width), *rows] if rows else [[("None of her guns bears on an enemy.", "muted")]]
        threats = gunnery.threats_to(self.ship)
        firers = len({threat.aim.ship for threat in threats})
        who = battle.names[threats[0].aim.ship] + " bears" if firers == 1 else f"{firers or 'No'} enemies bear"
        total = f"{sum(mean_of(threat.attack) for threat in threats):.1f}" if threats else ""
        danger = spread((f"{who} on her", "warn" if threats else "muted"), total, min(width, 60))
        later = battle.enemy_moves_before_fire(self.position)
        hint = "They move before she fires." if later else "They do not move before she fires."
        return [*helm, *lines[: max(1, height - len(helm) - 1)], danger, [(hint, "muted")]][:height]


def short_weapon(weapons: Sequence[str], battery: int, width: int) -> str:
    """Nothing, for a ship that has only the one."""
    name = weapons[battery] if len(weapons) > 1 else ""
    return (
        name
        if width > 50
        else {"starboard": "stbd", "secondary": "2nd", "tertiary": "3rd", "torpedoes": "torp"}.get(name, name)
    )
