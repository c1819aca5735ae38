"""An attack on a station, in words: the fort, the odds, and who else will be there."""

from campaign.core.names import counted, listed
from campaign.service.home.attacks import Assault, Odds
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.view import Known, View
from campaign.theatre.turn.order_kinds.attack import NO_TROOPS
from campaign.tui.screens.shared.choices import guns_in_brief
from campaign.tui.toolkit.styled_text import Line, styled, wrap

TOGETHER = "Fleets that attack in the same turn fight together."
ODDS: dict[Odds, tuple[str, str]] = {
    "good": ("should silence it", "good"),
    "even": ("could win or lose", "warn"),
    "bad": ("will probably be beaten", "bad bold"),
}


def _fort(view: View, fort: Known) -> str:
    figures = f"hull {view.hull(fort)}/{view.hull_max(fort)}, {guns_in_brief(view.rules, fort.card, fort.damage)}"
    return f"{view.names[fort.id]}: {'silenced, when last seen' if view.is_critical(fort) else figures}. "


def _odds(fleet: Fleet, assault: Assault) -> str:
    company = f"With {listed(one.name for one in assault.company)}" if assault.company else "Alone"
    return f"{company}, {fleet.name} {ODDS[assault.odds][0]}."


def assault_lines(view: View, fleet: Fleet, assault: Assault, width: int) -> list[Line]:
    forts = "".join(_fort(view, fort) for fort in assault.forts) or "No fort is known of. "
    cautions = [
        f" {other.name} attacks {counted(abs(turns), 'turn')} {'later' if turns > 0 else 'sooner'}."
        for other, turns in assault.out_of_step
    ]
    if assault.guards:
        cautions.append(f" {view.naming.ships(ship.id for ship in assault.guards)} may be there too.")
    odds = (_odds(fleet, assault) if assault.forts else "", ODDS[assault.odds][1])
    hint = ("" if assault.company else f" {TOGETHER}", "muted")
    return wrap(styled(forts, odds, ("".join(cautions), "warn"), hint), width)


def misgivings(fleet: Fleet, assault: Assault) -> str:
    """Blank unless the odds are bad."""
    if assault.odds != "bad":
        return ""
    return " ".join([_odds(fleet, assault), "Ships may be lost.", *[NO_TROOPS] * (not assault.has_troops), TOGETHER])
