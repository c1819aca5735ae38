"""An open save, through which every action passes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from campaign.core.errors import Illegal, Stale
from campaign.core.names import find
from campaign.store.archive import Archive
from campaign.store.save import Action, Save
from campaign.theatre.records import UMPIRE, Side
from campaign.theatre.view import View, view_for
from campaign.theatre.world import Draft, World


class Session:
    def __init__(self, path: Path) -> None:
        self.save = Save(path)
        self._state = self.save.load()

    @property
    def world(self) -> World:
        """Both sides' secrets. It is for the service layer: front ends read `view()`."""
        return self._state.world

    @property
    def path(self) -> Path:
        return self.save.path

    @property
    def head(self) -> Action:
        return self._state.head

    @property
    def archive(self) -> Archive:
        return Archive(self.save, self.head.id)

    def side(self, name: str) -> Side:
        return find(name, self.world.sides.values(), "side", lambda side: side.name, lambda side: side.id)

    def view(self, side: str | None = None, umpire: bool = False) -> View:
        """What the save's player may see, unless another view is asked for by name."""
        if side is not None and umpire:
            raise Illegal("Ask for one side's view or for the umpire's, not both.")
        viewer = UMPIRE if umpire else self.world.clock.seat if side is None else self.side(side).id
        return view_for(self.world, viewer)

    @contextmanager
    def act(self, label: str) -> Iterator[Draft]:
        """One action. All that is done to the draft is saved when the block ends, or none of it is."""
        head, draft = self.head, Draft(self.world)
        yield draft
        for ship in sorted(draft.unsettled):
            draft.refold(ship, self.archive.ledger(ship))
        if draft.changed or draft.written:
            with self._fresh():
                self._state = self.save.commit(head, draft, label)

    def undo(self) -> str:
        """Take back the last action, and say what it was."""
        undone = self.head
        with self._fresh():
            if not (before := self.save.neighbour(undone, later=False)):
                raise Illegal("There is nothing to undo.")
            self._state = self.save.move_head(self._state, before)
        return undone.label

    def redo(self) -> str:
        with self._fresh():
            if not (after := self.save.neighbour(self.head, later=True)):
                raise Illegal("There is nothing to redo.")
            self._state = self.save.move_head(self._state, after)
        return after.label

    @contextmanager
    def _fresh(self) -> Iterator[None]:
        """After a refusal for being out of date, catch up with the file."""
        try:
            yield
        except Stale:
            self.save = Save(self.save.path)
            self._state = self.save.load()
            raise
