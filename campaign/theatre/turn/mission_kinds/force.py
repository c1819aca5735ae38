"""Breaking a boom under the guns of a fort."""

from campaign.rules.setup import Goal
from campaign.theatre.turn.mission_kinds.set_piece import SetPiece


class Force(SetPiece):
    name = "force"
    charge_is_a_fort = True
    aim = "Take your stoutest ship through the boom under {charge}. There is no turning back."

    def goals(self, charge: str, leader: str) -> tuple[Goal, Goal]:
        return Goal(escape=(leader,)), Goal(beat=(leader,))
