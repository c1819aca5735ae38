from dataclasses import replace

import pytest

from campaign.service.home import turns
from campaign.service.home.contacts import if_both_fight
from campaign.theatre.model.turn_state import Contact
from tests.helpers import new_save


@pytest.mark.parametrize(
    ("side", "area", "anchorage"),
    [("britain", "lower-wey", None), ("germany", "reef-passage", None), ("germany", "reef-passage", "turtle-cay")],
)
def test_the_chances_at_a_contact_are_for_the_battle_that_is_then_fought(side, area, anchorage):
    session = new_save("madasahatta", play=side, level="easy")
    with session.act("meet") as draft:
        hunter, quarry = (draft.world.fleets[draft.world.ships[ship].fleet] for ship in ("thrush", "jaguar"))
        draft.put(replace(hunter, area=area, harbour=None))
        draft.put(replace(quarry, area=area, harbour=anchorage))
        stances = {other: "fight" for other in draft.world.sides if other != side}
        draft.amend(phase="contact", contacts=(Contact(area, (hunter.id, quarry.id), anchorage, stances),))
    view = session.view()
    forecast, situation = if_both_fight(session, view, view.encounters[0])
    session.commit(turns.plan_decision(session, side, area, "fight"))
    fought = session.world.engagements[1].setup
    assert situation.terrain.note and forecast.ground == fought.ground
    assert [(ship.id, ship.start) for ship in forecast.ships] == [(ship.id, ship.start) for ship in fought.ships]
