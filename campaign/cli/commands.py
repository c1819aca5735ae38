"""The list of commands."""

from collections.abc import Callable

import typer

from campaign.cli import club, importing, playing, reading, shot, simulate

app = typer.Typer(
    name="campaign",
    help="A campaign manager for naval wargamers. `campaign` opens the menu, and `campaign SAVE` opens that save.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS: dict[str, Callable[..., None]] = {
    "fight": playing.fight,
    "list": reading.list_all,
    "new": playing.new,
    "advance": playing.advance,
    "roster": reading.roster,
    "history": reading.history,
    "story": reading.story,
    "result": club.result,
    "undo": playing.undo,
    "redo": playing.redo,
    "import": importing.import_roster,
    "orders": club.orders,
    "export": club.export,
    "dice": club.dice,
    "copy": club.copy,
    "restore": playing.restore,
    "check": reading.check,
    "simulate": simulate.simulate,
}
for name, command in COMMANDS.items():
    app.command(name)(command)
app.command("shot", context_settings=shot.SETTINGS)(shot.shot)
# Calling `app` would build the parser afresh each time.
parser = typer.main.get_command(app)
