"""Dice, which are always handed to the rules: seeded, typed in from a real table, or loose."""

import re
import struct
from collections.abc import Iterable
from hashlib import shake_128
from random import Random
from typing import NamedTuple, Protocol

from campaign.core.errors import CampaignError, Malformed

MOST_TYPED_DICE = 500


class Roll(NamedTuple):
    """Dice as they fell, with what is needed to read them."""

    purpose: str
    dice: tuple[int, ...]
    extra: tuple[int, ...] = ()
    need: int = 0
    modifier: int | None = None
    repeated: bool = False
    """It is shown again beside its effect, and was first shown by an earlier event."""
    defending: bool = False
    """The target rolled it, not the attacker."""

    @property
    def faces(self) -> str:
        """Such as `6 2 (3) +1`, where the dice in brackets are extra dice."""
        words = [str(die) for die in self.dice]
        if self.extra:
            words.append(f"({' '.join(map(str, self.extra))})")
        if self.modifier is not None:
            words.append(f"{self.modifier:+d}")
        return " ".join(words)

    def __str__(self) -> str:
        need = f" on {self.need}+" if self.need else ""
        return f"{self.purpose}{need}: {self.faces}"


class Dice(Protocol):
    def roll(
        self, count: int, purpose: str, turn: int = 0, ship: str = "", battery: str = "", wave: int = 0
    ) -> list[int]:
        """Roll d6s. `purpose` completes "need 3 dice ..."; `wave` tells repeated rolls apart."""
        ...


def _seed_for(key: tuple[object, ...]) -> int:
    text = "generator" + "\x1f%s" * len(key) % key
    return int.from_bytes(shake_128(text.encode()).digest(16))


def generator(*key: object) -> Random:
    """A random generator that is the same for the same key, on any machine."""
    return Random(_seed_for(key))


class LazyGenerator(Random):
    """The same numbers as `generator`. Seeding costs more than many a decision, so it waits until one is drawn."""

    def __init__(self, *key: object) -> None:
        self._key: tuple[object, ...] | None = key

    def random(self) -> float:
        if self._key is not None:
            self._wake(self._key)
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        if self._key is not None:
            self._wake(self._key)
        return super().getrandbits(k)

    def _wake(self, key: tuple[object, ...]) -> None:
        self._key = None
        self.seed(_seed_for(key))


class SeededDice:
    """Each roll depends on what it is for and never on earlier rolls, so undo cannot change it."""

    def __init__(self, *key: object) -> None:
        self._key = "".join([f"{part!s}\x1f" for part in key])

    def roll(
        self, count: int, purpose: str, turn: int = 0, ship: str = "", battery: str = "", wave: int = 0
    ) -> list[int]:
        key = f"{self._key}{turn}\x1f{purpose}\x1f{ship}\x1f{battery}\x1f{wave}"
        digest = shake_128(key.encode()).digest(4 * count)
        if count == 1:
            return [int.from_bytes(digest) % 6 + 1]
        return [number % 6 + 1 for number in struct.unpack(f">{count}I", digest)]


class LooseDice:
    """Quick dice for the computer's play-outs, unrelated to the dice to come. A roll repeats if asked again."""

    def __init__(self, source: Random) -> None:
        self._random = source.random
        self._fallen: dict[tuple[object, ...], list[int]] = {}

    def roll(
        self, count: int, purpose: str, turn: int = 0, ship: str = "", battery: str = "", wave: int = 0
    ) -> list[int]:
        faces = self._fallen.setdefault((purpose, turn, ship, battery, wave), [])
        while len(faces) < count:
            faces.append(int(self._random() * 6) + 1)
        return faces[:count]


class NeedDice(CampaignError):
    """The typed dice ran out. Ask for more, and apply the same choice again with the longer list."""

    def __init__(self, count: int, purpose: str, ship: str, battery: str, spare: list[int]) -> None:
        super().__init__(f"Need {count_dice(count)} {purpose}.")
        self.count = count
        self.purpose = purpose
        self.ship = ship
        self.battery = battery
        self.about = ""
        """The attack that the dice are for, if whoever rolls can say."""
        self.spare = spare
        """What the seeded dice would roll, for a player who leaves this roll to the computer."""


class TypedDice:
    """Real dice, used in the order in which they were typed."""

    def __init__(self, faces: Iterable[int], spare: Dice | None = None) -> None:
        self.left = list(faces)
        self.spare = spare

    def roll(
        self, count: int, purpose: str, turn: int = 0, ship: str = "", battery: str = "", wave: int = 0
    ) -> list[int]:
        if count > len(self.left):
            spare = self.spare.roll(count, purpose, turn, ship, battery, wave) if self.spare else []
            raise NeedDice(count - len(self.left), purpose, ship, battery, spare[len(self.left) :])
        rolled, self.left = self.left[:count], self.left[count:]
        return rolled


def unasked(dice: Dice) -> Dice:
    """For a roll that nobody is asked to make, and that must leave every other die as it would have been."""
    if isinstance(dice, TypedDice) and dice.spare:
        return unasked(dice.spare)
    return dice if isinstance(dice, SeededDice) else SeededDice()


def count_dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def read_dice(text: str) -> list[int]:
    """Read `5,5,4`, `5 5 4`, `554` or `6 6 (2 3)`."""
    faces = re.sub(r"[\s,;()]", "", text)
    if wrong := re.search(r"[^1-6]", faces):
        raise Malformed(f"{wrong[0]!r} is not a face of a die.", "Type numbers from 1 to 6, such as 5,5,4.")
    if len(faces) > MOST_TYPED_DICE:
        raise Malformed(f"That is {len(faces)} dice, and the limit is {MOST_TYPED_DICE}.")
    return [int(face) for face in faces]
