"""A run: one skirmish after another in one save, for as long as the same side wins.

Nothing more is stored for it. The save has its seed, the source names its era, and a fight's title gives its place.
"""

from campaign.service.session import Session
from campaign.theatre.model.records import PERSON, Engagement, Ship
from campaign.theatre.model.world import World

NAME = "skirmish"
MOST_WITH_PRIZES = 3


def source_for(era: str) -> str:
    """No file can have this name."""
    return f"{NAME}/{era}"


def label(seed: int, number: int) -> str:
    """How a skirmish's title begins, so that its seed is always in sight."""
    return f"Seed {seed}: " if number == 1 else f"Seed {seed}, fight {number}: "


def is_skirmish(session: Session, engagement: Engagement) -> bool:
    """It was dealt, and not set up by hand in the same save."""
    world = session.world
    is_a_run = world.definition.source.startswith(source_for(""))
    return is_a_run and engagement.title.startswith(label(world.seed, engagement.id))


def wins_so_far(session: Session, engagement: Engagement) -> int:
    """How long a run this battle makes. It is none unless it is a skirmish that a person has won."""
    people = [
        side.id for side, player in zip(engagement.setup.sides, engagement.players, strict=True) if player == PERSON
    ]
    return engagement.id if is_skirmish(session, engagement) and engagement.winner in people else 0


def may_sail_on(session: Session, engagement: Engagement) -> bool:
    """It is the save's latest battle, and the winner has a ship that can still fight."""
    is_latest = engagement.id == session.world.state.engagements
    return bool(is_latest and wins_so_far(session, engagement) and squadron(session.world, engagement))


def squadron(world: World, won: Engagement) -> list[Ship]:
    """The winner's warships that came through, and prizes to make them up to three."""

    def can_fight(ship: Ship) -> bool:
        is_a_warship = world.rules.speed(ship.card, {}) and world.rules.firepower(ship.card, ship.damage)
        return bool(is_a_warship) and (ship.side, ship.fate) == (won.winner, "afloat")

    fit = [(was, ship) for was in won.setup.ships if (ship := world.ships.get(was.id)) and can_fight(ship)]
    own = [ship for was, ship in fit if won.setup.sides[was.side].id == won.winner]
    prizes = [ship for _, ship in fit if ship not in own]
    return own + prizes[: max(0, MOST_WITH_PRIZES - len(own))]
