"""The Python interface: read a save, or play a battle. Use it through `import campaign`."""

import os
from typing import Any

from campaign.ai.battle_players import BATTLE_PLAYERS, DEFAULT_LEVEL
from campaign.core.errors import Illegal
from campaign.core.names import find
from campaign.play.fights import Fight
from campaign.rules.registry import rule_set
from campaign.service import folders
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.service.ships import history, plain_data


class Save:
    """A save as it stood when `open_save` was called, for reading."""

    def __init__(self, session: Session, side: str | None, umpire: bool) -> None:
        self._session = session
        self._view = session.view(side, umpire)

    def roster(self) -> list[dict[str, Any]]:
        """What `campaign roster --json` prints."""
        return plain_data.roster_data(self._view)

    def history(self, ship: str) -> list[dict[str, Any]]:
        """What `campaign history --json` prints."""
        found = history.find_ship(self._view, ship)
        return plain_data.history_data(history.ship_history(self._session, self._view, found.id))


def open_save(save: str | os.PathLike[str], *, side: str | None = None, umpire: bool = False) -> Save:
    """Open a save by name or path, as its player sees it unless another view is asked for."""
    return Save(Session(folders.locate(os.fspath(save))), side, umpire)


class Battle:
    """A battle in memory, from `start_battle`. A choice is a line of text from `choices` or `suggest`."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._offered: dict[str, object] = {}
        self._skip_routine()

    @property
    def sides(self) -> list[str]:
        return [side.name for side in self._fight.battle.setup.sides]

    @property
    def to_play(self) -> str | None:
        """The side that must choose, or None when the battle is over."""
        decision = self._fight.decision
        return self.sides[decision.side] if decision else None

    @property
    def winner(self) -> str | None:
        """None for a draw, or while the battle goes on."""
        verdict = self._fight.battle.verdict(self._fight.position)
        return None if verdict is None or verdict.winner is None else self.sides[verdict.winner]

    def ships(self) -> list[dict[str, Any]]:
        """Each ship's `name`, `side`, `hull`, `fate`, `where`, and `at` and `heading` while she is on the board."""
        battle = self._fight.battle
        counters = {counter.ship: counter for counter in battle.drawing(self._fight.position).counters}
        return [
            {
                "name": ship.name,
                "side": self.sides[ship.side],
                "hull": rule_set(battle.setup.rules).hull(ship.card, standing.damage),
                "fate": standing.fate,
                "where": standing.where,
                "at": counter and (counter.x, counter.y),
                "heading": counter and counter.heading,
            }
            for n, (ship, standing) in enumerate(
                zip(battle.setup.ships, battle.standings(self._fight.position), strict=True)
            )
            for counter in [counters.get(n)]
        ]

    def choices(self) -> list[str]:
        """Some legal choices: none only when the battle is over."""
        fight = self._fight
        return [self._offer(choice) for choice in fight.battle.options(fight.position)] if fight.decision else []

    def suggest(self, level: str = DEFAULT_LEVEL) -> str:
        """The computer's choice."""
        if not self._fight.decision:
            raise Illegal("The battle is over.")
        return self._offer(self._fight.computer_choice(find(level, BATTLE_PLAYERS, "computer player")))

    def apply(self, choice: str) -> None:
        """Make a choice, and roll whatever dice follow from it."""
        if choice not in self._offered and choice not in self.choices():
            raise Illegal(f"{choice!r} is not a choice now.", "Take one from choices() or suggest().")
        self._fight = self._fight.after(self._offered[choice], self._fight.dice())
        self._offered = {}
        self._skip_routine()

    def _offer(self, choice: object) -> str:
        words = text = self._fight.battle.describe(self._fight.position, choice)
        number = 1
        while self._offered.setdefault(text, choice) != choice:
            number += 1
            text = f"{words} ({number})"
        return text

    def _skip_routine(self) -> None:
        *_, self._fight = self._fight, *self._fight.replies(self._fight.dice())


def start_battle(scenario: str | os.PathLike[str], *, seed: int | None = None, edition: str | None = None) -> Battle:
    """Start a built-in scenario, or one in a file. Nothing is saved."""
    world = new_game.found(
        library().scenario(os.fspath(scenario)), new_game.NewGameOptions(seed=seed, edition=edition)
    ).world
    (engagement,) = world.engagements.values()
    return Battle(Fight.of(world, engagement))
