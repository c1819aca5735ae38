"""A ship's history, and the words in which it is told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaign.core.figures import show_date
from campaign.core.ledger import HULL, SCAR, WOUND, Entry, Line, Part
from campaign.core.names import short_name
from campaign.theatre.model.records import News
from campaign.theatre.model.view import Known


@dataclass(frozen=True)
class ShipHistory:
    ship: Known
    parts: Sequence[Part]
    lines: Sequence[Line]
    attackers: Mapping[str, str]
    """The name of each ship that has hurt her, by id."""
    notes: Sequence[News]
    short_names: Mapping[str, str]
    """By id, for the ships that are still known."""

    def part(self, line: Line) -> Part | None:
        """A club's track goes by the heading that it has today."""
        then = line.part
        now = next((part for part in self.parts if then and then.column and part.column == then.column), None)
        return then._replace(label=now.label, nature=now.nature) if then and now else then

    def hull(self, line: Line) -> int:
        return line.parts[0].size - line.after.damage.get(HULL, 0)

    def attacker(self, line: Line) -> str:
        attacker = line.entry.attacker or ""
        return self.short_names.get(attacker) or short_name(self.attackers.get(attacker, ""))

    def cause(self, line: Line) -> str:
        """Such as "Alabama's pivot 2/3, range 1", or "Repaired in dock"."""
        entry, attacker = line.entry, self.attacker(line)
        if attacker and entry.battery:
            words = f"{attacker}'s {entry.battery}" + (f", range {entry.range}" if entry.range else "")
        else:
            words = entry.cause[:1].upper() + entry.cause[1:] + (f" by {attacker}" if attacker else "")
        if entry.becomes == "sunk" and line.after.fate != "sunk":
            return f"{words} (no longer: she has hull left)"
        struck_out = (
            line.superseded
            and not (entry.change or entry.becomes)
            and (line.superseded[0].change or line.superseded[0].becomes)
        )
        return words + (" (struck out)" if struck_out else " (corrected)" if line.superseded else "")

    def earlier(self, line: Line) -> str:
        """What a corrected entry said before, oldest first."""

        def version(old: Entry) -> str:
            now, part = line.entry, self.part(line)
            name, change = (part.spoken, part.shown(old.change)) if part and part.column else (old.part, old.change)
            was = [
                (f"{name} {change:+d}", (old.part, old.change) != (now.part, now.change)),
                (f"hit {old.spot or 'nowhere known'}", old.spot != now.spot),
                (old.cause, old.becomes != now.becomes),
                (show_date(old.date), old.date != now.date),
                (old.place or "no place", old.place != now.place),
                (f"by {self.attackers.get(old.attacker or '', 'nobody')}", old.attacker != now.attacker),
            ]
            return ", ".join(words for words, differs in was if differs) or (
                f'noted "{old.note}"' if old.note else "without the note"
            )

        return f"Was: {'; then '.join(map(version, line.superseded))}." if line.superseded else ""

    def effect(self, line: Line) -> str:
        """Such as "hull -3", or "port 3 to 1"."""
        if line.effect and (line.entry.kind == WOUND or line.entry.becomes == SCAR):
            return f"{line.entry.part} {'wound' if line.effect < 0 else 'scar' if line.entry.becomes else 'mended'}"
        if not (part := self.part(line)):
            return ""
        if part.kind == "guns" and line.effect:
            left = part.size - line.after.damage.get(part.name, 0)
            return f"{part.name} {left - line.effect} to {left}"
        return f"{part.spoken} {part.shown(line.effect):+d}" if line.effect else "no change"

    def dice(self, line: Line) -> str:
        return "; ".join(str(roll) for roll in line.entry.rolls if roll.faces)
