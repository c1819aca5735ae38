"""What are my chances? A battle, played out many times from where it stands."""

from collections.abc import Callable, Iterator

from campaign.ai.battle_players import QUICK_LEVEL, positions
from campaign.core.dice import SeededDice
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import AnySetup, battle_rules
from campaign.service.battle.simulation import Game, Simulation, game_ending

GAMES_FOR_A_DUEL = 1000
FEWEST_GAMES = 100


def games_wanted(setup: AnySetup) -> int:
    """A larger battle takes longer to play, so it is played less often."""
    return max(FEWEST_GAMES, int(GAMES_FOR_A_DUEL / (len(setup.ships) / 2)))


def chances(setup: AnySetup, position: object = None, go_on: Callable[[], bool] = lambda: True) -> Iterator[Simulation]:
    """A sharper answer after every game. `go_on` is asked at every move, since one game can take seconds.

    Its dice have nothing to do with the campaign's, so asking tells nothing of the rolls to come.
    """
    battle, players = battle_rules(rule_set(setup.rules)).begin(setup), (QUICK_LEVEL, QUICK_LEVEL)
    games: list[Game] = []
    for number in range(games_wanted(setup)):
        key = "chances", number
        for now in positions(battle, players, SeededDice(*key), key, position):
            if not go_on():
                return
            if battle.verdict(now):
                games.append(game_ending(battle, now))
        yield Simulation(tuple(side.name for side in setup.sides), players, tuple(games), setup)
