"""What can be done to all the marked ships at once."""

from collections.abc import Callable, Sequence
from functools import partial

from campaign.core.errors import Illegal
from campaign.core.names import listed, new_id
from campaign.service.ships import several
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import Known
from campaign.theatre.roster.editing import FIRST_FLEET
from campaign.theatre.turn.supply.prizes import takes_prizes
from campaign.theatre.views import repair_words, supply_words
from campaign.tui.screens.battle.starting import start_engagement
from campaign.tui.screens.club.exporting import Destination
from campaign.tui.screens.club.tracks.commands import minding_marks
from campaign.tui.screens.shared.notes import ReadersField
from campaign.tui.screens.shared.page import Game
from campaign.tui.screens.ships.editing import NEW_NAME
from campaign.tui.toolkit.dialogs.fields import Choice, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.styled_text import Line

Marked = Callable[[], Sequence[Known]]
"""They are looked up only when a key acts on them."""


def marked_keys(game: Game, marked: Marked) -> list[Key]:
    def key(keys: str, label: str, act: Callable[[Game, Sequence[Known]], None], title: str) -> Key:
        def run() -> None:
            if not (ships := marked()):
                raise Illegal("There is no ship in that range yet.")
            act(game, ships)

        return Key(keys, label, run, title)

    view = game.view
    return [
        key("d", "dock", _dock, "Put the marked ships in dock, or take them out"),
        key("m", "move", _move, "Move the marked ships to a fleet or a side"),
        key("o", "orders", _give_orders, "Give the marked ships a standing order"),
        key("p", "print", print_cards, "Print the cards of the marked ships"),
        key("x", "export", _export, "Export the marked ships"),
        key("n", "note", _write_note, "Write a note on each of the marked ships"),
        *([key("D delete", "remove", _remove, "Remove the marked ships")] if view.may_edit else ()),
        *([] if view.is_charted else [key("f", "fight", _fight, "Send the marked ships into an engagement")]),
    ]


def _ours(ships: Sequence[Known]) -> list[Ship]:
    if not (ours := [ship for ship in ships if isinstance(ship, Ship)]):
        raise Illegal("None of the marked ships is yours.")
    return ours


def _tell(game: Game, outcome: several.Outcome) -> None:
    game.say(f"{outcome} Press u to undo.", "warn" if outcome.passed_over else "")


def _dock(game: Game, ships: Sequence[Known]) -> None:
    _tell(game, several.dock_or_undock(game.session, _ours(ships)))


def _remove(game: Game, ships: Sequence[Known]) -> None:
    _tell(game, several.remove(game.session, _ours(ships)))


def _fight(game: Game, ships: Sequence[Known]) -> None:
    start_engagement(game, chosen=_ours(ships))


def _move(game: Game, marked: Sequence[Known]) -> None:
    view, session, ships = game.view, game.session, _ours(marked)
    title, first = f"Move {several.in_brief(ships)} to", view.fleets[ships[0].fleet]
    fleets = sorted(view.fleets.values(), key=lambda fleet: fleet.side != first.side)
    if not view.may_edit:
        fleets = [f for f in fleets if f.id in view.squadrons and (f.area, f.harbour) == (first.area, first.harbour)]

    def name_a_fleet() -> None:
        side = Text("Side", view.side_name(first.side), NEW_NAME, [side.name for side in view.sides.values()])
        name = Text("Fleet", hint=f"Left blank, it is {FIRST_FLEET}." if not view.is_charted else "")

        def submit() -> several.Outcome:
            if view.is_charted:
                return several.form_a_fleet(session, ships, name.value)
            return several.move_to_named(session, ships, side.value, name.value)

        game.open(Form(title, [name] if view.is_charted else [name, side], "move", submit), partial(_tell, game))

    def move_to(fleet: str) -> None:
        _tell(game, several.move(session, ships, fleet))

    options: list[Option[Callable[[], None]]] = [
        Option(partial(move_to, fleet.id), fleet.name, view.side_name(fleet.side)) for fleet in fleets
    ]
    options.append(
        Option(name_a_fleet, "A new fleet", "where they are" if view.is_charted else "of any side, or a new one")
    )
    game.open(Picker(title, options), lambda move: move())


def _give_orders(game: Game, marked: Sequence[Known]) -> None:
    view, session, ships = game.view, game.session, _ours(marked)
    options: list[Option[Callable[[], several.Outcome]]] = []
    for order, (name, meaning) in repair_words.STANDING_ORDERS.items() if view.wound_rules else ():
        options.append(
            Option(partial(several.order_mending, session, ships, order), f"Wounds: {name.lower()}", meaning)
        )
    if view.is_charted and any(takes_prizes(view, side) for side in {ship.side for ship in ships}):
        for policy, meaning in supply_words.POLICIES.items():
            label = f"Prizes: {view.naming.prizes.verb(policy)}"
            options.append(Option(partial(several.order_prizes, session, ships, policy), label, meaning))
    first = partial(several.order_repairs, session, ships)
    kinds = {part.kind: part.label if part.column else part.kind for s in ships for part in view.rules.parts(s.card)}
    options.append(Option(partial(first, None), "Repairs: the usual order"))
    options += [Option(partial(first, kind), f"Repairs: {name} first") for kind, name in kinds.items()]
    game.open(Picker(f"Standing orders for {several.in_brief(ships)}", options), lambda order: _tell(game, order()))


def _write_note(game: Game, ships: Sequence[Known]) -> None:
    text, readers = Text("Note", hint="It goes in the story of each."), ReadersField(game.view)
    form = Form(
        f"Note on {several.in_brief(ships)}",
        [text, readers],
        "save",
        lambda: several.write_note(game.session, ships, text.value, readers.value),
    )
    game.open(form, partial(_tell, game))


def print_cards(game: Game, ships: Sequence[Known]) -> None:
    _export(game, ships, "cards")


def _export(game: Game, ships: Sequence[Known], first: str = "roster") -> None:
    minding_marks(game, partial(_export_form, game, ships, first))


def _export_form(game: Game, ships: Sequence[Known], first: str) -> None:
    from campaign.service.club import exporting

    options = [
        Option(("roster", ".csv"), "A spreadsheet (CSV)", "It can be changed and imported again."),
        Option(("roster", ".html"), "A list, as a web page"),
        Option(("cards", ".html"), "Cards to print", "With present damage and boxes to tick."),
    ]
    what = Choice("Export", options, next(option.value for option in options if option.value[0] == first))
    whose = new_id(ships[0].name) if len(ships) == 1 else f"{len(ships)}-ships"
    to = Destination(lambda: f"{game.session.path.stem}-{whose}-{''.join(what.value)}")

    ids = [ship.id for ship in ships]

    def preview(width: int) -> list[Line]:
        return to.warned(exporting.privacy_warning(game.session, game.view, to.path, ids), width)

    def submit() -> str:
        return exporting.export_ships(game.session, game.view, what.value[0], to.path, ids)

    intro = listed(
        [*(game.view.names[ship.id] for ship in ships[:6]), *([f"{len(ships) - 6} more"] if ships[6:] else ())]
    )
    game.open(
        Form(f"Export {several.in_brief(ships)}", [what, to], "write", submit, preview=preview, intro=intro),
        game.say,
    )
