"""What a document is made of. Every string is plain text, which each format escapes in its own way."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from campaign.core.ledger import Part, Place
from campaign.rules.drawing import Drawing
from campaign.theatre.model.definition.chart import Point


class Heading(NamedTuple):
    text: str
    level: int = 2
    folds: bool = False
    """In a page, what is under this main heading is shown only when it is asked for."""


class Paragraph(NamedTuple):
    text: str
    quoted: bool = False
    """A note of the player's."""
    style: Literal["", "dateline", "lead", "action"] = ""
    """How a page sets it."""


class Contents(NamedTuple):
    """In a page, links to the main headings, which these are."""

    headings: Sequence[str]


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


class Folded(NamedTuple):
    """A table that a page shows only when it is asked to."""

    title: str
    table: Table


class Fact(NamedTuple):
    name: str
    text: str = ""
    more: Sequence[str] = ()
    """Each on a line of its own."""


class Facts(NamedTuple):
    """A list that reads at any width, where a table would not."""

    items: Sequence[Fact]


class Verbatim(NamedTuple):
    """Lines that are kept exactly as they are, such as a form to be copied and filled in."""

    lines: Sequence[str]
    subject: str = ""
    """If it has one, a page offers to start a mail with these lines in it."""


class Blank(NamedTuple):
    """A line of a form, to be finished by hand."""

    before: str
    after: str = ""
    hint: str = ""
    has_a_box: bool = False
    """For a figure, before the line."""


class PageBreak(NamedTuple):
    """What follows starts on a new sheet, in print."""


class Picture(NamedTuple):
    """It is inline in HTML, and a file beside the page in Markdown. The modules in `figures` make them."""

    name: str
    """For its file."""
    svg: str
    """From a `Canvas`, and so safe to put in a page as it is."""
    caption: str = ""
    in_words: Table | Sequence[str] | None = None
    """What plain text has instead: a table, or lines that hold none of the user's words."""
    is_small: bool = False


class Mark(NamedTuple):
    """How a ship is told from the others in a figure."""

    letter: str
    name: str
    side: int


class Track(NamedTuple):
    side: int
    points: Sequence[Point]


class Board(NamedTuple):
    caption: str
    drawing: Drawing
    marks: Sequence[Mark]
    tracks: Sequence[Track] = ()
    table: Table | None = None
    """What happened in that position, to be set beside it."""

    @property
    def window(self) -> tuple[float, float, float, float]:
        """The west and south edges, width and height of what is worth drawing: on open water, where the ships are."""
        drawing = self.drawing
        points = [(c.x, c.y) for c in drawing.counters] + [point for track in self.tracks for point in track.points]
        if drawing.sea == "squares" or not points:
            return 0, 0, drawing.width, drawing.height
        xs, ys = zip(*points, strict=True)
        width = max(max(xs) - min(xs) + 4 * drawing.ship_length, 12 * drawing.ship_length)
        height = max(max(ys) - min(ys) + 4 * drawing.ship_length, width / 3)
        width = max(width, height)
        return (max(xs) + min(xs) - width) / 2, (max(ys) + min(ys) - height) / 2, width, height


class ShipCard(NamedTuple):
    name: str
    about: str
    particulars: str
    critical: int
    parts: Sequence[tuple[Part, int]]
    """Each part, and how much of it is lost."""
    portrait: Picture | None = None
    carries: Sequence[str] = ()
    story: Sequence[str] = ()
    steps: Mapping[str, int] = {}
    """By column, what a box of a long track is worth."""

    def at(self, *places: Place | None) -> list[tuple[Part, int]]:
        return [(part, lost) for place in places for part, lost in self.parts if part.place == place]


Block = (
    Heading | Paragraph | Contents | Table | Folded | Facts | Verbatim | Blank | PageBreak | Picture | Board | ShipCard
)


class Document(NamedTuple):
    title: str
    blocks: Sequence[Block]
    credit: str = ""
    is_a_mail: bool = False
    """Its plain text is narrow enough to be quoted without being wrapped again."""
