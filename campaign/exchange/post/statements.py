"""Sorting a reply's lines into orders and talk, and joining again those that a mail program has wrapped."""

import hashlib
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from campaign.core.errors import CampaignError, Malformed
from campaign.exchange.post.form import BULLET, Form, Head
from campaign.exchange.post.lines import Line, words
from campaign.exchange.post.topics.base import Deed
from campaign.exchange.post.topics.ships import Letter
from campaign.theatre.turn.order_kinds.registry import OFFERED

MOST_ORDERS = 200
MOST_WRAPS, LONGEST_LETTER = 12, 200
"""In lines."""
NARROWEST = 30
"""No mail program wraps at fewer columns."""
NOTHING = ((), ("none",), ("nothing",), ("nil",), ("n", "a"), ("no",))
DANGLING = ("then", "if", "met", "at", "to", "via", "for", "and", "as", "of")
TALK = (("ps",), ("pps",), ("nb",), ("note",))


class Statement(NamedTuple):
    lines: Sequence[Line]
    head: Head
    text: str
    deed: Deed | None = None
    """None if it has a problem, or if an earlier reply has settled it."""
    problem: CampaignError | None = None

    @property
    def depth(self) -> int:
        """An answer that is typed under a quoted line is not quoted."""
        return self.lines[-1].depth if not self.lines[0].text.partition(":")[2].strip() else self.lines[0].depth


def fingerprint(head: str, text: str = "") -> str:
    """By which a second reply is known to repeat a line of the first."""
    return hashlib.sha256(repr((words(head), words(text))).encode()).hexdigest()[:8]


class Sorter:
    def __init__(self, form: Form, lines: Sequence[Line], done: Collection[str]) -> None:
        """`done` has the fingerprints of what the sender's earlier replies to this dispatch have done."""
        self._form, self._gazetteer, self._done = form, form.orders.gazetteer, done
        self.lines = self._mended(lines)
        self.statements: list[Statement] = []
        self.talk: list[Line] = []
        place = 0
        while place < len(self.lines):
            place += self._take(place)
            if len(self.statements) > MOST_ORDERS:
                raise Malformed(f"A reply may have {MOST_ORDERS} orders at most.")

    def _mended(self, lines: Sequence[Line]) -> list[Line]:
        """A long head may itself be wrapped, and some programs put a blank line after every line."""
        heads, mended = {words(head.text) for head in self._form.heads()}, list[Line]()
        for line in lines:
            first, (rest, colon, _) = mended[-1].text if mended else "", line.text.partition(":")
            if colon and ":" not in first and words(rest) not in heads and words(f"{first} {rest}") in heads:
                mended[-1] = mended[-1]._replace(text=f"{first} {line.text}")
            elif not (first or colon) and len(mended) > 1 and self._goes_on(mended[-2].text, line.text):
                mended[-1] = line
            else:
                mended.append(line)
        return mended

    def _goes_on(self, last: str, text: str) -> bool:
        is_cut = last.endswith((",", ";")) or any(word in DANGLING for word in words(last)[-1:])
        follows = words(text)[:1] == ("then",) or words(text)[:2] == ("if", "met")
        return bool(last) and (is_cut or follows) and self._gazetteer.looks_like_an_order(text.split(",")[0])

    def _split(self, line: Line) -> tuple[Head, str] | None:
        """Its head and the rest, if it is an order."""
        before, colon, rest = line.text.partition(":")
        if line.text.startswith("|"):
            return None
        if colon and (head := self._form.head(before, rest)):
            return None if line.is_aside and head.problem else (head, rest.strip())
        if line.is_aside:
            return None
        if colon and (found := self._for_another(before, rest)):
            return found
        # A quoted line that is not as the form has it is a dispatch's own prose.
        return None if line.depth else self._without_a_colon(line.text)

    def _without_a_colon(self, text: str) -> tuple[Head, str] | None:
        """Such as `Jaguar - hold`, or `Jaguar to Reef Passage`."""
        text, gazetteer = BULLET.sub("", text), self._gazetteer
        has_a_task = any(kind.name in " ".join(words(text)) for kind in OFFERED)
        for gap in reversed([*re.finditer(r"[\s,–—-]+", text[:100])][:8]):
            before, rest = text[: gap.start()], text[gap.end() :]
            if head := self._form.fleet_at(words(before)):
                is_garbled = has_a_task and 3 * sum(map(gazetteer.knows, words(rest))) >= 2 * len(words(rest))
                return (head, rest) if is_garbled or gazetteer.looks_like_an_order(rest.split(",")[0]) else None
        before, *after = re.split(r" [-–—]+ ", text, maxsplit=1)
        return self._for_another(before, after[0]) if after and has_a_task else None

    def _for_another(self, name: str, rest: str) -> tuple[Head, str] | None:
        """Whose fleet it names, if anyone's, is never looked up: the refusal would tell."""
        is_a_name = len(words(name)) <= 6 and words(name) not in TALK
        if not (is_a_name and self._gazetteer.looks_like_an_order(rest)):
            return None
        orders = self._form.orders
        head = self._form.fleet_at(orders.shortened(name)) or Head(orders, name, None, orders.refusal(name))
        return head, rest.strip()

    def _take(self, place: int) -> int:
        """Returns the number of lines that it took."""
        line = self.lines[place]
        if not (found := self._split(line)):
            self.talk += [line] if words(line.text) else []
            return 1
        head, text = found
        more = self._letter_after(place) if isinstance(head.topic, Letter) else self._wraps_after(place, head, text)
        statement = self._longest(head, text, [line, *more])
        if line.is_aside and statement.problem and head.topic.keyword:
            self.talk.append(line)
            return 1
        if statement.deed or statement.problem or words(statement.text) not in NOTHING:
            self.statements.append(statement)
        return len(statement.lines)

    def _letter_after(self, place: int) -> list[Line]:
        """It runs to the next order or blank line. In a form that has its end, it may have paragraphs."""
        first, more = self.lines[place], list[Line]()
        if first.has_no_end and first.text.endswith(":"):
            # What follows may be meant for the umpire.
            return []
        for line in self.lines[place + 1 : place + LONGEST_LETTER]:
            found = self._split(line) if ":" in line.text else None
            is_an_order = found and (found[0].topic.keyword or not found[0].problem)
            goes_on = line.in_form if first.in_form and not first.has_no_end else line.text
            if is_an_order or line.depth > first.depth or not goes_on:
                break
            more.append(line)
        return more

    def _wraps_after(self, place: int, head: Head, text: str) -> list[Line]:
        """The lines that could be the rest of it. Some programs lose the > when they wrap."""
        last, more = self.lines[place], list[Line]()
        for line in self.lines[place + 1 : place + MOST_WRAPS]:
            said = words(line.text)
            if not said or line.depth > self.lines[place].depth or (":" in line.text and self._split(line)):
                break
            if head.topic.keyword:
                is_full = len(f"{'> ' * last.depth}{last.text} {line.text.split()[0]}") > NARROWEST
                fits = is_full or not (text or more) or line.depth < last.depth
            else:
                # A signature can be a word of the chart, such as North.
                fits = self._gazetteer.knows(said[0]) and said not in self._gazetteer.labels
            if not (fits or self._must_join(last, line, head)):
                break
            more.append(last := line)
        return more

    def _must_join(self, last: Line, line: Line, head: Head) -> bool:
        """To read the one without the other would carry out half an order."""
        said = words(line.text)
        if last.text.endswith((",", ";")) or words(last.text)[-1] in DANGLING or line.text.startswith((",", ";")):
            return not last.text.endswith(":")
        if head.topic.keyword:
            return False
        is_mostly_known = 2 * sum(map(self._gazetteer.knows, said)) >= len(said) and self._gazetteer.knows(said[0])
        has_clauses = bool(re.search(r"[,;] ?\w", line.text)) and not self._split(line)
        return said[0] == "then" or said[:2] == ("if", "met") or (is_mostly_known and has_clauses)

    def _longest(self, head: Head, text: str, lines: Sequence[Line]) -> Statement:
        """The most lines that make sense together, or else the fewest that cannot be parted, with their problem."""
        least = len(lines) if isinstance(head.topic, Letter) else 1
        while least < len(lines) and self._must_join(lines[least - 1], lines[least], head):
            least += 1
        tried = []
        for count in range(len(lines), least - 1, -1):
            whole = " ".join(filter(None, [text, *(line.text for line in lines[1:count])]))
            tried.append(self._read(head, whole, lines[:count]))
            if not tried[-1].problem and (count > 1 or len(lines) == 1):
                return tried[-1]
        if len(lines) > 1 and lines[1].depth < lines[0].depth:
            # He has typed his answer under the quoted line.
            answer = self._read(head, lines[1].text, [lines[0]._replace(depth=lines[1].depth), lines[1]])
            if answer.deed:
                return answer
        is_blank = len(tried) > 1 and not text
        return tried[-2] if is_blank and (lines[0].in_form or lines[1].depth < lines[0].depth) else tried[-1]

    def _read(self, head: Head, text: str, lines: Sequence[Line]) -> Statement:
        statement = Statement(lines, head, text)
        is_old = fingerprint(head.text, text) in self._done and (head.topic.keyword or head.problem or lines[0].depth)
        if is_old or words(text) in NOTHING or (head.problem and fingerprint(head.text) in self._done):
            return statement
        if head.problem:
            return statement._replace(problem=head.problem)
        try:
            return statement._replace(deed=head.topic.read(head.subject, text))
        except CampaignError as problem:
            return statement._replace(problem=problem)
