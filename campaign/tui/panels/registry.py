"""The panel of each rule set."""

from campaign.tui.battle.desk import RulesPanel
from campaign.tui.panels.ironclad.panel import IroncladPanel

PANELS: dict[str, type[RulesPanel]] = {"ironclad": IroncladPanel}
