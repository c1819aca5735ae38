"""A dealt skirmish, shown before it is fought."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from campaign.core.figures import show_date
from campaign.core.names import counted
from campaign.pictures.kinds import kinds_in
from campaign.rules.setup import letters_for
from campaign.service import folders
from campaign.service.manual import default_rule_pages
from campaign.service.menu import new_game
from campaign.service.skirmish import starting
from campaign.service.skirmish.dealing import INVENTED, Skirmish, deal, read_seed
from campaign.service.skirmish.plots import RULES
from campaign.theatre.model.records import Engagement
from campaign.tui.boards.interface import DecisionPane
from campaign.tui.boards.registry import board_for
from campaign.tui.boards.show.script import Moment, Round
from campaign.tui.screens.shared import choices
from campaign.tui.screens.shared.launcher import Launcher, launcher
from campaign.tui.screens.shared.page import Game
from campaign.tui.screens.shared.standard_keys import standard_keys
from campaign.tui.screens.skirmish.line_up import KEY, flagship, line_up
from campaign.tui.toolkit.dialogs.fields import Choice, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, spread, styled, wrap
from campaign.tui.toolkit.words import capital

PORTRAIT_ROWS = (5, 14)
TWO_PEOPLE = "Both: two people at this keyboard"


class _NoDecision(DecisionPane):
    """A board is drawn for a decision, and here there is none yet."""

    def titles(self) -> tuple[str, str]:
        return "", ""

    def draw(self, width: int, height: int) -> list[Line]:
        return []


class Offer(KeyedScreen[None]):
    """The board, the briefing and the ships. A subclass says what can be done about them."""

    def __init__(self, skirmish: Skirmish) -> None:
        super().__init__()
        self._heading = Panel(self._draw_heading, id="offer-heading")
        self._picture = Panel(self._draw_board, id="offer-board", classes="box")
        self._briefing = Panel(self._draw_briefing, id="offer-briefing", classes="box padded")
        # The style sheet shows one or the other.
        self._ships_under = Panel(self._draw_ships, id="ships-under", classes="box padded snug")
        self._ships_beside = Panel(self._draw_ships_at_large, id="ships-beside", classes="box padded")
        self.show(skirmish)

    def show(self, skirmish: Skirmish) -> None:
        self.skirmish, self._view = skirmish, starting.preview(skirmish)
        battle = RULES.begin(skirmish.setup)
        letters, kinds = letters_for(skirmish.setup, skirmish.side), kinds_in(self._view, skirmish.setup)
        self._board = board_for(skirmish.setup)(battle, letters, kinds)
        self._picture.entitle(skirmish.place, show_date(skirmish.date))
        self._briefing.entitle(capital(skirmish.plot.aim.name))
        for ships in (self._ships_under, self._ships_beside):
            ships.entitle(skirmish.plot.era.title, INVENTED)

    def parts(self) -> Iterable[Widget]:
        beside = Vertical(self._briefing, self._ships_beside, classes="column")
        return self._heading, Horizontal(self._picture, beside), self._ships_under

    def panels(self) -> Iterable[Panel]:
        return self._heading, self._picture, self._briefing, self._ships_under, self._ships_beside

    def who_plays(self) -> tuple[str, str]:
        """The player's side, and then the other."""
        return "you", "the enemy"

    def remark(self) -> str:
        return ""

    def own_keys(self) -> list[Key]:
        return []

    def keys(self) -> list[Key]:
        return [
            *self.own_keys(),
            Key(BACK, "back", self.shell.close),
            *standard_keys(self, lambda: ["playing", *default_rule_pages()], "Skirmish"),
        ]

    def _draw_heading(self, width: int, height: int) -> list[Line]:
        skirmish = self.skirmish
        fight = f"Fight {skirmish.number} · " if skirmish.number > 1 else ""
        title = styled(" ", (skirmish.plot.title.upper(), "accent bold"))
        return [spread(title, styled((f"{fight}Seed ", "muted"), (f"{skirmish.seed} ", "bold")), width)]

    def _draw_board(self, width: int, height: int) -> list[Line]:
        start = self._board.battle.opening()
        return self._board.draw(Moment(Round(start, start)), start, _NoDecision(), (width, height), self.shell.paints)

    def _draw_briefing(self, width: int, height: int) -> list[Line]:
        lines = wrap(self.skirmish.briefing(self.skirmish.side), width)
        remark = wrap((self.remark(), "muted"), width) if self.remark() else []
        return [*lines, [], *remark] if remark and len(lines) + len(remark) < height else lines

    def _line_ups(self, width: int) -> dict[int, list[Line]]:
        """The player's first."""
        sides = zip((self.skirmish.side, 1 - self.skirmish.side), self.who_plays(), strict=True)
        return {side: line_up(self.skirmish.setup, side, player, width) for side, player in sides}

    def _draw_ships(self, width: int, height: int) -> list[Line]:
        return [line for lines in self._line_ups(width).values() for line in lines]

    def _draw_ships_at_large(self, width: int, height: int) -> list[Line]:
        """With a key to the figures and a portrait for each side, as far as there is room."""
        line_ups, key = self._line_ups(width), wrap((KEY, "muted"), width)
        spare = height - sum(map(len, line_ups.values())) - len(key) - 1
        rows, lines = min(PORTRAIT_ROWS[1], spare // 2), []
        for side, (heading, *ships) in line_ups.items():
            has_room = rows >= PORTRAIT_ROWS[0]
            picture = (
                flagship(self._view, self.skirmish.setup, side, (width, rows), self.shell.paints) if has_room else []
            )
            lines += [heading, *picture, *ships]
        return [*lines, *[styled()] * (height - len(lines) - len(key)), *key] if spare >= 0 else lines


class FirstOffer(Offer):
    """What Quick duel opens."""

    def __init__(self, skirmish: Skirmish, set_piece: Callable[[], None] | None) -> None:
        super().__init__(skirmish)
        self._set_piece = set_piece
        self._options = new_game.NewGameOptions()
        self._two_people = False

    def who_plays(self) -> tuple[str, str]:
        return "you", "a friend" if self._two_people else f"the computer, {self._options.level}"

    def remark(self) -> str:
        run = launcher(self).preferences.longest_run
        record = f" Your longest run is {counted(run, 'win')}." if run > 0 else ""
        return f"Win, and you can sail on with your damage.{record}"

    def own_keys(self) -> list[Key]:
        about = "Alabama and Kearsarge, or any ships that you pick"
        return [
            Key("enter", "fight", self._fight, "Fight this skirmish"),
            Key("n space", "another", partial(self._deal, None), "Deal another skirmish"),
            Key("s", "seed", self._ask_for_seed, "Type a seed, to fight the same skirmish as a friend"),
            Key("o", "options", self._ask_for_options, "Change sides, the computer's level, or the dice"),
            *([Key("d", "set duel", self._set_piece, about)] if self._set_piece else ()),
        ]

    def _deal(self, seed: int | None) -> None:
        self.shell.work("Dealing", partial(deal, seed), self.show)

    def _ask_for_seed(self) -> None:
        seed = Text("Seed", hint="The same seed deals the same ships, waters and dice to everyone.")
        self.open(Form("Deal from a seed", [seed], "deal", lambda: read_seed(seed.value), required=[seed]), self._deal)

    def _ask_for_options(self) -> None:
        names, ours = [side.name for side in self.skirmish.setup.sides], self.skirmish.side
        seats = [Option[str | None](name, name or TWO_PEOPLE) for name in (*names, None)]
        side = Choice("You play", seats, None if self._two_people else names[ours])
        level, dice = choices.level(self._options.level), choices.dice(self._options.own_dice)

        def submit() -> bool:
            self._options = replace(self._options, level=level.value, own_dice=dice.value)
            self._two_people = side.value is None
            self.show(replace(self.skirmish, side=names.index(side.value or names[ours])))
            return True

        self.open(Form("Options", [side, level, dice], "keep", submit), lambda kept: None)

    def _fight(self) -> None:
        options = replace(self._options, play=None if self._two_people else self.skirmish.side_name)
        path = folders.path_for(folders.unused_name(starting.save_name(self.skirmish)))
        launcher(self).show_game(new_game.create(path, *starting.prepared(self.skirmish, options)))


class NextOffer(Offer):
    """The next fight of a run. There is no dealing another."""

    def __init__(self, skirmish: Skirmish, game: Game, won: Engagement) -> None:
        super().__init__(skirmish)
        self._game, self._won = game, won

    def remark(self) -> str:
        wins = counted(self.skirmish.number - 1, "win")
        return f"{wins} so far, and the odds lengthen. Any hull at half or less has been patched."

    def own_keys(self) -> list[Key]:
        return [Key("enter", "fight", self._fight, "Fight this skirmish", repeats=False)]

    def _fight(self) -> None:
        starting.sail_on(self._game.session, self._won, self.skirmish)
        launcher(self).show_game(self._game.session)


def offer_first(app: Launcher, set_piece: Callable[[], None] | None = None) -> None:
    app.work("Dealing", deal, lambda skirmish: app.open(FirstOffer(skirmish, set_piece)))


def offer_next(game: Game, won: Engagement) -> None:
    dealing = partial(starting.next_in_run, game.session, won)
    game.shell.work("Sailing on", dealing, lambda skirmish: game.open(NextOffer(skirmish, game, won)))
