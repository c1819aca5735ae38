"""A battle under rules that the program does not know. It has no moves, and only waits for its result."""

from collections.abc import Sequence
from typing import NoReturn

from campaign.core.errors import Illegal
from campaign.rules.battle import Battle, Standing
from campaign.rules.drawing import Drawing

NOT_FOUGHT = "The computer fights no battles under your own rules."
TYPE_IT = "Fight at the table, and type the result."


class TableBattle(Battle[None, None]):
    def opening(self) -> None:
        return None

    def turn(self, position: None) -> int:
        return 0

    def decision(self, position: None) -> None:
        return None

    def verdict(self, position: None) -> None:
        return None

    def options(self, position: None) -> Sequence[None]:
        return ()

    def standings(self, position: None) -> list[Standing]:
        return [Standing(ship.damage, "afloat", "") for ship in self.setup.ships]

    def drawing(self, position: None) -> Drawing:
        return Drawing(1, 1, 1, (), (), "open")

    def winner(self, standings: Sequence[Standing]) -> int | None:
        """A side that was running wins if it loses no ship. Otherwise, the only side that is still there."""
        ends = list(zip(self.setup.ships, standings, strict=True))
        afloat = {ship.id for ship, end in ends if end.fate == "afloat"}
        for side, force in enumerate(self.setup.sides):
            if any((kept := {*goal.escape, *goal.survive}) and kept <= afloat for goal in force.goals):
                return side
        holders = {ship.side for ship, end in ends if end.present} or {s.side for s, _ in ends if s.id in afloat}
        return holders.pop() if len(holders) == 1 else None

    def terms(self, side: int) -> str:
        return "win under your own rules"

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise Illegal(NOT_FOUGHT, TYPE_IT)

    judge = play = quick_choice = describe = explain = _refuse
