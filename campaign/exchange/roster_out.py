"""The roster as CSV that survives a spreadsheet and imports unchanged."""

import csv
import io

from campaign.core.ledger import HULL
from campaign.exchange.sheets import as_text
from campaign.theatre.records import Ship
from campaign.theatre.view import View


def roster_csv(view: View) -> str:
    out, columns = io.StringIO(), view.rules.columns
    # Every cell is quoted, so that no name can be split by whichever separator the spreadsheet expects.
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(
        ["Side", "Fleet", "Ship", "Captain", *(c.title for c in columns), "Hull left", "Damage", "Status", "Id"]
    )
    for ship in view.roster():
        card = view.rules.write_card(ship.card)
        damage = "; ".join(f"{part} {lost}" for part, lost in ship.damage.items() if part != HULL)
        names = [
            view.side_name(ship.side),
            view.fleet_name(ship),
            ship.name,
            ship.captain if isinstance(ship, Ship) else "",
        ]
        cells = [*names, *(card[c.key] for c in columns), str(view.hull(ship)), damage or "none", ship.fate, ship.id]
        writer.writerow(map(as_text, cells))
    # The byte order mark is how Excel knows that it is UTF-8.
    return f"\ufeff{out.getvalue()}"
