"""A ship's card, as the roster has her."""

from string import ascii_uppercase

from campaign.core.names import counted
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import Known, View
from campaign.theatre.views.captains import caption
from campaign.theatre.views.ship_status import state_of, whereabouts
from campaign.tui.toolkit.styled_text import Line, StyledText, gauge, phrases, side_role, styled, wrap


def colour_of(view: View, side: str) -> str:
    return side_role(list(view.sides).index(side)) if side in view.sides else ""


def fleet_letters(view: View) -> dict[str, str]:
    """The first side's are capitals, for an umpire who sees both."""
    letters: dict[str, str] = {}
    for number, side in enumerate(side for side in view.sides if side in view.side_states):
        fleets = [fleet for fleet in view.squadrons if view.fleets[fleet].side == side]
        alphabet = ascii_uppercase.lower() if number else ascii_uppercase
        letters |= {fleet: alphabet[n % len(alphabet)] for n, fleet in enumerate(fleets)}
    return letters


def hull_gauge(view: View, ship: Known) -> Line:
    return gauge(view.hull(ship), view.hull_max(ship), view.rules.critical_point(ship.card))


def _changed(was: str, now: str) -> str:
    return next(word for word, other in zip(was.split(), now.split(), strict=True) if word != other)


def card_lines(view: View, ship: Known, width: int) -> list[Line]:
    rules = view.rules
    hull = styled(hull_gauge(view, ship), f" {view.hull(ship)}/{view.hull_max(ship)}")
    guns: list[StyledText] = [
        now if now == was else (f"{now}, was {_changed(was, now)}", "warn")
        for now, was in zip(rules.batteries(ship.card, ship.damage), rules.batteries(ship.card, {}), strict=True)
    ]
    crew = [whereabouts(view, ship)] if view.is_charted else []
    if isinstance(ship, Ship):
        crew += (
            [f"coal {ship.coal}/{ship.bunker}", "sails" if ship.sails else ""]
            if view.is_charted and ship.bunker
            else []
        )
        crew += [
            "foul" if view.is_foul(ship) else "",
            "troops aboard" if ship.troops else "",
            ship.captain and f"Captain {caption(view, ship)}",
        ]
        crew += [counted(ship.battles, "battle"), "veteran crew" if view.is_veteran(ship) else ""]
    elif ship.captain:
        crew.append(f"Captain {caption(view, ship)}")
    return [
        *wrap(styled(hull, "  ", (state_of(view, ship), "bold")), width),
        *phrases(guns or ["no guns"], width),
        *phrases(rules.particulars(ship.card, ship.damage), width),
        *phrases([(words, "muted") for words in crew if words], width),
    ]
