"""Starting a campaign that has more than two players."""

from campaign.content.campaign.file import Campaign
from campaign.core.names import new_id
from campaign.service import folders
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.tui.screens.shared import choices
from campaign.tui.screens.shared.launcher import Launcher
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option


def seat_the_players(app: Launcher, campaign: Campaign) -> None:
    definition, chart_rules = campaign.definition, campaign.definition.chart_rules
    assert chart_rules
    name = Text("Save as", folders.unused_name(new_id(definition.source)), "A name, or a path.")
    umpire = Option(False, "an umpire", "He sees all, enters the orders and sends out dispatches.")
    curtain = Choice("Run by", [umpire, Option(True, "the players", "At this keyboard, with a curtain between turns.")])
    seats = {}
    for side in campaign.sides:
        for player in side.players:
            options = choices.players(chart_rules.three_admirals)
            if player.id != side.id:
                senior = side.players[0].name
                options.append(Option(new_game.WITH_SENIOR, f"joined to {senior}", f"{senior} has these fleets too."))
            seats[player.id] = Choice(player.title, options)
    start = choices.start()

    def submit() -> Session:
        players = {player: seat.value for player, seat in seats.items()}
        options = new_game.NewGameOptions(curtain=curtain.value, historical=start.value, players=players)
        return new_game.create(folders.path_for_new(name.value), campaign, options)

    fields: list[Field] = [name, curtain, *seats.values(), *([start] if chart_rules.variety else ())]
    app.open(Form(definition.title, fields, "start", submit, intro=definition.briefing), app.show_game)
