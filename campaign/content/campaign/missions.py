"""The parts of a campaign file that describe a mission's own ships, and a war on land."""

from collections.abc import Iterable, Sequence

from campaign.content.campaign.mission_keys import LandWarKeys, MissionKeys
from campaign.content.reading import Problems
from campaign.content.ships import Design, ShipKeys, design_of
from campaign.core.errors import Malformed
from campaign.core.names import nearest, plain
from campaign.rules.ruleset import Rules, has_layouts
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.definition.mission_rules import Extra, LandWar, Post
from campaign.theatre.turn.mission_kinds.base import MissionKind
from campaign.theatre.turn.mission_kinds.set_piece import SetPiece


def read_cast(
    written: MissionKeys, kind: MissionKind, rules: Rules, catalogue: Sequence[Design], problems: Problems, key: str
) -> tuple[Extra, ...]:
    """The charge, and then the enemy's other ships."""
    if not isinstance(kind, SetPiece):
        if written.charge or written.against:
            raise Malformed(f"A mission to {kind.name} has no ships of its own.", "Take out charge and against.")
        return ()
    if not (kind.in_open_water or has_layouts(rules)):
        raise Malformed(
            f"A mission to {kind.name} cannot be fought under the {rules.name} rules.", "Give another kind."
        )

    def extra(ship: ShipKeys, where: str, is_fort: bool) -> Extra:
        design = design_of(ship, rules, catalogue, problems, f"{key}.{where}")
        if is_fort == bool(rules.speed(design.card, {})):
            problems.add(f"{key}.{where}", "It is a battery, so give it speed = 0." if is_fort else "Give her a speed.")
        return Extra(ship.name, rules.write_card(design.card), design.sails)

    assert written.charge
    others = (extra(ship, f"against[{number}]", False) for number, ship in enumerate(written.against, 1))
    return extra(written.charge, "charge", kind.charge_is_a_fort), *others


def read_land_war(
    written: LandWarKeys, sides: Sequence[str], harbours: Iterable[Harbour], problems: Problems
) -> LandWar | None:
    """A post with the name of a station on the chart is that station."""
    stations = {plain(harbour.name): harbour.id for harbour in harbours if harbour.kind == "station"}
    names = [plain(post.name) for post in written.line]
    if plain(written.start) not in names:
        remedy = nearest(written.start, (post.name for post in written.line))
        problems.add("land_war.start", f"The line has no place called {written.start!r}. {remedy}".strip())
        return None
    line = tuple(Post(post.name, post.at, stations.get(plain(post.name), "")) for post in written.line)
    return LandWar((sides[0], sides[1]), line, names.index(plain(written.start)), written.points)
