"""An engagement under way: carrying out a choice, and the computer's replies to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from campaign.ai.battle_players import BATTLE_PLAYERS, QUICK_LEVEL, choose
from campaign.core.dice import Dice, SeededDice, TypedDice
from campaign.rules.battle import Decision, Event
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import AnyBattle, battle_for, battle_rules
from campaign.theatre.battles.engagements import battle_key, conclude, entries_from
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import PERSON, BattleStep, Engagement
from campaign.theatre.model.world import World


@dataclass(frozen=True)
class Fight:
    engagement: Engagement
    battle: AnyBattle
    steps: tuple[BattleStep, ...]
    key: tuple[object, ...]
    resolute: bool = False
    """A person's stand-in is to fight as he chose to, and not to be as careful of his ships as an admiral is."""

    @classmethod
    def of(cls, world: World, engagement: Engagement, steps: Sequence[BattleStep] = ()) -> "Fight":
        return cls(engagement, battle_for(world.rules, engagement.setup), tuple(steps), battle_key(world, engagement))

    @cached_property
    def position(self) -> Any:
        return self.steps[-1].position if self.steps else self.battle.opening()

    @property
    def decision(self) -> Decision | None:
        return None if self.engagement.result else self.battle.decision(self.position)

    @property
    def awaits_person(self) -> bool:
        decision = self.decision
        return decision is not None and not decision.routine and self.engagement.players[decision.side] == PERSON

    @property
    def is_quiet(self) -> bool:
        """What is to be decided is no matter of guns or of damage."""
        return self.decision is not None and self.decision.kind in ("begin", "initiative", "move")

    @property
    def last_order(self) -> int:
        """How many steps came before the last that a person chose. With nobody playing, before the last of all."""
        for count in range(len(self.steps) - 1, 0, -1):
            decision = self.battle.decision(self.steps[count - 1].position)
            if PERSON not in self.engagement.players or (decision and self.engagement.players[decision.side] == PERSON):
                return count
        return 0

    @property
    def events(self) -> list[Event]:
        return [event for step in self.steps for event in step.events]

    def dice(self, typed: Sequence[int] | None = None) -> Dice:
        seeded = SeededDice(*self.key)
        return seeded if typed is None else TypedDice(typed, spare=seeded)

    def suggestion(self) -> Any:
        """The choice that is preselected for a person."""
        return self.battle.quick_choice(self.position, Random(0))

    def computer_choice(self, stand_in: str | None = None) -> Any:
        """The choice of whoever is to decide. A person's stand-in is as strong as the opponent, and at least easy."""
        assert self.decision
        player, opponent = self.engagement.players[:: -1 if self.decision.side else 1]
        stand_in = stand_in or (opponent if opponent in ("normal", "hard") else QUICK_LEVEL)
        battle = self._without_caution() if self.resolute and player == PERSON else self.battle
        return choose(
            player if player in BATTLE_PLAYERS else stand_in, battle, self.position, self.key, len(self.steps) + 1
        )

    def _without_caution(self) -> AnyBattle:
        """The same battle, but for the errands of whoever is to decide. They guide only the computer."""
        assert self.decision
        setup, side = self.engagement.setup, self.decision.side
        ships = tuple(replace(s, errand="fight") if (s.side, s.errand) == (side, "careful") else s for s in setup.ships)
        return (
            self.battle
            if ships == setup.ships
            else battle_rules(rule_set(setup.rules)).begin(replace(setup, ships=ships))
        )

    def after(self, choice: object, dice: Dice) -> "Fight":
        position, events = self.battle.apply(self.position, choice, dice)
        words = self.battle.describe(self.position, choice)
        step = BattleStep(self.engagement.id, len(self.steps) + 1, words, position, events)
        return replace(self, steps=(*self.steps, step))

    def replies(self, dice: Dice, to_the_end: bool = False) -> Iterator["Fight"]:
        """Each step that the computer takes until a person must decide, or for one turn if none is playing."""
        fight, watched = self, PERSON not in self.engagement.players
        while decision := fight.decision:
            turn_is_over = watched and decision.turn > self.battle.turn(self.position)
            if not to_the_end and (fight.awaits_person or turn_is_over):
                return
            fight = fight.after(fight.computer_choice(), dice)
            yield fight

    def fought_out(self) -> "Fight":
        *_, last = self, *self.replies(self.dice(), True)
        return last

    def enter_in(self, draft: Draft, saved_steps: int = 0) -> "Fight":
        """Write the steps that are new and, if the battle is over, its result."""
        draft.written += self.steps[saved_steps:]
        if not (verdict := self.battle.verdict(self.position)):
            return self
        entries, standings = entries_from(self.engagement, self.steps), self.battle.standings(self.position)
        ended = conclude(draft, self.engagement, entries, standings, verdict)
        if draft.world.is_charted:
            # A battle with no chart opens without the rules of meetings at sea.
            from campaign.theatre.turn.meetings.aftermath import after_battle

            after_battle(draft, ended)
        return replace(self, engagement=ended)
