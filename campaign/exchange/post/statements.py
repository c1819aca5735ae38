"""Sorting a reply's lines into orders and talk, and joining again those that a mail program has wrapped."""

import hashlib
import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple

from campaign.core.errors import CampaignError, Malformed, Unknown
from campaign.exchange.post import letters
from campaign.exchange.post.form import BULLET, Form, Head
from campaign.exchange.post.lines import NARROWEST, Line, is_cut_short, words
from campaign.exchange.post.slips import Speller, is_a_denial, without_courtesies
from campaign.exchange.post.topics.base import Deed
from campaign.exchange.post.topics.fleets import Split
from campaign.exchange.post.topics.ships import Letter
from campaign.theatre.turn.order_kinds.registry import OFFERED

MOST_ORDERS = 200
MOST_WRAPS, LONGEST_LETTER = 12, 200
"""In lines."""
LONGEST_PREAMBLE = 8
"""More lines than this above an unquoted form are the rest of a dispatch."""
NOTHING = ((), ("none",), ("nothing",), ("nil",), ("n", "a"), ("no",))
TALK = (("ps",), ("pps",), ("nb",), ("note",))
_CLAUSE_END = re.compile(r"[.!;]\s+(?!if |then )|,?\s+(?:and|but)\s+|,\s+", re.I)


class Statement(NamedTuple):
    lines: Sequence[Line]
    head: Head
    text: str
    deed: Deed | None = None
    """None if it has a problem, or if an earlier reply has settled it."""
    problem: CampaignError | None = None
    doubts: tuple[str, ...] = ()
    """Whatever was guessed in reading it."""
    is_prose: bool = False
    """It was found in a sentence, which may hold others."""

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
        self.form, self._gazetteer, self._done = form, form.orders.gazetteer, done
        self.speller, self._as_sent = Speller(form.view, self._gazetteer.knows), lines
        preamble = [line.number for line in takewhile(lambda line: not line.in_form, lines) if line.text]
        has_a_form = any(line.in_form and not line.depth for line in lines)
        self._preamble = preamble if has_a_form and len(preamble) <= LONGEST_PREAMBLE else []
        self.lines = self._mended(lines)
        self.statements: list[Statement] = []
        self.talk: list[Line] = []
        place = 0
        while place < len(self.lines):
            place += self._take(place)
            if len(self.statements) > MOST_ORDERS:
                raise Malformed(f"A reply may have {MOST_ORDERS} orders at most.")

    def is_his_own(self, line: Line) -> bool:
        return not line.depth and (not line.is_aside or line.number in self._preamble)

    def _mended(self, lines: Sequence[Line]) -> list[Line]:
        """A long head may itself be wrapped, and some programs put a blank line after every line."""
        heads, mended = {words(head.text) for head in self.form.heads()}, list[Line]()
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
        follows = words(text)[:1] == ("then",) or words(text)[:2] == ("if", "met")
        return (
            bool(last) and (is_cut_short(last) or follows) and self._gazetteer.looks_like_an_order(text.split(",")[0])
        )

    def _split(self, line: Line) -> tuple[Head, str] | None:
        """Its head and the rest, if it is an order."""
        found = self._split_as_spelt(line)
        if (found and not found[0].problem) or line.is_aside or (line.depth and ":" not in line.text):
            return found
        before, colon, rest = line.text.partition(":")
        name, slips = self.speller.respelt(before)
        again = self._split_as_spelt(line._replace(text=name + colon + self.speller.respelt(rest)[0]))
        if not again or (found and again[0].problem):
            return found
        return again[0]._replace(slips=slips), rest.strip() if colon else again[1]

    def _split_as_spelt(self, line: Line) -> tuple[Head, str] | None:
        before, colon, rest = line.text.partition(":")
        if line.text.startswith("|"):
            return None
        if colon and (head := self.form.head(before, rest)):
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
            if head := self.form.fleet_at(words(before)):
                rest = without_courtesies(rest)
                is_garbled = has_a_task and 3 * sum(map(gazetteer.knows, words(rest))) >= 2 * len(words(rest))
                return (head, rest) if is_garbled or gazetteer.looks_like_an_order(rest.split(",")[0]) else None
        before, *after = re.split(r" [-–—]+ ", text, maxsplit=1)
        return self._for_another(before, after[0]) if after and has_a_task else None

    def _for_another(self, name: str, rest: str) -> tuple[Head, str] | None:
        """Whose fleet it names, if anyone's, is never looked up: the refusal would tell."""
        is_a_name = len(words(name)) <= 6 and words(name) not in TALK
        if not (is_a_name and self._gazetteer.looks_like_an_order(rest)):
            return None
        orders = self.form.orders
        head = self.form.fleet_at(orders.shortened(name)) or Head(orders, name, None, orders.refusal(name))
        return head, rest.strip()

    def _take(self, place: int) -> int:
        """Returns the number of lines that it took."""
        line = self.lines[place]
        found = self._split(line)
        statement = self._statement_at(place, *found) if found else None
        is_unread = not statement or (statement.problem and ":" not in line.text)
        if is_unread and self.is_his_own(line) and (plain := self._in_prose(line)):
            self.statements += plain
            return 1
        if not statement:
            self.talk += [line] if words(line.text) else []
            return 1
        if line.is_aside and statement.problem and statement.head.topic.keyword:
            self.talk.append(line)
            return 1
        if statement.deed or statement.problem or words(statement.text) not in NOTHING:
            self.statements.append(statement)
        return len(statement.lines)

    def _statement_at(self, place: int, head: Head, text: str) -> Statement:
        line = self.lines[place]
        if not isinstance(head.topic, Letter):
            return self._longest(head, text, [line, *self._wraps_after(place, head, text)])
        following = takewhile(
            lambda other: other.depth <= line.depth and not self._is_plainly_an_order(other),
            self.lines[place + 1 : place + LONGEST_LETTER],
        )
        more, doubts = letters.extent(line, list(following), letters.widest(self._as_sent, line.depth))
        letter = self._read(head, " ".join(filter(None, [text, *(one.text for one in more)])), [line, *more])
        return letter._replace(doubts=(*letter.doubts, *doubts))

    def _is_plainly_an_order(self, line: Line) -> bool:
        found = self._split(line) if ":" in line.text else None
        return bool(found and (found[0].topic.keyword or not found[0].problem))

    def _in_prose(self, line: Line) -> list[Statement]:
        """Such as "Option 2, and Nasr to East Cape please". None, unless all of it is plain."""
        if ":" in line.text or "?" in line.text or is_a_denial(line.text):
            return []
        parts: list[tuple[Head, str]] = []
        for clause in filter(None, map(without_courtesies, _CLAUSE_END.split(line.text))):
            if found := self.form.answered_by(clause) or self._split(Line(line.number, 0, clause)):
                parts.append(found)
            elif parts and not parts[-1][0].topic.keyword:
                parts[-1] = parts[-1][0], f"{parts[-1][1]}, {clause}"
            else:
                return []
        read = [self._read(head, text, [line]) for head, text in parts]
        if any(one.problem for one in read):
            return []
        return [
            one._replace(is_prose=True, doubts=(*one.doubts, f"line {line.number} is read as “{one.text}”"))
            for one in read
        ]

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
        if is_cut_short(last.text) or line.text.startswith((",", ";")):
            return not last.text.endswith(":")
        if head.topic.keyword:
            return False
        is_mostly_known = 2 * sum(map(self._gazetteer.knows, said)) >= len(said) and self._gazetteer.knows(said[0])
        has_clauses = bool(re.search(r"[,;] ?\w", line.text)) and not self._split(line)
        return said[0] == "then" or said[:2] == ("if", "met") or (is_mostly_known and has_clauses)

    def _longest(self, head: Head, text: str, lines: Sequence[Line]) -> Statement:
        """The most lines that make sense together, or else the fewest that cannot be parted, with their problem."""
        least = 1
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
        """As it was typed or, failing that, without its courtesies and its slips."""
        typed = self._read_as_typed(head, text, lines)
        if head.problem or not typed.problem or isinstance(head.topic, Letter):
            return typed
        if isinstance(typed.problem, Unknown) and is_a_denial(text):
            # The nearest order would be the very one that he does not want.
            return typed._replace(problem=Malformed("It says what is not to be done.", "Write what is to be done."))
        # A new fleet's name is his to spell.
        names, *called = re.split(r"(?i)( as )", text, maxsplit=1) if isinstance(head.topic, Split) else [text]
        mended, slips = self.speller.respelt(without_courtesies(names))
        return self._read_as_typed(head._replace(slips=(*head.slips, *slips)), "".join([mended, *called]), lines)

    def _read_as_typed(self, head: Head, text: str, lines: Sequence[Line]) -> Statement:
        statement = Statement(lines, head, text, doubts=head.slips)
        is_old = fingerprint(head.text, text) in self._done and (head.topic.keyword or head.problem or lines[0].depth)
        if is_old or words(text) in NOTHING or (head.problem and fingerprint(head.text) in self._done):
            return statement
        if head.problem:
            return statement._replace(problem=head.problem)
        try:
            return statement._replace(deed=head.topic.read(head.subject, text))
        except CampaignError as problem:
            return statement._replace(problem=problem)
