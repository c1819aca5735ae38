"""What is written beside a ship, in as many words as there is room for."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign.pictures.tags import Tag
from campaign.tui.toolkit.styled_text import Line, Span, fit, gauge, width_of

LONGEST_NAME = 26


class ShipTag(NamedTuple):
    name: Span
    letter: str
    mark: str
    """▸ for the ship in hand, and ◎ for her target."""
    heading: str
    state: Span
    """Such as "on fire", or blank."""
    hull: int
    full: int
    critical: int
    harm: int
    """What she has just lost."""
    blame: Line
    """Such as "hit by Kearsarge", or blank."""
    lettered: bool
    """She carries her letter and heading, being too small or too crowded for a name beside her to be enough."""
    matters: bool
    """She is named even where it is a squeeze."""

    def on_her(self) -> Line:
        paint = "accent" if self.mark == "▸" else self.name[1].split()[0]
        letter = [(self.letter + self.heading.strip(), f"{paint} chip")] if self.lettered else []
        return [*letter, *([(f"-{self.harm}", "bad chip")] if self.harm else ())]

    def forms(self, roomy: bool) -> Iterator[Tag]:
        """The fullest first. Without room, they leave out what is written on her."""
        key = f"{self.letter} " if self.lettered and self.letter.lower() != self.name[0][:1].lower() else ""
        heading = "" if self.lettered else self.heading
        title = [(self.mark, "accent bold"), (key, "text"), *_short(self.name), (heading, self.name[1])]
        state, is_hurt = [self.state] if self.state[0] else [], 0 < self.hull < self.full
        bar = gauge(self.hull, self.full, self.critical, min(self.harm, self.full - self.hull)) if is_hurt else []
        figures = [(f"{self.hull}/{self.full}", "bad bold" if self.hull <= self.critical else "warn")]
        chip = [(f" -{self.harm} ", "bad chip")] if self.harm and roomy else []
        hurts = [[]] if not is_hurt else [bar, figures] if roomy else [figures]
        for hurt in hurts if self.matters or not self.lettered else ():
            if self.blame:
                yield [_spaced(title, hurt, state), _spaced(chip, self.blame)]
                yield list(filter(None, [title, _spaced(hurt, state), _spaced(chip, self.blame)]))
        for hurt in hurts if self.matters or not self.lettered else ():
            if second := _spaced(chip, hurt, state):
                yield [title, second]
        yield [title, chip] if chip else [_spaced(title, state if not self.hull else [])]


def _short(name: Span) -> Line:
    return fit(name, min(LONGEST_NAME, width_of(name)))


def _spaced(*parts: Line) -> Line:
    return [span for part in parts if part for span in ((" ", ""), *part)][1:]
