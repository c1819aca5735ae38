"""Answering a contact by the fleets' standing orders, so that nobody need be asked."""

from random import Random

from campaign.ai.battle_players import DEFAULT_LEVEL
from campaign.ai.stances import stance
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import UMPIRE
from campaign.theatre.model.turn_state import IfMet, Stance
from campaign.theatre.model.view import Encounter, View, view_for
from campaign.theatre.turn.meetings import contacts


def advised(view: View, met: Encounter) -> Stance:
    return stance(view, met, DEFAULT_LEVEL, Random(0))


def _nearest_open(view: View, met: Encounter, wanted: IfMet) -> Stance:
    """With no gun to throw she only runs. One that has left a battle must run, and one that forced it must fight."""
    if wanted == "judge":
        return advised(view, met)
    choices: tuple[Stance, ...] = (wanted, "fight", "run") if wanted == "aim high" else (wanted, "run", "fight")
    return next(choice for choice in choices if choice in contacts.stances_open(view, met))


def meet_as_ordered(draft: Draft) -> None:
    """Where a leader's fleets in a contact have different orders, or one has none, he is asked after all."""
    world = draft.world
    if not any(fleet.if_met for fleet in world.fleets.values()):
        return
    for met in view_for(world, UMPIRE).encounters:
        fleets = (world.fleets[world.ships[ship].fleet] for ship in met.ours)
        wanted, *others = {fleet.if_met for fleet in fleets if world.commander_of(fleet) == met.player} or {None}
        if wanted and not others:
            contacts.choose(draft, met.side, met.area, _nearest_open(view_for(world, met.player), met, wanted))
