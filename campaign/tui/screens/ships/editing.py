"""The forms that add and change sides, fleets and ships."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from campaign.core.errors import CampaignError, Illegal
from campaign.rules.card_schema import Card
from campaign.rules.cards.card_text import read_pasted
from campaign.service.ships import roster
from campaign.theatre.model.records import PERSON, Fleet, Ship, Side
from campaign.theatre.roster.editing import FIRST_FLEET
from campaign.theatre.views.ship_status import state_of
from campaign.tui.screens.shared import choices
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.fields import Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.styled_text import Line, wrap

if TYPE_CHECKING:
    from campaign.content.ships import Design

NEW_NAME = "A new name adds a new one. → completes a known name."


def add(game: Game, fleet: Fleet | None = None) -> None:
    from campaign.service.content import library
    from campaign.tui.screens.shared.designer import open_designer

    rules = game.view.rules
    options: list[Option[Callable[[], None]]] = [
        Option(partial(ship_form, game, fleet), "A ship of your own", "fill in a form, or paste her card"),
        Option(partial(fleet_form, game), "A fleet"),
        Option(partial(side_form, game), "A side"),
    ]
    if rules.template:
        from campaign.tui.screens.club.tracks.columns import column_form

        column = Option[Callable[[], None]](partial(column_form, game), "A column", "a track or a fact, on every card")
        options.insert(len(options) if rules.columns else 0, column)
    if rules.formula:
        design = partial(
            open_designer, game.shell, [rules], "add her", lambda ship, _: ship_form(game, fleet, None, ship)
        )
        options.insert(1, Option(design, "A real ship", "type her tons, knots, armour and guns, and get her card"))
    catalogue = choices.designs([design for design in library().catalogue if design.rules == rules.name])
    options += [Option(partial(ship_form, game, fleet, None, o.value), o.name, o.detail) for o in catalogue]
    game.open(Picker("Add", options), lambda open_form: open_form())


def _side_field(game: Game, side: str | None) -> Text:
    names = [known.name for known in game.view.sides.values()]
    return Text("Side", game.view.side_name(side) if side else "", NEW_NAME, names)


def _import_if_many_cards(game: Game, text: str) -> str:
    """A list of cards goes to the import's preview, and leaves nothing for the form."""
    from campaign.exchange.importing.card_text import holds_a_list
    from campaign.exchange.importing.files import RosterFile
    from campaign.tui.screens.club.importing import open_import

    def preview() -> None:
        game.shell.close()
        open_import(game, RosterFile("the pasted cards", text.encode(errors="replace")))

    if not holds_a_list(text, game.view.rules):
        return text
    game.shell.call_later(game.shell.perform, preview)
    return ""


def ship_form(game: Game, fleet: Fleet | None, ship: Ship | None = None, design: "Design | None" = None) -> None:
    view, rules = game.view, game.view.rules
    if not rules.columns:
        raise Illegal("A card has no columns yet.", "Press i to import your sheet, or c to set them by hand.")
    model = ship or design
    pattern = ", ".join(f"{column.title}: ..." for column in rules.columns[:2])
    take_paste = str if ship else partial(_import_if_many_cards, game)
    name = Text("Name", model.name if model else "", f"Or paste cards here: Name - {pattern}", pasted=take_paste)
    side = _side_field(game, fleet.side if fleet else None)
    squadron = Text("Fleet", fleet.name if fleet else FIRST_FLEET, NEW_NAME, [f.name for f in view.fleets.values()])
    captain = Text("Captain", model.captain if model else "")
    cells = rules.write_card(model.card) if model else {}
    figures = {column.key: Text(column.title, cells.get(column.key, ""), column.hint) for column in rules.columns}

    unseen = {key: cell for key, cell in cells.items() if rules.template and key not in figures}

    def spread_pasted_card() -> None:
        with suppress(CampaignError):
            bare_name, pasted = read_pasted(name.value, rules.columns)
            for key, field in figures.items() if pasted else ():
                name.value, field.value = bare_name, pasted.get(key, "")

    def card() -> Card:
        _, pasted = read_pasted(name.value, rules.columns)
        read: Card = rules.read_card(unseen | (pasted or {key: field.value for key, field in figures.items()}))
        return read

    def preview(width: int) -> list[Line]:
        return wrap((choices.card_in_brief(rules, card(), {}), "good"), width)

    def submit() -> None:
        details = side.value, squadron.value, name.value, card(), captain.value
        if ship:
            roster.edit_ship(game.session, ship.id, *details)
        else:
            game.say(f"Added {roster.add_ship(game.session, *details, bool(design and design.sails)).name}.")

    fields = [name, side, squadron, captain, *figures.values()]
    title = f"Edit {ship.name}" if ship else "Add a ship"
    game.open(Form(title, fields, "save", submit, preview=preview, edited=spread_pasted_card, required=[name, side]))


def fleet_form(game: Game, fleet: Fleet | None = None) -> None:
    name = Text("Name", fleet.name if fleet else "")
    side = _side_field(game, fleet.side if fleet else next(iter(game.view.sides), None))

    def submit() -> None:
        if fleet:
            roster.edit_fleet(game.session, fleet.id, name.value, side.value)
        else:
            roster.add_fleet(game.session, side.value, name.value)

    title = f"Edit {fleet.name}" if fleet else "Add a fleet"
    game.open(Form(title, [name, side], "save", submit, required=[name, side]))


def side_form(game: Game, side: Side | None = None) -> None:
    name, player = Text("Name", side.name if side else ""), choices.player("Played by", side.player if side else PERSON)

    def submit() -> None:
        if side:
            roster.edit_side(game.session, side.id, name.value, player.value)
        else:
            roster.add_side(game.session, name.value, player.value)

    game.open(Form(f"Edit {side.name}" if side else "Add a side", [name, player], "save", submit))


def move_ship(game: Game, ship: Ship) -> None:
    view = game.view
    fleets = sorted((f for f in view.fleets.values() if f.id != ship.fleet), key=lambda f: f.side != ship.side)
    options = [Option(fleet.id, fleet.name, view.side_name(fleet.side)) for fleet in fleets]
    game.open(Picker(f"Move {ship.name} to", options), partial(roster.move_ship, game.session, ship.id))


def remove(game: Game, thing: Side | Fleet | Ship) -> None:
    remover = {Side: roster.remove_side, Fleet: roster.remove_fleet, Ship: roster.remove_ship}[type(thing)]
    remover(game.session, thing.id)
    game.say(f"Removed {thing.name}{'' if isinstance(thing, Ship) else ' and all its ships'}. Press u to undo.")


def toggle_dock(game: Game, ship: Ship) -> None:
    from campaign.tui.screens.ships.repairs import dock_terms

    if ship.docked:
        roster.undock(game.session, ship.id)
        game.say(f"{ship.name} is out of dock, with whatever damage is left.")
    else:
        roster.dock(game.session, ship.id)
        state, terms = state_of(game.view, game.view.ships[ship.id]), dock_terms(game, [ship])
        game.say(f"{ship.name} is {state}. {terms}Each turn that you end mends her.")


def order_repairs(game: Game, ship: Ship) -> None:
    usual = "hull until she is seaworthy, machinery, guns, the rest of the hull"
    if game.view.wound_rules:
        usual = "patches, then mending, with her hull alongside"
    if game.view.rules.template:
        usual = "hull until she is not crippled, then as the columns say"
    order = partial(roster.order_repairs, game.session, ship.id)
    options = [Option(partial(order, None), "The usual order", usual)]
    kinds = {p.kind: p.label if p.column else p.kind.title() for p in game.view.rules.parts(ship.card)}
    options += [Option(partial(order, kind), f"{name} first") for kind, name in kinds.items()]
    game.open(Picker(f"Repairs to {ship.name}", options), lambda choose: choose())


def refit(game: Game) -> None:
    view = game.view
    ships = [
        Option(ship, view.full_name(ship), view.side_name(ship.side))
        for ship in view.ships.values()
        if ship.fate == "afloat"
    ]
    if not ships:
        raise Illegal("There is no ship to refit.")
    game.open(Picker("Refit which ship?", ships), lambda ship: ship_form(game, view.fleets[ship.fleet], ship))
