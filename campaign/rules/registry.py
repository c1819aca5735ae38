"""The one list of rule sets."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from campaign.core.names import find
from campaign.rules.ruleset import Rules

FOLDERS = {
    "ironclad": "ironclad",
    "dreadnought": "dreadnought",
    "postcard": "postcard",
    "jutland-hex": "jutland_hex",
    "jutland-table": "jutland_table",
    "own": "own",
}
DEFAULT_RULES = next(iter(FOLDERS))


class _RuleSets(Mapping[str, Rules]):
    """Each is imported when it is first wanted, so that a save opens no slower for the others."""

    def __getitem__(self, name: str) -> Rules:
        rules: Rules = import_module(f"campaign.rules.games.{FOLDERS[name]}.ruleset").RULES
        return rules

    def __iter__(self) -> Iterator[str]:
        return iter(FOLDERS)

    def __len__(self) -> int:
        return len(FOLDERS)


RULE_SETS = _RuleSets()


@cache
def rule_set(name: str) -> Rules:
    return RULE_SETS[find(name, FOLDERS, "rule set")]
