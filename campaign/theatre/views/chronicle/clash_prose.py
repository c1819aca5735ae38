"""An action in a paragraph. It is told from the ledgers, so that a correction carries through."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign.core.ledger import HULL, Damage, Entry
from campaign.core.names import listed
from campaign.rules.narration.reports import is_an_attack
from campaign.rules.narration.words import weapon
from campaign.theatre.model.standing.wounds import harms_of
from campaign.theatre.views.career.words import phrases, track_words
from campaign.theatre.views.career.words.phrases import (
    WOUND,
    a_few,
    as_a_task,
    number,
    ordinal,
    several,
    the_side,
    where,
)
from campaign.theatre.views.chronicle.clashes import Clash, Party
from campaign.theatre.views.chronicle.dates import day_and_month
from campaign.theatre.views.chronicle.past import Past

MOST_NAMED, MOST_LOSSES = 4, 5
WORTH_TELLING = 1 / 4
"""The share of her hull that a ship must lack, for it to be said that she came to the fight without it."""
SINKINGS = {
    "founders": "struck, and then foundered",
    "the fire": "burnt and sank",
    "boiler": "burst her boiler and sank",
    "flooding": "filled and sank",
    "magazine": "blew up",
}
HANDICAPS = (
    "{ship} began with {marks}.",
    "{ship} was not at her best, with {marks}.",
    "{ship} went into action with {marks}.",
    "{ship} had to fight with {marks}.",
    "{ship} had been hurt already, and fought with {marks}.",
)
CAPTAINS = {
    "wounded": "{captain} of {ship} was wounded.",
    "killed": "{captain} of {ship} was killed.",
    "drowned": "{captain} went down with {ship}.",
    "picked up": "{captain} was picked up, to wait for another ship.",
    "fished out": "{captain} was pulled from the water, a prisoner.",
    "taken": "{captain} was taken prisoner.",
}


class Blow(NamedTuple):
    """All that one ship did to another's hull in one turn."""

    turn: int
    attacker: str
    victim: str


def paragraph(past: Past, clash: Clash) -> str:
    names = [party.name for party in clash.parties]
    told: list[str] = []
    subject = ""
    for sentence in _Teller(past, clash).sentences():
        opener = max((name for name in names if sentence.startswith(f"{name} ")), key=len, default="")
        is_hers_alone = opener and not sentence.startswith(f"{opener} and ")
        told.append(f"She{sentence.removeprefix(opener)}" if is_hers_alone and opener == subject else sentence)
        # She stays the subject only if no other ship has been named since.
        subject = opener if sum(name in sentence for name in names) == 1 else ""
    return " ".join(told)


class _Teller:
    def __init__(self, past: Past, clash: Clash) -> None:
        self._past, self._clash, self._view, self._rules = past, clash, past.view, past.view.rules
        self._parties = {party.id: party for party in clash.parties}
        self._battle = clash.fought.corrected if clash.fought else None
        # A result that was typed in takes the place of whatever had been played on screen.
        steps = clash.fought.steps if clash.fought and clash.fought.is_fought_out else ()
        self._last_turn_told = 0
        # The ship whose end, and the one whose whole loss of hull, has been told with the heaviest blow.
        self._finished = self._hull_told = ""
        self._events = [event for step in steps for event in step.events]
        self._turn_of = {
            (step.number, clash.parties[event.ship].id): event.turn
            for step in steps
            for event in reversed(step.events)
            if event.part and event.ship is not None
        }

    def sentences(self) -> Iterator[str]:
        yield self._meeting()
        if self._clash.camps and (rest := [party for party in self._clash.parties if not party.camp]):
            yield f"{self._force(rest)} took part as well."
        yield from self._rebuilt()
        if self._is_an_escape():
            yield f"{self._force(self._runners())} {self._one_of('got away', 'drew clear')} before a shot was fired."
        else:
            yield from list(self._handicaps())[:2]
            yield from self._blows()
            yield from self._losses()
            yield from self._costs()
            yield from self._departures()
        yield from self._captains()
        yield from self._verdict()
        if self._clash.is_corrected:
            yield "These figures have been corrected since it was fought."

    def _one_of(self, *wordings: str) -> str:
        return wordings[self._clash.number % len(wordings)]

    def _force(self, parties: Sequence[Party]) -> str:
        if len(parties) <= MOST_NAMED:
            return listed(party.name for party in parties)
        return f"{parties[0].name} and {several(len(parties) - 1, 'other ship')} of {self._sides(parties)}"

    def _sides(self, parties: Sequence[Party]) -> str:
        return listed(map(self._camp, dict.fromkeys(party.side for party in parties)))

    def _camp(self, side: str) -> str:
        forces = self._battle.setup.sides if self._battle else ()
        return next((the_side(force.name) for force in forces if force.id == side), None) or self._past.side(side)

    def _runners(self) -> Sequence[Party]:
        camps = self._clash.camps.values()
        return next((camp for camp in camps if any(one.action and one.action.ran == "she" for one in camp)), ())

    def _is_an_escape(self) -> bool:
        is_quiet = self._events and not any(map(is_an_attack, self._events)) and not self._is_anyone_hurt()
        return bool(is_quiet and self._runners()) and all(party.ending == "left" for party in self._runners())

    def _is_anyone_hurt(self) -> bool:
        return any(line.effect < 0 for party in self._clash.parties for line in party.lines)

    def _rebuilt(self) -> Iterator[str]:
        ruins = {
            ship.name
            for battle in (one.corrected for one in self._past.battles if one.battle.date < self._clash.date)
            for ship, end in zip(battle.setup.ships, battle.standings, strict=True)
            if ship.fort and end.fate == "sunk"
        }
        forts = (party for party in self._clash.parties if party.is_a_fort and party.name in ruins)
        return (f"{fort.name} had been rebuilt." for fort in forts)

    def _captains(self) -> Iterator[str]:
        names, events = self._past.names, self._clash.captains
        if len(drowned := [event for event in events if event.kind == "drowned"]) > 1:
            yield f"{listed(names.captain(event.captain) for event in drowned)} went down with their ships."
            events = [event for event in events if event not in drowned]
        for event in events:
            yield CAPTAINS[event.kind].format(captain=names.captain(event.captain), ship=names.ships([event.ship]))

    def _meeting(self) -> str:
        clash, camps = self._clash, list(self._clash.camps.values())
        day, there = day_and_month(clash.date), where(self._view, clash.place)
        there = f" {there}" if there else ""
        if self._battle and self._battle.mission is not None:
            return self._mission(self._battle.mission, day, there)
        if not camps:
            return f"On {day} {self._force(clash.parties)} were in action{there}."
        if (runners := self._runners()) and len(camps) == 2:
            ran, chased = self._force(runners), self._force(camps[runners[0].camp == camps[0][0].camp])
            if any(one.action and one.action.is_sequel for one in runners):
                return f"{chased} gave chase, and came up with {ran} before the day was out."
            return self._one_of(
                f"On {day} {chased} chased {ran}{there}, and closed the range.",
                f"{ran} ran from {chased}{there} on {day}, and the gap narrowed.",
                f"{chased} sighted {ran}{there} on {day}, gave chase, and came within range.",
            )
        held = next((camp for camp in camps if all(party.is_a_fort for party in camp)), None)
        if held and len(camps) == 2:
            return f"On {day} {self._force(camps[held is camps[0]])} stood in against {self._force(held)}{there}."
        first, *rest = (self._force(camp) for camp in camps)
        others = " and with ".join([*rest, *filter(None, [a_few(clash.unseen)])]) or "the enemy"
        return self._one_of(
            f"On {day} {first} fell in with {others}{there}.", f"{first} came to action with {others}{there} on {day}."
        )

    def _mission(self, mission: int, day: str, there: str) -> str:
        card, camps = self._view.chart_rules.missions[mission], self._clash.camps
        cast = tuple(extra.name for extra in card.cast)
        in_her_care = [one for one in camps.get(card.side, ()) if not one.action and one.name.startswith(cast)]
        ours = [party for party in camps.get(card.side, ()) if party not in in_her_care]
        if not ours:
            return f"On {day} {' met '.join(map(self._force, camps.values()))}{there}."
        theirs = [party for party in self._clash.parties if party.camp != card.side]
        was, her = ("was", "her") if len(ours) == 1 else ("were", "their")
        care = f", with {self._force(in_her_care)} in {her} care," if in_her_care else ""
        there = "" if re.search(r" (off|in|at|on|up|out of) ", card.title) else there
        errand = f"On {day} {self._force(ours)} {was} sent {as_a_task(card.title)}"
        return (
            f"{errand}, and{care} {self._one_of('had to deal with', 'came up against')} {self._force(theirs)}{there}."
        )

    def _injuries(self, party: Party, points: Counter[str]) -> list[str]:
        names = {part: harm.name for part, harm in harms_of(self._view, party.card).items()}
        points = Counter({part: lost for part, lost in points.items() if part != HULL})
        return phrases.injuries(points, self._rules.parts(party.card), names)

    def _hull(self, party: Party, damage: Damage) -> int:
        return self._rules.hull(party.card, damage)

    def _handicaps(self) -> Iterator[str]:
        is_sequel = any(party.action and party.action.is_sequel for party in self._clash.parties)
        for place, party in enumerate(() if is_sequel or not self._is_anyone_hurt() else self._clash.parties):
            left, full = self._hull(party, party.before), self._hull(party, {})
            marks = [f"only {left} of her {full} hull"] if full - left >= WORTH_TELLING * full else []
            if marks := marks + self._injuries(party, Counter(party.before)):
                wording = HANDICAPS[(self._clash.number + place) % len(HANDICAPS)]
                yield wording.format(ship=party.name, marks=a_few(marks, other=WOUND))

    def _blows(self) -> Iterator[str]:
        harm, guns = Counter[Blow](), dict[Blow, set[str]]()
        hits = [(line, party) for party in self._clash.parties for line in party.lines if line.effect < 0]
        hits.sort(key=lambda hit: (hit[0].entry.step or 0, hit[0].entry.corrects or hit[0].entry.id))
        for line, party in hits:
            turn = self._turn_of.get((line.entry.step or 0, party.id))
            if turn and line.entry.part == HULL and line.entry.attacker in self._parties:
                harm[blow := Blow(turn, line.entry.attacker, party.id)] -= line.effect
                guns.setdefault(blow, set()).add(line.entry.battery)
        if not hits:
            yield self._no_harm()
        if not harm:
            return
        first, heaviest = next(iter(harm)), max(harm, key=harm.__getitem__)
        opener, striker = (self._parties[blow.attacker].name for blow in (first, heaviest))
        battery, *more = guns[heaviest]
        means = "her fire" if more or not battery else f"her {weapon(battery)}"
        victim = self._parties[heaviest.victim]
        cost = f"cost {victim.name} {harm[heaviest]} hull"
        when, self._last_turn_told = f"in the {ordinal(first.turn)} turn", heaviest.turn
        if harm[heaviest] == self._lost(victim):
            self._hull_told = victim.id
        if heaviest == [blow for blow in harm if blow.victim == victim.id][-1] and (end := self._coup(victim)):
            cost, self._finished = f"{cost} and {end} her", victim.id
        if len(harm) == 1 and any(party is not victim for _, party in hits):
            yield f"{striker} found the range {when}, and {means} {cost}."
        elif len(harm) == 1:
            yield self._one_of(
                f"Only one blow told: {striker}'s, {when}, which {cost}.",
                f"{striker} alone found the range, {when}, and {means} {cost}.",
            )
        elif first == heaviest:
            is_hardest = sorted(harm.values())[-2] < harm[first]
            yield f"{opener} {'hit first and hardest' if is_hardest else 'got in first'}: {when} {means} {cost}."
        else:
            opening = self._one_of("drew first blood", "opened the scoring", "found the range")
            then = "in the same turn" if first.turn == heaviest.turn else f"in the {ordinal(heaviest.turn)}"
            if first.attacker == heaviest.attacker:
                yield f"{opener} {opening} {when}, and {then} {means} {cost}."
            else:
                yield f"{opener} {opening} {when}, but the heaviest blow was {striker}'s, {then}, which {cost}."

    def _last_hit(self, party: Party) -> Entry | None:
        return next((line.entry for line in reversed(party.lines) if line.entry.part == HULL and line.effect), None)

    def _coup(self, victim: Party) -> str:
        """What the last blow did to her, if it was a blow that finished her."""
        last = self._last_hit(victim)
        verbs = {"sunk": "destroyed" if victim.is_a_fort else "sank", "silenced": "silenced"}
        return verbs.get(victim.ending, "") if last and last.attacker else ""

    def _no_harm(self) -> str:
        if not self._events:
            return "No ship was hurt."
        firers = {self._clash.parties[event.attacker or 0].camp for event in self._events if is_an_attack(event)}
        if len(firers) == 1:
            return f"Only {self._force(self._clash.camps[firers.pop()])} opened fire, and to no effect."
        return "Shots were exchanged, and none told." if firers else "Not a shot was fired."

    def _last_turn(self, party: Party) -> int:
        """The last in which anything befell her. 0 on a real table."""
        return max((self._turn_of.get((line.entry.step or 0, party.id), 0) for line in party.lines), default=0)

    def _when_lost(self, party: Party) -> str:
        turn = self._last_turn(party)
        is_told, self._last_turn_told = turn == self._last_turn_told, turn
        return "" if is_told or not turn else f" in the {ordinal(turn)} turn"

    def _sinking(self, party: Party) -> str:
        last = self._last_hit(party)
        attacker = self._parties.get(last.attacker or "") if last else None
        if party.is_a_fort:
            return "was destroyed"
        if last and attacker and last.battery.startswith(("ram", "torpedo")):
            return f"was {'rammed' if last.battery == 'ram' else 'torpedoed'} and sunk by {attacker.name}"
        if attacker and (len(self._parties) - len(self._clash.camps.get(party.camp, ())) > 1 or not self._events):
            return f"was sunk by {attacker.name}"
        ways = (words for start, words in SINKINGS.items() if last and not attacker and last.cause.startswith(start))
        return next(ways, self._one_of("sank", "went down"))

    def _losses(self) -> Iterator[str]:
        lost = [party for party in self._clash.parties if party.ending in ("sunk", "taken", "silenced", "saved")]
        lost.sort(key=self._last_turn)
        if len(lost) <= MOST_LOSSES:
            yield from (f"{party.name} {self._fate(party, len(lost))}." for party in lost if party.id != self._finished)
            return
        if (first := self._last_turn(lost[0])) < (last := self._last_turn(lost[-1])):
            yield (
                f"{lost[0].name} was the first to be beaten, in the {ordinal(first)} turn,"
                f" and {lost[-1].name} the last, in the {ordinal(last)}."
            )
        for side in dict.fromkeys(party.side for party in self._clash.parties):
            parties = [party for party in self._clash.parties if party.side == side]
            endings = Counter(party.ending for party in parties)
            tolls = [f"{number(endings[end])} {end}" for end in ("sunk", "taken", "silenced") if endings[end]]
            toll = f"had {listed(tolls)}" if tolls else "lost none"
            yield f"Of {several(len(parties), 'ship')}, {self._camp(side)} {toll}."

    def _fate(self, party: Party, losses: int) -> str:
        when, left = self._when_lost(party), self._hull(party, party.after)
        remains = f" with {left} of her {self._hull(party, {})} hull left" if losses < 3 else ""
        is_second = self._finished and self._parties[self._finished].ending == "sunk"
        return {
            "sunk": f"{self._sinking(party)}{when or (' too' if is_second else '')}",
            "taken": f"struck her colours{when}{remains}, and was taken",
            "silenced": f"was silenced{when}",
            "saved": "struck, but the enemy could not take her",
        }[party.ending]

    def _lost(self, party: Party) -> int:
        return self._hull(party, party.before) - self._hull(party, party.after)

    def _is_critical(self, party: Party) -> bool:
        return self._lost(party) > 0 and self._hull(party, party.after) <= self._rules.critical_point(party.card)

    def _is_only_hulled(self, party: Party) -> bool:
        is_plain = bool(self._events) and party.id != self._hull_told and not self._is_critical(party)
        return is_plain and all(line.entry.part == HULL for line in party.lines if line.effect)

    def _costs(self) -> Iterator[str]:
        afloat = [party for party in self._clash.parties if party.ending not in ("sunk", "taken", "silenced")]
        hurt = [party for party in afloat if any(line.effect < 0 for line in party.lines)]
        hurt.sort(key=lambda party: -self._lost(party) / self._hull(party, {}))
        crippled = [party for party in hurt if self._is_critical(party)]
        if len(crippled) > 2:
            yield f"{a_few([party.name for party in crippled], MOST_NAMED)} were left {self._rules.critical_word}."
            hurt, afloat = ([party for party in group if not self._is_critical(party)] for group in (hurt, afloat))
        grazed = [party for party in hurt[:MOST_NAMED] if self._is_only_hulled(party)]
        grazed = grazed if len(grazed) > 1 else []
        yield from (self._cost(party) for party in hurt[:MOST_NAMED] if party not in grazed)
        if grazed:
            first, *next_hurt = grazed
            more = (f"{party.name} {self._lost(party)}" for party in next_hurt)
            yield f"{listed([f'{first.name} lost {self._lost(first)} hull', *more])}."
        if rest := hurt[MOST_NAMED:]:
            others = self._force(rest) if len(rest) < 3 else several(len(rest), "other ship").capitalize()
            yield f"{others} had lighter hurts."
        spared = [party for party in afloat if party not in hurt]
        if len(self._parties) == 2 and len(spared) == len(afloat) == 1 and self._events:
            yield f"{spared[0].name} {self._one_of('was not touched', 'had not a scratch', 'took no harm')}."

    def _cost(self, party: Party) -> str:
        left, lost = self._hull(party, party.after), self._lost(party)
        wounds = phrases.by_part((line.entry.part, line.effect) for line in party.lines if line.effect < 0)
        injuries = self._injuries(party, wounds)
        state = f" {self._rules.critical_word}" if self._is_critical(party) else ""
        if self._hull_told == party.id:
            marks = [f"{left} of her {self._hull(party, {})} hull", *injuries]
            return f"{party.name} was left{state and f'{state},'} with {a_few(marks, 4, WOUND)}."
        gone: list[str] = []
        if self._rules.template:
            wounds.pop(HULL, None)
            parts = self._rules.parts(party.card)
            gone, injuries = track_words.losses(wounds, parts, party.after), track_words.rises(wounds, parts)
        marks_told = f"{',' if state else ''} with {a_few(injuries, 4, WOUND)}" if injuries else ""
        left_her = f"was left{state}{marks_told}" if state or injuries else ""
        # A result from the table has no blows to tell of, so it is here that it says who did the harm.
        attackers = {line.entry.attacker for line in party.lines if line.entry.part == HULL and line.effect < 0}
        by = [one for one in self._clash.parties if one.id in attackers and not self._events and len(self._parties) > 2]
        hull = f"lost {lost} hull{f' to {self._force(by)}' if by else ''}" if lost else ""
        if gone and hull:
            first = ", and ".join(filter(None, [hull, left_her]))
            return f"{party.name} {first}. She also lost {a_few(gone, 5, 'other thing')}."
        harm = f"lost {a_few(gone, 5, 'other thing')}" if gone else hull
        return f"{party.name} {', and '.join(filter(None, [harm, left_her])) or 'took no harm'}."

    def _is_a_transport(self, party: Party) -> bool:
        return (ship := self._view.known(party.id)) is not None and ship.role == "transport"

    def _departures(self) -> Iterator[str]:
        for camp in self._clash.camps.values():
            gone = [party for party in camp if party.ending == "left"]
            # A transport that stands off while her escort fights is no news.
            if gone and not (len(gone) < len(camp) and all(map(self._is_a_transport, gone))):
                ran = any(party.action and party.action.ran == "she" for party in gone)
                verb = self._one_of("got away", "broke clear", "slipped away") if ran else "drew off"
                is_the_end = self._events and all(party.ending != "stayed" for party in camp)
                turns = self._events[-1].turn if is_the_end else 0
                after = f" after {several(turns, 'turn')}" if turns > 1 else " at once" if turns else ""
                yield f"{self._force(gone)} {verb}{after}."

    def _verdict(self) -> Iterator[str]:
        if not (battle := self._battle):
            return
        winner = battle.winner and self._camp(battle.winner)
        if battle.overruled:
            yield f"The umpire later ruled {f'that the day went to {winner}' if winner else 'it a draw'}."
        elif battle.mission is not None:
            is_done = battle.winner == self._view.chart_rules.missions[battle.mission].side
            done = "The mission was done.", "The orders had been carried out.", "The mission had succeeded."
            yield self._one_of(*done if is_done else ("The mission had failed.", "The mission had come to nothing."))
        elif winner and self._is_dear(battle.winner):
            yield f"By the terms of the battle, the day went to {winner} all the same."
        elif winner and not self._is_plain(battle.winner):
            yield self._one_of(f"The day went to {winner}.", f"It counted as a victory for {winner}.")
        elif not winner:
            yield self._one_of("Neither side could claim the day.", "It counted as a draw.")

    def _is_dear(self, winner: str | None) -> bool:
        """The winners lost more ships than the losers."""
        lost = Counter(party.camp == winner for party in self._clash.parties if party.ending in ("sunk", "taken"))
        return lost[True] > lost[False]

    def _is_plain(self, winner: str | None) -> bool:
        """The winners had run and got away, or nothing is left of the losers."""
        winners = [party for party in self._clash.parties if party.camp == winner]
        losers = [party for party in self._clash.parties if party.camp != winner]
        got_away = all(party.action and (party.action.ran, party.ending) == ("she", "left") for party in winners)
        return got_away or all(party.ending in ("sunk", "taken", "silenced") for party in losers)
