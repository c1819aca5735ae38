"""What it cost those that were left, who drew off, and who won."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from campaign.core.ledger import HULL
from campaign.core.names import listed
from campaign.theatre.views.career.words import phrases, track_words
from campaign.theatre.views.career.words.phrases import WOUND, a_few, several
from campaign.theatre.views.chronicle.clash_prose.teller import MOST_NAMED, Teller
from campaign.theatre.views.chronicle.clashes import Party

CAPTAINS = {
    "wounded": "{captain} of {ship} was wounded.",
    "killed": "{captain} of {ship} was killed.",
    "drowned": "{captain} went down with {ship}.",
    "picked up": "{captain} was picked up, to wait for another ship.",
    "fished out": "{captain} was pulled from the water, a prisoner.",
    "taken": "{captain} was taken prisoner.",
}


def costs(teller: Teller) -> Iterator[str]:
    afloat = [party for party in teller.clash.parties if party.ending not in ("sunk", "taken", "silenced")]
    hurt = [party for party in afloat if any(line.effect < 0 for line in party.lines)]
    hurt.sort(key=lambda party: -teller.lost(party) / teller.hull(party, {}))
    crippled = [party for party in hurt if _is_critical(teller, party)]
    if len(crippled) > 2:
        yield f"{a_few([party.name for party in crippled], MOST_NAMED)} were left {teller.rules.critical_word}."
        hurt, afloat = ([party for party in group if not _is_critical(teller, party)] for group in (hurt, afloat))
    grazed = [party for party in hurt[:MOST_NAMED] if _is_only_hulled(teller, party)]
    grazed = grazed if len(grazed) > 1 else []
    yield from (_cost(teller, party) for party in hurt[:MOST_NAMED] if party not in grazed)
    if grazed:
        first, *next_hurt = grazed
        more = (f"{party.name} {teller.lost(party)}" for party in next_hurt)
        yield f"{listed([f'{first.name} lost {teller.lost(first)} hull', *more])}."
    if rest := hurt[MOST_NAMED:]:
        others = teller.force(rest) if len(rest) < 3 else several(len(rest), "other ship").capitalize()
        yield f"{others} had lighter hurts."
    spared = [party for party in afloat if party not in hurt]
    if len(teller.parties) == 2 and len(spared) == len(afloat) == 1 and teller.events:
        yield f"{spared[0].name} {teller.one_of('was not touched', 'had not a scratch', 'took no harm')}."


def _cost(teller: Teller, party: Party) -> str:
    left, lost = teller.hull(party, party.after), teller.lost(party)
    wounds = phrases.by_part((line.entry.part, line.effect) for line in party.lines if line.effect < 0)
    injuries = teller.injuries(party, wounds)
    state = f" {teller.rules.critical_word}" if _is_critical(teller, party) else ""
    if teller.hull_told == party.id:
        marks = [f"{left} of her {teller.hull(party, {})} hull", *injuries]
        return f"{party.name} was left{state and f'{state},'} with {a_few(marks, 4, WOUND)}."
    gone: list[str] = []
    if teller.rules.template:
        wounds.pop(HULL, None)
        parts = teller.rules.parts(party.card)
        gone, injuries = track_words.losses(wounds, parts, party.after), track_words.rises(wounds, parts)
    marks_told = f"{',' if state else ''} with {a_few(injuries, 4, WOUND)}" if injuries else ""
    left_her = f"was left{state}{marks_told}" if state or injuries else ""
    # A result from the table has no blows to tell of, so it is here that it says who did the harm.
    attackers = {line.entry.attacker for line in party.lines if line.entry.part == HULL and line.effect < 0}
    by = [one for one in teller.clash.parties if one.id in attackers and not teller.events and len(teller.parties) > 2]
    hull = f"lost {lost} hull{f' to {teller.force(by)}' if by else ''}" if lost else ""
    if gone and hull:
        first = ", and ".join(filter(None, [hull, left_her]))
        return f"{party.name} {first}. She also lost {a_few(gone, 5, 'other thing')}."
    harm = f"lost {a_few(gone, 5, 'other thing')}" if gone else hull
    return f"{party.name} {', and '.join(filter(None, [harm, left_her])) or 'took no harm'}."


def _is_critical(teller: Teller, party: Party) -> bool:
    return teller.lost(party) > 0 and teller.hull(party, party.after) <= teller.rules.critical_point(party.card)


def _is_only_hulled(teller: Teller, party: Party) -> bool:
    is_plain = bool(teller.events) and party.id != teller.hull_told and not _is_critical(teller, party)
    return is_plain and all(line.entry.part == HULL for line in party.lines if line.effect)


def departures(teller: Teller) -> Iterator[str]:
    for camp in teller.clash.camps.values():
        gone = [party for party in camp if party.ending == "left"]
        # A transport that stands off while her escort fights is no news.
        if gone and not (len(gone) < len(camp) and all(map(partial(_is_a_transport, teller), gone))):
            ran = any(party.action and party.action.ran == "she" for party in gone)
            verb = teller.one_of("got away", "broke clear", "slipped away") if ran else "drew off"
            is_the_end = teller.events and all(party.ending != "stayed" for party in camp)
            turns = teller.events[-1].turn if is_the_end else 0
            after = f" after {several(turns, 'turn')}" if turns > 1 else " at once" if turns else ""
            yield f"{teller.force(gone)} {verb}{after}."


def _is_a_transport(teller: Teller, party: Party) -> bool:
    return (ship := teller.view.known(party.id)) is not None and ship.role == "transport"


def captains(teller: Teller) -> Iterator[str]:
    names, events = teller.past.names, teller.clash.captains
    if len(drowned := [event for event in events if event.kind == "drowned"]) > 1:
        yield f"{listed(names.captain(event.captain) for event in drowned)} went down with their ships."
        events = [event for event in events if event not in drowned]
    for event in events:
        yield CAPTAINS[event.kind].format(captain=names.captain(event.captain), ship=names.ships([event.ship]))


def verdict(teller: Teller) -> Iterator[str]:
    if not (battle := teller.battle):
        return
    winner = battle.winner and teller.camp(battle.winner)
    if battle.overruled:
        yield f"The umpire later ruled {f'that the day went to {winner}' if winner else 'it a draw'}."
    elif battle.mission is not None:
        is_done = battle.winner == teller.view.chart_rules.missions[battle.mission].side
        done = "The mission was done.", "The orders had been carried out.", "The mission had succeeded."
        yield teller.one_of(*done if is_done else ("The mission had failed.", "The mission had come to nothing."))
    elif winner and _is_dear(teller, battle.winner):
        yield f"By the terms of the battle, the day went to {winner} all the same."
    elif winner and not _is_plain(teller, battle.winner):
        yield teller.one_of(f"The day went to {winner}.", f"It counted as a victory for {winner}.")
    elif not winner:
        yield teller.one_of("Neither side could claim the day.", "It counted as a draw.")


def _is_dear(teller: Teller, winner: str | None) -> bool:
    """The winners lost more ships than the losers."""
    lost = Counter(party.camp == winner for party in teller.clash.parties if party.ending in ("sunk", "taken"))
    return lost[True] > lost[False]


def _is_plain(teller: Teller, winner: str | None) -> bool:
    """The winners had run and got away, or nothing is left of the losers."""
    winners = [party for party in teller.clash.parties if party.camp == winner]
    losers = [party for party in teller.clash.parties if party.camp != winner]
    got_away = all(party.action and (party.action.ran, party.ending) == ("she", "left") for party in winners)
    return got_away or all(party.ending in ("sunk", "taken", "silenced") for party in losers)
