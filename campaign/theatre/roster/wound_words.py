"""Reading a wound as people write it, in a typed result or a roster."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from campaign.core.errors import Malformed
from campaign.rules.wounds import Harm

State = Literal["open", "scar", "sound"]
STATES: dict[str, State] = {
    "open": "open",
    **dict.fromkeys(("patched", "patch", "scar", "scarred"), "scar"),
    **dict.fromkeys(("mended", "repaired"), "sound"),
}
FILLERS = ("hit", "damaged", "wound", "wounded")


class NamedWound(NamedTuple):
    harm: Harm
    state: State
    rest: list[str]
    """The words that follow."""


def _phrases(harm: Harm) -> set[tuple[str, ...]]:
    """Its name, its word, its key, and each of those less its small words."""
    ways = [harm.name, harm.word, *harm.wound.also, *([] if harm.wound.key == "guns" else [harm.part])]
    split = [tuple(way.lower().split()) for way in ways]
    return {*split, *(tuple(word for word in way if word != "the") for way in split)}


def leading_wound(words: Sequence[str], harms: Iterable[Harm]) -> NamedWound | None:
    """The wound that these words begin with, such as `funnel riddled`, `rigging (scar)` or `patched rudder`."""
    bare = [word.lower().strip(".():") for word in words]
    start = 1 if bare and bare[0] in STATES else 0
    fitting = [(len(p), harm) for harm in harms for p in _phrases(harm) if tuple(bare[start : start + len(p)]) == p]
    if not fitting:
        return None
    length, harm = max(fitting, key=lambda fit: fit[0])
    state, end = STATES[bare[0]] if start else "open", start + length
    while end < len(bare) and bare[end] in FILLERS:
        end += 1
    if not start and end < len(bare) and bare[end] in STATES:
        state, end = STATES[bare[end]], end + 1
    if state == "scar" and not harm.wound.can_be_patched:
        raise Malformed(f"A ship's {harm.word} cannot be patched, so it leaves no scar.", "Give it as open, or mended.")
    return NamedWound(harm, state, list(words[end:]))
