"""A ship's card, as the roster has her."""

from string import ascii_letters, ascii_uppercase

from campaign.core.names import counted
from campaign.theatre.model.lettering import numbered
from campaign.theatre.model.records import Ship
from campaign.theatre.model.view import Known, View
from campaign.theatre.views.captains import caption
from campaign.theatre.views.ship_status import state_of, stores, whereabouts
from campaign.tui.toolkit.styled_text import Line, StyledText, gauge, phrases, side_role, styled, wrap


def colour_of(view: View, side: str) -> str:
    return side_role(list(view.sides).index(side)) if side in view.sides else ""


def fleet_letters(view: View) -> dict[str, str]:
    """For an umpire who sees two sides, the first's are capitals. Where he sees more, they are such as F1 and F2."""
    letters: dict[str, str] = {}
    for number, side in enumerate(side for side in view.sides if side in view.side_states):
        fleets = numbered((key for key in view.squadrons if view.fleets[key].side == side), view.fleet_numbers)
        alphabet = ascii_uppercase.lower() if number else ascii_uppercase
        if len(view.side_states) > 2:
            letters |= {fleet: f"{side_initials(view)[side]}{n + 1}" for fleet, n in fleets.items()}
        else:
            letters |= {fleet: alphabet[n % len(alphabet)] for fleet, n in fleets.items()}
    return letters


def side_initials(view: View) -> dict[str, str]:
    """The first letter of each name that no earlier side has taken."""
    initials: dict[str, str] = {}
    for side in view.sides.values():
        letters = (c for c in (*side.name.upper(), *ascii_letters) if c in ascii_letters)
        initials[side.id] = next((letter for letter in letters if letter not in initials.values()), "#")
    return initials


def hull_gauge(view: View, ship: Known) -> Line:
    return gauge(view.hull(ship), view.hull_max(ship), view.rules.critical_point(ship.card))


def hull_width(view: View) -> int:
    """Of a column for such as "9/12". Only a club's own hulls have more than two figures."""
    hulls = map(view.hull_max, view.roster()) if view.rules.template else ()
    return 2 * max(2, len(str(max(hulls, default=0)))) + 1


def _changed(was: str, now: str) -> str:
    return next(word for word, other in zip(was.split(), now.split(), strict=True) if word != other)


def battery_phrases(view: View, ship: Known) -> list[StyledText]:
    rules = view.rules
    pairs = zip(rules.batteries(ship.card, ship.damage), rules.batteries(ship.card, {}), strict=True)
    return [now if now == was else (f"{now}, was {_changed(was, now)}", "warn") for now, was in pairs] or ["no guns"]


def card_lines(view: View, ship: Known, width: int, table_actions: int) -> list[Line]:
    hull = styled(hull_gauge(view, ship), f" {view.hull(ship)}/{view.hull_max(ship)}")
    crew = [whereabouts(view, ship), *stores(view, ship)]
    if isinstance(ship, Ship):
        crew += [ship.captain and f"Captain {caption(view, ship)}"]
        crew += [counted(ship.battles + table_actions, "battle"), "veteran crew" if view.is_veteran(ship) else ""]
    elif ship.captain:
        crew.append(f"Captain {caption(view, ship)}")
    return [
        *wrap(styled(hull, "  ", (state_of(view, ship), "bold")), width),
        *phrases(battery_phrases(view, ship), width),
        *phrases(view.rules.particulars(ship.card, ship.damage), width),
        *phrases([(words, "muted") for words in crew if words], width),
    ]
