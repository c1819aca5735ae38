"""Bringing a roster's rows into a draft: new ships are added, and those that match are updated through the ledger."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from campaign.content.ships import Design, look_up
from campaign.core.errors import CampaignError, Malformed
from campaign.core.figures import read_number
from campaign.core.ledger import HULL, Entry, Fate
from campaign.core.names import clean_name, clean_text, counted, find, listed, plain
from campaign.exchange.matching import Matcher, identity
from campaign.exchange.sheets import Row, Sheet
from campaign.rules.columns import BadCard
from campaign.theatre import muster
from campaign.theatre.amendments import Setting, differences, set_condition
from campaign.theatre.records import Fleet, News, Ship
from campaign.theatre.world import Draft

FATES: dict[str, Fate | None] = {
    **dict.fromkeys(("sunk", "lost", "destroyed", "wrecked"), "sunk"),
    **dict.fromkeys(("afloat", "ok", "active", "ready", "fine", "sound"), "afloat"),
    **dict.fromkeys(("new", "damaged", "critical", "prize", "in dock", "repairing", "-"), None),
    "interned": "interned",
}
# What a spreadsheet makes of 2/3: 02-Mar, Mar-02, 02/03/2026, 2026-03-02, ½, 0.67 or the day's serial number.
_MANGLED = re.compile(
    r"[0-9]{1,2}[-. ]+[^\W\d]{3,4}\.?(-[0-9]+)?|[^\W\d]{3}-[0-9]{2}|[0-9]+([-/.])[0-9]+\2[0-9]+( [0-9:]+)?"
    r"|[0-9]?[¼-¾⅐-⅞]|0[.,][0-9]+|[34][0-9]{4}"
)


@dataclass
class Preview:
    """What an import would do. It is done only if there are no problems."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: int = 0
    notices: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        if self.problems:
            return f"{counted(len(self.problems), 'problem')}, so nothing is imported."
        return f"{counted(len(self.added), 'new ship')}, {len(self.updated)} updated, {self.unchanged} unchanged."


@dataclass
class RosterReader:
    draft: Draft
    catalogue: Sequence[Design]
    ledger_of: Callable[[str], Sequence[Entry]]
    notes_on: Callable[[str], Sequence[str]]

    def read(self, sheet: Sheet) -> Preview:
        self._before = Draft(self.draft.world).world
        self._rules, self._matcher = self._before.rules, Matcher(self._before, sheet.rows)
        self._preview = Preview(notices=list(sheet.notices), problems=list(sheet.problems))
        self._seen: dict[object, str] = {}
        self._fleets: dict[tuple[str, str], Fleet] = {}
        for row in sheet.rows:
            with self._at(row, "name"):
                self._read_row(row)
        return self._preview

    @contextmanager
    def _at(self, row: Row, key: str) -> Iterator[None]:
        try:
            yield
        except CampaignError as error:
            self._problem(row, key, error)

    def _problem(self, row: Row, key: str, error: CampaignError) -> None:
        if _MANGLED.fullmatch(text := row.cells.get(key, "")):
            safe = next((column.safe_form for column in self._rules.import_columns if column.key == key), "")
            error = Malformed(
                f"{text!r} looks like something such as 2/3 that the spreadsheet turned into a date or a fraction.",
                "Format the column as text and type it again" + f", or write such as {safe}" * bool(safe) + ".",
            )
        self._preview.problems.append(f"{row.at(key)}: {error}")

    def _read_row(self, row: Row) -> None:
        known = len(self._preview.problems)
        name, old = clean_name(row.cells["name"], "A ship's name"), self._matcher.match(row)
        twin = old.id if old else (plain(row.cells.get("side", "")), identity(name), row.cells.get("id"))
        if (first := self._seen.setdefault(twin, row.where)) != row.where:
            remedy = "Take one out, or tell them apart in a column headed Id."
            self._problem(row, "name", Malformed(f"{name} is listed twice, here and in {first}.", remedy))
        if not old and (near := self._matcher.near_ship(name)):
            self._preview.notices.append(f"{row.where}: {name} would be new, but is nearly {near}.")
        card, left = self._card(row, old)
        setting = self._setting(row, card, left)
        fleet, captain, note = None, old.captain if old else "", ""
        with self._at(row, "side"):
            fleet = self._fleet(row, old)
        with self._at(row, "captain"):
            captain = clean_name(row.cells["captain"], "A captain's name") if "captain" in row.cells else captain
        with self._at(row, "notes"):
            note = clean_text(row.cells.get("notes", ""))
        if fleet and len(self._preview.problems) == known:
            ship = (
                self._update(old, row, fleet, card, captain)
                if old
                else muster.add_ship(self.draft, fleet.id, name, card, captain)
            )
            set_condition(
                self.draft, ship.id, setting, Entry(ship.id, self._before.clock.date, "", 0, "imported from a roster")
            )
            if noted := bool(note) and (not old or note not in self.notes_on(ship.id)):
                reader = fleet.side if self._before.charter.terms else None
                self.draft.written.append(News(self._before.clock.date, note, "ship note", reader, ship.id))
            self._report(old, self.draft.world.ships[ship.id], noted)

    def _card(self, row: Row, old: Ship | None) -> tuple[Any, str]:
        """Her card, or None if it is wrong, and the hull left if Hit points was written as 7/9."""
        rules, left = self._rules, ""
        given = {column.key: row.cells[column.key] for column in rules.import_columns if column.key in row.cells}
        if both := re.fullmatch(r"([0-9]+) ?(?:/|of) ?([0-9]+)", given.get(HULL, "")):
            left, given[HULL] = both.groups()
        model = old or (None if given else look_up(row.cells["name"], self.catalogue))
        try:
            card = rules.read_card({**(rules.write_card(model.card) if model else {}), **given})
        except BadCard as bad:
            for key, error in bad.problems.items():
                self._problem(row, key, error)
            return None, left
        written = rules.write_card(card)
        covered = {column.part_of or column.key for column in rules.import_columns if column.key in given}
        blank = [c for c in rules.columns if c.key not in covered and (c.key in row.headings or not c.optional)]
        if model and not old:
            self._preview.notices.append(f"{row.where}: {model.name} has no figures, so she takes the catalogue's.")
        elif blank and not old:
            usual = listed(f"{column.title.lower()} {written[column.key]}" for column in blank)
            self._preview.notices.append(f"{row.where}: {row.cells['name']} takes the usual {usual}.")
        return card, left

    def _setting(self, row: Row, card: Any, left: str) -> Setting:
        parts = {part.name: part.size for part in self._rules.parts(card)} if card else {}
        wanted: dict[str, int] = {}
        fate = None
        with self._at(row, "damage"):
            if (text := row.cells.get("damage", "")).lower() in self._rules.hull_words:
                wanted[HULL] = self._rules.hull_words[text.lower()]
            elif parts and text:
                wanted = _read_damage(text, parts)
        with self._at(row, "left" if "left" in row.cells else HULL):
            if text := row.cells.get("left", left):
                wanted[HULL] = read_number(text, "Hull left", 0, 10**6)
                if parts and wanted[HULL] > parts[HULL]:
                    raise Malformed(
                        f"She cannot have {wanted[HULL]} left of {parts[HULL]}.", f"Give 0 to {parts[HULL]}."
                    )
        with self._at(row, "status"):
            if (status := plain(row.cells.get("status", "-"))) in self._rules.hull_words:
                wanted.setdefault(HULL, self._rules.hull_words[status])
            elif status not in FATES:
                raise Malformed(
                    f"{status[:30]!r} is not a status.", "Write afloat, sunk or interned, or leave it blank."
                )
            fate = FATES.get(status)
            if fate not in (None, "sunk") and wanted.get(HULL) == 0:
                raise Malformed(f"She cannot be {status} with no hull left.", "Change one or the other.")
        return Setting(wanted, fate)

    def _fleet(self, row: Row, old: Ship | None) -> Fleet:
        before = self._before
        side = row.cells.get("side") or (before.sides[old.side].name if old else "")
        if not side:
            raise Malformed("A new ship needs a side.", "Give one in a column headed Side.")
        stays = old and plain(before.sides[old.side].name) == plain(side)
        name = row.cells.get("fleet") or (before.fleets[old.fleet].name if old and stays else "")
        if old and stays and plain(name) == plain(before.fleets[old.fleet].name):
            return before.fleets[old.fleet]
        if (key := (plain(side), plain(name))) not in self._fleets:
            sides, fleets = ([known.name for known in shelf.values()] for shelf in (before.sides, before.fleets))
            for what, given, names in (("side", side, sides), ("fleet", name, fleets)):
                if plain(given) not in map(plain, names) and (near := self._matcher.near(given, names)):
                    self._preview.notices.append(f"{row.where}: the {what} {given} would be new, but is nearly {near}.")
            self._fleets[key] = muster.fleet_called(self.draft, side, name)
        return self._fleets[key]

    def _update(self, old: Ship, row: Row, fleet: Fleet, card: Any, captain: str) -> Ship:
        # Only a row that names her by id can rename her.
        name = row.cells["name"] if row.cells.get("id") == old.id else old.name
        if (name, card, captain) != (old.name, old.card, old.captain):
            muster.edit_ship(self.draft, old.id, name, card, captain, self.ledger_of(old.id))
        muster.move_ship(self.draft, old.id, fleet.id)
        return self.draft.world.ships[old.id]

    def _report(self, old: Ship | None, ship: Ship, noted: bool) -> None:
        world, rules = self.draft.world, self._rules
        if not old:
            hull = f"{rules.hull(ship.card, ship.damage)}/{rules.hull(ship.card)}"
            details = [world.sides[ship.side].name, world.fleets[ship.fleet].name, f"hull {hull}"]
            self._preview.added.append(f"{ship.name}: {', '.join(details + [ship.fate] * (ship.fate != 'afloat'))}")
        elif changes := differences(world, old, ship) + ["a new note"] * noted:
            self._preview.updated.append(f"{old.name}: {', '.join(changes)}")
        else:
            self._preview.unchanged += 1


def _read_damage(text: str, parts: dict[str, int]) -> dict[str, int]:
    """What is left of each part, from `port 2, engine` or `none`. A bare number is hull lost."""
    if re.fullmatch(r"[0-9]+([.,]0+)?", text):
        return {HULL: parts[HULL] - read_number(text, "Damage", 0, parts[HULL])}
    left = {part: size for part, size in parts.items() if part != HULL}
    for item in [] if plain(text) in ("none", "-") else filter(str.strip, re.split(r"[,;]", text[:1000])):
        match = re.fullmatch(r"(.+) -?([0-9]+)", " ".join(item.split()))
        name, points = match.groups() if match else (item, "1")
        part = find(name.strip(), parts, "part of her")
        left[part] = parts[part] - read_number(points, f"Damage to her {part}", 0, parts[part])
    return left
