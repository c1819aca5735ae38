"""Bringing a roster's rows into a draft: new ships are added, and those that match are updated through the ledger."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from campaign.content.ships import Design
from campaign.core.errors import CampaignError, Malformed
from campaign.core.ledger import HULL, Entry
from campaign.core.names import clean_name, clean_text, plain
from campaign.exchange.importing.cards import CardMaker
from campaign.exchange.importing.cells import left_of_full
from campaign.exchange.importing.conditions import LEFT_OF, read_condition
from campaign.exchange.importing.matching import Matcher, identity
from campaign.exchange.importing.preview import Place, Preview
from campaign.exchange.importing.rows import Row
from campaign.rules.card_schema import Card
from campaign.rules.cards.columns import BadCard
from campaign.rules.cards.template import CardTemplate
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.standing.notes import Readers
from campaign.theatre.model.standing.notes import write as write_note
from campaign.theatre.model.standing.wounds import carried
from campaign.theatre.model.world import World
from campaign.theatre.roster import editing
from campaign.theatre.roster.columns import Ledgers, change_columns
from campaign.theatre.roster.condition import IMPORTED, Setting, differences, set_condition

BETWEEN_NOTES = "\n\n"
# What a spreadsheet makes of 2/3: 02-Mar, Mar-02, 02/03/2026, 2026-03-02, ½, 0.67 or the day's serial number.
_MANGLED = re.compile(
    r"[0-9]{1,2}[-. ]+[^\W\d]{3,4}\.?(-[0-9]+)?|[^\W\d]{3}-[0-9]{2}|[0-9]+([-/.])[0-9]+\2[0-9]+( [0-9:]+)?"
    r"|[0-9]?[¼-¾⅐-⅞]|0[.,][0-9]+|[34][0-9]{4}"
)


@dataclass(frozen=True)
class Destination:
    """The save that a roster is coming into."""

    world: World
    save_id: str
    catalogue: Sequence[Design]
    notes_on: Callable[[str], Sequence[str]]
    ledgers: Ledgers

    @cached_property
    def _ship_names(self) -> set[str]:
        ships: list[Ship | Design] = [*self.world.ships.values(), *self.catalogue]
        return {identity(ship.name)[1] for ship in ships}

    def knows_ship(self, name: str) -> bool:
        return identity(name)[1] in self._ship_names


def _paragraphs(notes: Sequence[str]) -> list[str]:
    return [" ".join(part.split()) for note in notes for part in note.split(BETWEEN_NOTES) if part.strip()]


class RosterReader:
    def __init__(
        self,
        save: Destination,
        rows: Sequence[Row],
        preview: Preview,
        template: CardTemplate | None,
        notes_for: Readers | None,
    ) -> None:
        self.draft, self._notes_for = Draft(save.world), notes_for
        if template:
            change_columns(self.draft, template, save.ledgers)
            save = replace(save, world=Draft(self.draft.world).world)
        self._save, self._before, self._rules, self._preview = save, save.world, save.world.rules, preview
        self._matcher, self._cards = Matcher(save.world, rows, save.save_id), CardMaker(self._rules, save.catalogue)
        self._fallen = {(c.ship, plain(c.name)) for c in save.world.captains.values() if c.status == "killed"}
        """An old sheet does not bring them back."""
        self._seen: dict[object, Place] = {}
        self._fleets: dict[tuple[str, str], Fleet] = {}
        self._known_names = {
            "side": {side.name for side in self._before.sides.values()},
            "fleet": {fleet.name for fleet in self._before.fleets.values()},
        }

    def read(self, row: Row) -> None:
        with self._at(row, "name"):
            self._read_row(row)

    @contextmanager
    def _at(self, row: Row, key: str) -> Iterator[None]:
        try:
            yield
        except BadCard as bad:
            for column, error in bad.problems.items():
                self._problem(row, column, error)
        except CampaignError as error:
            self._problem(row, key, error)

    def _problem(self, row: Row, key: str, error: CampaignError, kind: str = "") -> None:
        text = row.cells.get(key, "")
        column = next((column for column in self._rules.import_columns if column.key == key), None)
        if _MANGLED.fullmatch(text) and ((column and key != "knots") or key == "left"):
            safe = f", or write such as {column.safe_form}" if column and column.safe_form else ""
            error = Malformed(
                f"{text!r} looks like something such as 2/3 that the spreadsheet turned into a date or a fraction.",
                f"Format the column as text and type it again{safe}.",
            )
        if row.cells["name"] in error.cause and key == "name":
            kind = kind or error.remedy or error.cause.replace(row.cells["name"], "")
        self._preview.bad_rows.add(row.place, error, row.headings.get(key, ""), text, kind)

    def _with_what_is_left(self, row: Row) -> Row:
        """A cell such as 18/21 is two: one for her card, and one for her condition."""
        template = self._rules.template
        hull = template.hull if template else HULL
        for key in [track.key for track in template.tracks if track.kind == "track"] if template else [hull]:
            if both := left_of_full(row.cells.get(key, "")):
                left = "left" if key == hull else LEFT_OF + key
                row = Row(
                    row.place, {left: both[0], **row.cells, key: both[1]}, {left: row.headings[key], **row.headings}
                )
        return row

    def _as_a_prize(self, row: Row, ship: Ship) -> Row:
        """A sheet from before she was taken does not give her back."""
        side = self._before.sides[ship.side].name
        told = f"{ship.name} has gone over to {side}, and stays there. To hand her back, move her on the Ships tab."
        self._preview.doubts.add(row.place, told, value=ship.name, kind="prize")
        return row._replace(cells={k: cell for k, cell in row.cells.items() if k not in ("side", "fleet", "captain")})

    def _read_row(self, row: Row) -> None:
        row = self._with_what_is_left(row)
        name, old = clean_name(row.cells["name"], "A ship's name"), self._matcher.match(row)
        if old and self._matcher.is_listed_as_she_was(old, row):
            row = self._as_a_prize(row, old)
        if row.place.unit == "line" and (words := re.search(" [-–—] ([a-z].*)", name)):
            raise Malformed(f"Cannot read {words[1]!r} as part of a card.", "Give each of her figures.")
        self._require_single(row, name, old)
        if not old and (near := self._matcher.near_ship(name)):
            self._preview.doubts.add(row.place, f"{name} would be new, but is nearly {near}.", value=name, kind="near")
        card, setting, docked, fleet, captain, notes = None, Setting({}), None, None, old.captain if old else "", []
        with self._at(row, "name"):
            card = self._cards.card(
                row, old, lambda text, kind: self._preview.row_notices.add(row.place, text, value=name, kind=kind)
            )
        with self._at(row, "status"):
            setting, docked = read_condition(row.cells, self._before, card)
        with self._at(row, "side"):
            fleet = self._fleet(row, old)
        with self._at(row, "captain"):
            captain = clean_name(row.cells["captain"], "A captain's name") if "captain" in row.cells else captain
        if old and (old.id, plain(captain)) in self._fallen:
            captain = old.captain
        with self._at(row, "notes"):
            notes = self._new_notes(row, old)
        if not fleet or row.place in self._preview.bad_rows.places:
            return
        if old:
            ship = self._update(old, row, fleet, card, captain)
        else:
            ship = editing.add_ship(self.draft, fleet.id, name, card, captain)
        self._set_condition(ship, setting, docked)
        self._query_noughts(row, self.draft.world.ships[ship.id])
        for note in notes:
            write_note(self.draft, note, self._notes_for, ship=ship.id)
        self._preview.new_notes += len(notes)
        self._report(old, self.draft.world.ships[ship.id], bool(notes))

    def _query_noughts(self, row: Row, ship: Ship) -> None:
        for part in [part for part in self._rules.parts(ship.card) if part.counts_up] if ship.damage else ():
            if row.cells.get(part.column) == "0" and (count := ship.damage.get(part.name)):
                told = f"{ship.name} keeps her {part.spoken} at {count}, since a 0 may be from an old sheet."
                remedy = f"To clear it, type the result: {ship.name} {part.word} =0."
                self._preview.doubts.add(row.place, f"{told} {remedy}", value=ship.name, kind="nought")

    def _require_single(self, row: Row, name: str, old: Ship | None) -> None:
        twin = old.id if old else (plain(row.cells.get("side", "")), identity(name), row.cells.get("id"))
        if (first := self._seen.setdefault(twin, row.place)) != row.place:
            self._preview.overlaps |= first.sheet != row.place.sheet
            remedy = "Take one out, or tell them apart in a column headed Id."
            self._problem(row, "name", Malformed(f"{name} is listed twice, here and in {first}.", remedy))

    def _new_notes(self, row: Row, old: Ship | None) -> list[str]:
        known = _paragraphs(self._save.notes_on(old.id)) if old else []
        parts = (clean_text(part) for part in row.cells.get("notes", "").split(BETWEEN_NOTES))
        return [part for part in parts if part and " ".join(part.split()) not in known]

    def _set_condition(self, ship: Ship, setting: Setting, docked: bool | None) -> None:
        pattern = Entry(ship.id, self._before.state.date, "", 0, IMPORTED)
        set_condition(self.draft, ship.id, setting, pattern)
        ship = self.draft.world.ships[ship.id]
        if docked is not None and not self._before.is_charted:
            can_dock = ship.fate == "afloat" and bool(ship.damage) and not self._before.engagement_of(ship.id)
            if ship.docked != (docked and can_dock):
                self.draft.put(replace(ship, docked=not ship.docked))

    def _fleet(self, row: Row, old: Ship | None) -> Fleet | None:
        before = self._before
        side = row.cells.get("side") or (before.sides[old.side].name if old else "")
        if not side:
            self._preview.lacks_sides = True
            self._problem(row, "side", Malformed("A new ship needs a side."))
            return None
        stays = old and plain(before.sides[old.side].name) == plain(side)
        name = row.cells.get("fleet") or (before.fleets[old.fleet].name if old and stays else "")
        if old and stays and plain(name) == plain(before.fleets[old.fleet].name):
            return before.fleets[old.fleet]
        if (key := (plain(side), plain(name))) not in self._fleets:
            for what, given in (("side", side), ("fleet", name)):
                near = self._matcher.near(given, self._known_names[what])
                if near and plain(given) not in map(plain, self._known_names[what]):
                    doubt = f"the {what} {given} would be new, but is nearly {near}."
                    self._preview.doubts.add(row.place, doubt, value=given, kind=f"near a {what}")
            self._fleets[key] = editing.fleet_called(self.draft, side, name)
        return self._fleets[key]

    def _update(self, old: Ship, row: Row, fleet: Fleet, card: Card, captain: str) -> Ship:
        name = row.cells["name"] if self._matcher.may_rename(old, row) else old.name
        if (name, card, captain) != (old.name, old.card, old.captain):
            editing.edit_ship(self.draft, old.id, name, card, captain)
        editing.move_ship(self.draft, old.id, fleet.id)
        return self.draft.world.ships[old.id]

    def _report(self, old: Ship | None, ship: Ship, noted: bool) -> None:
        world, rules = self.draft.world, self._rules
        if not old:
            side, hull = world.sides[ship.side].name, f"{rules.hull(ship.card, ship.damage)}/{rules.hull(ship.card)}"
            state = ship.fate if ship.fate != "afloat" else "in dock" if ship.docked else ""
            wounds = (w.name if w.state == "open" else f"{w.harm.word} patched" for w in carried(world, ship))
            details = [
                side,
                world.fleets[ship.fleet].name,
                f"hull {hull}",
                *(wounds if world.wound_rules else ()),
                state,
            ]
            # The other rules' damage has been told as wounds.
            lost = ship.damage if rules.template else {}
            card = [*rules.particulars(ship.card, {}), *rules.batteries(ship.card, lost)]
            self._preview.added.append(f"{ship.name}: {', '.join(filter(None, details))} · {', '.join(card)}")
            self._preview.new_by_side[side] += 1
        elif changes := differences(world, old, ship) + (["a new note"] if noted else []):
            self._preview.updated.append(f"{old.name}: {', '.join(changes)}")
        else:
            self._preview.unchanged += 1
