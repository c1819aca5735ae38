"""The Battle tab's list: engagements that are waiting, then those that are over."""

from collections.abc import Sequence
from functools import partial

from campaign.core.figures import show_date
from campaign.service.ships import history
from campaign.theatre.battles.engagements import summary
from campaign.theatre.model.records import Engagement
from campaign.tui.screens.battle.review import before_and_after
from campaign.tui.screens.battle.starting import start_engagement
from campaign.tui.screens.club.corrections import correct_verdict
from campaign.tui.screens.club.exporting import export
from campaign.tui.screens.club.table_pack import pack_key
from campaign.tui.screens.shared.page import Game, Page, replay_word
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, columns, wrap


class EngagementsPage(Page):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._open: list[Engagement] = []
        self._over: Sequence[Engagement] = ()
        self._rows: Rows[int] = Rows(self._row, self._heading, "No engagement has been fought yet.")
        self._rows.entitle("Engagements", "newest first")
        self._detail = Panel(self._draw_detail, id="result", classes="box padded")
        self.panels, self.selectable = (self._rows, self._detail), (self._rows,)

    def load(self) -> bool:
        self._open = list(self.game.view.engagements.values())
        self._over = history.finished_engagements(self.game.session)
        self._rows.show(range(len(self._open) + len(self._over)))
        return True

    def _at(self, index: int) -> Engagement:
        return self._open[index] if index < len(self._open) else self._over[index - len(self._open)]

    @property
    def chosen(self) -> Engagement | None:
        return None if self._rows.current is None else self._at(self._rows.current)

    def _widths(self, width: int) -> list[int]:
        return [-11, width // 6, width // 3, width - width // 6 - width // 3 - 14]

    def _heading(self, width: int) -> Line:
        return columns(["Date", "Place", "Engagement", "Result"], self._widths(width))

    def _row(self, index: int, width: int) -> Line:
        battle = self._at(index)
        result = (summary(battle), "") if battle.result else ("waiting to be fought", "accent")
        return columns([(show_date(battle.date), "muted"), battle.place, battle.title, result], self._widths(width))

    def before_painting(self) -> None:
        self._detail.entitle((self.chosen.result or self.chosen.title) if self.chosen else "")

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        if (battle := self.chosen) and battle.result:
            return before_and_after(self.game.view.rules, battle, width)
        return wrap(battle.briefing or "Press Enter to fight it.", width) if battle else []

    def own_keys(self) -> list[Key]:
        game, battle = self.game, self.chosen
        fight = Key("f", "new engagement", partial(start_engagement, game), "Fight: send ships into an engagement")
        keys = [] if game.view.is_charted else [fight]
        if battle:
            verb = replay_word(game.view) if battle.result else "fight"
            keys.insert(0, Key("enter", verb, partial(game.replay, battle.id), f"{verb.title()} this battle"))
            keys.append(Key("x", "export", partial(export, game, None, battle), "Export this battle's report"))
        if battle and not battle.result:
            keys.insert(1, pack_key(game, battle))
        elif battle and game.view.may_edit:
            keys.append(Key("v", "verdict", partial(correct_verdict, game, battle), "Correct this battle's verdict"))
        return keys
