"""The keys that every full screen has: the command list, the help and quitting."""

from collections.abc import Callable, Sequence

from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import Key


def standard_keys(keyed_screen: KeyedScreen, pages: Callable[[], Sequence[str]], topic: str = "") -> list[Key]:
    # The dialogs are imported when they are wanted, because the menu must paint early.
    def list_commands() -> None:
        from campaign.tui.toolkit.dialogs.picker import Option, Picker

        options = [
            Option(key, key.title, key.caption) for key in keyed_screen.live_keys() if key.title and key.keys != ":"
        ]
        keyed_screen.shell.open(Picker("Commands", options, lambda key: key.run()))

    def explain() -> None:
        from campaign.tui.screens.shared.help import Help

        keyed_screen.shell.open(Help(keyed_screen.live_keys(), pages(), topic))

    return [
        Key(":", "more", list_commands, "List every command"),
        Key("?", "help", explain, "Help, and the rule at hand"),
        *launcher(keyed_screen).general_keys(),
    ]
