"""Setting and changing the columns of a campaign's cards."""

from campaign.rules.cards.template import CardTemplate
from campaign.service.home.umpire import require_umpire
from campaign.service.session import Session
from campaign.theatre.roster import columns


def set_columns(session: Session, template: CardTemplate, label: str, for_all: dict[str, str] | None = None) -> None:
    """`for_all` has what every ship's card is to say in a column that is new."""
    require_umpire(session)
    with session.act(label) as draft:
        columns.change_columns(draft, template, session.archive.ledgers)
        if for_all:
            columns.fill_in(draft, for_all)
