"""What needs the player now."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from campaign.core.names import short_name
from campaign.theatre.records import PERSON
from campaign.tui.battle.starting import start_engagement
from campaign.tui.game import commands, editing

if TYPE_CHECKING:
    from campaign.tui.game.screen import GameScreen

MOST_NEEDS = 20


class Need(NamedTuple):
    text: str
    verb: str
    run: Callable[[], object]
    urgent: bool = True


def needs(game: "GameScreen") -> list[Need]:
    view = game.view
    found = [Need(f"Fight {b.title}", "fight", partial(game.open_battle, b.id)) for b in view.engagements.values()]
    fighting = {ship.id for battle in view.engagements.values() for ship in battle.setup.ships}
    afloat = [ship for ship in view.ships.values() if ship.fate == "afloat"]
    hurt = (s for s in afloat if s.damage and not s.docked and s.id not in fighting)
    for ship in islice((s for s in hurt if view.sides[s.side].player == PERSON), MOST_NEEDS):
        text = f"Dock {short_name(ship.name)}, hull {view.hull(ship)}/{view.hull_max(ship)}"
        found.append(Need(text, "dock", partial(editing.toggle_dock, game, ship)))
    if len({ship.side for ship in afloat}) < 2:
        found.append(Need("Add an opponent" if afloat else "Add a ship", "add", partial(add_opponent, game)))
    elif len({ship.side for ship in afloat if ship.id not in fighting}) > 1:
        found.append(Need("Start an engagement", "choose ships", partial(start_engagement, game), False))
    return [*found, Need(f"End turn {view.turn}", "end turn", partial(commands.end_turn, game), False)]


def add_opponent(game: "GameScreen") -> None:
    """Start the form on a side that has no ship afloat, or else on a new side."""
    view = game.view
    strong = {ship.side for ship in view.ships.values() if ship.fate == "afloat"}
    editing.add(game, next((fleet for fleet in view.fleets.values() if fleet.side not in strong), None))
