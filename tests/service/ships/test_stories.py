"""Her story says what the record holds, and no more."""

from dataclasses import replace

import pytest

from campaign.core.ledger import Entry
from campaign.rules.setup import Situation
from campaign.service.battle import battles
from campaign.service.club import results
from campaign.service.home import turns
from campaign.service.ships import captains, history
from campaign.theatre.battles import engagements
from campaign.theatre.battles.result_text import read_result
from campaign.theatre.battles.results import enter_for_battle
from campaign.theatre.model.definition.deck import Choice, EventCard
from campaign.theatre.model.events import CardEvent, Cast, Chase, FundsEvent, Pace, Passing, Prize, Raid
from campaign.theatre.model.naming import Naming
from campaign.theatre.model.records import UMPIRE, DatedEvent
from campaign.theatre.model.standing import score
from campaign.theatre.roster import captains_fates
from campaign.theatre.turn.meetings.chase import OVERBOARD
from campaign.theatre.views.career.words import summary
from campaign.theatre.views.career.words.incidents import incident
from campaign.theatre.views.career.words.obituary import obituary
from campaign.theatre.views.ship_status import whereabouts
from tests.helpers import content, new_save, reopen
from tests.service.club.test_results import enter
from tests.service.ships.test_careers import page, record
from tests.tui.driver import playing


def lines(session, ship="alabama"):
    return [event["text"] for event in page(session, ship)[0]["events"]]


def outrun(session, margin=1, late=False, overboard=False):
    with session.act("a chase") as draft:
        if overboard:
            draft.enter(Entry("alabama", draft.world.state.date, "port", -1, OVERBOARD, "Azores"))
        draft.tell(Chase("azores", Pace(("alabama",), 1 + margin, 2), Pace(("kearsarge",), 1, 2), "clear", late))


def a_day_later(session):
    with session.act("wait") as draft:
        draft.put(replace(draft.world.state, date=session.view().date_in(1)))


def test_a_fight_and_the_chase_after_it_are_one_meeting_and_again_means_the_same_again():
    session = new_save("raider-short")
    with session.act("fight") as draft:
        setup = engagements.line_up(draft.world, [draft.world.ships[ship] for ship in ("alabama", "kearsarge")])
        setup = draft.world.rules.arrange(setup, Situation("meeting"))
        battle = engagements.open_engagement(draft, setup, "Azores")
        enter_for_battle(draft, read_result("kea -4 rigging by ala, ala -1 funnel left by kea", session.view()), battle)
    outrun(session, late=True)
    _, fight, wound, chase = lines(session)
    assert "her opponent" in fight and "leaving her with her rigging cut" in fight and "1 hull" in fight
    assert "funnel riddled" in wound and "hard" not in wound.lower()
    assert chase == "Azores: Kearsarge gave chase, but she got clear, with little to spare."
    assert record(session, "alabama").rival is None

    a_day_later(session)
    outrun(session, margin=4, overboard=True)
    assert lines(session)[-1] == "Azores: A gun the lighter, she got clear of Kearsarge."
    assert record(session, "alabama").rival.meetings == 2


def test_her_story_ends_with_her_fate_and_the_winner():
    session = new_save("raider-short")
    assert "ended" not in [event["kind"] for event in page(session, "alabama")[0]["events"]]
    enter(session, "kea sunk, ala funnel")
    with session.act("end it") as draft:
        draft.amend(phase="over")
    assert score.leader(session.view()) == "confederacy"
    assert lines(session)[-1] == (
        "The end of the campaign found her still afloat, under Semmes. She had come through one action."
        " She finished with her funnel riddled. Her side, the Confederacy, had won."
    )
    assert lines(session, "kearsarge")[-1] == "The campaign ended without her. The victory went to the Confederacy."


def test_a_sinking_by_a_friend_is_doubted_and_her_obituary_adds_up(cli):
    session = new_save()
    enter(session, "kea -1 by ala")
    turns.end_turn(session)
    enter(session, "kea -3 by ala, ala =1 struck by kea")
    turns.end_turn(session)
    assert results.propose_result(session, read_result("kea sunk by ala", session.view())).doubts
    assert "on the same side" in cli("result", "game", "kea sunk by ala")
    last_day, life = obituary(record(reopen(session), "kearsarge"))
    assert "Sunk by Alabama (of her own side). Her captain was Winslow." in last_day
    assert "she dealt 8 hull and lost 4, besides 5 that she lost out of action" in life


def test_every_open_mark_on_her_picture_is_explained_beside_it():
    session = new_save()
    for result in ("kea -1 aft by ala", "kea -2 rigging by ala", "kea rigging patched"):
        enter(session, result)
    career = record(session, "kearsarge")
    key = [(one.mark, one.name) for one in (*summary.burdens(career), *summary.hull_hits(career))]
    assert key == [("(2)", "Patched rigging"), ("1, 3", "Hulled")]


async def test_the_review_tells_of_a_captains_death_and_his_record_counts_the_action(monkeypatch):
    monkeypatch.setattr(captains_fates, "_roll", lambda *_: captains_fates.KILLED_ON)
    session = new_save()
    with session.act("call it off") as draft:
        engagements.call_off(draft, session.world.engagements[1])
    captains.commission(session, "alabama", "Semmes", "bold")
    battles.start(session, ["alabama", "kearsarge"])
    enter(session, "ala -2 crew by kea")
    async with playing(session) as player:
        player.sees("Semmes of Alabama is killed.", "next in seniority")
    assert session.world.captains["semmes"].actions == 1


def answered(session, title, choice, face=0):
    cards = session.world.chart_rules.deck.cards
    number = next(number for number, card in enumerate(cards) if card.title == title)
    return CardEvent(number, choice, Cast("alabama", "Semmes", "azores"), face, cards[number].choices[choice].on)


def test_a_card_is_told_in_the_past_tense_with_what_it_cost():
    session = new_save("raider")
    with session.act("a card") as draft:
        draft.tell(answered(session, "Fire in the bunker", 2, face=1), "confederacy", "alabama")
        draft.enter(Entry("alabama", draft.world.state.date, "hull", -2, "Fire in the bunker", "Azores"))
    assert lines(session)[1:] == [
        "Azores: Her coal caught fire. It was battened down, and ate through a frame before it died.",
        "Azores: That cost her 2 hull.",
    ]


async def test_on_screen_where_the_newest_is_first_each_line_is_whole_and_names_its_cause():
    session = new_save("raider", play="Confederacy")
    with session.act("a card") as draft:
        draft.tell(answered(session, "Fire in the bunker", 2, face=1), "confederacy", "alabama")
        draft.enter(Entry("alabama", draft.world.state.date, "hull", -2, "Fire in the bunker", "Azores"))
    async with playing(session) as player:
        await player.press("3", "enter")
        player.sees("Fire in the bunker: that cost her 2 hull.", "before it died.")


def test_a_card_with_no_story_is_told_by_its_title_and_the_choice():
    snag = EventCard("A snag", "A tree!", (Choice("Ram it", on=3), Choice("Wait")))
    names = Naming([("tern", "HMS Tern", "blue")], {"blue": "Blue"})
    names.card = lambda number: snag
    told = incident(CardEvent(0, 0, Cast("tern"), face=2, need=3), names, "blue")
    assert told == 'Tern had "A snag" to deal with. The answer was "Ram it". It went badly.'


@pytest.mark.parametrize("source", ["raider", "madasahatta", "madasahatta-club"])
def test_every_card_of_ours_has_its_story(source):
    for card in content(source).definition.chart_rules.deck.cards:
        assert card.story.endswith("."), card.title
        for choice in card.choices:
            endings = (choice.win.story, choice.lose.story) if choice.on else (choice.then.story,)
            assert choice.then.story and all(ending.endswith(".") for ending in endings), (card.title, choice.label)


def test_a_prize_that_was_held_for_orders_is_told_once_with_her_fate():
    session = new_save("raider")
    with session.act("a raid") as draft:
        held = Prize("Ariel", "passengers", 90_000, 0, "held")
        draft.tell(Raid("Alabama", ("alabama",), "azores", (6,), (held,)), "confederacy")
    a_day_later(session)
    with session.act("bond her") as draft:
        draft.tell(FundsEvent("prize settled", ("alabama",), "azores", "bonds Ariel"), "confederacy")
    assert lines(session)[1:] == ["Azores: Her first prize: Ariel (passengers). She let the prize go on bond."]


def fought_off_the_azores(result):
    session = new_save("raider-short", play="Union")
    with session.act("fight") as draft:
        setup = engagements.line_up(draft.world, [draft.world.ships[ship] for ship in ("alabama", "kearsarge")])
        battle = engagements.open_engagement(draft, draft.world.rules.arrange(setup, Situation("meeting")), "Azores")
        enter_for_battle(draft, read_result(result, session.view(umpire=True)), battle)
    return session


def test_a_ship_of_ours_that_is_taken_is_not_mourned_as_an_enemy():
    session = fought_off_the_azores("kea -7 struck by ala")
    assert obituary(record(session, "kearsarge", "union"))[1] == "It was her first action."


def test_a_sunk_ship_does_not_sail_on_with_her_fleet():
    view = fought_off_the_azores("kea sunk by ala").view()
    assert whereabouts(view, view.ships["kearsarge"]) == ""


def test_ships_that_fought_that_day_did_not_miss_each_other():
    session = fought_off_the_azores("kea -1 by ala")
    today, later = session.view().today, session.view().date_in(1)
    missed = Passing("missed", "azores", (("kearsarge",), ("alabama",)))
    with session.act("search") as draft:
        draft.written += [DatedEvent(day, missed, "near miss", UMPIRE) for day in (today, later)]
    assert [miss.date for miss in history.true_tracks(session, session.view(umpire=True)).near_misses] == [later]
