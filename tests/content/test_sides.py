"""Sides, commanders and additions in a user's file."""

import json

import pytest

from campaign.service.content import load
from tests.exchange.importing.lists import write_text

HEAD = """kind = "campaign"
title = "Three"
date = 1899-01-02
turns = 3
areas = [{ name = "West", at = [0, 0], links = ["East"] }, { name = "East", at = [9, 0] }]
"""


def three(red="", blue="", green="", fleet=""):
    sides = (
        f'[[sides]]\nname = "{name}"\n{keys}\nfleets = [{more}{{ at = "West", ships = [{{ name = "HMS Thrush" }}] }}]\n'
        for name, keys, more in (("Red", red, fleet), ("Blue", blue, ""), ("Green", green, ""))
    )
    return str(write_text(HEAD + "".join(sides), "three.toml"))


@pytest.mark.parametrize(
    ("keys", "at_peace", "allies"),
    [
        ({}, (), ()),
        ({"green": "hostile_to = []"}, ("red", "blue"), ()),
        ({"red": 'hostile_to = ["Blue"]', "blue": 'hostile_to = ["red"]'}, (), ()),
        ({"red": 'hostile_to = ["Blue"]', "green": 'hostile_to = ["Blue"]'}, ("red",), ()),
        ({"red": 'hostile_to = ["Green"]', "green": "hostile_to = []"}, ("blue",), ()),
        ({"red": 'allied_to = ["Green"]'}, ("red",), ("red",)),
    ],
)
def test_it_takes_one_side_to_make_war(keys, at_peace, allies):
    green = load(three(**keys)).sides[2]
    assert (green.at_peace_with, green.allied_with) == (at_peace, allies)


def test_fleets_that_name_no_commander_are_the_seniors():
    north = '{ at = "East", commander = "north", ships = [{ name = "HMS Gannet" }] }, '
    assert [player.title for player in load(three(fleet=north)).sides[0].players] == ["Red", "north (Red)"]
    assert [player.title for player in load(three('senior = "North"', fleet=north)).sides[0].players] == ["North (Red)"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"red": 'hostile_to = ["Bleu"]'}, "sides[1].hostile_to"),
        ({"red": 'allied_to = ["Red"]'}, "names itself"),
        ({"red": 'allied_to = ["Blue"]', "blue": 'hostile_to = ["Red"]'}, "both allied and hostile"),
        ({"fleet": '{ at = "East", commander = "blue", ships = [{ name = "HMS Gannet" }] }, '}, "cannot be called"),
        ({"green": 'interests = { title = "Fish", areas = { Nowhere = [1, 0] } }'}, "sides[3].interests.areas"),
    ],
)
def test_a_slip_is_named(cli, keys, words):
    assert words in cli.refused("check", three(**keys))


def test_simulate_takes_one_player_for_all_or_one_for_each(cli):
    result = json.loads(cli("simulate", three(), "--games", 2, "--players", "easy,random,idle", "--json"))
    assert result["sides"] == ["Red", "Blue", "Green"] and sum(result["wins"].values()) + result["draws"] == 2
    assert "There are 3 sides, but 2 players" in cli.refused("simulate", three(), "--players", "easy,hard")


def test_the_club_edition_keeps_the_figures_of_the_campaign_that_it_adds_to():
    base, club = (load(name) for name in ("madasahatta", "madasahatta-club"))
    was, now = base.definition.chart_rules, club.definition.chart_rules
    assert len([player for side in club.sides for player in side.players]) == 6
    assert was.funds.start.items() < now.funds.start.items() and was.missions == now.missions[: len(was.missions)]
    assert (was.numbers, was.contact, was.offers, was.land_war) == (now.numbers, now.contact, now.offers, now.land_war)
