"""Replies as people write them: letters with a PS, answers in prose, and slips."""

from dataclasses import replace

import pytest

from campaign.core.ledger import Entry
from campaign.exchange.post.form import Form
from campaign.service.home import turns
from campaign.theatre.model.turn_state import Order
from campaign.theatre.turn.deck import dealing
from tests.exchange.post.games import club_game, outcome, reading, refusal

FULL = "Letter to East: I shall be off the cape by the third if the coal lasts."


@pytest.fixture
def game():
    return club_game()


def understood(game, text):
    read, _ = reading(game, text, player="north")
    assert read.understood, read.refusal
    return read.understood


def form_of(game, marks="> "):
    return "".join(f"\n{marks}{line}" for line in Form(game.view("north")).lines())


LETTERS = [
    # What is written, how the letter ends, and the doubt.
    ("Letter to East: Yes to Ostkap.\nBob, PS for you only: I'm not coming.\nAnne x", "Yes to Ostkap.", "NOT be sent"),
    ("Letter to East: Yes to Ostkap.\nI am lying to him.", "Yes to Ostkap.", "NOT be sent"),
    ("Letter to East: Yes to Ostkap, old man\nI am lying to him", "old man", "NOT be sent"),
    ("letter to east: yes\nbob i am lying to him", "yes", "NOT be sent"),
    (f"{FULL}\nP.S. it will not", "lasts.", "NOT be sent"),
    (f"{FULL}\nBob, it will not.", "lasts.", "NOT be sent"),
    (f"{FULL[:-1]}\nCheers, Anne", "lasts", ""),
    (f"{FULL[:-1]}\nand the weather holds.\nAnne x", "lasts and the weather holds.", ""),
    (f"{FULL}\nWait for me.", "lasts. Wait for me.", "WILL be sent"),
    ("Letter to East: Yes. PS Bob, I lie.", "I lie.", "has a PS"),
]


def test_a_letter_goes_on_only_where_it_looks_wrapped_and_any_doubt_is_told(game):
    for text, end, doubt in LETTERS:
        for reply in (text, f"== Reply form ==\n{text}\n== End of form =="):
            read = understood(game, reply)
            assert read.orders[-1].endswith(end), reply
            assert [doubt in one for one in read.doubts] == ([True] if doubt else []), reply


def test_prose_above_the_form_is_read_if_it_is_plain_and_is_otherwise_held(game):
    with game.act("deal") as draft:
        view, state = game.view("north"), draft.world.side_states["germany"]
        cards = enumerate(view.chart_rules.deck.cards)
        card = next(n for n, one in cards if one.title == "A column needs guns")
        draft.put(replace(state, hand=replace(state.hand, waiting=(dealing.ways_to_deal(view, card)[0],))))
    label = view.chart_rules.deck.cards[card].choices[-1].label
    last = len(view.chart_rules.deck.cards[card].choices)
    for form in (form_of(game), form_of(game, "")):
        assert f"guns: {last}" not in form
        clean = outcome(game, f"Card: {last}\nJaguar: East Cape\n{form}")
        for text in (f"I'll {label} (option {last}), and Jaguar to East Cape please", f"{label}. Jaguar to East Cape!"):
            assert outcome(game, f"{text}\n{form}") == clean
        for text in ("Not option 1 this time", "Could Jaguar nip round the cape?", "the second mission, I suppose"):
            assert f"Line 2, “{text}”: It may be an order" in refusal(game, f"Bob,\n{text}\n{form}")
        assert understood(game, f"Jaguar: hold\nJaguar did well.\nSee you on the 3rd\n{form}").doubts == []


def test_a_bare_stance_beats_the_one_in_the_quoted_form(game):
    with game.act("set up") as draft:
        for fleet in (draft.world.fleets[draft.world.ships[ship].fleet] for ship in ("jaguar", "gannet")):
            draft.put(replace(fleet, area="lower-goldbach", harbour=None, order=Order("hold")))
    turns.end_turn(game)
    for text, stance in (("Fight!", "fight"), ("We'll run, thanks", "run")):
        assert understood(game, f"{text}\n\nSam\n{form_of(game)}").orders[-1] == f"Contact, Lower Goldbach: {stance}"
    assert "It may be an order" in refusal(game, f"I would rather not fight\n{form_of(game)}")


SLIPS = {
    "Jaguar: Reef Pasage, patrol": "Jaguar: Reef Passage, patrol",
    "Jagaur: Reef Pasage": "Jaguar: Reef Passage",
    "Busard to Norht Shore please": "Bussard: North Shore",
    "Wissman: hold": "Hermann von Wissmann: hold",
    "Buy: boiler plate for Busard": "Buy: boiler plate for Bussard",
}
COURTESIES = {
    "Mission: I'll take 1 please": "Mission: take 1",
    "Jaguar: hold\nBuy: nothing thanks": "Jaguar: hold",
    "Repairs, Jaguar: mend both": "Repairs, Jaguar: mend funnel, mend rigging",
    "Jaguar: North Shore; then home to Hansahafen": "Jaguar: North Shore; then Hansahafen",
}


def test_a_near_miss_is_read_and_shown_and_a_courtesy_is_passed_over(game):
    with game.act("set up") as draft:
        for part in ("funnel", "rigging"):
            draft.enter(Entry("jaguar", draft.world.state.date, part, -1, "test", kind="wound"))
        draft.put(replace(draft.world.side_states["germany"], funds=10))
    for text, clean in (SLIPS | COURTESIES).items():
        read = understood(game, text)
        assert read.orders == understood(game, clean).orders, text
        assert any("is read as" in doubt for doubt in read.doubts) == (text in SLIPS), text
    for text in ("Jaguar: patrol at night", "Jaguar: go home and hold"):
        assert "is not a place or an order" in refusal(game, text, player="north")
    assert refusal(game, "Jaguar: don't patrol", player="north").endswith("Write what is to be done.")
    assert "Kingani" not in refusal(game, "Buy: a false report of Kingany at Ostkap", player="north")
