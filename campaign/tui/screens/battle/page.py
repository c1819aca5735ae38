"""One engagement: fought if it is open, and replayed if it is over."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from campaign.ai.battle_players import DEFAULT_LEVEL
from campaign.core.dice import NeedDice
from campaign.core.errors import Illegal, Unknown
from campaign.core.ledger import HULL
from campaign.pictures.kinds import kinds_in
from campaign.play.fights import Fight
from campaign.rules.battle import Event
from campaign.rules.narration.reports import Narrator, Report, is_an_attack
from campaign.rules.narration.summary import turns
from campaign.rules.narration.words import spelled_out
from campaign.rules.setup import letters_for
from campaign.service.battle import battles
from campaign.theatre.model.records import PERSON
from campaign.tui.boards.interface import AnyBoard, DecisionPane
from campaign.tui.boards.registry import board_for
from campaign.tui.screens.battle.board_panel import BoardPanel
from campaign.tui.screens.battle.chances import show_chances
from campaign.tui.screens.battle.common_panes import Replay, Waiting
from campaign.tui.screens.battle.own_dice import ask_for_dice
from campaign.tui.screens.battle.panels.column import Column
from campaign.tui.screens.battle.panels.forces import Forces
from campaign.tui.screens.battle.panels.guide import Guide
from campaign.tui.screens.battle.panels.log import EveryDie
from campaign.tui.screens.battle.panels.ship_lines import ShipLines
from campaign.tui.screens.battle.panels.story import briefing
from campaign.tui.screens.battle.starting import change_players
from campaign.tui.screens.club.exporting import export
from campaign.tui.screens.club.table_pack import pack_key
from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.screens.shared.notes import write_note
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.shell import is_cancelled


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
        self._picture, self._column = BoardPanel(), Column()
        self._guide = Guide(launcher(game.shell).preferences)
        self._letters: list[str] = []
        self.panels = self._picture, *self._column.panels
        self.selectable = self._column.decision, self._column.forces, self._column.story

    def compose(self) -> ComposeResult:
        yield Horizontal(self._picture, self._column, id="battle")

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
            self._letters, self.board = (
                letters,
                board_for(setup)(fight.battle, letters, kinds_in(self.game.view, setup)),
            )
            self._narrator = Narrator(self.game.view.rules, setup, self.game.view.is_charted)
        self._picture.entitle(fight.engagement.title)
        if not self.is_live:
            self.pane = Replay(fight, len(fight.steps) if self._played else self._first_step, self._replay)
            self._replay()
        else:
            self.pane = (
                self.board.pane(fight.position) if fight.awaits_person else Waiting(fight, self.board.first_words)
            )
            self._show(len(fight.steps), self._steps_seen if self._played else None)
        self._played = None
        return True

    def _replay(self) -> None:
        assert isinstance(self.pane, Replay)
        self._first_step = self.pane.step
        self._show(self.pane.step, self.pane.step - 1)

    def _show(self, step: int, fresh_from: int | None) -> None:
        """`fresh_from` is how many steps had been seen before, or None if the page has only just been opened."""
        fight, steps = self.fight, self.fight.steps[:step]
        self.position = steps[-1].position if steps else fight.battle.opening()
        self._picture.present(self.board, self.pane, steps, fresh_from)
        events = [event for s in steps for event in s.events]
        since = fight.last_order if fresh_from is None else max(0, fresh_from)
        fresh = [event for s in steps[since:] for event in s.events]
        self._unseen_dice = fresh_from is not None and any(event.attacker is not None for event in fresh)
        ordered = self.is_live and PERSON in fight.engagement.players
        heading = "Since your last order" if ordered else "Just now"
        # A volley stays in sight for the rest of its turn.
        this_turn = [event for event in events if event.turn == fight.battle.turn(self.position)]
        if self.is_live and not any(map(is_an_attack, fresh)) and any(map(is_an_attack, this_turn)):
            fresh, heading = this_turn, "This turn"
        news = self._narrator.reports(fresh, events[: len(events) - len(fresh)])
        self._in_action = any(map(is_an_attack, fresh))
        self._turns, self._begun = turns(self._narrator, events), bool(steps)
        self._column.show(self.pane, self._forces(fresh), self._narrator, news, heading, self._lesson(news))
        self._column.story.show(self._turns, partial(briefing, self.game.view.rules, fight))

    def _forces(self, fresh: Sequence[Event]) -> Forces:
        view, battle = self.game.view, self.fight.battle
        lost = Counter[int | None]()
        for event in fresh:
            lost[event.ship] -= event.change if event.part == HULL else 0
        ships = [
            ShipLines(view.rules, ship, end, lost[n], self.board.states(self.position, n) if end.present else ())
            for n, (ship, end) in enumerate(zip(battle.setup.ships, battle.standings(self.position), strict=True))
        ]
        # Her captain today may not be the one who fought an old battle.
        known = (view.known(ship.id) if self.is_live else None for ship in battle.setup.ships)
        captains = [ship.captain if ship else "" for ship in known]
        scores = [battle.score(self.position, side) for side in (0, 1)]
        return Forces(view.rules, self.fight.engagement, self.board.letters, ships, captains, scores)

    def _lesson(self, news: Sequence[Report]) -> str:
        if not self.is_live:
            return ""
        guided = self.fight.engagement.guided
        return self._guide.lesson(self._narrator, news, guided, self.board.lesson(self.position) if guided else "")

    def before_painting(self) -> None:
        self._column.arrange_for(self.app.size, self.active, self._begun)
        if self._column.shows_the_guide:
            self._guide.count_as_told()
        self.board.inspected = self._column.forces.cursor if self.active is self._column.forces else None

    def status(self) -> str:
        return f"Turn {self.fight.battle.turn(self.position)}/{self.board.last_turn} · {self.pane.status()}"

    def topic(self) -> str:
        return self.pane.topic

    def own_keys(self) -> list[Key]:
        game, engagement = self.game, self.fight.engagement
        deciding = self.pane.keys() if self.active is self._column.decision else []
        keys = [key._replace(run=partial(self._adjust, key.run)) for key in deciding]
        # While a line is steered, d detaches a ship from it.
        dice = Key("d D", "dice", lambda: game.open(EveryDie(self._narrator, self._turns)), "Show every die")
        keys.append(dice if self._in_action or not self.is_live else dice._replace(label=""))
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
        guiding = engagement.guided or launcher(self).preferences.guide
        advice = [
            Key("s", "suggest", self._suggest, "Go back to the suggestion, and say why"),
            Key("S", "", self._search, "Search for a better choice than the suggestion"),
        ]
        quiet = "play on" if self.fight.is_quiet and not self._in_action else ""
        rest = Key(
            "a",
            "all",
            lambda: self._play(self.pane.choice, "the rest"),
            "Take this, and the suggestions for all the rest",
        )
        return [
            Key("enter", self.pane.verb, lambda: self._play(self.pane.choice), repeats=not self._unseen_dice),
            rest._replace(label="all" if self.pane.has_more else "", repeats=not self._unseen_dice),
            *keys,
            Key("w", quiet, self._play_on, "Play on until a gun bears"),
            *self._picture.view_keys(),
            *(advice if self.fight.awaits_person else ()),
            Key("c", "" if self.fight.steps else "chances", chances, "What are my chances?"),
            Key("g", "", partial(self._switch_guide, not guiding), f"Turn the guide {'off' if guiding else 'on'}"),
            Key("u", "undo", game.undo, "Undo the last action"),
            Key("f", "finish", lambda: self._play(None, "the end"), "Let the computer finish the battle"),
            Key("t", "table result", self._type_result, "Type in the result, if it was fought on a table"),
            pack_key(game, engagement),
            Key("p", "players", partial(change_players, game, engagement), "Change who plays, or use your own dice"),
            *(
                ()
                if game.view.is_charted
                else [Key("", "", self._call_off, "Call off this battle, as if it had never been")]
            ),
        ]

    def _adjust(self, change: Callable[[], object]) -> None:
        """A refusal is shown in the pane, where the player is looking."""
        try:
            self._column.refusal = ""
            change()
        except Illegal as error:
            self._column.refusal = str(error)

    def _switch_guide(self, on: bool) -> None:
        self._guide.switch(on)
        if self.fight.engagement.guided:
            battles.dismiss_guide(self.game.session, self._number)
        self._column.hush_guide()
        self.game.say(
            "The guide is on, and will explain each thing afresh." if on else "The guide is off: g turns it on."
        )

    def _suggest(self) -> None:
        self._advise("Suggested", self.pane.suggestion)

    def _search(self) -> None:
        fight = self.fight
        self.game.shell.work(
            "Thinking", lambda: fight.computer_choice(DEFAULT_LEVEL), partial(self._advise, "Best found")
        )

    def _advise(self, source: str, choice: object) -> None:
        battle, position = self.fight.battle, self.fight.position
        self._adjust(partial(self.pane.propose, choice))
        self.game.say(
            f"{source}: {spelled_out(battle.describe(position, choice))}: {battle.explain(position, choice)}."
        )

    def _play_on(self) -> None:
        if not self.fight.is_quiet:
            raise Illegal("The guns are in action now.", f"Press Enter to {self.pane.verb}.")
        self._play(self.pane.choice, "a gun bears")

    def _play(self, choice: object, until: battles.Until = "the next order") -> None:
        self._work_on(battles.Play(self.game.session, self.fight, choice, until))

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

    def _type_result(self) -> None:
        from campaign.tui.screens.club.results import type_result

        type_result(self.game)

    def _call_off(self) -> None:
        battles.call_off(self.game.session, self._number)
        self.game.say("The battle is called off, and nothing in it counts. Press u to undo.")
