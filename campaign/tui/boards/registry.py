"""The board of each rule set. Each is imported when it is first wanted."""

from pkgutil import resolve_name

from campaign.tui.boards.interface import RulesBoard

BOARDS = {
    "ironclad": "ironclad.panel:IroncladBoard",
    "dreadnought": "measured.panel:MeasuredBoard",
    "postcard": "measured.panel:MeasuredBoard",
    "jutland-hex": "jutland.panels:HexBoard",
    "jutland-table": "jutland.panels:CardBoard",
}


def board_for(rules: str) -> type[RulesBoard]:
    board: type[RulesBoard] = resolve_name(f"campaign.tui.boards.{BOARDS[rules]}")
    return board
