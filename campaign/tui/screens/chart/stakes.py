"""What a player knows to be at stake, as marks on the chart."""

from collections import defaultdict
from collections.abc import Iterator

from campaign.pictures.chart.picture import Overlay, Pin, Track
from campaign.pictures.tags import Line
from campaign.theatre.model.standing import convoys
from campaign.theatre.model.view import View
from campaign.theatre.turn.orders import later_route
from campaign.theatre.views import convoys as convoy_words
from campaign.theatre.views.interests import prospects
from campaign.theatre.views.players import heard_of
from campaign.theatre.views.situation import missions_due
from campaign.tui.screens.shared.cards import colour_of, fleet_letters, side_initials

LEGEND = "A ours · ?2 enemy, 2 turns ago"
LEGEND_WITH_PURCHASES = "A ours · ?2 enemy · c collier · @ agent"
LEGEND_FOR_SEVERAL = "A ours ? enemy f friend n neutral"
HARBOUR_LEGEND = "◆ yard ■ station ○ port ▽ anchorage"
FRONT = "X"
RECENT = 2
"""Reports up to so many turns old are kept in sight."""


def titles(view: View) -> list[str]:
    """The campaign's name with the key to the harbours, from the fullest to the shortest."""
    title = view.definition.title
    whose = "ours" if view.side else view.side_name(_point_of_view(view))
    held = f"◆■ {whose} ◇□ {'theirs' if view.side and view.is_a_duel else 'others'}"
    keys = [f"{HARBOUR_LEGEND} · {held}", held] if any(map(view.holder, view.chart.harbours)) else [HARBOUR_LEGEND]
    return [*(f"{title} · {key}" for key in keys), title]


def legends(view: View) -> list[str]:
    """The key to the marks, likewise."""
    parts = [_first_of_the_legend(view)]
    parts += [f"{convoy_words.MARK} convoy"] * bool(convoys.in_play(view))
    parts += ["$ trade × scared off"] * any(area.trade for area in view.chart.areas.values())
    parts += ["! mission * on offer"] * bool(view.chart_rules.missions)
    parts += [f"{FRONT} front"] * bool(view.chart_rules.land_war)
    return [" · ".join(parts[:n]) for n in range(len(parts), 0, -1)]


def _point_of_view(view: View) -> str:
    """The side whose harbours are drawn solid."""
    return view.side or next(iter(view.sides))


def _first_of_the_legend(view: View) -> str:
    if len(view.side_states) > 2:
        side, initial = next(iter(side_initials(view).items()))
        return f"{initial}2 is the second fleet of {view.side_name(side)}"
    if view.side and not view.is_a_duel:
        return LEGEND_FOR_SEVERAL + " $ pays" * (view.side in view.chart_rules.interests)
    return LEGEND_WITH_PURCHASES if any(_bought(view)) else LEGEND


def _other_missions(view: View) -> Iterator[tuple[str, str, str, str]]:
    """Those on offer, and the enemy's that we have heard of: the area, a mark, a few words and a colour."""
    if not (state := view.side_states.get(view.side)):
        return
    offered = (view.chart_rules.missions[mission.card].area for mission in state.mission_book.offer)
    yield from ((area, "*", "on offer", "accent") for area in dict.fromkeys(offered) if area)
    paint = colour_of(view, next(iter(view.enemies_of(view.side)), view.side))
    heard = {report.area: report.until for report in state.reports if report.until >= view.turn}
    yield from ((area, "!", f"theirs, by {until}", paint) for area, until in heard.items())


def _front(view: View) -> list[Pin]:
    """The front, between the places that each side holds."""
    if not (war := view.chart_rules.land_war):
        return []
    at, post = war.start + view.front, war.post(view.front)
    held = ((n, other) for n, other in enumerate(war.line) if n != at and not other.station)
    return [
        Pin(post.at, FRONT, "front", "warn bold"),
        *(Pin(p.at, "•", "", colour_of(view, war.sides[n > at])) for n, p in held),
    ]


def _bought(view: View) -> Iterator[tuple[str, str, str, str]]:
    """Each collier and agent: its harbour, its mark, a few words, and its colour."""
    for side in view.side_states.values():
        paint, enemy = colour_of(view, side.id), next(iter(view.enemies_of(side.id)), side.id)
        for collier in side.holdings.colliers:
            words = f"collier, turn {collier.first_turn}" if collier.first_turn > view.turn else "collier"
            yield collier.harbour, "c", words, paint
        yield from ((harbour, "@", "agent", paint) for harbour in side.holdings.agents)
        for anchorage in side.holdings.followed if enemy not in view.side_states else ():
            yield anchorage, "c?", "their collier", colour_of(view, enemy)


def stakes(view: View) -> Overlay:
    marks: dict[str, Line] = defaultdict(list)
    notes: dict[str, list[Line]] = defaultdict(list)
    details: dict[str, list[Line]] = defaultdict(list)
    carriers = {mission.carrier for side in view.side_states.values() for mission in side.missions}
    for key, letter in fleet_letters(view).items():
        fleet, ships = view.fleets[key], view.squadrons[key]
        loads = ["troops"] if any(ship.troops for ship in ships) else []
        loads += ["cargo"] if any(ship.id in carriers for ship in ships) else []
        marks[fleet.area].append((letter + ("+" if loads else ""), f"{colour_of(view, fleet.side)} chip"))
        details[fleet.area] += [[(f"{letter}+ {load}", colour_of(view, fleet.side))] for load in loads]
    for heard in heard_of(view):
        paint = colour_of(view, heard.ships[0].side)
        marks[heard.area].append((heard.mark, f"{paint} bold"))
        details[heard.area].append([(heard.words(view), paint)])
    for prospect in prospects(view, view.side):
        if prospect.from_turn == view.turn:
            marks[prospect.area].append(("$", "good bold"))
            details[prospect.area].insert(0, [(f"$ {prospect.points}", "good")])
    for area, due in missions_due(view).items():
        marks[area].append(("!", "accent bold"))
        details[area].insert(0, [(f"! by turn {due}", "accent")])
    for sailing in convoys.in_play(view):
        area, paint = sailing.convoy.area, "good bold" if sailing.convoy.is_at_sea(view.turn) else "good"
        marks[area].append((f"{' ' * bool(marks[area])}{convoy_words.MARK}{sailing.left}", paint))
        details[area].insert(0, [(f"{convoy_words.MARK} {convoy_words.dates(view, sailing)}", "good")])
    for area, mark, words, paint in _other_missions(view):
        marks[area].append((mark, f"{paint} bold"))
        details[area].append([(f"{mark} {words}", paint)])
    for harbour, mark, words, paint in _bought(view):
        marks[area := view.chart.harbours[harbour].area].append((mark, f"{paint} bold"))
        details[area].append([(f"{mark} {words}", paint)])
    for area in view.chart_rules.truces(view.turn):
        marks[area].append(("=", "good bold"))
        details[area].append([("= truce", "good")])
    for place in view.chart.areas.values():
        alarms = [side.alarm_in(place.id, view.turn, view.chart_rules.numbers) for side in view.side_states.values()]
        if place.trade:
            scared = min(place.trade, max(alarms, default=0))
            notes[place.id].append([("$" * (place.trade - scared), "accent"), ("×" * scared, "bad")])
    holders = {key: colour_of(view, view.holder(key)) for key in view.chart.harbours if view.holder(key)}
    fleets = [view.fleets[key] for key in view.squadrons]
    routes = [Track((f.area, *f.order.route), colour_of(view, f.side), "·") for f in fleets if f.order.route]
    routes += [Track(areas, "muted", "·") for fleet in fleets if len(areas := later_route(fleet)) > 1]
    foreign = [key for key in holders if not view.are_allied(_point_of_view(view), view.holder(key))]
    return Overlay(marks, notes, details, holders, routes, pins=_front(view), foreign=foreign)


def in_play(view: View) -> frozenset[str]:
    """Where the game is: our fleets and their routes, our missions, and fresh word of the enemy."""
    fleets = [view.fleets[key] for key in view.squadrons]
    heard = [one.area for one in heard_of(view) if one.turns_ago <= RECENT and one.relation == "hostile"]
    heard += [prospect.area for prospect in prospects(view, view.side)]
    heard += [sailing.convoy.area for sailing in convoys.in_play(view)]
    return frozenset(
        [*(area for fleet in fleets for area in (fleet.area, *fleet.order.route)), *heard, *missions_due(view)]
    )


def with_route(overlay: Overlay, areas: tuple[str, ...], chosen: str) -> Overlay:
    """One route stands out, and is drawn first."""
    others = [track for track in overlay.tracks if tuple(track.areas) != areas]
    return overlay._replace(tracks=[Track(areas, "accent"), *others], chosen=chosen)
