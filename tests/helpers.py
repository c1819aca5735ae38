import os
from dataclasses import replace
from functools import cache, partial

import pytest

from campaign.content.library import Library
from campaign.rules.ruleset import has_battles
from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.club import results
from campaign.service.home import turns
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.theatre.battles.result_text import read_result
from tests.own_copies import own_card, own_copy

THOROUGHNESS = int(os.environ.get("CAMPAIGN_TEST_THOROUGHNESS", "1"))
"""The tests that play at random try so many times their usual number of games."""

LIBRARY = Library()
load = cache(LIBRARY.load)
WITHOUT_WOUNDS = ("sea-room", "gun-hits")


UNDER_OWN = False
also_under_own = pytest.mark.usefixtures("either_rules")
"""The test runs a second time, with a club's own copies in place of the 3 x 3 game's ships and campaigns."""


def under_these_rules(loaded):
    return own_copy(loaded) if UNDER_OWN else loaded


def content(name):
    return under_these_rules(load(name))


def card(name, **changes):
    found = replace(next(design.card for design in LIBRARY.catalogue if design.name.endswith(name)), **changes)
    return own_card(found) if UNDER_OWN else found


def new_save(source="cherbourg", name="game", seed=1, **options):
    return new_game.create(
        folders.path_for(name),
        content(source),
        new_game.NewGameOptions(seed=seed, **{"level": "easy", "historical": True, **options}),
    )


def ready_to_finish(session, engagement=1, note=""):
    """By the computer or, where it does not fight, by a typed result in which an enemy takes 2 from every ship.

    Nothing is saved until what it returns is called.
    """
    if has_battles(session.world.rules):
        fight = battles.Play(session, battles.load(session, engagement), until="the end")
        fight.work()
        return fight.commit
    ships = session.world.engagements[engagement].setup.ships
    text = ", ".join(f"#{a.id} -2 by #{next(b.id for b in ships if b.side != a.side)}" for a in ships)
    result = read_result(f"{text}, note {note}" if note else text, session.view(umpire=True))
    return partial(results.accept, session, results.propose_result(session, result))


def finish(session, engagement=1):
    ready_to_finish(session, engagement)()


def let_turns_pass(session, count):
    """The computer takes every decision."""
    last = session.world.turn + count
    while session.world.turn < last and session.world.turn_state.phase != "over":
        turns.advance(session, last - session.world.turn, auto=True)
        while session.world.engagements:
            finish(session, min(session.world.engagements))


def reopen(session):
    return Session(session.path)


def play(session, choice=None, engagement=1, dice=()):
    """One decision and the computer's replies. With no choice, the computer makes this one too."""
    fight = battles.load(session, engagement)
    move = battles.Play(session, fight, choice or fight.computer_choice())
    dice = list(dice)
    while need := move.work():
        move.give([dice.pop(0) for _ in range(need.count)])
    assert not dice
    return move.commit()


def save_where(test, source="cherbourg", typed="", from_seed=0, **options):
    """The first seed whose battle leaves a roster that suits the test. Under a club's rules, it is `typed`."""
    for seed in range(from_seed, from_seed + 200):
        session = new_save(source, f"seed-{seed}", seed, **options)
        if has_battles(session.world.rules):
            battles.finish(session, 1)
        else:
            results.accept(session, results.propose_result(session, read_result(typed, session.view())))
        if test(session.world.ships):
            return session
        session.path.unlink()
    raise AssertionError("no seed suits")
