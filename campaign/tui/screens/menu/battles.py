"""Setting up one battle: the side, the ships, the edition, the options and the computer's level."""

from campaign.content.library import Library
from campaign.content.ships import Design
from campaign.core.names import listed, new_id
from campaign.rules.registry import rule_set
from campaign.service import folders
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.tui.screens.shared import choices
from campaign.tui.screens.shared.launcher import Launcher
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Several
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option

OTHER_SHIPS = "With other ships it is a plain meeting in open water."


def set_up(app: Launcher, content: Library, name: str, title: str = "", save_as: str = "") -> None:
    scenario = content.scenario(name)
    setup, rules = scenario.setup, rule_set(scenario.setup.rules)
    fleets = []
    for number, force in enumerate(setup.sides):
        own = [Design(ship.name, rules.name, ship.card) for ship in setup.ships if ship.side == number]
        others = [d for d in content.catalogue if d.rules == rules.name and d.name not in (ship.name for ship in own)]
        fleets.append(Several(force.name, choices.designs(own + others), own))
    optional = listed(ship.name for ship in scenario.optional)
    side = choices.seat(scenario.side_names, "Both: two people at this keyboard")
    level, dice, edition = choices.level(), choices.dice(), choices.edition(rules, setup.edition)
    extras = Choice("Optional", [Option(False, "leave them out", optional), Option(True, "bring them", optional)])
    ticked = Several("Options", [Option(key, key, about) for key, about in rules.options.items()], setup.options)

    def submit() -> Session:
        options = new_game.NewGameOptions(
            side.value, level.value, edition=edition.value, options=tuple(ticked.values), own_dice=dice.value
        )
        cast = new_game.recast(scenario, [fleet.values for fleet in fleets], extras.value)
        return new_game.create(folders.path_for(folders.unused_name(save_as or new_id(name))), cast, options)

    offered: dict[Field, bool] = {
        extras: bool(optional),
        level: True,
        edition: len(rules.editions) > 1,
        ticked: bool(rules.options),
    }
    fields: list[Field] = [side, *fleets, *(field for field, applies in offered.items() if applies), dice]
    intro = [(f"{scenario.definition.briefing} ", ""), (f"Enter starts it as it stands. {OTHER_SHIPS}", "muted")]
    app.open(Form(title or scenario.definition.title, fields, "start", submit, intro=intro), app.show_game)
