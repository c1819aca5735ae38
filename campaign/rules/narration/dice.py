"""Reading a roll: what it was for, which dice counted, and what they came to."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.core.dice import Roll
from campaign.core.names import counted
from campaign.rules.ruleset import Rules, battle_rules

# For each purpose, what it is called where there is room, and where there is little.
LABELS = {
    "to hit": ("To hit", "Needs"),
    "steady aim": ("With steady aim, her 1s became", "1s became"),
    "gun hit": ("To hit a gun", "Gun, on"),
    "refloat": ("To float off", "Needs"),
    "mines": ("To meet a mine", "Mine on"),
    "magazine": ("To blow up", "Blast on"),
    "damage": ("Damage", "Damage"),
    "effect": ("Damage", "Damage"),
    "excess": ("For each total over 6", "Over 6"),
    "gunnery": ("On the gunnery table", "Gunnery"),
    "critical": ("Critical hit", "Critical"),
    "fire": ("The fire aboard", "Fire"),
    "wound": ("For a wound", "Wound"),
    "scar": ("For her patch", "Patch"),
    "fate": ("Sinks or burns", "Fate"),
}
LONGEST_SUM = 4


class Die(NamedTuple):
    face: int
    failed: bool = False
    extra: bool = False
    """A six earned it."""

    def __str__(self) -> str:
        return ("+" if self.extra else "") + (f"({self.face})" if self.failed else f"[{self.face}]")


class Reading(NamedTuple):
    label: str
    short_label: str
    dice: tuple[Die, ...]
    result: str = ""
    score: int = 0
    """The hits or the damage that the dice made."""

    def __str__(self) -> str:
        return " ".join(filter(None, (f"{self.label}:", *map(str, self.dice), self.result)))


def read_rolls(rules: Rules, edition: str, rolls: Sequence[Roll], harm: int = 0) -> list[Reading]:
    """The dice of one event or ledger entry, which did `harm` points of damage."""
    readings = []
    for number, roll in enumerate(rolls):
        if roll.purpose == "armour":
            readings += [Reading("Less her armour", "Armour", (), str(roll.modifier))] if roll.modifier else []
        elif not roll.dice:
            continue
        elif (scores := battle_rules(rules).die_scores(rolls, number, edition)) is not None:
            readings.append(_scored(roll, scores))
        elif roll.need:
            readings.append(_against_a_number(roll))
        elif roll.purpose == "gunnery":
            readings.append(_on_the_table(roll, rolls[number + 1 :], harm))
        else:
            lost = roll.purpose in ("attack", "defence") and roll.defending == bool(harm)
            readings.append(read_total(roll, *_labels(roll), failed=lost))
    return readings


def read_total(roll: Roll, label: str, short_label: str, failed: bool = False) -> Reading:
    added = roll.modifier or 0
    total = f"{'+' if added > 0 else '-'} {abs(added)} = {sum(roll.dice) + added}" if added else ""
    return Reading(label, short_label, _dice(roll, [failed] * len(roll.dice + roll.extra)), total)


def _labels(roll: Roll) -> tuple[str, str]:
    return LABELS.get(roll.purpose, (roll.purpose.capitalize(),) * 2)


def _dice(roll: Roll, failed: Sequence[bool]) -> tuple[Die, ...]:
    return tuple(Die(face, failed[n], n >= len(roll.dice)) for n, face in enumerate(roll.dice + roll.extra))


def _against_a_number(roll: Roll) -> Reading:
    (label, short_label), failed = _labels(roll), [face < roll.need for face in roll.dice + roll.extra]
    hits = failed.count(False)
    result = "" if roll.purpose != "to hit" else counted(hits, "hit") if hits else "miss"
    needed = "a 6" if roll.need == 6 else f"{roll.need} or more"
    return Reading(f"{label}, {needed}", f"{short_label} {roll.need}", _dice(roll, failed), result, hits)


def _scored(roll: Roll, scores: Sequence[int]) -> Reading:
    label, short_label = LABELS["damage"] if roll.purpose == "to hit" else _labels(roll)
    if roll.modifier:
        label, short_label = f"{label}, {roll.modifier:+d} a die", f"{short_label} {roll.modifier:+d}"
    terms = [str(score) for score in scores if score]
    result = f"does {sum(scores)}" + (f" ({' + '.join(terms)})" if 1 < len(terms) <= LONGEST_SUM else "")
    dice = _dice(roll, [not score for score in scores])
    return Reading(label, short_label, dice, result if terms else "nothing", sum(scores))


def _on_the_table(roll: Roll, later: Sequence[Roll], harm: int) -> Reading:
    hits = len(later[0].dice) if later else harm
    return Reading(*_labels(roll), _dice(roll, [not hits]), counted(hits, "hit") if hits else "miss", hits)
