"""Events as sentences. Those that make one happening, such as a ship's batteries at one target, make one report."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from campaign.core.dice import Roll
from campaign.core.ledger import HULL
from campaign.core.names import listed
from campaign.rules.battle import Event
from campaign.rules.narration.dice import Reading, read_rolls, read_total
from campaign.rules.narration.words import (
    MANNERS,
    SPOTS,
    Words,
    joined,
    manners_of,
    mounting,
    say,
    ship_name,
    side_name,
    text_of,
    weapon,
)
from campaign.rules.ruleset import AnySetup, Rules, battle_rules


class Weight(IntEnum):
    """How much a report matters, the most first."""

    END = 0
    LOSS = 1
    CRISIS = 2
    HIT = 3
    HARM = 4
    MISS = 5
    ASIDE = 6
    MOVE = 7
    ROUTINE = 8


# What follows her name, for the stored words that do not read so as they stand.
PHRASES = {
    "sunk": "sinks",
    "destroyed": "is destroyed",
    "silenced": "is silenced",
    "a burning wreck": "is left a burning wreck",
    "on fire": "catches fire",
    "the fire spreads": "burns, and the fire spreads",
    "the fire burns on": "is still on fire",
    "the fire is put out": "puts out her fire",
    "engine hit": "is hit in the engine room, and slows",
    "flooding": "is flooding",
    "boiler bursts": "bursts a boiler",
    "powder explodes": "is rocked by a powder explosion",
    "topmast shot away": "loses a topmast, and slows",
    "gun dice to be lost": "has guns dismounted",
    "no guns to lose": "has no guns left to lose",
    "gun knocked out": "has a gun knocked out",
    "helm jammed for her next move": "has her helm jammed for her next move",
    "magazine blown up": "blows up",
    "magazine flooded in time": "floods a magazine just in time",
    "no critical damage": "escapes a critical hit",
    "strained by ramming": "strains her own bow",
    "fired her torpedoes": "has no torpedoes left",
    "strikes her colours": "surrenders",
    "holds on": "will not surrender",
    "no fresh wound": "takes no fresh wound",
}
_A_VERB_FIRST = re.compile(r"(is|has|only|goes|\w+[^s\W]s)\b")
_ODDS = re.compile(r" \((?:\w+ )?on (-?\d+) or less(?:; (.+))?\)")


@dataclass
class Report:
    weight: Weight
    words: Words
    """One sentence, with no full stop."""
    events: list[Event]
    harm: int = 0
    """The damage that an attack or a mishap did."""
    particulars: str = ""
    """What the sentence leaves out to be short."""

    @property
    def turn(self) -> int:
        return self.events[0].turn

    @property
    def ship(self) -> int | None:
        return self.events[0].ship

    @property
    def is_an_attack(self) -> bool:
        return is_an_attack(self.events[0])

    @property
    def sentence(self) -> Words:
        return say(self.words, ".")

    def __str__(self) -> str:
        return text_of(self.sentence)


def is_an_attack(event: Event) -> bool:
    return event.kind in ("fire", "ram") and event.attacker is not None


def is_a_wound(event: Event) -> bool:
    return any(roll.purpose in ("wound", "scar") for roll in event.rolls)


def harm_of(event: Event) -> int:
    return event.points or (-event.change if event.part == HULL else 0)


def _follows_from_earlier_dice(event: Event) -> bool:
    return bool(event.change and event.rolls) and all(roll.repeated for roll in event.rolls)


def _happening(event: Event, number: int) -> Hashable:
    """The same for events that are told as one."""
    if is_an_attack(event):
        return event.turn, event.text, event.attacker, event.ship
    return (event.turn, event.ship) if _follows_from_earlier_dice(event) else number


class Narrator:
    def __init__(self, rules: Rules, setup: AnySetup, charted: bool = True) -> None:
        self.rules, self.setup, self._charted = rules, setup, charted
        self._opening_hulls = [rules.hull(ship.card, ship.damage) for ship in setup.ships]

    def name(self, ship: int | None) -> Words:
        return [] if ship is None else ship_name(self.setup, ship)

    def hulls_after(self, events: Iterable[Event]) -> list[int]:
        hulls = list(self._opening_hulls)
        for event in events:
            if event.part == HULL and event.ship is not None:
                hulls[event.ship] += event.change
        return hulls

    def reports(self, events: Sequence[Event], earlier: Iterable[Event] = ()) -> list[Report]:
        """In the order in which things happened. `earlier` is the battle up to these events."""
        happenings: dict[Hashable, list[Event]] = {}
        for number, event in enumerate(events):
            happenings.setdefault(_happening(event, number), []).append(event)
        hulls, reports = self.hulls_after(earlier), []
        for group in happenings.values():
            if (ship := group[0].ship) is None:
                reports.append(self._of_the_sides(group[0]))
                continue
            before = hulls[ship]
            hulls[ship] += sum(event.change for event in group if event.part == HULL)
            reports.append(self._of_a_ship(group, before, hulls[ship]))
            if 0 < hulls[ship] <= self.rules.critical_point(self.setup.ships[ship].card) < before:
                crisis = Event(group[0].turn, "roll", self.rules.critical_word, ship)
                words = say(self.name(ship), (f" is {crisis.text}", "bad"))
                reports.append(Report(Weight.CRISIS, words, [crisis]))
        return reports

    def dice(self, event: Event) -> list[Reading]:
        """A die is read once, with the event that rolled it."""
        if event.kind == "initiative":
            return [read_total(roll, roll.purpose, roll.purpose) for roll in event.rolls]
        rolls = [roll for roll in event.rolls if not roll.repeated]
        readings = read_rolls(self.rules, self.setup.edition, rolls, harm_of(event))
        if readings and (odds := _ODDS.search(event.text)):
            verb, first = "Strikes" if rolls[0].purpose == "surrender" else "Founders", readings[0]
            dice = tuple(die._replace(failed=die.face > int(odds[1])) for die in first.dice)
            readings[0] = Reading(f"{verb} on {odds[1]} or less", f"{verb} up to {odds[1]}", dice, odds[2] or "")
        return readings

    def dice_together(self, report: Report) -> list[Reading]:
        """In fewer lines: the batteries of one attack share a line wherever their dice are read alike."""
        rolls = [roll for event in report.events for roll in event.rolls]
        if not report.is_an_attack or any(roll.purpose not in ("to hit", "damage") for roll in rolls):
            return [reading for event in report.events for reading in self.dice(event)]
        alike: dict[Roll, Roll] = {}
        for roll in rolls:
            kind = roll._replace(dice=(), extra=())
            before = alike.get(kind, kind)
            alike[kind] = roll._replace(dice=before.dice + roll.dice, extra=before.extra + roll.extra)
        return read_rolls(self.rules, self.setup.edition, list(alike.values()))

    def source(self, event: Event) -> str:
        """What made an attack and where it struck, such as "Half her port guns, range 2: aft". Or a wound's cost."""
        if self.rules.wounds and event.change and is_a_wound(event):
            costs = (wound.cost_in(self._charted) for wound in self.rules.wounds.wounds if wound.key == event.part)
            return next((f"From now on: {cost}" for cost in costs), "")
        if event.kind != "fire":
            return ""
        words = [f"{'Half her' if ' half' in event.battery else 'Her'} {weapon(event.battery)}"]
        words += [MANNERS[manner] for manner in manners_of(event.battery)]
        words += [f"range {event.range}"] * bool(event.range)
        return ", ".join(words) + (f": hit {SPOTS.get(event.spot, event.spot)}" if event.spot else "")

    def _of_the_sides(self, event: Event) -> Report:
        named = [n for n, side in enumerate(self.setup.sides) if event.text.startswith(f"{side.name} ")]
        side = side_name(self.setup, max(named, key=lambda n: len(self.setup.sides[n].name))) if named else []
        if event.kind == "end":
            return Report(Weight.END, say("Victory for ", side) if side else say("It is a draw"), [event])
        if event.kind == "weather":
            return Report(Weight.HARM, say((event.text, "warn")), [event])
        if event.kind == "initiative":
            words = say("The initiative goes to ", side) if side else say("The initiative is tied")
            return Report(Weight.ROUTINE, words, [event])
        if event.text.endswith(" is to move first"):
            return Report(Weight.ROUTINE, say("The first move goes to ", side), [event])
        return Report(Weight.ROUTINE, say(side, event.text.removeprefix(text_of(side))), [event])

    def _of_a_ship(self, events: list[Event], before: int, after: int) -> Report:
        event, harm = events[0], sum(map(harm_of, events))
        name = self.name(event.ship)
        if is_an_attack(event):
            return Report(Weight.HIT if harm else Weight.MISS, self._attack(events, harm, before), events, harm)
        if _follows_from_earlier_dice(event):
            words, particulars = _losses(events)
            return Report(Weight.HARM, say(name, " loses ", words), events, particulars=particulars)
        text = _ODDS.sub("", event.text)
        if text == "sunk" and event.ship is not None and self.setup.ships[event.ship].fort:
            text = "destroyed"
        phrase = _phrase(text)
        if event.kind == "move":
            leaves = text.startswith("leaves the battle")
            weight = Weight.CRISIS if leaves else Weight.ROUTINE if event.part else Weight.MOVE
            return Report(weight, say(name, (phrase, "warn" if leaves else "")), events)
        if event.kind == "fate":
            left = text.startswith("has left")
            return Report(
                Weight.CRISIS if left else Weight.LOSS, say(name, (phrase, "warn" if left else "bad")), events
            )
        harmful = bool(event.change) or text.startswith(("on fire", "gun dice", "helm", "goes aground"))
        if text == "strained by ramming" and not harm:
            phrase = " is none the worse for ramming"
        cost = say(": ", (f"{harm} hull lost", "bad")) if harm else []
        if event.spot and event.attacker is not None:
            phrase += f", {SPOTS.get(event.spot, event.spot)}"
        words = say(name, (phrase, "warn" if harmful else ""), cost)
        return Report(Weight.HARM if harmful else Weight.ASIDE, words, events, harm)

    def _damage_rolled(self, event: Event) -> int:
        rules, rolls = battle_rules(self.rules), event.rolls
        return sum(sum(rules.die_scores(rolls, n, self.setup.edition) or ()) for n in range(len(rolls)))

    def _attack(self, events: Sequence[Event], harm: int, hull: int) -> Words:
        event = events[0]
        firer, target = self.name(event.attacker), self.name(event.ship)
        verb = {"rammed": "rams", "torpedoed": "torpedoes"}.get(event.text, "hits")
        verb = "rakes" if "rake" in manners_of(event.battery) else verb
        if harm:
            spare = ", all that she had left" if harm == hull < sum(map(self._damage_rolled, events)) else ""
            return say(firer, f" {verb} ", target, " for ", (str(harm), "bad"), spare)
        landed = any(reading.score for event in events for reading in self.dice(event))
        if event.kind == "ram":
            missed = event.rolls[0].need and not landed
            return say(
                firer, " tries to ram " if missed else " rams ", target, ", and misses" if missed else " in vain"
            )
        if landed and not hull:
            return say(firer, f" {verb} ", target, ", who is already sinking")
        if landed or event.rolls[0].purpose == "attack" or event.rolls[0].modifier is not None:
            return say(firer, "'s fire does not harm ", target)
        return say(firer, "'s torpedoes miss " if verb == "torpedoes" else " misses ", target)


def _phrase(text: str) -> str:
    """What follows her name, from the stored words. Any that cannot be made a sentence follow a colon."""
    if text in PHRASES:
        return f" {PHRASES[text]}"
    if patch := re.fullmatch(r"the patch on her (.+) (holds|gives way)", text):
        return f"'s patched {patch[1]} {patch[2]}"
    if gun := re.fullmatch(r"(\S+) gun dismounted", text):
        return f" has a {mounting(gun[1])} gun dismounted"
    if re.match(r"(mined|crippled|holed) ", text):
        return f" is {text}"
    if re.fullmatch(r"\w+ (\w+ed|cut|cut up)", text):
        return f" has her {text}"
    return f" {text}" if _A_VERB_FIRST.match(text) else f": {text}"


def _losses(events: Iterable[Event]) -> tuple[Words, str]:
    lost: Counter[str] = Counter()
    for event in events:
        lost[event.part] -= event.change
    hull = [f"{lost.pop(HULL)} hull"] if HULL in lost else []
    guns = [f"{count} from her {weapon(part)}" for part, count in lost.items()]
    in_short = [f"{lost.total()} from her guns"] if len(guns) > 1 else guns
    return joined(say((loss, "bad")) for loss in hull + in_short), listed(guns) if len(guns) > 1 else ""
