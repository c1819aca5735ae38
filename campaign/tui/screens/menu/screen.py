"""The start screen. It paints before the store or the rules are imported."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module
from threading import Thread
from typing import NamedTuple

from textual.widget import Widget

from campaign.core.names import counted
from campaign.service.folders import saves_folder
from campaign.service.manual import default_rule_pages
from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.screens.shared.standard_keys import standard_keys
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, columns, styled, wrap
from campaign.tui.toolkit.words import ago

SHIPS = (
    ("                              ", "                    │       │    │    "),
    ("             ░░▒▒             ", "                   ─┼─   ░▒─┼─  ─┼─   "),
    ("         ▄▄▄▄▄   █            ", "                   ─┼─   █ ─┼─  ─┼─   "),
    ("    ▄▄▄▄▄█████▄▄▄█▄▄▄▄▄▄      ", "                ▀▀██████████████████▀ "),
)


class Item(NamedTuple):
    name: str
    detail: str
    function: str
    """The name of what it calls in the `STARTING` module."""


STARTING = "campaign.tui.screens.menu.starting"
QUICK_DUEL = Item("Quick duel", "a new skirmish every time, in ten minutes", "quick_duel")
ITEMS = [
    Item("Learn to play", "a first duel, with a guide that explains as you go", "guided_duel"),
    Item("More battles", "other scenarios, fleet actions, or any ships", "choose_battle"),
    Item("New campaign", "ships that carry their damage from fight to fight", "new_campaign"),
    Item("Sequel", "a new campaign for the survivors of an old one", "sequel"),
    Item("Sample campaign", "take over Alabama in mid-cruise, scarred and hunted", "sample_campaign"),
    Item("Ship designer", "a card from a real ship's tons, knots and guns", "design_ship"),
    Item("Make your own", "copy a scenario, a campaign or some ships, to change", "copy_content"),
    Item("Open", "open, rename, copy, restore or delete a save", "list_saves"),
]


def _masthead(width: int, height: int) -> list[Line]:
    return [
        *(styled("    ", (ironclad, "side0"), (sloop, "side1")) for ironclad, sloop in SHIPS),
        [("~ " * (width // 2), "faint")],
        [("N A V A L   C A M P A I G N".center(width), "accent bold")],
        [("Fleets, quick engagements, and damage that lasts".center(width), "muted")],
        [],
    ]


class MenuScreen(KeyedScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self._menu: Rows[Item] = Rows(self._row, id="menu")
        self._menu.show(self._items())
        # The rest of the program loads while the player reads the menu.
        self._importing = Thread(target=import_module, args=[STARTING])

    def on_mount(self) -> None:
        # Not at once, when it would compete with the thread that writes the first frame.
        self.call_after_refresh(self.set_timer, 0.05, self._importing.start)

    def _items(self) -> list[Item]:
        preferences = launcher(self).preferences
        last, run = preferences.save_to_continue(), preferences.longest_run
        resume = [Item("Continue", f"{last.stem}, {ago(last.stat().st_mtime)}", "resume")] if last else []
        record = f"a new skirmish every time. Longest run: {counted(run, 'win')}"
        return [*resume, QUICK_DUEL._replace(detail=record) if run > 0 else QUICK_DUEL, *ITEMS]

    def _row(self, item: Item, width: int) -> Line:
        return columns([(item.name, "bold"), (item.detail, "muted")], [16, width - 17])

    def parts(self) -> Iterable[Widget]:
        yield Panel(_masthead, id="masthead")
        yield self._menu
        yield Panel(lambda width, _: wrap((f" Saves are in {saves_folder()}", "muted"), width, 1)[:2], id="folder")

    def panels(self) -> Iterable[Panel]:
        return [self._menu]

    def keys(self) -> list[Key]:
        item = self._menu.current
        assert item
        return [
            Key("enter", "choose", partial(self._choose, item)),
            *self._menu.keys("select"),
            *standard_keys(
                self,
                lambda: ["playing", "campaigns", "funds", "cards", "captains", "roster", *default_rule_pages()],
                "How to play",
            ),
        ]

    def _choose(self, item: Item) -> None:
        if self._importing.is_alive():
            self._importing.join()
        getattr(import_module(STARTING), item.function)(launcher(self))
