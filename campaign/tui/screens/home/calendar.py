"""What Home shows in place of a chart, in an open campaign."""

from campaign.core.figures import show_date
from campaign.core.names import counted, listed
from campaign.theatre.model.view import View
from campaign.theatre.views.ship_status import ready_date
from campaign.tui.toolkit.styled_text import Line, styled, wrap

ADVICE = "Send ships into an engagement with f, dock the damaged with d, and move the date on with w."


def calendar_lines(view: View, width: int) -> list[Line]:
    pace = f"{counted(view.days_a_turn, 'day')} a turn. Docks mend {view.dock_rate} a turn."
    lines = [styled((show_date(view.today), "accent bold"), f"  turn {view.turn}"), *wrap((pace, "muted"), width), []]
    ready: dict[str, list[str]] = {}
    docked = [
        (day, view.names[ship.id]) for ship in view.ships.values() if ship.docked and (day := ready_date(view, ship))
    ]
    for day, name in sorted(docked):
        ready.setdefault(show_date(day, year=False), []).append(name)
    for label, names in ready.items():
        lines += wrap(styled((f"{label:>6} ", "muted"), f"{listed(names[:9])} out of dock"), width, 7)
    return lines if ready else lines + wrap(view.definition.briefing or ADVICE, width)
