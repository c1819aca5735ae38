"""Stopping a ship that runs for a shoal."""

from campaign.rules.setup import Goal
from campaign.theatre.turn.mission_kinds.set_piece import SetPiece


class Intercept(SetPiece):
    name = "intercept"
    aim = "Sink {charge} or make her strike before she gets away over the shoal."
    in_open_water = "running fight", "Sink {charge} before dark, and before she gets away to the north."

    def goals(self, charge: str, leader: str) -> tuple[Goal, Goal]:
        return Goal(beat=(charge,)), Goal(escape=(charge,))
