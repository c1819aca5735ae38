"""Carrying out a reply: which of its lines count, in what order, and what was understood."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from campaign.core.errors import CampaignError, Illegal, Malformed
from campaign.core.names import listed
from campaign.exchange.post.form import TOPICS, WHEN, WHO, Form, round_of, stage_of
from campaign.exchange.post.lines import Line, quoted, words
from campaign.exchange.post.statements import Sorter, Statement, fingerprint
from campaign.exchange.post.topics.base import Sender
from campaign.exchange.post.topics.fleets import Join, Orders, Split
from campaign.exchange.post.topics.ships import Repairs
from campaign.exchange.post.vocabulary import UNCHANGED
from campaign.theatre.model.view import View
from campaign.theatre.views.alerts import alerts

MOST_PROBLEMS, MOST_UNREAD = 8, 40
_TURN = re.compile(r"(?:(?:.* )?orders (?:for )?)?turn (?:no )?([0-9]{1,6})(?: orders)?(?: (contact|chase))?")


class Understood(NamedTuple):
    orders: list[str]
    warnings: list[str]
    unread: list[str]
    """The lines that were taken for talk."""
    deeds: list[str]
    """Their fingerprints."""
    doubts: list[str]
    """What was guessed, for the umpire to check."""

    def remarks(self) -> list[str]:
        more = [f"And {len(self.unread) - MOST_UNREAD} more lines."] if len(self.unread) > MOST_UNREAD else []
        return [*(f"Not an order: {line}" for line in self.unread[:MOST_UNREAD]), *more]


class Fault(NamedTuple):
    numbers: list[int]
    """Of the lines that the order takes up."""
    text: str
    problem: CampaignError


class Faulty(Malformed):
    """A reply with orders that cannot be carried out."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = faults[:MOST_PROBLEMS]
        told = [f"{quoted(Line(fault.numbers[0], 0, fault.text))}: {fault.problem}" for fault in self.faults]
        more = [f"And {len(faults) - MOST_PROBLEMS} more."] if len(faults) > MOST_PROBLEMS else []
        super().__init__("\n".join([*told, *more]))


def _head(line: Line) -> str:
    head, colon, _ = line.text.partition(":")
    return " ".join(words(head)) if colon and not head.startswith("|") else ""


def _shallowest(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.depth == min(other.depth for other in lines)][:MOST_PROBLEMS]


def _names_a_player(line: Line) -> bool:
    return _head(line) in WHO and not line.is_aside and bool(words(line.text.partition(":")[2]))


def players_named(lines: Sequence[Line]) -> list[str]:
    """In its `Player:` lines."""
    named = sorted((line for line in lines if _names_a_player(line)), key=lambda line: line.depth)[:MOST_PROBLEMS]
    return [line.text.partition(":")[2].strip(" .*") for line in _shallowest(named)]


def _turn_in(line: Line) -> re.Match[str] | None:
    """A dispatch's prose can be wrapped so that a line is just "turn 2.", and a letter can say anything."""
    is_prose = ":" not in line.text and (line.is_aside or (line.depth and line.text.endswith(".")))
    if is_prose or line.text.startswith("|") or len(line.text) > 100:
        return None
    return _TURN.fullmatch(" ".join(words(line.text)))


def _for_this_round(view: View, lines: Sequence[Line]) -> list[Line]:
    """Without the lines that say whose it is and when, or any quoted mail that was for another round."""
    stale = []
    dated = sorted(
        (line for line in lines if _turn_in(line) or (_head(line) == WHEN and not line.is_aside)),
        key=lambda line: line.depth,
    )
    for line in dated:
        if not (found := _turn_in(line)):
            raise Malformed(f"{quoted(line)}: that names no turn.", f"This is turn {round_of(view)}.")
        stage = found[2] or ("" if line.in_form else stage_of(view))
        if (int(found[1]), stage) != (view.turn, stage_of(view)):
            stale.append(line)
            if line.depth == dated[0].depth:
                named = ", ".join(filter(None, [found[1], stage]))
                raise Illegal(
                    f"Line {line.number}: this reply is for turn {named}, and the game is at turn {round_of(view)}.",
                    "Answer the latest dispatch.",
                )
    taken = {line.number for line in dated}
    kept = [line for line in lines if not stale or line.depth < stale[0].depth]
    return [line._replace(text="") if line.number in taken or _names_a_player(line) else line for line in kept]


def _is_as_the_form_has_it(one: Statement) -> bool:
    return bool(one.deed) and words(one.text) == words(one.head.topic.standing(one.head.subject))


def _that_count(statements: Sequence[Statement]) -> Iterator[Statement]:
    """Of those about one thing, the least quoted; and of those, any that he has changed."""
    groups = defaultdict(list)
    for one in statements:
        groups[words(one.head.text)].append(one)
    for group in groups.values():
        nearest = [one for one in group if one.depth == min(other.depth for other in group)]
        changed = [one for one in nearest if not _is_as_the_form_has_it(one)] or nearest
        distinct = list({words(one.text): one for one in changed}.values())
        rivals = [one for one in distinct if one.deed and (not one.head.topic.repeats or _sends_a_fleet(one))]
        if len(rivals) > 1:
            problem = Malformed(f"Line {rivals[0].lines[0].number} says otherwise.", "Take one of them out.")
            yield rivals[1]._replace(deed=None, problem=problem)
        else:
            yield from sorted(distinct, key=lambda one: one not in rivals)


def _sends_a_fleet(one: Statement) -> bool:
    """A line that only says "if met" may stand beside one that does."""
    return isinstance(topic := one.head.topic, Orders) and bool(topic.gazetteer.plan(one.text).steps)


def _fingerprints(one: Statement) -> list[str]:
    """An order to a fleet, or about a wound, can be given again with no harm. A question is answered only once."""
    if isinstance(one.head.topic, Orders | Repairs):
        return []
    if one.head.topic.repeats:
        return [fingerprint(one.head.text, one.text)]
    return [fingerprint(one.head.text), fingerprint(_head(one.lines[0]))]


def _overlooked(sorter: Sorter) -> Iterator[Fault]:
    """His own words about something for which the form's answer would be taken, as if he had said nothing."""
    unchanged = [one for one in sorter.statements if _is_as_the_form_has_it(one) and not one.is_prose]
    sent_back = [one for one in unchanged if one.depth or one.lines[0].in_form]
    if not (sent_back or any(line.in_form for line in sorter.lines)):
        return
    answered = {one.head.text for one in sorter.statements if one not in sent_back}
    unanswered = [head for head in sorter.form.heads() if head.text not in answered]
    for line in filter(sorter.is_his_own, sorter.talk):
        said = words(sorter.speller.respelt(line.text)[0])
        if heads := [head for head in unanswered if head.topic.is_spoken_of(head.subject, said)]:
            standing = listed(f"“{head.text}: {head.topic.standing(head.subject) or 'nothing'}”" for head in heads)
            problem = Malformed(
                f"It may be an order, but is not understood, and the form's {standing} would stand.",
                f"Write it after '{heads[0].text}:', or take it out if it is only talk.",
            )
            yield Fault([line.number], line.text, problem)


class _Reading:
    def __init__(self, sender: Sender, done: Collection[str]) -> None:
        self._sender, self._done = sender, done
        self.told: list[str] = []
        self.deeds: list[str] = []
        self.doubts: list[str] = []
        self.faults: list[Fault] = []

    def carry_out(self, statements: Iterable[Statement]) -> None:
        for one in sorted(statements, key=lambda one: TOPICS.index(type(one.head.topic))):
            try:
                if one.problem:
                    raise one.problem
                if one.deed:
                    self.told += one.deed(self._sender)
                    self.doubts += [f"{one.head.text}: {doubt}." for doubt in one.doubts]
                elif one.head.topic.keyword:
                    self.told.append(f"{one.head.text}: settled by the earlier reply")
            except CampaignError as problem:
                text = " ".join(line.text for line in one.lines).strip()
                self.faults.append(Fault([line.number for line in one.lines], text, problem))
            self.deeds += _fingerprints(one)

    def sorted_out(self, form: Form, lines: Sequence[Line]) -> Sorter:
        """Fleets are split and joined first, and the rest is read with the fleets as they then are."""
        sorter = Sorter(form, lines, self._done)
        counting = list(_that_count(sorter.statements))
        if not any(isinstance(one.head.topic, Split | Join) for one in counting):
            return sorter
        self.carry_out(one for one in counting if isinstance(one.head.topic, Split | Join))
        standing = {one.head.text for one in counting if one.head.topic is form.orders and _is_as_the_form_has_it(one)}
        spent = [
            one for one in sorter.statements if isinstance(one.head.topic, Split | Join) or one.head.text in standing
        ]
        numbers = {line.number for one in spent if not one.is_prose for line in one.lines}
        rest = [line._replace(text="") if line.number in numbers else line for line in sorter.lines]
        return Sorter(Form(self._sender.view()), rest, self._done)


def carry_out(sender: Sender, lines: Sequence[Line], done: Collection[str] = ()) -> Understood:
    """Raises a `CampaignError` that names each line at fault. The draft must then be thrown away."""
    before, reading = Form(sender.view()), _Reading(sender, done)
    rest = _for_this_round(before.view, lines)
    sorter = reading.sorted_out(before, rest)
    reading.carry_out(_that_count(sorter.statements))
    reading.faults += _overlooked(sorter)
    if reading.faults:
        raise Faulty(sorted(reading.faults, key=lambda fault: fault.numbers))
    own = min((one.depth for one in sorter.statements), default=0)
    talk = [line for line in sorter.talk if line.depth <= own and not (line.depth and line.is_aside)]
    is_content = any(" ".join(words(line.text)).removesuffix(" orders") in UNCHANGED for line in talk)
    if not (sorter.statements or reading.told or is_content or any(line.in_form for line in lines)):
        example = next(iter(before.orders.subjects()), "FLEET")
        raise Malformed(
            "\n".join([*(f"{quoted(line)} is not an order." for line in talk[:MOST_PROBLEMS]), "It holds no orders."]),
            f"Write such as '{example}: hold', or 'no change'.",
        )
    after = Form(sender.view())
    was = {head.text: head.topic.standing(head.subject) for head in before.heads() if head.topic is before.orders}
    now = {head.text: head.topic.standing(head.subject) for head in after.heads() if head.topic is after.orders}
    warnings = [f"{after.view.fleets[key].name}: {one}" for key, found in sender.warnings.items() for one in found]
    return Understood(
        orders=[
            *(f"{name}: {text}{' (as before)' if was.get(name) == text else ''}" for name, text in now.items()),
            *reading.told,
        ],
        warnings=[*warnings, *(f"{call.text}." for call in alerts(after.view) if call.dire and not sender.has_rolled)],
        unread=[f"line {line.number}, {line.text[:200]}" for line in talk],
        deeds=[*reading.deeds, *(fingerprint(name, text) for name, text in was.items() if now.get(name) != text)],
        doubts=reading.doubts,
    )


def could_be_from(view: View, lines: Sequence[Line]) -> bool:
    """It names a fleet of his, and none that is not."""
    heads = [one.head for one in Sorter(Form(view), lines, ()).statements if isinstance(one.head.topic, Orders)]
    is_regrouping = any(_head(line) in ("split", "detach") for line in lines)
    return any(not head.problem for head in heads) and (is_regrouping or not any(head.problem for head in heads))
