"""Silencing a battery for a column ashore."""

from campaign.rules.setup import Goal
from campaign.theatre.turn.mission_kinds.set_piece import SetPiece


class Bombard(SetPiece):
    name = "bombard"
    charge_is_a_fort = True
    aim = "Silence {charge}, by battering it down to its critical point."
    in_open_water = "station", "Destroy {charge} before dark."

    def goals(self, charge: str, leader: str) -> tuple[Goal, Goal]:
        return Goal(beat=(charge,)), Goal(survive=(charge,))
