"""Setting out a 3 x 3 position by hand."""

from campaign.core.dice import TypedDice
from campaign.rules.games.ironclad.battle import IroncladBattle
from campaign.rules.games.ironclad.cards.notation import read_card
from campaign.rules.games.ironclad.model.position import Begin, Fire, Move, MoveFirst
from campaign.rules.games.ironclad.model.scene import Ground, Start
from campaign.rules.setup import Combatant, Force, Setup

BLUE_WINS = [6, 1]
"""Initiative dice."""


def ship(where, damage=None, start=None, **cells):
    at, _, heading = where.partition(" ")
    card = read_card({key: str(value) for key, value in cells.items()})
    return card, Start(at, heading or "N", **(start or {})), damage or {}


class Board:
    """Blue's ships are numbered first. Blue's exit is SW and Red's is NE."""

    def __init__(self, blue=(), red=(), edition="two-roll", options=(), setup=None, **ground):
        ships = [(side, *details) for side, fleet in enumerate((blue, red)) for details in fleet]
        combatants = tuple(Combatant(f"s{n}", f"S{n}", *details) for n, details in enumerate(ships))
        sides = Force("blue", "Blue", ("SW",)), Force("red", "Red", ("NE",))
        self.battle = IroncladBattle(setup or Setup("ironclad", edition, options, sides, combatants, Ground(**ground)))
        self.position = self.battle.opening()
        self.events = []

    def __getitem__(self, index):
        return self.position.ships[index]

    def do(self, choice, dice=()):
        """Every die given must be used, and no more may be needed."""
        typed = TypedDice(dice)
        self.position, events = self.battle.apply(self.position, choice, typed)
        self.events += events
        assert not typed.left
        return self

    def begin(self, dice=()):
        return self.do(Begin(), dice)

    def to_blues_move(self):
        """On to Blue's next move, with everyone else holding fire and lying still."""
        while self.position.phase != "over" and (self.position.phase, self.position.side) != ("move", 0):
            self.pass_once()
        return self

    def pass_once(self):
        choice = self.battle.options(self.position)[0]
        if self.position.phase == "initiative":
            choice = MoveFirst(0)
        elif self.position.phase == "fire":
            choice = Fire(choice.ship, (None,) * len(choice.targets))
        self.quietly(choice)

    def quietly(self, choice):
        self.position, events = self.battle.apply(self.position, choice, QuietDice())
        self.events += events
        return self

    def steer(self, path, index=0, **how):
        return self.quietly(Move(index, path, **how)).to_blues_move()


class QuietDice:
    """Blue wins every initiative, and nothing else may be rolled."""

    def roll(self, count, purpose, turn=0, ship="", battery="", wave=0):
        assert purpose == "for initiative"
        return [6 if ship == "s0" else 1]
