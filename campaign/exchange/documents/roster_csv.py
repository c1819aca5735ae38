"""The roster as CSV that survives a spreadsheet and imports unchanged."""

import csv
import io
from collections.abc import Mapping, Sequence

from campaign.exchange.importing.cells import as_text
from campaign.exchange.importing.club.columns import LEFT, OURS_MARK, USES, write_uses
from campaign.exchange.importing.roster import BETWEEN_NOTES
from campaign.rules.cards.template import CardTemplate
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.wounds import carried
from campaign.theatre.model.view import Known, View
from campaign.theatre.roster.wound_words import write_wounds

FIRST = ("Side", "Fleet", "Ship", "Captain")
DAMAGE = ("Hull left", "Damage")
"""A club's own tracks have a column each instead."""
LAST = ("Status", "Id", "In dock", "Notes", "Save id")


def roster_csv(view: View, notes: Mapping[str, Sequence[str]], save_id: str) -> str:
    out, template = io.StringIO(), view.rules.template
    # Every cell is quoted, so that no name can be split by whichever separator the spreadsheet expects.
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(map(as_text, _headings(view)))
    for number, ship in enumerate(view.roster()):
        # The word keeps a spreadsheet from reading an id such as 12e345 as a number.
        cells = [*_cells(view, ship), BETWEEN_NOTES.join(notes.get(ship.id, ())), f"save-{save_id}"]
        cells += [write_wounds(carried(view, ship))] if view.wound_rules else []
        cells += ["" if number else write_uses(template)] if template else []
        writer.writerow(map(as_text, cells))
    # The byte order mark is how Excel knows that it is UTF-8.
    return f"\ufeff{out.getvalue()}"


def _headings(view: View) -> list[str]:
    template = view.rules.template

    def ours(*titles: str) -> list[str]:
        return [OURS_MARK + title.lower() if template and template.titled(title) else title for title in titles]

    last = [*LAST, *(["Wounds"] if view.wound_rules else ()), *([USES.title] if template else ())]
    if not template:
        return [*FIRST, *(column.title for column in view.rules.columns), *DAMAGE, *last]
    card = []
    for column in template.live:
        card += [column.title, *(ours(column.title + LEFT) if column.kind == "track" else ())]
    return [*ours(*FIRST), *card, *ours(*last)]


def _cells(view: View, ship: Known) -> list[str]:
    captain, docked = (ship.captain, ship.docked) if isinstance(ship, Ship) else ("", False)
    return [
        *(view.side_name(ship.side), view.fleet_name(ship), ship.name, captain),
        *(_tracks(view, ship, view.rules.template) if view.rules.template else _card_and_damage(view, ship)),
        *(ship.fate, ship.id, "yes" if docked else "no"),
    ]


def _card_and_damage(view: View, ship: Known) -> list[str]:
    card, parts = view.rules.write_card(ship.card), {part.name for part in view.rules.parts(ship.card)[1:]}
    damage = "; ".join(f"{name} {lost}" for name, lost in ship.damage.items() if name in parts)
    return [*(card[column.key] for column in view.rules.columns), str(view.hull(ship)), damage or "none"]


def _tracks(view: View, ship: Known, template: CardTemplate) -> list[str]:
    """A track has its full strength and what is left of it. A count has only what it stands at."""
    card, cells = view.rules.write_card(ship.card), []
    now = {part.column: str(part.reading(ship.damage.get(part.name, 0))) for part in view.rules.parts(ship.card)}
    for column in template.live:
        cells += [] if column.kind == "count" else [card[column.key]]
        cells += [now.get(column.key, "")] if column.is_track else []
    return cells
