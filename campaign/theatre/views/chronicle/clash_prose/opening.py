"""How the ships met, and in what state."""

import re
from collections import Counter
from collections.abc import Iterator

from campaign.theatre.views.career.words.phrases import WOUND, a_few, as_a_task, where
from campaign.theatre.views.chronicle.clash_prose.teller import Teller
from campaign.theatre.views.chronicle.dates import day_and_month

WORTH_TELLING = 1 / 4
"""The share of her hull that a ship must lack, for it to be said that she came to the fight without it."""
HANDICAPS = (
    "{ship} began with {marks}.",
    "{ship} was not at her best, with {marks}.",
    "{ship} went into action with {marks}.",
    "{ship} had to fight with {marks}.",
    "{ship} had been hurt already, and fought with {marks}.",
)


def meeting(teller: Teller) -> str:
    clash, camps = teller.clash, list(teller.clash.camps.values())
    day, there = day_and_month(clash.date), where(teller.view, clash.place)
    there = f" {there}" if there else ""
    if teller.battle and teller.battle.mission is not None:
        return _mission(teller, teller.battle.mission, day, there)
    if not camps:
        return f"On {day} {teller.force(clash.parties)} were in action{there}."
    if (runners := teller.runners()) and len(camps) == 2:
        ran, chased = teller.force(runners), teller.force(camps[runners[0].camp == camps[0][0].camp])
        if any(one.action and one.action.is_sequel for one in runners):
            return f"{chased} gave chase, and came up with {ran} before the day was out."
        return teller.one_of(
            f"On {day} {chased} chased {ran}{there}, and closed the range.",
            f"{ran} ran from {chased}{there} on {day}, and the gap narrowed.",
            f"{chased} sighted {ran}{there} on {day}, gave chase, and came within range.",
        )
    held = next((camp for camp in camps if all(party.is_a_fort for party in camp)), None)
    if held and len(camps) == 2:
        return f"On {day} {teller.force(camps[held is camps[0]])} stood in against {teller.force(held)}{there}."
    first, *rest = (teller.force(camp) for camp in camps)
    others = " and with ".join([*rest, *filter(None, [a_few(clash.unseen)])]) or "the enemy"
    return teller.one_of(
        f"On {day} {first} fell in with {others}{there}.", f"{first} came to action with {others}{there} on {day}."
    )


def _mission(teller: Teller, mission: int, day: str, there: str) -> str:
    card, camps = teller.view.chart_rules.missions[mission], teller.clash.camps
    cast = tuple(extra.name for extra in card.cast)
    in_her_care = [one for one in camps.get(card.side, ()) if not one.action and one.name.startswith(cast)]
    ours = [party for party in camps.get(card.side, ()) if party not in in_her_care]
    if not ours:
        return f"On {day} {' met '.join(map(teller.force, camps.values()))}{there}."
    theirs = [party for party in teller.clash.parties if party.camp != card.side]
    was, her = ("was", "her") if len(ours) == 1 else ("were", "their")
    care = f", with {teller.force(in_her_care)} in {her} care," if in_her_care else ""
    there = "" if re.search(r" (off|in|at|on|up|out of) ", card.title) else there
    errand = f"On {day} {teller.force(ours)} {was} sent {as_a_task(card.title)}"
    return f"{errand}, and{care} {teller.one_of('had to deal with', 'came up against')} {teller.force(theirs)}{there}."


def rebuilt(teller: Teller) -> Iterator[str]:
    ruins = {
        ship.name
        for battle in (one.corrected for one in teller.past.battles if one.battle.date < teller.clash.date)
        for ship, end in zip(battle.setup.ships, battle.standings, strict=True)
        if ship.fort and end.fate == "sunk"
    }
    forts = (party for party in teller.clash.parties if party.is_a_fort and party.name in ruins)
    return (f"{fort.name} had been rebuilt." for fort in forts)


def handicaps(teller: Teller) -> Iterator[str]:
    is_sequel = any(party.action and party.action.is_sequel for party in teller.clash.parties)
    for place, party in enumerate(() if is_sequel or not teller.is_anyone_hurt() else teller.clash.parties):
        left, full = teller.hull(party, party.before), teller.hull(party, {})
        marks = [f"only {left} of her {full} hull"] if full - left >= WORTH_TELLING * full else []
        if marks := marks + teller.injuries(party, Counter(party.before)):
            wording = HANDICAPS[(teller.clash.number + place) % len(HANDICAPS)]
            yield wording.format(ship=party.name, marks=a_few(marks, other=WOUND))
