"""Starting, fighting and calling off engagements."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from campaign.core.dice import NeedDice
from campaign.core.errors import Illegal, Unknown
from campaign.play.fights import Fight
from campaign.rules.ruleset import arranged, battle_rules
from campaign.rules.setup import Situation
from campaign.service.session import Session
from campaign.theatre.battles import engagements
from campaign.theatre.model.records import SHARED, Engagement

Until = Literal["the next order", "the rest", "a gun bears", "the end"]
"""How far to play. `the rest` takes the suggestions for the player's other decisions of this kind in this turn."""


def start(
    session: Session, ships: Sequence[str], place: str = "", players: Mapping[str, str] = {}, own_dice: bool = False
) -> Engagement:
    """`players` says, by side, who plays this battle if it is not the side's usual player."""
    world = session.world
    if world.is_charted:
        raise Illegal("On a chart, battles come of contacts.", "Order a fleet to patrol where the enemy is.")
    setup = arranged(world.rules, engagements.line_up(world, [world.ships[ship] for ship in ships]), Situation())
    first, second = (players.get(side.id, world.sides[side.id].player) for side in setup.sides)
    with session.act(f"start {engagements.title_for(setup)}") as draft:
        engagement = replace(
            engagements.open_engagement(draft, setup, place, own_dice=own_dice), players=(first, second)
        )
        draft.put(engagement)
    return engagement


def _open(session: Session, number: int) -> Engagement:
    if number not in session.world.engagements:
        raise Illegal("That battle is over.")
    return session.world.engagements[number]


def set_players(session: Session, number: int, players: tuple[str, str], own_dice: bool) -> None:
    engagement = _open(session, number)
    view = session.view()
    for side, old, new in zip(engagement.setup.sides, engagement.players, players, strict=True):
        if new != old and not view.may_edit and view.viewer != SHARED and not view.are_allied(view.side, side.id):
            raise Illegal(f"Only the umpire can change who plays {side.name}.")
    if (players, own_dice) != (engagement.players, engagement.own_dice):
        with session.act("change who plays") as draft:
            draft.put(replace(engagement, players=players, own_dice=own_dice))


def dismiss_guide(session: Session, number: int) -> None:
    with session.act("dismiss the guide") as draft:
        draft.put(replace(_open(session, number), guided=False))


def call_off(session: Session, number: int) -> None:
    engagement = _open(session, number)
    if session.world.is_charted:
        raise Illegal(
            "The turn is waiting for this battle.", "Fight it, let the computer finish it, or type its result."
        )
    with session.act(f"call off {engagement.title}") as draft:
        engagements.call_off(draft, engagement)


def load(session: Session, number: int) -> Fight:
    """An engagement with every step so far, whether it is open or over."""
    engagement = session.world.engagements.get(number) or session.archive.engagement(number)
    if engagement is None:
        raise Unknown(f"There is no engagement {number}.")
    return Fight.of(session.world, engagement, session.archive.steps(number))


class Play:
    """One decision with the computer's replies. `work` touches no save, so any thread may run it."""

    def __init__(self, session: Session, fight: Fight, choice: object = None, until: Until = "the next order") -> None:
        self._saved_steps, self._first_decision = len(fight.steps), fight.decision
        self._fight, self._choice, self._until = replace(fight, resolute=session.world.is_charted), choice, until
        self._typed: list[int] | None = [] if fight.engagement.own_dice and until != "the end" else None
        label = "let the computer finish the battle" if until == "the end" else "let the computer move"
        if choice is not None:
            fight.battle.judge(fight.position, choice)
            label = fight.battle.describe(fight.position, choice)
        label = "play on until a gun bears" if until == "a gun bears" else label
        self._session, self._pending = session, session.begin(label)

    def work(self, cancelled: Callable[[], bool] = lambda: False) -> NeedDice | None:
        """Play as far as can be. If it returns a need, `give` the dice and call it again."""
        dice = self._fight.dice(self._typed)
        try:
            if self._choice is not None:
                self._reach(self._fight.after(self._choice, dice))
            while self._until == "the rest" and self._fight.decision == self._first_decision:
                self._reach(self._fight.after(self._fight.suggestion(), dice))
            while self._until == "a gun bears" and self._nothing_has_happened() and not cancelled():
                fight = self._fight
                self._reach(fight.after(fight.suggestion() if fight.awaits_person else fight.computer_choice(), dice))
            for fight in self._fight.replies(dice, self._until == "the end"):
                self._reach(fight)
                if cancelled():
                    break
        except NeedDice as need:
            return need
        return None

    def _nothing_has_happened(self) -> bool:
        events = (event for step in self._fight.steps[self._saved_steps :][-1:] for event in step.events)
        return self._fight.is_quiet and all(event.kind in ("move", "initiative") for event in events)

    def _reach(self, fight: Fight) -> None:
        # Dice are asked for one roll at a time, so a step that is complete has used them all.
        self._fight, self._choice = fight, None
        if self._typed:
            self._typed = []

    @property
    def typed(self) -> list[int]:
        """The dice given for the step in hand."""
        return self._typed or []

    def give(self, faces: Sequence[int]) -> None:
        self._typed = [*self.typed, *faces]

    def commit(self) -> Fight:
        _, draft, info = self._pending
        fight = self._fight.enter_in(draft, self._saved_steps)
        rolled = any(event.rolls for step in fight.steps[self._saved_steps :] for event in step.events)
        if draft.world.is_charted:
            if fight.engagement.result:
                # A resumed battle paints without the admirals.
                from campaign.play.turn_loop import run_on

                run_on(draft, steps_of=self._session.archive.steps)
            info = info._replace(reveals=rolled)
        self._session.commit(self._pending._replace(info=info))
        return fight


def finish(session: Session, number: int) -> Fight:
    """Let the computer fight the rest of an engagement."""
    battle_rules(session.world.rules)
    play = Play(session, load(session, _open(session, number).id), until="the end")
    play.work()
    return play.commit()
