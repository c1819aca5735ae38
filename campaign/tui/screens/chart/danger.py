"""The layer that shows where the enemy may be by now."""

from campaign.service.home.fleet_orders import enemy_chances
from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.keys import Key


class DangerLayer:
    def __init__(self, game: Game) -> None:
        self._game, self._preferences = game, launcher(game.shell).preferences

    @property
    def shown(self) -> dict[str, float]:
        return enemy_chances(self._game.view) if self._preferences.enemy_layer else {}

    @property
    def legend(self) -> str:
        return "Rings: where our reports put the enemy" if self.shown else ""

    def keys(self) -> list[Key]:
        has_a_side = self._game.view.side in self._game.view.side_states
        return [Key("E", "enemy", self._switch, "Show or hide where the enemy may be by now")] if has_a_side else []

    def _switch(self) -> None:
        self._preferences.enemy_layer = not self._preferences.enemy_layer
        self._preferences.store()
