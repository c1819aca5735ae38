"""What is wrong with a ship, and what a visit would do about it, in words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from campaign.core.figures import show_date
from campaign.core.ledger import HULL, Part
from campaign.core.names import counted, listed
from campaign.rules.card_schema import SIZES
from campaign.rules.cards.template import ClubColumn
from campaign.theatre.model.records import Mending, Remedy, Ship
from campaign.theatre.model.standing.wounds import Carried, carried, harms_of, scar_risk
from campaign.theatre.model.view import View
from campaign.theatre.roster.repair import open_wounds
from campaign.theatre.roster.track_repair import is_done_at_once, place_in_the_work
from campaign.theatre.turn.order_kinds import support
from campaign.theatre.views.repair_visits import Visit, berths_for, visits
from campaign.theatre.views.ship_status import coming_repairs, state_of

STANDING_ORDERS: dict[Mending, tuple[str, str]] = {
    "ask": ("Ask me", "till you say, only a free dock acts"),
    "captain": ("Leave it to her captain", "he mends at home, and patches abroad"),
    "never": ("Leave her wounds", "only her hull and crew are seen to"),
}
MOST_TRACKS_NAMED = 6

Deed = tuple[str, Callable[[Sequence[str]], str]]
"""Its words, with a gap for the tracks, and how they are listed there."""
SPOTS = {"fore": "forward", "midships": "amidships", "aft": "aft", "port": "to port", "starboard": "to starboard"}


def how_restored(track: ClubColumn, charted: bool) -> str:
    where = {
        "harbour": "in any harbour" if charted else "in dock",
        "yard": "only in a yard or a dock" if charted else "in dock",
        "stores": "from her side's stores" if charted else "from the dock's stores",
        "clears": "when her next battle ends, or in harbour",
        "never": "only by a typed result",
    }[track.restored]
    return where + (f", {track.rate} a turn" if track.rate and track.restored != "never" else "")


def dock_work(view: View, ships: Sequence[Ship]) -> str:
    """What an open campaign's dock will do about these ships' own tracks. Blank under any other rules."""
    if view.is_charted or not (template := view.rules.template):
        return ""
    hurt = {part.column: part for ship in ships for part in view.rules.parts_hurt(ship.card, ship.damage)}
    first = ships[0].mend_first if len(ships) == 1 else None

    def place(track: ClubColumn) -> tuple[bool, int, bool]:
        return hurt[track.key].kind != first, *place_in_the_work(template, track)

    deeds: dict[Deed, list[str]] = {}
    for track in sorted((track for track in template.tracks if track.key in hurt), key=place):
        deeds.setdefault(_deed(view, track, hurt[track.key]), []).append(hurt[track.key].spoken)
    told = (words.format(naming(names)) for (words, naming), names in deeds.items())
    return f"The dock {'; '.join(told)}." if deeds else ""


def _deed(view: View, track: ClubColumn, part: Part) -> Deed:
    if track.restored == "never":
        return "leaves {}", _some
    verb = "clears" if part.counts_up else "restores"
    if is_done_at_once(track):
        return f"{verb} {{}} at once", _some
    if track.rate:
        return f"{verb} {{}} at {track.rate} a turn", _some
    return f"spends its points ({view.dock_rate} a turn) on {{}}", _in_order


def _some(names: Sequence[str]) -> str:
    return listed(names if len(names) <= MOST_TRACKS_NAMED else [*names[: MOST_TRACKS_NAMED - 1], "others"])


def _in_order(names: Sequence[str]) -> str:
    return f"{names[0]} first, then {_some(names[1:])}" if names[1:] else names[0]


def in_turns(view: View, turns: int) -> str:
    return show_date(view.date_in(turns), year=False)


def kind_of_place(view: View, visit: Visit) -> str:
    if not visit.order.harbour:
        return "lying low" if view.is_charted else ""
    if visit.berth.is_neutral:
        return "neutral dock" if visit.berth.has_a_dock else "neutral port"
    return view.chart.harbours[visit.order.harbour].kind


def afterwards(view: View, ship: Ship, visit: Visit) -> str:
    """Such as "hull 7/9; funnel unmended; rigging scarred; bunker mended", or "whole"."""
    then = visit.shifts[-1].ship
    wounds = [one for one in carried(view, then) if one.state == "open" or one.harm.part not in ship.scars]
    states = {"open": "unmended", "scar": "scarred"}
    groups = [
        (", ".join(one.harm.word for one in wounds if one.state == state), word) for state, word in states.items()
    ]
    hull = [f"hull {view.hull(then)}/{view.hull_max(then)}"] if HULL in then.damage else []
    flaws = [*hull, *(f"{names} {word}" for names, word in groups if names)]
    # It is the mending that is paid for.
    mended = ", ".join(dict.fromkeys(job.harm.word for job in visit.finished if job.work == "mended"))
    return "; ".join([*flaws, *([f"{mended} mended"] if mended else ())]) if flaws else "whole"


def as_she_stands(view: View, ship: Ship) -> str:
    """Her state or, if she is under repair, how far her present orders will get her, and when."""
    if not (shifts := coming_repairs(view, ship)) or not (then := shifts[-1].ship).damage:
        return state_of(view, ship)
    left = counted(len(wounds), "wound") + " open" if (wounds := open_wounds(view, then)) else ""
    state = ", ".join(filter(None, [f"hull {view.hull(then)}", left]))
    return f"with no new orders, {state} on {in_turns(view, len(shifts))}"


def timetable(view: View, ship: Ship, visit: Visit) -> str:
    """Such as "Rigging patched 1 Mar, funnel mended 1 Apr, hull 9 by 1 Apr"."""
    done, hull = [], ""
    for turn, shift in enumerate(visit.shifts, visit.passage + 1):
        done += [f"{job.harm.word} {job.work} by {in_turns(view, turn)}" for job in shift.finished]
        if any(entry.part == HULL for entry in shift.entries):
            hull = f"hull {view.hull(shift.ship)} by {in_turns(view, turn)}"
    last = {entry.part: turn for turn, shift in enumerate(visit.shifts, visit.passage + 1) for entry in shift.entries}
    tracks = [part for part in view.rules.parts(ship.card)[1:] if part.column and part.name in last]
    for turn in sorted({last[part.name] for part in tracks}) if len(tracks) <= MOST_TRACKS_NAMED else ():
        done.append(f"{listed(part.spoken for part in tracks if last[part.name] == turn)} by {in_turns(view, turn)}")
    done += [f"her tracks by {in_turns(view, max(last.values()))}"] if len(tracks) > MOST_TRACKS_NAMED else []
    return ", ".join(filter(None, [*done, hull])) or f"repairs done by {in_turns(view, visit.turns)}"


def catch(visit: Visit) -> str:
    """What there is to be said against the place."""
    if visit.berth.is_neutral and any(job.work == "mended" for job in visit.finished):
        return "She may stay until the dock is done with her, but the enemy hears of it at once."
    return ""


def plan_words(view: View, ship: Ship, visit: Visit | None, remedies: Mapping[str, Remedy]) -> str:
    if not visit:
        harms = harms_of(view, ship.card)
        later = [f"{remedy} her {harms[part].word}" for part, remedy in remedies.items()]
        return f"Carry on, and {listed(later)} when the chance comes." if later else "Carry on."
    if not view.is_charted:
        return f"{'Stay in' if ship.docked else 'Go into'} dock: {timetable(view, ship, visit)}."
    fleet = view.fleets[ship.fleet]
    here = visit.order.harbour == fleet.harbour
    going = "Lie low" if not visit.order.harbour else f"{'Stay' if here else 'Put in'} at {visit.berth.place}"
    company = f", with all of {fleet.name}" if len(view.squadrons[fleet.id]) > 1 else ""
    cost = f", for {visit.cost} in funds" if visit.cost else ""
    return f"{going}{company}: {timetable(view, ship, visit)}{cost}."


def origin(view: View, wound: Carried) -> str:
    """Such as "By Kearsarge, aft, Brazil, 3 Mar 1863."."""
    if not (entry := wound.opened):
        return ""
    attacker = f"by {view.names[entry.attacker]}" if entry.attacker and entry.attacker in view.names else ""
    told = ", ".join(filter(None, [SPOTS.get(wound.spot or ""), attacker, entry.place, show_date(entry.date)]))
    return (
        f"Hit {told}."
        if wound.spot or attacker
        else f"Since {show_date(entry.date)}{entry.place and ', '}{entry.place}."
    )


def cost_ashore(view: View, ship: Ship, wound: Carried) -> str:
    """Blank unless she could lend her guns to a column."""
    areas = support.areas_for(view, ship.side) if view.is_charted else ()
    if not areas or ship.role != "warship" or wound.harm not in open_wounds(view, ship):
        return ""
    start, size = view.fleets[ship.fleet].area, SIZES.index(view.rules.size(ship.card))
    has_the_water = any(area in view.chart.routes(start, size, rains) for area in areas for rains in (False, True))
    return "It halves the guns that she lends the column." if has_the_water else ""


def beyond_her_means(view: View, ship: Ship) -> str:
    """Blank if there is a dock that her side can pay for."""
    docks = [berth for berth, _ in berths_for(view, view.fleets[ship.fleet]) if berth.has_a_dock]
    cheapest = min(docks, key=lambda berth: berth.price, default=None)
    return f"for {cheapest.price}, and we have {cheapest.funds}" if cheapest and cheapest.price > cheapest.funds else ""


def _soonest(view: View, ship: Ship, part: str, remedy: Remedy) -> str:
    """If nothing else were done first."""
    only = replace(ship, mending="never", remedies={part: remedy})
    finishes = (
        (visit.passage + turn, number, visit)
        for number, visit in enumerate(visits(view, only))
        for turn, shift in enumerate(visit.shifts, 1)
        if any(job.harm.part == part for job in shift.finished)
    )
    if not (first := min(finishes, default=None)):
        return (remedy == "mend" and beyond_her_means(view, ship)) or "nowhere that she can reach"
    turns, _, visit = first
    where = "" if not view.is_charted else f" at {visit.berth.place}" if visit.order.harbour else " lying low"
    cost = f", for {visit.berth.price}" if remedy == "mend" and visit.berth.price and part != ship.in_hand else ""
    has_more = len(open_wounds(view, ship)) > 1 and remedy != "leave"
    return f"{'if done first, ' * has_more}by {in_turns(view, turns)}{where}{cost}"


def remedies_for(view: View, ship: Ship, wound: Carried) -> list[str]:
    """Each way to put it right, with the soonest that it could be done."""
    rules, part = view.wound_rules, wound.harm.part
    if not rules or wound.state == "scar" or ship.role == "fort":
        return []
    if wound.harm.wound.made_up_in_port:
        return [f"Any port makes it up: {_soonest(view, ship, part, 'leave')}."]
    patch = f"Patch: {counted(rules.patch_turns, 'turn')}, {_soonest(view, ship, part, 'patch')}."
    patch += f" Its scar costs nothing, but {scar_risk(view, ship)}."
    each = " a die" if wound.points > 1 else ""
    mend = f"Mend: {counted(rules.mend_turns, 'turn')}{each} in a dock, {_soonest(view, ship, part, 'mend')}."
    return [patch if wound.can_be_patched else "It cannot be patched.", mend]
