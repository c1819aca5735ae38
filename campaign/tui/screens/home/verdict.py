"""The end of a campaign: the verdict, the secret aims, and what became of each ship and captain."""

from functools import partial

from campaign.core.figures import show_date
from campaign.core.names import counted, possessive
from campaign.pictures.portrait.picture import portrait_of
from campaign.service.ships import careers
from campaign.theatre.model.standing import score
from campaign.theatre.model.standing.aims import aim_of, is_met
from campaign.theatre.views import ending
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.words.obituary import end_of, in_brief
from campaign.tui.screens.home.commands import begin_sequel
from campaign.tui.screens.home.final_score import FinalScorePage
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.drawing.surface import Surface
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, columns, fit, styled, wrap

PICTURE_FROM = 34
"""The rows of screen that leave room for her picture."""
PICTURE_ROWS, PICTURE_WIDTH = 8, 48
ROWS_FOR_THE_REST = 12


class VerdictPage(Page):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._verdict = Panel(self._draw_verdict, classes="box padded snug")
        self._roll: Rows[ServiceRecord] = Rows(self._row, id="fates")
        self._chosen = Panel(self._draw_chosen, classes="padded snug")
        self.panels, self.selectable = (self._verdict, self._roll, self._chosen), (self._roll,)

    def load(self) -> bool:
        view = self.game.view
        if view.phase != "over":
            return False
        ships = [ship.id for ship in view.roster() if ship.role != "fort"]
        records, sides = careers.records_of(self.game.session, view, ships), list(view.sides)
        # The player's own come first, and the best stories first among them.
        records.sort(
            key=lambda record: (
                record.ship.first_side != view.side,
                sides.index(record.ship.first_side),
                -record.totals.prizes - record.totals.dealt,
            )
        )
        self._beside_history = list(ending.beside_history(view, records))
        self._roll.show(records)
        lost = sum(end_of(record) is not None for record in records)
        self._roll.entitle("What became of them", f"{counted(len(records), 'ship')}, {lost or 'none'} lost")
        self._verdict.entitle(view.definition.title, f"{show_date(view.today)}, turn {view.turn}")
        return True

    def _draw_verdict(self, width: int, height: int) -> list[Line]:
        view, winner = self.game.view, score.leader(self.game.view)
        headline, sequel = ending.judgement(view)
        lines = wrap((headline, f"bold {colour_of(view, winner) if winner else ''}"), width)
        parts: list[list[Line]] = [lines + (wrap(sequel, width) if sequel else []), [], []]
        if len(view.sides) > 2:
            totals = sorted(((score.score_of(view, side).total, side) for side in view.sides), key=lambda one: -one[0])
            parts[0] += wrap(", ".join(f"{view.side_name(side)} {total}" for total, side in totals), width)
        for ours, real in self._beside_history:
            parts[1] += wrap((ours, "bold"), width, 2) + wrap((real, "muted"), width, 2)
        for aim in filter(None, (aim_of(view, side) for side in view.sides)):
            whose = (f"{possessive(view.side_name(aim.side))} secret aim: ", colour_of(view, aim.side))
            outcome = (ending.aim_progress(view, aim), "good" if is_met(view, aim) else "muted")
            terms = f"{ending.aim_terms(view, aim)}, for {counted(aim.points, 'point')}"
            parts[2] += wrap(styled(whose, f"{aim.title}. {terms} (", outcome, ")"), width, 2)
        parts = [part for part in parts if part]
        gap: list[Line] = [[]] if sum(map(len, parts)) + len(parts) <= self.app.size.height - ROWS_FOR_THE_REST else []
        return [line for number, part in enumerate(parts) for line in (*(gap if number else ()), *part)]

    def _row(self, record: ServiceRecord, width: int) -> Line:
        view, ship = self.game.view, record.ship
        fate = (ending.ships_fate(record), "bad" if end_of(record) else "")
        name, deeds = (view.names[ship.id], colour_of(view, ship.first_side)), (in_brief(record), "muted")
        room, flag = 40 if width > 110 else 0, 12 if len(view.sides) > 2 else 0
        side = (view.side_name(ship.first_side), "muted")
        return columns([name, side, fate, deeds], [14, flag, width - 16 - room - (flag and flag + 1), room])

    def _draw_chosen(self, width: int, height: int) -> list[Line]:
        if not (record := self._roll.current):
            return []
        title = styled((record.view.full_name(record.ship), "bold"), f": {in_brief(record)}")
        captains = ending.captains_fates(record)
        if self.app.size.height < PICTURE_FROM:
            return [fit(title, width), fit("; ".join(captains), width)]
        beside = width - PICTURE_WIDTH - 2
        words = [[], *wrap(title, beside, 2), *wrap(ending.ships_fate(record), beside, 2), []]
        words += [line for captain in captains for line in wrap(captain, beside, 2)]
        shapes = portrait_of(record, len(record.history.lines), PICTURE_WIDTH, PICTURE_ROWS)
        picture = Surface(PICTURE_WIDTH, PICTURE_ROWS, self.game.shell.paints, "sky").draw(shapes).lines()
        return [styled(line, "  ", words[y] if y < len(words) else "") for y, line in enumerate(picture)]

    def own_keys(self) -> list[Key]:
        game, record = self.game, self._roll.current
        keys = [Key("enter", "score and tracks", lambda: game.show_page(FinalScorePage(game)), repeats=False)]
        keys.append(Key("N", "sequel", partial(begin_sequel, game), "Begin a sequel with the survivors"))
        return keys + ([Key("s", "her story", lambda: game.open_history(record.ship.id))] if record else [])

    def topic(self) -> str:
        return "Victory"
