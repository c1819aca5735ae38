"""The roster and a history as plain data: the JSON of the commands, and the results of the Python interface."""

from typing import Any

from campaign.theatre.model.standing.wounds import carried
from campaign.theatre.model.view import Known, View
from campaign.theatre.views.ship_history import ShipHistory


def roster_data(view: View) -> list[dict[str, Any]]:
    return [
        {
            "id": ship.id,
            "name": ship.name,
            "side": view.side_name(ship.side),
            "fleet": view.fleet_name(ship),
            "hull": view.hull(ship),
            "hull_max": view.hull_max(ship),
            "fate": ship.fate,
            "batteries": view.rules.batteries(ship.card, ship.damage),
            "damage": _on_her_card(view, ship),
            "captain": ship.captain or None,
            "wounds": [
                {"name": wound.name, "state": wound.state}
                for wound in (carried(view, ship) if view.wound_rules else ())
                for _ in range(wound.points)
            ],
        }
        for ship in view.roster()
    ]


def _on_her_card(view: View, ship: Known) -> dict[str, int]:
    parts = {part.name: part.word for part in view.rules.parts(ship.card)}
    return {parts[part]: lost for part, lost in ship.damage.items() if part in parts}


def history_data(history: ShipHistory) -> list[dict[str, Any]]:
    return [
        {
            "date": entry.date.isoformat(),
            "place": entry.place,
            "part": part.word if part else entry.part or entry.kind,
            "kind": entry.kind,
            "change": part.shown(line.effect) if part else line.effect,
            "cause": entry.cause,
            "attacker": history.attackers.get(entry.attacker or ""),
            "battery": entry.battery or None,
            "dice": [die for roll in entry.rolls for die in roll.dice + roll.extra],
        }
        for line in history.lines
        for entry, part in [(line.entry, history.part(line))]
    ]
