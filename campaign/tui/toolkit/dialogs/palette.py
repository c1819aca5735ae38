"""Textual's command palette, over a list of declared keys."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.command import Command, CommandList, CommandPalette, Hit, Hits, Provider
from textual.content import Content

from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.words import narrowed


class KeyProvider(Provider):
    async def discover(self) -> Hits:
        async for hit in self.search(""):
            yield hit

    async def search(self, query: str) -> Hits:
        if isinstance(palette := self.app.screen, Palette):
            for key in narrowed(palette.commands, query, lambda key: key.title):
                prompt = Content.assemble((f"{key.caption:>5}  ", "bold $text-primary"), key.title)
                yield Hit(1, prompt, partial(palette.shell.act, key.run), key.title)


class Palette(CommandPalette, KeyedScreen[None]):
    def __init__(self, commands: Sequence[Key], prompt: str) -> None:
        super().__init__([KeyProvider], placeholder=prompt)
        self.commands = commands

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield from KeyedScreen.compose(self)

    def keys(self) -> list[Key]:
        # Left to the palette, the command would run only after any keys that were typed ahead.
        return [Key("enter", "choose", self._choose), Key("escape", "cancel", self.shell.close)]

    def _choose(self) -> None:
        if isinstance(chosen := self.query_one(CommandList).highlighted_option, Command):
            self.shell.close()
            next(key for key in self.commands if key.title == chosen.hit.text).run()
