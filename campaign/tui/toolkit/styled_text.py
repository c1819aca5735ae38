"""Lines of coloured text. They are never parsed as markup, so whatever a user typed stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len, chop_cells, set_cell_size

Span = tuple[str, str]
"""Text, and the roles that colour it."""
Line = list[Span]
StyledText = str | Span | Line

LONGEST_GAUGE = 12
NO_BREAK = "\xa0"
"""A space at which `wrap` will not break."""


def styled(*parts: StyledText) -> Line:
    line: Line = []
    for part in parts:
        line += part if isinstance(part, list) else [(part, "") if isinstance(part, str) else part]
    return line


def width_of(text: StyledText) -> int:
    return sum(cell_len(span) for span, _ in styled(text))


def tinted(text: StyledText, roles: str) -> Line:
    """With these roles under its own."""
    return [(span, f"{roles} {own}") for span, own in styled(text)]


def fit(text: StyledText, width: int, right: bool = False) -> Line:
    """Padded, or cut with an ellipsis, to exactly this width."""
    line = styled(text)
    if (spare := width - width_of(line)) >= 0:
        return [(" " * spare, ""), *line] if right else [*line, (" " * spare, "")]
    kept, room = [], width - 1
    for span, roles in line if width > 0 else ():
        if cell_len(span) > room:
            kept.append((set_cell_size(span, room) + "…", roles))
            break
        kept.append((span, roles))
        room -= cell_len(span)
    return kept


def spread(left: StyledText, right: StyledText, width: int) -> Line:
    return styled(fit(left, width - width_of(right) - 1), " ", right)


def columns(cells: Iterable[StyledText], widths: Sequence[int]) -> Line:
    """A negative width aligns right, and a width of 0 leaves the column out."""
    line: Line = []
    for cell, width in zip(cells, widths, strict=True):
        if width:
            line += [*fit(cell, abs(width), right=width < 0), (" ", "")]
    return line[:-1]


def rule(title: StyledText, width: int, after: StyledText = "") -> Line:
    tail = styled(" ", after) if after else []
    head = fit(title, min(width_of(title), width - width_of(tail) - 2))
    return styled(head, (" " + "─" * (width - width_of(head) - width_of(tail) - 1), "faint"), tail)


def _words(text: StyledText) -> Iterator[tuple[str, Line]]:
    """Each word, with the gap or line break before it. A word may change colour in the middle."""
    gap, word = "", styled()
    for span, roles in styled(text):
        for token in re.findall(r"[ \n]+|[^ \n]+", span):
            if token[0] not in " \n":
                word.append((token.replace(NO_BREAK, " "), roles))
                continue
            if word:
                yield gap, word
                gap, word = "", []
            gap += token
    if word:
        yield gap, word


def wrap(text: StyledText, width: int, indent: int = 0) -> list[Line]:
    """Broken between words. Every line but the first is indented."""
    lines: list[Line] = [[]]
    used = 0
    for gap, word in _words(text):
        pieces = [word]
        if width_of(word) > width - indent:
            pieces = [[(piece, roles)] for span, roles in word for piece in chop_cells(span, max(2, width - indent))]
        for piece in pieces:
            if breaks := gap.count("\n") or (used > indent and used + len(gap) + width_of(piece) > width):
                lines += [[(" " * indent, "")] for _ in range(breaks)]
                used, gap = indent, ""
            lines[-1] += [(gap, ""), *piece]
            used, gap = used + len(gap) + width_of(piece), ""
    return lines


def cut(lines: Sequence[Line], most: int, width: int) -> list[Line]:
    """So many lines at most. If any are left out, the last ends in an ellipsis."""
    if len(lines) <= most or most < 1:
        return list(lines[: max(0, most)])
    last = lines[most - 1]
    if "".join(span for span, _ in last).rstrip().endswith("…"):
        return list(lines[:most])
    return [*lines[: most - 1], styled(last, "…") if width_of(last) < width else fit(styled(last, " "), width)]


def phrases(items: Iterable[StyledText], width: int) -> list[Line]:
    """Set out with dots between them, and broken only there."""
    lines: list[Line] = []
    for item in items:
        if lines and width_of(lines[-1]) + 3 + width_of(item) <= width:
            lines[-1] += styled((" · ", "muted"), item)
        else:
            lines += wrap(item, width)
    return lines


def gauge(left: int, full: int, critical: int, fresh: int = 0) -> Line:
    """Such as `■■■|■■··`: the bar is her critical point, and × is hull that she has just lost."""
    cells = min(full, LONGEST_GAUGE)

    def scaled(points: int) -> int:
        return -(-points * cells // full)

    # However small her loss, it shows.
    sound, mark = min(scaled(left), cells - (left < full)), scaled(critical)
    colour = "bad" if left <= critical else "good" if left == full else "warn"
    line = [("■", colour)] * sound + [("×", "bad bold")] * (scaled(left + fresh) - sound)
    line += [("·", "muted")] * (cells - len(line))
    return [*line[:mark], ("|", "muted"), *line[mark:]] if critical else line


def bar(share: float, width: int, roles: str, mark: str = "█") -> Line:
    filled = round(share * width)
    return [(mark * filled, roles), ("·" * (width - filled), "faint")]


def side_role(number: int) -> str:
    return f"side{number % 6}"


class Canvas:
    """A grid to write text on. Whatever falls outside it is dropped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._marks = [[(" ", "")] * width for _ in range(height)]

    def write(self, x: int, y: int, text: StyledText) -> None:
        for span, roles in styled(text) if 0 <= y < self.height else ():
            for character in span:
                # A wide character takes two cells, the second of them empty.
                for cell in (character, "")[: cell_len(character)]:
                    if 0 <= x < self.width:
                        self._marks[y][x] = (cell, roles)
                    x += 1

    def lines(self) -> list[Line]:
        runs = (groupby(marks, lambda mark: mark[1]) for marks in self._marks)
        return [[("".join(text for text, _ in run), roles) for roles, run in row] for row in runs]


def labelled(facts: Iterable[tuple[str, StyledText]], width: int) -> list[Line]:
    """Each fact after its muted label, if it has one."""
    return [line for label, text in facts for line in wrap(styled((label, "muted"), text), width, bool(label))]
