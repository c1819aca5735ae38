"""Reading players' replies. Each is carried out whole or not at all, and nothing is saved until it has been seen."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from campaign.content.text import MEGABYTE
from campaign.core.errors import CampaignError, Illegal, Malformed
from campaign.core.names import counted, listed, without_controls
from campaign.exchange.post import mail
from campaign.exchange.post.form import Form, round_of
from campaign.exchange.post.lines import Line, lines_of, rewritten, words
from campaign.exchange.post.reply import Fault, Faulty, Understood, carry_out, could_be_from, players_named
from campaign.exchange.post.topics.base import Sender
from campaign.play.turn_loop import run_on
from campaign.service.club import post
from campaign.service.club.overwriting import is_our_export
from campaign.service.folders import files_in
from campaign.service.session import Pending, Session
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import PERSON, Player
from campaign.theatre.model.turn_state import Answer
from campaign.theatre.model.view import View, view_for

MOST_FILES = 100


class Reply(NamedTuple):
    data: bytes
    name: str = ""
    """Its file's."""
    edited: str | None = None
    """The umpire's wording, which is read in its place."""
    saved_at: int = 0

    @classmethod
    def read(cls, stream: BinaryIO, name: str = "") -> "Reply":
        """No more of it than will show that it is too large."""
        return cls(stream.read(mail.LARGEST_REPLY * MEGABYTE + 1), without_controls(name))

    @classmethod
    def at(cls, path: Path) -> "Reply":
        try:
            with path.open("rb") as file:
                return cls.read(file, path.name)._replace(saved_at=path.stat().st_mtime_ns)
        except (OSError, ValueError) as error:
            raise Malformed(f"Cannot read {path}: {getattr(error, 'strerror', error)}.", "Check the path.") from None

    @property
    def text(self) -> str:
        return mail.text_of(self.data) if self.edited is None else self.edited

    def reworded(self, text: str) -> "Reply":
        return self._replace(edited=mail.checked(text))

    def corrected(self, fault: Fault, text: str) -> "Reply":
        first, *rest = fault.numbers
        return self._replace(edited=rewritten(self.text, {first: " ".join(text.split()), **dict.fromkeys(rest, "")}))

    @property
    def digest(self) -> str:
        """It tells a file that has been read from the same words sent again."""
        return hashlib.sha256(repr((self.data, self.name, self.saved_at)).encode()).hexdigest()[:16]


class Reading(NamedTuple):
    reply: Reply
    sender: str
    """By title. Blank if that could not be told."""
    understood: Understood | None = None
    refusal: CampaignError | None = None

    @property
    def is_text(self) -> bool:
        """So the umpire can edit it."""
        try:
            return self.reply.text is not None
        except CampaignError:
            return False

    @property
    def faults(self) -> Sequence[Fault]:
        """The orders that the umpire could put right."""
        return self.refusal.faults if isinstance(self.refusal, Faulty) else ()


class Delivery(NamedTuple):
    readings: list[Reading]
    pending: Pending
    """All that were understood."""


def replies_in(session: Session, folder: Path) -> list[Reply]:
    """The oldest first, without any that has been read already, or a dispatch that is waiting to be sent."""
    paths = files_in(folder, *mail.SUFFIXES)
    if len(paths) > MOST_FILES:
        raise Malformed(f"{folder} holds more than {MOST_FILES} files.", "Put the replies in a folder of their own.")
    found = [Reply.at(path) for path in paths if folder.name == post.REPLIES or not is_our_export(path)]
    read = {deed for answer in session.world.turn_state.answers for deed in answer.deeds}
    if not (fresh := [reply for reply in found if reply.digest not in read]):
        cause = f"Every reply in {folder} has been read." if found else f"There is no reply in {folder}."
        raise Illegal(cause, "" if found else f"Save each there as {listed(mail.SUFFIXES[:2], 'or')}.")
    return sorted(fresh, key=lambda reply: reply.saved_at)


def read(session: Session, replies: Sequence[Reply], player: str | None = None, side: str | None = None) -> Delivery:
    """`player` or `side` says whose they are. Otherwise each must say so itself."""
    world = session.world
    if not world.is_charted or world.turn_state.phase == "over":
        raise Illegal("The campaign is over." if world.is_charted else "Orders are for a campaign on a chart.")
    named, named_side = session.player(player) if player else None, session.side(side).id if side else ""
    if named and named_side not in ("", named.side):
        raise Illegal(f"{named.title} does not play for {world.sides[named_side].name}.")
    pending, readings = session.begin(""), []
    for reply in replies:
        who = None
        try:
            lines = lines_of(reply.text, world.definition.title)
            who = _sender(session, reply, lines, named, named_side)
            for_his_side = not named and who.id == named_side
            # It is tried on a copy first, so that one which is refused leaves nothing behind.
            _enter(Sender(Draft(pending.draft.world), who.id, for_his_side), reply, lines)
            readings.append(
                Reading(reply, who.title, _enter(Sender(pending.draft, who.id, for_his_side), reply, lines))
            )
        except CampaignError as refusal:
            readings.append(Reading(reply, who.title if who else "", refusal=refusal))
    senders = [reading.sender for reading in readings if reading.understood]
    label = (
        f"read the reply of {senders[0]}" if len(senders) == 1 else f"read {counted(len(senders), 'reply', 'replies')}"
    )
    return Delivery(readings, pending._replace(info=pending.info._replace(label=label)))


def plan_delivery(session: Session, delivery: Delivery) -> Pending:
    """Once every contact has its answers, the turn goes on."""
    pending = delivery.pending
    if pending.draft.world.turn_state.phase == "contact":
        run_on(pending.draft, steps_of=session.archive.steps)
    has_moved = pending.draft.world.turn_state.phase != session.world.turn_state.phase
    return pending._replace(info=pending.info._replace(reveals=has_moved))


def _enter(sender: Sender, reply: Reply, lines: Sequence[Line]) -> Understood:
    world, this_round = sender.draft.world, round_of(sender.view())
    done = tuple(
        d for a in world.turn_state.answers if (a.player, a.round) == (sender.player, this_round) for d in a.deeds
    )
    understood = carry_out(sender, lines, frozenset(done))
    speaks_for = [p.id for p in world.sides[sender.player].players] if sender.for_his_side else [sender.player]
    deeds = tuple(dict.fromkeys([*done, *understood.deeds, reply.digest]))
    others = (answer for answer in world.turn_state.answers if answer.player not in speaks_for)
    sender.draft.amend(answers=(*others, *(Answer(player, this_round, deeds) for player in speaks_for)))
    return understood


def _sender(session: Session, reply: Reply, lines: Sequence[Line], named: Player | None, side: str) -> Player:
    claimed = list(dict.fromkeys(map(session.player, players_named(lines))))
    if len(claimed) > 1:
        raise Malformed(f"It holds replies from {listed(one.title for one in claimed)}.", "Read them one at a time.")
    if claimed and (claimed[0] != named if named else side not in ("", claimed[0].side)):
        expected = named.title if named else session.world.sides[side].name
        raise Illegal(f"It says that it is from {claimed[0].title}, and not from {expected}.")
    who = named or next(iter(claimed), None) or session.world.players.get(side) or _guess(session, reply, lines)
    if who.played_by != PERSON:
        raise Illegal(f"{who.title} is played by the computer.")
    return who


def _guess(session: Session, reply: Reply, lines: Sequence[Line]) -> Player:
    """The only person, or the one whose name its file has, or the one whose fleets it names."""
    world = session.world
    people, stem = post.people(world), f" {' '.join(words(Path(reply.name).stem))} "
    fitting = people if len(people) == 1 else [one for one in people if f" {' '.join(words(one.name))} " in stem]
    if len(fitting) != 1:
        fitting = [one for one in people if could_be_from(view_for(world, one.id), lines)]
    if len(fitting) != 1:
        raise Malformed("It does not say whose it is.", "Name the player, or add a line such as 'Player: NAME'.")
    return fitting[0]


def entries_of(view: View) -> list[tuple[str, str]]:
    """The lines of his form that are not blank, as it would be sent now."""
    entries = ((head.text, head.topic.standing(head.subject)) for head in Form(view).heads())
    return [(head, text) for head, text in entries if text]
