"""The documents that can be exported, each made from one view."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from campaign.core.figures import show_date
from campaign.core.ledger import HULL
from campaign.core.names import counted
from campaign.exchange.documents.battle_account import account, tally_table
from campaign.exchange.documents.blocks import (
    Block,
    Document,
    Heading,
    HullChart,
    Map,
    Paragraph,
    ShipCard,
    Table,
    Track,
)
from campaign.play.fights import Fight
from campaign.theatre.model.records import News, Ship, TrackPoint
from campaign.theatre.model.score import score_of, verdict
from campaign.theatre.model.view import Known, View
from campaign.theatre.views.alerts import alerts
from campaign.theatre.views.dice_tally import tally
from campaign.theatre.views.ship_history import ShipHistory
from campaign.theatre.views.ship_status import order_words, place_of, state_of, whereabouts


def _document(view: View, title: str, blocks: Iterable[Block]) -> Document:
    credit = f"Battle rules {view.rules.credit}, with house rules. The campaign rules are Naval Campaign's own."
    return Document(title, list(blocks), credit)


def _dateline(view: View) -> Paragraph:
    secret = view.is_charted and view.side and view.phase != "over"
    return Paragraph(
        f"{show_date(view.today)}, turn {view.turn}{f', as {view.side_name(view.side)} knows it' if secret else ''}."
    )


def _roster_blocks(view: View, ships: Sequence[Known], level: int) -> Iterator[Block]:
    for side, crew in groupby(ships, lambda ship: ship.side):
        yield Heading(view.side_name(side), level)
        rows = [
            (
                view.full_name(ship),
                whereabouts(view, ship) or view.fleet_name(ship),
                f"{view.hull(ship)} of {view.hull_max(ship)}",
                ", ".join(view.rules.batteries(ship.card, ship.damage)),
                state_of(view, ship),
            )
            for ship in crew
        ]
        yield Table(("Ship", "Where" if view.is_charted else "Fleet", "Hull", "Batteries", "State"), rows)


def roster(view: View) -> Document:
    return _document(
        view, f"{view.definition.title}: the roster", [_dateline(view), *_roster_blocks(view, view.roster(), 2)]
    )


def _card(view: View, ship: Known) -> ShipCard:
    rules = view.rules
    parts = [(part, ship.damage.get(part.name, 0)) for part in rules.parts(ship.card)]
    labelled = any(part.label and not part.place for part, _ in parts if part.kind == "guns")
    about = [view.side_name(ship.side), view.fleet_name(ship), ship.captain if isinstance(ship, Ship) else ""]
    guns = [] if labelled else rules.batteries(ship.card, {})
    particulars = " · ".join(filter(None, [*rules.particulars(ship.card, {}), *guns, rules.warning(ship.card)]))
    return ShipCard(ship.name, " · ".join(filter(None, about)), particulars, rules.critical_point(ship.card), parts)


def cards(view: View, ships: Sequence[Known]) -> Document:
    return _document(view, f"Ship cards, {show_date(view.today)}", (_card(view, ship) for ship in ships))


def _story_blocks(view: View, story: ShipHistory) -> Iterator[Block]:
    ship = story.ship
    particulars = [*view.rules.particulars(ship.card, ship.damage), *view.rules.batteries(ship.card, ship.damage)]
    state = f"Hull {view.hull(ship)} of {view.hull_max(ship)}; {state_of(view, ship)}"
    yield Paragraph(f"{view.side_name(ship.side)}. {state}. Her card now: {', '.join(particulars)}.")
    if any(part.place for part in story.parts):
        yield _card(view, ship)
    yield from (Paragraph(f"{show_date(note.date)}: {note.text}", quoted=True) for note in story.notes)
    if not story.lines:
        yield Paragraph("Nothing is known to have hurt her.")
        return
    changes = [
        (show_date(line.entry.date), story.hull(line))
        for line in story.lines
        if line.entry.part == HULL and line.effect
    ]
    yield HullChart(view.hull_max(ship), view.rules.critical_point(ship.card), [("", view.hull_max(ship)), *changes])
    rows = [
        (
            show_date(line.entry.date),
            line.entry.place,
            " ".join(filter(None, [story.cause(line), story.earlier(line), line.entry.note])),
            story.dice(line),
            story.effect(line),
            str(story.hull(line)),
        )
        for line in story.lines
    ]
    yield Table(("Date", "Place", "Cause", "Dice", "Effect", "Hull"), rows)


def life_story(view: View, story: ShipHistory) -> Document:
    return _document(view, story.ship.name, [_dateline(view), *_story_blocks(view, story)])


def battle_report(view: View, fight: Fight, news: Sequence[News]) -> Document:
    dice_tally = tally_table(tally([(fight.battle.setup, fight.events)]), 2)
    return _document(view, fight.engagement.title, [*account(view.rules, fight, news, 2), *dice_tally])


def _score(view: View) -> Table:
    rows = [(view.side_name(side), *map(str, score := score_of(view, side)), str(score.total)) for side in view.sides]
    return Table(("Side", "Prizes and missions", "Ships", "Stations", "Score"), rows)


def _tracks(view: View, track: Sequence[TrackPoint]) -> Iterator[Track]:
    areas = view.chart.areas
    for number, side in enumerate(view.sides):
        for ship in dict.fromkeys(ship for track_point in track for ship in track_point.areas.get(side, ())):
            places = groupby(
                track_point.areas[side][ship] for track_point in track if ship in track_point.areas.get(side, ())
            )
            if known := view.known(ship):
                yield Track(number, [areas[area].at for area, _ in places], view.names[known.id])


def _news_table(news: Iterable[News]) -> Table:
    rows = [(show_date(item.date), f"Note: {item.text}" if "note" in item.kind else item.text) for item in news]
    return Table(("Date", "News"), rows)


def campaign_report(
    view: View,
    fights: Sequence[Fight],
    stories: Sequence[ShipHistory],
    news: Sequence[News],
    track: Sequence[TrackPoint],
) -> Document:
    blocks: list[Block] = [_dateline(view), Paragraph(view.definition.briefing)]
    if view.is_charted:
        blocks += [Heading(verdict(view) if view.phase == "over" else "The score"), _score(view)]
        blocks += [Heading("Tracks"), Map(view.chart, list(_tracks(view, track)))]
    blocks += [Heading("The fleets"), *_roster_blocks(view, view.roster(), 3)]
    blocks += [Heading("The log"), _news_table(sorted(news, key=lambda item: item.date))] if news else []
    for fight in fights:
        blocks += [
            Heading(f"Battle {fight.engagement.id}: {fight.engagement.title}"),
            *account(view.rules, fight, news, 3),
        ]
    for story in [story for story in stories if story.lines or story.notes]:
        blocks += [Heading(story.ship.name), *_story_blocks(view, story)]
    blocks += tally_table(tally((fight.battle.setup, fight.events) for fight in fights), 2)
    return _document(view, view.definition.title, blocks)


def dispatch(view: View, news: Sequence[News]) -> Document:
    """For a player far away: only what that side knows, with what it must answer."""
    blocks: list[Block] = [_dateline(view)]
    if view.is_charted:
        fleets = [
            (
                view.fleets[key].name,
                ", ".join(view.names[ship.id] for ship in ships),
                place_of(view, view.fleets[key]),
                str(min(ship.coal for ship in ships)),
                order_words(view, view.fleets[key].order),
            )
            for key, ships in view.squadrons.items()
            if view.fleets[key].side == view.side
        ]
        wanted = [call.text for call in alerts(view)]
        wanted += [f"Enemy in sight, {view.chart.areas[met.area].name}: fight or run?" for met in view.encounters]
        for mission in view.side_states[view.side].missions:
            card = view.chart_rules.missions[mission.card]
            wanted.append(f"Mission, for {counted(card.reward, 'point')} by turn {mission.due}: {card.title}")
        blocks += [_score(view), Heading("Your fleets"), Table(("Fleet", "Ships", "Where", "Coal", "Orders"), fleets)]
        blocks += [Heading("For your attention"), *map(Paragraph, wanted)] if wanted else []
    blocks += _roster_blocks(view, view.roster(), 2)
    blocks += [Heading("The latest news"), _news_table(news)] if news else []
    return Document(f"{view.definition.title}: dispatch for {view.side_name(view.side)}", blocks)
