"""The start screen. It paints before the store or the rules are imported."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module
from threading import Thread
from typing import NamedTuple

from textual.widget import Widget

from campaign.core.names import counted
from campaign.service.folders import saves_folder
from campaign.service.manual import CHART_PAGES, default_rule_pages
from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.screens.shared.standard_keys import standard_keys
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import GroupedRows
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
QUICK_DUEL = Item("Quick duel", "a fair fight in ten minutes, new every time", "quick_duel")
GAP = Item("", "", "")
ITEMS = [
    Item("New campaign", "hunt a raider, or keep your club's ships and damage", "new_campaign"),
    Item("A ship's history", "her scars and her story: a sample, or your own", "ship_history"),
    GAP,
    Item("Learn to play", "a first duel, with a guide that explains as you go", "guided_duel"),
    Item("More battles", "Jutland, Lissa and others, with any ships and options", "choose_battle"),
    Item("Sequel", "a new campaign for the survivors of an old one", "sequel"),
    Item("Ship designer", "a card from a real ship's tons, knots and guns", "design_ship"),
    Item("Make your own", "copy a scenario, a campaign or some ships, to change", "copy_content"),
    Item("Open", "open, rename, copy, restore or delete a save", "list_saves"),
]


def _masthead(width: int, height: int) -> list[Line]:
    return [
        *(styled("    ", (ironclad, "side0"), (sloop, "side1")) for ironclad, sloop in SHIPS),
        [("~ " * (width // 2), "faint")],
        [("N A V A L   C A M P A I G N".center(width), "accent bold")],
        [("Campaigns, quick fights, and ships with a past".center(width), "muted")],
        [],
    ]


class MenuScreen(KeyedScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self._menu: GroupedRows[Item] = GroupedRows(self._row, lambda item: item is GAP, id="menu")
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
        record = f"a fair fight, new every time. Longest run: {counted(run, 'win')}"
        return [*resume, QUICK_DUEL._replace(detail=record) if run > 0 else QUICK_DUEL, *ITEMS]

    def _row(self, item: Item, width: int) -> Line:
        return columns([(item.name, "bold"), (item.detail, "muted")], [17, width - 18])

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
                lambda: ["playing", *default_rule_pages(), *CHART_PAGES, "captains", "roster"],
                "How to play",
            ),
        ]

    def _choose(self, item: Item) -> None:
        if self._importing.is_alive():
            self._importing.join()
        getattr(import_module(STARTING), item.function)(launcher(self))
