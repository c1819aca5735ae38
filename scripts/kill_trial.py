"""Kill a writing process 500 times, or as often as the argument says, and check the save after each."""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from campaign.service.battle import battles
from campaign.service.content import library
from campaign.service.menu import new_game
from tests.store.killing import kill_once

KILLS_A_SAVE = 20


def main() -> None:
    kills, rng, interrupted = int(next(iter(sys.argv[1:]), 500)), Random(0), 0
    with TemporaryDirectory() as folder:
        for number in range(kills):
            if number % KILLS_A_SAVE == 0:
                session = new_game.create(
                    Path(folder, f"{number}.campaign"), library().load("cherbourg"), new_game.NewGameOptions()
                )
                battles.call_off(session, 1)
            interrupted += kill_once(session.path, rng)
    print(f"{kills} kills, {interrupted} of them inside a transaction. Every save was whole.")


if __name__ == "__main__":
    main()
