"""Taking a ship that lies at anchor behind her guard."""

from campaign.rules.setup import Goal
from campaign.theatre.turn.mission_kinds.set_piece import SetPiece


class CutOut(SetPiece):
    name = "cut out"
    aim = "Sink {charge} or make her strike at her anchor. From turn 4 she can slip away."
    in_open_water = "at anchor", "Sink {charge} before dark. From turn 2 she can slip away."

    def goals(self, charge: str, leader: str) -> tuple[Goal, Goal]:
        return Goal(beat=(charge,)), Goal(escape=(charge,))
