"""The baseline: a Textual app that only says "ready". Any arguments are modules to import first."""

import sys
from importlib import import_module

from textual.app import App, ComposeResult
from textual.widgets import Static


class Bare(App[None]):
    def compose(self) -> ComposeResult:
        yield Static("ready")


if __name__ == "__main__":
    for module in sys.argv[1:]:
        import_module(module)
    Bare().run()
