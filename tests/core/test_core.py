from collections import Counter
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.dice import LazyGenerator, SeededDice, generator, read_dice
from campaign.core.errors import Ambiguous, CampaignError, Malformed, Unknown
from campaign.core.figures import read_date, read_number
from campaign.core.ledger import Entry, Part, fold
from campaign.core.names import agreeing, clean_name, find

SHIPS = ["USS Florida", "CSS Florida", "U.S.S. Monitor", "Möwe", "Hood", "Hood [flag]", "Łódź"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("mon", "U.S.S. Monitor"),
        ("uss monitor", "U.S.S. Monitor"),
        ("MOWE", "Möwe"),
        ("hood", "Hood"),
        ("lodz", "Łódź"),
        ("css fl", "CSS Florida"),
    ],
)
def test_names_are_found_loosely(typed, found):
    assert find(typed, SHIPS, "ship") == found


def test_an_ambiguous_name_lists_the_candidates_and_an_unknown_one_guesses():
    with pytest.raises(Ambiguous, match="USS Florida or CSS Florida"):
        find("florida", SHIPS, "ship")
    with pytest.raises(Unknown, match=r"Did you mean U\.S\.S\. Monitor"):
        find("Monitro", SHIPS, "ship")


@pytest.mark.parametrize("name", ["", "  ", "a\x1b[31m", "a\u202eb", "x" * 61])
def test_names_that_would_spoil_a_screen_are_refused(name):
    with pytest.raises(Malformed):
        clean_name(name)


@pytest.mark.parametrize(
    "text", ["19 June 1864", "19th of jun 1864", "June 19, 1864", "1864-06-19", "19/6/1864", "6.19.1864"]
)
def test_dates(text):
    assert read_date(text) == date(1864, 6, 19)


def test_dates_are_never_guessed():
    with pytest.raises(Ambiguous):
        read_date("9/3/1862")
    for text in ("19 June 64", "30 Feb 1864", "soon"):
        with pytest.raises(Malformed):
            read_date(text)


def test_typed_dice():
    assert read_dice("6 6 (2,3)") == read_dice("6623") == [6, 6, 2, 3]
    with pytest.raises(Malformed, match="'7'"):
        read_dice("5,7")


def test_seeded_dice_depend_only_on_their_key_and_are_fair():
    dice = SeededDice(7, 1)
    first = dice.roll(6000, "to hit", 3, "alabama", "pivot")
    assert dice.roll(20, "to hit", 3, "alabama", "port") != first[:20]
    assert SeededDice(7, 1).roll(20, "to hit", 3, "alabama", "pivot") == first[:20]
    assert all(900 < count < 1100 for count in Counter(first).values())


def test_the_ledger_folds_in_date_order_between_nothing_and_her_card():
    def entry(number, day, change, corrects=None):
        return Entry("a", date(1862, 1, day), "hull", change, "", corrects=corrects, id=number)

    entries = [entry(1, 1, -5), entry(2, 9, +3), entry(3, 5, -1), entry(4, 20, -20), entry(5, 1, -1, corrects=1)]
    lines = fold("union", entries, [Part("hull", "hull", 9)])
    assert [(line.entry.id, line.effect) for line in lines] == [(5, -1), (3, -1), (2, +2), (4, -9)]
    assert lines[0].superseded == (entries[0],)
    assert lines[-1].after.fate == "sunk"


@given(st.text(alphabet=st.sampled_from("0123456789 ,./-()junO²٣") | st.characters(), max_size=14))
def test_any_text_gives_dice_a_date_a_number_or_our_own_error(text):
    for reader, kind in ((read_dice, list), (read_date, date), (lambda typed: read_number(typed, "It", 0, 9), int)):
        try:
            assert isinstance(reader(text), kind)
        except CampaignError as error:
            assert error.cause


@pytest.mark.parametrize(
    ("side", "told"),
    [
        ("Union", "Union wins"),
        ("Allies", "Allies win"),
        ("Central Powers", "Central Powers win"),
        ("British", "British win"),
        ("Cyprus", "Cyprus wins"),
        ("Texas", "Texas wins"),
    ],
)
def test_a_verb_agrees_with_the_name_of_its_side(side, told):
    assert agreeing(side, "wins") == told


def test_a_lazy_generator_draws_what_the_plain_one_does():
    for draw in (lambda rng: rng.random(), lambda rng: rng.choice(range(99)), lambda rng: rng.sample(range(9), 4)):
        lazy, plain = LazyGenerator(7, "captain"), generator(7, "captain")
        assert [draw(lazy) for _ in range(3)] == [draw(plain) for _ in range(3)]
