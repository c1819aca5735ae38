"""Many reports in a few words: a turn's fire, its movement, and the battle so far."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from campaign.rules.battle import Event
from campaign.rules.narration.reports import Narrator, Report, Weight, harm_of, is_a_wound
from campaign.rules.narration.words import Words, joined, say, side_name, text_of

FEW = 2
"""Up to this many attacks or moves are told one by one."""
MOST_NAMED = 3
LONGEST_MOVES = 48


def losses(narrator: Narrator, reports: Sequence[Report]) -> list[Words]:
    """Every ship that was lost, left or reached her critical point. Those with one fate share a sentence."""
    worst: dict[int | None, list[Report]] = {}
    for report in sorted((r for r in reports if r.weight in (Weight.LOSS, Weight.CRISIS)), key=lambda r: r.weight):
        if report.weight == (hers := worst.setdefault(report.ship, [report]))[0].weight and report is not hers[0]:
            hers.append(report)
    fates: dict[tuple[tuple[str, str], ...], list[int | None]] = {}
    for ship, hers in worst.items():
        fates.setdefault(tuple(report.words[1] for report in hers), []).append(ship)
    return [
        say(
            joined(map(narrator.name, ships)),
            joined(([(_plural(text) if len(ships) > 1 else text, tone)] for text, tone in fate), ",", " and"),
            ".",
        )
        for fate, ships in fates.items()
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
    if len(sides) > 1 and all(report.events[0].text.startswith("comes on") for report in moves.values()):
        whole = say("Both sides come on.")
    texts = {ship: report.events[0].text for ship, report in moves.items()}
    forms = [texts, {ship: text.split(",")[0] for ship, text in texts.items()}]
    forms.append({ship: re.sub(r"^(moves|draws off|comes on) ", "", text) for ship, text in forms[-1].items()})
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
        lost = {report.ship for report in reports if report.weight == Weight.LOSS}
        wounds = [
            r.sentence for r in reports if r.weight == Weight.HARM and is_a_wound(r.events[0]) and r.ship not in lost
        ]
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
            rest = [
                r.sentence
                for r in self.reports
                if r.weight in (Weight.HARM, Weight.MISS) and not is_a_wound(r.events[0])
            ]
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
        if rams:
            return [say(narrator.name(rams[0].attacker), " rams: ", hurt, ".")]
        both = len({narrator.setup.ships[ship].side for ship in harm}) > 1
        return [say("Blow for blow: " if both else "More damage: ", hurt, ".")]


def turns(narrator: Narrator, events: Sequence[Event]) -> list[Turn]:
    told, start = [], 0
    for _, group in groupby(events, lambda event: event.turn):
        end = start + len(list(group))
        told.append(Turn(narrator, events, start, end))
        start = end
    return told
