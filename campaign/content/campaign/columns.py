"""The `[columns]` table, with which a campaign sets the columns of its own cards."""

from campaign.content.campaign.keys import CampaignFile, FleetShip
from campaign.content.reading import Problems
from campaign.core.errors import Malformed
from campaign.core.names import plain
from campaign.rules.cards.column_uses import with_uses
from campaign.rules.cards.template import CardTemplate
from campaign.rules.ruleset import Rules


def read_columns(file: CampaignFile, rules: Rules, problems: Problems) -> CardTemplate | None:
    if file.columns and not rules.template:
        problems.add("columns", f"The {rules.name} rules set the columns of a card. Take the table out.")
    elif file.areas and rules.template and not file.columns:
        problems.add("columns", 'This table is missing. Add a line for each column, such as Hull = "hull".')
    if not (file.columns and (template := rules.template)):
        return None
    for title, uses in file.columns.items():
        with problems.at(f"columns.{title[:40]}"):
            if file.areas and plain(title) in FleetShip.__dataclass_fields__:
                raise Malformed(f"Every ship has a key called {plain(title)} already.", "Choose another heading.")
            hull, template = template.hull, with_uses(template, template.new_column(title), uses)
            if hull not in ("", template.hull):
                raise Malformed(f"{template.by_key[hull].title} is the hull already.", "Make one of them a track.")
    problems.stop_if_any()
    with problems.at("columns"):
        template.require_sound()
    problems.stop_if_any()
    return template
