"""Towing off a ship that has gone aground."""

from campaign.rules.setup import Goal
from campaign.theatre.turn.mission_kinds.set_piece import SetPiece


class Rescue(SetPiece):
    name = "rescue"
    keys = ("at", "charge", "against")
    charge_is_ours = True
    aim = "Lie next to {charge} to tow her off, and get her away, or drive off her attackers."

    def goals(self, charge: str, leader: str) -> tuple[Goal, Goal]:
        return Goal(escape=(charge,)), Goal(beat=(charge,))
