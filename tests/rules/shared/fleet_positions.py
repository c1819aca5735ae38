"""Small fleet actions, laid out by hand. Blue is side 0 and moves first."""

from typing import NamedTuple

from campaign.core.dice import SeededDice, TypedDice
from campaign.rules.registry import rule_set
from campaign.rules.setup import Combatant, Force, Setup
from campaign.rules.shared.fleet.position import Aim, Begin, Fire
from campaign.rules.shared.fleet.waters import Ground, Start
from tests.helpers import LIBRARY


class Placed(NamedTuple):
    card: str | dict
    x: float | None = None
    y: float | None = None
    heading: int = 0
    fleet: str = ""
    damage: dict = {}
    under_way: bool = True


def card_of(rules, card):
    if isinstance(card, dict):
        return rules.read_card(card)
    designs = (d.card for d in LIBRARY.catalogue if d.rules == rules.name and d.name.endswith(card))
    return next(designs, None) or rules.read_card({"type": card})


class Action:
    def __init__(self, rules, blue, red, options=None, ground=None, goals=((), ()), table=None, dice=()):
        self.rules = rules = rule_set(rules)
        ships = tuple(
            Combatant(
                f"ship-{n}",
                f"Ship {n}",
                int(n >= len(blue)),
                card_of(rules, ship.card),
                Start(None if ship.x is None else (ship.x, ship.y), ship.heading, ship.under_way),
                ship.damage,
                fleet=ship.fleet,
            )
            for n, ship in enumerate([*blue, *red])
        )
        sides = Force("blue", "Blue", goals=goals[0]), Force("red", "Red", goals=goals[1])
        options = rules.usual_options if options is None else tuple(options)
        self.battle = rules.begin(Setup(rules.name, "standard", options, sides, ships, ground or Ground(), table))
        self.position, self.events = self.battle.opening(), []
        self.do(Begin(), *(dice or (1, 6) * rules.name.startswith("jutland")))

    def do(self, choice, *dice):
        typed = TypedDice(dice)
        self.position, events = self.battle.apply(self.position, choice, typed)
        assert not typed.left
        self.events += events
        return self

    def fire(self, *aims, dice=()):
        return self.do(Fire(tuple(Aim(*aim) for aim in aims)), *dice)

    def lie_still(self, *dice):
        """Until this side's moves are done."""
        side = self.position.side
        while self.position.phase == "move" and self.position.side == side:
            self.do(self.battle.options(self.position)[0], *dice * (len(self.waiting_lines) == 1))
        return self

    def wait_out(self):
        """To the end of the battle, with every ship lying still and holding her fire."""
        while self.position.phase != "over":
            choice = self.battle.options(self.position)[0] if self.position.phase == "move" else Fire(())
            self.position = self.battle.apply(self.position, choice, SeededDice(0)).position
        return self

    def scores(self):
        return [self.battle.score(self.position, side) for side in (0, 1)]

    @property
    def waiting_lines(self):
        return [line for line in self.position.divisions if line[0] in self.position.waiting]

    @property
    def asks(self):
        return self.position.phase, ("Blue", "Red")[self.position.side]

    def at(self, index):
        ship = self.position.ships[index]
        return ship.x / 100, ship.y / 100, ship.heading

    def hull(self, index):
        return self.battle.cards[index].hull_left(self.position.ships[index].lost)

    def damage(self, index):
        return self.battle.standings(self.position)[index].damage

    def status(self, index):
        return self.position.ships[index].status
