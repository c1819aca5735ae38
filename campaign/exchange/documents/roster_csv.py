"""The roster as CSV that survives a spreadsheet and imports unchanged."""

import csv
import io
import json
from collections.abc import Mapping, Sequence

from campaign.exchange.importing.cells import as_text
from campaign.exchange.importing.club.columns import OURS_MARK, USES
from campaign.exchange.importing.roster import BETWEEN_NOTES
from campaign.rules.cards.column_uses import uses_of
from campaign.rules.cards.template import CardTemplate
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.wounds import carried
from campaign.theatre.model.view import Known, View
from campaign.theatre.roster.wound_words import write_wounds

FIRST = ("Side", "Fleet", "Ship", "Captain")
LAST = ("Hull left", "Damage", "Status", "Id", "In dock", "Notes", "Save id")


def roster_csv(view: View, notes: Mapping[str, Sequence[str]], save_id: str) -> str:
    out, template = io.StringIO(), view.rules.template
    # Every cell is quoted, so that no name can be split by whichever separator the spreadsheet expects.
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(map(as_text, _headings(view)))
    for number, ship in enumerate(view.roster()):
        # The word keeps a spreadsheet from reading an id such as 12e345 as a number.
        cells = [*_cells(view, ship), BETWEEN_NOTES.join(notes.get(ship.id, ())), f"save-{save_id}"]
        cells += [write_wounds(carried(view, ship))] if view.wound_rules else []
        cells += ["" if number else _uses(template)] if template else []
        writer.writerow(map(as_text, cells))
    # The byte order mark is how Excel knows that it is UTF-8.
    return f"\ufeff{out.getvalue()}"


def _headings(view: View) -> list[str]:
    template = view.rules.template

    def ours(*titles: str) -> list[str]:
        return [OURS_MARK + title.lower() if template and template.titled(title) else title for title in titles]

    last = [*LAST, *(["Wounds"] if view.wound_rules else ()), *([USES.title] if template else ())]
    return [*ours(*FIRST), *(column.title for column in view.rules.columns), *ours(*last)]


def _uses(template: CardTemplate) -> str:
    """So that a new campaign need not guess."""
    return json.dumps({column.title: uses_of(template, column) for column in template.live}, ensure_ascii=False)


def _cells(view: View, ship: Known) -> list[str]:
    card, parts = view.rules.write_card(ship.card), view.rules.parts(ship.card)[1:]
    if template := view.rules.template:
        card |= {column.key: "0" for column in template.live if column.kind == "count"}
        hurt = [(part.spoken, ship.damage[part.name]) for part in parts if part.name in ship.damage]
    else:
        hurt = [(name, lost) for name, lost in ship.damage.items() if any(part.name == name for part in parts)]
    damage = "; ".join(f"{name} {lost}" for name, lost in hurt)
    captain, docked = (ship.captain, ship.docked) if isinstance(ship, Ship) else ("", False)
    return [
        *(view.side_name(ship.side), view.fleet_name(ship), ship.name, captain),
        *(card[column.key] for column in view.rules.columns),
        *(str(view.hull(ship)), damage or "none", ship.fate, ship.id, "yes" if docked else "no"),
    ]
