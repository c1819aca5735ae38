"""A chase, a break-out, ships at anchor and a station, laid out on any waters. These are our house rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from campaign.rules.setup import Situation
from campaign.rules.shared.fleet.base import FleetBase
from campaign.rules.shared.fleet.layout import LONGEST_DIVISION, divisions_of
from campaign.rules.shared.fleet.position import UNIT
from campaign.rules.shared.fleet.waters import FleetSetup, Ground, Start

NORTH, STANDING_IN, SOUTH = 0, 60, 180
NEAREST = 4
"""In berths, however short the guns."""

Place = tuple[float, float]


class Post(NamedTuple):
    """Where a side's first division has its van, and how far off each of the next has."""

    van: Place
    step: Place
    heading: int
    exits: tuple[str, ...]


def _posts(kind: str, berth: float, columns: int, hunters_reach: float, any_reach: float) -> tuple[Post, Post]:
    """The quarry's, then the other side's. A shore runs north and south, at 0."""
    abreast, length = 1.5 * berth, (LONGEST_DIVISION - 1) * berth
    if kind == "running fight":
        quarter = -max(abreast, 0.4 * hunters_reach), -0.6 * hunters_reach
        return Post((0, 0), (abreast, 0), NORTH, ("N",)), Post(quarter, (-abreast, 0), NORTH, ("S",))
    if kind == "break-out":
        bow = -0.3 * any_reach, any_reach
        return Post((0, 0), (abreast, 0), NORTH, ("N",)), Post(bow, (-abreast, 0), SOUTH, ("S",))
    inshore = Post((-2.5 * berth, length / 2), (-abreast, 0), NORTH, ("N", "S"))
    off = 0.9 * hunters_reach if kind == "at anchor" else 1.1 * any_reach
    return inshore, Post((inshore.van[0] - (columns - 1) * abreast - off, 0), (0, -2 * berth), STANDING_IN, ("W",))


def _fit(alongs: Sequence[float], usual: int, room: float, lead: float) -> tuple[int, float]:
    """The ground's size on one axis, and what brings these on to it. `lead` of the spare water lies beyond them."""
    spread = max(alongs) - min(alongs)
    size = max(usual, int(spread + 2 * room) + 1)
    return size, room + (size - spread - 2 * room) * (1 - lead) - min(alongs)


def set_up(meeting: FleetBase[Any], situation: Situation) -> FleetSetup:
    """`meeting` has the same ships on parallel courses. It knows their reach, and the usual size of the ground."""
    setup, waters, quarry = meeting.setup, meeting.waters, situation.quarry
    berth, by_the_shore = waters.berth, situation.kind in ("at anchor", "station")
    forts = [index for index, ship in enumerate(setup.ships) if ship.fort and by_the_shore]
    lines = [
        [afloat for line in divisions_of(setup, side) if (afloat := [n for n in line if n not in forts])]
        for side in (quarry, 1 - quarry)
    ]
    reaches = [
        max(NEAREST * berth, *(max(meeting.bands(index), default=0) / UNIT for index in meeting.fleets[side]))
        for side in (quarry, 1 - quarry)
    ]
    posts = _posts(situation.kind, berth, max(1, len(lines[0])), reaches[1], max(reaches))
    places = {fort: (-berth / 2, 2 * berth * (n - (len(forts) - 1) / 2)) for n, fort in enumerate(forts)}
    starts = {fort: Start(under_way=False, division=str(fort)) for fort in forts}
    for post, divisions in zip(posts, lines, strict=True):
        under_way = not (situation.kind == "at anchor" and post is posts[0])
        for number, line in enumerate(divisions):
            places[line[0]] = post.van[0] + number * post.step[0], post.van[1] + number * post.step[1]
            starts |= dict.fromkeys(line, Start(None, post.heading, under_way, str(line[0])))

    (xs, ys), room = zip(*places.values(), strict=True), (LONGEST_DIVISION + 1) * berth
    width, east = _fit([*xs, 0], setup.ground.width, room, 0.5)
    # A runner has most of the ground to cross.
    depth, north = _fit(ys, setup.ground.depth, room, 0.5 if by_the_shore else 0.9)
    for index, (x, y) in places.items():
        starts[index] = replace(starts[index], at=waters.start_at(x + (width if by_the_shore else east), y + north))

    first, second = (replace(setup.sides[side], exits=posts[side != quarry].exits) for side in (0, 1))
    ships = tuple(replace(ship, start=starts[index]) for index, ship in enumerate(setup.ships))
    ground = Ground(width, depth, shore="E" if by_the_shore else None, nightfall=situation.night_after or None)
    return replace(setup, sides=(first, second), ships=ships, ground=ground)
