"""The options of the 3 x 3 game, and the words for them."""

from typing import NamedTuple

BOW_AND_BEAM = "bow-and-beam"
SHARED_SQUARES = "shared-squares"
RAKE = "rake"
STEADY_AIM = "steady-aim"
ROLLING_SEA = "rolling-sea"

OPTIONS = {
    "sea-room": "a critical ship may leave by any zone, and strikes only to an enemy at range 1",
    "gun-hits": "a battery that does 2 damage may also knock out a gun",
    "wounds": "a battery or a ram that does 2 damage also leaves a wound, in place of gun-hits",
    "wide-bow": "forward guns fire in full at 45 degrees",
    "no-surrender": "no ship strikes her colours",
    BOW_AND_BEAM: "bow and broadside both fire in full at the next square, 45 degrees off the bow",
    SHARED_SQUARES: "a square holds 6 points of both sides together, and only a rammer may overfill it",
    RAKE: "fire from dead astern adds 1 to each damage die",
    STEADY_AIM: "a ship that had speed to spare last turn rolls her 1s to hit again",
    ROLLING_SEA: "in open sea the board follows a ship that steers off it, if the others still fit",
}


class Edge(NamedTuple):
    """What an option does for one ship's fire."""

    name: str
    effect: str


EDGES = {
    BOW_AND_BEAM: Edge("bow and beam", "full dice"),
    RAKE: Edge("rake", "+1 damage"),
    STEADY_AIM: Edge("steady aim", "1s again"),
}
