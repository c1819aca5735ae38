from itertools import combinations
from typing import get_args

import pytest

from campaign.core.ledger import Condition
from campaign.pictures.kinds import kind_of, kinds_in
from campaign.pictures.portrait.likeness import Gun, Likeness, likeness
from campaign.pictures.portrait.picture import portrait
from campaign.pictures.shapes import Label
from campaign.rules.card_schema import ShipKind
from campaign.service.ships import roster
from campaign.theatre.battles.engagements import line_up
from campaign.theatre.views.career.hits import Hit
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.drawing.surface import Surface
from tests.helpers import card, new_save

SMALL = 38, 8
ASCII = Paintbox(dark=True, few_colours=False, ascii_only=True)


def letters(ship, hits=(), size=SMALL):
    lines = Surface(*size, ASCII, "sky").draw(portrait(ship, hits, *size)).lines()
    return "".join(text for line in lines for text, _ in line)


def test_no_two_kinds_look_alike_even_small_and_with_no_colour():
    pictures = {kind: letters(Likeness(kind)) for kind in get_args(ShipKind)}
    for one, other in combinations(pictures, 2):
        differing = sum(a != b for a, b in zip(pictures[one], pictures[other], strict=True))
        assert differing > SMALL[0], (one, other)


@pytest.mark.parametrize(
    ("source", "ship", "kind"),
    [
        ("hampton-roads", "monitor", "monitor"),
        ("hampton-roads", "virginia", "casemate"),
        ("cherbourg", "alabama", "masted cruiser"),
        ("shannon-chesapeake", "shannon", "frigate"),
        ("goeben", "goeben", "battleship"),
        ("madasahatta", "heron", "gunboat"),
    ],
)
def test_a_ship_is_drawn_as_what_she_was(source, ship, kind):
    view = new_save(source).view(umpire=True)
    known = view.ships[ship]
    assert likeness(view, known, known.card, Condition(known.side)).kind == kind


@pytest.mark.parametrize("kind", get_args(ShipKind))
def test_hits_are_marked_in_their_places_and_never_on_each_other(kind):
    hits = [Hit(n, "hull", spot, "open") for n, spot in enumerate(["aft", "midships", "fore"] * 2, 1)]
    guns = [Gun(f"gun {n}", place, 2, n % 3) for n, place in enumerate(["fore", "aft", "port", "midships"] * 5)]
    labels = [shape for shape in portrait(Likeness(kind, guns=guns), hits, *SMALL) if isinstance(shape, Label)]
    at = {int(label.text): label.x for label in labels}
    assert max(at[1], at[4]) < min(at[2], at[5]) <= max(at[2], at[5]) < min(at[3], at[6])
    assert all(str(number) in letters(Likeness(kind, guns=guns), hits) for number in at)


def test_a_hit_with_no_place_is_not_given_one():
    for size, caption in (((80, 15), "Hits somewhere in her hull: 7"), (SMALL, "Somewhere in her hull: 7")):
        last_row = letters(Likeness("monitor"), [Hit(7, "hull", None, "open")], size)[-size[0] :]
        assert last_row.split() == caption.split()


def test_the_board_and_her_portrait_agree_on_what_she_is():
    session = new_save("madasahatta")
    view = session.view(umpire=True)
    ships = [view.ships[key] for key in ("racoon", "surrey-trader", "heron", "bussard", "jaguar")]
    on_the_board = kinds_in(view, line_up(session.world, ships))
    assert on_the_board == [likeness(view, ship, ship.card, Condition(ship.side)).kind for ship in ships]
    assert on_the_board[1:3] == ["merchant", "gunboat"]


def test_a_timberclad_is_a_river_boat_and_a_paddle_cruiser_is_not():
    session = new_save()
    for name in ("USS Tyler", "USS Hatteras"):
        roster.add_ship(session, "Union", "", name, card(name))
    view = session.view()
    kinds = [kind_of(view, ship, ship.card) for ship in (view.ships["tyler"], view.ships["hatteras"])]
    assert kinds == ["gunboat", "masted cruiser"]
    assert letters(Likeness("gunboat", "medium")) != letters(Likeness("gunboat", "small"))
