"""Moving the calendar on, and the decisions that a turn waits for."""

from collections.abc import Callable, Iterable
from datetime import date

from campaign.ai.battle_players import DEFAULT_LEVEL
from campaign.core.errors import Illegal
from campaign.play.turn_loop import answer_cards, run_on
from campaign.rules.ruleset import battle_rules, has_battles
from campaign.rules.table_battle import NOT_FOUGHT, TYPE_IT
from campaign.service.battle import battles
from campaign.service.home import cards, missions
from campaign.service.session import Pending, Session
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import Chase
from campaign.theatre.model.records import PERSON, SHARED, UMPIRE, DatedEvent
from campaign.theatre.model.turn_state import Stance
from campaign.theatre.model.view import at_the_keyboard, view_for
from campaign.theatre.model.world import World
from campaign.theatre.roster import open_campaign
from campaign.theatre.roster.fleets import require_orders_phase
from campaign.theatre.turn import powers, sequence
from campaign.theatre.turn.meetings import contacts
from campaign.theatre.turn.orders import set_if_met
from campaign.theatre.views.alerts import alerts

LONGEST_WAIT = 100


def set_calendar(session: Session, today: date, days_a_turn: int, dock_rate: int) -> None:
    if session.world.is_charted:
        raise Illegal("This campaign keeps its own calendar.")
    with session.act("set the calendar") as draft:
        open_campaign.set_calendar(draft, today, days_a_turn, dock_rate)


def _end_turn(draft: Draft) -> bool:
    """End the turn for whoever is at the keyboard. Says whether there is now anything for them to look at."""
    world, known = draft.world, len(draft.written)
    if not world.is_charted:
        return open_campaign.end_turn(draft) or not any(ship.docked for ship in draft.world.ships.values())
    require_orders_phase(world)
    viewer = at_the_keyboard(world)
    for player in world.players.values():
        if player.played_by == PERSON and viewer in (player.id, UMPIRE):
            # A card that is left unanswered goes as his staff suggest.
            if player.id == player.side:
                answer_cards(draft, player.side)
            sequence.seal_orders(draft, player.id)
    run_on(draft)
    news = [item for item in draft.written[known:] if isinstance(item, DatedEvent) and item.kind != "service"]
    told = any(viewer == UMPIRE or item.side in (None, viewer) for item in news)
    waiting = draft.world.turn_state.phase != "orders" or at_the_keyboard(draft.world) != viewer
    if told or waiting or _has_a_card(draft.world):
        return True
    return bool(alerts(view := view_for(draft.world, viewer)) or missions.last_calls(view))


def _has_a_card(world: World) -> bool:
    return bool(cards.waiting(view_for(world, at_the_keyboard(world))))


def plan_turn(session: Session, wait: bool = False, cancelled: Callable[[], bool] = lambda: False) -> Pending:
    """End a turn or, with `wait`, as many as it takes for something to happen. It has still to be committed."""
    pending = session.begin(f"{'wait from' if wait else 'end'} turn {session.world.state.turn}", reveals=True)
    for _ in range(LONGEST_WAIT if wait else 1):
        if _end_turn(pending.draft) or cancelled():
            break
    return pending


def end_turn(session: Session) -> None:
    session.commit(plan_turn(session))


def wait(session: Session) -> None:
    session.commit(plan_turn(session, wait=True))


def plan_decision(session: Session, side: str, area: str, stance: Stance, always: Iterable[str] = ()) -> Pending:
    """The fleets in `always` keep it as their standing answer."""
    pending = session.begin(f"{stance} in {session.world.chart.areas[area].name}", reveals=True)
    for fleet in always:
        set_if_met(pending.draft, fleet, stance)
    contacts.choose(pending.draft, side, area, stance)
    run_on(pending.draft)
    return pending


def escapes(session: Session, pending: Pending) -> list[str]:
    """The chases of an action that ended with the runner clear, since no battle will tell of them."""
    news = (item for item in pending.draft.written if isinstance(item, DatedEvent))
    # Whoever has just been at a shared keyboard may still be looking.
    viewer = SHARED if session.is_shared else at_the_keyboard(session.world)
    news = (n for n in news if n.side in (None, viewer) or (viewer == UMPIRE and not n.repeated))
    return [told.text for told in session.worded(n for n in news if isinstance(n.event, Chase) and n.event.got_clear)]


def play_turn(session: Session) -> None:
    """Let the computer take every decision, for every side, until the next turn begins."""
    with session.act(f"let the computer play turn {session.world.state.turn}", reveals=True) as draft:
        run_on(draft, auto=True, steps_of=session.archive.steps)


def plan_the_rest(session: Session, cancelled: Callable[[], bool] = lambda: False) -> Pending:
    """The computer takes every decision that is left. It is one action, so that one undo takes it back."""
    _require_a_game_in_play(session.world)
    battle_rules(session.world.rules)
    pending = session.begin("let the computer finish", reveals=True)
    saved = {number: session.archive.steps(number) for number in session.world.engagements}
    while pending.draft.world.turn_state.phase != "over" and not cancelled():
        run_on(pending.draft, auto=True, steps_of=lambda number: saved.get(number, ()))
    return pending


def plan_concession(session: Session, side: str) -> Pending:
    _require_a_game_in_play(session.world)
    if (view := session.view()).viewer not in (side, UMPIRE):
        raise Illegal(
            "Only its senior commander can concede for a side."
            if view.side == side
            else "Only your own side can concede."
        )
    pending = session.begin("concede", reveals=True)
    sequence.concede(draft := pending.draft, side)
    if draft.world.turn_state.phase != "over":
        for player in draft.world.sides[side].players:
            powers.set_player(draft, player.id, DEFAULT_LEVEL)
        run_on(draft)
    return pending


def _require_a_game_in_play(world: World) -> None:
    if not world.is_charted or world.turn_state.phase == "over":
        raise Illegal("The campaign is over." if world.is_charted else "An open campaign has no end.")


def _hold_up(world: World) -> str:
    if world.turn_state.phase == "battle" and not has_battles(world.rules):
        return f"A battle is waiting: {next(iter(world.engagements.values())).title}. {NOT_FOUGHT} {TYPE_IT}"
    # By post, a card that a player has not answered goes as his form had it.
    if _has_a_card(world) and not (world.turn_state.answers and world.state.seat == UMPIRE):
        return "A card is waiting: answer it in the app, or use --auto."
    return {
        "contact": "Fleets are in contact: choose to fight or run in the app, or use --auto.",
        "battle": "A battle is waiting: fight it in the app, type its result, or use --auto.",
        "over": "The campaign is over.",
    }.get(world.turn_state.phase, "")


def advance(session: Session, turns: int, auto: bool, progress: Callable[[int], object] = lambda done: None) -> str:
    """End up to so many turns, each an action of its own. Returns what is holding the campaign up, if anything."""
    charted = session.world.is_charted
    for number in list(session.world.engagements) if auto and not charted and has_battles(session.world.rules) else ():
        battles.finish(session, number)
    for done in range(1, turns + 1):
        before = session.world.state.turn
        if session.world.turn_state.phase == "over" or (_hold_up(session.world) and not auto):
            break
        (play_turn if auto and charted else end_turn)(session)
        progress(done)
        if session.world.state.turn == before:
            return _hold_up(session.world) or "Another player has yet to give orders."
    # A card that the last turn has dealt is holding up nothing that was asked for.
    return "" if auto and session.world.turn_state.phase == "orders" else _hold_up(session.world)
