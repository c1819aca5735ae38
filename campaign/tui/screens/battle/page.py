"""One engagement: fought if it is open, and replayed if it is over."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from campaign.ai.battle_players import DEFAULT_LEVEL
from campaign.core.dice import NeedDice
from campaign.core.errors import Unknown
from campaign.core.ledger import HULL
from campaign.play.fights import Fight
from campaign.rules.setup import letters_for
from campaign.service.battle import battles
from campaign.theatre.model.records import PERSON
from campaign.tui.boards.interface import AnyBoard, DecisionPane
from campaign.tui.boards.registry import board_for
from campaign.tui.screens.battle.board_panel import BoardPanel
from campaign.tui.screens.battle.chances import show_chances
from campaign.tui.screens.battle.common_panes import Replay, Waiting, briefing
from campaign.tui.screens.battle.forces import Forces, ForcesPanel
from campaign.tui.screens.battle.log import Log
from campaign.tui.screens.battle.own_dice import ask_for_dice
from campaign.tui.screens.battle.starting import change_players
from campaign.tui.screens.club.exporting import export
from campaign.tui.screens.club.results import type_result
from campaign.tui.screens.shared.notes import write_note
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.shell import is_cancelled
from campaign.tui.toolkit.styled_text import Line, wrap

TALL = 32


class BattlePage(Page):
    fight: Fight
    board: AnyBoard
    pane: DecisionPane
    position: object

    def __init__(self, game: Game, engagement: int, step: int = 0) -> None:
        super().__init__(game)
        self._number, self._first_step = engagement, step
        self._played: Fight | None = None
        self._steps_seen: int | None = None
        self._unseen_dice = False
        self._picture, self._log = BoardPanel(), Log()
        self._pane = Panel(lambda width, height: self.pane.draw(width, height), id="decision", classes="box padded")
        self._forces = ForcesPanel(self._draw_forces)
        self._guide = Panel(lambda width, _: wrap(self._lesson, width), id="guide", classes="box padded snug")
        self._guide.entitle("Guide", "g dismisses it")
        self.panels = self._picture, self._pane, self._forces, self._guide, self._log
        self._board_type = board_for(game.view.definition.rules)
        self._letters: list[str] = []
        self.selectable = (self._pane, self._forces, self._log) if self._board_type.crowded else (self._pane, self._log)
        self.set_class(self._board_type.crowded, "-crowded")

    def compose(self) -> ComposeResult:
        below, beside = ([], [self._pane]) if self._board_type.crowded else ([self._pane], [])
        with Horizontal():
            yield Vertical(self._picture, *below, id="board-column")
            yield Vertical(*beside, self._forces, self._guide, self._log, classes="column")

    @property
    def is_live(self) -> bool:
        return self._number in self.game.view.engagements

    def load(self) -> bool:
        try:
            fight = self.fight = self._played or battles.load(self.game.session, self._number)
        except Unknown:
            return False
        players, setup = fight.engagement.players, fight.battle.setup
        # The board is kept from move to move, and with it how the player has set the view.
        if (letters := letters_for(setup, int(players[1] == PERSON != players[0]))) != self._letters:
            self._letters, self.board = letters, self._board_type(fight.battle, letters)
            self._forces.count = len(letters)
        self._picture.entitle(fight.engagement.title)
        if not self.is_live:
            self.pane = Replay(fight, len(fight.steps) if self._played else self._first_step, self._replay)
            self._replay()
        else:
            self.pane = (
                self.board.pane(fight.position) if fight.awaits_person else Waiting(fight, self.board.first_words)
            )
            self._show(len(fight.steps), self._steps_seen if self._played else None)
        self._lesson = self.board.lesson(fight.position) if fight.engagement.guided and self.is_live else ""
        self._guide.display = bool(self._lesson)
        self._played = None
        return True

    def _replay(self) -> None:
        assert isinstance(self.pane, Replay)
        self._first_step = self.pane.step
        self._show(self.pane.step, self.pane.step - 1)

    def _show(self, step: int, fresh_from: int | None) -> None:
        fight, steps = self.fight, self.fight.steps[:step]
        setup = fight.battle.setup
        self.position = steps[-1].position if steps else fight.battle.opening()
        fresh = [] if fresh_from is None else [event for s in steps[fresh_from:] for event in s.events]
        self._unseen_dice = any(event.attacker is not None for event in fresh)
        lost = [0] * len(setup.ships)
        for event in fresh:
            if event.ship is not None and event.part == HULL:
                lost[event.ship] -= event.change
        self._picture.present(self.board, self.pane, steps, fresh_from)
        standings, scores = (
            fight.battle.standings(self.position),
            [fight.battle.score(self.position, n) for n in (0, 1)],
        )
        self._sides = Forces(self.game.view.rules, fight.engagement, self.board.letters, standings, lost, scores)
        self._log.show(setup, [event for s in steps for event in s.events], len(fresh), partial(briefing, fight))
        self._log.entitle("Dice" if any(s.events for s in steps) else "Briefing")

    def _draw_forces(self, width: int, height: int) -> list[Line]:
        if self.board.crowded:
            inspected = self.board.inspected
            return self._sides.draw_some(self.pane.ship if inspected is None else inspected, width, height)
        room = self.app.size.height
        lines = self._sides.draw(self.pane.ship, width, room // 2 - 4 if self.fight.steps else room // 2 - 5)
        # On a small screen the guide takes the place of her card.
        return lines[: len(self.board.letters) + 2] if self._lesson and room < TALL else lines

    def before_painting(self) -> None:
        self._pane.entitle(*self.pane.titles())
        if self.board.crowded:
            inspecting = self.active is self._forces
            self.board.inspected = self._forces.cursor if inspecting else None
            self._forces.entitle("Ships", "" if inspecting else "Tab, to look at any")
            self._log.set_class(inspecting, "-aside")
            self._forces.set_class(self.active is self._log, "-aside")
            if not inspecting:
                self._forces.cursor = self.pane.ship or 0

    def status(self) -> str:
        return f"Turn {self.fight.battle.turn(self.position)}/{self.board.last_turn} · {self.pane.status()}"

    def topic(self) -> str:
        return self.pane.topic

    def own_keys(self) -> list[Key]:
        game, engagement = self.game, self.fight.engagement
        keys = self.pane.keys() if self.active is self._pane else []
        note = partial(write_note, game, engagement.title, None, engagement.id)
        keys.append(Key("n", "", note, "Write a note on this battle"))
        keys.append(
            Key(
                "x",
                "" if self.is_live else "export",
                partial(export, game, None, engagement),
                "Export this battle's report",
            )
        )
        if not self.is_live:
            return [
                *keys,
                *self._picture.view_keys(),
                Key("r", "review", partial(game.review, engagement), "The before-and-after review"),
            ]
        chances = partial(show_chances, game.shell, self.fight.battle.setup, self.position)
        dismiss = partial(battles.dismiss_guide, game.session, self._number)
        suggest = [Key("s", "suggest", self._suggest, "Suggest a choice")] if self.fight.awaits_person else []
        rest = Key(
            "a",
            "all",
            lambda: self._play(self.pane.choice, and_the_rest=True),
            "Take this, and the suggestions for all the rest",
        )
        return [
            Key("enter", self.pane.verb, lambda: self._play(self.pane.choice), repeats=not self._unseen_dice),
            rest._replace(label="all" if self.pane.has_more else "", repeats=not self._unseen_dice),
            *keys,
            *self._picture.view_keys(),
            *suggest,
            Key("c", "" if self.fight.steps else "chances", chances, "What are my chances?"),
            *([Key("g", "", dismiss, "Dismiss the guide")] if engagement.guided else ()),
            Key("u", "undo", game.undo, "Undo the last action"),
            Key("f", "finish", lambda: self._play(None, to_the_end=True), "Let the computer finish the battle"),
            Key("t", "table result", partial(type_result, game), "Type in the result, if it was fought on a table"),
            Key("p", "players", partial(change_players, game, engagement), "Change who plays, or use your own dice"),
            *(
                ()
                if game.view.is_charted
                else [Key("", "", self._call_off, "Call off this battle, as if it had never been")]
            ),
        ]

    def _suggest(self) -> None:
        fight, pane = self.fight, self.pane

        def show(choice: object) -> None:
            pane.propose(choice)
            self.game.say(
                f"{fight.battle.describe(fight.position, choice)}: {fight.battle.explain(fight.position, choice)}."
            )

        self.game.shell.work("Thinking", lambda: fight.computer_choice(DEFAULT_LEVEL), show)

    def _play(self, choice: object, to_the_end: bool = False, and_the_rest: bool = False) -> None:
        self._work_on(battles.Play(self.game.session, self.fight, choice, to_the_end, and_the_rest))

    def _work_on(self, play: battles.Play, dice: list[int] | None = None) -> None:
        if dice:
            play.give(dice)
        shell = self.game.shell
        shell.work("The computer is thinking", lambda: play.work(is_cancelled), partial(self._worked, play))

    def _worked(self, play: battles.Play, need: NeedDice | None) -> None:
        if need:
            self.game.open(ask_for_dice(self.fight.battle.setup, need, play.typed), partial(self._work_on, play))
            return
        self._steps_seen, self._played = len(self.fight.steps), play.commit()
        if self._played.engagement.result:
            self.game.review(self._played.engagement)

    def _call_off(self) -> None:
        battles.call_off(self.game.session, self._number)
        self.game.say("The battle is called off, and nothing in it counts. Press u to undo.")
