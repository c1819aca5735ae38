"""The steps of a charted campaign's turn, in order. It stops wherever a side must decide."""

from dataclasses import replace

from campaign.theatre.model.calendar import date_after
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import Conceded
from campaign.theatre.model.lettering import numbered
from campaign.theatre.model.records import PERSON, UMPIRE, JuniorState, SideState, TrackPoint
from campaign.theatre.model.standing import score
from campaign.theatre.model.turn_state import Contact
from campaign.theatre.model.view import undecided, view_for
from campaign.theatre.roster import captains_fates
from campaign.theatre.roster.fleets import keep_name_true, require_orders_phase
from campaign.theatre.turn import arrivals, chains, convoys, harbours, intelligence, signals, weather
from campaign.theatre.turn.deck import dealing, sequels
from campaign.theatre.turn.meetings import aftermath, camps, contacts, search
from campaign.theatre.turn.missions import interests, set_pieces
from campaign.theatre.turn.missions.dealing import deal_missions
from campaign.theatre.turn.missions.fire_support import support_the_columns
from campaign.theatre.turn.missions.judging import judge_missions
from campaign.theatre.turn.movements import Movements
from campaign.theatre.turn.order_kinds.registry import task_in_hand
from campaign.theatre.turn.orders import detach_cripples
from campaign.theatre.turn.supply import prizes, treasury


def begin_campaign(draft: Draft) -> None:
    for side in draft.world.sides.values():
        draft.put(state := SideState(side.id))
        for junior in side.juniors:
            draft.put(JuniorState(junior.id, state))
    treasury.open_accounts(draft)
    _begin_turn(draft)
    _record_positions(draft, 0)


def _begin_turn(draft: Draft) -> None:
    captains_fates.review(draft)
    arrivals.bring_in(draft)
    deal_missions(draft)
    for event in draft.world.chart_rules.events:
        if event.turn == draft.world.state.turn:
            draft.tell(event.text)
    convoys.announce(draft)
    _warn_of_an_early_end(draft)
    dealing.deal_cards(draft)
    signals.cable_the_books(draft)


def _warn_of_an_early_end(draft: Draft) -> None:
    rules = draft.world.chart_rules.ending
    if rules and rules.early_lead and rules.early_from == draft.world.turn:
        wait = ", unless a convoy is at sea" if draft.world.chart_rules.convoys else ""
        draft.tell(f"From now on, a side that ends a turn {rules.early_lead} points ahead wins at once{wait}")


def seal_orders(draft: Draft, player: str) -> None:
    require_orders_phase(draft.world)
    draft.put(replace(draft.world.state_of(player), ready=True))


def proceed(draft: Draft) -> bool:
    """Take the next step if nothing is awaited, and say whether one was taken."""
    world, turn_state = draft.world, draft.world.turn_state
    if turn_state.phase == "orders" and not world.unready():
        _keep_the_fleets_numbers(draft)
        prizes.settle_the_rest(draft)
        gales, moves = weather.roll_weather(draft), Movements(draft)
        met = search.search(draft, moves.make(sequels.spring_ambushes(draft)), gales, moves.a_day_apart)
        busy = {fleet for contact in met for fleet in contact.fleets}
        met = [set_pieces.with_patrols(draft.world, contact, busy) for contact in met]
        draft.amend(phase="contact", contacts=camps.draw_up(draft, met))
    elif turn_state.phase == "contact" and not any(undecided(world, contact) for contact in turn_state.contacts):
        draft.amend(phase="battle", contacts=tuple(_settle(draft, contact) for contact in turn_state.contacts))
    elif turn_state.phase == "battle" and not world.engagements:
        if not contacts.take_up_pursuits(draft):
            _close_turn(draft)
    else:
        return False
    return True


def _keep_the_fleets_numbers(draft: Draft) -> None:
    world, fleets, numbers = draft.world, draft.world.sailing_fleets(), dict[str, int]()
    for player in world.player_ids:
        his = (fleet.id for fleet in fleets if world.commander_of(fleet) == player)
        numbers |= numbered(his, world.turn_state.fleet_numbers)
    draft.amend(fleet_numbers=numbers)


def _settle(draft: Draft, contact: Contact) -> Contact:
    return contacts.settle(draft, contact) if contact.mission is None else set_pieces.open_battle(draft, contact)


def _close_turn(draft: Draft) -> None:
    set_pieces.dismiss_extras(draft)
    for contact in draft.world.turn_state.contacts:
        aftermath.after_pursuit(draft, contact)
        aftermath.land_troops(draft, contact)
    detach_cripples(draft)
    manned = {ship.fleet for ship in draft.world.ships.values()}
    for fleet in [fleet for fleet in draft.world.fleets.values() if fleet.id not in manned]:
        draft.remove(fleet)
    met = {fleet for contact in draft.world.turn_state.contacts for fleet in contact.fleets}
    for fleet in draft.world.sailing_fleets():
        if fleet.id in met:
            keep_name_true(draft, fleet.id)
        else:
            task_in_hand(fleet).if_unopposed(draft, fleet)
    support_the_columns(draft)
    sequels.excuse_the_detained(draft)
    harbours.do_business(draft)
    chains.count_the_turn(draft)
    sequels.release_the_detained(draft)
    judge_missions(draft)
    interests.pay_visits(draft)
    convoys.bring_home(draft)
    _score_the_turn(draft)
    treasury.pay_grants(draft)
    captains_fates.review(draft)
    signals.exchange_signals(draft)
    intelligence.publish_fates(draft)
    world, state = draft.world, draft.world.state
    _record_positions(draft, state.turn)
    if _is_decided(draft):
        _end(draft)
        return
    draft.put(replace(state, turn=state.turn + 1, date=date_after(world.definition, state.date, state.days_a_turn, 1)))
    draft.amend(phase="orders", contacts=(), ambushes=())
    for player in draft.world.player_ids:
        draft.put(replace(draft.world.state_of(player), ready=False))
    intelligence.deliver(draft)
    intelligence.reckon_up(draft)
    chains.follow_on(draft)
    chains.send_for_coal(draft)
    _begin_turn(draft)


def concede(draft: Draft, side: str) -> None:
    """The game ends if that leaves only one side in the running, or only the computer's."""
    require_orders_phase(draft.world)
    draft.put(replace(draft.world.side_states[side], conceded=True))
    running = [side for side in draft.world.sides.values() if not draft.world.side_states[side.id].conceded]
    if len(running) < 2 or not any(player.played_by == PERSON for side in running for player in side.players):
        _end(draft)
    else:
        draft.tell(Conceded(side))


def _end(draft: Draft) -> None:
    draft.amend(phase="over", contacts=(), ambushes=())
    draft.tell(score.standing(view_for(draft.world, UMPIRE)))


def _score_the_turn(draft: Draft) -> None:
    """Everyone can count the turns, so these points are no secret."""
    rules, turn = draft.world.chart_rules.contact, draft.world.turn
    for side, rate in rules.points_a_turn.items() if rules else ():
        intelligence.score_openly(draft, side, int(rate * turn) - int(rate * (turn - 1)))


def _is_decided(draft: Draft) -> bool:
    """At the last turn, or sooner if the lead is too long, or only the leader has a warship left or to come."""
    world = draft.world
    fighting = {side for side in world.sides if not arrivals.is_spent(world, side)}
    leader = score.leader(view_for(world, UMPIRE)) if len(fighting) < 2 else None
    # A leader who is spent may still be caught, so the game goes on.
    hopeless = not fighting or (len(fighting) == 1 and (leader is None or leader in fighting))
    return world.state.turn >= world.chart_rules.turns or hopeless or score.is_won_early(view_for(world, UMPIRE))


def _record_positions(draft: Draft, turn: int) -> None:
    world = draft.world
    areas: dict[str, dict[str, str]] = {side: {} for side in world.sides}
    for ship in world.ships.values():
        if ship.role != "fort" and (ship.fate == "afloat" or ship.last_entry == world.state.date):
            areas[ship.side][ship.id] = world.fleets[ship.fleet].area
    draft.written.append(TrackPoint(turn, world.state.date, areas))
