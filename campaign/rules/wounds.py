"""Wounds: lasting harms that are named, that cost a ship something, and that she may patch or mend.

A rule set gives its own as data. An open wound is a key of her damage, like any part of her card.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from campaign.core.ledger import WOUND, Damage, EntryKind, Part, Place
from campaign.core.modifiers import WITHOUT_A_CHART, Effects, describe

OPTION = "wounds"
Rig = Literal["steam", "sail", "both"]


@dataclass(frozen=True, eq=False)
class Wound:
    key: str
    """Its name in a ledger. For one that is on her card, the kind of part that it is damage to."""
    name: str
    word: str
    """What it is called in odds, typed results and rosters."""
    effects: Effects = field(default_factory=dict)
    also: tuple[str, ...] = ()
    """Other ways in which people write it."""
    on_the_card: bool = False
    felt: str = ""
    """What it does besides its effects, in words."""
    can_be_patched: bool = False
    made_up_in_port: bool = False
    """Any port puts it right at once."""
    endangers_captain: bool = False
    spills_coal: bool = False
    """She loses half her coal when it opens."""
    weight: float = 0.15
    """The share of her worth that it takes, as an admiral judges it."""
    rigs: tuple[Rig, ...] = ("steam", "sail", "both")
    """The ships that can take it."""
    spots: tuple[Place, ...] = ()
    """Only a hit in one of these places can give it."""

    @property
    def cost(self) -> str:
        return "; ".join(filter(None, ["coal halved" * self.spills_coal, self.felt, describe(self.effects)]))

    def cost_in(self, charted: bool) -> str:
        """An open campaign has no coal, leaks or chases for it to tell in."""
        if charted or not self.cost:
            return self.cost
        effects = {effect: value for effect, value in self.effects.items() if effect in WITHOUT_A_CHART}
        return "; ".join(filter(None, [self.felt, describe(effects)])) or "no effect without a chart"

    def suits(self, rig: Rig, spot: Place | None) -> bool:
        return rig in self.rigs and (not self.spots or spot in self.spots)


class Harm(NamedTuple):
    """A wound on one ship."""

    part: str
    """The key of her damage."""
    wound: Wound

    @property
    def name(self) -> str:
        """Such as "funnel riddled" or "port gun dismounted"."""
        return self.wound.name.format(part=self.part)

    @property
    def word(self) -> str:
        return self.wound.word.format(part=self.part)

    @property
    def kind(self) -> EntryKind:
        """That of the entries about it."""
        return "part" if self.wound.on_the_card else WOUND


@dataclass(frozen=True)
class WoundRules:
    table: tuple[tuple[Wound, ...], ...]
    """For each face of the die, its wounds. She takes the first that suits her."""
    dealt_from: int = 2
    """The damage at which an attack rolls for one."""
    reopens_on: int = 2
    """The highest face on which a scar opens again."""
    patch_turns: int = 1
    mend_turns: int = 2
    prize_gun_on: int = 6
    can_aim_high: bool = True
    """A chaser may give up some damage to be sure of laming her quarry."""

    @cached_property
    def wounds(self) -> list[Wound]:
        return [wound for row in self.table for wound in row]

    def scar_risk(self, charted: bool) -> str:
        return f"reopens on 1-{self.reopens_on} {'in a gale or ' * charted}if wounded"

    def harms(self, parts: Sequence[Part]) -> dict[str, Harm]:
        """Every wound that a ship with these parts could carry, by the key of her damage."""
        return {
            name: Harm(name, wound)
            for wound in self.wounds
            for name in ([p.name for p in parts if p.kind == wound.key] if wound.on_the_card else [wound.key])
        }

    def carried(self, parts: Sequence[Part], damage: Damage) -> list[Harm]:
        """Those of her `harms` that she has."""
        hurt = [part for part in parts if part.name in damage]
        return [
            Harm(name, wound)
            for wound in self.wounds
            if wound.on_the_card or wound.key in damage
            for name in ([p.name for p in hurt if p.kind == wound.key] if wound.on_the_card else [wound.key])
        ]

    def open_in(self, damage: Damage) -> list[Wound]:
        """Those that her card does not show. The rule set itself sees to the others."""
        return [wound for wound in self.wounds if not wound.on_the_card and wound.key in damage] if damage else []

    def rolled(self, face: int, rig: Rig, spot: Place | None) -> Iterator[Wound]:
        """The wound on this face, and then each to which it passes if she has it already."""
        for row in (*self.table[face - 1 :], *self.table[: face - 1]):
            yield from [wound for wound in row if wound.suits(rig, spot)][:1]


def plain_harm(part: Part) -> Harm:
    """Damage to a part for which the rules name no wound."""
    if part.column:
        word = part.spoken.replace("{", "{{").replace("}", "}}")
        name = word + {"": " hit", "stores": " used", "count": ""}[part.nature]
        return Harm(part.name, Wound(part.kind, name, word, on_the_card=True))
    return Harm(part.name, Wound(part.kind, "{part} damaged", "{part}", on_the_card=True))
