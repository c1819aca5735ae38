"""The named figures on a ship's card, and cards that are pasted as one line of text."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from campaign.core.errors import CampaignError, Malformed
from campaign.core.names import listed, plain

T = TypeVar("T")

LONGEST_CARD = 1000


class Column(NamedTuple):
    key: str
    title: str
    hint: str
    aliases: tuple[str, ...] = ()
    optional: bool = False
    """Most cards leave it out, so its absence is not worth remark."""
    part_of: str = ""
    """For a column that only a roster has: the column of the card that it adds to."""
    safe_form: str = ""
    """A way to write it that no spreadsheet takes for a date."""
    traits: tuple[tuple[str, str], ...] = ()
    """Words that stand alone on a written card, as a pattern, each with what it adds to this column."""

    @property
    def headings(self) -> tuple[str, ...]:
        return (self.key.replace("_", " "), self.title.lower(), *self.aliases)


class BadCard(Malformed):
    """Everything that is wrong with a card, by the key of its column."""

    def __init__(self, problems: Mapping[str, CampaignError]) -> None:
        super().__init__(" ".join(map(str, problems.values())))
        self.problems = problems


class CardReader:
    """Reads a card's cells one by one, and keeps every problem for `finish` to raise together."""

    def __init__(self, cells: Mapping[str, str]) -> None:
        self._cells = cells
        self.problems: dict[str, CampaignError] = {}

    def read(self, key: str, reader: Callable[[str], T], usual: T, longest: int = LONGEST_CARD) -> T:
        text = " ".join(self._cells.get(key, "").split())
        try:
            if len(text) > longest:
                raise Malformed(f"A figure on a card may have {longest} characters at most.")
            return reader(text) if text else usual
        except CampaignError as error:
            self.problems[key] = error
            return usual

    def finish(self) -> None:
        if self.problems:
            raise BadCard(self.problems)


def read_word(text: str, what: str, words: Mapping[str, T]) -> T:
    """What a word, or its beginning, stands for. Hyphens are as good as spaces."""
    spaced = {plain(word.replace("-", " ")): value for word, value in words.items()}
    wanted = plain(re.sub(r"[-_]", " ", text))
    fitting = [spaced[wanted]] if wanted in spaced else [v for w, v in spaced.items() if w.startswith(wanted or "?")]
    if len(set(fitting)) != 1:
        choices = listed(map(str, dict.fromkeys(fitting or words.values())), "or")
        raise Malformed(f"{what} cannot be {text[:30]!r}.", f"Write {choices}.")
    return fitting[0]
