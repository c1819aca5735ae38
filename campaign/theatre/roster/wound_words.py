"""Reading a wound as people write it, in a typed result or a roster."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from campaign.core.errors import Malformed
from campaign.core.names import listed, nearest
from campaign.rules.wounds import Harm
from campaign.theatre.model.standing.wounds import Carried

State = Literal["open", "scar", "sound"]
STATES: dict[str, State] = {
    "open": "open",
    **dict.fromkeys(("patched", "patch", "scar", "scarred"), "scar"),
    **dict.fromkeys(("mended", "repaired"), "sound"),
}
NOTHING = ("none", "no", "nil", "n/a", "-", "–", "—", "0")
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


def read_wounds(text: str, harms: Mapping[str, Harm]) -> tuple[Counter[str], set[str]]:
    """How many of each named one are open, and which are patched, from `funnel; port gun x2; rigging (scar)`."""
    opened, patched = Counter[str](), set[str]()
    for item in [] if text.lower().rstrip(".") in NOTHING else re.split(r"[,;/|&+]|\band\b", text, flags=re.I):
        words = re.sub(r"[(:]", r" ", item).split()
        while words:
            if not (named := leading_wound(words, harms.values())):
                known = [harm.word for harm in harms.values()]
                guess = nearest(" ".join(words), known)
                remedy = guess if guess.startswith("Did") else f"Write {listed([*known, 'none'], 'or')}."
                raise Malformed(f"{' '.join(words)[:30]!r} is no wound that she can have.", remedy)
            harm, state, words = named
            times = re.fullmatch(r"[x×-]?([0-9]{1,2})\)?", words[0].lower()) if words else None
            words = words[1:] if times else words
            opened[harm.part] += (int(times[1]) if times else 1) if state == "open" else 0
            patched |= {harm.part} if state == "scar" else set()
    return opened, patched


def write_wounds(wounds: Iterable[Carried]) -> str:
    """For a roster, whose Damage column has what is open on her card."""
    shown = (wound for wound in wounds if wound.state == "scar" or not wound.harm.wound.on_the_card)
    return "; ".join(w.name if w.state == "open" else f"{w.harm.word} patched" for w in shown) or NOTHING[0]
