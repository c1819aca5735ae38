"""The documents that can be exported, each made from one view."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from campaign.core.figures import show_date
from campaign.exchange.documents.battle_account import account, tally_table
from campaign.exchange.documents.blocks import Block, Document, Heading, Paragraph, Table
from campaign.exchange.documents.boxes import common_steps
from campaign.exchange.documents.life_story import card, story_blocks
from campaign.rules.ruleset import has_battles
from campaign.theatre.model.view import Known, View
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.chronicle.past import Fought
from campaign.theatre.views.dice_tally import tally
from campaign.theatre.views.ship_status import state_of, whereabouts, wounds_in_brief


def credited(view: View, title: str, blocks: Iterable[Block]) -> Document:
    house = ", with house rules" if has_battles(view.rules) else ""
    credit = f"Battle rules {view.rules.credit}{house}. The campaign rules are Naval Campaign's own."
    return Document(title, list(blocks), credit)


def _dateline(view: View) -> Paragraph:
    secret = view.is_charted and view.side and view.phase != "over"
    return Paragraph(
        f"{show_date(view.today)}, turn {view.turn}{f', as {view.side_name(view.side)} knows it' if secret else ''}."
    )


def roster_blocks(view: View, ships: Sequence[Known], level: int) -> Iterator[Block]:
    more = ["Wounds"] if view.wound_rules and any(wounds_in_brief(view, ship) for ship in ships) else []
    for side, crew in groupby(ships, lambda ship: ship.side):
        yield Heading(view.side_name(side), level)
        rows = [
            (
                view.full_name(ship),
                whereabouts(view, ship) or view.fleet_name(ship),
                f"{view.hull(ship)} of {view.hull_max(ship)}",
                ", ".join(view.rules.batteries(ship.card, ship.damage)),
                state_of(view, ship),
                *([wounds_in_brief(view, ship)] if more else ()),
            )
            for ship in crew
        ]
        yield Table(
            ("Ship", "Where" if view.is_charted else "Fleet", "Hull", view.rules.batteries_title, "State", *more), rows
        )


def roster(view: View) -> Document:
    return credited(
        view, f"{view.definition.title}: the roster", [_dateline(view), *roster_blocks(view, view.roster(), 2)]
    )


def cards(view: View, records: Iterable[ServiceRecord], notes: Mapping[str, Sequence[str]]) -> Document:
    steps = common_steps(view)
    printed = (card(one, notes.get(one.ship.id, ()))._replace(steps=steps) for one in records)
    return credited(view, f"Ship cards, {show_date(view.today)}", printed)


def life_story(view: View, record: ServiceRecord) -> Document:
    return credited(view, record.ship.name, [_dateline(view), *story_blocks(record, 2)])


def battle_report(view: View, fought: Fought, notes: Sequence[str]) -> Document:
    dice_tally = tally_table(tally([(fought.battle.setup, fought.events)]), "The dice")
    return credited(view, fought.battle.title, [*account(view, fought, notes), *dice_tally])
