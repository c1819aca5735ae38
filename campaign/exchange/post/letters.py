"""Where a letter ends. What follows it may be for the umpire alone, so a line is sent only if it looks wrapped."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from campaign.exchange.post.lines import NARROWEST, Line, is_cut_short, quoted, words

USUAL_WRAP = range(60, 81)
"""The columns at which mail programs wrap."""
RAGGED = 0.85
"""A line is full if the next word would take it past this share of the widest."""

_POSTSCRIPT = re.compile(r"\b(?:p\.? ?)+s\b|\bn\.?b\b|\bfor you(?:r eyes)? (?:only|alone)\b|^\W*(?:umpire|btw)\b", re.I)
_SIGN_OFF = re.compile(
    r"(?:(?:(?:kind|best|warm|many|all the) )?(?:cheers|regards|wishes|best|yours|thanks|thank you|ta|love|bye)"
    r"(?: sincerely| faithfully| ever)?(?:[,.!]+ ?[\w .]{0,20}| (?-i:[A-Z])\w*\.?)?|\w+ x+|[-–—~] ?\w+)",
    re.I,
)
_ADDRESSED = re.compile(r"\w+(?:[,:]| [-–—]) ")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)]*$")


class Extent(NamedTuple):
    more: list[Line]
    """After its first."""
    doubts: list[str]


def _length(line: Line) -> int:
    return len(line.text) + 2 * line.depth


def widest(lines: Sequence[Line], depth: int) -> int:
    """Of those that could have been wrapped, as a long link cannot."""
    return max((_length(line) for line in lines if line.depth == depth and " " in line.text), default=0)


def _is_a_fresh_sentence(last: str, text: str) -> bool:
    """A capital shows one only if he does not give every word a capital."""
    has_a_capital = text[0].isupper() and any(word[0].islower() for word in last.split())
    return bool(_SENTENCE_END.search(last)) or (has_a_capital and not is_cut_short(last))


def extent(first: Line, following: Sequence[Line], width: int) -> Extent:
    """`following` runs up to the next order, and `width` is that of the mail's widest line."""
    more, doubts, text = list[Line](), [], first.text.partition(":")[2].strip()
    if _POSTSCRIPT.search(text):
        doubts.append("it has a PS or an aside in it, which will be sent too")
    for line in following:
        last = more[-1] if more else first
        if not line.text or _SIGN_OFF.fullmatch(line.text) or _POSTSCRIPT.search(line.text):
            break
        reach = _length(last) + 1 + len(line.text.split()[0])
        is_full = reach > max(NARROWEST, RAGGED * width)
        if not text:
            # Under the last line of a form that has lost its end, he is writing to the umpire.
            goes_on = not first.has_no_end and (line.in_form or len(words(line.text)) > 1)
        elif _is_a_fresh_sentence(last.text, line.text):
            is_wrapped = bool(more) or (reach > USUAL_WRAP.start and _length(last) < USUAL_WRAP.stop)
            goes_on = is_full and is_wrapped and not _ADDRESSED.match(line.text)
        else:
            goes_on = is_full or is_cut_short(last.text) or (text[0].isupper() and line.text[0].islower())
        if not goes_on:
            break
        if not (is_full and line.text[0].islower() and _length(last) < USUAL_WRAP.stop):
            doubts.append(f"{quoted(line)} WILL be sent as part of it")
        more.append(line)
        text = text or line.text
    rest = following[len(more) :]
    left = next((line for line in rest if line.text), None)
    if text and left and (left is rest[0] or left.in_form) and not _SIGN_OFF.fullmatch(left.text):
        doubts.append(f"it ends before {quoted(left)}, which will NOT be sent")
    return Extent(more, doubts)
