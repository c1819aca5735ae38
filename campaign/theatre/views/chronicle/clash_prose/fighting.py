"""The blows that told, and the ships that were lost to them."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from campaign.core.ledger import HULL, Entry
from campaign.core.names import listed
from campaign.rules.narration.reports import is_an_attack
from campaign.rules.narration.words import weapon
from campaign.theatre.views.career.words.phrases import number, ordinal, several
from campaign.theatre.views.chronicle.clash_prose.teller import Teller
from campaign.theatre.views.chronicle.clashes import Party

MOST_LOSSES = 5
SINKINGS = {
    "founders": "struck, and then foundered",
    "the fire": "burnt and sank",
    "boiler": "burst her boiler and sank",
    "powder": "sank when her powder exploded",
    "flooding": "filled and sank",
    "magazine": "blew up",
}


class Blow(NamedTuple):
    """All that one ship did to another's hull in one turn."""

    turn: int
    attacker: str
    victim: str


def blows(teller: Teller) -> Iterator[str]:
    harm, guns = Counter[Blow](), dict[Blow, set[str]]()
    hits = [(line, party) for party in teller.clash.parties for line in party.lines if line.effect < 0]
    hits.sort(key=lambda hit: (hit[0].entry.step or 0, hit[0].entry.corrects or hit[0].entry.id))
    for line, party in hits:
        turn = teller.turn_of.get((line.entry.step or 0, party.id))
        if turn and line.entry.part == HULL and line.entry.attacker in teller.parties:
            harm[blow := Blow(turn, line.entry.attacker, party.id)] -= line.effect
            guns.setdefault(blow, set()).add(line.entry.battery)
    if not hits:
        yield _no_harm(teller)
    if not harm:
        return
    first, heaviest = next(iter(harm)), max(harm, key=harm.__getitem__)
    opener, striker = (teller.parties[blow.attacker].name for blow in (first, heaviest))
    battery, *more = guns[heaviest]
    means = "her fire" if more or not battery else f"her {weapon(battery)}"
    victim = teller.parties[heaviest.victim]
    cost = f"cost {victim.name} {harm[heaviest]} hull"
    when, teller.last_turn_told = f"in the {ordinal(first.turn)} turn", heaviest.turn
    if harm[heaviest] == teller.lost(victim):
        teller.hull_told = victim.id
    if heaviest == [blow for blow in harm if blow.victim == victim.id][-1] and (end := _coup(teller, victim)):
        cost, teller.finished = f"{cost} and {end} her", victim.id
    if len(harm) == 1 and any(party is not victim for _, party in hits):
        yield f"{striker} found the range {when}, and {means} {cost}."
    elif len(harm) == 1:
        yield teller.one_of(
            f"Only one blow told: {striker}'s, {when}, which {cost}.",
            f"{striker} alone found the range, {when}, and {means} {cost}.",
        )
    elif first == heaviest:
        is_hardest = sorted(harm.values())[-2] < harm[first]
        yield f"{opener} {'hit first and hardest' if is_hardest else 'got in first'}: {when} {means} {cost}."
    else:
        opening = teller.one_of("drew first blood", "opened the scoring", "found the range")
        then = "in the same turn" if first.turn == heaviest.turn else f"in the {ordinal(heaviest.turn)}"
        if first.attacker == heaviest.attacker:
            yield f"{opener} {opening} {when}, and {then} {means} {cost}."
        else:
            yield f"{opener} {opening} {when}, but the heaviest blow was {striker}'s, {then}, which {cost}."


def _last_hit(teller: Teller, party: Party) -> Entry | None:
    return next((line.entry for line in reversed(party.lines) if line.entry.part == HULL and line.effect), None)


def _coup(teller: Teller, victim: Party) -> str:
    """What the last blow did to her, if it was a blow that finished her."""
    last = _last_hit(teller, victim)
    verbs = {"sunk": "destroyed" if victim.is_a_fort else "sank", "silenced": "silenced"}
    return verbs.get(victim.ending, "") if last and last.attacker else ""


def _no_harm(teller: Teller) -> str:
    if not teller.events:
        return "No ship was hurt."
    firers = {teller.clash.parties[event.attacker or 0].camp for event in teller.events if is_an_attack(event)}
    if len(firers) == 1:
        return f"Only {teller.force(teller.clash.camps[firers.pop()])} opened fire, and to no effect."
    return "Shots were exchanged, and none told." if firers else "Not a shot was fired."


def losses(teller: Teller) -> Iterator[str]:
    lost = [party for party in teller.clash.parties if party.ending in ("sunk", "taken", "silenced", "saved")]
    lost.sort(key=partial(_last_turn, teller))
    if len(lost) <= MOST_LOSSES:
        yield from (f"{party.name} {_fate(teller, party, len(lost))}." for party in lost if party.id != teller.finished)
        return
    if (first := _last_turn(teller, lost[0])) < (last := _last_turn(teller, lost[-1])):
        yield (
            f"{lost[0].name} was the first to be beaten, in the {ordinal(first)} turn,"
            f" and {lost[-1].name} the last, in the {ordinal(last)}."
        )
    for side in dict.fromkeys(party.side for party in teller.clash.parties):
        parties = [party for party in teller.clash.parties if party.side == side]
        endings = Counter(party.ending for party in parties)
        tolls = [f"{number(endings[end])} {end}" for end in ("sunk", "taken", "silenced") if endings[end]]
        toll = f"had {listed(tolls)}" if tolls else "lost none"
        yield f"Of {several(len(parties), 'ship')}, {teller.camp(side)} {toll}."


def _last_turn(teller: Teller, party: Party) -> int:
    """The last in which anything befell her. 0 on a real table."""
    return max((teller.turn_of.get((line.entry.step or 0, party.id), 0) for line in party.lines), default=0)


def _when_lost(teller: Teller, party: Party) -> str:
    turn = _last_turn(teller, party)
    is_told, teller.last_turn_told = turn == teller.last_turn_told, turn
    return "" if is_told or not turn else f" in the {ordinal(turn)} turn"


def _sinking(teller: Teller, party: Party) -> str:
    last = _last_hit(teller, party)
    attacker = teller.parties.get(last.attacker or "") if last else None
    if party.is_a_fort:
        return "was destroyed"
    if last and attacker and last.battery.startswith(("ram", "torpedo")):
        return f"was {'rammed' if last.battery == 'ram' else 'torpedoed'} and sunk by {attacker.name}"
    if attacker and (len(teller.parties) - len(teller.clash.camps.get(party.camp, ())) > 1 or not teller.events):
        return f"was sunk by {attacker.name}"
    ways = (words for start, words in SINKINGS.items() if last and not attacker and last.cause.startswith(start))
    return next(ways, teller.one_of("sank", "went down"))


def _fate(teller: Teller, party: Party, losses: int) -> str:
    when, left = _when_lost(teller, party), teller.hull(party, party.after)
    remains = f" with {left} of her {teller.hull(party, {})} hull left" if losses < 3 else ""
    is_second = teller.finished and teller.parties[teller.finished].ending == "sunk"
    return {
        "sunk": f"{_sinking(teller, party)}{when or (' too' if is_second else '')}",
        "taken": f"struck her colours{when}{remains}, and was taken",
        "silenced": f"was silenced{when}",
        "saved": "struck, but the enemy could not take her",
    }[party.ending]
