"""The board of each rule set. Each is imported when it is first wanted."""

from pkgutil import resolve_name

from campaign.rules.ruleset import AnySetup
from campaign.tui.boards.interface import AnyBoard

BOARDS = {
    "ironclad": "ironclad.board:IroncladBoard",
    "dreadnought": "measured.board:MeasuredBoard",
    "postcard": "measured.board:MeasuredBoard",
    "jutland-hex": "jutland.boards:HexBoard",
    "jutland-table": "jutland.boards:CardBoard",
}
BOARDS_OF_OPTIONS = {"free-hex": "jutland.boards:FreeHexBoard"}
"""An option that changes what the game is played on."""


def board_for(setup: AnySetup) -> type[AnyBoard]:
    name = next(filter(None, map(BOARDS_OF_OPTIONS.get, setup.options)), BOARDS[setup.rules])
    board: type[AnyBoard] = resolve_name(f"campaign.tui.boards.{name}")
    return board
