"""The keys that every full screen has: the command list, the help and quitting."""

from collections.abc import Callable, Sequence

from campaign.tui.toolkit.keyed_screen import Stage
from campaign.tui.toolkit.keys import Key


def standard_keys(stage: Stage, pages: Callable[[], Sequence[str]], topic: str = "") -> list[Key]:
    # The dialogs are imported when they are wanted, because the menu must paint early.
    def list_commands() -> None:
        from campaign.tui.toolkit.dialogs.picker import Option, Picker

        options = [Option(key, key.title, key.caption) for key in stage.live_keys() if key.title and key.keys != ":"]
        stage.shell.open(Picker("Commands", options, lambda key: key.run()))

    def explain() -> None:
        from campaign.tui.toolkit.dialogs.help import Help

        stage.shell.open(Help(stage.live_keys(), pages(), topic))

    return [
        Key(":", "more", list_commands, "List every command"),
        Key("?", "help", explain, "Help, and the rule at hand"),
        *stage.shell.general_keys(),
    ]
