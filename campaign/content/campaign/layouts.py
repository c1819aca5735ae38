"""The lay-outs that a campaign deals its battles from: ours, and those that skirmishes use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from campaign.content import skirmishes
from campaign.content.campaign.mission_keys import LayoutKeys
from campaign.content.reading import Problems, parse_toml
from campaign.core.names import listed, nearest
from campaign.rules.layout import Posting, Spot, Stage, Terrain
from campaign.theatre.model.definition.mission_rules import Layouts

OPEN = "open"


@dataclass(frozen=True)
class _Mission:
    aim: str = ""
    stage: Stage | None = None
    waters: tuple[str, ...] = ()


@dataclass(frozen=True)
class _File:
    battles: Mapping[str, tuple[str, ...]]
    waters: Mapping[str, Terrain]
    missions: Mapping[str, _Mission]


def _from_an_aim(aim: skirmishes.Aim) -> _Mission:
    keepers, comers = (Posting(tuple(role.exits), tuple(Spot(**start) for start in role.starts)) for role in aim.roles)
    stage = Stage(Spot(**aim.roles[0].quarry_start), keepers, comers, Terrain(land=tuple(aim.land)))
    return _Mission(stage=stage, waters=tuple(aim.waters))


@cache
def ours() -> Layouts:
    problems, shared = Problems("layouts"), skirmishes.deck()
    data = parse_toml((files("campaign_data") / "layouts" / "campaigns.toml").read_text("utf-8"), problems)
    data["waters"] |= {name: {"note": waters.note, **waters.ground} for name, waters in shared.waters.items()}
    file = problems.validate(_File, data)
    problems.stop_if_any()
    assert file
    aims = {aim.name: aim for aim in shared.aims}
    missions = {kind: _from_an_aim(aims[one.aim]) if one.aim else one for kind, one in file.missions.items()}
    choices = {**file.battles, **{kind: one.waters for kind, one in missions.items()}}
    used = {name: terrain for name, terrain in file.waters.items() if any(name in each for each in choices.values())}
    return Layouts(used, choices, {kind: one.stage for kind, one in missions.items() if one.stage})


def read_layouts(written: LayoutKeys, area_of: Callable[[str], str], problems: Problems) -> Layouts:
    known, open_sea = ours(), []
    for name in [name for name in written.without if name not in known.waters]:
        remedy = nearest(name, known.waters) or f"There are {listed(known.waters)}."
        problems.add("layouts.without", f"There are no waters called {name[:60]!r}. {remedy}")
    for name in written.open_sea:
        with problems.at("layouts.open_sea"):
            open_sea.append(area_of(name))

    def kept(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in written.without) or (OPEN,)

    return replace(
        known,
        choices={kind: kept(names) for kind, names in known.choices.items()},
        open_sea=tuple(open_sea),
        fog_in=written.fog_in,
        dusk_in=written.dusk_in,
    )
