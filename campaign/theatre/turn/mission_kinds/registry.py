"""The one list of kinds of mission."""

from campaign.theatre.turn.mission_kinds import bombard, carry, cut_out, escort, force, hold, intercept, rescue, sink
from campaign.theatre.turn.mission_kinds.base import MissionKind
from campaign.theatre.turn.mission_kinds.set_piece import SetPiece

SET_PIECES: dict[str, SetPiece] = {
    kind.name: kind
    for kind in (
        intercept.Intercept(),
        escort.Escort(),
        bombard.Bombard(),
        force.Force(),
        cut_out.CutOut(),
        rescue.Rescue(),
    )
}
MISSION_KINDS: dict[str, MissionKind] = {
    kind.name: kind for kind in (hold.Hold(), carry.Carry(), sink.Sink(), *SET_PIECES.values())
}
