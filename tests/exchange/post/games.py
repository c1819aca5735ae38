"""A short Madasahatta for four players: West and South for Britain, and North and East for Germany."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from campaign.service import folders
from campaign.service.club import replies
from campaign.service.menu import new_game
from tests.helpers import load, under_these_rules

PLAYERS = ("West", "South", "North", "East")
FOUR_PLAYERS = """
kind = "campaign"
based_on = "madasahatta"
title = "Four"
summary = "four players"
turns = 5
events = []
contact = {}
funds = {}
neutrals = {}
offers = {}
layouts = {}
land_war = {}
deck = { every = 2 }

[[add.sides]]
name = "Britain"
senior = "West"
fleets = [{ name = "Gannet", commander = "South" }, { name = "Heron", commander = "South", hidden = true }]

[[add.sides]]
name = "Germany"
senior = "North"
fleets = [{ name = "Habicht", commander = "East" }, { name = "Kingani", commander = "East", hidden = true }]
"""


@cache
def four_players():
    with TemporaryDirectory() as folder:
        (path := Path(folder, "four.toml")).write_text(FOUR_PLAYERS)
        return load(str(path))


def club_game(name="game", seed=1):
    options = new_game.NewGameOptions(seed=seed, historical=True)
    return new_game.create(folders.path_for(name), under_these_rules(four_players()), options)


def reading(session, text, **whose):
    data = text if isinstance(text, bytes) else text.encode()
    delivery = replies.read(session, [replies.Reply(data)], **whose)
    return delivery.readings[0], delivery


def send(session, text, **whose):
    read, delivery = reading(session, text, **whose)
    assert read.understood, read.refusal
    session.commit(replies.plan_delivery(session, delivery))
    return read.understood


def refusal(session, text, **whose):
    read, delivery = reading(session, text, **whose)
    assert not read.understood, read.understood
    assert not (delivery.pending.draft.changed or delivery.pending.draft.written)
    return str(read.refusal)


def without_answers(world):
    return replace(world, state=replace(world.state, turn_state=replace(world.turn_state, answers=())))


def outcome(session, text, **whose):
    """The world as the reply would leave it."""
    read, delivery = reading(session, text, **whose)
    assert read.understood, read.refusal
    return without_answers(delivery.pending.draft.world)
