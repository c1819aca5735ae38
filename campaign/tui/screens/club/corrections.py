"""Correcting a past entry or a verdict, and refloating a ship."""

import re
from functools import partial

from campaign.core import ledger
from campaign.core.errors import Ambiguous, Illegal
from campaign.core.figures import read_date, read_number, show_date
from campaign.service.club import results
from campaign.service.ships import history
from campaign.service.umpire import verdicts
from campaign.theatre.battles.engagements import outcome
from campaign.theatre.model.records import Engagement, Ship
from campaign.theatre.views.ship_history import ShipHistory
from campaign.tui.screens.club.results import accept_if_sound, proposal_lines, show_or_confirm
from campaign.tui.screens.shared.notes import ReadersField
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.styled_text import Line, styled
from campaign.tui.toolkit.words import capital

RECENT_BATTLES = 200
SPOTS: dict[ledger.Place | None, str] = {None: "not recorded", "fore": "forward", "midships": "amidships", "aft": "aft"}


def _read_change(text: str, track: ledger.Part, most: int) -> int:
    """As her ledger has it. On the grid a bare figure is harm, so here it must not pass for a repair."""
    text = re.sub(r"^([-+]) +", r"\1", re.sub("[−–—]", "-", text.strip()))
    number = read_number(text, "The change", -most, most)
    if number and text[0] not in "-+":
        raise Ambiguous(
            f"A bare {number} could be damage or a repair.",
            f"Write {track.shown(-number):+d} for damage, or {track.shown(number):+d} for a repair.",
        )
    return track.shown(number)


def correct(game: Game, story: ShipHistory, line: ledger.Line) -> None:
    entry, ship, rules = line.entry, story.ship, game.view.wound_rules
    wounds = [wound for wound in (rules.wounds if rules else ()) if not wound.on_the_card]
    parts = [*line.parts, *(ledger.Part(wound.key, ledger.WOUND, 1) for wound in wounds)]
    part = next((part for part in parts if part.name == entry.part), None)
    wound = Choice(
        "Wound",
        [Option(one.key, one.name, one.cost_in(game.view.is_charted)) for one in wounds] or [Option("", "")],
        entry.part,
    )
    spot = Choice("Landed", [Option(*pair) for pair in SPOTS.items()], entry.spot)
    # A wound is there or it is not, so it has no figure to change.
    is_counted = part is not None and (part.size > 1 or part.kind in ("hull", "guns") or bool(part.column))
    track = today if (today := story.part(line)) and today.column else ledger.Part(entry.part, "", 0)
    change = Text(
        f"Change to {track.spoken}",
        f"{track.shown(entry.change):+d}",
        f"A {'plus' if track.counts_up else 'minus'} for damage. 0 strikes it out.",
    )
    stands = Choice(
        "This entry",
        [Option(False, "stands"), Option(True, "is struck out")],
        bool(part and not is_counted and not entry.change),
    )
    last_standing = next((old.change for old in (entry, *reversed(line.superseded)) if old.change), 0)
    day, place, note = (
        Text("Date", show_date(entry.date)),
        Text("Place", entry.place),
        Text("Note", entry.note, "Why, if you like."),
    )
    readers = ReadersField(game.view, "A new note for")
    known = {
        **story.attackers,
        **{other.id: game.view.full_name(other) for other in game.view.roster() if other.id != ship.id},
    }
    attacker = Choice(
        "Attacker", [Option("", "nobody"), *(Option(*pair) for pair in known.items())], entry.attacker or ""
    )

    def propose() -> results.Proposal:
        points = (
            _read_change(change.value, track, max(part.size, abs(entry.change)))
            if part and is_counted
            else last_standing
            if part
            else None
        )
        return results.propose_correction(
            game.session,
            ship.id,
            entry.id,
            change=points,
            day=read_date(day.value),
            place=place.value,
            attacker=attacker.value,
            note=None if note.value == entry.note else note.value,
            readers=readers.value,
            strike_out=stands.value,
            wound=wound.value if wound in fields else None,
            spot=spot.value or "",
        )

    def preview(width: int) -> list[Line]:
        return proposal_lines(propose(), width)

    offered: dict[Field, object] = {
        change: is_counted,
        stands: not is_counted and not entry.refit,
        wound: entry.kind == ledger.WOUND and entry.change < 0,
        day: True,
        place: True,
        attacker: part,
        spot: part and entry.change < 0,
        note: True,
        readers: True,
    }
    fields = [field for field, applies in offered.items() if applies]
    intro = styled(
        (f"{story.cause(line)}. ", "bold"), ("The old value stays in her history, and no die is rolled again.", "muted")
    )
    game.open(
        Form(
            f"Correct {ship.name}",
            fields,
            "save",
            lambda: accept_if_sound(game, propose()),
            preview=preview,
            intro=intro,
        ),
        partial(show_or_confirm, game),
    )


def refloat(game: Game, ship: Ship) -> None:
    view = game.view
    usual = max(view.hull(ship), view.rules.critical_point(ship.card) + 1)
    hull = Text("Hull", str(usual), f"Of {view.hull_max(ship)}. {capital(view.rules.warning(ship.card))}")

    def submit() -> None:
        results.refloat(game.session, ship.id, read_number(hull.value, "Her hull", 1, view.hull_max(ship)))

    game.open(Form(f"Bring back {ship.name}", [hull], "refloat" if ship.fate == "sunk" else "release", submit))


def choose_a_verdict(game: Game) -> None:
    if not (battles := history.finished_engagements(game.session)[:RECENT_BATTLES]):
        raise Illegal("No battle has been fought yet.")
    options = [Option(battle, battle.title, f"{show_date(battle.date)}: {outcome(battle)}") for battle in battles]
    game.open(Picker("Correct the verdict of", options), partial(correct_verdict, game))


def correct_verdict(game: Game, battle: Engagement) -> None:
    others: list[Option[str | None]] = [Option(force.id, f"a win for {force.name}") for force in battle.setup.sides]
    others.append(Option(None, "a draw"))
    others = [one for one in others if one.value != battle.winner]
    verdict = Choice("It was", others, others[0].value)
    why = Text("Because", hint="If you like. Every player will read it.")

    def propose() -> results.Proposal:
        return verdicts.propose_verdict(game.session, battle.id, verdict.value, why.value)

    def submit() -> None:
        results.accept(game.session, proposal := propose())
        game.say(" ".join(proposal.changes[:-1] or proposal.changes).replace(" -> ", " → "))

    def preview(width: int) -> list[Line]:
        return proposal_lines(propose(), width)

    intro = styled((f"{battle.result}. ", "bold"), ("The old verdict stays on record.", "muted"))
    game.open(
        Form(f"The verdict of {battle.title}", [verdict, why], "correct it", submit, preview=preview, intro=intro)
    )
