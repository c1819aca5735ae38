"""Finding content by name or by path."""

from collections.abc import Iterator
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, NamedTuple

from campaign.content.campaigns import Campaign, read_campaign
from campaign.content.reading import Problems, read_toml
from campaign.content.scenarios import Scenario, read_scenario
from campaign.content.ships import Design, read_ships
from campaign.core.errors import Illegal
from campaign.core.names import find

KINDS = ("ships", "scenario", "campaign")


class Item(NamedTuple):
    """One file, parsed but not yet checked."""

    name: str
    kind: str
    file: Traversable
    data: dict[str, Any]

    @property
    def title(self) -> str:
        return str(self.data.get("title", self.name))

    @property
    def summary(self) -> str:
        return str(self.data.get("summary", ""))


def _item(file: Traversable) -> Item:
    data, problems = read_toml(file), Problems(str(file))
    kind = ""
    with problems.at("kind"):
        kind = find(str(data.get("kind", "")), KINDS, "kind of file")
    problems.stop_if_any()
    return Item(file.name.rpartition(".")[0] or file.name, kind, file, data)


def _built_in() -> Iterator[Traversable]:
    for folder in ("ships", "scenarios", "campaigns"):
        yield from sorted((files("campaign_data") / folder).iterdir(), key=lambda file: file.name)


class Library:
    @cached_property
    def items(self) -> list[Item]:
        return [_item(file) for file in _built_in()]

    def of_kind(self, kind: str) -> list[Item]:
        return [item for item in self.items if item.kind == kind]

    @cached_property
    def catalogue(self) -> list[Design]:
        designs: list[Design] = []
        for item in self.of_kind("ships"):
            designs += read_ships(item.data, Problems(str(item.file)), designs)
        return designs

    def find(self, name: str) -> Item:
        if name.lower().endswith(".toml") or Path(name).name != name:
            return _item(Path(name).expanduser())
        playable = [item for item in self.items if item.kind != "ships"]
        return find(name, playable, "scenario or campaign", lambda item: item.name)

    def load(self, name: str) -> Scenario | Campaign:
        item = self.find(name)
        if item.kind == "ships":
            raise Illegal(f"{item.file} is a list of ships.", "Name a scenario or a campaign.")
        problems, data = Problems(str(item.file)), dict(item.data)
        if "based_on" in data:
            with problems.at("based_on"):
                base = find(str(data.pop("based_on")), self.of_kind(item.kind), item.kind, lambda other: other.name)
                data = {**base.data, **data}
        problems.stop_if_any()
        return (read_scenario if item.kind == "scenario" else read_campaign)(item.name, data, problems, self.catalogue)

    def check(self, path: str) -> None:
        item = self.find(path)
        if item.kind == "ships":
            read_ships(item.data, Problems(str(item.file)), self.catalogue)
        else:
            self.load(path)

    def scenario(self, name: str) -> Scenario:
        loaded = self.load(name)
        if not isinstance(loaded, Scenario):
            raise Illegal(f"{name} is a campaign, not one battle.", f"Start it with: campaign new SAVE --from {name}")
        return loaded
