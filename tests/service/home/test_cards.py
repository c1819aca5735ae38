"""Cards in a real save."""

from campaign.service.home import cards, fleet_orders, powers, turns
from campaign.service.ships import careers
from campaign.theatre.model.records import SHARED, UMPIRE
from campaign.theatre.views.career.episodes import Incident
from tests.helpers import also_under_own, new_save, reopen


def until_a_card(session):
    for _ in range(30):
        if waiting := cards.waiting(session.view()):
            return waiting[0]
        turns.end_turn(session)
    raise AssertionError("no card came")


def umpired(name="game"):
    session = new_save("raider", name, play="Confederacy")
    powers.take_seat(session, UMPIRE)
    number = next(n for n, card in enumerate(session.world.chart_rules.deck.cards) if card.title == "Damp powder")
    cards.deal(session, "confederacy", cards.ways_to_deal(session, "confederacy")[number][0])
    return session


@also_under_own
def test_undo_deals_the_same_card_and_advance_waits_for_it():
    session = new_save("raider", play="Union")
    powers.take_seat(session, UMPIRE)
    powers.take_seat(session, "union")
    dealt, turn = until_a_card(session), session.world.turn
    session.undo()
    turns.end_turn(session)
    assert cards.waiting(reopen(session).view()) == [dealt]
    assert turns.advance(session, 3, auto=False).startswith("A card is waiting")
    assert session.world.turn == turn
    turns.advance(session, 1, auto=True)
    assert len(session.world.side_states["union"].hand.played) == 1


@also_under_own
def test_undo_and_something_else_in_between_deals_the_same_card():
    session = new_save("raider", play="Union")
    dealt = until_a_card(session)
    for _ in range(2):
        session.undo()
        with session.act("dither") as draft:
            draft.tell("Another action, and more news")
        fleet_orders.rename(session, "union-hatteras", f"Squadron {session.head.id}")
        turns.end_turn(session)
        assert cards.waiting(session.view()) == [dealt]


def test_reopening_at_every_turn_ends_as_playing_straight_through():
    straight, broken = (new_save("raider-short", name, play="Union") for name in ("one", "two"))
    for _ in range(8):
        turns.play_turn(straight)
        turns.play_turn(broken := reopen(broken))
    assert all(state.hand.played for state in straight.world.side_states.values())
    assert reopen(broken).world == straight.world


@also_under_own
def test_undo_rolls_the_same_die_and_the_card_goes_in_her_story():
    session = umpired()
    first = cards.answer(session, "confederacy", 2).event
    session.undo()
    assert first.face and cards.answer(session, "confederacy", 2).event == first
    record = careers.record_of(session, session.view(), "alabama")
    assert [episode.event for episode in record.episodes if isinstance(episode, Incident)] == [first]


def test_behind_the_curtain_each_player_sees_only_his_own_card():
    session = umpired()
    powers.take_seat(session, SHARED)
    assert (session.view().viewer, cards.waiting(session.view())) == ("union", [])
    turns.end_turn(session)
    assert cards.question(session, "confederacy").card.title == "Damp powder"
