"""What needs the player now."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from campaign.core.ledger import HULL
from campaign.core.names import counted
from campaign.service.club import grid, post
from campaign.service.home import cards, missions
from campaign.service.ships.history import fresh_letters
from campaign.service.ships.repairs import wanting_repair
from campaign.theatre.model.records import PERSON, UMPIRE, Engagement
from campaign.theatre.roster.mending import undecided_wounds
from campaign.theatre.views import convoys
from campaign.theatre.views.alerts import alerts
from campaign.theatre.views.captains import is_ours
from campaign.theatre.views.ship_status import state_of
from campaign.tui.screens.battle.starting import start_engagement
from campaign.tui.screens.club.powers import read_letter
from campaign.tui.screens.club.results import type_result
from campaign.tui.screens.club.tracks.commands import open_columns, open_grid
from campaign.tui.screens.home import commands
from campaign.tui.screens.home.colliers import send_a_fleet_to
from campaign.tui.screens.home.contact import ask_about
from campaign.tui.screens.home.event_card import read_card
from campaign.tui.screens.home.missions import open_missions
from campaign.tui.screens.home.prizes import ask_about_prize, notable_prizes
from campaign.tui.screens.home.spending import can_afford_a_ship, open_spending
from campaign.tui.screens.home.turn_commands import open_post, read_replies, write_dispatches
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.page import Game
from campaign.tui.screens.ships import captains, editing, repairs

MOST_NEEDS = 20
END_TURN = "end turn"
A_WOUND_IS_NEWS = 3
"""In turns."""


class Need(NamedTuple):
    text: str
    verb: str
    run: Callable[[], object]
    roles: str = ""
    """A need that is "muted" is only something that could be done."""
    fleet: str | None = None
    can_wait: bool = False
    """The cursor never starts on it, so it costs no key to pass it over."""
    battle: Engagement | None = None


def needs(game: Game) -> list[Need]:
    view = game.view
    found = [
        Need(f"Fight {b.title}", "fight", partial(game.open_battle, b.id), battle=b) for b in view.engagements.values()
    ]
    if view.rules.template and view.may_edit and (marked := grid.marked_outside_battles(game.session)):
        text = f"Marks on the grid, {counted(marked, 'ship')}"
        found.append(Need(text, "open it", partial(open_grid, game, free_ships=True), "warn"))
    found += _on_the_chart(game) if view.is_charted else _in_an_open_campaign(game)
    if view.phase == "orders":
        found += [
            Need(f"{c.name} has earned a trait", "pick one", partial(captains.pick_trait, game, c), "good")
            for c in view.captains.values()
            if c.offer and c.status == "in command" and is_ours(view, c) and c.ship in view.ships
            if not view.is_charted or view.played_by(view.fleets[view.ships[c.ship].fleet]) == PERSON
        ]
        found.append(Need(f"End turn {view.turn}", END_TURN, partial(commands.end_turn, game), "muted"))
    return _with_the_post(game, found) if view.is_charted and view.viewer == UMPIRE else found


def _with_the_post(game: Game, found: list[Need]) -> list[Need]:
    """In a game by post, the umpire waits for the players' decisions, though he may still take one himself."""
    awaited = post.not_yet_heard_from(game.session)
    if not post.is_by_post(game.session):
        offer = Need("Play by post (p)", "see how", partial(open_post, game), "muted", can_wait=True)
        return [*found[:-1], offer, *found[-1:]] if len(awaited) > 2 else found
    his = [need for need in found if need.verb in ("fight", "see it", END_TURN)]
    is_due = (awaited or game.view.phase == "over") and not post.is_sent(game.session)
    return [
        *([Need("Write the dispatches", "write them", partial(write_dispatches, game), "accent")] if is_due else ()),
        *(Need(f"Awaiting {one.title}", "read replies", partial(read_replies, game), "warn") for one in awaited),
        *(need._replace(roles="muted", can_wait=True) for need in found if need not in his),
        *his,
    ]


def _on_the_chart(game: Game) -> Iterator[Need]:
    view = game.view
    for met in view.encounters:
        what = "A chase" if met.left_by else "Enemy in sight" if met.mission is None else "Gunfire"
        text = f"{what}, {view.chart.areas[met.area].name}"
        yield Need(text, "decide", partial(ask_about, game, met), "warn")
    for letter in fresh_letters(game.session, view):
        yield Need(
            f"Letter: {letter.correspondent}",
            "read it",
            partial(read_letter, game, letter),
            "accent",
            can_wait=True,
        )
    for side, held in notable_prizes(view):
        yield Need(f"A notable prize: {held.prize.name}", "decide", partial(ask_about_prize, game, side, held), "good")
    for side, dealt in cards.waiting(view):
        yield Need(view.naming.card(dealt.card).title, "read the card", partial(read_card, game, side), "accent")
    for side in view.own_sides if view.phase == "orders" else ():
        if offer := view.side_states[side].mission_book.offer:
            text = f"{counted(len(offer), 'mission')} on offer"
            text += f", {view.side_name(side)}" if len(view.side_states) > 1 else ""
            yield Need(text, "see them", partial(open_missions, game), "accent", can_wait=True)
    for mission, is_last in missions.unattended(view):
        text, run = f"Nobody sent: {view.chart_rules.missions[mission.card].title}", partial(open_missions, game)
        yield Need(text, "send a fleet", run, "warn" if is_last else "accent", can_wait=not is_last)
    for sailing in convoys.unattended(view):
        run = partial(open_missions, game, sailing)
        yield Need(f"Nobody sent: {sailing.convoy.title}", "see the convoy", run, "accent", can_wait=True)
    for fleet, text, dire in alerts(view):
        yield Need(
            text,
            "give orders",
            partial(game.open_orders, fleet.id),
            "bad" if dire else colour_of(view, fleet.side) if len(view.side_states) > 1 else "",
            fleet.id,
        )
    for ship in view.ships.values() if view.phase == "orders" else ():
        if view.played_by(view.fleets[ship.fleet]) == PERSON and (wounds := undecided_wounds(view, ship)):
            what = wounds[0].name if len(wounds) == 1 else f"{len(wounds)} wounds to settle"
            run = partial(repairs.open_repairs, game, ship)
            # One that he has chosen to live with should not go on shouting.
            is_old = bool(ship.last_entry and ship.last_entry <= view.date_in(-A_WOUND_IS_NEWS))
            paint = "muted" if is_old else "warn"
            yield Need(f"{view.names[ship.id]}: {what}", "patch or mend", run, paint, ship.fleet, can_wait=is_old)
    for side in view.own_sides if view.phase == "orders" else ():
        for harbour in (view.chart.harbours[key] for key in view.side_states[side].holdings.followed):
            run = partial(send_a_fleet_to, game, side, harbour)
            yield Need(f"Enemy collier at {harbour.name}", "send a fleet", run, "accent", can_wait=True)
    if can_afford_a_ship(view):
        yield Need("Funds enough for a ship", "buy", partial(open_spending, game), "accent", can_wait=True)
    if view.phase == "over":
        yield Need("See the verdict", "see it", game.open_tracks, "accent")


def _in_an_open_campaign(game: Game) -> Iterator[Need]:
    view = game.view
    fighting = {ship.id for battle in view.engagements.values() for ship in battle.setup.ships}
    afloat = [ship for ship in view.ships.values() if ship.fate == "afloat"]
    hurt = wanting_repair(view)
    if view.rules.template and not view.rules.columns:
        yield Need("Import your sheet", "import", partial(commands.import_roster, game))
        yield Need("Or set the columns by hand", "see them", partial(open_columns, game), "muted")
        return
    for ship in islice((s for s in hurt if view.sides[s.side].player == PERSON), MOST_NEEDS):
        text = f"Dock {view.names[ship.id]}, hull {view.hull(ship)}/{view.hull_max(ship)}"
        if view.rules.template and HULL not in ship.damage:
            text = f"Dock {view.names[ship.id]}, {state_of(view, ship)}"
        if any(harm.wound.can_be_patched for harm in undecided_wounds(view, ship)):
            yield Need(f"Patch or mend {view.names[ship.id]}", "choose", partial(repairs.open_repairs, game, ship))
        else:
            yield Need(text, "dock", partial(editing.toggle_dock, game, ship))
    if len(hurt) > 1:
        yield Need(f"Dock all {len(hurt)} damaged (R)", "dock them", partial(repairs.send_all, game), "muted")
    if view.rules.template and any(ship.id not in fighting for ship in afloat):
        yield Need("Type in a result (t)", "type it", partial(type_result, game), "muted")
        yield Need("Fill in the grid (G)", "open it", partial(open_grid, game, free_ships=True), "muted")
    if len(strong := {ship.side for ship in afloat}) < 2:
        # The form starts on a side that has no ship afloat, if there is one.
        fleet = next((fleet for fleet in view.fleets.values() if fleet.side not in strong), None)
        yield Need("Add an opponent" if afloat else "Add a ship", "add", partial(editing.add, game, fleet))
        if not view.ships:
            yield Need("Import a roster", "import", partial(commands.import_roster, game), "muted")
    elif len({ship.side for ship in afloat if ship.id not in fighting}) > 1:
        yield Need("Start an engagement", "choose ships", partial(start_engagement, game), "muted")
