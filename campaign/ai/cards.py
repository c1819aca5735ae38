"""How an admiral answers a card. Each effect says what it is worth, at rates that follow from his situation.

On average each is worth what it moves the final score by, which `benchmarks/effects.py` measures.
"""

from collections.abc import Iterable
from functools import partial
from random import Random

from campaign.ai import columns, convoys
from campaign.ai.beliefs import enemy_presence, strength
from campaign.ai.missions import worth_of
from campaign.theatre.model.definition.deck import EventCard, Term
from campaign.theatre.model.standing.convoys import in_area
from campaign.theatre.model.standing.score import at_stake, lead_of
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.turn.deck import choices
from campaign.theatre.turn.deck.effects.on_missions import DONE
from campaign.theatre.turn.deck.registry import EFFECTS
from campaign.theatre.turn.deck.terms import Case, Rates
from campaign.theatre.turn.order_kinds import support
from campaign.theatre.turn.order_kinds.registry import task_in_hand

A_RAIDERS_TURN = 1.6
"""In prizes."""
A_HUNTERS_TURN = 0.35
"""In points."""
A_FUND = 0.3
AN_EASY_PURSE = 10
"""A fund is worth that many points to a side with this many, and twice as much to one with none."""
TIME_TO_SPEND = 18
"""That is with this many turns left. What funds buy tells in every turn, so they are worth more early than late."""
LONGEST_VIEW = 36
"""In turns."""
DARING = 0.15
"""The share of a gamble's spread that an admiral who is far behind adds to it, and one far ahead takes off."""
A_LONG_LEAD = 20
LATER = 0.8
"""What a later card counts for, since it may never come."""
CARDS_AHEAD = 2
TURNS_TO_A_BATTLE = 3
"""Lost in fighting it, and in mending afterwards."""
BOUND_FOR_A_CONVOY = 1.5
"""What such a turn is worth, against a usual one."""
STALE = 6
"""The turns after which a report is as good as none."""


def choose(case: Case, card: EventCard, at_random: Random | None = None, spends: bool = True) -> int:
    """The number of the choice to take."""
    if at_random:
        return at_random.choice([n for n, choice in enumerate(card.choices) if not choices.why_not(case, choice)])
    worths = weigh(case, card)
    free = [n for n in worths if not any(t.kind == "funds" and t.figures[0] < 0 for t in card.choices[n].then.effects)]
    return max(worths if spends or not free else free, key=worths.__getitem__)


def weigh(case: Case, card: EventCard) -> dict[int, float]:
    """What each choice that can be paid for is worth, in points."""
    return _weigh(case, card, rates_in(case), CARDS_AHEAD)


def _weigh(case: Case, card: EventCard, rates: Rates, ahead: int) -> dict[int, float]:
    rates = rates._replace(later=partial(_later, case, rates, ahead))

    def total(effects: Iterable[Term]) -> float:
        return sum(EFFECTS[term.kind].worth(case, term, rates) for term in choices.possible(case, effects))

    worths = {}
    for number, choice in enumerate(card.choices):
        if not choices.why_not(case, choice):
            odds, won, lost = choices.chance(case, choice), total(choice.win.effects), total(choice.lose.effects)
            spread = abs(won - lost) * (odds * (1 - odds)) ** 0.5
            worths[number] = total(choice.then.effects) + odds * won + (1 - odds) * lost + rates.daring * spread
    return worths


def _later(case: Case, rates: Rates, ahead: int, number: int) -> float:
    card = case.deck.cards[number]
    ships = (ship for squadron in case.view.squadrons.values() for ship in squadron)
    then = Case(case.view, case.subject or next(ships, None), case.enemy)
    if not ahead or (card.befalls_a_ship and not then.subject):
        return 0
    return LATER * max(_weigh(then, card, rates, ahead - 1).values())


def _daring(case: Case) -> float:
    return -DARING * max(-1, min(1, lead_of(case.view) / A_LONG_LEAD))


def rates_in(case: Case) -> Rates:
    presence = enemy_presence(case.view)
    view, scores = case.view, case.view.chart_rules.scores[case.view.side]
    service = A_RAIDERS_TURN * scores.prize if scores.prize else A_HUNTERS_TURN
    service += convoys.a_turn_of_service(view)
    if case.subject and case.fleet.order.task == support.TASK:
        service += support.guns_lent(view, case.ship) * columns.a_gun(view)
    stake, time = at_stake(view, view.side), min(1, case.turns_left / 4)
    here = presence[case.area.id] if case.subject else 0
    near = here + sum(presence[link] for link in case.area.links) / 3 if case.subject else 0.3
    danger = min(1.0, near / 1.5)
    is_hunted = stake > scores.warship
    return Rates(
        service=service,
        this_turn=_this_turn(case, service, here) if case.subject else service,
        made_late=partial(_made_late, case),
        danger=danger,
        at_stake=stake if is_hunted else stake + scores.warship / 4,
        battle=_battle(case, min(1.0, here + 0.2), service) if case.subject else 0,
        word=time
        * (
            0.015 * stake * danger * (0.3 + _staleness(case))
            if is_hunted
            else 0.3 * scores.warship**0.5 * (0.1 + _staleness(case)) * (0.2 + danger)
        ),
        secrecy=time * (0.05 + 0.012 * stake * danger) * (2 if case.subject and _mission_in_hand(case) else 1),
        fund=_a_fund(case),
        daring=_daring(case),
        later=lambda card: 0,
    )


def _a_fund(case: Case) -> float:
    scarcity = 2 * AN_EASY_PURSE / (AN_EASY_PURSE + case.state.funds)
    return scarcity * max(A_FUND * min(LONGEST_VIEW, case.turns_left) / TIME_TO_SPEND, convoys.a_fund(case.view))


def _this_turn(case: Case, service: float, enemies_here: float) -> float:
    view, fleet, scores = case.view, case.fleet, case.view.chart_rules.scores[case.view.side]
    if fleet.harbour and case.ship.damage:
        return 0.3 * service
    if in_area(view, (fleet.area, *fleet.order.route)[-1]):
        return BOUND_FOR_A_CONVOY * service
    if task_in_hand(fleet).name == "raid":
        dice = max(1, case.area.trade - case.state.alarm_in(fleet.area, view.turn, view.chart_rules.numbers))
        return 0.7 * dice * scores.prize + enemies_here * at_stake(view, view.side) / 30
    if task_in_hand(fleet).hides:
        return 0.3 * service
    if fleet.order.task == support.TASK:
        return service
    hunting = 0 if scores.prize else enemies_here * scores.warship / 50
    return service * (1 if fleet.order.route else 0.6) + hunting


def _mission_in_hand(case: Case) -> Mission | None:
    bound_for, cards = (case.fleet.area, *case.fleet.order.route)[-1], case.view.chart_rules.missions
    hers = (m for m in case.state.missions if m.carrier == case.ship.id or cards[m.card].area == bound_for)
    return next(hers, None) if case.fleet.order.task not in ("raid", support.TASK) else None


def _made_late(case: Case, turns: int) -> float:
    if not case.subject or not (mission := _mission_in_hand(case)):
        return 0
    legs, card = len(case.fleet.order.route), case.view.chart_rules.missions[mission.card]
    arrival = case.view.turn + max(1, (legs + 1) // 2 if case.fleet.order.steam else legs) - 1
    return DONE * worth_of(case.view, card) if arrival <= mission.due < arrival + turns else 0


def _staleness(case: Case) -> float:
    """From 0 to 1: how long it is since there was word of the enemy that matters."""
    heard = {ship: report.turn for report in case.state.reports for ship in report.ships}
    ships = [case.enemy] if case.enemy else case.enemy_warships()
    ages = [min(STALE, case.view.turn - heard.get(ship.id, -STALE)) for ship in ships]
    return sum(ages) / STALE / max(1, len(ages))


def _battle(case: Case, chance: float, service: float) -> float:
    """About half of all battles end with a ship lost, and all that she would have done. The weaker's is likelier."""
    view = case.view
    enemies = [case.enemy] if case.enemy else case.enemy_warships()
    ours = strength(view, view.squadrons[case.fleet.id])
    theirs = sum(strength(view, [enemy]) for enemy in enemies) / max(1, len(enemies))
    share = ours**2 / max(1.0, ours**2 + theirs**2)
    loss = at_stake(view, view.side) + service * min(LONGEST_VIEW, case.turns_left)
    outcome = (share * view.chart_rules.scores[view.side].warship - (1 - share) * loss) / 2
    return chance * (outcome - TURNS_TO_A_BATTLE * service)
