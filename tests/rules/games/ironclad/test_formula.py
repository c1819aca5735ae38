import pytest

from campaign.rules.cards.real_ship import read_real_ship
from campaign.rules.registry import rule_set
from tests.helpers import card

# Recalled figures. Kearsarge's pivots count in her broadside, as they do on her card.
REAL = {
    "Monitor": {"tons": "987", "knots": "5", "plate": "8", "turret": "2x11in"},
    "Minnesota": {"tons": "4833", "knots": "12", "side": "14x9in, 7x8in"},
    "Virginia": {
        "tons": "3200",
        "knots": "5",
        "plate": "4",
        "forward": "7in R",
        "side": "3x9in, 6.4in R",
        "aft": "7in R",
    },
    "Alabama": {"tons": "1040", "knots": "10", "side": "3x32p", "pivot": "100p R, 8in"},
    "Kearsarge": {"tons": "1550", "knots": "11", "forward": "30p R", "side": "2x11in, 2x32p"},
}
NEAR_MISSES = {"Virginia": {"port": (1, 0), "starboard": (1, 0)}, "Kearsarge": {"FW": (-1, -1)}}


@pytest.mark.parametrize("name", REAL)
def test_the_formula_lands_near_the_published_cards(name):
    rules, published = rule_set("ironclad"), card(name)
    made = rules.read_card(rules.formula(read_real_ship(REAL[name])).cells)
    assert (made.speed, made.hull, made.armour) == (published.speed, published.hull, published.armour)
    assert made.size == ("medium" if name == "Monitor" else published.size)
    off = {
        ours.mounting: (ours.dice - his.dice, ours.penetration - his.penetration)
        for ours, his in zip(made.batteries, published.batteries, strict=True)
        if ours != his
    }
    assert off == NEAR_MISSES.get(name, {})
