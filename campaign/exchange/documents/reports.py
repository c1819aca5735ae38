"""The documents that can be exported, each made from one view."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from campaign.core.figures import show_date
from campaign.exchange.documents.battle_account import account, tally_table
from campaign.exchange.documents.blocks import Block, Document, Heading, Paragraph, Table
from campaign.exchange.documents.figures.chart import Route, chart_picture
from campaign.exchange.documents.life_story import card, story_blocks
from campaign.play.fights import Fight
from campaign.theatre.model.records import News, TrackPoint
from campaign.theatre.model.score import score_of, verdict
from campaign.theatre.model.view import Known, View
from campaign.theatre.views.career.obituary import epitaph, in_brief
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.dice_tally import tally
from campaign.theatre.views.ship_status import state_of, whereabouts, wounds_in_brief


def _document(view: View, title: str, blocks: Iterable[Block]) -> Document:
    credit = f"Battle rules {view.rules.credit}, with house rules. The campaign rules are Naval Campaign's own."
    return Document(title, list(blocks), credit)


def _dateline(view: View) -> Paragraph:
    secret = view.is_charted and view.side and view.phase != "over"
    return Paragraph(
        f"{show_date(view.today)}, turn {view.turn}{f', as {view.side_name(view.side)} knows it' if secret else ''}."
    )


def _roster_blocks(view: View, ships: Sequence[Known], level: int) -> Iterator[Block]:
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
    return _document(
        view, f"{view.definition.title}: the roster", [_dateline(view), *_roster_blocks(view, view.roster(), 2)]
    )


def cards(view: View, records: Iterable[ServiceRecord]) -> Document:
    return _document(view, f"Ship cards, {show_date(view.today)}", map(card, records))


def life_story(view: View, record: ServiceRecord) -> Document:
    return _document(view, record.ship.name, [_dateline(view), *story_blocks(record, 2)])


def battle_report(view: View, fight: Fight, news: Sequence[News]) -> Document:
    dice_tally = tally_table(tally([(fight.battle.setup, fight.events)]), 2)
    return _document(view, fight.engagement.title, [*account(view, fight, news, 2), *dice_tally])


def _score(view: View) -> Table:
    rows = [(view.side_name(side), *map(str, score := score_of(view, side)), str(score.total)) for side in view.sides]
    return Table(("Side", "Prizes and missions", "Ships", "Stations", "Score"), rows)


def _tracks(view: View, track: Sequence[TrackPoint]) -> Iterator[Route]:
    for side in view.sides:
        for ship in dict.fromkeys(ship for track_point in track for ship in track_point.areas.get(side, ())):
            places = groupby(
                track_point.areas[side][ship] for track_point in track if ship in track_point.areas.get(side, ())
            )
            if known := view.known(ship):
                yield Route([area for area, _ in places], side, view.names[known.id])


def _news_table(news: Iterable[News]) -> Table:
    rows = [(show_date(item.date), f"Note: {item.text}" if "note" in item.kind else item.text) for item in news]
    return Table(("Date", "News"), rows)


def campaign_report(
    view: View,
    fights: Sequence[Fight],
    records: Sequence[ServiceRecord],
    news: Sequence[News],
    track: Sequence[TrackPoint],
) -> Document:
    blocks: list[Block] = [_dateline(view), Paragraph(view.definition.briefing)]
    if view.is_charted:
        blocks += [Heading(verdict(view) if view.phase == "over" else "The score"), _score(view)]
        blocks += [Heading("Tracks"), chart_picture(view, "", list(_tracks(view, track)))]
    blocks += [Heading("The fleets"), *_roster_blocks(view, view.roster(), 3)]
    blocks += [Heading("The log"), _news_table(sorted(news, key=lambda item: item.date))] if news else []
    for fight in fights:
        blocks += [
            Heading(f"Battle {fight.engagement.id}: {fight.engagement.title}"),
            *account(view, fight, news, 3),
        ]
    if lost := [(view.full_name(r.ship), epitaph(r), in_brief(r)) for r in records if epitaph(r)]:
        blocks += [Heading("Roll of honour"), Table(("Ship", "Her end", "Her record"), lost)]
    for record in [record for record in records if any(episode.kind != "joined" for episode in record.episodes)]:
        blocks += [Heading(record.ship.name), *story_blocks(record, 3)]
    blocks += tally_table(tally((fight.battle.setup, fight.events) for fight in fights), 2)
    return _document(view, view.definition.title, blocks)
