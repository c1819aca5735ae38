"""How one force compares with another, in a word."""

from campaign.tui.toolkit.styled_text import Span

ODDS = (
    (3, "far stronger", "good"),
    (1.5, "stronger", "good"),
    (0.8, "about even", "warn"),
    (0.4, "weaker", "bad"),
    (0, "far weaker", "bad"),
)
"""From each ratio of strengths."""


def in_a_word(ratio: float) -> Span:
    return next((words, paint) for least, words, paint in ODDS if ratio >= least)
