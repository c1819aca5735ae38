"""Supporting the column ashore, as the missions' page shows it."""

from campaign.core.errors import Illegal
from campaign.core.names import counted
from campaign.theatre.model.view import View
from campaign.theatre.turn.order_kinds.support import risk_from_the_bank
from campaign.theatre.views.columns import Lender, SupportPost
from campaign.tui.screens.home.sending import choose_a_fleet
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.styled_text import Line, Span, labelled


def cells(view: View, post: SupportPost) -> list[Span]:
    paint = colour_of(view, post.side) if len(view.side_states) > 1 else ""
    title = f"Support the column, {view.chart.areas[post.area].name}"
    return [(title, paint), (post.state(view), "good" if post.filled_by(view) else "warn")]


def _prospect(one: Lender) -> str:
    away = f"{counted(len(one.order.route), 'turn')} away" if len(one.order.route) > 1 else "there this turn"
    return f"{counted(one.guns, 'gun')}, {away if one.order.route else 'here'}"


def terms(view: View, post: SupportPost, width: int) -> list[Line]:
    facts = [("", "Each turn one ship here lends her gun dice, halved for each wound.")]
    facts += [("Risk: ", risk)] if (risk := risk_from_the_bank(view)) else []
    facts += [(f"{view.fleet_title(one.fleet)}: ", _prospect(one)) for one in post.candidates(view)]
    return [[], *labelled(facts, width)]


def send(game: Game, post: SupportPost) -> None:
    view = game.view
    if not (able := post.candidates(view)):
        raise Illegal("No fleet has both guns to lend and the water to get there.", "Mend a small ship, or buy one.")
    choose_a_fleet(game, ((one.fleet, one.order, _prospect(one)) for one in able))
