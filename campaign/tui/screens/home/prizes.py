"""The questions about prizes: a fleet's standing order, and the fate of a notable one."""

from functools import partial

from campaign.service.home import spending
from campaign.theatre.model.holdings import HeldPrize
from campaign.theatre.model.view import View
from campaign.theatre.turn.supply import prizes
from campaign.theatre.views import supply_words as words
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.words import capital


def raiding_fleets(view: View) -> list[str]:
    sides = [side for side in view.own_sides if prizes.takes_prizes(view, side)]
    return [fleet for fleet in view.squadrons if view.fleets[fleet].side in sides]


def choose_policy(game: Game, fleet: str | None = None) -> None:
    view, fleets = game.view, [fleet] if fleet else raiding_fleets(game.view)
    if len(fleets) > 1:
        named = [Option(key, view.fleets[key].name, view.squadrons[key][0].policy) for key in fleets]
        game.open(Picker("Prizes taken by", named), partial(choose_policy, game))
        return
    options = [Option(policy, capital(policy), meaning) for policy, meaning in words.POLICIES.items()]
    start = list(words.POLICIES).index(view.squadrons[fleets[0]][0].policy)
    picker = Picker(f"Prizes taken by {view.fleets[fleets[0]].name}", options, start)
    game.open(picker, partial(spending.set_policy, game.session, fleets[0]))


def notable_prizes(view: View) -> list[tuple[str, HeldPrize]]:
    """Each that waits for a person's word, with its side."""
    sides = view.own_sides if view.phase == "orders" else ()
    return [(side, held) for side in sides for held in prizes.waiting_prizes(view, side)]


def ask_about_prize(game: Game, side: str, held: HeldPrize) -> None:
    choices = prizes.choices(game.view, held)
    options = [Option(policy, capital(policy), words.prize_outcome(game.view, held, policy)) for policy in choices]
    start = choices.index(spending.suggested_fate(game.session, side, held))
    game.open(
        Picker(f"A prize: {words.prize_heading(held)}", options, start),
        partial(spending.settle_prize, game.session, side, held),
    )
