import os
from functools import cache

from campaign.content.library import Library
from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.menu import new_game
from campaign.service.session import Session

THOROUGHNESS = int(os.environ.get("CAMPAIGN_TEST_THOROUGHNESS", "1"))
"""The tests that play at random try so many times their usual number of games."""

LIBRARY = Library()
content = cache(LIBRARY.load)
WITHOUT_WOUNDS = ("sea-room", "gun-hits")


def card(name):
    return next(design.card for design in LIBRARY.catalogue if design.name.endswith(name))


def new_save(source="cherbourg", name="game", seed=1, **options):
    return new_game.create(
        folders.path_for(name),
        content(source),
        new_game.NewGameOptions(seed=seed, **{"level": "easy", "historical": True, **options}),
    )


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
