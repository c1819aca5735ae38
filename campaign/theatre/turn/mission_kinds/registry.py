"""The one list of kinds of mission."""

from campaign.theatre.turn.mission_kinds import carry, hold, sink

MISSION_KINDS = {kind.name: kind for kind in (hold.Hold(), carry.Carry(), sink.Sink())}
