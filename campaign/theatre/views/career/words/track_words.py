"""A club's own tracks in a sentence. Only their headings say what they are."""

import re
from collections.abc import Iterator, Mapping, Sequence

from campaign.core.ledger import Damage, Part
from campaign.core.names import listed

_COUNTED = re.compile(r"(?i)(crew|men|[^s]s)$")
_PLAIN_PLURAL = re.compile(r"(?i)[^ehsx]s$|[^hsix]es$")


def tracks_in(points: Mapping[str, int], parts: Sequence[Part]) -> Iterator[tuple[Part, int]]:
    tracks = {part.name: part for part in reversed(parts) if part.column}
    return ((tracks[name], count) for name, count in points.items() if name in tracks)


def _points(count: int) -> str:
    return f"{count} point{'' if count == 1 else 's'}"


def _rise(track: Part, count: int, new: str = "") -> str:
    if _PLAIN_PLURAL.search(track.spoken):
        return f"{count} {new}{track.spoken[:-1] if count == 1 else track.spoken}"
    return f"{_points(count)} of {new}{track.spoken}"


def mark(track: Part, count: int) -> str:
    """To follow "with": such as "her mizzen gone", "59 of her crew lost" or "2 fires"."""
    if track.counts_up:
        return _rise(track, count)
    if count >= track.size:
        return f"her {track.spoken} {'spent' if track.nature else 'gone'}"
    if track.nature or _COUNTED.search(track.spoken):
        return f"{count} of her {track.spoken} {'spent' if track.nature else 'lost'}"
    return f"{_points(count)} off her {track.spoken}"


def losses(points: Mapping[str, int], parts: Sequence[Part], after: Damage) -> list[str]:
    """To follow "lost": such as "her mizzen" or "59 of her crew". What is gone altogether comes first."""
    gone, hurt = [], []
    for track, count in [(track, count) for track, count in tracks_in(points, parts) if not track.nature]:
        is_counted = _COUNTED.search(track.spoken)
        if after.get(track.name, 0) >= track.size:
            share = "what was left of " if count < track.size else "all " if is_counted else ""
            gone.append(f"{share}her {track.spoken}")
        else:
            hurt.append(f"{count} of her {track.spoken}" if is_counted else f"{_points(count)} of her {track.spoken}")
    return gone + hurt


def rises(points: Mapping[str, int], parts: Sequence[Part]) -> list[str]:
    """To follow "with": such as "2 new fires"."""
    return [_rise(track, count, "new ") for track, count in tracks_in(points, parts) if track.counts_up]


def repairs(points: Mapping[str, int], parts: Sequence[Part], after: Damage) -> list[str]:
    """To follow "had". Only what lacks nothing now is made good."""
    whole, others = [], []
    for track, _ in tracks_in(points, parts):
        hers, lost = f"her {track.spoken}", after.get(track.name, 0)
        if track.counts_up:
            others.append(f"{hers} {f'brought down to {lost}' if lost else 'dealt with'}")
        elif lost:
            others.append(f"{hers} brought up to {track.size - lost} of {track.size}")
        else:
            whole.append(hers)
    return [f"{listed(whole)} made good", *others] if whole else others
