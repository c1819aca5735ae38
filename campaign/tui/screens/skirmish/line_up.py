"""Both sides' ships in a skirmish, with their figures and a picture."""

import re

from campaign.core.ledger import Condition
from campaign.core.names import short_name
from campaign.pictures.portrait.likeness import likeness
from campaign.pictures.portrait.picture import portrait
from campaign.rules.ruleset import AnySetup
from campaign.service.skirmish.plots import RULES, Entrant
from campaign.theatre.model.view import View
from campaign.tui.screens.shared.choices import guns_in_brief
from campaign.tui.toolkit.drawing.paintbox import Paintbox
from campaign.tui.toolkit.drawing.surface import Surface
from campaign.tui.toolkit.styled_text import (
    LONGEST_GAUGE,
    NO_BREAK,
    Line,
    StyledText,
    columns,
    gauge,
    phrases,
    rule,
    side_role,
    styled,
    width_of,
    wrap,
)

KEY = (
    "The squares are her hull. At the bar she is critical: she cannot fire, and may strike her colours. Guns of 2/3 "
    "roll 2 dice, with penetration 3 against armour. FW fire forward, AW aft, and P,S to either side."
)
ONE_LINE = 72
"""The width from which a ship's figures fit beside her name."""


def line_up(setup: AnySetup, side: int, player: str, width: int) -> list[Line]:
    """One side's heading, and then its ships."""
    names = max(width_of(short_name(ship.name)) for ship in setup.ships)
    lines = [rule([(setup.sides[side].name, f"{side_role(side)} bold")], width, (player, "muted"))]
    for ship in setup.ships:
        if ship.side == side:
            lines += _row(ship, names, width) if width >= ONE_LINE else _card(ship, width)
    return lines


def flagship(view: View, setup: AnySetup, side: int, size: tuple[int, int], paints: Paintbox) -> list[Line]:
    """A portrait of the side's first ship."""
    entrant = next(ship for ship in setup.ships if ship.side == side)
    ship = likeness(view, view.ships[entrant.id], entrant.card, Condition(setup.sides[side].id, entrant.damage))
    return Surface(*size, paints, "sky").draw(portrait(ship, (), *size)).lines()


def _hull(ship: Entrant) -> Line:
    return gauge(RULES.hull(ship.card, ship.damage), RULES.hull(ship.card), RULES.critical_point(ship.card))


def _particulars(ship: Entrant) -> list[str]:
    """Her size is left to the picture, and what she lacks goes unsaid."""
    return [word for word in RULES.particulars(ship.card, ship.damage)[1:] if word not in ("armour 0", "speed 0")]


def _guns(ship: Entrant) -> str:
    """A pair of like broadsides is written once, as her card has it."""
    return re.sub(r"port (\S+), stbd \1", r"P,S \1", guns_in_brief(RULES, ship.card, ship.damage))


def _row(ship: Entrant, names: int, width: int) -> list[Line]:
    figures = styled(
        _guns(ship), "  ", (", ".join(word.replace(" ", NO_BREAK) for word in _particulars(ship)), "muted")
    )
    first, *rest = wrap(figures, width - names - LONGEST_GAUGE - 3)
    head = columns([(short_name(ship.name), side_role(ship.side)), _hull(ship)], [names, LONGEST_GAUGE + 1])
    return [styled(head, " ", first), *(styled(" " * (width_of(head) + 1), line) for line in rest)]


def _card(ship: Entrant, width: int) -> list[Line]:
    hull = styled(_hull(ship), f" {RULES.hull(ship.card, ship.damage)}/{RULES.hull(ship.card)}")
    figures: list[StyledText] = [_guns(ship), *((word, "muted") for word in _particulars(ship))]
    head = columns([(ship.name, f"{side_role(ship.side)} bold"), hull], [width - 20, 19])
    return [head, *(styled("  ", line) for line in phrases(figures, width - 2))]
