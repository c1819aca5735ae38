"""A secret aim and the end of a campaign, in words."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from campaign.core.names import agreeing, counted, listed, plain, short_name
from campaign.theatre.model.definition.captain import Captain
from campaign.theatre.model.definition.ending_rules import Aim
from campaign.theatre.model.standing import aims, convoys, score
from campaign.theatre.model.view import View
from campaign.theatre.views import captains
from campaign.theatre.views.career.episodes import Prizes
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.words.obituary import end_of, epitaph
from campaign.theatre.views.career.words.summary import burdens

GRADES = ("narrow", "clear", "decisive")
DAYS_A_MONTH = 30.4


class Judgement(NamedTuple):
    headline: str
    sequel: str = ""
    """What the campaign's file says comes of it."""


def judgement(view: View) -> Judgement:
    standing, rules = score.standing(view), view.chart_rules.ending
    if standing.conceded or not rules:
        return Judgement(standing.summary(view.naming))
    first, second, *_ = standing.totals
    if not standing.winner:
        return Judgement(standing.summary(view.naming), rules.draw)
    grade = (first - second >= rules.clear) + (first - second >= rules.decisive)
    headline = f"{agreeing(view.side_name(standing.winner), 'wins')} a {GRADES[grade]} victory, {first} to {second}"
    early = f"It ends early, on a lead of {rules.early_lead} before secret aims. " if score.is_won_early(view) else ""
    return Judgement(headline, (early + rules.verdicts.get(standing.winner, ("", "", ""))[grade]).strip())


def deeds_in_parts(view: View, side: str) -> dict[str, int]:
    """Where a side's points for deeds came from, if its books are in view. An umpire's awards go with the prizes."""
    rules, state = view.chart_rules, view.side_states[side]
    turns = view.turn - (view.phase != "over" or bool(score.standing(view).conceded))
    forfeit = rules.offers.forfeit if rules.offers else 0
    parts = {
        "turns": int((rules.contact.points_a_turn.get(side, 0) if rules.contact else 0) * turns),
        "convoys": _from_convoys(view, side, turns),
        "missions": sum(rules.missions[one.card].reward if one.done else -forfeit for one in state.mission_book.closed),
        "events": state.hand.points,
        "aim": aims.points_for_aim(view, side),
    }
    rest = score.score_of(view, side).deeds - sum(parts.values())
    return {name: points for name, points in {"prizes" if state.prizes else "other": rest, **parts}.items() if points}


def _from_convoys(view: View, side: str, turns_played: int) -> int:
    """Where several sides raid, what each has taken from a convoy stays among its prizes."""
    sailings = convoys.heard_of(view)
    if sailings and side == convoys.rules_of(view).owner:
        return sum(one.left * one.safe for one in sailings if one.convoy.last <= turns_played)
    return sum(one.passage.lost * one.burnt for one in sailings) if len(view.sides) == 2 else 0


def aim_terms(view: View, aim: Aim) -> str:
    places, ship = [view.naming.place(place) for place in aim.places], short_name(aim.ship)
    return {
        "raid": f"Take {counted(aim.prizes, 'prize')} in these waters: {listed(places)}",
        "guard": f"Let the enemy take at most {counted(aim.prizes, 'prize')} in these waters: {listed(places)}",
        "keep": f"Do not lose {ship}",
        "beat": f"See {ship} sunk, taken or interned",
        "hold": f"Hold {listed(places)} at the end",
        "finish": f"Have a warship here at the end: {' or '.join(places)}",
    }[aim.kind]


def aim_progress(view: View, aim: Aim) -> str:
    met = aims.is_met(view, aim)
    prizes = aims.prizes_in(view, aim) if aim.kind in ("raid", "guard") else None
    tally = "" if prizes is None else f"{prizes} of {aim.prizes} taken" if aim.kind == "raid" else f"{prizes} taken"
    if view.phase == "over":
        return ", ".join(filter(None, [tally, f"done: +{aim.points}" if met else "not done"]))
    if prizes is None and aim.kind == "guard" and view.side in view.side_states:
        heard = view.side_states[view.side].losses_heard_of
        return f"{sum(heard.get(area, 0) for area in aim.places)} known taken"
    return tally or ("judged at the end" if met is None else "so far, so good" if met else "not yet")


def beside_history(view: View, records: Sequence[ServiceRecord]) -> Iterator[tuple[str, str]]:
    """For each ship that sailed and has a real career in the file: hers in this game, and the real one."""
    for real in view.chart_rules.ending.history if view.chart_rules.ending else ():
        for record in [r for r in records if plain(short_name(r.ship.name)) == plain(short_name(real.ship))][:1]:
            end, name = end_of(record), short_name(real.ship)
            # In a sequel, only this campaign's cruise is set beside the real one.
            start = view.date_in(1 - view.turn) if record.carried_on > date.min else record.episodes[0].date
            prizes = sum(len(haul.prizes) for haul in record.of_kind(Prizes) if not haul.told)
            months = round(((end.date if end else view.today) - start).days / DAYS_A_MONTH)
            fate = epitaph(record) or "Still free at the end"
            yield (
                f"{name} took {counted(prizes, 'prize')} in {counted(months, 'month')}. {fate}.",
                f"The real {name} took {real.prizes} in {counted(real.months, 'month')}. {real.fate}".strip(),
            )


def ships_fate(record: ServiceRecord) -> str:
    view, ship = record.view, record.ship
    if lost := epitaph(record):
        return lost
    marks = [burden.name.lower() for burden in burdens(record)]
    hull = [f"hull {view.hull(ship)}/{view.hull_max(ship)}"] if view.hull(ship) < view.hull_max(ship) else []
    return f"Afloat: {', '.join([*hull, *marks]) or 'sound'}"


def captains_fates(record: ServiceRecord) -> list[str]:
    """Of each whose last command she was."""
    hers = [captain for captain in record.view.captains.values() if captain.ship == record.ship.id]
    return [_captains_fate(record.view, captain) for captain in hers] or list(filter(None, [record.ship.captain]))


def _captains_fate(view: View, captain: Captain) -> str:
    who = ", ".join(filter(None, [captains.name_of(captain), " and ".join(captain.traits)]))
    fate = {"in command": "still in command", "prisoner": "a prisoner"}.get(captain.status, captain.status)
    return f"{who}: {'wounded, ' * captain.is_wounded(view.turn)}{fate}"
