"""The one list of kinds of condition, and the one of kinds of effect."""

from campaign.theatre.turn.deck import conditions
from campaign.theatre.turn.deck.effects import on_funds, on_missions, on_ships, on_the_enemy, on_the_war
from campaign.theatre.turn.deck.terms import Condition, Effect

_CONDITIONS: tuple[Condition, ...] = (
    conditions.Turns(),
    conditions.Dates(),
    conditions.Rains(),
    conditions.At(),
    conditions.Where(),
    conditions.TheShip(),
    conditions.State(),
    conditions.HasWound(),
    conditions.Task(),
    conditions.Alarm(),
    conditions.Enemy(),
    conditions.War(),
    conditions.Holds(),
    conditions.Prizes(),
    conditions.EnemyPoints(),
    conditions.Prisoners(),
    conditions.Goodwill(),
    conditions.Front(),
    conditions.After(),
    conditions.Unless(),
)
_EFFECTS: tuple[Effect, ...] = (
    on_the_war.Points(),
    on_funds.Funds(),
    on_funds.Goodwill(),
    on_ships.Coal(),
    on_ships.Hull(),
    on_ships.Wound(),
    on_ships.Repair(),
    on_ships.Trait(),
    on_ships.Delay(),
    on_the_war.Alarm(),
    on_the_enemy.Report(),
    on_the_enemy.EnemyHears(),
    on_the_enemy.Battle(),
    on_the_war.Joins(),
    on_missions.GivesMission(),
    on_missions.Front(),
    on_the_war.Later(),
)
CONDITIONS = {kind.name: kind for kind in _CONDITIONS}
EFFECTS = {kind.name: kind for kind in _EFFECTS}
