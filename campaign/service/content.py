"""The scenarios, campaigns and ships on offer."""

from pathlib import Path

from campaign.content.campaign.file import Campaign
from campaign.content.library import Library
from campaign.content.scenarios import Scenario
from campaign.core.errors import CampaignError, Illegal
from campaign.rules.registry import rule_set
from campaign.service.folders import content_folder
from campaign.store.files import write_whole


def library() -> Library:
    """Read afresh each time, so that a file just edited is seen."""
    return Library(content_folder())


def load(name: str, rules: str | None = None, all_ships: bool = False) -> Scenario | Campaign:
    """As the command line asks for it."""
    available = library()
    content = available.under(available.load(name), rule_set(rules)) if rules else available.load(name)
    return content.in_full() if all_ships and isinstance(content, Scenario) else content


def problems_in(content: Library) -> list[CampaignError]:
    """What is wrong with each of the user's files that cannot be used."""
    assert content.catalogue
    problems = dict(content.broken)
    for item in [item for item in content.items if item.kind != "ships" and Path(item.where).is_absolute()]:
        try:
            content.check(item.name)
        except CampaignError as error:
            problems[item.name] = error
    return list(problems.values())


def copy_as_a_start(name: str, to: Path | None = None) -> Path:
    """Copy a content file, comments and all, for the user to change."""
    item = library().find(name)
    path = to or content_folder() / f"my-{item.name}.toml"
    if path.suffix.lower() != ".toml":
        raise Illegal(f"{path} would not be read as content.", "Give it a name that ends in .toml.")
    write_whole(path, item.text.encode())
    return path
