"""What befell the convoys."""

from datetime import date

from campaign.theatre.model.events import ConvoyEvent, ConvoyRaid, convoy_name
from campaign.theatre.views.career.words.phrases import number, several
from campaign.theatre.views.chronicle.happenings import ARRIVAL, Doing

A_DISASTER = 3
"""The ships lost in one raid that may give a chapter its title."""


def raided(day: date, raider: str, there: str, taken: int, raid: ConvoyRaid) -> Doing:
    name, haul = convoy_name(raid.title), several(taken, "ship")
    if not taken:
        return Doing(day, f"{raider} hung about {name} {there}, and took nothing.")
    if taken >= A_DISASTER:
        return Doing(
            day, f"{raider} got in among {name} {there}, and took {haul}.", f"{raider} and {name}", ARRIVAL + 1
        )
    if raid.escorts > 1:
        text = f"{raider} slipped past the guard of {name} {there}, and cut out {haul}."
    else:
        text = f"{raider} took {haul} from {name} {there}."
    return Doing(day, text, f"{raider} and {name}", ARRIVAL)


def came_home(day: date, home: ConvoyEvent) -> Doing:
    if not home.lost:
        return Doing(day, f"{home.title} came home without the loss of a ship.")
    came = f"{number(home.left)} of {several(home.left + home.lost, 'ship')}" if home.left else "not a ship"
    return Doing(day, f"Of {convoy_name(home.title)}, {came} came home.")
