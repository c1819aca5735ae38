"""What the panes of the 3 x 3 game share, and the one that picks from a short list."""

from collections.abc import Sequence
from random import Random

from campaign.core.odds import mean
from campaign.rules.games.ironclad.battle import IroncladBattle
from campaign.rules.games.ironclad.commander import outlook, policy
from campaign.rules.games.ironclad.commander.outlook import Prospect
from campaign.rules.games.ironclad.model.position import Choice, Position, Ship
from campaign.tui.boards.interface import DecisionPane
from campaign.tui.toolkit.keys import DOWN, LEFT, RIGHT, UP, Key
from campaign.tui.toolkit.styled_text import Line, StyledText, columns, styled, tinted, wrap
from campaign.tui.toolkit.words import percent


class IroncladPane(DecisionPane):
    def __init__(self, battle: IroncladBattle, position: Position) -> None:
        self.battle, self.scene, self.position = battle, battle.scene, position
        self.waiting = [index for index in position.waiting if self.scene.sides[index] == position.side]
        self.propose(policy.quick_choice(self.scene, position, Random(0)))

    def propose(self, choice: Choice) -> None:
        self.choice, self.ship = choice, getattr(choice, "ship", None)

    def status(self) -> str:
        more = f", {len(self.waiting)} ships" if len(self.waiting) > 1 else ""
        return f"{self.scene.setup.sides[self.position.side].name} to {self.verb}{more}"

    def keys(self) -> list[Key]:
        return [Key("space", "next ship", self._next_ship, "Another ship first")] if len(self.waiting) > 1 else []

    def _next_ship(self) -> None:
        assert self.ship is not None
        following = self.waiting[(self.waiting.index(self.ship) + 1) % len(self.waiting)]
        self.propose(policy.ship_choice(self.scene, self.position, following, Random(0)))

    def odds_heading(self, width: int) -> Line:
        return tinted(_odds_columns(["", "Dice", "Hit", "Avg", "Crit"], width), "muted")

    def odds_row(self, label: StyledText, attacks: Sequence[Prospect], ships: Sequence[Ship], width: int) -> Line:
        """Some attacks on one ship. Crit is the chance that they make her critical, or sink her if she is."""
        needs = {attack.need for attack in attacks}
        crisis = outlook.chance_of_crisis(self.scene, ships, attacks[0].target, attacks)
        figures = [
            str(sum(attack.dice for attack in attacks)),
            f"{min(needs)}+" if len(needs) == 1 else "",
            f"{sum(mean(attack.odds) for attack in attacks):.1f}",
            percent(crisis),
        ]
        return _odds_columns([label, *figures], width)

    def threat_rows(self, ships: Sequence[Ship], width: int, room: int) -> list[Line]:
        """Each enemy's fire at the ship in hand if there is room, and the total."""
        assert self.ship is not None
        threats = outlook.threats(self.scene, ships, self.ship)
        firers = list(dict.fromkeys(threat.firer for threat in threats))
        rows = [
            self.odds_row(
                (f"{self.scene.names[firer]} at you", "warn"), [t for t in threats if t.firer == firer], ships, width
            )
            for firer in firers
        ]
        if len(firers) > 1:
            total = self.odds_row((f"All {len(firers)} at you", "warn"), threats, ships, width)
            return [*rows, total] if len(rows) < room else [total]
        return rows or [[("No enemy gun bears on her.", "muted")]]


def _odds_columns(cells: Sequence[StyledText], width: int) -> Line:
    return columns(cells, [min(40, width - 18), -4, -3, -3, -4])


class ListPane(IroncladPane):
    """Who moves first, or which guns are lost."""

    verb = "choose"

    def __init__(self, battle: IroncladBattle, position: Position) -> None:
        super().__init__(battle, position)
        self._options = list(battle.options(position))
        self._initiative = position.phase == "initiative"
        self.topic = "A turn" if self._initiative else "Critical point"

    def titles(self) -> tuple[str, str]:
        side = self.scene.setup.sides[self.position.side].name
        return f"{side} has the initiative" if self._initiative else "Critical hit: two gun dice are lost", ""

    def draw(self, width: int, height: int) -> list[Line]:
        at = self._options.index(self.choice)
        first = max(0, min(at - height // 2, len(self._options) - height))
        lines = [
            styled(("▸", "accent"), (text, "bold")) if option == self.choice else styled(" ", text)
            for option in self._options[first : first + height]
            for text in [self.battle.describe(self.position, option).split(" loses ")[-1]]
        ]
        hint = "The side that moves last sees where the enemy lies, and can pick its shot for next turn."
        return lines + ([[], *wrap((hint, "muted"), width)] if self._initiative else [])

    def keys(self) -> list[Key]:
        return [
            Key(f"{UP} {LEFT}", "select", lambda: self._step(-1)),
            Key(f"{DOWN} {RIGHT}", "select", lambda: self._step(1)),
        ]

    def _step(self, by: int) -> None:
        self.propose(self._options[(self._options.index(self.choice) + by) % len(self._options)])
