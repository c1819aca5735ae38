"""What passes between players: word of a friend's doings, a side's books, letters, and ships that meet in peace."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from campaign.core.errors import Illegal, Malformed
from campaign.core.names import clean_text
from campaign.theatre.model.books import cabled
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import Doing, Letter, Relayed, Reported, ShipEvent
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Contact, Dispatch, Report
from campaign.theatre.model.view import View, view_for
from campaign.theatre.model.world import Public, World
from campaign.theatre.turn.intelligence import report_of, sight

LONGEST_LETTER = 1000


def _post(
    draft: Draft, sender: str, readers: Iterable[str], event: Reported | None, report: Report, delay: int
) -> None:
    side = draft.world.side_of(sender)
    if sent := [Dispatch(reader, report.turn + delay, event, report, side) for reader in readers]:
        draft.amend(post=(*draft.world.turn_state.post, *sent))


def pass_on(draft: Draft, sender: str, event: Doing, report: Report, but: Collection[str] = ()) -> None:
    """His partners and allies will hear of it, after the delay of the area where it happened."""
    world = draft.world
    if friends := [friend for friend in world.friends_of(sender) if friend not in but]:
        relayed = Relayed(world.players[sender].name, event)
        _post(draft, sender, friends, relayed, report, world.chart.areas[report.area].news_delay)


def tell_of(draft: Draft, fleet: Fleet, event: Doing) -> None:
    """Its commander knows at once what a fleet has done, and his friends later."""
    draft.tell(event, commander := draft.world.commander_of(fleet))
    pass_on(draft, commander, event, report_of(draft, fleet.area, draft.world.squadron(fleet.id)))


def tell_those_met(draft: Draft, contact: Contact, event: Doing) -> None:
    """Of a meeting that came to no battle, and so is not in the gazette."""
    world = draft.world
    if world.is_a_duel:
        draft.tell(event)
        return
    draft.tell_each(event, told := world.commanders_in(contact.fleets))
    ships = [ship for fleet in contact.fleets for ship in world.squadron(fleet)]
    for commander in list(told):
        pass_on(draft, commander, event, report_of(draft, contact.area, ships), but=told)
        told += world.friends_of(commander)


def tell_side(draft: Draft, side: str, event: Doing) -> None:
    """Of something in its books. The senior knows at once, and his juniors when the books are next cabled."""
    draft.tell(event, side)
    if juniors := [junior.id for junior in draft.world.sides[side].juniors]:
        _post(draft, side, juniors, Relayed(draft.world.players[side].name, event), report_of(draft, ""), 1)


def cable_the_books(draft: Draft) -> None:
    world = draft.world
    for junior in list(world.junior_states.values()):
        draft.put(replace(junior, books=cabled(world.side_states[world.side_of(junior.id)])))


def exchange_signals(draft: Draft) -> None:
    """At the end of a turn, those who are at peace see each other's fleets in the same area, unless these hide.

    Each fleet also tells its friends where it is. That takes a turn longer than news, so it is never fresh.
    """
    world = draft.world
    if world.is_a_duel and world.are_hostile(*world.sides):
        return
    fleets = world.sailing_fleets()
    for fleet in fleets:
        commander = world.commander_of(fleet)
        report = replace(report_of(draft, fleet.area, world.squadron(fleet.id)), first_hand=True)
        _post(draft, commander, world.friends_of(commander), None, report, world.chart.areas[fleet.area].news_delay + 1)
        near = (other.id for other in fleets if other.area == fleet.area and _shows_itself(world, fleet, other.side))
        for watcher in [player for player in world.commanders_in(near) if player != commander]:
            _see_in_passing(draft, watcher, fleet)


def is_hiding(known: Public, fleet: Fleet) -> bool:
    if fleet.harbour:
        return known.chart.harbours[fleet.harbour].kind == "anchorage"
    return fleet.order.task == "lie low" and not fleet.order.route


def _shows_itself(world: World, fleet: Fleet, side: str) -> bool:
    return world.are_allied(fleet.side, side) or not (is_hiding(world, fleet) or world.are_hostile(fleet.side, side))


def _see_in_passing(draft: Draft, watcher: str, fleet: Fleet) -> None:
    """Ships that were in sight there already are no news."""
    world, ships = draft.world, draft.world.squadron(fleet.id)
    lately = (r for r in world.state_of(watcher).reports if r.first_hand and r.turn >= world.turn - 1)
    is_news = not any(report.area == fleet.area and ships[0].id in report.ships for report in lately)
    is_a_friend = world.are_allied(world.side_of(watcher), fleet.side)
    sight(draft, fleet.area, ships, closely=is_a_friend, by=[watcher])
    if is_news:
        report = report_of(draft, fleet.area, ships)
        draft.tell(seen := ShipEvent("sighted", report.ships, fleet.area, fleet.side), watcher)
        if not is_a_friend:
            pass_on(draft, watcher, seen, report, but=[world.commander_of(fleet)])


def letter_delay(view: View) -> int:
    """In turns: the news delay of the area where his first fleet is. With no fleet he writes from home."""
    return next((view.chart.areas[view.fleets[fleet].area].news_delay for fleet in view.squadrons), 1)


def write_letter(draft: Draft, writer: str, reader: str, text: str) -> int:
    """Returns the turn in which it will be read."""
    world, players = draft.world, draft.world.players
    if not world.is_charted or world.turn_state.phase == "over":
        raise Illegal("Letters are written only in a campaign on a chart, before its end.")
    if writer == reader or not {writer, reader} <= players.keys():
        raise Illegal("A letter goes from one player to another.")
    if not (text := " ".join(clean_text(text, "A letter", LONGEST_LETTER).split())):
        raise Malformed("The letter is empty.")
    delay = letter_delay(view_for(world, writer))
    draft.tell(Letter("letter sent", players[reader].title, text), writer)
    _post(draft, writer, [reader], Letter("letter", players[writer].title, text), report_of(draft, ""), delay)
    return world.turn + delay
