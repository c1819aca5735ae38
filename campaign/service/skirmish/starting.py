"""Putting a dealt skirmish into a save: a new one, or the save of a run."""

from dataclasses import replace

from campaign.content.scenarios import Scenario
from campaign.content.skirmishes import deck
from campaign.core.errors import Illegal
from campaign.core.names import find, plain
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.service.menu.new_game import NewGameOptions
from campaign.service.session import Session
from campaign.service.skirmish import runs
from campaign.service.skirmish.dealing import Run, Skirmish, deal
from campaign.service.skirmish.musters import patched
from campaign.theatre.model.records import PERSON, UMPIRE, Engagement
from campaign.theatre.model.view import View, view_for


def is_asked_for(name: str) -> bool:
    """A user's own file of that name still opens by it."""
    content = library()
    return plain(name) == runs.NAME and runs.NAME not in map(plain, (*(i.name for i in content.items), *content.broken))


def save_name(skirmish: Skirmish) -> str:
    return f"{runs.NAME}-{skirmish.seed}"


def prepared(skirmish: Skirmish, options: NewGameOptions) -> tuple[Scenario, NewGameOptions]:
    """What a new game is made from. The deal's seed is that of the dice too, so friends meet the same luck."""
    names = [side.name for side in skirmish.setup.sides]
    side = names.index(find(options.play, names, "side")) if options.play else None
    return skirmish.scenario(side), replace(options, seed=skirmish.seed)


def preview(skirmish: Skirmish) -> View:
    """Its ships as a save would hold them. Nothing is written."""
    return view_for(new_game.found(*prepared(skirmish, NewGameOptions())).world, UMPIRE)


def next_in_run(session: Session, won: Engagement) -> Skirmish:
    """It changes nothing, so any thread may ask."""
    world = session.world
    era = next((era for era in deck().eras if runs.source_for(era.name) == world.definition.source), None)
    if not (era and runs.may_sail_on(session, won)):
        raise Illegal("This run is over.", "Quick duel begins another.")
    side = [force.id for force in won.setup.sides].index(won.winner or "")
    if any(force.id not in world.sides for force in won.setup.sides):
        raise Illegal("The enemy's side has been removed, so there is nobody to meet.", "Undo brings it back.")
    return deal(world.seed, Run(world, era, won.id + 1, side, [patched(ship) for ship in runs.squadron(world, won)]))


def sail_on(session: Session, won: Engagement, skirmish: Skirmish) -> Engagement:
    scenario = skirmish.scenario(skirmish.side if won.players != (PERSON, PERSON) else None)
    with session.act(f"sail on to fight {skirmish.number}") as draft:
        state = draft.world.state
        draft.put(replace(state, date=skirmish.date, turn=state.turn + 1))
        engagement = replace(new_game.stage(draft, scenario, won.own_dice), players=won.players)
        draft.put(engagement)
    return engagement
