"""The lines of a reply that could be orders, and how deeply each is quoted."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from campaign.core.names import plain, without_controls

FORM_BEGINS, FORM_ENDS = "== Reply form ==", "== End of form =="
LONGEST_LINE = 2000
NARROWEST = 30
"""No mail program wraps at fewer columns."""
DANGLING = ("then", "if", "met", "at", "to", "via", "for", "and", "as", "of")

Words = tuple[str, ...]

_UNSEEN = str.maketrans(dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad\ufffc") | {"：": ":", "；": ";", "，": ","})
_COLOURS = re.compile("\x1b\\[[0-9;]{0,20}m")
_QUOTES = re.compile(r"(?:>|&gt;|\s)*+")
_MARK = re.compile(r"=+ ?(reply form|end of form) ?=+", re.I)
_HEADER = re.compile(r"\W*(?:from|to|cc|sent|date|subject|re|fwd?|reply-to|von|an|gesendet|betreff)\W? ?:", re.I)
_SENDER, _SENT = (
    re.compile(r"\W*(?:from|von|de)\W? ?:", re.I),
    re.compile(r"\W*(?:sent|date|gesendet|envoyé)\W? ?:", re.I),
)
_DIVIDER = re.compile(r"[-—–]+ ?(?:original|forwarded) message ?[-—–]+|begin forwarded message:|_{20,}", re.I)
_WROTE = re.compile(r"\b(?:wrote|a écrit|schrieb[^:]{0,100}) ?:$", re.I)
_SIGNED = re.compile(r"--|—|–|(?:sent from|get outlook for) .{0,40}", re.I)


class Line(NamedTuple):
    number: int
    depth: int
    """0 is what the sender typed, 1 the mail that he answers, and so on."""
    text: str
    """Blank for one that only parts others."""
    in_form: bool = False
    is_aside: bool = False
    """It is in a signature, or before a form in what may be the rest of a dispatch."""
    has_no_end: bool = False
    """It is in a form whose last line has been cut off."""


@lru_cache(maxsize=4096)
def words(text: str) -> Words:
    """With no case, accents or punctuation, so that they can be compared."""
    return tuple(re.findall(r"[^\W_]+", re.sub(r"['‘’`´ʼ]", "", plain(re.sub(r"(?<=\w\w)\.(?=\w\w)", " ", text)))))


def has_phrase(said: Words, phrase: Words) -> bool:
    return bool(phrase) and f" {' '.join(phrase)} " in f" {' '.join(said)} "


def is_cut_short(text: str) -> bool:
    return text.endswith((",", ";")) or any(word in DANGLING for word in words(text)[-1:])


def quoted(line: Line) -> str:
    return f"Line {line.number}, “{line.text if len(line.text) <= 90 else line.text[:89] + '…'}”"


def rewritten(text: str, changes: Mapping[int, str]) -> str:
    """With other words in some lines, by their numbers. Each stays as deeply quoted."""
    lines = text.splitlines()
    for number, said in changes.items():
        quotes = _QUOTES.match(lines[number - 1])
        assert quotes
        lines[number - 1] = quotes[0] + said
    return "\n".join(lines)


def lines_of(text: str, campaign: str) -> list[Line]:
    """Without a dispatch's own text, or any mail older than the one that has the form. `campaign` is its title."""
    lines = list(_with_depths(text))
    forms = [line for line in lines if _mark(line) == "reply form"]
    depth = min((line.depth for line in forms), default=None)
    lines = _by_the_form(lines, depth, (*words(campaign), "dispatch")) if depth is not None else lines
    return list(_signed_off(lines))


def is_a_mail_heading(text: str) -> bool:
    return bool(_HEADER.match(text))


def _mark(line: Line) -> str:
    return found[1].lower() if (found := _MARK.fullmatch(line.text)) else ""


def _with_depths(text: str) -> Iterator[Line]:
    """Some programs quote with no marks, and only say that the old mail begins."""
    marked = []
    for number, raw in enumerate(_COLOURS.sub("", text).translate(_UNSEEN).splitlines(), 1):
        quotes = _QUOTES.match(raw)
        assert quotes
        said = without_controls(" ".join(raw[quotes.end() :].split()))
        marked.append(Line(number, quotes[0].replace("&gt;", ">").count(">"), said[:LONGEST_LINE]))
    begun: list[int] = []
    for place, line in enumerate(marked):
        begun = [depth for depth in begun if depth <= line.depth] if line.text else begun
        following = [other for other in marked[place + 1 : place + 5] if other.text]
        is_unmarked = bool(following) and following[0].depth == line.depth
        is_a_heading = _SENDER.match(line.text) and any(_SENT.match(other.text) for other in following)
        if is_a_heading or _DIVIDER.fullmatch(line.text) or (_WROTE.search(line.text) and is_unmarked):
            begun.append(line.depth)
        is_furniture = is_a_mail_heading(line.text) or _DIVIDER.fullmatch(line.text) or line.text.startswith("```")
        yield Line(line.number, line.depth + len(begun), "" if is_furniture else line.text)


def _by_the_form(lines: Sequence[Line], depth: int, title: Words) -> list[Line]:
    kept: list[Line] = []
    start, body, in_form = 0, None, False
    for line in [line for line in lines if line.depth <= depth]:
        mark = _mark(line) if line.depth == depth else ""
        if mark == "reply form":
            # What he has typed between the lines of a quoted dispatch is still his.
            kept[start:] = [
                one._replace(is_aside=one.depth == depth or (body is not None and place >= body))
                for place, one in enumerate(kept[start:], start)
                if one.depth < depth or body is None or place < body
            ]
            start, body = len(kept), None
        elif body is None and line.depth == depth and words(line.text)[: len(title)] == title:
            body = len(kept)
        in_form = mark == "reply form" if mark else in_form
        kept.append(line._replace(text="" if mark else line.text, in_form=in_form))
    return [*kept[:start], *(line._replace(has_no_end=in_form) for line in kept[start:])]


def _signed_off(lines: Sequence[Line]) -> Iterator[Line]:
    signed, was_in_form = None, False
    for line in lines:
        signed, was_in_form = signed if was_in_form == line.in_form else None, line.in_form
        if _SIGNED.fullmatch(line.text):
            signed, line = line.depth, line._replace(text="", in_form=False)
        elif line.text and line.depth != signed:
            signed = None
        yield line._replace(is_aside=line.is_aside or signed is not None)
