"""The question before anything that would pass over marks that are still on the grid."""

from collections.abc import Callable
from functools import partial

from campaign.service.club import grid
from campaign.service.session import Session
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.picker import Option, Picker

Step = Callable[[], object]


def question(session: Session, warning: str, go_on: Step, look: Step) -> Picker[Step]:
    """A battle's marks would end it, so they are entered only from its own grid."""

    def enter() -> None:
        grid.enter_marks(session)
        go_on()

    options: list[Option[Step]] = [
        Option(enter, "Enter them, and go on", "as one result, dated today"),
        Option(look, "Look at them first", "r enters them there"),
        Option(go_on, "Go on without them", "they stay on the grid"),
    ]
    return Picker(warning, options if grid.left_out(session, battles_too=False) else options[1:])


def after_the_marks(game: Game, go_on: Step, open_grid: Step, battles_too: bool) -> None:
    session = game.session
    if not (warning := grid.left_out(session, battles_too)):
        go_on()
        return
    is_free = grid.left_out(session, battles_too=False)
    look = open_grid if is_free else partial(game.open_battle, grid.marked_battles(session)[0].id)
    game.open(question(session, warning, go_on, look), lambda step: step())
