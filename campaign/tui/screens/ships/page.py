"""The Ships tab."""

from campaign.core.names import counted
from campaign.service.ships.history import the_lost
from campaign.theatre.model.records import Fleet, Side
from campaign.theatre.model.view import Known
from campaign.tui.screens.shared.cards import card_lines
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.screens.ships.losses import show_the_roll
from campaign.tui.screens.ships.roster import Roster
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.styled_text import Line, wrap


class ShipsPage(Page):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.roster = Roster(game, tree=True)
        self._card = Panel(self._draw_card, id="card", classes="box padded")
        self.panels, self.selectable = (self.roster, self._card), (self.roster,)

    def load(self) -> bool:
        self.roster.load()
        self._any_lost = bool(the_lost(self.game.view))
        self.roster.entitle("Ships", counted(len(self.game.view.ships), "ship"))
        return True

    def before_painting(self) -> None:
        item = self.roster.current
        self._card.entitle(item.name if item else "")

    def _draw_card(self, width: int, height: int) -> list[Line]:
        view, item = self.game.view, self.roster.current
        if item is None:
            return []
        if not isinstance(item, Side | Fleet):
            return card_lines(view, item, width)
        ships: list[Known] = [ship for ship in view.roster() if ship.side == item.id]
        if isinstance(item, Fleet):
            ships = [ship for ship in view.ships.values() if ship.fleet == item.id]
        afloat = [ship for ship in ships if ship.fate == "afloat"]
        hull = f"{sum(map(view.hull, afloat))} of {sum(map(view.hull_max, afloat))} hull"
        return wrap(f"{counted(len(afloat), 'ship')} afloat, with {hull}. {len(ships) - len(afloat)} lost.", width)

    def keys(self) -> list[Key]:
        label = "honour" if self._any_lost else ""
        return [
            *super().keys(),
            Key(
                "H",
                label,
                lambda: show_the_roll(self.game),
                "The roll of honour: ships that were lost",
            ),
        ]

    def topic(self) -> str:
        return "Ship cards"
