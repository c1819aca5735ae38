"""A mission's own craft. When the mission comes round again it brings new ones, under the old names."""

from dataclasses import replace

from campaign.core.names import id_stem
from campaign.theatre.battles.engagements import title_for
from campaign.theatre.model.records import Engagement
from campaign.theatre.model.view import View
from campaign.theatre.turn.mission_kinds.registry import SET_PIECES

NUMERALS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def _is_a_missions_ship(view: View, name: str) -> bool:
    """A battery is no ship: it is the same one, built up again."""
    for card in view.chart_rules.missions if view.is_charted else ():
        has_a_fort = card.kind in SET_PIECES and SET_PIECES[card.kind].charge_is_a_fort
        if any(extra.name == name for extra in card.cast[has_a_fort:]):
            return True
    return False


def numbered(view: View, ship: str, name: str) -> str:
    """Such as "Upepo II" for the second of that name. Her id says which she was."""
    nth = ship.removeprefix(f"{id_stem(name)}-")
    if nth == ship or not nth.isdecimal() or not _is_a_missions_ship(view, name):
        return name
    tens, units = divmod(int(nth), 10)
    return f"{name} {'X' * tens}{NUMERALS[units]}"


def with_craft_numbered(view: View, battle: Engagement) -> Engagement:
    if battle.mission is None:
        return battle
    ships = tuple(
        ship if view.known(ship.id) else replace(ship, name=numbered(view, ship.id, ship.name))
        for ship in battle.setup.ships
    )
    setup = replace(battle.setup, ships=ships)
    title = title_for(setup) if battle.title == title_for(battle.setup) else battle.title
    return replace(battle, setup=setup, title=title)
