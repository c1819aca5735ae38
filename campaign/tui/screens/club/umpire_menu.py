"""The umpire's menu. It lists every command whose title begins "Umpire: ", so a new one needs nothing more."""

from collections.abc import Sequence
from functools import partial

from campaign.theatre.model.records import UMPIRE
from campaign.tui.screens.club.table_pack import choose_a_pack
from campaign.tui.screens.shared.notes import choose_notes
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.words import capital

PREFIX = "Umpire: "


def with_the_menu(game: Game, others: Sequence[Key]) -> list[Key]:
    """With the commands that need no chart. Without one, every player is his own umpire."""
    view, keys = game.view, list(others)
    if not view.may_edit:
        return keys
    if view.engagements:
        keys.append(Key("", "", partial(choose_a_pack, game), f"{PREFIX}print the table pack of a waiting battle"))
    keys.append(Key("", "", partial(_correct_a_verdict, game), f"{PREFIX}correct the verdict of a battle"))
    keys.append(Key("", "", partial(choose_notes, game), f"{PREFIX}say who may read notes"))
    if view.viewer == UMPIRE and view.sides:
        keys.append(Key("", "", partial(_see_as_a_player, game), f"{PREFIX}see the news as one player has it"))
    label = "umpire" if view.is_charted else ""
    return [Key("!", label, partial(_open, game, keys), "Open the umpire's menu"), *keys]


def _correct_a_verdict(game: Game) -> None:
    from campaign.tui.screens.club.corrections import choose_a_verdict

    choose_a_verdict(game)


def _see_as_a_player(game: Game) -> None:
    from campaign.tui.screens.news.page import see_as_a_player

    see_as_a_player(game)


def _open(game: Game, keys: Sequence[Key]) -> None:
    his = sorted((key for key in keys if key.title.startswith(PREFIX)), key=lambda key: key.title)
    options = [
        Option(key.run, capital(key.title.removeprefix(PREFIX)) + (f" ({key.caption})" if key.keys else ""))
        for key in his
    ]
    game.open(Picker("The umpire", options), lambda run: run())
