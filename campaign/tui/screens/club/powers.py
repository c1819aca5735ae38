"""Who is who in a charted campaign: the players, their letters, and the umpire's say in all that."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations
from typing import get_args

from textual.widget import Widget

from campaign.core.names import counted, listed
from campaign.service.home import powers
from campaign.theatre.model.events import Letter
from campaign.theatre.model.records import PERSON, SHARED, UMPIRE, Fleet, Player, Relation
from campaign.theatre.model.standing.score import score_of
from campaign.theatre.model.view import View
from campaign.theatre.turn.signals import letter_delay
from campaign.theatre.views import interests
from campaign.theatre.views import players as words
from campaign.tui.screens.shared import choices
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.dialog import Confirm, Dialog
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.dialogs.reader import Reader
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, columns, cut, wrap

DETAIL_LINES = 8
MEANINGS: dict[Relation, str] = {
    "allied": "they share news, harbours and battles",
    "neutral": "they pass and see each other",
    "hostile": "they fight where they meet",
}
MEANINGS_WITH_NO_CHART: dict[Relation, str] = {
    "allied": "in one result, they are told as consorts",
    "neutral": "they are told as neither friends nor enemies",
    "hostile": "in one result, they are told as enemies",
}


def players_keys(game: Game) -> list[Key]:
    view = game.view
    keys = [Key("W", "", lambda: game.open(WhoIsWho(game)), "Who is who: the players, their friends and their scores")]
    if view.phase != "over" and view.viewer != SHARED:
        keys.append(Key("L", "", partial(write_letter, game), "Write a letter to another player"))
    if view.viewer != UMPIRE:
        return [*keys, Key("", "", partial(_ask_for_the_chair, game), "Take the umpire's chair, and see everything")]
    return [
        *keys,
        Key("", "", partial(choose_a_pair, game), "Umpire: make war, peace or an alliance"),
        Key("", "", partial(_choose_a_player, game), "Umpire: give a command to a person or the computer"),
        Key("", "", partial(_choose_a_fleet, game), "Umpire: put a fleet under another commander"),
        Key("", "", partial(_leave_the_chair, game), "Umpire: hand the save to a player, or to several"),
    ]


class WhoIsWho(Dialog[None]):
    def __init__(self, game: Game) -> None:
        super().__init__("Who is who")
        self._game, players = game, list(game.view.players.values())
        self._rows: Rows[Player] = Rows(self._row, self._heading_row, classes=None)
        self._rows.show(players, next((n for n, player in enumerate(players) if player.id == game.view.viewer), 0))

    def body(self) -> Iterable[Widget]:
        return self._rows, Panel(self._draw_detail, classes="snug")

    def buttons(self) -> dict[str, str]:
        umpires = {"p": "who plays (p)", "r": "relations (r)"} if self._game.view.viewer == UMPIRE else {}
        return {"L": "write a letter (L)"} | umpires | {"escape": "close"}

    def _widths(self, width: int) -> list[int]:
        return [width - 45, 18, 12, -12]

    def _heading_row(self, width: int) -> Line:
        view = self._game.view
        is_secret = len(view.side_states) < len(view.sides)
        cells = ["Player", "Played by", "To you" if view.side else "Fleets", "Known score" if is_secret else "Score"]
        return columns(cells, self._widths(width))

    def _row(self, player: Player, width: int) -> Line:
        view = self._game.view
        if view.side:
            standing = "you" if player.id == view.viewer else words.standing_of(view, player.side)
        else:
            standing = str(len(_fleets_of(view, player)) or "")
        state = view.side_states.get(player.side)
        score = "conceded" if state and state.conceded else str(score_of(view, player.side).total)
        title = (player.title, colour_of(view, player.side))
        cells = [words.played_by(player), standing, score if player.id == player.side else ""]
        return columns([title, *cells], self._widths(width))

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        view, player = self._game.view, self._rows.current
        assert player
        told = [" ".join(words.relations_of(view, player.side))]
        if view.sides[player.side].juniors:
            senior = view.players[player.side].name
            told[0] += f" {senior} is senior, and decides on funds, cards and missions."
        if held := [harbour.name for harbour in view.chart.harbours.values() if view.holder(harbour.id) == player.side]:
            told.append(f"Holds {listed(held)}.")
        if fleets := _fleets_of(view, player):
            told.append(f"Commands {listed(fleets)}.")
        if player.side in view.chart_rules.interests:
            told.append(interests.terms(view, player.side))
        if prospects := interests.prospects(view, player.side):
            told.append(", ".join(interests.prospect_words(view, prospect) for prospect in prospects))
        lines = cut([line for text in told for line in wrap(text, width, 2)], DETAIL_LINES, width)
        # The box keeps its height as the cursor moves.
        return [[], *lines, *([] for _ in range(DETAIL_LINES - len(lines)))]

    def keys(self) -> list[Key]:
        game, player = self._game, self._rows.current
        assert player
        keys = [Key("L enter", "write a letter", partial(write_letter, game, player.id), repeats=False)]
        if game.view.viewer == UMPIRE:
            keys.append(Key("p", "who plays", partial(self._change_player, player)))
            keys.append(Key("r", "relations", partial(choose_a_pair, game, player.side)))
        return [*keys, *self._rows.keys("select"), Key(f"{BACK} q W", "close", self.close)]

    def _change_player(self, player: Player) -> None:
        _ask_who_plays(self._game, player, lambda: self._rows.show(list(self._game.view.players.values())))


def _fleets_of(view: View, player: Player) -> list[str]:
    fleets = (view.fleets[fleet] for fleet in view.squadrons)
    return [fleet.name for fleet in fleets if view.commander_of(fleet) == player.id]


def write_letter(game: Game, to: str = "") -> None:
    view = game.view
    others = [player for player in view.players.values() if player.id != view.viewer]
    # His friends come first.
    others.sort(key=lambda player: (player.side != view.side, not view.are_allied(view.side, player.side)))
    readers = [Option(p.id, p.title, words.standing_of(view, p.side) if view.side else "") for p in others]
    writer, reader = Choice("From", [option for option in readers if option.value != to]), Choice("To", readers, to)
    delay = f"It takes {counted(letter_delay(view), 'turn')}." if view.side else "It takes his area's delay."
    text = Text("Letter", hint=f"{delay} Only its reader and the umpire will see it.")

    def submit() -> None:
        turn = powers.write_letter(game.session, reader.value, text.value, None if view.side else writer.value)
        game.say(f"{view.player_name(reader.value)} will have it in turn {turn}.")

    fields: list[Field] = [reader, text] if view.side else [writer, reader, text]
    game.open(Form("A letter", fields, "send", submit, required=[text]))


def read_letter(game: Game, letter: Letter) -> None:
    writer = next((player.id for player in game.view.players.values() if player.title == letter.correspondent), "")
    reader = Reader(f"From {letter.correspondent}", lambda width: wrap(letter.text, width), "reply")
    game.open(reader, lambda yes: write_letter(game, writer))


def choose_a_pair(game: Game, side: str = "") -> None:
    view = game.view

    def title(pair: tuple[str, str]) -> str:
        return listed(map(view.side_name, pair))

    def ask(pair: tuple[str, str]) -> None:
        meanings = MEANINGS if view.is_charted else MEANINGS_WITH_NO_CHART
        options = [Option(new, new, meanings[new]) for new in get_args(Relation) if new != view.relation(*pair)]
        game.open(Picker(f"Make {title(pair)}", options), partial(powers.set_relation, game.session, *pair))

    pairs = [pair for pair in combinations(view.sides, 2) if not side or side in pair]
    game.open(Picker("War and peace", [Option(pair, title(pair), view.relation(*pair)) for pair in pairs]), ask)


def _choose_a_player(game: Game) -> None:
    options = [Option(player, player.title, words.played_by(player)) for player in game.view.players.values()]
    game.open(Picker("Who plays", options), partial(_ask_who_plays, game))


def _ask_who_plays(game: Game, player: Player, then: Callable[[], object] = lambda: None) -> None:
    def change(played_by: str) -> None:
        powers.set_player(game.session, player.id, played_by)
        then()

    game.open(Picker(f"{player.title} is played by", choices.players(game.view.chart_rules.three_admirals)), change)


def _choose_a_fleet(game: Game) -> None:
    view = game.view
    fleets = [view.fleets[fleet] for fleet in view.squadrons]
    options = [Option(fleet, view.fleet_title(fleet), view.player_name(view.commander_of(fleet))) for fleet in fleets]
    game.open(Picker("Another commander for", options), partial(_ask_for_a_commander, game))


def _ask_for_a_commander(game: Game, fleet: Fleet) -> None:
    names = [player.name for player in game.view.sides[fleet.side].players]
    name = Text("Commander", hint=f"{listed(names, 'or')}. A new name brings in a new player.", known=names)

    def submit() -> None:
        powers.give_command(game.session, fleet.id, name.value)

    game.open(Form(f"Put {fleet.name} under", [name], "hand it over", submit, required=[name]))


def _ask_for_the_chair(game: Game) -> None:
    question = "You will see all other fleets and orders, and the news will say that you did."
    game.open(
        Confirm("Take the umpire's chair?", question, "take it"), lambda yes: powers.take_seat(game.session, UMPIRE)
    )


def _leave_the_chair(game: Game) -> None:
    view = game.view
    options = [Option(player.id, player.title, "against the computer") for player in view.players.values()]
    people = sum(player.played_by == PERSON for player in view.players.values())
    several = "Two players" if view.is_a_duel else f"{people if people > 1 else len(view.players)} players"
    options.append(Option(SHARED, several, "at this keyboard, with a curtain between their turns"))
    game.open(Picker("Hand the save to", options), partial(powers.take_seat, game.session))
