"""Reading one ship's part of a result, where her tracks are a club's own."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from campaign.core.errors import Ambiguous, Malformed, Unknown
from campaign.core.ledger import HULL
from campaign.core.names import nearest
from campaign.rules.cards.template import CardTemplate
from campaign.theatre.battles import track_text
from campaign.theatre.battles.ship_result import (
    AMOUNT,
    ENDINGS,
    LONGEST_CLAUSE,
    SPOTS,
    WHAT_HAPPENED,
    ShipResult,
    add_change,
    leading_ship,
    read_attackers,
    refuse_a_captain,
    set_ending,
    ships_meant,
    with_amounts_apart,
)
from campaign.theatre.battles.track_text import TrackReader
from campaign.theatre.model.view import Known, View

LONGEST_SHIP = 12
"""In words."""


def read_club_ship(words: Sequence[str], view: View, template: CardTemplate) -> ShipResult:
    length = next((n for n, word in enumerate(words) if n and AMOUNT.fullmatch(word)), len(words))
    try:
        ship, rest = leading_ship(words[: min(length, LONGEST_SHIP)], view)
    except Unknown:
        refuse_a_captain(words, view)
        raise
    rest = with_amounts_apart([*rest, *words[min(length, LONGEST_SHIP) :]], view)
    if not rest:
        raise Malformed(f"What happened to {ship.name}?", WHAT_HAPPENED)
    if AMOUNT.fullmatch(rest[0]):
        _refuse_a_name_that_ends_in_a_track(words[:length], rest[0], ship, view, template)

    @cache
    def are_ours(*words: str) -> bool:
        with suppress(Malformed, Unknown):
            return len(words) <= LONGEST_CLAUSE and bool(_read_our_words(words, ship, view))
        return False

    parts = {part.column: part for part in view.rules.parts(ship.card)}
    single = {column for column, part in parts.items() if part.size == 1 and part.name != HULL}
    changes, others = TrackReader(ship.name, template, single, lambda words: are_ours(*words)).read(rest)
    result = _read_our_words(others, ship, view)
    for track, amount in changes:
        if not (part := parts.get(track.key)):
            raise Malformed(f"{ship.name} has no {track.title}.")
        add_change(result, part, amount, ship)
    return result


def _refuse_a_name_that_ends_in_a_track(
    words: Sequence[str], amount: str, ship: Known, view: View, template: CardTemplate
) -> None:
    """As `royal oak -2` does, if there is a track called Oak."""
    for end in range(1, len(words)):
        if (track := track_text.titled(words[end:], template)) and (others := ships_meant(words[:end], view)):
            raise Ambiguous(
                f"'{' '.join([*words, amount])}' could mean two things.",
                f'Write #{ship.id} {amount} for the hull of {ship.name}, or #{others[0].id} "{track.title}" {amount}.',
            )


def _read_our_words(words: Sequence[str], ship: Known, view: View) -> ShipResult:
    """How she ended, where she was hit and by whom."""
    result, words = ShipResult(ship.id), list(words)
    while words:
        word = words.pop(0).lower().rstrip(".")
        if word == "by" and not result.attacker:
            words = read_attackers(words, result, ship, view)
        elif word in SPOTS:
            result.spot = SPOTS[word]
        elif word in ENDINGS:
            set_ending(result, word, ship)
        else:
            tracks = [part.label for part in view.rules.parts(ship.card)]
            remedy = f"{nearest(word, [*tracks, 'sunk', 'struck', 'left'])} A comma goes between ships."
            raise Malformed(f"'{word[:30]}' is no track of {ship.name}, nor a way to end.", remedy)
    return result
