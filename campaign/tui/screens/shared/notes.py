"""Writing a note."""

from campaign.service.ships import roster
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.fields import Text
from campaign.tui.toolkit.dialogs.form import Form


def write_note(game: Game, about: str = "", ship: str | None = None, engagement: int | None = None) -> None:
    text = Text("Note", hint="It goes in the news. Your last note greets you when you come back.")

    def submit() -> None:
        roster.write_note(game.session, text.value, ship, engagement)
        game.say("Noted.")

    game.open(Form(f"Note on {about}" if about else "Note", [text], "save", submit))
