"""A side's secret aim, and the two ways to stop playing before the end."""

from functools import partial

from campaign.core.names import agreeing, counted
from campaign.rules.ruleset import has_battles
from campaign.service.home import turns
from campaign.theatre.model.standing.aims import aim_of
from campaign.theatre.model.view import View
from campaign.theatre.views.ending import aim_progress, aim_terms
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.dialog import Confirm
from campaign.tui.toolkit.dialogs.reader import Reader
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.shell import is_cancelled
from campaign.tui.toolkit.styled_text import Line, styled, wrap

ROOM_FOR_TERMS = 40


def ending_keys(game: Game) -> list[Key]:
    view = game.view
    if not view.is_charted or view.phase == "over":
        return []
    keys = (
        [Key("", "", partial(_finish, game), "Let the computer finish the campaign")] if has_battles(view.rules) else []
    )
    for side in view.own_sides if view.phase == "orders" else ():
        if not view.side_states[side].conceded:
            whose = "" if side == view.side else f" for {view.side_name(side)}"
            keys.append(Key("", "", partial(_concede, game, side), f"Concede the campaign{whose}"))
    if any(aim_of(view, side) for side in view.side_states):
        keys.append(Key("A", "", partial(_read_aims, game), "Read the secret aim"))
    return keys


def aim_in_brief(view: View, width: int) -> list[Line]:
    if not (aim := aim_of(view, view.side)) or view.phase == "over":
        return []
    progress = aim_progress(view, aim)
    if width < ROOM_FOR_TERMS:
        return wrap(styled(("Aim (press A) ", "accent"), aim.title, (f" ({progress})", "muted")), width, 1)
    terms = f". {aim_terms(view, aim)}, for {counted(aim.points, 'point')} ({progress})"
    return wrap(styled(("Aim ", "accent"), aim.title, (terms, "muted")), width, 1)


def _read_aims(game: Game) -> None:
    view = game.view

    def lines(width: int) -> list[Line]:
        found: list[Line] = []
        for aim in filter(None, (aim_of(view, side) for side in view.side_states)):
            found += wrap((f"{view.side_name(aim.side)}: {aim.title}", "bold"), width)
            found += [*wrap(f"{aim_terms(view, aim)} ({aim_progress(view, aim)}).", width)]
            found += [*wrap(f"It is worth {counted(aim.points, 'point')}.", width), []]
        return found + wrap(("An aim is scored, and shown to the enemy, only when the game ends.", "muted"), width)

    game.open(Reader("Secret aim", lines))


def _concede(game: Game, side: str) -> None:
    sequel = "all secrets are shown" if len(game.view.sides) == 2 else "any people who are left play on"
    question = f"{agreeing(game.view.side_name(side), 'loses')}, whatever the score, and {sequel}."
    game.open(
        Confirm("Concede the campaign?", question, "concede"),
        lambda yes: game.move_on(lambda: turns.plan_concession(game.session, side)),
    )


def _finish(game: Game) -> None:
    view = game.view
    left = counted(view.chart_rules.turns - view.turn + 1, "turn")
    question = f"It takes every decision for the {left} left, and then all secrets are shown."
    game.open(
        Confirm("Let the computer finish?", question, "finish"),
        lambda yes: game.move_on(lambda: turns.plan_the_rest(game.session, is_cancelled)),
    )
