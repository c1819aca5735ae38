"""What kind of ship she is drawn as, on the board and in her portrait alike."""

from campaign.core.names import plain, short_name
from campaign.rules.card_schema import Card, ShipKind
from campaign.rules.ruleset import AnySetup
from campaign.theatre.model.definition.chart_rules import Role
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import Known, View

FIRST_STEAM, FIRST_STEEL, LAST_SAIL = 1840, 1890, 1905
"""The years from which a warship is drawn with a funnel, as built of steel, and without sails."""
IN_STEEL: dict[ShipKind, ShipKind] = {
    "ironclad": "battleship",
    "casemate": "cruiser",
    "masted cruiser": "cruiser",
    "frigate": "cruiser",
}
TIMBERCLADS = ("tyler", "lexington", "conestoga")
"""There were only the three, and nothing on a card tells one from a cruiser."""


def kind_of(view: View, ship: Known, card: Card) -> ShipKind:
    """With the card that she had on some day."""
    return _kind(view, ship.name, card, ship.role, has_sails(view, ship))


def kinds_in(view: View, setup: AnySetup) -> list[ShipKind]:
    """A mission's own ships are known only to their battle."""
    return [
        kind_of(view, known, ship.card)
        if (known := view.known(ship.id)) and not ship.fort
        else _kind(view, ship.name, ship.card, "fort" if ship.fort else "extra", ship.sails or None)
        for ship in setup.ships
    ]


def has_sails(view: View, ship: Known) -> bool | None:
    """A campaign's file says for every ship, and that is no secret. An imported list does not say."""
    if isinstance(ship, Ship) and ship.sails:
        return True
    arrivals = view.chart_rules.arrivals if view.is_charted else ()
    return next((one.sails for arrival in arrivals for one in arrival.ships if one.name == ship.name), None)


def _kind(view: View, name: str, card: Card, role: Role, sails: bool | None) -> ShipKind:
    kind = "fort" if role == "fort" else "merchant" if role == "transport" else view.rules.kind(card)
    year = view.today.year
    if year >= FIRST_STEEL:
        still_rigged = kind == "masted cruiser" and (year < LAST_SAIL if sails is None else sails)
        return kind if still_rigged else IN_STEEL.get(kind, kind)
    if year < FIRST_STEAM:
        return "frigate" if kind in ("masted cruiser", "gunboat", "merchant") else kind
    if kind == "masted cruiser" and not sails and plain(short_name(name)) in TIMBERCLADS:
        return "gunboat"
    return "masted cruiser" if sails and kind == "gunboat" else kind
