import pytest

from campaign.core.errors import Illegal
from campaign.rules.games.jutland_hex import barrels
from campaign.rules.registry import rule_set
from campaign.rules.shared.fleet.firing import Gunnery
from campaign.rules.shared.fleet.position import Aim, Ship
from campaign.rules.shared.measured.sailing import Join, Steer
from tests.helpers import LIBRARY
from tests.rules.shared.fleet_positions import Action, Placed

RULES = rule_set("jutland-hex")
SHIP = {"class": "CA", "hull": "10", "speed": "4", "guns": "12 at 8"}


def attack(card, battery=0, damage=None, heading=0):
    blue = Placed(card, 4, 4, heading, damage=damage or {})
    sea = Action("jutland-hex", [blue], [Placed(SHIP, 6, 5)], ["barrels"])
    return Gunnery(sea.battle, sea.position).prospect(Aim(0, battery, 1)).attack


def test_queen_elizabeths_barrels_are_shifted_by_their_calibre():
    assert [str(attack("Queen Elizabeth", n)) for n in (0, 1)] == ["8x15in, column 12", "6x6in, column 3"]
    assert attack("Queen Elizabeth").hits == (1, 2, 3, 4, 5, 6)


def test_barrels_are_lost_with_their_boxes_and_halved_end_on():
    assert str(attack("Queen Elizabeth", damage={"main": 5})) == "5x15in, column 8"
    assert str(attack("Queen Elizabeth", heading=60)) == "4x15in, column 6"


def test_the_guns_of_a_card_that_does_not_name_them_are_judged_from_their_reach():
    assert str(attack({**SHIP, "guns": "10 at 8"})) == "8x13.5in, column 10"
    assert str(attack({**SHIP, "guns": "2 at 3 light"})) == "8x4in, column 2"


def test_barrels_fire_about_as_many_factors_as_the_catalogues_cards_have():
    batteries = [b for design in LIBRARY.catalogue if design.rules == RULES.name for b in design.card.batteries]
    columns = [barrels.column(b.barrels, barrels.shift_of(b.inches)) for b in batteries]
    assert all(abs(column - battery.factors) <= 1 for column, battery in zip(columns, batteries, strict=True))
    assert sum(columns) == pytest.approx(sum(battery.factors for battery in batteries), rel=0.1)


def test_a_batterys_guns_are_written_as_they_are_read():
    card = RULES.read_card({**SHIP, "guns": '12 at 8 (8 x 15"); 2/3 light (7x3.5in); 1 at 3'})
    assert RULES.write_card(card)["guns"] == "12 at 8 (8x15in); 2 at 3 light (7x3.5in); 1 at 3"


def free(*blue):
    return Action("jutland-hex", blue or [Placed(SHIP, 4, 4)], [Placed(SHIP, 24, 20)], ["free-hex"])


@pytest.mark.parametrize(("run", "turn"), [(400, 0), (300, 1), (300, -60), (200, 61), (200, 120), (0, 60)])
def test_with_no_grid_a_hex_costs_a_point_and_so_does_each_60_degrees(run, turn):
    assert free().do(Steer(0, run, turn)).at(0)[2] == turn % 360
    with pytest.raises(Illegal):
        free().do(Steer(0, 401 - 100 * -(-abs(turn) // 60), turn))


@pytest.mark.parametrize("order", [Steer(0, 199, 61), Steer(0, 100, 121), Join(0, 1)])
def test_with_no_grid_she_cannot_spin_round_or_join_a_line(order):
    with pytest.raises(Illegal):
        free(Placed(SHIP, 4, 4), Placed(SHIP, 6, 4)).do(order)


@pytest.mark.parametrize(
    ("x", "y", "arc"), [(57, 100, "ahead"), (58, 100, "starboard"), (-58, -100, "port"), (-57, -100, "astern")]
)
def test_her_broadsides_are_four_sides_of_her_hexagon(x, y, arc):
    assert free().battle.waters.sight(Ship(0, 0, 0, ()), Ship(x, y, 0, ())).arc == arc


def test_ships_start_where_they_would_on_the_grid_and_abreast_if_they_share_a_hex():
    sea = free(Placed(SHIP, 4, 4), Placed(SHIP, 4, 7), Placed(SHIP, 8, 4), Placed(SHIP, 8, 4))
    ships, sight = sea.position.ships, sea.battle.waters.sight
    assert sight(ships[0], ships[1]) == (300, "ahead")
    assert sight(ships[2], ships[3]).arc == "starboard"


def test_a_turn_counts_towards_a_long_move():
    sea = free(Placed({**SHIP, "speed": "2/3"}, 4, 4)).do(Steer(0, 200, 15))
    assert sea.battle.long_moves_left(sea.position, 0) == 2
