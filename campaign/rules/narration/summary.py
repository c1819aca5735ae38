"""Many reports in a few words: a turn's fire, its movement, and the battle so far."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from campaign.rules.battle import Event
from campaign.rules.narration.reports import Narrator, Report, Weight, harm_of, is_an_attack
from campaign.rules.narration.words import Words, joined, say, side_name, text_of

FEW = 2
"""Up to this many attacks or moves are told one by one."""
MOST_NAMED = 3


def losses(narrator: Narrator, reports: Sequence[Report]) -> list[Words]:
    """Every ship that was lost, left or reached her critical point. Those with one fate share a sentence."""
    lost = {report.ship for report in reports if report.weight == Weight.LOSS}
    fates: dict[str, list[Report]] = {}
    for report in sorted(reports, key=lambda report: report.weight):
        if report.weight == Weight.LOSS or (report.weight == Weight.CRISIS and report.ship not in lost):
            fates.setdefault(text_of(report.words[1:]), []).append(report)
    return [
        say(joined(narrator.name(report.ship) for report in alike), (_plural(fate), alike[0].words[1][1]), ".")
        if len(alike) > 1
        else alike[0].sentence
        for fate, alike in fates.items()
    ]


def _plural(phrase: str) -> str:
    verb, _, rest = phrase.strip().partition(" ")
    verb = {"is": "are", "has": "have"}.get(verb, verb.removesuffix("s"))
    return f" {verb} {rest.replace('her ', 'their ').replace('a burning wreck', 'burning wrecks')}".rstrip()


def fire_by_side(narrator: Narrator, reports: Sequence[Report], most: int = MOST_NAMED) -> Iterator[Words]:
    """A sentence for each side that attacked, which names the ships that it hurt most."""
    setup = narrator.setup
    for side in (0, 1):
        harm: Counter[int] = Counter()
        for report in reports:
            if report.is_an_attack and report.ship is not None and setup.ships[report.ship].side != side:
                harm[report.ship] += report.harm
        hurt = [say(narrator.name(ship), (f" -{points}", "bad")) for ship, points in (+harm).most_common()]
        if hurt:
            named = hurt if len(hurt) <= most else [*hurt[:most], say(f"{len(hurt) - most} more")]
            yield say("Hit by ", side_name(setup, side), ": ", joined(named), ".")
        elif harm:
            yield say("No hits by ", side_name(setup, side), ".")


def movement(narrator: Narrator, reports: Sequence[Report]) -> list[Words]:
    """The same moves in fewer and fewer words, for a line to take the first that fits. None if nobody moved."""
    moves = {r.ship: r for r in reports if r.weight == Weight.MOVE and r.ship is not None}
    if not moves:
        return []
    sides = {narrator.setup.ships[ship].side for ship in moves}
    whole = say("Both sides move.") if len(sides) > 1 else say("A move by ", side_name(narrator.setup, *sides), ".")
    texts = {ship: report.events[0].text for ship, report in moves.items()}
    forms = [texts, {ship: text.split(",")[0] for ship, text in texts.items()}]
    forms.append({ship: re.sub(r"^(moves|comes on|draws off) ", "", text) for ship, text in forms[-1].items()})
    told = (joined((say(narrator.name(ship), f" {text}") for ship, text in form.items()), "; ", "; ") for form in forms)
    return [*(say(words, ".") for words in told if len(moves) <= 2 * FEW), whole]


class Turn:
    """One turn of a battle, told only when it is asked for."""

    def __init__(self, narrator: Narrator, battle: Sequence[Event], start: int, end: int) -> None:
        self._narrator, self._battle, self._start = narrator, battle, start
        self.events, self.number = battle[start:end], battle[start].turn

    @cached_property
    def reports(self) -> list[Report]:
        return self._narrator.reports(self.events, self._battle[: self._start])

    @cached_property
    def gist(self) -> Words:
        """What it will be remembered for, in a line or two."""
        narrator, reports = self._narrator, self.reports
        sentences = self._fire([report for report in reports if report.is_an_attack])
        mishaps = [r for r in reports if r.weight == Weight.HARM and not any(x.repeated for x in r.events[0].rolls)]
        sentences += [report.sentence for report in mishaps if len(mishaps) <= FEW]
        sentences += losses(narrator, reports) + [report.sentence for report in reports if report.weight == Weight.END]
        return joined(sentences or movement(narrator, reports)[-2:][:1] or [reports[-1].sentence], " ", " ")

    def _fire(self, attacks: Sequence[Report]) -> list[Words]:
        narrator, hits = self._narrator, [attack for attack in attacks if attack.harm]
        if len(hits) > FEW:
            return list(fire_by_side(narrator, attacks, FEW))
        if not hits:
            return [a.sentence for a in attacks] if len(attacks) < FEW else [say("Shots are fired, and none tells.")]
        sentences = [hit.sentence for hit in hits]
        if len(hits) == 1 and not any(is_an_attack(e) and harm_of(e) for e in self._battle[: self._start]):
            firer, target = narrator.name(hits[0].events[0].attacker), narrator.name(hits[0].ship)
            return [say(firer, " draws first blood: ", target, (f" -{hits[0].harm}", "bad"), ".")]
        return sentences


def turns(narrator: Narrator, events: Sequence[Event]) -> list[Turn]:
    told, start = [], 0
    for _, group in groupby(events, lambda event: event.turn):
        end = start + len(list(group))
        told.append(Turn(narrator, events, start, end))
        start = end
    return told
