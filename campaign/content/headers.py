"""The keys that open every scenario and campaign."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.content.fields import Day, Name, Prose
from campaign.content.reading import Problems
from campaign.content.ships import rules_of
from campaign.core.names import find
from campaign.rules.registry import DEFAULT_RULES
from campaign.theatre.model.records import CampaignDefinition


@dataclass(frozen=True, kw_only=True)
class Header:
    kind: str
    title: Name
    date: Day
    summary: Name | None = None
    briefing: Prose = ""
    rules: str = DEFAULT_RULES
    edition: str = ""
    options: Sequence[str] | None = None


def read_definition(name: str, header: Header, problems: Problems, campaign: bool = False) -> CampaignDefinition:
    """A campaign that names no options gets its rule set's campaign options."""
    rules = rules_of(header.rules, problems)
    edition = next(iter(rules.editions))
    with problems.at("edition"):
        edition = find(header.edition or edition, rules.editions, "edition")
    usual = rules.campaign_options if campaign else rules.usual_options
    options = list(usual if header.options is None else ())
    for option in header.options or ():
        with problems.at("options"):
            options.append(find(option, rules.options, "option"))
    return CampaignDefinition(header.title, name, rules.name, edition, tuple(options), header.briefing)
