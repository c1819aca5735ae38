"""Ending a turn, and what can be done on a chart. A resumed duel paints without any of it."""

from collections.abc import Callable
from functools import partial

from campaign.core.names import listed
from campaign.service.club import post
from campaign.service.home import cards, missions, turns
from campaign.theatre.model.records import UMPIRE
from campaign.theatre.model.turn_state import Order
from campaign.theatre.views.alerts import alerts
from campaign.theatre.views.ship_status import order_words, place_of
from campaign.tui.screens.club.powers import players_keys
from campaign.tui.screens.club.tracks.commands import minding_marks
from campaign.tui.screens.club.umpiring import umpire_keys
from campaign.tui.screens.home.contact import ask_about
from campaign.tui.screens.home.dialogs import suggest_orders
from campaign.tui.screens.home.event_card import read_card
from campaign.tui.screens.home.leaving import ending_keys
from campaign.tui.screens.home.missions import has_missions, open_missions
from campaign.tui.screens.home.prizes import ask_about_prize, choose_policy, notable_prizes, raiding_fleets
from campaign.tui.screens.home.spending import can_spend, open_spending
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.dialog import Confirm
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.shell import is_cancelled


def chart_keys(game: Game) -> list[Key]:
    view = game.view
    keys = [Key("M", "", partial(open_missions, game), "See the missions")] if has_missions(view) else []
    if view.phase == "orders":
        keys.append(Key("s", "", partial(suggest_orders, game), "Suggest orders"))
        keys.append(Key("o", "", partial(choose_fleet, game), "Give orders to a fleet"))
        if can_spend(view):
            keys.append(Key("b", "", partial(open_spending, game), "Buy: spend your funds on refits and more"))
        if raiding_fleets(view):
            keys.append(Key("P", "", partial(choose_policy, game), "Say what is done with prizes"))
    return [*keys, *players_keys(game), *_post_keys(game), *umpire_keys(game), *ending_keys(game)]


def _post_keys(game: Game) -> list[Key]:
    if game.view.viewer != UMPIRE:
        return []
    keys = [Key("D", "", partial(write_dispatches, game), "Umpire: write every dispatch, for a game by post")]
    if game.view.phase != "over":
        keys.append(Key("O", "", partial(read_replies, game), "Umpire: read replies, with their orders"))
        keys.append(Key("p", "", partial(open_post, game), "Umpire: see who has answered by post"))
    return keys


def write_dispatches(game: Game) -> None:
    from campaign.tui.screens.club import post as screens

    minding_marks(game, partial(screens.write_dispatches, game), battles_too=False)


def read_replies(game: Game) -> None:
    from campaign.tui.screens.club.post import ask_for_replies

    ask_for_replies(game)


def open_post(game: Game) -> None:
    from campaign.tui.screens.club.post import PostPage

    game.show_page(PostPage(game, partial(minding_marks, game, partial(end_turn, game), battles_too=False)))


def attend_to_the_chart(game: Game, repaint: Callable[[], None]) -> None:
    """Open a contact, a card or a prize that is waiting, over a fresh page, or else the verdict."""
    view = game.view
    if view.phase != "over" and post.is_by_post(game.session):
        return
    if view.encounters:
        repaint()
        ask_about(game, view.encounters[0])
    elif waiting := cards.waiting(view):
        repaint()
        read_card(game, waiting[0][0])
    elif notable := notable_prizes(view):
        repaint()
        ask_about_prize(game, *notable[0])
    elif view.phase == "over":
        game.open_tracks()


def choose_fleet(game: Game) -> None:
    view = game.view
    fleets = [view.fleets[fleet] for fleet in view.squadrons]
    if len(fleets) == 1:
        game.open_orders(fleets[0].id)
        return
    options = [Option(f.id, view.fleet_title(f), f"{place_of(view, f)}: {order_words(view, f.order)}") for f in fleets]
    game.open(Picker("Orders for", options), game.open_orders)


def end_turn(game: Game, wait: bool = False) -> None:
    def go() -> None:
        game.move_on(lambda: turns.plan_turn(game.session, wait, is_cancelled))

    is_by_post = post.is_by_post(game.session)
    calls = alerts(game.view) if game.view.is_charted else []
    dire = [call.text for call in calls if call.dire]
    idle = [game.view.fleet_title(call.fleet) for call in calls if call.fleet.order == Order() and not call.dire]
    if idle and not is_by_post:
        dire.append(f"{listed(idle)} {'has' if len(idle) == 1 else 'have'} no orders, and will do nothing")
    if game.view.is_charted and (late := missions.last_calls(game.view)):
        dire.append(f"No fleet is bound for a mission that has no turn to spare: {listed(late)}")
    if is_by_post and (awaited := post.not_yet_heard_from(game.session)):
        dire.insert(0, f"No reply has come from {listed(player.name for player in awaited)}, whose orders will stand")
    if not is_by_post and (waiting := cards.waiting(game.view)):
        read_card(game, waiting[0][0])
    elif dire:
        game.open(Confirm("End the turn anyway?", f"{'. '.join(dire)}.", "end it"), lambda yes: go())
    else:
        go()
