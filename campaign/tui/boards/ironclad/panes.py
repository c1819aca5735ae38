"""What the panes of the 3 x 3 game share, and the one that picks from a short list."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from campaign.core.names import listed
from campaign.core.odds import together
from campaign.rules.games.ironclad.battle import IroncladBattle
from campaign.rules.games.ironclad.commander import arcs, outlook, policy
from campaign.rules.games.ironclad.commander.outlook import Prospect
from campaign.rules.games.ironclad.model.options import EDGES
from campaign.rules.games.ironclad.model.position import Choice, LoseGuns, MoveFirst, Position, Ship
from campaign.rules.games.ironclad.model.scene import LIGHT_RULES
from campaign.rules.narration.words import mounting, ship_name
from campaign.tui.boards.interface import DecisionPane
from campaign.tui.boards.odds_table import OddsTable
from campaign.tui.toolkit.keys import DOWN, LEFT, RIGHT, UP, Key
from campaign.tui.toolkit.styled_text import Line, StyledText, styled, wrap
from campaign.tui.toolkit.words import capital, percent


class IroncladPane(DecisionPane):
    def __init__(self, battle: IroncladBattle, position: Position) -> None:
        self.battle, self.scene, self.position = battle, battle.scene, position
        self.waiting = [index for index in position.waiting if self.scene.sides[index] == position.side]
        self.suggest(policy.quick_choice(self.scene, position, Random(0)))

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
        self.suggest(policy.ship_choice(self.scene, self.position, following, Random(0)))

    def odds_heading(self, label: str, width: int) -> Line:
        return _table(width).heading(label)

    def odds_row(self, label: StyledText, attacks: Sequence[Prospect], ships: Sequence[Ship], width: int) -> Line:
        """Some attacks on one ship, with the chance that they make her critical, or sink her if she is."""
        crisis = outlook.chance_of_crisis(self.scene, ships, attacks[0].target, attacks)
        dice = sum(attack.dice for attack in attacks)
        return _table(width).row(label, together(attack.odds for attack in attacks), str(dice), percent(crisis))

    def exchange_rows(self, attacks: Sequence[Prospect], ships: Sequence[Ship], width: int, room: int) -> list[Line]:
        """A row for each ship's fire at each target or, where those would not fit, for each target."""
        setup, groups = self.scene.setup, dict[object, list[Prospect]]()
        in_full = len({(attack.firer, attack.target) for attack in attacks}) <= room
        for attack in attacks:
            groups.setdefault((attack.firer, attack.target) if in_full else attack.target, []).append(attack)
        rows = []
        for group in groups.values():
            firers = {attack.firer for attack in group}
            who = ship_name(setup, *firers) if len(firers) == 1 else [(f"{len(firers)} ships", "warn")]
            rows.append(self.odds_row(styled(who, "→", ship_name(setup, group[0].target)), group, ships, width))
        return rows

    def our_ships(self) -> list[int]:
        """The one in hand is first."""
        return sorted(self.scene.fleets[self.position.side], key=lambda index: index != self.ship)

    def threats(self, ships: Sequence[Ship]) -> list[Prospect]:
        return [threat for index in self.our_ships() for threat in outlook.threats(self.scene, ships, index)]

    def threat_rows(self, ships: Sequence[Ship], width: int, room: int) -> list[Line]:
        return self.exchange_rows(self.threats(ships), ships, width, room) or [[("No enemy gun bears.", "muted")]]

    def edge_lines(self, attacks: Sequence[Prospect], width: int) -> list[Line]:
        """The options that are in those odds, for each ship that they help."""
        edges: dict[int, dict[str, None]] = {}
        for attack in attacks:
            edges.setdefault(attack.firer, {}).update(dict.fromkeys(attack.edges))
        lines = []
        for firer, options in edges.items():
            name, tone = self.scene.names[firer], "good" if self.scene.sides[firer] == self.position.side else "warn"
            words = ", ".join(f"{EDGES[option].name} ({EDGES[option].effect})" for option in options)
            if len(name) + 2 + len(words) > width:
                words = ", ".join(EDGES[option].name for option in options)
            lines += wrap(styled(ship_name(self.scene.setup, firer), ": ", (words, tone)), width) if options else []
        return lines

    def idle_guns(self, ships: Sequence[Ship]) -> Iterator[str]:
        """Why guns have no target: those of the ship in hand, and then her friends that are silent."""
        scene, index = self.scene, self.ship
        assert index is not None
        yield from filter(None, [LIGHT_RULES[scene.ground.light]])
        if reason := arcs.why_no_fire(scene, ships, index):
            yield f"No shot: {reason}."
        for why, idle in () if reason else arcs.idle_batteries(scene, ships, index).items():
            guns = f"{capital(listed(mounting(scene.cards[index].battery_names[b]) for b in idle))} cannot fire"
            yield f"{'No gun bears' if len(idle) == sum(map(bool, ships[index].guns)) else guns}: {why}."
        for friend in scene.friends[index]:
            why = arcs.why_silent(scene, ships, friend)
            if any(ships[friend].guns) and why not in ("", arcs.NO_ENEMY, arcs.AWAY):
                yield f"{scene.names[friend]} has no shot: {why}."


def shared_out(room: int, *groups: list[Line]) -> list[Line]:
    """The groups in order. If they do not all fit, each has its first line before any has a second."""
    ranked = sorted((n, number) for number, group in enumerate(groups) for n in range(len(group)))
    kept = set(ranked[: max(1, room)])
    return [line for number, group in enumerate(groups) for n, line in enumerate(group) if (n, number) in kept]


def with_notes(lines: list[Line], notes: Iterable[str], width: int, height: int) -> list[Line]:
    """With each note that there is room for."""
    for note in notes:
        if len(lines) + len(more := wrap((note, "muted"), width)) <= height:
            lines = lines + more
    return lines


def _table(width: int) -> OddsTable:
    return OddsTable(width, "Dice", "Critical")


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
        return f"Initiative: {side}" if self._initiative else "Choose the guns she loses", ""

    def draw(self, width: int, height: int) -> list[Line]:
        at = self._options.index(self.choice)
        first = max(0, min(at - height // 2, len(self._options) - height))
        lines = [
            styled(("▸", "accent"), (text, "bold")) if option == self.choice else styled(" ", text)
            for option in self._options[first : first + height]
            for text in [self._words(option)]
        ]
        hint = "The side that moves last sees where the enemy lies, and can pick its shot for next turn."
        return lines + (wrap((hint, "muted"), width) if self._initiative else [])

    def _words(self, option: Choice) -> str:
        if isinstance(option, MoveFirst):
            return "Move first" if option.side == self.position.side else "Make them move first"
        assert isinstance(option, LoseGuns)
        names, lost = self.scene.cards[option.ship].battery_names, Counter(option.batteries)
        return listed(f"{count} {mounting(names[battery])}" for battery, count in lost.items())

    def keys(self) -> list[Key]:
        return [
            Key(f"{UP} {LEFT}", "select", lambda: self._step(-1)),
            Key(f"{DOWN} {RIGHT}", "select", lambda: self._step(1)),
        ]

    def _step(self, by: int) -> None:
        self.propose(self._options[(self._options.index(self.choice) + by) % len(self._options)])
