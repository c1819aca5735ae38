"""Where a game by post stands: who has still to answer, and where this round's files go."""

from collections.abc import Sequence
from pathlib import Path

from campaign.service.session import Session
from campaign.theatre.model.records import PERSON, UMPIRE, Player
from campaign.theatre.model.turn_state import Answer
from campaign.theatre.model.view import undecided
from campaign.theatre.model.world import World

REPLIES = "replies"


def people(world: World) -> list[Player]:
    return [player for player in world.players.values() if player.played_by == PERSON]


def has_answered(world: World, player: str) -> bool:
    """With his orders for this turn."""
    return any((answer.player, answer.round) == (player, str(world.turn)) for answer in world.turn_state.answers)


def awaited(world: World) -> list[Player]:
    """Those without whose word the turn should not go on. One who has lost all his ships is not waited for."""
    state = world.turn_state
    if state.phase == "contact":
        wanted = {contact.leader_of(camp) for contact in state.contacts for camp in undecided(world, contact)}
    else:
        wanted = {world.commander_of(fleet) for fleet in world.sailing_fleets() if state.phase == "orders"}
        wanted = {player for player in wanted.intersection(world.unready()) if not has_answered(world, player)}
    return [player for player in people(world) if player.id in wanted]


def not_yet_heard_from(session: Session) -> list[Player]:
    """For the umpire alone, since it tells who is in contact."""
    return awaited(session.world) if session.world.state.seat == UMPIRE else []


def _round(world: World) -> str:
    """Such as "turn-3" or "turn-3-contact"."""
    state = world.turn_state
    is_a_chase = state.phase == "contact" and any(contact.left_by for contact in state.contacts)
    stage = {"orders": "", "over": "-end"}.get(state.phase, "-chase" if is_a_chase else f"-{state.phase}")
    return f"turn-{world.turn}{stage}"


def folder_for(session: Session) -> Path:
    """Each round has its own, so that an old reply which names no turn is never read for a new one."""
    return Path(f"{session.path.stem}-post", _round(session.world)).absolute()


def is_by_post(session: Session) -> bool:
    """The umpire has sent dispatches or read a reply, so the players' decisions are not his to make."""
    return session.world.state.seat == UMPIRE and bool(session.world.turn_state.answers)


def is_sent(session: Session) -> bool:
    """This round's dispatches have been written."""
    return any(answer[:2] == (UMPIRE, _round(session.world)) for answer in session.world.turn_state.answers)


def _last_orders(world: World) -> list[Answer]:
    """The umpire's record of the last dispatches that asked for orders, before this round's."""
    turn = world.turn - (world.turn_state.phase == "orders")
    return [answer for answer in world.turn_state.answers if answer[:2] == (UMPIRE, f"turn-{turn}")]


def told_before(world: World) -> set[str]:
    """Those of a contact do not count, since most of them need no reply and may never be sent."""
    return {mark for answer in _last_orders(world) for mark in answer.deeds}


def note_as_sent(session: Session, news: Sequence[str] = ()) -> None:
    """`news` has a mark for each thing that they told."""
    world = session.world
    if (sent := Answer(UMPIRE, _round(world), tuple(news))) not in world.turn_state.answers:
        with session.act("write the dispatches") as draft:
            players = (answer for answer in world.turn_state.answers if answer.player != UMPIRE)
            draft.amend(answers=(*players, *_last_orders(world), sent))
