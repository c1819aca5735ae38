"""Random keys, clicks and resizes. Nothing may crash, and the save must be sound afterwards."""

from random import Random

from campaign.service import folders
from campaign.service.checks import check_save
from campaign.service.home import turns
from campaign.service.menu.new_game import NewGameOptions
from campaign.service.session import Session
from tests.helpers import content, new_save
from tests.own_copies import create_own
from tests.service.club.test_results import enter
from tests.tui.driver import playing

ANY_KEYS = [
    *"1234GaefdmnorstuUvwxcgpibylR/:?D-=5+zHL[]., ",
    "enter",
    "escape",
    "backspace",
    "tab",
    "up",
    "down",
    "left",
    "right",
    "end",
]
SIZES = [(80, 24), (140, 40), (100, 30), (80, 24), (79, 24), (30, 8), (200, 60)]


def half_played(name, turns_played, **options):
    session = new_save(name, **options)
    turns.advance(session, turns_played, auto=True)
    return session


def wounded():
    session = new_save("madasahatta")
    enter(
        session,
        ", ".join(f"#{s.id} -1 waterline funnel crew" for s in session.world.ships.values() if s.role == "warship"),
    )
    return session


def under_own(source, turns_played=0):
    session = create_own(folders.path_for("game"), content(source), NewGameOptions(seed=1))
    turns.advance(session, turns_played, auto=True)
    return session


STARTS = {
    "own table": lambda: under_own("hampton-roads"),
    "own chart": lambda: under_own("madasahatta", 12),
    "menu": lambda: new_save() and None,
    "battle": lambda: new_save("rams", play="Union"),
    "own dice": lambda: new_save("hampton-roads", own_dice=True),
    "notebook": lambda: half_played("arkansas", 1),
    "raider": lambda: half_played("raider-short", 12, play="Confederacy"),
    "umpire": lambda: half_played("madasahatta", 3),
    "wounded": wounded,
    "two players": lambda: new_save("madasahatta", curtain=True),
    "six players": lambda: new_save("madasahatta-club", curtain=True),
    "ended": lambda: half_played("raider-short", 60, play="Union"),
    "saves": lambda: new_save() and None,
    "rams": lambda: new_save("heligoland", play="Denmark"),
    "hexes": lambda: new_save("elli", own_dice=True),
    "damage cards": lambda: new_save("goeben"),
}


def next_key(app, rng):
    """Half the time, a key that does something here, so that it gets into every corner."""
    live = [name for key in app.keyed_screen.live_keys() for name in key.keys.split()[:1] if name != "q"]
    key = rng.choice(live + ["enter"] * 2 if live and rng.random() < 0.6 else ANY_KEYS)
    return "space" if key == " " else key


async def run_wild(start, seed, events):
    """Returns the kinds of screen and page that it saw."""
    rng, seen = Random(f"{start} {seed}"), set()
    async with playing(STARTS[start]()) as player:
        app, pilot = player.app, player.pilot
        # Quitting would only end the trial early.
        app.exit = lambda *_, **__: None
        if start == "saves":
            await player.press("end", "enter")
        for _ in range(events):
            cramped, draw = app.keyed_screen.has_class("-cramped"), rng.random()
            if draw < (0.6 if cramped else 0.03):
                await pilot.resize_terminal(*rng.choice(SIZES))
            elif draw < 0.15:
                await pilot.click(
                    offset=(rng.randrange(app.size.width), rng.randrange(app.size.height)), times=rng.choice([1, 2])
                )
            else:
                player.send(next_key(app, rng))
            await player.settle()
            seen |= {type(app.screen).__name__, type(getattr(app.screen, "_shown", None)).__name__}
    for path in folders.list_saves():
        assert not check_save(Session(path))
    return seen
