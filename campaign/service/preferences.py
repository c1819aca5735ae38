"""What the app remembers between runs. It lives beside the saves, and losing it loses nothing that matters."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from campaign.service.folders import is_file, list_saves, saves_folder

FILE_NAME = "preferences.json"


@dataclass
class Preferences:
    theme: str = ""
    ascii: bool = False
    last_save: str = ""
    show_speed: str = "normal"
    enemy_layer: bool = False
    guide: bool = True
    lessons_learned: str = ""
    """The names of those that the guide has given, with commas between."""
    results_read: str = ""
    """The latest reviews that were dismissed, with spaces between."""
    longest_run: int = 0
    """The most skirmishes won one after another."""

    @classmethod
    def load(cls) -> "Preferences":
        with suppress(OSError, ValueError, AttributeError):
            stored = json.loads((saves_folder() / FILE_NAME).read_text(encoding="utf-8"))
            # Before there were themes to choose from, there was a switch.
            stored.setdefault("theme", "naval-light" if stored.get("light") is True else "")
            return cls(**{f.name: stored[f.name] for f in fields(cls) if type(stored.get(f.name)) is f.type})
        return cls()

    def store(self) -> None:
        with suppress(OSError):
            saves_folder().mkdir(parents=True, exist_ok=True)
            (saves_folder() / FILE_NAME).write_text(json.dumps(asdict(self)), encoding="utf-8")

    @property
    def lessons(self) -> set[str]:
        return set(filter(None, self.lessons_learned.split(",")))

    def learn(self, lesson: str) -> None:
        self.lessons_learned = ",".join(sorted({*self.lessons, lesson}))
        self.store()

    def switch_guide(self, on: bool) -> None:
        """Turned on again, it starts afresh."""
        self.guide, self.lessons_learned = on, ""
        self.store()

    def save_to_continue(self) -> Path | None:
        if self.last_save and is_file(Path(self.last_save)):
            return Path(self.last_save)
        return next(iter(list_saves()), None)
