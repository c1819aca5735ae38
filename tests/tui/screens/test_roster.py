"""Sorting, filtering and marking on the Ships tab."""

import csv
from pathlib import Path
from random import Random

import pytest

from campaign.core.errors import Illegal
from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.checks import check_save
from campaign.service.session import Session
from campaign.service.ships import history, roster, several
from campaign.tui.screens.ships.table.listing import Listing
from tests.helpers import also_under_own, card, new_save
from tests.service.club.test_results import enter
from tests.tui.driver import playing


@pytest.fixture
def club():
    """Each has 9 hull when sound."""
    session = new_save("open")
    for side, fleet, name in (
        ("North", "Home Fleet", "U-21"),
        ("North", "Home Fleet", "U-9"),
        ("North", "Reserve", "Möwe [/]"),
        ("South", "Raiders", "Docker"),
        ("South", "Raiders", "Fulmar"),
    ):
        roster.add_ship(session, side, fleet, name, card("Kearsarge"), captain="Nemo" if name == "Fulmar" else "")
    enter(session, "u-9 -2, fulmar -7, docker sunk")
    roster.dock(session, "u-9")
    return session


def listed(session):
    listing = Listing()
    listing.load(session.view())
    return listing


def names(ships):
    return [ship.name for ship in ships]


def test_what_a_filter_finds(club):
    listing = listed(club)
    for text, due in {
        "MOWE": ["Möwe [/]"],
        "[/]": ["Möwe [/]"],
        "home": ["U-21", "U-9"],
        "nemo": ["Fulmar"],
        "dam": ["U-9", "Fulmar"],
        "damaged south": ["Fulmar"],
        "damaged -docked": ["Fulmar"],
        "north not damaged": ["U-21", "Möwe [/]"],
        "docked": ["U-9"],
        "crippled, sunk": ["Docker", "Fulmar"],
        "hull=7, sunk": ["U-9", "Docker"],
        "nemo,hull=7": ["U-9", "Fulmar"],
        "hull<7": ["Docker", "Fulmar"],
        "north hull <= 7": ["U-9"],
        "afloat hull<50%": ["Fulmar"],
        "not hull=9 north": ["U-9"],
        "fleet=res": ["Möwe [/]"],
        "fleet!=home,raid": ["Möwe [/]"],
        "south critical point=3": ["Docker", "Fulmar"],
        "south hull<": ["Docker", "Fulmar"],
        "south -": ["Docker", "Fulmar"],
    }.items():
        listing.narrow(text)
        assert (text, names(listing.shown), listing.problem) == (text, due, "")
    for text, problem in {"hul1<3": "Did you mean Hull?", "hull<x": "Put a number", "<3": "Put a column"}.items():
        listing.narrow(text)
        assert problem in listing.problem


def test_whatever_is_typed_finds_ships_or_says_what_is_wrong(club):
    listing, rng = listed(club), Random(1)
    pieces = [*"<>=!-,% .9²İ\\([", "not ", "hull", "guns", "fleet", "dam", "9" * 30]
    for _ in range(500):
        listing.narrow("".join(rng.choices(pieces, k=rng.randint(1, 6))))
        assert not (listing.problem and listing.shown)


def test_every_column_sorts_and_numbers_count_as_numbers(club):
    listing = listed(club)
    for column in listing.columns:
        listing.sort_by(column)
        assert len(listing.items()) == 5
    by_title = {column.title: column for column in listing.columns}
    listing.sort_by(by_title["Ship"])
    assert names(listing.shown) == ["Docker", "Fulmar", "Möwe [/]", "U-9", "U-21"]
    for _ in ("up", "down"):
        listing.sort_by(by_title["Captain"])
        assert listing.shown[0].name == "Fulmar"


def test_a_filter_knows_nothing_that_its_view_does_not():
    listing = listed(session := new_save("raider", play="Confederacy"))
    for text in ("coal>=0", "docked", "battles=0"):
        listing.narrow(text)
        assert {ship.side for ship in listing.shown} <= {"confederacy"}
    with pytest.raises(Illegal, match="not all your ships"):
        several.order_mending(session, list(session.world.ships.values()), "never")


@also_under_own
def test_ships_that_cannot_are_passed_over_and_one_undo_takes_back_the_rest(club):
    battles.start(club, ["u-21", "fulmar"])
    before, ships = club.world, list(club.world.ships.values())
    told = str(several.move_to_named(club, ships, "East", "Pirates"))
    assert told.startswith(
        "Moved 3 ships to Pirates. Passed over 2: U-21 cannot change fleets while she is in a battle"
    )
    assert [ship.side for ship in club.world.ships.values()] == ["north", "east", "east", "east", "south"]
    assert not check_save(club)
    club.undo()
    assert club.world == before
    with pytest.raises(Illegal, match="cannot be removed"):
        several.remove(club, ships[:1])


def test_on_a_chart_marked_ships_form_a_fleet_where_they_are():
    session = new_save("madasahatta", play="Britain")
    ships = max(session.view().squadrons.values(), key=len)[:2]
    several.form_a_fleet(session, ships, "Flying Squadron")
    view = session.view()
    assert [view.fleet_name(view.ships[ship.id]) for ship in ships] == ["Flying Squadron"] * 2


@also_under_own
async def test_filtering_sorting_marking_and_acting_by_keys(club):
    async with playing(club) as player:
        # The letters of the filter are also the keys for undo, quit and the first tab.
        player.send("3", "F", *"uq1", "backspace", "backspace", "backspace", *"dam", "enter")
        await player.settle()
        await player.wait_to_see("only: dam")
        player.sees("2 of 5 ships", "Home Fleet")
        await player.press("S", "enter")
        player.sees("by Hull ▲", "▸  Fulmar")
        await player.press("A", "d")
        player.sees("Docked Fulmar.")
        await player.press("d")
        player.sees("Took 2 ships out of dock.")
        await player.press("u", "escape", "escape", "home", "v", "down", "down")
        player.sees("3 marked: v ends the range", "● Docker", "● U-9")
        await player.press("v", "n")
        await player.type("Ran the strait")
        await player.press("enter", "x", "enter", "F", *"north", "enter")
        player.sees("3 marked, 2 hidden")
        await player.press("D")
        assert names(club.world.ships.values()) == ["U-21", "Möwe [/]"]
        await player.press("u", "right")
        await player.press_until("right", "Fleet")
        player.sees("← ")
    assert history.notes_by_ship(club, club.view()) == {key: ["Ran the strait"] for key in ("docker", "fulmar", "u-9")}
    rows = csv.DictReader(Path("game-3-ships-roster.csv").read_text("utf-8-sig").splitlines())
    assert {row["Ship"] for row in rows} == {"Docker", "Fulmar", "U-9"}


async def test_any_of_forty_tracks_can_be_reached_compared_and_sorted_by(cli):
    tracks = ["A turret", "Fires", *(f"Deck {n}" for n in range(37))]
    rows = [["Side", "Ship", "Class", "Hull", *tracks]]
    rows += [
        ["Blue", name, kind, "20", "2", "0", *["5"] * 37] for name, kind in (("Ajax", "Leander"), ("Exeter", "York"))
    ]
    Path("ships.csv").write_text("\n".join(map(",".join, rows)))
    cli("new", "war", "--from", "open", "--rules", "own")
    cli("import", "war", "ships.csv")
    cli("result", "war", "exeter a turret -2 fires +3")
    session = Session(folders.locate("war"))
    listing = listed(session)
    for text, due in {"a turret=0": ["Exeter"], "blue fires>2": ["Exeter"], "leander": ["Ajax"]}.items():
        listing.narrow(text)
        assert names(listing.shown) == due
    async with playing(session) as player:
        await player.press("3")
        await player.press_until("right", "Deck 36  ", most=8)
        await player.press_until("left", "Hull  ", most=8)
        await player.click_on("Hull  ")
        player.sees("by Hull ▲")
        await player.press("S")
        await player.type("fires")
        await player.press("enter", "S", "enter")
        await player.click_on(" Exeter", right=-1)
        player.sees("Fires ▼", "▸● Exeter", "1 marked")


async def test_the_columns_follow_the_filter_and_the_width(club):
    def foot(player):
        return next(line for line in player.screen.splitlines() if " ships" in line).strip("┗━┛╰─╯ ")

    async with playing(club) as player:
        await player.press("3", "F")
        narrow = foot(player)
        await player.type("battles=0")
        assert "←" in foot(player)
        await player.press("escape")
        assert foot(player) == narrow
        await player.pilot.resize_terminal(140, 40)
        await player.settle()
        assert foot(player) != narrow
