"""The key that prints a waiting battle."""

from functools import partial
from pathlib import Path

from campaign.theatre.model.records import Engagement
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import Key


def pack_key(game: Game, battle: Engagement, label: str = "table pack") -> Key:
    return Key("P", label, partial(write_pack, game, battle), "Print the table pack: set-up, terms, cards and a slip")


def write_pack(game: Game, battle: Engagement) -> None:
    from campaign.service.club import table_pack

    path = Path(f"{game.session.path.stem}-battle-{battle.id}-pack.html").absolute()
    game.say(f"{table_pack.write_pack(game.session, battle.id, path)}\nOpen it in a browser, and print it.")


def choose_a_pack(game: Game) -> None:
    waiting = list(game.view.engagements.values())
    if len(waiting) == 1:
        write_pack(game, waiting[0])
    else:
        game.open(
            Picker("The table pack of", [Option(b, b.title, b.place) for b in waiting]), partial(write_pack, game)
        )
