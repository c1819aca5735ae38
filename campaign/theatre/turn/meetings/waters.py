"""Dealing the ground and the light for a battle. A place keeps its ground all game, but not its light."""

from dataclasses import replace

from campaign.core.dice import generator
from campaign.rules.layout import Light, Terrain
from campaign.rules.ruleset import has_layouts
from campaign.rules.setup import Situation
from campaign.theatre.model.world import World

RIVER = "river"


def laid_out(world: World, situation: Situation, area: str, harbour: str | None = None, mission: str = "") -> Situation:
    """The same situation in the waters of that place, if the campaign has lay-outs. `mission` is a kind."""
    if not ((layouts := world.chart_rules.layouts) and has_layouts(world.rules)):
        return situation
    kind = mission or (RIVER if situation.river else situation.kind)
    name = generator(world.seed, "waters", harbour or area, kind).choice(layouts.choices[kind])
    is_open_sea = area in layouts.open_sea and not (harbour or mission)
    terrain = Terrain() if is_open_sea else layouts.waters[name]
    stage = layouts.stages[mission] if mission else None
    light = _light(world, area, layouts.fog_in, 0 if situation.night_after else layouts.dusk_in)
    return replace(situation, terrain=stage.terrain + terrain if stage else terrain, stage=stage, light=light)


def _light(world: World, area: str, fog_in: int, dusk_in: int) -> Light:
    fog, dusk = (1 / one_in if one_in else 0 for one_in in (fog_in, dusk_in))
    lot = generator(world.seed, "light", world.turn, area).random()
    return "fog" if lot < fog else "dusk" if lot < fog + dusk else "day"


def briefed(briefing: str, situation: Situation) -> str:
    return f"{briefing} {situation.terrain.note}".strip() if situation.terrain else briefing
