"""The board of each rule set. Each is imported when it is first wanted."""

from pkgutil import resolve_name

from campaign.tui.boards.interface import AnyBoard

BOARDS = {
    "ironclad": "ironclad.board:IroncladBoard",
    "dreadnought": "measured.board:MeasuredBoard",
    "postcard": "measured.board:MeasuredBoard",
    "jutland-hex": "jutland.boards:HexBoard",
    "jutland-table": "jutland.boards:CardBoard",
}


def board_for(rules: str) -> type[AnyBoard]:
    board: type[AnyBoard] = resolve_name(f"campaign.tui.boards.{BOARDS[rules]}")
    return board
