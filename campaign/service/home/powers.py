"""The players of a charted campaign: their letters, who plays each, whose save it is, and war and peace."""

from collections.abc import Mapping
from dataclasses import replace

from campaign.ai.battle_players import BATTLE_PLAYERS, DEFAULT_LEVEL
from campaign.core.errors import Illegal
from campaign.core.names import find
from campaign.play.fights import Fight
from campaign.play.turn_loop import run_on
from campaign.service.home.umpire import require_umpire
from campaign.service.session import Session
from campaign.theatre.battles.engagements import players_of
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import PERSON, SHARED, UMPIRE, Relation
from campaign.theatre.model.world import World
from campaign.theatre.turn import powers, signals


def write_letter(session: Session, reader: str, text: str, writer: str | None = None) -> int:
    """From whoever is at the keyboard. The umpire may send one for any player. Returns the turn when it is read."""
    view = session.view()
    if view.viewer not in (writer := writer or view.viewer, UMPIRE):
        raise Illegal("You can write only your own letters.")
    with session.act(f"write to {view.player_name(reader)}") as draft:
        return signals.write_letter(draft, writer, reader, text)


def set_relation(session: Session, one: str, other: str, relation: Relation) -> None:
    require_umpire(session)
    sides = session.world.sides
    with session.act(f"make {sides[one].name} and {sides[other].name} {relation}") as draft:
        powers.set_relation(draft, one, other, relation)


def give_command(session: Session, fleet: str, commander: str) -> None:
    """To a commander of its side, by name. A new name brings in a new player."""
    require_umpire(session)
    given = session.world.fleets[fleet]
    with session.act(f"give {given.name} another commander") as draft:
        powers.give_command(draft, fleet, powers.commander_called(draft, given.side, commander))


def set_player(session: Session, player: str, played_by: str) -> None:
    """To a person, or to the computer at some level."""
    require_umpire(session)
    played_by = find(played_by, [PERSON, *BATTLE_PLAYERS], "player")
    who = "a person" if played_by == PERSON else f"the computer ({played_by})"
    if session.world.players[player].played_by == played_by:
        return
    with session.act(label := f"give {session.world.players[player].title} to {who}") as draft:
        draft.tell(f"The umpire {label.replace('give', 'gives', 1)}")
        _reseat(session, draft, {player: played_by})


def take_seat(session: Session, seat: str) -> None:
    """Sit as the umpire, as one player against the computer, or as people who share the keyboard."""
    world = session.world
    several = "two players" if world.is_a_duel else "the players"
    who = {UMPIRE: "the umpire", SHARED: several}.get(seat) or world.players[seat].title
    if seat != UMPIRE:
        require_umpire(session)
    with session.act(f"hand the save to {who}") as draft:
        draft.put(replace(world.state, seat=seat))
        draft.tell(f"The save is handed to {who}")
        if seat != UMPIRE:
            _reseat(session, draft, _changes_for(world, seat))


def _changes_for(world: World, seat: str) -> dict[str, str]:
    """People who share the keyboard keep the places that they have, unless there are too few to share it."""
    people = [player.id for player in world.players.values() if player.played_by == PERSON]
    if seat == SHARED:
        return dict.fromkeys(world.players, PERSON) if len(people) < 2 else {}
    return dict.fromkeys(people, DEFAULT_LEVEL) | {seat: PERSON}


def _reseat(session: Session, draft: Draft, changes: Mapping[str, str]) -> None:
    """The computer at once takes any decision that is now waiting for it."""
    for player, played_by in changes.items():
        powers.set_player(draft, player, played_by)
    for engagement in session.world.engagements.values():
        draft.put(handed := replace(engagement, players=players_of(draft.world, engagement.setup)))
        saved = session.archive.steps(engagement.id)
        fight = Fight.of(draft.world, handed, saved)
        if not engagement.own_dice:
            *_, fight = fight, *fight.replies(fight.dice())
        fight.enter_in(draft, len(saved))
    if draft.world.turn_state.phase in ("contact", "battle"):
        run_on(draft, steps_of=session.archive.steps)
