"""Finding content by name or by path: ours, then the user's."""

import os
from dataclasses import replace
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from campaign.content.campaign.based_on import laid_over
from campaign.content.campaign.file import Campaign, read_campaign
from campaign.content.die_tables import read_table
from campaign.content.reading import BadContent, Problems, parse_toml
from campaign.content.scenarios import Scenario, read_scenario
from campaign.content.ships import Design, read_ships
from campaign.content.text import decode, read_bytes
from campaign.core.errors import CampaignError, Illegal
from campaign.core.names import find, plain
from campaign.rules.die_table import DieTable
from campaign.rules.registry import RULE_SETS, rule_set
from campaign.rules.ruleset import Rules

KINDS = ("ships", "scenario", "campaign", "table")
LARGEST_FILE = 1
"""In megabytes."""
FIRST_CAMPAIGNS = ("raider-short", "raider", "emden", "madasahatta", "madasahatta-club")
"""Ours that have a chart, in the order in which a newcomer should meet them."""


class Item(NamedTuple):
    """One file, parsed but not yet checked."""

    name: str
    kind: str
    where: str
    text: str
    data: dict[str, Any]

    @property
    def title(self) -> str:
        return _printable(self.data.get("title", self.name))

    @property
    def summary(self) -> str:
        return _printable(self.data.get("summary", ""))


def _printable(value: object) -> str:
    return "".join(filter(str.isprintable, str(value)))[:80]


def _item(name: str, where: str, text: str) -> Item:
    problems = Problems(where)
    data = parse_toml(text, problems)
    if (kind := plain(str(data.get("kind", "")))) not in KINDS:
        raise BadContent(where, ['kind: Start the file with kind = "ships", "scenario", "campaign" or "table".'])
    return Item(name, kind, where, text, data)


def _user_item(path: Path) -> Item:
    problems, data, text = Problems(str(path)), read_bytes(path, LARGEST_FILE), ""
    with problems.at(""):
        text = decode(data).text
    problems.stop_if_any()
    return _item(_printable(path.stem), str(path), text)


@cache
def _built_in() -> list[Item]:
    folders = (files("campaign_data") / folder for folder in ("ships", "scenarios", "campaigns", "tables"))
    found = (file for folder in folders for file in sorted(folder.iterdir(), key=lambda file: file.name))
    return [_item(file.name.removesuffix(".toml"), file.name, file.read_text(encoding="utf-8")) for file in found]


@cache
def _built_in_designs() -> list[Design]:
    designs: list[Design] = []
    for item in [item for item in _built_in() if item.kind == "ships"]:
        designs += read_ships(item.data, Problems(item.where), designs)
    return designs


class Library:
    def __init__(self, folder: Path | None = None) -> None:
        self.items = list(_built_in())
        self.broken: dict[str, CampaignError] = {}
        """The user's files that cannot be used, by name. One bad file never stops the others."""
        paths = sorted(folder.rglob("*.[tT][oO][mM][lL]")) if folder else []
        self._files = {path.name: path for path in reversed(paths)}
        for path in paths:
            # macOS leaves a `._` file beside each one on a stick or a share.
            if path.name.startswith("._"):
                continue
            try:
                if any(plain(item.name) == plain(path.stem) for item in self.items):
                    raise BadContent(str(path), [f"There is a file called {path.stem} already. Rename this one."])
                self.items.append(_user_item(path))
            except CampaignError as error:
                self.broken[path.stem] = error

    def of_kind(self, kind: str) -> list[Item]:
        """Scenarios come in the order of their rule sets."""
        order = {name: number for number, name in enumerate(RULE_SETS)}
        items = [item for item in self.items if item.kind == kind]
        if kind == "scenario":
            return sorted(items, key=lambda item: order.get(str(item.data.get("rules")), 0))
        places = {name: number for number, name in enumerate(FIRST_CAMPAIGNS)}
        return sorted(items, key=lambda item: places.get(item.name, len(places)))

    @cached_property
    def catalogue(self) -> list[Design]:
        designs = list(_built_in_designs())
        for item in [item for item in self.items[len(_built_in()) :] if item.kind == "ships"]:
            try:
                designs += read_ships(item.data, Problems(item.where), designs)
            except BadContent as error:
                self.broken[item.name] = error
        return designs

    def table_for(self, rules: Rules) -> DieTable | None:
        """The user's takes the place of ours. If it cannot be read that is an error, or ours would pass for it."""
        if not rules.table_name:
            return None
        for name, error in self.broken.items():
            if rules.table_name in plain(name):
                raise error
        tables: dict[str, DieTable] = {}
        for item in self.of_kind("table"):
            name, table = read_table(item.data, Problems(item.where))
            # A copy that has been changed but not retitled must not pass for ours either.
            borrowed = name in tables and table.title == tables[name].title and table != tables[name]
            tables[name] = replace(table, title=item.name) if borrowed else table
        return tables.get(rules.table_name)

    def under(self, content: Scenario | Campaign, rules: Rules) -> Scenario | Campaign:
        """Only a campaign that has no ships yet can change its rule set. It then begins in that set's period."""
        if rules.name == content.definition.rules:
            return content
        if isinstance(content, Scenario) or content.sides:
            raise Illegal(
                f"{content.definition.title} is for the {content.definition.rules} rules.", "Leave out --rules."
            )
        definition = replace(
            content.definition, rules=rules.name, edition=next(iter(rules.editions)), options=rules.open_options
        )
        return Campaign(definition, replace(content.state, date=rules.period, template=None)).with_table(
            self.table_for(rules)
        )

    def find(self, name: str, kinds: tuple[str, ...] = KINDS) -> Item:
        if name.lower().endswith(".toml") or Path(name).name != name:
            return _user_item(self._path_of(name))
        items = {item.name: item for item in self.items if item.kind in kinds}
        found = find(name, {**self.broken, **items}, "scenario or campaign")
        if found not in items:
            raise self.broken[found]
        return items[found]

    def _path_of(self, name: str) -> Path:
        """A bare file name that is not in the working folder may be in the user's own."""
        path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)
        return path if os.path.lexists(path) else self._files.get(name, path)

    def load(self, name: str) -> Scenario | Campaign:
        item = self.find(name, ("scenario", "campaign"))
        if item.kind not in ("scenario", "campaign"):
            raise Illegal(
                f"{item.where} is a {'table' if item.kind == 'table' else 'list of ships'}.",
                "Name a scenario or a campaign.",
            )
        problems, data = Problems(item.where), dict(item.data)
        if "based_on" in data:
            with problems.at("based_on"):
                base = find(str(data.pop("based_on")), self.of_kind(item.kind), item.kind, lambda other: other.name)
                if "based_on" in base.data:
                    raise Illegal(f"{base.name} is itself based on another.", "Copy it instead.")
                data = laid_over(base.data, data)
        problems.stop_if_any()
        read = read_scenario if item.kind == "scenario" else read_campaign
        content = read(item.name, data, problems, self.catalogue)
        return content.with_table(self.table_for(rule_set(content.definition.rules)))

    def check(self, name: str) -> None:
        item = self.find(name)
        if item.kind == "ships":
            read_ships(item.data, Problems(item.where), self.catalogue)
        elif item.kind == "table":
            read_table(item.data, Problems(item.where))
        else:
            self.load(name)

    def scenario(self, name: str) -> Scenario:
        loaded = self.load(name)
        if not isinstance(loaded, Scenario):
            raise Illegal(f"{name} is a campaign, not one battle.", f"Start it with: campaign new SAVE --from {name}")
        return loaded
