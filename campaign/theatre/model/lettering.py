"""Each fleet's place in the alphabet, which it keeps while others come and go."""

from collections.abc import Iterable, Mapping
from itertools import count


def numbered(fleets: Iterable[str], were: Mapping[str, int]) -> dict[str, int]:
    """A fleet that had none, or whose number another has, takes the first that is free."""
    fleets, holders = list(fleets), dict[int, str]()
    for fleet in filter(were.__contains__, fleets):
        holders.setdefault(were[fleet], fleet)
    kept = {fleet: number for number, fleet in holders.items()}
    free = (number for number in count() if number not in holders)
    return {fleet: kept[fleet] if fleet in kept else next(free) for fleet in fleets}
