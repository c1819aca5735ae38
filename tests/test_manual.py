"""The manual and the scripts point at things that move."""

import re
from pathlib import Path

from campaign.cli import COMMANDS
from campaign.theatre.views.career import episodes
from scripts import mutation_trial

ROOT = Path(__file__).resolve().parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("data/campaign_data/help/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_every_page_is_linked_to():
    reached = {ROOT / "README.md"}
    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = (page.parent / name).resolve() if name else page
            assert target.is_file(), (page.name, name)
            assert not anchor or anchor in anchors(target), (page.name, name, anchor)
            reached.add(target)
    assert [page.name for page in [*PAGES, *ROOT.glob("docs/images/*")] if page not in reached] == []


def test_the_page_of_commands_has_every_command_and_every_kind_of_episode():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    kinds = re.findall(r'kind = "(.+)"', Path(episodes.__file__).read_text("utf-8"))
    assert "fought" in kinds
    assert [name for name in COMMANDS if f"`campaign {name} " not in page] == []
    assert [kind for kind in kinds if f"`{kind}`" not in page] == []


def test_the_mutation_trial_finds_every_line_that_it_breaks():
    assert [change.rule for change in mutation_trial.CHANGES if mutation_trial.is_stale(change)] == []
