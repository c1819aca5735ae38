"""Finding a club's own tracks in a typed result. They may be called anything, even `left` or `by`."""

import re
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from campaign.core.errors import Ambiguous, CampaignError, Malformed, Unknown
from campaign.core.ledger import HULL
from campaign.core.names import find
from campaign.rules.cards.template import CardTemplate, ClubColumn

AMOUNT = re.compile(r"([-+]|=-?)([0-9]{1,9})")
OTHER_NAMES = {"stbd": "starboard", "hp": HULL, "ammo": "ammunition"}
LONGEST_TITLE, LONGEST_PHRASE = 8, 20
"""In words."""
_FIRST_MARK = 0xF0000
"""A heading that is set apart is swapped for one character, from a range that Unicode leaves to private use."""
_BREAKS_UP = re.compile(r"[,;]|[-+=−–—] ?[0-9]")


class Change(NamedTuple):
    track: ClubColumn
    amount: str


def set_apart(text: str, template: CardTemplate) -> str:
    """Each heading that is in quotation marks, or that would be read as several things, becomes one word."""
    for number, track in sorted(enumerate(template.tracks), key=lambda pair: -len(pair[1].title)):
        title = r"\s+".join(map(re.escape, track.title.split()))
        forms = [f'["“]{title}["”]']
        if _BREAKS_UP.search(track.title) and not AMOUNT.match(track.title):
            forms.append(rf"(?<=\s){title}(?=\s+[-+=−–—] ?[0-9])")
        text = re.sub("|".join(forms), f" {chr(_FIRST_MARK + number)} ", text, flags=re.I)
    return text


def restored(text: str, template: CardTemplate) -> str:
    return text.translate({_FIRST_MARK + number: f'"{track.title}"' for number, track in enumerate(template.tracks)})


def titled(words: Sequence[str], template: CardTemplate) -> ClubColumn | None:
    """The track with just this heading."""
    text = " ".join(words)
    if len(text) == 1 and 0 <= (number := ord(text) - _FIRST_MARK) < len(template.tracks):
        return template.tracks[number]
    found = template.titled(text) if words else None
    return found if found in template.tracks else None


class TrackReader:
    def __init__(
        self, ship: str, template: CardTemplate, single: Container[str], are_ours: Callable[[Sequence[str]], bool]
    ) -> None:
        """`single` has the keys of her tracks of one point. `are_ours` says whether some words tell only of how she
        ended, where she was hit and by whom.
        """
        self._single = single
        self._ship, self._template, self._are_ours = ship, template, are_ours
        self._hull = template.by_key[template.hull]

    def read(self, words: Sequence[str]) -> tuple[list[Change], list[str]]:
        """What happened to each track, and the words that are about none. A track's name comes before its figure."""
        ends = [at for at, word in enumerate(words) if AMOUNT.fullmatch(word)]
        phrases = [(words[start + 1 : end], words[end]) for start, end in zip([-1, *ends], ends, strict=False)]
        has_hull = any(not name or titled(name, self._template) is self._hull for name, _ in phrases)
        changes, others = [], list[str]()
        for name, amount in phrases:
            start, track = self._reading(name, amount, has_hull)
            changes.append(Change(track, amount))
            others += name[:start]
        tail = list(words[ends[-1] + 1 if ends else 0 :])
        while not self._are_ours(tail):
            if not (found := self._single_among(tail)):
                self._refuse_a_bare_track(tail)
                break
            changes.append(Change(found[0], "=0"))
            del tail[found[1]]
        return changes, [*others, *tail]

    def _single_among(self, words: Sequence[str]) -> tuple[ClubColumn, slice] | None:
        """After the last figure, a track of one point needs none: `radar` can only mean that it is lost."""
        for start in self._starts(words):
            for end in range(min(len(words), start + LONGEST_TITLE), start, -1):
                if (track := titled(words[start:end], self._template)) and track.key in self._single:
                    return None if self._are_ours(words[start:end]) else (track, slice(start, end))
        return None

    def _starts(self, words: Sequence[str]) -> list[int]:
        """Where a track's name could begin."""
        return [start for start in range(min(len(words), LONGEST_PHRASE)) if self._are_ours(words[:start])]

    def _reading(self, words: Sequence[str], amount: str, has_hull: bool) -> tuple[int, ClubColumn]:
        """The track that they end with, and where its name starts. With no name it is her hull."""
        if not words:
            return 0, self._hull
        starts = self._starts(words)
        readings = [(start, track) for start in starts if (track := titled(words[start:], self._template))]
        may_be_hull = self._are_ours(words)
        try:
            readings = readings or [self._shortened(words, starts)]
        except Unknown:
            if not may_be_hull:
                self._refuse_a_bare_track(words[:-1])
                raise
        if may_be_hull and not (has_hull and readings):
            readings.append((len(words), self._hull))
        if len(readings) > 1:
            (start, track), (other_start, other) = readings[:2]
            first = " ".join([*words[:start], f'"{track.title}"', amount])
            name = [f'"{other.title}"'] if other_start < len(words) else []
            second = " ".join([*name, amount, *words[:other_start]])
            raise Ambiguous(
                f"For {self._ship}, {' '.join([*words, amount])!r} could mean two things.",
                f"Write {first} for her {track.title}, or {second} for her {other.title}.",
            )
        return readings[0]

    def _shortened(self, words: Sequence[str], starts: Sequence[int]) -> tuple[int, ClubColumn]:
        failure = None
        for start in starts:
            name = " ".join(OTHER_NAMES.get(word.lower(), word) for word in words[start:])
            if name.lower() == HULL:
                return start, self._hull
            try:
                return start, find(name, self._template.tracks, "track", lambda track: track.title)
            except Unknown as error:
                fact = self._template.titled(name)
                not_a_track = Unknown(f"{name[:30]!r} is no track.", "It can be made one, under Columns.")
                failure = not_a_track if fact else Unknown(error.cause, f"{error.remedy} A comma goes between ships.")
        assert failure
        raise failure

    def _refuse_a_bare_track(self, words: Sequence[str]) -> None:
        if number := next((word for word in words if word.isdecimal() and len(word) < 7), None):
            raise Ambiguous(
                f"A bare {number} could be what {self._ship} lost or what she has left.",
                f"Write -{number} for lost, or ={number} for left.",
            )
        try:
            _, track = self._shortened(words, self._starts(words) or [0])
        except CampaignError:
            return
        how = "+1 for one more, or =1 for what she has" if track.kind == "count" else "-1 for lost, or =1 for left"
        raise Malformed(f"What happened to the {track.title} of {self._ship}?", f"After its name, write {how}.")
