"""What are my chances? A battle, played out many times from where it stands."""

from collections.abc import Callable

from campaign.ai.battle_players import QUICK_LEVEL
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import AnySetup, battle_rules
from campaign.service.battle.simulation import Game, Simulation, play_battles

GAMES_FOR_A_DUEL = 600
FEWEST_GAMES = 20
BATCH = 5


def chances(
    setup: AnySetup, position: object = None, go_on: Callable[[float], bool] = lambda share: True
) -> Simulation:
    """Its dice have nothing to do with the campaign's, so asking tells nothing of the rolls to come."""
    battle, players = battle_rules(rule_set(setup.rules)).begin(setup), (QUICK_LEVEL, QUICK_LEVEL)
    games: list[Game] = []
    # A larger battle takes longer to play, so it is played less often.
    wanted = max(FEWEST_GAMES, GAMES_FOR_A_DUEL / (len(setup.ships) / 2) ** 1.5)
    while len(games) < wanted and go_on(len(games) / wanted):
        games += play_battles(battle, players, "chances", range(len(games), len(games) + BATCH), position)
    return Simulation(tuple(side.name for side in setup.sides), players, games, setup)
