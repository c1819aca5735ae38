"""The order of a turn. Each step runs on into the next until someone must decide."""

from campaign.rules.games.ironclad import criticals, ending
from campaign.rules.games.ironclad.firing import open_fire
from campaign.rules.games.ironclad.movement import has_a_move
from campaign.rules.games.ironclad.position import Phase
from campaign.rules.games.ironclad.scene import MOST_SHIPS_A_SIDE
from campaign.rules.games.ironclad.targets import targets_of
from campaign.rules.games.ironclad.working_position import Sea
from campaign.rules.shared.initiative import throw_for_initiative


def begin_turn(sea: Sea) -> None:
    sea.waiting = tuple([index for index in range(len(sea.ships)) if targets_of(sea.scene, sea.ships, index)])
    take_fire_orders(sea)


def take_fire_orders(sea: Sea) -> None:
    if not _ask(sea, "fire"):
        open_fire(sea)
        sea.waiting = criticals.roll_criticals(sea)
        take_gun_losses(sea)


def take_gun_losses(sea: Sea) -> None:
    if not _ask(sea, "guns"):
        criticals.roll_surrenders(sea)
        if not _end(sea, ending.reason_to_stop(sea.scene, sea.ships)):
            _call_up_reserves(sea)
            _roll_initiative(sea)


def _call_up_reserves(sea: Sea) -> None:
    for index, ship in enumerate(sea.ships):
        if ship.status == "reserve":
            friends = [other for other in sea.scene.friends[index] if not sea.scene.forts[other]]
            if sum(sea.ships[other].status == "fighting" for other in friends) < MOST_SHIPS_A_SIDE:
                sea.ships[index] = ship._replace(status="fighting")


def _roll_initiative(sea: Sea) -> None:
    flagships = [sea.scene.ids[fleet[0]] for fleet in sea.scene.fleets]
    sea.side = throw_for_initiative(sea.scene.setup.sides, flagships, sea.turn, sea.dice, sea.log)
    sea.phase = "initiative"
    # With only one side able to move, there is nothing to choose.
    if not (_movers(sea, 0) and _movers(sea, 1)):
        begin_moves(sea, sea.side)


def _movers(sea: Sea, side: int) -> tuple[int, ...]:
    return tuple([i for i in sea.scene.fleets[side] if has_a_move(sea.scene, sea.ships[i], i, sea.turn)])


def begin_moves(sea: Sea, first: int) -> None:
    sea.first_mover = first
    sea.waiting = _movers(sea, first) + _movers(sea, 1 - first)
    for index, ship in enumerate(sea.ships):
        if ship.under_way and index not in sea.waiting:
            sea.ships[index] = ship._replace(under_way=False)
    take_moves(sea)


def take_moves(sea: Sea) -> None:
    if _end(sea, ending.reason_to_stop(sea.scene, sea.ships)) or _ask(sea, "move"):
        return
    if not _end(sea, ending.reason_to_part(sea.turn, sea.last_attack)):
        sea.turn += 1
        begin_turn(sea)


def _ask(sea: Sea, phase: Phase) -> bool:
    if sea.waiting:
        sea.phase, sea.side = phase, sea.scene.sides[sea.waiting[0]]
    return bool(sea.waiting)


def _end(sea: Sea, reason: str) -> bool:
    if reason:
        sea.phase, sea.waiting = "over", ()
        sea.winner, sea.reason = ending.verdict(sea.scene, sea.ships, reason)
        result = "A draw" if sea.winner is None else f"{sea.scene.setup.sides[sea.winner].name} wins"
        sea.tell("end", f"{result}: {reason}")
    return bool(reason)
