"""Rolling one salvo, in any edition."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from campaign.core.dice import Roll
from campaign.rules.games.ironclad.cards.card import RIFLE_PENETRATION
from campaign.rules.games.ironclad.model.editions import Edition

Roller = Callable[[int, str, int], list[int]]
"""Rolls so many dice, for a purpose, in a wave."""

BLOW = (0, 0, 0, 0, 1, 1, 2)
"""What each face scores as a first-draft die, a ram die or a mine die."""


class Salvo(NamedTuple):
    """Dice that are rolled together at one target."""

    edition: Edition
    dice: int
    penetration: int
    armour: int
    range: int
    high: bool = False
    """It is aimed at rigging and funnel, and does 1 less to her hull."""
    raking: bool = False
    steady: bool = False

    @property
    def modifier(self) -> int:
        return self.penetration - self.armour + self.edition.range_modifier[self.range - 1] + self.raking

    @property
    def need(self) -> int:
        """The lowest face of the first roll that achieves anything."""
        if self.edition.to_hit:
            return self.edition.to_hit[self.range - 1]
        if self.edition.pooled:
            return 4 - self.raking
        return next(face for face in range(1, 7) if self.edition.damage(face, self.modifier))


def pooled_hits(face: int, added: int = 0) -> int:
    return BLOW[min(6, face + added)]


def salvo_of(edition: Edition, guns: Sequence[tuple[int, int]], plate: int, chain: int, distance: int) -> Salvo:
    """From one (dice, penetration), or from several in the first draft, where a rifle adds a die and defeats chain."""
    best = max(penetration for _, penetration in guns)
    dice = sum(dice for dice, _ in guns) + (edition.pooled and best >= RIFLE_PENETRATION)
    return Salvo(edition, dice, best, max(plate, chain) if best == 1 else plate, distance)


def fire(salvo: Salvo, roll: Roller) -> tuple[int, tuple[Roll, ...]]:
    """The damage done, and every die that was rolled. The dice to hit come first, as they finally lay."""
    first = tuple(roll(salvo.dice, "to hit", 0))
    if not (salvo.steady and 1 in first):
        return _resolve(salvo, first, roll)
    again = tuple(roll(first.count(1), "for her 1s, with steady aim", 0))
    damage, (to_hit, *later) = _resolve(salvo, tuple(face for face in first if face != 1) + again, roll)
    return damage, (to_hit, Roll("steady aim", again), *later)


def _resolve(salvo: Salvo, first: tuple[int, ...], roll: Roller) -> tuple[int, tuple[Roll, ...]]:
    edition, need = salvo.edition, salvo.need
    extra = _extra_dice(first, roll) if 6 in first and not edition.revised else ()
    if edition.pooled:
        hits = sum([pooled_hits(face, salvo.raking) for face in first + extra])
        to_hit = Roll("to hit", first, extra, need, 1 if salvo.raking else None)
        return max(0, hits - salvo.armour), (to_hit, Roll("armour", (), modifier=-salvo.armour))
    if not edition.to_hit:
        modifier = salvo.modifier
        damage = sum([edition.damage(face, modifier) for face in first + extra])
        return damage, (Roll("to hit", first, extra, need, modifier),)
    to_hit = Roll("to hit", first, extra, need)
    hits = len([face for face in first + extra if face >= need])
    if not hits:
        return 0, (to_hit,)
    damage, rolls = _damage_dice(edition, hits, salvo.modifier, roll)
    return damage, (to_hit, *rolls)


def die_scores(edition: Edition, rolls: Sequence[Roll], number: int) -> list[int] | None:
    """What each die of one of an attack's rolls did, read back from the log."""
    roll = rolls[number]
    faces = roll.dice + roll.extra
    if roll.purpose == "excess":
        before = rolls[number - 1]
        excesses = [excess for face in before.dice if (excess := face + (before.modifier or 0) - 6) > 0]
        return [int(face <= excess) for face, excess in zip(faces, excesses, strict=False)]
    if roll.purpose == "to hit" and any(other.purpose == "armour" for other in rolls):
        return [pooled_hits(face, roll.modifier or 0) for face in faces]
    if roll.purpose in ("to hit", "damage") and roll.modifier is not None:
        return [edition.damage(face, roll.modifier) for face in faces]
    return [BLOW[face] for face in faces] if roll.purpose == "damage" else None


def _extra_dice(faces: Sequence[int], roll: Roller) -> tuple[int, ...]:
    extra: list[int] = []
    wave = 0
    while sixes := faces.count(6):
        wave += 1
        faces = roll(sixes, "extra, for sixes", wave)
        extra += faces
    return tuple(extra)


def _damage_dice(edition: Edition, count: int, modifier: int, roll: Roller) -> tuple[int, list[Roll]]:
    damage, wave = 0, 0
    rolls = []
    while count:
        faces = roll(count, "for damage", wave)
        damage += sum([edition.damage(face, modifier) for face in faces])
        rolls.append(Roll("damage", tuple(faces), modifier=modifier))
        if not edition.revised:
            break
        if excesses := [face + modifier - 6 for face in faces if face + modifier > 6]:
            checks = roll(len(excesses), "for the excess over 6", wave)
            damage += sum(check <= excess for check, excess in zip(checks, excesses, strict=True))
            rolls.append(Roll("excess", tuple(checks)))
        count, wave = faces.count(6), wave + 1
    return damage, rolls
