"""Are the cards real choices? `python -m benchmarks.cards [GAMES [NAME ...]]`"""

import sys
from collections import Counter
from collections.abc import Iterator

from campaign.content.campaign.file import Campaign
from campaign.core.dice import generator
from campaign.play.turn_loop import run_on
from campaign.service.content import library
from campaign.service.menu import new_game
from campaign.theatre.model.world import World

GAMES = 200
SEED = 1899
"""Not one that the cards were tuned on."""
ENOUGH = 5
"""The deals from which a card's choices are judged."""


def games_of(campaign: Campaign, games: int, seed: int = SEED) -> Iterator[World]:
    for number in range(games):
        draft = new_game.found(campaign, new_game.NewGameOptions(seed=generator(seed, number).getrandbits(48)))
        while draft.world.turn_state.phase != "over":
            run_on(draft, auto=True, levels=dict.fromkeys(draft.world.sides, "easy"))
        yield draft.world


def report(ends: list[World]) -> Iterator[str]:
    """From games that are over."""
    deck = ends[0].chart_rules.deck
    assert deck
    for side in ends[0].sides:
        seen, own = [len(w.side_states[side].hand.played) for w in ends], sum(c.side in ("", side) for c in deck.cards)
        turns = sum(world.turn for world in ends) / max(1, sum(seen))
        yield f"{side}: a card in {turns:.1f} turns, and at most {max(seen)} of its {own} in a game"
    taken = Counter((p.card, p.choice) for w in ends for state in w.side_states.values() for p in state.hand.played)
    dealt = Counter(card for card, _ in taken.elements())
    judged = [(card, n) for card in dealt if dealt[card] >= ENOUGH for n in range(len(deck.cards[card].choices))]
    settled = [(card, n) for card, n in judged if taken[card, n] in (0, dealt[card])]
    often, share = len({card for card, _ in judged}), len(settled) / max(1, len(judged))
    yield f"{len(dealt)} of {len(deck.cards)} cards dealt, and {often} of them {ENOUGH} times or more"
    yield f"{len(settled)} of those cards' {len(judged)} choices never or always taken: {share:.0%}"
    for card, n in sorted(settled):
        yield f"  {deck.cards[card].title}: {deck.cards[card].choices[n].label}, {taken[card, n]} of {dealt[card]}"


def main() -> None:
    for name in sys.argv[2:] or ("raider", "madasahatta"):
        campaign = library().load(name)
        assert isinstance(campaign, Campaign)
        print(
            name, *report(list(games_of(campaign, int(sys.argv[1]) if sys.argv[1:] else GAMES))), sep="\n", flush=True
        )


if __name__ == "__main__":
    main()
