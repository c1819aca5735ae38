"""A document as Markdown, as plain text, or as one HTML page that needs no other file."""

import hashlib
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich.cells import cell_len

from campaign.core.compass import arrow
from campaign.core.ledger import Part
from campaign.core.names import new_id
from campaign.exchange.documents.blocks import (
    Blank,
    Block,
    Board,
    Contents,
    Document,
    Fact,
    Facts,
    Folded,
    Heading,
    PageBreak,
    Paragraph,
    Picture,
    ShipCard,
    Table,
    Verbatim,
)
from campaign.exchange.documents.boxes import boxes_for
from campaign.exchange.documents.figures.board import board_picture
from campaign.exchange.text_table import aligned

TEXT_WIDTH, MAIL_WIDTH = 100, 66
BOXES_WIDTH = 10 * len("[x]")
PLOT_COLUMNS, PLOT_ROWS = 72, 20


class Rendered(NamedTuple):
    text: str
    pictures: dict[str, str]
    """By name, the files that it expects in its folder of pictures."""


def _box_rows(part: Part, lost: int, steps: Mapping[str, int]) -> list[tuple[str, ...]]:
    boxes = boxes_for(part, lost, steps=steps)
    if not boxes.caption:
        return [(_label(part), boxes.as_text)]
    first, *rest = (boxes.as_text[at : at + BOXES_WIDTH] for at in range(0, len(boxes.as_text), BOXES_WIDTH))
    return [(_label(part), first, boxes.caption), *(("", more, "") for more in rest)]


def _label(part: Part) -> str:
    """With no plan to show her places, a part that has one goes by its name."""
    return part.name if part.place else part.label or part.name


def _plot_art(board: Board) -> list[str]:
    """The ships' letters, to scale. A row is twice as tall as a column is wide, and a wreck is an x."""
    x, y, width, height = board.window
    column = max(width / PLOT_COLUMNS, height / PLOT_ROWS / 2)
    grid = [[" "] * (round(width / column) + 2) for _ in range(round(height / column / 2) + 1)]
    for counter in sorted(board.drawing.counters, key=lambda counter: not counter.wreck):
        row, at = grid[-1 - round((counter.y - y) / column / 2)], round((counter.x - x) / column)
        row[at] = "×" if counter.wreck else board.marks[counter.ship].letter
        if row[at + 1] == " " and not counter.wreck:
            row[at + 1] = arrow(counter.heading or 0)
    edge = f"+{'-' * len(grid[0])}+"
    return [edge, *(f"|{''.join(row)}|" for row in grid), f"{edge} {width:.0f} {board.drawing.unit} across"]


def _board_art(board: Board) -> list[str]:
    """A grid of the patches that are not margins, with the ships' letters."""
    patches = [patch for patch in board.drawing.patches if patch.kind != "margin"]
    xs, ys = sorted({patch.x for patch in patches}), sorted({patch.y for patch in patches}, reverse=True)
    grid = [["" for _ in xs] for _ in ys]
    for patch in patches:
        here = [
            board.marks[c.ship].letter + ("" if c.heading is None else arrow(c.heading))
            for c in board.drawing.counters
            if 0 <= c.x - patch.x < patch.width and 0 <= c.y - patch.y < patch.height
        ]
        grid[ys.index(patch.y)][xs.index(patch.x)] = " ".join(here) or ("" if patch.kind == "water" else patch.kind)
    width = max(5, *(len(cell) for row in grid for cell in row))
    edge = f"+{'+'.join(['-' * (width + 2)] * len(xs))}+"
    return [edge, *(line for row in grid for line in (f"| {' | '.join(cell.center(width) for cell in row)} |", edge))]


def _simplified(blocks: Sequence[Block]) -> Iterator[Heading | Paragraph | Table | Facts | Verbatim | Picture]:
    """For the formats that have no layout."""
    for block in blocks:
        if isinstance(block, Board) and block.table:
            art = _board_art if block.drawing.sea == "squares" else _plot_art
            yield from (Heading(block.caption, 4), Verbatim(art(block)), block.table)
        elif isinstance(block, Board):
            yield board_picture(block)
        elif isinstance(block, Folded):
            yield from (Heading(block.title, 3), block.table)
        elif isinstance(block, Blank):
            line = f"{block.before}{'___' if block.has_a_box else ''} {'_' * 30} {block.after}".strip()
            yield Verbatim([line, *textwrap.wrap(block.hint and f"({block.hint})", TEXT_WIDTH)])
        elif isinstance(block, ShipCard):
            yield Heading(block.name)
            yield from filter(None, [block.portrait])
            yield Paragraph(f"{block.about}. {block.particulars}.")
            yield Verbatim(aligned([row for part, lost in block.parts for row in _box_rows(part, lost, block.steps)]))
            yield from map(Paragraph, [*block.carries, *block.story])
        elif not isinstance(block, PageBreak | Contents) and (not isinstance(block, Paragraph) or block.text):
            yield block


def fingerprint(picture: bytes) -> str:
    """How a picture's file name ends. By it we know a file that we wrote, and that nobody has changed."""
    return f"-{hashlib.sha256(picture).hexdigest()[:8]}.svg"


def _escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]|#~!$@{}])", r"\\\1", " ".join(text.split()))
    text = re.sub(
        r"^([0-9]*)([-+=.)])(?=\s|$|[-=])|(?<=\w)(:)(?=//)|(?<=www)(\.)", lambda m: f"{m[1] or ''}\\{m[0][-1]}", text
    )
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _fact_in_markdown(fact: Fact) -> list[str]:
    first = " — ".join(filter(None, [f"- **{_escaped(fact.name)}**", _escaped(fact.text)]))
    return [first, *(f"  - {_escaped(line)}" for line in fact.more)]


def markdown(document: Document, folder: str) -> Rendered:
    parts, pictures = [f"# {_escaped(document.title)}"], {}
    for block in _simplified([*document.blocks, Paragraph(document.credit)]):
        if isinstance(block, Heading):
            parts.append(f"{'#' * block.level} {_escaped(block.text)}")
        elif isinstance(block, Paragraph):
            parts.append(("> " if block.quoted else "") + _escaped(block.text))
        elif isinstance(block, Table):
            first, *rows = (f"| {' | '.join(map(_escaped, row))} |" for row in (block.headings, *block.rows))
            parts.append("\n".join([first, "|" + "---|" * len(block.headings), *rows]))
        elif isinstance(block, Facts):
            parts.append("\n".join(line for fact in block.items for line in _fact_in_markdown(fact)))
        elif isinstance(block, Picture):
            name = new_id(block.name)[:40] + fingerprint(block.svg.encode())
            pictures[name] = block.svg
            parts.append(f"![{_escaped(block.name)}]({quote(f'{folder}/{name}')})")
            parts += [_escaped(block.caption)] if block.caption else []
        else:
            fence = "``" + max(re.findall("`+", "".join(block.lines)), key=len, default="`")
            parts.append("\n".join([fence, *block.lines, fence]))
    return Rendered("\n\n".join(parts) + "\n", pictures)


def _lined_up(table: Table) -> list[str]:
    return list(aligned([[" ".join(cell.split()) for cell in row] for row in (table.headings, *table.rows)]))


def _filled(text: str, width: int, first: str, rest: str) -> str:
    return textwrap.fill(" ".join(text.split()), width, initial_indent=first, subsequent_indent=rest)


def _fact_in_text(fact: Fact, width: int) -> list[str]:
    first = _filled(" — ".join(filter(None, [fact.name, fact.text])), width, "* ", "  ")
    return [first, *(_filled(line, width, "    ", "      ") for line in fact.more)]


def plain_text(document: Document) -> str:
    width = MAIL_WIDTH if document.is_a_mail else TEXT_WIDTH
    parts = [f"{document.title}\n{'=' * cell_len(document.title)}"]
    for block in _simplified([*document.blocks, Paragraph(document.credit)]):
        if isinstance(block, Heading):
            parts.append(f"{block.text}\n{'-' * cell_len(block.text)}")
        elif isinstance(block, Paragraph) and block.quoted and document.is_a_mail:
            # The bars keep a letter from being taken for orders when the mail comes back.
            parts.append(_filled(block.text, width, "| ", "| "))
        elif isinstance(block, Paragraph):
            parts.append(textwrap.fill(block.text, width))
        elif isinstance(block, Facts):
            parts.append("\n".join(line for fact in block.items for line in _fact_in_text(fact, width)))
        elif isinstance(block, Verbatim):
            parts.append("\n".join(block.lines))
        elif shown := block.in_words if isinstance(block, Picture) else block:
            parts.append("\n".join(_lined_up(shown) if isinstance(shown, Table) else shown))
    return "\n\n".join(parts) + "\n"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("campaign.exchange.documents"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["kind"] = lambda block: type(block).__name__
    templates.globals["boxes_for"] = boxes_for
    templates.filters["drawn"] = board_picture
    return templates


def html(document: Document) -> str:
    return _templates().get_template("page.html").render(document=document)


FORMATS = (".html", ".md", ".txt")


def rendered(document: Document, suffix: str, folder: str) -> Rendered:
    """`folder` is where any pictures will be, from beside the page."""
    if suffix == ".md":
        return markdown(document, folder)
    return Rendered((html if suffix == ".html" else plain_text)(document), {})
