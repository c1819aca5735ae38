"""The roster as CSV that survives a spreadsheet and imports unchanged."""

import csv
import io
from collections.abc import Mapping, Sequence

from campaign.core.ledger import HULL
from campaign.exchange.importing.cells import as_text
from campaign.exchange.importing.roster import BETWEEN_NOTES
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import Known, View
from campaign.theatre.model.wounds import carried
from campaign.theatre.roster.wound_words import write_wounds

FIRST = ("Side", "Fleet", "Ship", "Captain")
LAST = ("Hull left", "Damage", "Status", "Id", "In dock", "Notes", "Save id")


def roster_csv(view: View, notes: Mapping[str, Sequence[str]], save_id: str) -> str:
    out, columns = io.StringIO(), view.rules.columns
    # Every cell is quoted, so that no name can be split by whichever separator the spreadsheet expects.
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow([*FIRST, *(column.title for column in columns), *LAST, *(["Wounds"] if view.wound_rules else ())])
    for ship in view.roster():
        # The word keeps a spreadsheet from reading an id such as 12e345 as a number.
        cells = [*_cells(view, ship), BETWEEN_NOTES.join(notes.get(ship.id, ())), f"save-{save_id}"]
        cells += [write_wounds(carried(view, ship))] if view.wound_rules else []
        writer.writerow(map(as_text, cells))
    # The byte order mark is how Excel knows that it is UTF-8.
    return f"\ufeff{out.getvalue()}"


def _cells(view: View, ship: Known) -> list[str]:
    card = view.rules.write_card(ship.card)
    parts = {part.name for part in view.rules.parts(ship.card)} - {HULL}
    damage = "; ".join(f"{part} {lost}" for part, lost in ship.damage.items() if part in parts)
    captain, docked = (ship.captain, ship.docked) if isinstance(ship, Ship) else ("", False)
    return [
        *(view.side_name(ship.side), view.fleet_name(ship), ship.name, captain),
        *(card[column.key] for column in view.rules.columns),
        *(str(view.hull(ship)), damage or "none", ship.fate, ship.id, "yes" if docked else "no"),
    ]
