import os
from dataclasses import replace
from functools import cache

import pytest

from campaign.content.library import Library
from campaign.rules.ruleset import has_battles
from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.club import results
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.theatre.battles.result_text import read_result
from tests.own_copies import create_own, own_card

THOROUGHNESS = int(os.environ.get("CAMPAIGN_TEST_THOROUGHNESS", "1"))
"""The tests that play at random try so many times their usual number of games."""

LIBRARY = Library()
content = cache(LIBRARY.load)
WITHOUT_WOUNDS = ("sea-room", "gun-hits")


UNDER_OWN = False
also_under_own = pytest.mark.usefixtures("either_rules")
"""The test runs a second time, with `card` and `new_save` giving a club's own copies of the same ships."""


def card(name, **changes):
    found = replace(next(design.card for design in LIBRARY.catalogue if design.name.endswith(name)), **changes)
    return own_card(found) if UNDER_OWN else found


def new_save(source="cherbourg", name="game", seed=1, **options):
    return (create_own if UNDER_OWN else new_game.create)(
        folders.path_for(name),
        content(source),
        new_game.NewGameOptions(seed=seed, **{"level": "easy", "historical": True, **options}),
    )


def finish(session, engagement=1):
    """By the computer or, where it does not fight, by a typed result in which every ship loses 2."""
    if has_battles(session.world.rules):
        battles.finish(session, engagement)
    else:
        text = ", ".join(f"#{ship.id} -2" for ship in session.world.engagements[engagement].setup.ships)
        results.accept(session, results.propose_result(session, read_result(text, session.view())))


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


def save_where(test, source="cherbourg", **options):
    """The first seed whose battle, fought by the computer, leaves a roster that suits the test."""
    for seed in range(200):
        session = new_save(source, f"seed-{seed}", seed, **options)
        battles.finish(session, 1)
        if test(session.world.ships):
            return session
        session.path.unlink()
    raise AssertionError("no seed suits")
