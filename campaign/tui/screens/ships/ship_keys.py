"""What can be done to a ship, a fleet or a side."""

from functools import partial

from campaign.theatre.model.records import UMPIRE, Fleet, Ship, Side
from campaign.theatre.model.view import Known, Stranger
from campaign.tui.screens.battle.starting import start_engagement
from campaign.tui.screens.club.corrections import refloat
from campaign.tui.screens.club.exporting import export
from campaign.tui.screens.club.umpiring import umpire_ship_keys
from campaign.tui.screens.shared.notes import write_note
from campaign.tui.screens.shared.page import Game
from campaign.tui.screens.ships import captains, editing, fleets
from campaign.tui.screens.ships.repairs import open_repairs
from campaign.tui.toolkit.keys import Key


def row_keys(game: Game, item: Side | Fleet | Known | None) -> list[Key]:
    """For whatever is under a roster's cursor."""
    view, fleet = game.view, None
    keys: list[Key] = []
    if isinstance(item, Side):
        keys, fleet = side_keys(game, item), next((f for f in view.fleets.values() if f.side == item.id), None)
    elif isinstance(item, Fleet):
        keys, fleet = fleet_keys(game, item), item
    elif item:
        history = Key("enter", "history", partial(game.open_history, item.id), "Her damage history")
        keys, fleet = [history, *ship_keys(game, item)], view.fleets[item.fleet] if isinstance(item, Ship) else None
    if view.may_edit:
        keys.insert(1, Key("a", "add", partial(editing.add, game, fleet), "Add a ship, a fleet or a side"))
    return keys


def ship_keys(game: Game, ship: Known) -> list[Key]:
    view = game.view
    note = Key("n", "", partial(write_note, game, ship.name, ship.id), "Write a note on her")
    story = Key("x", "", partial(export, game, ship), "Export her life story, or something else")
    captain = Key(
        "C",
        "captain" if view.captain_of(ship.id) else "",
        partial(captains.show_captain_of, game, ship),
        "See her captain, or give her one",
    )
    if isinstance(ship, Stranger):
        return [note, story, captain]
    fleet, afloat = view.fleets[ship.fleet], ship.fate == "afloat"
    keys = [
        note,
        story,
        captain,
        Key("", "", partial(editing.order_repairs, game, ship), "Choose what is mended first"),
    ]
    if afloat:
        label = "repairs" if ship.damage and ship.role != "fort" else ""
        keys.append(Key("r", label, partial(open_repairs, game, ship), "Her repairs: patch or mend, and where"))
    if not view.is_charted:
        dock = "undock" if ship.docked else "dock" if ship.damage and afloat else ""
        keys += [
            Key("f", "fight" if afloat else "", partial(start_engagement, game, ship), "Send her into an engagement"),
            Key("d", dock, partial(editing.toggle_dock, game, ship), "Put her in dock, or take her out"),
            Key("m", "move", partial(editing.move_ship, game, ship), "Move her to another fleet"),
        ]
    elif afloat and fleet.id in view.squadrons:
        keys += [
            Key("o", "orders", partial(game.open_orders, fleet.id), "Give her fleet its orders"),
            Key("m", "join/split", partial(fleets.regroup, game, ship), "Move her to another fleet, or split her off"),
            *(umpire_ship_keys(game, ship) if view.viewer == UMPIRE else ()),
        ]
    if view.may_edit:
        keys += [] if afloat else [Key("r", "refloat", partial(refloat, game, ship), "Refloat or release her")]
        edit = Key("e", "edit", partial(editing.ship_form, game, fleet, ship), "Edit her name, or refit her card")
        return [*keys, edit, _remove(game, ship)]
    return [*keys, Key("e", "", partial(fleets.rename, game, fleet), "Rename her fleet")]


def fleet_keys(game: Game, fleet: Fleet) -> list[Key]:
    view, keys = game.view, []
    if view.is_charted and fleet.id in view.squadrons:
        keys += [
            Key("o enter", "orders", partial(game.open_orders, fleet.id), "Give this fleet its orders"),
            Key("m", "join", partial(fleets.regroup, game, fleet), "Join another fleet in the same place"),
        ]
    if view.may_edit:
        edit = Key("e enter", "edit", partial(editing.fleet_form, game, fleet), "Rename or move this fleet")
        return [*keys, edit, _remove(game, fleet)]
    return [*keys, Key("e", "rename", partial(fleets.rename, game, fleet), "Rename this fleet")]


def side_keys(game: Game, side: Side) -> list[Key]:
    edit = Key("e enter", "edit", partial(editing.side_form, game, side), "Edit this side")
    return [edit, _remove(game, side)] if game.view.may_edit else []


def _remove(game: Game, thing: Ship | Fleet | Side) -> Key:
    return Key("D delete", "remove", partial(editing.remove, game, thing), f"Remove {thing.name}")
