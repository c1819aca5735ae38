"""Typing in a result from the table."""

from collections.abc import Callable
from functools import partial

from campaign.core.figures import read_date, read_number
from campaign.core.ledger import HULL, Part
from campaign.core.names import clean_name, clean_text, short_name
from campaign.rules.cards.template import CardTemplate
from campaign.service.club import results
from campaign.theatre.battles.result_text import read_result
from campaign.theatre.model.view import Known
from campaign.tui.screens.shared.notes import ReadersField
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.dialog import Confirm
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Link, Several, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.styled_text import NO_BREAK, Line, wrap

WOUND_SYNTAX = " Name a wound by a word, such as funnel or port gun, and add patched or mended to put it right."
SYNTAX = "-5 is hull lost, =4 is hull left. Also: PART -1, sunk, struck, left, by SHIP, captain killed, SIDE wins."
MOST_LINES = 9
MOST_TRACKS_NAMED = 12


def _objections(proposal: results.Proposal) -> list[str]:
    return [*proposal.conflicts, *proposal.doubts]


def proposal_lines(proposal: results.Proposal, width: int) -> list[Line]:
    conflicts = [line for text in _objections(proposal)[:2] for line in wrap((text, "bad"), width, 2)]
    changes = [line for text in proposal.changes for line in wrap((text.replace(" -> ", " → "), "good"), width, 2)]
    warnings = [line for text in proposal.warnings[:3] for line in wrap((text, "warn"), width, 2)]
    if len(lines := conflicts + warnings + changes) > MOST_LINES:
        return [*lines[: MOST_LINES - 2], [("…", "muted")], lines[-1]]
    return lines


def accept_if_sound(game: Game, proposal: results.Proposal) -> results.Proposal:
    """For a form's submit, so that a refusal leaves the form open."""
    if not _objections(proposal):
        results.accept(game.session, proposal)
    return proposal


def show_or_confirm(game: Game, proposal: results.Proposal) -> None:
    """Show what was saved, or ask the player to agree to its conflicts first."""

    def accept(yes: object) -> None:
        results.accept(game.session, proposal)
        _show(game, proposal)

    if proposal.conflicts:
        question = f"{' '.join(_objections(proposal)[:4])} No battle is fought again."
        game.open(Confirm("Accept this conflict?", question, "accept"), accept)
    elif proposal.doubts:
        game.open(Confirm("Hit by her own side?", " ".join(proposal.doubts[:4]), "accept"), accept)
    else:
        _show(game, proposal)


def _show(game: Game, proposal: results.Proposal) -> None:
    if proposal.ended:
        game.review(proposal.ended)
    else:
        game.say(" ".join([*proposal.warnings, "; ".join(proposal.changes)]).replace(" -> ", " → "))
        game.mourn()


def _as_clauses(pasted: str) -> str:
    return "; ".join(filter(str.strip, pasted.splitlines()))


def _track_syntax(template: CardTemplate) -> str:
    tracks = [f"{track.title.lower()} {'+1' if track.kind == 'count' else '-1'}" for track in template.tracks[1:]]
    example = "  ".join(track.replace(" ", NO_BREAK) for track in tracks[:MOST_TRACKS_NAMED])
    return SYNTAX.replace("PART -1, ", "") + (f" After a ship's name, any of: {example}" if tracks else "")


def type_result(game: Game) -> None:
    view = game.view
    waiting = [ship for battle in view.engagements.values() for ship in battle.setup.ships]
    ships = [ship.name for ship in waiting or view.roster()] or ["Kearsarge", "Alabama"]
    names = [short_name(name).split()[0].lower() for name in (ships[0], ships[-1])]
    line = Text("Result", hint=f"Such as: {names[0]} -2, {names[1]} =1 struck", pasted=_as_clauses)
    place, day, note = (
        Text("Place", hint="Optional."),
        Text("Date", hint="Blank for today, or for the battle's day."),
        Text("Note"),
    )

    readers = ReadersField(view, "Note for")
    syntax = _track_syntax(view.rules.template) if view.rules.template else SYNTAX
    syntax += WOUND_SYNTAX if view.wound_rules else ""

    def propose() -> results.Proposal:
        result = read_result(line.value, view)
        result.place = clean_name(place.value, "A place") if place.value.strip() else result.place
        result.day = read_date(day.value) if day.value.strip() else result.day
        result.note = clean_text(note.value) or result.note
        return results.propose_result(game.session, result, readers.value, is_previewed=True)

    def preview(width: int) -> list[Line]:
        return proposal_lines(propose(), width) if line.value.strip() else wrap((syntax, "muted"), width)

    def add_clause(clause: str) -> None:
        line.value = ", ".join(filter(None, [line.value.strip(" ,"), clause]))
        form.go_to(line)

    def pick_ship() -> None:
        fighting = {ship.id for ship in waiting}
        ships = sorted(
            (ship for ship in view.roster() if ship.fate == "afloat"), key=lambda ship: ship.id not in fighting
        )
        options = [Option(ship, view.full_name(ship), view.side_name(ship.side)) for ship in ships]
        game.open(Picker("Which ship?", options), lambda ship: _ship_form(game, ship, add_clause))

    fields = [line, Link("Or by form", "fill in a ship, part by part", pick_ship), place, day, note, readers]
    form = Form("Table result", fields, "save", lambda: accept_if_sound(game, propose()), preview=preview)
    game.open(form, partial(show_or_confirm, game))


def _as_typed(part: Part) -> str:
    return "" if part.name == HULL else f'"{part.label}"' if part.column else part.name


def _ship_form(game: Game, ship: Known, then: Callable[[str], None]) -> None:
    view = game.view
    has = {part: part.reading(ship.damage.get(part.name, 0)) for part in view.rules.parts(ship.card)}
    left = {
        part: Text(part.label, str(now), f"She had {now}.")
        if part.counts_up
        else Text(f"{part.spoken} left", str(now), f"She had {now} of {part.size}.")
        for part, now in has.items()
    }
    endings = {"": "still there", "left": "left the battle", "struck": "struck her colours", "sunk": "sunk"}
    ending = Choice("At the end", [Option(word, about) for word, about in endings.items()])
    enemies = [Option(f"by #{other.id}", view.full_name(other)) for other in view.roster() if other.side != ship.side]
    attacker = Choice("Hit by", [Option("", "not recorded"), *enemies])

    possible = [w for w in (view.wound_rules.wounds if view.wound_rules else ()) if not w.on_the_card]
    wounds = Several(
        "Fresh wounds",
        [Option(w.word, w.name, w.cost_in(view.is_charted)) for w in possible if w.key not in ship.damage],
        [],
    )

    def submit() -> str:
        now = {part: read_number(field.value, f"Her {part.spoken}", 0, part.size) for part, field in left.items()}
        words = [f"{_as_typed(part)} ={now[part]}".lstrip() for part in has if now[part] != has[part]]
        words += wounds.values
        fate = ending.value or ("" if words else "unhurt")
        return " ".join(filter(None, [f"#{ship.id}", *words, fate, attacker.value]))

    fields: list[Field] = [*left.values(), *([wounds] if wounds.options else ()), ending, attacker]
    game.open(Form(ship.name, fields, "add to the result", submit), then)
