"""The command line. Each command imports what it needs when it runs, so that the menu paints early."""

import atexit
import errno
import gc
import io
import os
import sys
from contextlib import suppress

from campaign.cli.sessions import open_session
from campaign.core.errors import CampaignError

COMMANDS = (
    *("fight", "list", "new", "advance", "roster", "history", "story", "result", "undo", "redo", "import"),
    *("orders", "export", "dice", "copy", "restore", "check", "simulate", "shot"),
)
"""Known here by name, so that opening a save need not wait for the command parser to load."""
OBJECTS_BETWEEN_COLLECTIONS = 20_000
OUTPUT_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE, errno.EIO)


def _open_app(save: str | None = None) -> None:
    # Starting up makes many objects and no garbage. The app turns collection back on once it has painted.
    gc.disable()
    try:
        from campaign.tui.app import run

        run(None if save is None else open_session(save, COMMANDS))
    finally:
        gc.enable()


def _run(words: list[str]) -> None:
    try:
        if words and (len(words) > 1 or words[0].startswith("-") or words[0] in COMMANDS):
            from campaign.cli.commands import parser

            parser(words, prog_name="campaign")
        else:
            _open_app(*words)
    finally:
        # Here, so that a full disk is met while its cause can still be told.
        sys.stdout.flush()


def _give_up_on_output(error: OSError) -> None:
    """Python flushes again as it exits, which would fail in the same way."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if not isinstance(error, BrokenPipeError):
        print(f"Cannot write the output: {error.strerror}. The command itself was carried out.", file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:
        # Most of a short run is importing. The collector would walk all that many times, and once more to exit.
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        # Pydantic would read every installed package's metadata to look for some.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe in a code page that lacks most of the world's letters.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        _run(sys.argv[1:] if arguments is None else arguments)
    except CampaignError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if isinstance(error, OSError) and error.filename:
            print(f"Cannot use {error.filename}: {error.strerror}.", file=sys.stderr)
        elif isinstance(error, OSError) and error.errno in OUTPUT_FAILURES:
            _give_up_on_output(error)
        else:
            from campaign.service.crashes import report_crash

            print(report_crash(error), file=sys.stderr)
            sys.exit(70)
        sys.exit(1)
