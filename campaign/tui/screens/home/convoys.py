"""A convoy, as Home and the missions' page show it."""

from functools import partial
from itertools import groupby

from campaign.core.errors import Illegal
from campaign.core.names import counted
from campaign.theatre.model.standing import convoys
from campaign.theatre.model.standing.convoys import Sailing
from campaign.theatre.model.view import View
from campaign.theatre.views import convoys as words
from campaign.tui.screens.home.sending import choose_a_fleet
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.styled_text import Line, StyledText, cut, labelled, styled, wrap


def in_brief(view: View) -> list[Line]:
    """A line for all that sail together."""
    lines = []
    for dates, together in groupby(convoys.in_play(view), partial(words.dates, view)):
        sailings = list(together)
        areas = ", ".join(view.chart.areas[one.convoy.area].label for one in sailings)
        stake = f" ({counted(sum(one.left * one.burnt for one in sailings), 'point')} at stake)"
        lines.append(styled((f"{words.MARK} {dates} ", "good"), areas, (stake, "muted")))
    return lines


def cells(view: View, sailing: Sailing) -> list[StyledText]:
    """Its points are those that a raider could still take, since to save them is the guard's chief gain."""
    if sailing not in convoys.in_play(view):
        return [(sailing.convoy.title, "muted"), (words.state(view, sailing), "muted"), "", ""]
    return [
        sailing.convoy.title,
        (words.state(view, sailing), "good"),
        f"{sailing.left} × {sailing.burnt}",
        str(sailing.convoy.last),
    ]


def terms(view: View, sailing: Sailing, width: int, height: int, reported: list[str]) -> list[Line]:
    """The story makes way for the fleets."""
    facts: list[tuple[str, StyledText]] = [("Pays: ", words.pay(view, sailing))]
    facts += [("Its guns: ", f"as {counted(guns, 'escort')}")] if (guns := convoys.guns_of(view, sailing)) else []
    if sailing in convoys.in_play(view):
        facts += [("Reported there: ", (told, "warn")) for told in reported]
        sent, able = words.sent_to(view, sailing), words.errands(view, sailing)
        for one in able:
            told = styled(words.prospect(view, sailing, one), (", sent" * (one.fleet in sent), "good"))
            facts.append((f"{view.fleet_title(one.fleet)}: ", told))
        facts += [] if able else [("", ("No fleet can be there in time.", "warn"))]
    shown = wrap(words.rule(view), width) + labelled(facts, width)
    story = [*wrap((sailing.convoy.text, "muted"), width), []] if sailing.convoy.text else []
    return cut(story + shown if len(story + shown) <= height else shown, height, width)


def send(game: Game, sailing: Sailing) -> None:
    view = game.view
    if not (able := words.errands(view, sailing)):
        raise Illegal("No fleet can be there in time.")
    choose_a_fleet(game, ((one.fleet, one.order, words.prospect(view, sailing, one)) for one in able))
