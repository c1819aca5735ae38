"""The names that people type: checking them, making ids of them and finding what they mean."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from typing import TypeVar

from campaign.core.errors import Ambiguous, Malformed, Unknown

T = TypeVar("T")

LONGEST_NAME = 60
LONGEST_NOTE = 4000

_PREFIX = re.compile(r"^(?:U\.?S\.?S|C\.?S\.?S|H\.?M\.?S|S\.?M\.?S|H\.?M\.?A\.?S|S\.?S)(?:\.\s*|\s+)(?=\S)", re.I)
# Letters that Unicode does not split into a plain letter and an accent.
_STROKED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def clean_text(text: str, what: str = "A note", longest: int = LONGEST_NOTE) -> str:
    """Text that is safe to draw on a terminal. It may be empty, and may have several lines."""
    text = "\n".join(text.strip().splitlines()).replace("\t", " ")
    if len(text) > longest:
        raise Malformed(f"{what} may have {longest} characters at most, and this has {len(text)}.")
    if control := _CONTROLS.search(text):
        raise Malformed(f"{what} cannot hold the control character {control[0]!a}.", "Take it out.")
    return unicodedata.normalize("NFC", text)


def clean_name(text: str, what: str = "A name") -> str:
    name = clean_text(" ".join(text.split()), what, LONGEST_NAME)
    if not name:
        raise Malformed(f"{what} cannot be blank.")
    return name


@lru_cache(maxsize=50_000)
def short_name(name: str) -> str:
    """A ship's name without USS, H.M.S. and the like."""
    return _PREFIX.sub("", name)


@lru_cache(maxsize=50_000)
def plain(name: str) -> str:
    """A name with no case, accents or full stops, for comparing."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_STROKED))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c) and c != ".").split())


def new_id(name: str, taken: Container[str] = ()) -> str:
    """A readable id. It owes nothing to row numbers, so it can key dice and gives away no secrets."""
    stem = "-".join(re.findall(r"[a-z0-9]+", plain(short_name(name)))) or "x"
    candidate, number = stem, 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def listed(words: Iterable[str], joint: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:.10g} {noun if number == 1 else plural or f'{noun}s'}"


def nearest(word: str, known: Iterable[str]) -> str:
    """A remedy for a word that is not among those known."""
    names = {plain(short_name(name)): name for name in known}
    if close := difflib.get_close_matches(plain(short_name(word[:LONGEST_NAME])), names, n=1):
        return f"Did you mean {names[close[0]]}?"
    if not names:
        return "There are none."
    shown = list(names.values())
    return f"Choose from {listed(shown, 'or')}." if len(shown) <= 12 else ""


def find(
    wanted: str,
    things: Iterable[T],
    what: str,
    name: Callable[[T], str] = str,
    key: Callable[[T], str] | None = None,
) -> T:
    """The one thing that `wanted` names. An exact name wins; failing that, a unique beginning will do.

    Things that share a name are told apart by `key`, their id, which is written `#florida-2`.
    """
    things = list(things)
    whole, short = plain(wanted), plain(short_name(wanted.strip()))
    tests: list[Callable[[T], bool]] = [
        lambda thing: key is not None and f"#{key(thing)}" == whole,
        lambda thing: name(thing) == wanted,
        lambda thing: plain(name(thing)) == whole,
        lambda thing: plain(short_name(name(thing))) == short,
        lambda thing: key is not None and key(thing) == whole,
        lambda thing: plain(name(thing)).startswith(whole) and whole != short,
        lambda thing: plain(short_name(name(thing))).startswith(short),
        lambda thing: plain(name(thing)).startswith(whole),
    ]
    for test in tests if whole else ():
        found = [thing for thing in things if test(thing)]
        if len(found) == 1:
            return found[0]
        if found:
            shown = [f"{name(thing)} (#{key(thing)})" if key else name(thing) for thing in found[:12]]
            remedy = "Type more of the name" + (", or the id with its #." if key else ".")
            raise Ambiguous(f"{wanted[:LONGEST_NAME]!r} could be {listed(shown, 'or')}.", remedy)
    raise Unknown(f"There is no {what} called {wanted[:LONGEST_NAME]!r}.", nearest(wanted, map(name, things)))
