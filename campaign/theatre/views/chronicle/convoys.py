"""What befell the convoys."""

from datetime import date

from campaign.theatre.model.events import ConvoyEvent, ConvoyRaid, convoy_name
from campaign.theatre.views.career.words.phrases import number, several
from campaign.theatre.views.chronicle.happenings import ARRIVAL, Doing

A_DISASTER = 3
"""The ships lost in one raid that may give a chapter its title."""


def raided(day: date, raider: str, there: str, taken: int, raid: ConvoyRaid) -> Doing:
    name = convoy_name(raid.title)
    if not taken:
        return Doing(day, f"{raider} hung about {name} {there}, and could not get at it.")
    despite = ", in the teeth of its guns," if raid.escorts else ""
    text = f"{raider} fell on {name} {there}{despite} and took {several(taken, 'ship')}."
    return Doing(day, text, f"{raider} and {name}", ARRIVAL + (taken >= A_DISASTER))


def came_home(day: date, home: ConvoyEvent) -> Doing:
    if not home.lost:
        return Doing(day, f"{home.title} came home without the loss of a ship.")
    came = f"{number(home.left)} of {several(home.left + home.lost, 'ship')}" if home.left else "not a ship"
    return Doing(day, f"Of {convoy_name(home.title)}, {came} came home.")
