import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.errors import CampaignError
from campaign.rules.cards.card_text import read_pasted
from campaign.rules.cards.columns import BadCard
from campaign.rules.games.ironclad.cards.card import Battery, Card
from campaign.rules.games.ironclad.cards.notation import (
    COLUMNS,
    read_armour,
    read_card,
    read_guns,
    read_speed,
    write_card,
)
from tests.helpers import card

BROADSIDES = (Battery("port", 5, 2), Battery("starboard", 5, 2))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "U.S.S. Monitor - Size: small, Speed: 1, Hit Points: 9, Critical Point: 3, Armour: 4, Guns: 3/3 (Turret)",
            "Monitor",
        ),
        ("U.S.S. Minnesota – size: Large, speed: 2, HP: 12, CP: 4, Armor: 0, Guns: 5/2 (P, S). ", "Minnesota"),
        ("C.S.S. Virginia - Speed: 1,\nArmour: 3, Guns: 2/3 (FW), 2/3 (P/S), 2/3 (AW). Ram Bow.", "Virginia"),
        ("U.S.S. Kearsarge - Armour: 0 (1 vs 1/1 guns), Guns: FW 2/3, P,S 3/3", "Kearsarge"),
    ],
)
def test_pasted_cards(text, name):
    found, cells = read_pasted(text, COLUMNS)
    assert (found.split(" ", 1)[1], read_card(cells)) == (name, card(name))


@pytest.mark.parametrize("text", ["P,S 5/2", "p/s 5/2", "5/2 (P, S).", "5 / 2 P,S", "port 5/2 and stbd 5/2"])
def test_two_broadsides(text):
    assert read_guns(text) == (BROADSIDES, False)


def test_ps_is_one_pivot():
    assert read_guns("PS 5/2 + Ram") == ((Battery("pivot", 5, 2),), True)


@pytest.mark.parametrize(("knots", "speed"), [("5", 1), ("5,5", 2), ("12", 2), ("12.5", 3), ("18", 3), ("19", 4)])
def test_speed_in_knots(knots, speed):
    assert read_speed(f"{knots} knots") == speed


@pytest.mark.parametrize("text", ["0, chain", "0 (1 vs 1/1 guns)", "0, but 1 against penetration 1 (chain)"])
def test_chain(text):
    assert read_armour(text) == (0, 1)


def test_every_problem_with_a_card_is_named():
    with pytest.raises(BadCard) as raised:
        read_card({"size": "Meduim", "armour": "O", "guns": "1/2", "hull": "6", "critical_point": "6", "speed": "11"})
    assert set(raised.value.problems) == {"size", "armour", "guns", "critical_point", "speed"}
    assert "no mounting" in str(raised.value)
    assert "letter O" in str(raised.value)


mountings = st.sampled_from(["FW", "AW", "port", "starboard", "pivot", "turret"])
batteries = st.lists(st.builds(Battery, mountings, st.integers(1, 3), st.integers(0, 2)), max_size=6).map(tuple)


@given(batteries, st.booleans(), st.integers(0, 5), st.integers(0, 3))
def test_cards_round_trip(guns, ram_bow, armour, chain):
    original = Card("small", 1, 7, 2, armour, armour + chain if chain else 0, "poor", ram_bow, guns)
    assert read_card(write_card(original)) == original


fragments = st.sampled_from(
    ["FW", "P,S", "PS", "(", ")", "/", "2", "99", " ", ",", "ram", "Guns:", "Size:", "chain", "²", "İ"]
)


@given(st.lists(fragments | st.text(max_size=3), max_size=12).map("".join))
def test_any_text_gives_a_card_or_our_own_error(text):
    for cells in (lambda: read_pasted(text, COLUMNS)[1], *(lambda c=c: {c.key: text} for c in COLUMNS)):
        try:
            assert isinstance(read_card(cells()), Card)
        except CampaignError as error:
            assert error.cause


@pytest.mark.parametrize(("size", "hull", "critical_point"), [("small", 6, 2), ("medium", 9, 3), ("large", 12, 4)])
def test_hull_goes_by_size_and_the_critical_point_is_a_third_of_it(size, hull, critical_point):
    made = read_card({"size": size})
    assert (made.hull, made.critical_point) == (hull, critical_point)
