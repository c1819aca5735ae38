"""The names that people type: checking them, making ids of them and finding what they mean."""

import difflib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import TypeVar

from campaign.core.errors import Ambiguous, Malformed, Unknown

T = TypeVar("T")

LONGEST_NAME = 60
LONGEST_NOTE = 4000

_PREFIX = re.compile(r"^(?:U\.?S\.?S|C\.?S\.?S|H\.?M\.?S|S\.?M\.?S|H\.?M\.?A\.?S|S\.?S)(?:\.\s*|\s+)(?=\S)", re.I)
_PLURAL = re.compile(
    r"(?<![asui'’])(?<!\bMar)(?<!\bWale)(?<!\bAthen)(?<!\bNaple)(?<!\bRhode)s$"
    r"|\b(?:British|French|Dutch|Spanish|Turkish|Japanese|Chinese|Portuguese)$"
)
# Letters that Unicode does not split into a plain letter and an accent.
_STROKED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
_JOINTS = str.maketrans("", "", " '-")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def clean_text(text: str, what: str = "A note", longest: int = LONGEST_NOTE) -> str:
    """Text that is safe to draw on a terminal. It may be empty, and may have several lines."""
    text = "\n".join(text.strip().splitlines()).replace("\t", " ")
    if len(text) > longest:
        raise Malformed(f"{what} may have {longest} characters at most, and this has {len(text)}.")
    if control := _CONTROLS.search(text):
        raise Malformed(f"{what} cannot hold the control character {control[0]!a}.", "Take it out.")
    return unicodedata.normalize("NFC", text)


def without_controls(text: str) -> str:
    """For text that cannot be refused. A control character shows as a mark."""
    return text if text.isprintable() else _CONTROLS.sub("\ufffd", text)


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
    if name.isascii():
        return " ".join(name.lower().replace(".", "").split())
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_STROKED))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c) and c != ".").split())


def run_together(name: str) -> str:
    """So that "foremast" is "Fore mast", and "laigle" is "L'Aigle"."""
    return plain(name).translate(_JOINTS)


def prefix_of(name: str) -> str:
    """Such as `uss`, however it was written. Blank if she has none."""
    return plain(name).removesuffix(plain(short_name(name))).strip()


def is_plural(side: str) -> bool:
    """Whether a side's name takes "win" and not "wins": Allies, Central Powers or British, but not Mars or Cyprus."""
    return bool(_PLURAL.search(side))


def agreeing(side: str, verb: str) -> str:
    """Such as "Union wins" or "Allies win", given "wins"."""
    plural = {"is": "are", "has": "have", "pushes": "push", "launches": "launch"}.get(verb, verb.removesuffix("s"))
    return f"{side} {plural if is_plural(side) else verb}"


def possessive(side: str) -> str:
    """Such as "Union's" or "Allies'"."""
    return f"{side}'" if is_plural(side) and side.endswith("s") else f"{side}'s"


def id_stem(name: str) -> str:
    """The letters and digits of a name, in whatever script."""
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain(short_name(name)))
    return unicodedata.normalize("NFC", "-".join(spaced.split())) or "x"


def ids_for(name: str) -> Iterator[str]:
    """Readable ids, the best first. They owe nothing to row numbers, so they can key dice and give away no secrets."""
    yield (stem := id_stem(name))
    yield from (f"{stem}-{number}" for number in count(2))


def new_id(name: str, taken: Container[str] = ()) -> str:
    return next(candidate for candidate in ids_for(name) if candidate not in taken)


def told_apart(ships: Sequence[tuple[str, str]]) -> list[str]:
    """From each ship's name and side: her short name or, among namesakes, the least that tells her from them."""
    labels = [short_name(name) for name, _ in ships]
    if len(set(map(plain, labels))) == len(labels):
        return labels
    longer_forms = ([name for name, _ in ships], [f"{name} ({side})" for name, side in ships])
    for longer in longer_forms:
        forms: defaultdict[str, set[str]] = defaultdict(set)
        for label, form in zip(labels, longer, strict=True):
            forms[plain(label)].add(plain(form))
        labels = [form if len(forms[plain(label)]) > 1 else label for label, form in zip(labels, longer, strict=True)]
    totals, seen = Counter(map(plain, labels)), Counter[str]()
    for index, label in enumerate(labels):
        if totals[plain(label)] > 1:
            seen[plain(label)] += 1
            labels[index] = f"{label} ({seen[plain(label)]})"
    return labels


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


def fitting(wanted: str, things: Sequence[T], name: Callable[[T], str], key: Callable[[T], str] | None) -> list[T]:
    """Those that `wanted` names best. An exact name wins; failing that, a beginning or a word will do."""
    whole, short = plain(wanted), plain(short_name(wanted.strip()))
    joined = run_together(short)
    tests: list[Callable[[T], bool]] = [
        lambda thing: key is not None and plain(f"#{key(thing)}") == whole,
        lambda thing: name(thing) == wanted,
        lambda thing: plain(name(thing)) == whole,
        lambda thing: plain(short_name(name(thing))) == short,
        lambda thing: key is not None and key(thing) == whole,
        lambda thing: plain(name(thing)).startswith(whole) and whole != short,
        lambda thing: plain(short_name(name(thing))).startswith(short),
        lambda thing: plain(name(thing)).startswith(whole),
        lambda thing: f" {whole} " in f" {plain(short_name(name(thing)))} ",
        lambda thing: len(whole) > 2 and f" {whole}" in plain(short_name(name(thing))),
        lambda thing: len(whole) > 2 and any(joint + whole in plain(name(thing)) for joint in "'-"),
        lambda thing: joined.isalpha() and run_together(short_name(name(thing))) == joined,
    ]
    return next(filter(None, (list(filter(test, things)) for test in tests if whole)), [])


def find(
    wanted: str,
    things: Iterable[T],
    what: str,
    name: Callable[[T], str] = str,
    key: Callable[[T], str] | None = None,
) -> T:
    """The one thing that `wanted` names best.

    Things that share a name are told apart by `key`, their id, which is written `#florida-2`.
    """
    found = fitting(wanted, things := list(things), name, key)
    if len(found) == 1:
        return found[0]
    if found:
        shown = [f"{name(thing)} (#{key(thing)})" if key else name(thing) for thing in found[:12]]
        remedy = "Type more of the name" + (", or the id with its #." if key else ".")
        raise Ambiguous(f"{wanted[:LONGEST_NAME]!r} could be {listed(shown, 'or')}.", remedy)
    raise Unknown(f"There is no {what} called {wanted[:LONGEST_NAME]!r}.", nearest(wanted, map(name, things)))
