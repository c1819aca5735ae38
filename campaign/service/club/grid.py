"""The grid of ships by tracks that is filled in at the table. Its marks are saved, and touch no ledger till the end."""

from dataclasses import replace
from typing import NamedTuple

from campaign.core.errors import Illegal
from campaign.core.ledger import Damage, Part
from campaign.core.names import counted, listed
from campaign.service.club import results
from campaign.service.home.umpire import require_umpire
from campaign.service.session import Session
from campaign.theatre.battles.result_text import TypedResult
from campaign.theatre.battles.ship_result import ShipResult
from campaign.theatre.model.records import Engagement, Marks
from campaign.theatre.model.standing.notes import Readers


class GridRow(NamedTuple):
    """No more of a ship than anyone at the table can see."""

    id: str
    name: str
    side: str
    parts: dict[str, Part]
    """By the key of the column."""
    damage: Damage
    critical: int
    facts: list[str]
    marks: Marks

    def lost_before(self, part: Part) -> int:
        return self.damage.get(part.name, 0)

    def held(self, part: Part, harm: int) -> int:
        """As much of it as her card has room for."""
        return max(-self.lost_before(part), min(harm, part.size - self.lost_before(part)))

    def harm(self, part: Part) -> int:
        return self.held(part, self.marks.harm.get(part.column, 0))

    def lost(self, part: Part) -> int:
        return self.lost_before(part) + self.harm(part)


def ships_on(session: Session, battle: int | None) -> list[str]:
    """Those of a waiting battle or, with none, every ship that is afloat and in no battle."""
    if battle:
        return [ship.id for ship in session.world.engagements[battle].setup.ships]
    require_umpire(session)
    fighting = {ship.id for waiting in session.world.engagements.values() for ship in waiting.setup.ships}
    return [ship.id for ship in session.view().roster() if ship.fate == "afloat" and ship.id not in fighting]


def row_of(session: Session, ship_id: str) -> GridRow:
    ship, rules = session.world.ships[ship_id], session.world.rules
    parts = {part.column: part for part in rules.parts(ship.card)}
    facts = list(filter(None, [*rules.particulars(ship.card, {}), rules.warning(ship.card)]))
    return GridRow(
        ship.id, ship.name, ship.side, parts, ship.damage, rules.critical_point(ship.card), facts, ship.marks or Marks()
    )


def attacker_of(session: Session, row: GridRow) -> str | None:
    """Unless she has been removed since."""
    return row.marks.attacker if row.marks.attacker in session.world.ships else None


def marked(session: Session, ships: list[str]) -> list[GridRow]:
    return [row_of(session, ship) for ship in ships if session.world.ships[ship].marks]


def marked_outside_battles(session: Session) -> int:
    world = session.world
    return sum(
        ship.fate == "afloat" and not world.engagement_of(ship.id) for ship in world.ships.values() if ship.marks
    )


def marked_battles(session: Session) -> list[Engagement]:
    """Those that are waiting with marks on their grids."""
    battles = session.view().engagements.values() if session.world.template else ()
    return [battle for battle in battles if any(session.world.ships[ship.id].marks for ship in battle.setup.ships)]


def left_out(session: Session, battles_too: bool = True) -> str:
    """A warning, if there are marks that are in no ledger yet."""
    free = marked_outside_battles(session) if session.world.template and session.view().may_edit else 0
    whose = [counted(free, "ship")] if free else []
    whose += [battle.title for battle in marked_battles(session)] if battles_too else []
    return f"The grid has marks for {listed(whose)}, not yet entered" if whose else ""


def enter_marks(session: Session) -> results.Proposal:
    """Those outside battles, as one result of today."""
    proposal = propose(session, None, TypedResult())
    if objections := [*proposal.conflicts, *proposal.doubts]:
        raise Illegal(objections[0], "Open the grid, and enter the marks from there.")
    results.accept(session, proposal)
    return proposal


def set_marks(session: Session, ship_id: str, marks: Marks, what: str) -> None:
    ship = session.world.ships[ship_id]
    marks = replace(marks, harm={column: points for column, points in marks.harm.items() if points})
    if marks != (ship.marks or Marks()):
        with session.act(f"mark {what} of {ship.name}") as draft:
            draft.put(replace(ship, marks=None if marks == Marks() else marks))


def set_harm(session: Session, ship_id: str, part: Part, harm: int) -> None:
    row = row_of(session, ship_id)
    marks = replace(row.marks, harm={**row.marks.harm, part.column: row.held(part, harm)})
    set_marks(session, ship_id, marks, f"the {part.spoken}")


def wipe(session: Session, ships: list[str]) -> None:
    rows = marked(session, ships)
    with session.act(f"wipe the marks of {counted(len(rows), 'ship')}") as draft:
        for row in rows:
            draft.put(replace(draft.world.ships[row.id], marks=None))


def _result_of(session: Session, row: GridRow) -> ShipResult:
    changes = {part.name: part.shown(-row.harm(part)) for part in row.parts.values()}
    signed = {name: ("+" if change > 0 else "-", abs(change)) for name, change in changes.items() if change}
    return ShipResult(row.id, signed, row.marks.ending, attacker_of(session, row))


def propose(
    session: Session, battle: int | None, details: TypedResult, readers: Readers | None = None
) -> results.Proposal:
    """The marks as one result, with the place, date, winner and note of `details`. Accepting it wipes them."""
    ships = ships_on(session, battle)
    rows = [row_of(session, ship) for ship in ships] if battle else marked(session, ships)
    if not rows:
        raise Illegal("Nothing is marked yet.", "Choose a ship's track, and type what she lost.")
    proposal = results.propose_result(
        session, replace(details, ships=[_result_of(session, row) for row in rows]), readers, is_previewed=True
    )
    draft = proposal.pending.draft
    for ship in [draft.world.ships[row.id] for row in rows if draft.world.ships[row.id].marks]:
        draft.put(replace(ship, marks=None))
    return proposal
