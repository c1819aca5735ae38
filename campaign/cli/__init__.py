"""The command line. Each command imports what it needs when it runs, so that the menu paints early."""

import gc
import io
import sys

from campaign.cli.sessions import open_session
from campaign.core.errors import CampaignError

COMMANDS = (
    *("fight", "list", "new", "advance", "roster", "history", "result", "undo", "redo", "import", "export", "dice"),
    *("copy", "restore", "check", "simulate", "shot"),
)
"""Known here by name, so that opening a save need not wait for the command parser to load."""


def _open_app(save: str | None = None) -> None:
    # Starting up makes many objects and no garbage. The app turns collection back on once it has painted.
    gc.disable()
    try:
        from campaign.tui.app import run

        run(None if save is None else open_session(save, COMMANDS))
    finally:
        gc.enable()


def main(arguments: list[str] | None = None) -> None:
    words = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        if words and (len(words) > 1 or words[0].startswith("-") or words[0] in COMMANDS):
            from campaign.cli.commands import app

            app(words, prog_name="campaign")
        else:
            _open_app(*words)
    except CampaignError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        from campaign.service.crashes import report_crash

        print(report_crash(error), file=sys.stderr)
        sys.exit(70)
