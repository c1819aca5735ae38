"""Orders about wounds: to patch, mend or leave one, and a ship's standing order for the rest."""

from collections.abc import Mapping
from dataclasses import replace

from campaign.core.errors import Illegal
from campaign.rules.wounds import Harm
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Mending, Remedy, Ship
from campaign.theatre.model.standing.influences import Knowledge
from campaign.theatre.roster.repair import Berth, open_wounds, sensible_remedy


def undecided_wounds(known: Knowledge, ship: Ship) -> list[Harm]:
    """Those that wait for a word from her admiral."""
    wounds = open_wounds(known, ship) if ship.mending == "ask" and ship.fate == "afloat" else ()
    return [harm for harm in wounds if harm.part not in ship.remedies and not harm.wound.made_up_in_port]


def sensible_remedies(known: Knowledge, ship: Ship, berth: Berth) -> dict[str, Remedy]:
    """Every undecided wound, settled as her captain would settle it there."""
    return {harm.part: sensible_remedy(harm, berth) for harm in undecided_wounds(known, ship)}


def order_remedies(draft: Draft, ship_id: str, remedies: Mapping[str, Remedy]) -> None:
    ship = draft.world.ships[ship_id]
    wounds = {harm.part: harm for harm in open_wounds(draft.world, ship)}
    for part, remedy in remedies.items():
        if not (harm := wounds.get(part)):
            raise Illegal(f"{ship.name} has no such wound open.")
        if harm.wound.made_up_in_port:
            raise Illegal(f"Her {harm.word} is made up in any port, and needs no order.")
        if remedy == "patch" and not harm.wound.can_be_patched:
            raise Illegal(f"Her {harm.word} cannot be patched.", "It must be mended in a dock.")
    if (wanted := {**ship.remedies, **remedies}) != ship.remedies:
        draft.put(replace(ship, remedies=wanted))


def set_standing_order(draft: Draft, ship_id: str, mending: Mending) -> None:
    """It takes the place of any orders for the wounds that she has."""
    ship = draft.world.ships[ship_id]
    if (mending, {}) != (ship.mending, ship.remedies):
        draft.put(replace(ship, mending=mending, remedies={}))


def leave_to_captains(draft: Draft, player: str) -> None:
    """What a computer's admiral does about each wound on which he is asked."""
    hurt = (ship for ship in draft.world.ships.values() if ship.damage and draft.world.commander_over(ship) == player)
    for ship in [ship for ship in hurt if undecided_wounds(draft.world, ship)]:
        draft.put(replace(ship, mending="captain"))
