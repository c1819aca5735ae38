"""What a document is made of. Every string is plain text, which each format escapes in its own way."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.core.ledger import Part
from campaign.rules.drawing import Drawing
from campaign.theatre.chart import Chart, Point


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str
    quoted: bool = False
    """A note of the player's."""


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


class Mark(NamedTuple):
    """How a ship is told from the others in a figure."""

    letter: str
    name: str
    side: int


class Track(NamedTuple):
    side: int
    points: Sequence[Point]
    name: str = ""


class Board(NamedTuple):
    caption: str
    drawing: Drawing
    marks: Sequence[Mark]
    tracks: Sequence[Track] = ()
    table: Table | None = None
    """What happened in that position, to be set beside it."""


class HullChart(NamedTuple):
    full: int
    critical: int
    readings: Sequence[tuple[str, int]]


class Map(NamedTuple):
    chart: Chart
    tracks: Sequence[Track]


class ShipCard(NamedTuple):
    name: str
    about: str
    particulars: str
    critical: int
    parts: Sequence[tuple[Part, str, int]]
    """Each part, its label, and how much of it is lost."""


Block = Heading | Paragraph | Table | Board | HullChart | Map | ShipCard


class Document(NamedTuple):
    title: str
    blocks: Sequence[Block]
    credit: str = ""
