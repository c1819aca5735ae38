"""The forms that start an engagement and change who plays it."""

from collections.abc import Sequence

from campaign.core.errors import Illegal
from campaign.core.names import counted
from campaign.rules.ruleset import has_battles
from campaign.service.battle import battles
from campaign.theatre.model.records import Engagement, Ship
from campaign.theatre.views.ship_status import state_of
from campaign.tui.screens.shared import choices
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Several, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker


def start_engagement(game: Game, first: Ship | None = None, chosen: Sequence[Ship] = ()) -> None:
    """Any that are `chosen` are ticked already."""
    view = game.view
    fighting = {ship.id for battle in view.engagements.values() for ship in battle.setup.ships}
    free: dict[str, list[Ship]] = {first.side: []} if first else {}
    for ship in view.roster():
        if isinstance(ship, Ship) and ship.fate == "afloat" and ship.id not in fighting:
            free.setdefault(ship.side, []).append(ship)
    ticked, sides = [first] if first else chosen, list(dict.fromkeys(ship.side for ship in chosen))
    if unfit := next((ship for ship in ticked if ship.fate != "afloat" or ship.id in fighting), None):
        raise Illegal(f"{unfit.name} cannot start a battle: she is {state_of(view, unfit)}.")
    if len(sides) > 2:
        raise Illegal(f"An engagement has two sides, and these ships are from {len(sides)}.")
    if len(free) < 2:
        raise Illegal("An engagement needs free ships on two sides.", "Press a to add one.")

    if len(free) > 2:
        _pick_sides(game, free, ticked, [first.side] if first else sides)
    else:
        _pick_ships(game, free, ticked)


def _pick_sides(game: Game, free: dict[str, list[Ship]], ticked: Sequence[Ship], chosen: list[str]) -> None:
    if len(chosen) == 2:
        _pick_ships(game, {side: free[side] for side in chosen}, ticked)
        return
    name = game.view.side_name
    options = [
        Option(side, name(side), counted(len(ships), "ship")) for side, ships in free.items() if side not in chosen
    ]
    title = f"{name(chosen[0])} against" if chosen else "Which side?"
    game.open(Picker(title, options), lambda side: _pick_sides(game, free, ticked, [*chosen, side]))


def _pick_ships(game: Game, free: dict[str, list[Ship]], ticked: Sequence[Ship]) -> None:
    view = game.view

    def option(ship: Ship) -> Option[str]:
        return Option(
            ship.id,
            view.full_name(ship),
            f"{state_of(view, ship)} · {choices.card_in_brief(view.rules, ship.card, ship.damage)}",
        )

    fleets, players = {}, {}
    for side, ships in free.items():
        likely = [ship for ship in ticked if ship.side == side] or [min(ships, key=lambda ship: ship.docked)]
        fleets[side] = Several(view.side_name(side), list(map(option, ships)), [ship.id for ship in likely])
        players[side] = choices.player("  played by", view.sides[side].player)
    place, dice = Text("Place", hint="Where it is fought, for her history."), choices.dice()

    def submit() -> int:
        ships = [ship for fleet in fleets.values() for ship in fleet.values]
        levels = {side: player.value for side, player in players.items()}
        return battles.start(game.session, ships, place.value, levels, dice.value).id

    fields: list[Field] = [field for side in fleets for field in (fleets[side], players[side])]
    fields = [*fields, place, dice] if has_battles(view.rules) else [*fleets.values(), place]
    game.open(Form("Start an engagement", fields, "start", submit), game.open_battle)


def change_players(game: Game, engagement: Engagement) -> None:
    first, second = (choices.player(s.name, p) for s, p in zip(engagement.setup.sides, engagement.players, strict=True))
    dice: Choice[bool] = choices.dice(engagement.own_dice)

    def submit() -> None:
        battles.set_players(game.session, engagement.id, (first.value, second.value), dice.value)

    game.open(Form("Players and dice", [first, second, dice], "save", submit))
