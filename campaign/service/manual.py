"""The help texts, which are also the manual's pages of rules."""

import re
from importlib.resources import files
from typing import NamedTuple


class Topic(NamedTuple):
    title: str
    text: str


def default_rule_pages() -> tuple[str, ...]:
    # Imported here because the menu, which offers the help, must paint before the rules are loaded.
    from campaign.rules.registry import DEFAULT_RULES, rule_set

    return rule_set(DEFAULT_RULES).help_pages


def topics(*pages: str) -> list[Topic]:
    """Each second-level heading of these pages, with its Markdown."""
    found = []
    for page in pages:
        _, *parts = re.split(
            r"^## (.+)\n", (files("campaign_data") / "help" / f"{page}.md").read_text("utf-8"), flags=re.M
        )
        found += [Topic(title, text.strip()) for title, text in zip(parts[::2], parts[1::2], strict=True)]
    return found
