"""The list of saves."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from textual.widget import Widget

from campaign.service import folders
from campaign.service.menu import saves
from campaign.service.session import Session
from campaign.tui.screens.shared.launcher import launcher
from campaign.tui.screens.shared.standard_keys import standard_keys
from campaign.tui.toolkit.dialogs.dialog import Confirm
from campaign.tui.toolkit.dialogs.fields import Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, columns
from campaign.tui.toolkit.words import ago


class SavesScreen(KeyedScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        # A save is opened for its summary only when its row comes into sight.
        self._summary = cache(saves.summarise)
        self._rows: Rows[Path] = Rows(self._row, self._heading, "There are no saves here yet.")
        self._rows.entitle("Saves", str(folders.saves_folder()))
        self._rows.show(folders.list_saves())

    def _widths(self, width: int) -> list[int]:
        return [width // 4, width - width // 4 - 16, 14]

    def _heading(self, width: int) -> Line:
        return columns(["Name", "Campaign", "Played"], self._widths(width))

    def _row(self, path: Path, width: int) -> Line:
        summary = self._summary(path)
        about = ("cannot be opened: Enter says why", "bad") if summary.problem else f"{summary.title}: {summary.state}"
        played = "" if summary.played is None else ago(summary.played)
        return columns([(path.stem, "bold"), about, (played, "muted")], self._widths(width))

    def parts(self) -> Iterable[Widget]:
        return [self._rows]

    def panels(self) -> Iterable[Panel]:
        return [self._rows]

    def keys(self) -> list[Key]:
        return [
            *(self._keys_for(path) if (path := self._rows.current) else ()),
            Key("p", "path", self._open_by_path, "Open a save that is somewhere else"),
            Key(BACK, "back", launcher(self).show_menu),
            *self._rows.keys(),
            *standard_keys(self, lambda: ["playing"], "Saves"),
        ]

    def _keys_for(self, path: Path) -> list[Key]:
        copy_name = folders.unused_name
        return [
            Key("enter", "open", lambda: launcher(self).show_game(Session(path)), "Open this save"),
            Key("e r", "rename", lambda: self._ask_name("Rename", path, path.stem, saves.rename), "Rename this save"),
            Key("c", "copy", lambda: self._ask_name("Copy", path, copy_name(path.stem), saves.copy), "Copy this save"),
            Key("b", "backups", lambda: self._choose_backup(path), "Restore a backup of this save"),
            Key("D delete", "delete", lambda: self._ask_to_delete(path), "Delete this save"),
        ]

    def _ask_name(self, verb: str, path: Path, name: str, act: Callable[[Path, Path], None]) -> None:
        field = Text("New name", name, "A name, or a path.")

        def submit() -> None:
            act(path, target := folders.path_for_new(field.value))
            self._reload(target)

        self.open(Form(f"{verb} {path.stem}", [field], verb.lower(), submit))

    def _choose_backup(self, path: Path) -> None:
        def restore(choice: saves.Restorable) -> None:
            saves.restore(path, choice)
            self._reload(path)
            self.say("Restored. What was there before is now among its backups.")

        self.open(
            Picker(
                f"Restore {path.stem} from",
                [Option(c, c.about) for c in sorted(saves.restorable(path), key=lambda c: not c.is_usual)],
            ),
            restore,
        )

    def _ask_to_delete(self, path: Path) -> None:
        def delete() -> None:
            saves.delete(path)
            self._reload(path)

        question = f"{path} and its backups will be gone for good. Undo cannot bring them back."
        self.open(Confirm(f"Delete {path.stem}?", question, "delete"), lambda yes: delete())

    def _reload(self, chosen: Path) -> None:
        self._summary.cache_clear()
        paths = folders.list_saves()
        self._rows.show(paths, paths.index(chosen) if chosen in paths else None)

    def _open_by_path(self) -> None:
        field = Text("Path")
        form = Form("Open a save", [field], "open", lambda: Session(folders.locate(field.value.strip())))
        self.open(form, launcher(self).show_game)
