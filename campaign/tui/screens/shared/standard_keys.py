"""The keys that every full screen has: the command palette, the help and quitting."""

from collections.abc import Callable, Sequence

from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.toolkit.dialogs.palette import Palette
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import Key


def standard_keys(screen: KeyedScreen[None], pages: Callable[[], Sequence[str]], topic: str = "") -> list[Key]:
    def list_commands() -> None:
        commands = [key for key in screen.live_keys() if key.title and key.keys != ":"]
        screen.open(Palette(commands, "Type to narrow the commands"))

    def explain() -> None:
        # The Markdown parser is slow to load.
        from campaign.tui.screens.shared.help import Help

        screen.open(Help(screen.live_keys(), pages(), topic))

    return [
        Key(":", "more", list_commands, "List every command"),
        Key("?", "help", explain, "Help, and the rule at hand"),
        *launcher(screen).general_keys(),
    ]
