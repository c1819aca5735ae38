"""The help texts, which are also the manual's pages of rules."""

import re
from importlib.resources import files
from typing import NamedTuple

CHART_PAGES = ("campaigns", "missions", "convoys", "funds", "cards", "admirals", "powers")


class Topic(NamedTuple):
    title: str
    text: str


def default_rule_pages() -> tuple[str, ...]:
    # Imported here because the menu, which offers the help, must paint before the rules are loaded.
    from campaign.rules.registry import DEFAULT_RULES, rule_set

    return rule_set(DEFAULT_RULES).help_pages


def topics(page: str) -> tuple[str, list[Topic]]:
    """A page's title, and each second-level heading with its Markdown. What stands before the first opens it."""
    source = (files("campaign_data") / "help" / f"{page}.md").read_text("utf-8")
    opening, *parts = re.split(r"^## (.+)\n", source, flags=re.M)
    title, _, preamble = opening.removeprefix("# ").partition("\n")
    parts[1] = preamble + parts[1]
    return title, [Topic(heading, text.strip()) for heading, text in zip(parts[::2], parts[1::2], strict=True)]
