import pytest

from campaign.service.content import library
from tests.exchange.importing.lists import write_text

ISLAND = 'kind = "campaign"\nbased_on = "madasahatta"\n'
SIDES = """
[[sides]]
name = "Britain"
fleets = [{ at = "West Coast", ships = [{ name = "HMS Thrush" }] }]
missions = [{ title = "Errand", at = "West Coast", deadline = 3, reward = 1, %s }]
[[sides]]
name = "Germany"
fleets = [{ at = "East Cape", ships = [{ name = "SMS Jaguar" }] }]
"""
DHOW = 'charge = { name = "Gun-running Dhow" }'


def test_a_file_based_on_ours_has_only_the_missions_whose_rules_it_names():
    rules = library().load(str(write_text(ISLAND, "mine.toml"))).definition.chart_rules
    assert (rules.offers, rules.layouts, rules.land_war) == (None, None, None)
    assert {card.kind for card in rules.missions} == {"hold", "carry", "sink"}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SIDES % f'kind = "intercept", {DHOW}', "missions[1]: This mission needs a [layouts] table"),
        ("[layouts]" + SIDES % 'kind = "intercept"', "needs the key charge"),
        ("[layouts]" + SIDES % f'kind = "escort", {DHOW}', "needs the key against"),
        ("[layouts]" + SIDES % f'kind = "bombard", {DHOW}', "charge: It is a battery, so give it speed = 0"),
        ("[layouts]" + SIDES % f'kind = "hold", {DHOW}', "has no ships of its own"),
        ('[layouts]\nwithout = ["mine"]', "layouts.without: There are no waters called 'mine'"),
        ('[land_war]\nstart = "Mtonni"', "land_war.start: The line has no place called 'Mtonni'"),
    ],
)
def test_what_is_wrong_with_a_mission_is_named(cli, text, complaint):
    assert complaint in cli.refused("check", write_text(ISLAND + text, "mine.toml"))
