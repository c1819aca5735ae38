"""An open save, through which every action passes."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from campaign.core.errors import Illegal, SaveError, Stale
from campaign.core.names import find
from campaign.service import amendments
from campaign.store import backups
from campaign.store.archive import Archive
from campaign.store.database import kept_open
from campaign.store.identity import identity_of
from campaign.store.save import Action, ActionInfo, Save
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import SHARED, UMPIRE, DatedEvent, News, Player, Side, find_player
from campaign.theatre.model.view import View, at_the_keyboard, view_for
from campaign.theatre.model.world import World
from campaign.theatre.roster import captains_fates
from campaign.theatre.turn.intelligence import publish_fates


class Pending(NamedTuple):
    """An action that is being worked out. Any thread may do that, since nothing is saved until it is committed."""

    head: Action
    draft: Draft
    info: ActionInfo


class Session:
    _last_view: tuple[World, View] | None = None

    def __init__(self, path: Path, only_to_read: bool = False) -> None:
        self.save = Save(path, only_to_read)
        self._snapshot = self.save.load()
        self._backed_up = self.head

    @property
    def world(self) -> World:
        """Both sides' secrets. It is for the service layer: front ends read `view()`."""
        return self._snapshot.world

    @property
    def path(self) -> Path:
        return self.save.path

    @property
    def head(self) -> Action:
        return self._snapshot.head

    @property
    def identity(self) -> str:
        """It tells this campaign from every other, whatever the file is called."""
        return identity_of(self.path) or ""

    @property
    def archive(self) -> Archive:
        return Archive(self.save, self.head)

    def kept_open(self) -> AbstractContextManager[None]:
        """For a burst of reading and writing, which is then quicker."""
        return kept_open(self.save.database.path)

    def worded(self, events: Iterable[DatedEvent]) -> list[News]:
        names = self.world.naming(cache(self.archive.former_name))
        try:
            return amendments.worded(self.world, self.archive, list(events), names)
        except LookupError:
            raise self.save.database.damaged("The news tells of a place or a mission that is not there.") from None

    @property
    def is_shared(self) -> bool:
        """People take turns at the keyboard."""
        return self.world.state.seat == SHARED

    def side(self, name: str) -> Side:
        return find(name, self.world.sides.values(), "side", lambda side: side.name, lambda side: side.id)

    def player(self, name: str) -> Player:
        return find_player(name, [*self.world.sides.values()])

    def view(self, side: str | None = None, umpire: bool = False) -> View:
        """What the save's player may see, unless another view is asked for by name."""
        if side is not None and umpire:
            raise Illegal("Ask for one side's view or for the umpire's, not both.")
        viewer = UMPIRE if umpire else at_the_keyboard(self.world) if side is None else self.player(side).id
        # A form asks at every letter, and a view keeps the names that it has worked out.
        if not (last := self._last_view) or last[0] is not self.world or last[1].viewer != viewer:
            last = self._last_view = self.world, view_for(self.world, viewer)
        return last[1]

    def begin(self, label: str, reveals: bool = False) -> Pending:
        """`reveals` says that the action shows its player what could not have been known before it."""
        return Pending(self.head, Draft(self.world), ActionInfo(label, reveals and self.world.is_charted))

    def commit(self, pending: Pending) -> None:
        head, draft, info = pending
        if head is not self.head:
            raise Stale("The campaign has moved on since that was chosen, so it was dropped.")
        for ship in sorted(draft.unsettled):
            draft.refold(ship, self.archive.ledger(ship))
        captains_fates.review(draft)
        if draft.world.is_charted:
            publish_fates(draft)
        # A battle is fought in the open, so only a change of the player at the keyboard draws the curtain.
        curtain = draft.world.state.seat == SHARED and at_the_keyboard(draft.world) != at_the_keyboard(self.world)
        if draft.changed or draft.written:
            with self._fresh(), self.kept_open():
                self._snapshot = self.save.commit(head, draft, info._replace(curtain=curtain))
                is_due = backups.is_due(self.path)
            if is_due:
                self.back_up()

    def back_up(self) -> None:
        """Take a rolling backup, if anything has changed. The action is safe already, so a failure is let pass."""
        if self._backed_up != self.head:
            self._backed_up = self.head
            with suppress(SaveError), self.kept_open():
                backups.back_up(self.save.database, backups.ROLLING)

    @contextmanager
    def act(self, label: str, reveals: bool = False) -> Iterator[Draft]:
        """One action. All that is done to the draft is saved when the block ends, or none of it is."""
        pending = self.begin(label, reveals)
        yield pending.draft
        self.commit(pending)

    def undo(self, umpire: bool = False) -> str:
        """Take back the last action, and say what it was."""
        undone = self.head
        if undone.curtain and not umpire:
            raise Illegal("Undo stops at the curtain.", "An umpire can go past it with: campaign undo SAVE --umpire")
        with self._fresh(), self.kept_open():
            if not (before := self.save.neighbour(undone, later=False)):
                raise Illegal("There is nothing to undo.")
            self._snapshot = self.save.move_head(self._snapshot, before)
        return undone.label

    def redo(self) -> str:
        with self._fresh(), self.kept_open():
            if not (after := self.save.neighbour(self.head, later=True)):
                raise Illegal("There is nothing to redo.")
            self._snapshot = self.save.move_head(self._snapshot, after)
        return after.label

    def reload(self) -> None:
        self.save = Save(self.path)
        self._snapshot = self.save.load()

    @contextmanager
    def _fresh(self) -> Iterator[None]:
        """After a refusal for being out of date, catch up with the file."""
        try:
            yield
        except Stale:
            self.reload()
            raise
