"""The chase: each side's pace, what the margin gives, and the odds beforehand."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from campaign.core.ledger import Damage, Entry
from campaign.theatre.model.definition.chart_rules import ContactRules
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import Chase, Outcome, Pace
from campaign.theatre.model.records import UMPIRE, Ship
from campaign.theatre.model.turn_state import Contact
from campaign.theatre.model.view import Known, View, view_for
from campaign.theatre.roster.fleets import burn_coal
from campaign.theatre.turn import modifiers
from campaign.theatre.turn.signals import tell_those_met

OVERBOARD = "thrown overboard"


class Speed(NamedTuple):
    """That of the ship who sets her side's pace."""

    ship: Known
    on_the_card: int
    modifiers: dict[str, int]

    @property
    def total(self) -> int:
        return self.on_the_card + sum(self.modifiers.values())

    def and_also(self, name: str, value: int) -> "Speed":
        return self._replace(modifiers={**self.modifiers, name: value}) if value else self


def _speeds(view: View, ships: Sequence[Known]) -> list[Speed]:
    return [Speed(ship, view.rules.speed(ship.card, ship.damage), modifiers.in_a_chase(view, ship)) for ship in ships]


def chasing_speed(view: View, ships: Sequence[Known]) -> Speed:
    return max(_speeds(view, ships), key=lambda speed: speed.total)


def running_speed(view: View, ships: Sequence[Known], late: bool = False, lightened: bool = False) -> Speed:
    rules = view.chart_rules.contact
    if not rules:
        return min(_speeds(view, ships), key=lambda speed: speed.total)
    lighter = guns_to_throw(view, ships) if lightened else {}
    speeds = (s.and_also("gun overboard", rules.overboard if s.ship.id in lighter else 0) for s in _speeds(view, ships))
    return min(speeds, key=lambda speed: speed.total).and_also("running late", -rules.leaving if late else 0)


def guns_to_throw(view: View, ships: Sequence[Known]) -> dict[str, str]:
    """The battery that each of the slowest ships would miss least. None, unless all of them have a gun to throw."""
    rules = view.chart_rules.contact
    if not (rules and rules.overboard):
        return {}
    speeds = _speeds(view, ships)
    slowest = min(speed.total for speed in speeds)
    guns = {speed.ship.id: _least_missed(view, speed.ship) for speed in speeds if speed.total == slowest}
    return guns if all(guns.values()) else {}


def _least_missed(view: View, ship: Known) -> str:
    def without(battery: str) -> Damage:
        return {**ship.damage, battery: ship.damage.get(battery, 0) + 1}

    armed = [p.name for p in view.rules.parts(ship.card) if p.kind == "guns" and ship.damage.get(p.name, 0) < p.size]
    return max(armed, key=lambda battery: view.rules.firepower(ship.card, without(battery)), default="")


def outcome_of(rules: ContactRules | None, lead: int) -> Outcome:
    """`lead` is the runner's total less the chaser's."""
    if lead > 0:
        return "clear"
    return "running fight" if rules and -lead <= rules.running_fight_within else "caught"


def odds(view: View, runner: Speed, chaser: Speed) -> dict[Outcome, float]:
    leads = (runner.total + ours - chaser.total - theirs for ours, theirs in product(range(6), repeat=2))
    ways = Counter(outcome_of(view.chart_rules.contact, lead) for lead in leads)
    return {"clear": ways["clear"] / 36, "running fight": ways["running fight"] / 36, "caught": ways["caught"] / 36}


def roll_chase(draft: Draft, contact: Contact, ships: Sequence[Ship]) -> Chase:
    world, view = draft.world, view_for(draft.world, UMPIRE)
    running, chasing = (
        [ship for ship in ships if (contact.camp_of(ship.side) == contact.runner) == runs] for runs in (True, False)
    )
    late, lightened = contact.left_by == contact.runner, contact.stances[contact.camp_of(running[0].side)] == "lighten"
    speeds = running_speed(view, running, late, lightened), chasing_speed(view, chasing)
    for ship, battery in guns_to_throw(view, running).items() if lightened else ():
        draft.enter(Entry(ship, world.state.date, battery, -1, OVERBOARD, world.chart.areas[contact.area].name))
    runners, chasers = (
        Pace(tuple(ship.id for ship in group), draft.roll("chase", group[0].side, contact.area), speed.total)
        for group, speed in zip((running, chasing), speeds, strict=True)
    )
    for fleet in dict.fromkeys(ship.fleet for ship in ships):
        burn_coal(draft, fleet)
    outcome = outcome_of(world.chart_rules.contact, runners.face + runners.speed - chasers.face - chasers.speed)
    tell_those_met(draft, contact, chase := Chase(contact.area, runners, chasers, outcome, late))
    return chase
