"""The screen of an open save: four tabs, each a stack of pages that are mounted when first shown."""

from collections.abc import Callable, Iterable
from functools import partial
from pkgutil import resolve_name

from textual.containers import Container
from textual.widget import Widget

from campaign.core.errors import Illegal
from campaign.core.figures import show_date
from campaign.rules.ruleset import has_battles
from campaign.service.manual import CHART_PAGES
from campaign.service.session import Pending, Session
from campaign.service.ships import history
from campaign.theatre.model.records import Engagement
from campaign.theatre.model.view import View
from campaign.tui.screens.battle.page import BattlePage
from campaign.tui.screens.battle.review import Review, has_been_read
from campaign.tui.screens.home import commands
from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.screens.shared.page import Page
from campaign.tui.screens.shared.standard_keys import standard_keys
from campaign.tui.screens.ships.losses import Mourning
from campaign.tui.screens.topbar import TopBar
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel

TABS = {
    "Home": "home.page:HomePage",
    "Battle": "battle.engagements:EngagementsPage",
    "Ships": "ships.page:ShipsPage",
    "News": "news.page:NewsPage",
}
"""Each tab's first page, which is imported when it is first wanted."""
HOME, BATTLE, SHIPS = range(3)


def _first_page(tab: int) -> type[Page]:
    page: type[Page] = resolve_name(f"campaign.tui.screens.{list(TABS.values())[tab]}")
    return page


def _is_first(page: Page, tab: int) -> bool:
    """By name, so that asking imports nothing."""
    return list(TABS.values())[tab].endswith(f":{type(page).__name__}")


class GameScreen(KeyedScreen[None]):
    AUTO_FOCUS = ""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.tab = HOME
        self._head, self._view = session.head, session.view()
        self._stacks: list[list[Page]] = [[] for _ in TABS]
        self._loaded: dict[Page, object] = {}
        self._top_bar, self._pages = TopBar(list(TABS), self._choose_tab), Container()
        self._shown: Page | None = None
        self._pending_reviews: list[Engagement] = []
        self._mourning = Mourning(self)
        self._looking = ""
        """Who last lifted the curtain, when two people share the keyboard."""
        self._opened_at = session.head
        self.last_played = session.head.made_at.timestamp()

    def parts(self) -> Iterable[Widget]:
        return self._top_bar, self._pages

    def resume(self) -> None:
        """Go to where the player left off."""
        last, preferences = self._just_fought()[-1:], launcher(self).preferences
        self._pending_reviews = [ended for ended in last if not has_been_read(preferences, self.session, ended)]
        if not self.curtain_is_due:
            self.lift_curtain()

    def begin_at_the_ships(self, ship: str | None) -> None:
        """Whatever is waiting can wait, but for the curtain."""
        if self.curtain_is_due:
            return
        self.go(SHIPS)
        if ship:
            self.open_history(ship, at_a_fight=True)

    def _just_fought(self) -> list[Engagement]:
        """When the computer has played a campaign out, those of its last turn alone."""
        view = self.view
        return [one for one in history.just_finished(self.session) if view.phase != "over" or one.turn == view.turn]

    @property
    def is_untouched(self) -> bool:
        return self.session.head is self._opened_at

    @property
    def curtain_is_due(self) -> bool:
        return self.session.is_shared and self._looking != self.view.viewer and self.view.phase != "over"

    def lift_curtain(self) -> None:
        self._looking = self.view.viewer
        for self.tab in range(len(TABS)):
            self._clear()
        self.carry_on()

    def move_on(self, plan: Callable[[], Pending]) -> None:
        """Work out an action off the screen's thread, save it, and go to whatever comes of it."""

        from campaign.service.home import turns

        def commit(pending: Pending) -> None:
            with self.session.kept_open():
                self.session.commit(pending)
                self._pending_reviews = self._just_fought()
                if self.view.is_charted and not self.curtain_is_due:
                    self.carry_on()
                if not self.curtain_is_due:
                    self._load_page()
            if self.view.phase != "over" and (escapes := turns.escapes(self.session, pending)):
                self.say(". ".join(escapes))

        self.shell.work("The fleets are moving", plan, commit)

    @property
    def view(self) -> View:
        if self._head is not self.session.head:
            self._head, self._view = self.session.head, self.session.view()
        return self._view

    @property
    def page(self) -> Page:
        """The page in sight, brought up to date."""
        with self.session.kept_open():
            return self._load_page()

    def _load_page(self) -> Page:
        stack = self._stacks[self.tab]
        while not stack or self._loaded.get(stack[-1]) is not self.view:
            if not stack:
                stack.append(_first_page(self.tab)(self))
            if stack[-1].load():
                self._loaded[stack[-1]] = self.view
            else:
                self._drop()
        return stack[-1]

    def _drop(self) -> None:
        page = self._stacks[self.tab].pop()
        self._loaded.pop(page, None)
        if page.is_attached:
            page.display = False
            page.remove()

    def go(self, tab: int) -> None:
        """Show a tab. The Battle tab goes straight to a battle that is waiting."""
        if tab == BATTLE and self.view.engagements and not any(p.is_live for p in self._stacks[BATTLE]):
            self.open_battle(next(iter(self.view.engagements)))
        self.tab = tab

    def _choose_tab(self, tab: int) -> None:
        """Choosing the tab in sight goes back to its first page."""
        if self.page.is_typing:
            return
        while tab == self.tab != BATTLE and not _is_first(self.page, tab):
            self._drop()
        self.go(tab)

    def _push(self, tab: int, page: Page) -> None:
        self.tab = tab
        while self._stacks[tab] and not _is_first(self._stacks[tab][-1], tab):
            self._drop()
        self._stacks[tab].append(page)

    def show_page(self, page: Page) -> None:
        """On top of the page in sight, so that Esc comes back to it."""
        self._stacks[self.tab].append(page)

    def open_battle(self, engagement: int) -> None:
        self._show_battle(engagement, 0, partial(self._push, BATTLE))

    def replay(self, engagement: int, step: int = 0) -> None:
        self._show_battle(engagement, step, self.show_page)

    def _show_battle(self, engagement: int, step: int, show: Callable[[Page], None]) -> None:
        """One that we do not fight has a grid to fill in, and afterwards only its review."""
        if has_battles(self.view.rules):
            show(BattlePage(self, engagement, step))
        elif engagement in self.view.engagements:
            from campaign.tui.screens.club.tracks.grid import GridPage

            show(GridPage(self, engagement))
        elif ended := self.session.archive.engagement(engagement):
            self.review(ended)

    def open_history(self, ship: str, at_a_fight: bool = False) -> None:
        from campaign.tui.screens.ships.career.page import HistoryPage

        self._push(SHIPS, HistoryPage(self, ship, at_a_fight))

    def review(self, engagement: Engagement) -> None:
        self.repaint()
        self.shell.after_interlude(lambda: self.open(Review(self, engagement)))

    def mourn(self, then: Callable[[], None] = lambda: None) -> bool:
        """Open the obituary of a ship that the player has just lost, and say whether there was one."""
        if obituary := self._mourning.next_obituary(then):
            self.repaint()
            self.open(obituary)
        return obituary is not None

    def open_orders(self, fleet: str) -> None:
        from campaign.tui.screens.home.orders import OrdersPage

        if self.view.phase != "orders":
            raise Illegal("Orders can be given only between turns.")
        self._push(self.tab, OrdersPage(self, fleet))

    def open_tracks(self) -> None:
        from campaign.tui.screens.home.final_score import FinalScorePage
        from campaign.tui.screens.home.verdict import VerdictPage

        self._push(HOME, (VerdictPage if self.view.phase == "over" else FinalScorePage)(self))

    def carry_on(self) -> None:
        """Go to whatever is waiting: a review, a contact, a battle or the final score. Otherwise Home."""
        view, self.tab = self.view, BATTLE
        self._clear()
        self.go(BATTLE if view.engagements else HOME)
        if self._pending_reviews:
            self.review(self._pending_reviews.pop(0))
        elif self.curtain_is_due or self.mourn(self.carry_on):
            return
        elif view.is_charted:
            from campaign.tui.screens.home.turn_commands import attend_to_the_chart

            attend_to_the_chart(self, self.repaint)

    def _clear(self) -> None:
        while self._stacks[self.tab]:
            self._drop()

    def repaint(self) -> None:
        """Nothing of the next player's is drawn until the curtain has been lifted."""
        if not self.curtain_is_due:
            super().repaint()
        elif self.app.screen is self:
            from campaign.tui.screens.home.dialogs import Curtain

            self.open(Curtain(self.view, self.lift_curtain))

    def back(self) -> None:
        if _is_first(self.page, self.tab):
            self.tab = HOME
        else:
            self._drop()

    def panels(self) -> Iterable[Panel]:
        page = self.page
        if page is not self._shown and self._pages.is_mounted:
            if self._shown:
                self._shown.display = False
            self._shown, page.display = page, True
            if not page.is_attached:
                self.shell.wait_for(self._pages.mount(page))
        page.take_focus()
        page.before_painting()
        view = self.view
        turn = f"{view.turn}/{view.chart_rules.turns}" if view.is_charted else view.turn
        seat = view.player_name(view.viewer)
        status = page.status() or f"{seat} · {show_date(view.today)} · turn {turn}"
        self._top_bar.show(self.tab, status, numbered=not (page.is_typing or page.takes_digits))
        return self._top_bar, *page.panels

    def keys(self) -> list[Key]:
        page = self.page
        if page.is_typing:
            return page.keys()
        inner = not _is_first(page, self.tab)
        return [
            *page.keys(),
            Key(BACK, "back" if inner and not page.status() else "", self.back),
            Key("u", "undo", self.undo, "Undo the last action"),
            Key("U", "", self.redo, "Redo"),
            *commands.everywhere(self),
            *(Key(str(n + 1), "", partial(self._choose_tab, n), f"Go to {name}") for n, name in enumerate(TABS)),
            Key("", "", launcher(self).show_menu, "Close this save and go to the menu"),
            *standard_keys(
                self,
                lambda: [
                    "playing",
                    *(CHART_PAGES if self.view.is_charted else ()),
                    "captains",
                    "roster",
                    *(["post"] if self.view.is_charted and self.view.may_edit else ()),
                    *(["umpire"] if self.view.may_edit else ()),
                    *self.view.rules.help_pages,
                ],
                page.topic(),
            ),
        ]

    def undo(self) -> None:
        self._retrace("Undone", self.session.undo)

    def redo(self) -> None:
        self._retrace("Redone", self.session.redo)

    def _retrace(self, word: str, move: Callable[[], str]) -> None:
        was_open = set(self.view.engagements)
        self.say(f"{word}: {move()}")
        if reopened := [number for number in self.view.engagements if number not in was_open]:
            self.open_battle(reopened[0])
