"""The one list of rule sets."""

from campaign.core.names import find
from campaign.rules.ironclad.ruleset import Ironclad
from campaign.rules.ruleset import Rules

RULE_SETS: dict[str, Rules] = {rules.name: rules for rules in (Ironclad(),)}
DEFAULT_RULES = next(iter(RULE_SETS))


def rule_set(name: str) -> Rules:
    return RULE_SETS.get(name) or RULE_SETS[find(name, RULE_SETS, "rule set")]
