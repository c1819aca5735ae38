"""Seeing a transport across the board."""

from campaign.rules.setup import Goal
from campaign.theatre.turn.mission_kinds.set_piece import SetPiece


class Escort(SetPiece):
    name = "escort"
    keys = ("at", "charge", "against")
    charge_is_ours = True
    aim = "Get {charge} across the board and out by her exit, or drive off her attackers."
    in_open_water = "break-out", "Get {charge} out by the north edge, or keep her afloat until dark."

    def goals(self, charge: str, leader: str) -> tuple[Goal, Goal]:
        return Goal(escape=(charge,)), Goal(beat=(charge,))
