"""A campaign that the computer has half played, so that a newcomer finds a ship with a past and a problem."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from campaign.ai.battle_players import DEFAULT_LEVEL, QUICK_LEVEL
from campaign.content.campaign.file import Campaign
from campaign.core.errors import Illegal
from campaign.core.names import short_name
from campaign.play.turn_loop import run_on
from campaign.service.menu.new_game import NewGameOptions, found
from campaign.service.session import Session
from campaign.store.save import Save
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import PERSON, Ship
from campaign.theatre.model.standing import notes
from campaign.theatre.model.view import view_for
from campaign.theatre.model.world import World

SEEDS = range(3, 103)
"""They are tried in turn, so a change to the rules costs only time. It is quickest if the first will do."""
EARLIEST, LATEST = 0.3, 0.65
"""Shares of the campaign."""
FRESH_NEWS = 2


def is_scarred_and_hunted(world: World, ship: Ship) -> bool:
    """She is fit and at sea, with a scar, and has fresh word of an enemy no more than an area away."""
    area, view = world.fleets[ship.fleet].area, view_for(world, ship.side)
    reports = (report for report in view.side_states[ship.side].reports if world.turn - report.turn <= FRESH_NEWS)
    near = (key for report in reports if report.area in (area, *world.chart.areas[area].links) for key in report.ships)
    hunted = any(key in view.strangers and view.strangers[key].fate == "afloat" for key in near)
    return hunted and bool(ship.scars) and not world.is_critical(ship) and not world.fleets[ship.fleet].harbour


def _positions(campaign: Campaign, side: str) -> Iterator[tuple[Draft, Ship]]:
    """Each turn in the middle of each seed's game, with the side's first ship, until it loses any."""
    for seed in SEEDS:
        draft = found(campaign, NewGameOptions(side, QUICK_LEVEL, seed, historical=True))
        turns, levels = draft.world.chart_rules.turns, dict.fromkeys(draft.world.sides, QUICK_LEVEL)
        ship = next(ship for ship in draft.world.ships.values() if ship.side == draft.world.state.seat)
        while draft.world.turn < LATEST * turns:
            run_on(draft, auto=True, levels=levels)
            ship = draft.world.ships[ship.id]
            own = (one for one in draft.world.ships.values() if one.first_side == ship.first_side)
            if (
                any((one.fate, one.side) != ("afloat", one.first_side) for one in own)
                or draft.world.turn_state.phase == "over"
            ):
                break
            if draft.world.turn >= EARLIEST * turns:
                yield draft, ship


def half_played(path: Path, campaign: Campaign, side: str) -> Session:
    for draft, ship in _positions(campaign, side):
        state = draft.world.side_states[ship.side]
        # A card or a prize would open over the note that greets him.
        if is_scarred_and_hunted(draft.world, ship) and not (state.hand.waiting or state.holdings.prizes):
            for other in [other for other in draft.world.sides.values() if other.player != PERSON]:
                draft.put(replace(other, player=DEFAULT_LEVEL))
            for own in [own for own in draft.world.ships.values() if own.side == ship.side]:
                draft.put(replace(own, mending="ask"))
            note = f"{short_name(ship.name)} is scarred and hunted."
            notes.write(draft, note, (notes.EVERYONE,), kind="note")
            Save.create(path, draft, f"start {campaign.definition.title}")
            return Session(path)
    raise Illegal(f"No game of {campaign.definition.title} makes a good sample.", "Start a new campaign instead.")
