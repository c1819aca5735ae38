"""What wounds cost on the chart, and how they are put right, as the help gives it."""

from dataclasses import replace

import pytest

from campaign.ai.upkeep import upkeep
from campaign.core.errors import Illegal
from campaign.core.ledger import SCAR, Entry
from campaign.theatre.battles.engagements import line_up
from campaign.theatre.model.standing.wounds import carried
from campaign.theatre.model.turn_state import Order
from campaign.theatre.roster import mending
from campaign.theatre.turn import modifiers
from campaign.theatre.views.alerts import alerts
from campaign.theatre.views.repair_visits import visits
from campaign.theatre.views.ship_status import ready_date
from tests.theatre.worlds import Game


def game(ship="alabama", at="azores", standing="ask", remedies=(), **damage):
    made = Game(old_rules=True).place(ship, at, mending=standing).hurt(ship, **damage)
    mending.order_remedies(made.draft, ship, dict(remedies))
    return made


def scarred(made, ship, wound):
    made.hurt(ship, **{wound: 1}).draft.enter(
        Entry(ship, made.world.state.date, wound, 1, "test", "", SCAR, kind="wound")
    )
    return made


def state(made, ship="alabama"):
    return dict(made[ship].damage), made[ship].scars


def test_holed_at_the_waterline_her_hull_is_repaired_only_to_two_short():
    made = game("kearsarge", "boston", "never", hull=6, waterline=1).turn(3)
    assert state(made, "kearsarge") == ({"hull": 2, "waterline": 1}, ())


@pytest.mark.parametrize(
    ("wound", "face", "lost"),
    [("waterline", 3, 1), ("waterline", 4, 0), ("bunker", 2, 1), ("bunker", 3, 0), ("funnel", 1, 0)],
)
def test_a_leak_costs_her_hull_at_sea(wound, face, lost):
    made = game("hatteras", "caribbean", **{wound: 1}).turn(leak_damage=face)
    assert made["hatteras"].damage.get("hull", 0) == lost


def test_a_leak_is_harmless_in_harbour_and_never_leaves_her_critical():
    assert game("kearsarge", "boston", "never", waterline=1).turn()["kearsarge"].damage == {"waterline": 1}
    assert game("kearsarge", "caribbean", waterline=1).turn(8)["kearsarge"].damage == {"waterline": 1, "hull": 5}


def test_with_her_rigging_cut_she_is_easier_to_find_and_to_catch():
    made = game("kearsarge", rigging=1)
    assert modifiers.of_the_quarry(made.world, made.fleet("kearsarge")) == {"rigging": 1}
    assert modifiers.in_a_chase(made.view(), made["kearsarge"]) == {"rigging": -1}


@pytest.mark.parametrize(("wounds", "coal"), [({}, 7), ({"funnel": 1}, 6), ({"rigging": 1}, 6)])
def test_what_it_costs_to_steam(wounds, coal):
    assert game(**wounds).order("alabama", "hold", "equator", steam=True).turn()["alabama"].coal == coal


def test_with_her_rigging_cut_she_moves_only_on_coal():
    coal = [
        game(**wounds).order("alabama", "hold", "mid-atlantic").turn()["alabama"].coal
        for wounds in ({}, {"rigging": 1})
    ]
    assert coal == [8, 7]


def test_a_riddled_funnel_is_named_in_a_chase_and_a_cut_up_crew_costs_the_initiative():
    made = game(funnel=1, casualties=1)
    assert modifiers.in_a_chase(made.view(), made["alabama"]) == {"funnel": -1}
    setup = line_up(made.world, [made["kearsarge"], made["alabama"]])
    assert [force.initiative for force in setup.sides] == [0, -1]


def test_a_flooded_bunker_spoils_half_her_coal_and_holds_two_less_until_it_is_patched():
    made = (
        Game(old_rules=True)
        .place("hatteras", "pensacola", coal=7, bunker=8, mending="never")
        .hurt("hatteras", bunker=1)
    )
    assert (made["hatteras"].coal, made.turn()["hatteras"].coal) == (4, 6)
    mending.order_remedies(made.draft, "hatteras", {"bunker": "patch"})
    assert made.turn(2)["hatteras"].coal == 8


@pytest.mark.parametrize("harbour", ["boston", "halifax", "green-cay"])
def test_any_harbour_patches_a_wound_a_turn_beside_the_hull_and_leaves_scars(harbour):
    made = game(
        "kearsarge", harbour, remedies={"waterline": "patch", "steering": "patch"}, hull=1, waterline=1, steering=1
    )
    assert state(made.turn(), "kearsarge") == ({"steering": 1}, ("waterline",))
    assert state(made.turn(), "kearsarge") == ({}, ("steering", "waterline"))


def test_she_patches_lying_low_but_not_otherwise_at_sea_nor_with_an_enemy_met():
    def rigging_after(task, **faces):
        made = game(standing="captain", hull=1, rigging=1).place("kearsarge", "azores").order("kearsarge", "patrol")
        made.order("alabama", task).turn(**faces)
        return state(made.choose(union="run", confederacy="run") if faces else made)

    assert rigging_after("lie low") == ({"hull": 1}, ("rigging",))
    assert rigging_after("hold") == rigging_after("lie low", search=6) == ({"hull": 1, "rigging": 1}, ())


def test_a_yard_mends_each_wound_and_each_gun_die_in_two_turns_and_leaves_no_scar():
    made = game("kearsarge", "boston", waterline=1, FW=2)
    ready = ready_date(made.view(), made["kearsarge"])
    left = [sum(made.turn()["kearsarge"].damage.values()) for _ in range(6)]
    assert (left, made["kearsarge"].scars, made.world.state.date) == ([3, 2, 2, 1, 1, 0], (), ready)


@pytest.mark.parametrize("harbour", ["green-cay", "nassau"])
def test_nothing_is_mended_without_a_dock(harbour):
    assert state(game(at=harbour, standing="captain", funnel=1, engine=1).turn(2)) == ({"funnel": 1, "engine": 1}, ())


@pytest.mark.parametrize(("harbour", "left"), [("nassau", {}), ("green-cay", {"casualties": 1})])
def test_her_crew_is_made_up_in_any_harbour_but_an_anchorage(harbour, left):
    assert game(at=harbour, casualties=1).turn()["alabama"].damage == left


@pytest.mark.parametrize("wound", ["funnel", "pivot", "engine"])
def test_what_cannot_be_patched(wound):
    with pytest.raises(Illegal, match="cannot be patched"):
        game(remedies={wound: "patch"}, **{wound: 1})


def test_the_turn_of_arrival_counts_and_work_that_is_broken_off_starts_again():
    made = game(remedies={"funnel": "mend"}, funnel=1).order("alabama", "put in", "cadiz")
    assert made.turn(2)["alabama"].damage == {}
    made = game(remedies={"funnel": "mend"}, funnel=1).order("alabama", "put in", "cadiz").turn()
    made.order("alabama", "lie low").turn().order("alabama", "put in", "cadiz")
    assert (made.turn()["alabama"].damage, made.turn()["alabama"].damage) == ({"funnel": 1}, {})


def test_a_neutral_lets_her_stay_until_the_dock_is_done_and_everyone_hears_where_but_not_why():
    made = game(standing="captain", funnel=1, engine=1).order("alabama", "put in", "cherbourg").turn()
    assert "Alabama has been let into dock at Cherbourg" in made.news("union")
    assert made.view("union").strangers["alabama"].area == "channel"
    assert not [alert for alert in alerts(made.turn(2).view("confederacy")) if alert.dire]
    assert (made.turn()["alabama"].damage, made["alabama"].fate) == ({}, "afloat")
    assert (
        alerts(made.view("confederacy"))[0].text
        == "Alabama must leave Cherbourg or be interned, which gives the enemy 45 points"
    )
    assert made.turn()["alabama"].fate == "interned"
    assert not [news for news in made.news("union") if "funnel" in news or "engine" in news]


@pytest.mark.parametrize(
    ("ship", "harbour", "standing", "expected"),
    [
        ("kearsarge", "boston", "ask", ({}, ())),
        ("kearsarge", "boston", "captain", ({}, ())),
        ("kearsarge", "boston", "never", ({"rigging": 1}, ())),
        ("alabama", "cadiz", "ask", ({"rigging": 1}, ())),
        ("alabama", "cadiz", "captain", ({}, ("rigging",))),
    ],
)
def test_standing_orders(ship, harbour, standing, expected):
    assert state(game(ship, harbour, standing, rigging=1).turn(2), ship) == expected


@pytest.mark.parametrize(("face", "expected"), [(2, ({"rigging": 1}, ())), (3, ({}, ("rigging",)))])
def test_a_scar_opens_on_one_or_two_in_a_gale_and_the_enemy_does_not_hear(face, expected):
    made = scarred(game(at="grand-banks"), "alabama", "rigging").turn(gale=6, gale_damage=6, scar=face)
    assert state(made) == expected
    assert not carried(made.view("union"), made.view("union").strangers["alabama"])


def test_a_shipwrights_patches_hold():
    made = Game()
    captain = made.world.captain_of("alabama")
    made.draft.put(replace(captain, traits={"shipwright": {"patches": 1}}))
    scarred(made.place("alabama", "grand-banks"), "alabama", "rigging").turn(gale=6, gale_damage=6, scar=1)
    assert state(made) == ({}, ("rigging",))
    assert [ship.scars for ship in line_up(made.world, [made["kearsarge"], made["alabama"]]).ships] == [(), ()]


def test_a_scar_that_opens_and_is_mended_is_gone():
    made = scarred(game("kearsarge", "boston"), "kearsarge", "rigging")
    assert state(made.turn(2), "kearsarge") == ({}, ("rigging",))
    assert state(made.hurt("kearsarge", rigging=1).turn(2), "kearsarge") == ({}, ())


@pytest.mark.parametrize(("face", "lost"), [(5, {"pivot": 1}), (6, {})])
def test_a_prize_has_a_gun_for_her_on_a_six(face, lost):
    assert game(pivot=1).order("alabama", "raid").turn(raid=6, prize_gun=face)["alabama"].damage == lost


def test_the_gazette_tells_of_her_internment_but_not_of_her_wounds():
    made = game(at="nassau", standing="never", funnel=1, pivot=1).turn(3)
    seen = made.view("union").strangers["alabama"]
    assert (seen.fate, seen.damage) == ("interned", {})


def test_every_forecast_comes_true():
    def start():
        return game(standing="captain", hull=4, waterline=1, funnel=1, casualties=1, pivot=1)

    forecasts = [visit for visit in visits(start().view("confederacy"), start()["alabama"]) if visit.passage < 2]
    assert len({len(visit.shifts[-1].ship.damage) for visit in forecasts}) > 2
    for visit in forecasts:
        made = start()
        made.draft.put(replace(made.fleet("alabama"), order=visit.order))
        foreseen = visit.shifts[-1].ship
        assert state(made.turn(visit.turns, leak_damage=6)) == (foreseen.damage, foreseen.scars), visit.berth.place
        assert made["alabama"].fate == "afloat"


def test_an_admiral_steers_by_her_wounds_unless_he_never_mends():
    def order(standing, **wounds):
        made = game(standing=standing, **wounds)
        view = made.view("confederacy")
        advice = upkeep(view, made.fleet("alabama"), dict.fromkeys(view.chart.areas, 0))
        return advice and advice[0]

    assert order("captain", rigging=1) == Order("lie low")
    assert game().world.chart.harbours[order("captain", engine=1).harbour].dock
    assert order("captain") is order("never", engine=1, rigging=1) is None


def test_a_prize_does_not_keep_her_old_owners_orders():
    made = game(standing="never", remedies={"rigging": "patch"}, rigging=1)
    made.draft.enter(Entry.of_kind("flag", "alabama", made.world.state.date, "taken", "", "union"))
    assert (made["alabama"].mending, made["alabama"].remedies) == ("ask", {})


def test_a_shipwrights_patch_is_not_said_to_be_at_risk():
    made = Game().turn(5)
    scarred(scarred(made, "vanderbilt", "waterline"), "kearsarge", "waterline")
    risks = [carried(made.view(), made[ship])[0].cost for ship in ("vanderbilt", "kearsarge")]
    assert risks == ["may reopen only under another captain", "reopens on 1-2 in a gale or if wounded"]
