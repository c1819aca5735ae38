"""Keep the shapes of the present format, and saves in it, for the tests. Those of a released format never change."""

import gzip
import json
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from campaign.service.battle import battles
from campaign.service.club import results
from campaign.service.content import library
from campaign.service.home import fleet_orders, turns
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.service.ships import history, roster
from campaign.store.files import vacuum_into
from campaign.store.formats import FORMAT
from campaign.theatre.battles.result_text import read_result
from tests.store.contents import contents_of, stored_shapes

RELEASED_FORMAT = 1
KEPT = Path(__file__).parents[1] / "tests" / "store" / "kept" / f"format-{FORMAT}"


def start(path: Path, source: str, play: str | None = None, seed: int = 1, curtain: bool = False) -> Session:
    return new_game.create(path, library().load(source), new_game.NewGameOptions(play, "easy", seed, curtain=curtain))


def play_a_little(session: Session, steps: int) -> None:
    for _ in range(steps):
        fight = battles.load(session, next(iter(session.world.engagements)))
        play = battles.Play(session, fight, fight.computer_choice())
        play.work()
        play.commit()


def type_result(session: Session, text: str) -> None:
    results.accept(session, results.propose_result(session, read_result(text, session.view())))


def corrected(path: Path) -> Session:
    session = start(path, "cherbourg", "Union")
    type_result(session, "kea -5 port -1, ala -1")
    hit = history.ship_history(session, session.view(), "kearsarge").lines[-1].entry
    results.accept(session, results.propose_correction(session, "kearsarge", hit.id, -2))
    roster.write_note(session, "A rematch")
    battles.start(session, ["kearsarge", "alabama"])
    play_a_little(session, 4)
    return session


def undone(path: Path) -> Session:
    """A club's open campaign, with a prize, a dock and a removal, and two actions that wait for redo."""
    session = start(path, "cherbourg")
    for name in ("Аврора", "三笠", "Décidée [/]"):
        roster.add_ship(session, "Россия", "", name, session.world.ships["alabama"].card, "Руднев")
    type_result(session, "kea -5 engine, ala =1 struck, note Two\nlines")
    roster.remove_ship(session, history.find_ship(session.view(), "三笠").id)
    roster.dock(session, "kearsarge")
    turns.end_turn(session)
    type_result(session, "ala sunk by Аврора")
    session.undo()
    session.undo()
    return session


def mid_action(source: str, path: Path) -> Session:
    """In turn 3, or sooner if hits are waiting to be marked."""
    session = start(path, source, seed=3)
    while (now := battles.load(session, 1).decision) and now.turn < 3 and now.kind != "mark":
        play_a_little(session, 1)
    return session


def in_phase(source: str, phase: str, path: Path, shared: bool = False) -> Session:
    """The first time that a campaign is in this phase after its third turn. People follow their staffs' advice."""
    session = start(path, source, None if shared else library().load(source).side_names[0], curtain=shared)
    turns.advance(session, 1000 if phase == "over" else 3, auto=True)
    while (now := session.world.turn_state.phase) != phase:
        if now == "orders":
            fleet_orders.give_orders(
                session, {advice.fleet: advice.order for advice in fleet_orders.suggestions(session)}
            )
            turns.end_turn(session)
        elif now == "contact":
            met = session.view().encounters[0]
            session.commit(turns.plan_decision(session, met.side, met.area, "fight"))
        else:
            battles.finish(session, next(iter(session.world.engagements)))
    if phase == "battle":
        play_a_little(session, 2)
    if shared and phase == "orders":
        turns.end_turn(session)
    return session


MOMENTS: dict[str, Callable[[Path], Session]] = {
    "battle": corrected,
    "undone": undone,
    **{
        name: partial(mid_action, name)
        for name in ("hampton-roads", "jutland-half", "heligoland", "elli", "goeben", "lissa")
    },
    **{
        f"{source}-{phase}": partial(in_phase, source, phase)
        for source in ("raider", "raider-short", "madasahatta")
        for phase in ("orders", "contact", "battle", "over")
    },
    **{f"two-players-{phase}": partial(in_phase, "madasahatta", phase, shared=True) for phase in ("orders", "contact")},
}


def main() -> None:
    if FORMAT <= RELEASED_FORMAT:
        sys.exit(f"Format {FORMAT} has been released. Raise FORMAT and write a migration first.")
    KEPT.mkdir(exist_ok=True)
    (KEPT / "shapes.txt").write_text(stored_shapes(), encoding="utf-8")
    if "--saves" not in sys.argv:
        return
    with TemporaryDirectory() as folder:
        for moment, make in MOMENTS.items():
            if not (kept := KEPT / f"{moment}.campaign").exists():
                kept.touch()
                vacuum_into(make(Path(folder, moment)).save.database, kept)
        for kept in KEPT.glob("*.campaign"):
            contents = contents_of(Path(shutil.copy(kept, folder)))
            kept.with_suffix(".json.gz").write_bytes(gzip.compress(json.dumps(contents).encode(), mtime=0))


if __name__ == "__main__":
    main()
