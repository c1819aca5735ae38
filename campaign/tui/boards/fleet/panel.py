"""A fleet action on screen: a picture, and a desk for each phase."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.rules.ruleset import AnyBattle
from campaign.rules.shared.fleet.battle import FleetBattle
from campaign.rules.shared.fleet.position import Position
from campaign.tui.boards.fleet.firing import FireDesk
from campaign.tui.boards.fleet.panes import FleetDesk
from campaign.tui.boards.fleet.picture import Highlights, Picture
from campaign.tui.boards.interface import Desk, RulesPanel
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.styled_text import Line


class FleetPanel(RulesPanel):
    crowded = True
    picture_type: type[Picture]
    desks: Mapping[str, type[FleetDesk]]
    """By phase. Any other is one of firing."""

    def __init__(self, battle: AnyBattle, letters: Sequence[str]) -> None:
        super().__init__(battle, letters)
        assert isinstance(battle, FleetBattle)
        self._battle, self._picture = battle, self.picture_type(battle, letters)
        self.first_words, self.last_turn = battle.primer, battle.last_turn

    def desk(self, position: Position[Any]) -> Desk:
        return self.desks.get(position.phase, FireDesk)(self._battle, position, self.letters)

    def board(self, position: Position[Any], desk: Desk, width: int, height: int, ascii_only: bool) -> list[Line]:
        shown = desk.highlights() if isinstance(desk, FleetDesk) else Highlights()
        if self.inspected is not None:
            shown = Highlights(self.inspected)
        if shown.ship is not None and position.ships[shown.ship].status != "fighting":
            shown = Highlights()
        followers = {ship for line in position.divisions for ship in line[1:]}
        return self._picture.draw(position.ships, shown._replace(hit=self.hit, followers=followers), width, height)

    def keys(self) -> list[Key]:
        return self._picture.view.keys()

    def clicked(self, position: Position[Any], desk: Desk, x: int, y: int) -> None:
        if isinstance(desk, FleetDesk):
            desk.point_at(self._picture.view.point(x, y), self._picture.ship_at(position.ships, x, y))
