"""What a contact would come to."""

from typing import NamedTuple

from campaign.core.names import listed
from campaign.rules.ruleset import AnySetup, battle_rules
from campaign.rules.setup import Combatant, Force, Setup, Situation
from campaign.service.session import Session
from campaign.theatre.model.standing.influences import in_battle
from campaign.theatre.model.view import Encounter, View
from campaign.theatre.turn.meetings import waters
from campaign.theatre.turn.modifiers import to_initiative


class Forecast(NamedTuple):
    setup: AnySetup
    situation: Situation


def if_both_fight(session: Session, view: View, met: Encounter) -> Forecast:
    """The battle on the ground and in the light that will be dealt, with the enemy as last seen."""
    fleets = [list(filter(None, map(view.known, ids))) for ids in (met.ours, met.theirs)]
    fleets.sort(key=lambda fleet: list(view.sides).index(fleet[0].side))
    if fleets[0][0].side == [*view.sides][1]:
        fleets.reverse()
    first, second = (
        Force(
            fleet[0].side,
            listed(dict.fromkeys(view.side_name(ship.side) for ship in fleet)),
            initiative=sum(to_initiative(view, fleet).values()),
        )
        for fleet in fleets
    )
    ships = tuple(
        Combatant(s.id, s.name, n, s.card, None, s.damage, modifiers=in_battle(view, s))
        for n, fleet in enumerate(fleets)
        for s in fleet
    )
    setup = Setup(
        rules=view.rules.name,
        edition=view.definition.edition,
        options=view.definition.options,
        sides=(first, second),
        ships=ships,
        ground=None,
        table=view.definition.table,
    )
    quarry = int(bool(met.harbour) and (fleets[1][0].id in met.ours) == met.at_anchor)
    situation = Situation(
        "at anchor" if met.harbour else "meeting",
        quarry,
        view.chart.areas[met.area].river,
        plain=view.chart_rules.contact is None,
    )
    situation = waters.laid_out(session.world, situation, met.area, met.harbour)
    return Forecast(battle_rules(view.rules).arrange(setup, situation), situation)
