"""Funds, goodwill, purchases and prizes, in words."""

from collections.abc import Iterator

from campaign.core.names import counted, listed, short_name
from campaign.theatre.model.events import convoy_name
from campaign.theatre.model.holdings import HeldPrize, Policy
from campaign.theatre.model.standing.convoys import in_play
from campaign.theatre.model.standing.influences import stay_with
from campaign.theatre.model.view import View
from campaign.theatre.turn.supply import prizes
from campaign.theatre.turn.supply.treasury import income

POLICIES: dict[Policy, str] = {
    "burn": "full points, but prisoners to be landed",
    "bond": "half points and funds, but she tells where you are",
    "strip": "full points, but spend a turn on cargo that you need",
}


def sources_of_funds(view: View, side: str) -> str:
    """Such as "+0.5 a turn, and bonds"."""
    rules = view.chart_rules.funds
    assert rules
    has_missions = rules.mission and any(card.side == side for card in view.chart_rules.missions)
    more = ["bonds"] * prizes.takes_prizes(view, side) + ["missions"] * bool(has_missions)
    return f"{income(view, side):+g} a turn" + (f", and {listed(more)}" if more else "")


def welcome(view: View, level: int, has_a_dock: bool = True) -> str:
    """What so much goodwill gets a ship with an ordinary captain."""
    rules = view.chart_rules.neutrals
    assert rules
    stay = counted(stay_with(view.chart_rules.numbers.interned_after, level) - 1, "turn")
    dock = ["dock" if level >= rules.dock_from else "no dock"] * has_a_dock
    return ", ".join([stay, "coal" if level >= rules.coal_from else "no coal", *dock])


def in_hand(view: View, side: str) -> Iterator[str]:
    """What it has paid for, and is still to get the good of."""
    holdings, place = view.side_states[side].holdings, view.naming.place
    for collier in holdings.colliers:
        when = f"from turn {collier.first_turn}" if collier.first_turn > view.turn else f"to turn {collier.last_turn}"
        yield f"Collier, {place(collier.harbour)}, {when}"
    for number, turn in [order for order in holdings.ships if order[1] > view.turn]:
        yield f"{short_name(view.chart_rules.arrivals[number].ships[0].name)} joins in turn {turn}"
    for key, name in holdings.refits:
        if (ship := view.ships.get(key)) and (ship.side, ship.fate) == (side, "afloat"):
            yield f"{view.names[key]} awaits {name}"
    if holdings.agents:
        yield f"{'Agents' if len(holdings.agents) > 1 else 'Agent'} at {listed(map(place, holdings.agents))}"
    for sailing in [one for one in in_play(view) if one.number in holdings.armed_convoys]:
        yield f"Guns for {convoy_name(sailing.convoy.title)}"
    for anchorage in holdings.followed:
        yield f"An enemy collier is traced to {place(anchorage)}"


def prize_heading(view: View, held: HeldPrize) -> str:
    prize = held.prize._replace(fate="burnt", coal=0).words(view.naming.prizes)
    return prize + (f", under papers of {held.power}" if held.power else "")


def prize_outcome(view: View, held: HeldPrize, policy: Policy) -> str:
    ships, rules = prizes.company_of(view, held.captor), prizes.rules_of(view)
    points = prizes.points_for(view, ships[0].side, held.prize) / (2 if policy == "bond" else 1)
    told = [f"{points:g} point{'' if points == 1 else 's'}"]
    if policy == "bond":
        told += [f"funds +{funds}"] if (funds := prizes.bond_for(view, held.prize)) else []
        told += ["she reports you"]
    elif policy == "burn":
        told += [f"prisoners {sum(s.prisoners for s in ships) + 1}/{rules.room * len(ships)}"]
    else:
        gains = {"coal": f"up to {rules.stripped_coal} coal", "timber": f"up to {rules.stripped_hull} hull"}
        told += [gains.get(prizes.plunder(view, ships, held.prize) or "", "a gun"), "takes this turn"]
    return ", ".join(told + [f"{held.power} {'+1' if policy == 'bond' else '-1'}"] * bool(held.power))
