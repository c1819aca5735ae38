"""Make the saves that are kept for the present format. Run it once, in the commit that brings a new format."""

from pathlib import Path
from tempfile import TemporaryDirectory

from campaign.service import battles, founding, history, results, roster, turns
from campaign.service.content import library
from campaign.service.session import Session
from campaign.store.files import copy_save
from campaign.store.formats import FORMAT
from campaign.theatre.result_text import read_result

KEPT = Path(__file__).parents[1] / "tests" / "store" / "kept"


def play_a_little(session: Session, steps: int) -> None:
    for _ in range(steps):
        fight = battles.load(session, next(iter(session.world.engagements)))
        play = battles.Play(session, fight, fight.computer_choice())
        play.work()
        play.commit()


def mid_battle(path: Path) -> Session:
    session = founding.create(path, library().load("cherbourg"), founding.Wishes("Union", "easy", seed=1))
    results.accept(session, results.propose_result(session, read_result("kea -5 port -1, ala -1", session.view())))
    hit = history.ship_history(session, session.view(), "kearsarge").lines[-1].entry
    results.accept(session, results.propose_correction(session, "kearsarge", hit.id, -2))
    roster.write_note(session, "A rematch")
    battles.start(session, ["kearsarge", "alabama"])
    play_a_little(session, 4)
    return session


def mid_campaign(path: Path) -> Session:
    session = founding.create(path, library().load("madasahatta"), founding.Wishes("Britain", "easy", seed=1))
    turns.advance(session, 5, auto=True)
    return session


def mid_action(path: Path) -> Session:
    """In turn 3 of the scenario that the path names, with hits waiting to be marked if its rules have that."""
    session = founding.create(path, library().load(path.name), founding.Wishes(seed=3))
    while (now := battles.load(session, 1).decision) and now.turn < 3 and now.kind != "mark":
        play_a_little(session, 1)
    return session


def main() -> None:
    with TemporaryDirectory() as folder:
        actions = dict.fromkeys(("jutland-half", "heligoland", "elli", "goeben"), mid_action)
        for moment, make in {"battle": mid_battle, "campaign": mid_campaign, **actions}.items():
            copy_save(make(Path(folder, moment)).save.database, KEPT / f"format-{FORMAT}-{moment}.campaign")


if __name__ == "__main__":
    main()
