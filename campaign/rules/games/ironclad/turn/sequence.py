"""The order of a turn. Each step runs on into the next until someone must decide."""

from campaign.core.modifiers import in_brief, values_of
from campaign.rules.games.ironclad.combat.targets import targets_of
from campaign.rules.games.ironclad.model.position import Fire, LoseGuns, Phase
from campaign.rules.games.ironclad.model.scene import MOST_SHIPS_A_SIDE
from campaign.rules.games.ironclad.model.working_position import WorkingPosition
from campaign.rules.games.ironclad.moves.movement import Manoeuvre, has_a_move
from campaign.rules.games.ironclad.turn import criticals, ending, sailing
from campaign.rules.games.ironclad.turn.firing import open_fire
from campaign.rules.shared.initiative import throw_for_initiative


def begin_turn(working: WorkingPosition) -> None:
    scene, ships = working.scene, working.ships
    working.waiting = tuple([index for index in range(len(ships)) if targets_of(scene, ships, index)])
    take_fire_orders(working)


def order_fire(working: WorkingPosition, order: Fire) -> None:
    working.stop_waiting_for(order.ship)
    working.orders += (order,)
    take_fire_orders(working)


def take_fire_orders(working: WorkingPosition) -> None:
    if working.waiting:
        _ask(working, "fire")
        return
    if working.orders:
        _exchange_fire(working)
    working.waiting = criticals.roll_criticals(working)
    take_gun_losses(working)


def _exchange_fire(working: WorkingPosition) -> None:
    primed = [order.ship for order in working.orders if _opens_with_more_dice(working, order)]
    open_fire(working)
    for index in primed:
        working.ships[index] = working.ships[index]._replace(first_volley=0)


def _opens_with_more_dice(working: WorkingPosition, order: Fire) -> bool:
    if not working.ships[order.ship].first_volley or all(target is None for target in order.targets):
        return False
    reasons = in_brief(values_of(working.scene.setup.ships[order.ship].modifiers, "first volley"))
    working.tell("roll", f"has more dice in her first volley ({reasons})", order.ship)
    return True


def choose_gun_losses(working: WorkingPosition, choice: LoseGuns) -> None:
    working.stop_waiting_for(choice.ship)
    criticals.lose_guns(working, choice)
    take_gun_losses(working)


def take_gun_losses(working: WorkingPosition) -> None:
    if working.waiting:
        _ask(working, "guns")
        return
    criticals.roll_surrenders(working)
    if reason := ending.reason_to_stop(working.scene, working.ships):
        _end(working, reason)
    else:
        if working.scene.has_reserves:
            _call_up_reserves(working)
        _roll_initiative(working)


def _call_up_reserves(working: WorkingPosition) -> None:
    for index, ship in enumerate(working.ships):
        if ship.status == "reserve":
            friends = [other for other in working.scene.friends[index] if not working.scene.forts[other]]
            if sum(working.ships[other].status == "fighting" for other in friends) < MOST_SHIPS_A_SIDE:
                working.ships[index] = ship._replace(status="fighting")


def _roll_initiative(working: WorkingPosition) -> None:
    scene = working.scene
    working.side = throw_for_initiative(scene.setup.sides, scene.flagships, working.turn, working.dice, working.log)
    working.phase = "initiative"
    # With only one side able to move, there is nothing to choose.
    if not (_can_move(working, 0) and _can_move(working, 1)):
        begin_moves(working, working.side)


def _can_move(working: WorkingPosition, side: int) -> bool:
    for index in working.scene.fleets[side]:
        if has_a_move(working.scene, working.ships[index], index, working.turn):
            return True
    return False


def choose_first_mover(working: WorkingPosition, side: int) -> None:
    if working.log is not None:
        working.tell("move", f"{working.scene.setup.sides[side].name} is to move first")
    begin_moves(working, side)


def begin_moves(working: WorkingPosition, first: int) -> None:
    scene, ships = working.scene, working.ships
    in_order = scene.fleets[first] + scene.fleets[1 - first]
    working.first_mover = first
    working.waiting = tuple([index for index in in_order if has_a_move(scene, ships[index], index, working.turn)])
    for index, ship in enumerate(working.ships):
        if ship.under_way and index not in working.waiting:
            working.ships[index] = ship._replace(under_way=False)
    if scene.steady_aim:
        # Until she moves she has spent nothing, and she may get no move.
        ships[:] = [ship._replace(steady=card.speed > 0) for ship, card in zip(ships, scene.cards, strict=True)]
    take_moves(working)


def make_move(working: WorkingPosition, index: int, move: Manoeuvre) -> None:
    working.stop_waiting_for(index)
    sailing.sail(working, index, move)
    take_moves(working)


def take_moves(working: WorkingPosition) -> None:
    if reason := ending.reason_to_stop(working.scene, working.ships):
        _end(working, reason)
    elif working.waiting:
        _ask(working, "move")
    elif reason := ending.reason_for_last_turn(working.scene, working.turn, working.last_attack):
        _end(working, reason)
    else:
        working.turn += 1
        begin_turn(working)


def _ask(working: WorkingPosition, phase: Phase) -> None:
    working.phase, working.side = phase, working.scene.sides[working.waiting[0]]


def _end(working: WorkingPosition, reason: str) -> None:
    working.phase, working.waiting = "over", ()
    working.winner, working.reason = ending.verdict(working.scene, working.ships, reason)
    result = "A draw" if working.winner is None else f"{working.scene.setup.sides[working.winner].name} wins"
    working.tell("end", f"{result}: {reason}")
