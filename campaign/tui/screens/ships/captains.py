"""A captain's record, and the forms that change him."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from campaign.core.errors import Illegal
from campaign.core.figures import show_date
from campaign.core.modifiers import describe
from campaign.service.ships import captains
from campaign.theatre.model.definition.captain import Captain
from campaign.theatre.model.records import News, Ship
from campaign.theatre.model.view import Known
from campaign.theatre.roster.captains import rules_for, traits_in_play, why_not_moved
from campaign.theatre.views import captains as told
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.dialogs.fields import Choice, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.scrolling import Scroll
from campaign.tui.toolkit.styled_text import Line, fit, phrases, rule, styled, wrap
from campaign.tui.toolkit.words import capital

DATE_WIDTH = 11


class CaptainDialog(Dialog[None]):
    def __init__(self, game: Game, captain: Captain) -> None:
        super().__init__(f"Captain {told.name_of(captain)}")
        self._game, self._captain = game, captain
        self._history = captains.history_of(game.session, game.view, captain.id)
        self._scroll = Scroll(self._lines)

    def body(self) -> Iterable[Widget]:
        yield self._scroll

    def buttons(self) -> dict[str, str]:
        actions, close = {key.keys.split()[0]: key.label for key in self._actions()}, {"escape": "close"}
        return actions | close if "t" in actions else close | actions

    def _lines(self, width: int) -> list[Line]:
        view, captain = self._game.view, self._captain
        side = (view.side_name(captain.side), f"bold {colour_of(view, captain.side)}")
        is_ours, is_idle = told.is_ours(view, captain), captain.is_wounded(view.turn)
        lines = phrases(
            [side, capital(told.situation(view, captain)), *(told.totals(captain) if is_ours else ())], width
        )
        lines.append([])
        for trait, effects in captain.traits.items():
            name = (f"{capital(trait):<{DATE_WIDTH}} ", "muted" if is_idle else "accent bold")
            lines += wrap(
                styled(name, describe(effects), (" (not while he is wounded)" if is_idle else "", "warn")), width
            )
        if captain.offer:
            lines += wrap((f"He has earned a second trait: {' or '.join(captain.offer)}.", "good bold"), width)
        elif is_ours and (prospects := told.prospects(view, captain)):
            lines += wrap((prospects, "muted"), width)
        if captain.traits:
            origin = (
                "He never lived: this officer is invented."
                if captain.invented
                else "Traits are the game's own, not history's."
            )
            lines += wrap((origin, "muted"), width)
        if self._history:
            lines += [[], rule(("His service, the latest first", "bold"), width)]
        return lines + [line for news in reversed(self._history) for line in _dated(news, width)]

    def _actions(self) -> list[Key]:
        game, captain = self._game, self._captain
        if not told.is_ours(game.view, captain):
            return []
        ship = game.view.ships.get(captain.ship) if captain.status == "in command" and game.view.may_edit else None
        offered = {
            Key("t enter", "second trait", partial(pick_trait, game, captain)): bool(captain.offer),
            Key("e", "rename", partial(rename, game, captain)): True,
            Key("m", "move", partial(move, game, captain)): captain.status != "killed",
        }
        if ship:
            offered[Key("a", "replace", partial(commission, game, ship))] = True
        return [key._replace(run=partial(self._leave_for, key)) for key, is_open in offered.items() if is_open]

    def _leave_for(self, key: Key) -> None:
        self.close()
        key.run()

    def keys(self) -> list[Key]:
        return [*self._actions(), Key(f"{BACK} enter q", "close", self.close), *self._scroll.keys()]


def _dated(news: News, width: int) -> list[Line]:
    first, *rest = wrap(news.text, width - DATE_WIDTH - 1)
    day = fit((show_date(news.date), "muted"), DATE_WIDTH, right=True)
    return [styled(day, " ", first), *(styled(" " * (DATE_WIDTH + 1), line) for line in rest)]


def show_captain_of(game: Game, ship: Known) -> None:
    view = game.view
    if captain := told.last_captain(view, ship):
        game.open(CaptainDialog(game, captain))
    elif not isinstance(ship, Ship):
        raise Illegal(f"You have not met the captain of {ship.name} in battle.")
    elif view.may_edit and rules_for(view):
        commission(game, ship)
    else:
        raise Illegal(
            f"{ship.name} has no captain of note." if rules_for(view) else "In this campaign a captain is only a name."
        )


def list_captains(game: Game) -> None:
    view = game.view
    if not view.captains:
        raise Illegal(
            "No captain has a record here.", "Press C on a ship to give her one." if not view.is_charted else ""
        )
    options = [
        Option(
            captain,
            told.name_of(captain),
            " · ".join(filter(None, [", ".join(captain.traits), told.situation(view, captain)])),
        )
        for captain in sorted(view.captains.values(), key=lambda c: (not told.is_ours(view, c), c.side))
    ]
    game.open(Picker("Captains", options), lambda captain: game.open(CaptainDialog(game, captain)))


def commission(game: Game, ship: Ship) -> None:
    name = Text("Name", "" if game.view.captain_of(ship.id) else ship.captain)
    traits = [Option(trait, trait, capital(describe(effects))) for trait, effects in traits_in_play(game.view).items()]
    trait = Choice("Trait", [Option("", "dealt at random"), *traits])

    def submit() -> None:
        captains.commission(game.session, ship.id, name.value, trait.value)

    intro = "He will have a record of his own, and can be wounded, killed or taken."
    fields = [name, trait] if traits else [name]
    game.open(Form(f"A captain for {ship.name}", fields, "appoint", submit, intro=intro, required=[name]))


def rename(game: Game, captain: Captain) -> None:
    name = Text("Name", captain.name)
    game.open(Form("Rename a captain", [name], "save", lambda: captains.rename(game.session, captain.id, name.value)))


def move(game: Game, captain: Captain) -> None:
    view = game.view
    berths = [
        ship
        for ship in view.ships.values()
        if (ship.side, ship.role, ship.fate) == (captain.side, "warship", "afloat")
        and view.captain_of(ship.id) != captain
    ]
    if not berths:
        raise Illegal(f"There is no other ship for {captain.name}.")

    def option(ship: Ship) -> Option[str]:
        fate = "changes places with" if captain.status == "in command" else "relieves"
        if reason := why_not_moved(view, captain, ship):
            return Option(ship.id, view.full_name(ship), (f"no: {reason}", "warn"))
        return Option(ship.id, view.full_name(ship), f"he {fate} {ship.captain}" if view.captain_of(ship.id) else "")

    options = [option(ship) for ship in sorted(berths, key=lambda ship: bool(why_not_moved(view, captain, ship)))]
    game.open(Picker(f"A ship for {captain.name}", options), partial(captains.move, game.session, captain.id))


def pick_trait(game: Game, captain: Captain) -> None:
    advised = captains.suggested_trait(game.view, captain)
    options = [
        Option(
            trait,
            capital(trait),
            styled((describe(effects), "muted"), ("  suggested" if trait == advised else "", "accent")),
        )
        for trait, effects in captain.offer.items()
    ]
    picker = Picker(f"A second trait for {captain.name}", options, list(captain.offer).index(advised))
    game.open(picker, partial(captains.pick_trait, game.session, captain.id))
