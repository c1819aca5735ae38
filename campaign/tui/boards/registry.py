"""The panel of each rule set. Each is imported when it is first wanted."""

from pkgutil import resolve_name

from campaign.tui.boards.interface import RulesPanel

PANELS = {
    "ironclad": "ironclad.panel:IroncladPanel",
    "dreadnought": "measured.panel:TablePanel",
    "postcard": "measured.panel:TablePanel",
    "jutland-hex": "jutland.panels:HexPanel",
    "jutland-table": "jutland.panels:CardPanel",
}


def panel_for(rules: str) -> type[RulesPanel]:
    panel: type[RulesPanel] = resolve_name(f"campaign.tui.boards.{PANELS[rules]}")
    return panel
