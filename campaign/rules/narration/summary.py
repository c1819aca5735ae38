"""Many reports in a few words: a turn's fire, its movement, and the battle so far."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from campaign.rules.battle import Event
from campaign.rules.narration.reports import Narrator, Report, Weight, harm_of
from campaign.rules.narration.words import Words, joined, say, side_name, text_of

FEW = 2
"""Up to this many attacks or moves are told one by one."""
MOST_NAMED = 3
LONGEST_MOVES = 64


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
        if +harm:
            yield say("Hit by ", side_name(setup, side), ": ", _worst_hurt(narrator, harm, most), ".")
        elif harm:
            yield say("No hits by ", side_name(setup, side), ".")


def _worst_hurt(narrator: Narrator, harm: Counter[int], most: int) -> Words:
    hurt = [say(narrator.name(ship), (f" -{points}", "bad")) for ship, points in (+harm).most_common()]
    return joined(hurt if len(hurt) <= most else [*hurt[:most], say(f"{len(hurt) - most} more")])


def movement(narrator: Narrator, reports: Sequence[Report]) -> list[Words]:
    """The same moves in fewer and fewer words, for a line to take the first that fits. None if nobody moved."""
    moves = {r.ship: r for r in reports if r.weight == Weight.MOVE and r.ship is not None}
    if not moves:
        return []
    sides = {narrator.setup.ships[ship].side for ship in moves}
    whole = (
        say("Both sides move.") if len(sides) > 1 else say("The ships of ", side_name(narrator.setup, *sides), " move.")
    )
    texts = {ship: report.events[0].text for ship, report in moves.items()}
    forms = [texts, {ship: text.split(",")[0] for ship, text in texts.items()}]
    forms.append({ship: re.sub(r"^(moves|draws off|comes) ", "", text) for ship, text in forms[-1].items()})
    told = (joined((say(narrator.name(ship), f" {text}") for ship, text in form.items()), "; ", "; ") for form in forms)
    return [*(say(words, ".") for words in told if len(moves) <= 2 * FEW), whole]


def _is_a_wound(report: Report) -> bool:
    return any(roll.purpose in ("wound", "scar") for roll in report.events[0].rolls)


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
        lost = {report.ship for report in reports if report.weight == Weight.LOSS}
        wounds = [r.sentence for r in reports if r.weight == Weight.HARM and _is_a_wound(r) and r.ship not in lost]
        sentences = (
            self._blows()
            + wounds[:FEW]
            + losses(narrator, reports)
            + [r.sentence for r in reports if r.weight == Weight.END]
        )
        moves = [words for words in movement(narrator, reports) if len(text_of(words)) <= LONGEST_MOVES]
        return joined(sentences or moves[:1] or [reports[-1].sentence], " ", " ")

    @property
    def account(self) -> Words:
        """A little fuller: who hurt whom, and what came of it."""
        narrator, reports = self._narrator, self.reports
        lost = {report.ship for report in reports if report.weight == Weight.LOSS}
        hits = [report.sentence for report in reports if report.weight == Weight.HIT]
        mishaps = [r.sentence for r in reports if r.weight == Weight.HARM and r.ship not in lost]
        sentences = hits if len(hits) <= MOST_NAMED else list(fire_by_side(narrator, reports))
        return joined([*sentences, *(mishaps if len(mishaps) <= FEW else ()), *losses(narrator, reports)], " ", " ")

    def _blows(self) -> list[Words]:
        narrator = self._narrator
        blows = [report for report in self.reports if report.harm]
        if not blows:
            rest = [r.sentence for r in self.reports if r.weight in (Weight.HARM, Weight.MISS) and not _is_a_wound(r)]
            fired = any(report.is_an_attack for report in self.reports)
            return [say("No shot does any harm.")] if fired and len(rest) > 1 else rest[:FEW]
        harm = Counter[int]()
        for blow in blows:
            harm[blow.ship or 0] += blow.harm
        hurt, firers = _worst_hurt(narrator, harm, MOST_NAMED), {blow.events[0].attacker for blow in blows}
        if len(firers) == 1 and None not in firers and not any(map(harm_of, self._battle[: self._start])):
            return [say(narrator.name(*firers), " draws first blood: ", hurt, ".")]
        if len(blows) == 1:
            return [blows[0].sentence]
        rams = [blow.events[0] for blow in blows if blow.events[0].kind == "ram"]
        return [say(say(narrator.name(rams[0].attacker), " rams") if rams else "Hits", ": ", hurt, ".")]


def turns(narrator: Narrator, events: Sequence[Event]) -> list[Turn]:
    told, start = [], 0
    for _, group in groupby(events, lambda event: event.turn):
        end = start + len(list(group))
        told.append(Turn(narrator, events, start, end))
        start = end
    return told
