"""Break one rule at a time, in a temporary copy, and see whether a test notices.

python -m scripts.mutation_trial [WORD]    only the changes whose file or rule has this word
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Change(NamedTuple):
    rule: str
    file: str
    """Under campaign/."""
    old: str
    new: str
    tests: str
    """Under tests/."""


IRONCLAD, GAMES, SHARED, TURN = "rules/games/ironclad", "rules/games", "rules/shared", "theatre/turn"
MEET = f"{TURN}/meetings"
CHANGES = [
    Change("foundering on 2", f"{IRONCLAD}/turn/criticals.py", "if face <= 3:", "if face <= 2:", IRONCLAD),
    Change("chain stops more", f"{IRONCLAD}/combat/gunnery.py", "best == 1", "best <= 2", IRONCLAD),
    Change("a ram is no threat", f"{IRONCLAD}/turn/criticals.py", "working.scene.cards[enemy].ram_bow", "0", IRONCLAD),
    Change("no +1 at range 1", f"{IRONCLAD}/model/editions.py", "=(1, 0, -1)", "=(0, 0, -1)", IRONCLAD),
    Change("three zone entries", f"{IRONCLAD}/moves/escape.py", "ENTRIES = 2", "ENTRIES = 3", IRONCLAD),
    Change("night falls early", f"{IRONCLAD}/model/scene.py", "NIGHTFALL = 20", "NIGHTFALL = 19", IRONCLAD),
    Change("no wound passes to 1", "rules/wounds.py", ", *self.table[: face - 1])", ",)", IRONCLAD),
    Change("wounds open scars on 3", "rules/wounds.py", "reopens_on: int = 2", "reopens_on: int = 3", IRONCLAD),
    Change("wounds are gazetted", f"{TURN}/intelligence.py", "not world.wound_rules or", "True or", TURN),
    Change("wounds are mended anywhere", "theatre/roster/repair.py", '"mend" and berth.has_a_dock', '"mend"', TURN),
    Change("fleet fire in sequence", f"{SHARED}/fleet/firing.py", "together=True", "together=False", SHARED),
    Change("nobody gets away at the end", f"{SHARED}/fleet/ending.py", " or (over and end.present)", "", SHARED),
    Change("turns of 120 degrees", f"{SHARED}/measured/sailing.py", "TURN = 90", "TURN = 120", SHARED),
    Change("divisions of five", f"{SHARED}/fleet/layout.py", "DIVISION = 4", "DIVISION = 5", SHARED),
    Change("wrecks burn on 5", f"{GAMES}/dreadnought/battle.py", "BURNS_FROM = 4", "BURNS_FROM = 5", GAMES),
    Change("18 inches is short", f"{GAMES}/dreadnought/gunnery.py", "< SHORT_RANGE", "<= SHORT_RANGE", GAMES),
    Change("a limit of 40 turns", f"{GAMES}/dreadnought/battle.py", "else 50", "else 40", GAMES),
    Change("rams at 30 degrees", f"{GAMES}/postcard/battle.py", "FINEST_RAM = 45", "FINEST_RAM = 30", GAMES),
    Change("a free second broadside", f"{GAMES}/postcard/battle.py", "earlier.by_firer > 0", "False", GAMES),
    Change("ties are always drawn", f"{GAMES}/postcard/battle.py", "holder = True", "holder = False", GAMES),
    Change("the winner moves first", f"{SHARED}/jutland/battle.py", "first=1 - throw", "first=throw", SHARED),
    Change("magazines never blow up", f"{SHARED}/jutland/criticals.py", "card.flotation) if", "0) if", GAMES),
    Change("four long moves", f"{GAMES}/jutland_hex/battle.py", "LONG_MOVES = 6, 3", "LONG_MOVES = 6, 4", GAMES),
    Change("end-on rounds down", f"{GAMES}/jutland_hex/battle.py", "-(-factors // share)", "factors // share", GAMES),
    Change("torpedoes reach 14", f"{GAMES}/jutland_table/battle.py", "= 12 * UNIT", "= 14 * UNIT", GAMES),
    Change("long range is not halved", f"{GAMES}/jutland_table/gunnery.py", "> 3 * reach", "> 4 * reach", GAMES),
    Change("no veteran bonus", f"{TURN}/modifiers.py", "side.view.is_veteran(s)", "False", TURN),
    Change("no fouling", f"{TURN}/modifiers.py", "chase.view.is_foul(chase.ship)", "False", TURN),
    Change("a gale hides nobody", f"{TURN}/modifiers.py", "-1 if in_a_gale", "0 if in_a_gale", TURN),
    Change("a natural 1 can find", f"{MEET}/search.py", "max(2, numbers", "max(1, numbers", TURN),
    Change("a tied chase gets clear", f"{MEET}/chase.py", "lead > 0", "lead >= 0", TURN),
    Change("beaten by 2 is caught", f"{MEET}/chase.py", "-lead <= rules", "-lead < rules", TURN),
    Change("leaving is free", f"{MEET}/chase.py", "-rules.leaving if late", "0 if late", TURN),
    Change("a critical ship is chased", f"{MEET}/aftermath.py", "end.left and not critical", "end.left", TURN),
    Change(
        "captains are not wounded", "theatre/model/definition/captain.py", "turn < self.fit_from", "False", "theatre"
    ),
    Change("prizes raise no alarm", f"{TURN}/order_kinds/raid.py", "alarm + 1", "alarm", TURN),
    Change("troops need no escort", f"{MEET}/aftermath.py", "covered = any(", "covered = True or any(", TURN),
    Change("any ship can load", f"{TURN}/mission_kinds/base.py", "ship.role == card.by and ", "", TURN),
    Change("defenders' wins do not count", f"{MEET}/aftermath.py", "contact.victor != defender", "True", TURN),
]


def is_stale(change: Change) -> bool:
    file = ROOT / "campaign" / change.file
    return not file.is_file() or file.read_text("utf-8").count(change.old) != 1


def passes(folders: set[str], change: Change | None = None) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch)
        for folder in ("benchmarks", "campaign", "data", "docs", "scripts", "tests"):
            shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        if change:
            file = copy / "campaign" / change.file
            file.write_text(file.read_text("utf-8").replace(change.old, change.new), "utf-8")
        run = subprocess.run(
            [sys.executable, "-m", "pytest", "-qx", *(f"tests/{folder}" for folder in sorted(folders))],
            cwd=copy,
            env={**os.environ, "PYTHONPATH": os.pathsep.join((scratch, str(copy / "data")))},
            capture_output=True,
            text=True,
        )
    # Any other code means that the tests did not run, which is no catch.
    if run.returncode not in (0, 1):
        sys.exit(run.stdout + run.stderr)
    return run.returncode == 0


def main(word: str = "") -> None:
    changes = [change for change in CHANGES if word in change.file or word in change.rule]
    if not changes:
        sys.exit(f"No change has the word {word!r}.")
    for change in filter(is_stale, changes):
        sys.exit(f"{change.file} should have {change.old!r} exactly once.")
    if not passes({change.tests for change in changes}):
        sys.exit("The tests fail with nothing changed.")
    missed = 0
    for change in changes:
        unnoticed = passes({change.tests}, change)
        missed += unnoticed
        print("MISSED" if unnoticed else "caught", change.rule, flush=True)
    print(f"{len(changes) - missed} of {len(changes)} caught")
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main(*sys.argv[1:2])
