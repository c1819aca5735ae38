"""Missions: dealing them, and judging them at the end of each turn."""

from dataclasses import replace

from campaign.core.dice import generator
from campaign.theatre.model.chart_rules import MissionCard
from campaign.theatre.model.records import Ship
from campaign.theatre.model.turn_state import Mission
from campaign.theatre.model.world import Draft, World
from campaign.theatre.turn.intelligence import report_of, send_word


def _is_beaten(world: World, card: MissionCard) -> bool:
    ship = world.ships.get(card.ship)
    return ship is None or ship.fate != "afloat" or ship.side == card.side


def _fit_ships_in(world: World, card: MissionCard, area: str) -> list[Ship]:
    fleets = [fleet for fleet in world.sailing_fleets() if (fleet.side, fleet.area) == (card.side, area)]
    ships = (ship for fleet in fleets for ship in world.squadron(fleet.id))
    return [ship for ship in ships if ship.role == card.by and not ship.prize_crew and not world.is_critical(ship)]


def _progress(draft: Draft, mission: Mission, card: MissionCard) -> Mission:
    """The mission after this turn. It is done when its progress reaches the card's turns."""
    world = draft.world
    if card.kind == "sink":
        return replace(mission, progress=card.turns * _is_beaten(world, card))
    if card.kind == "hold":
        held = world.holder(card.station) == card.side if card.station else True
        return replace(mission, progress=mission.progress + 1 if held and _fit_ships_in(world, card, card.area) else 0)
    carrier = world.ships.get(mission.carrier or "")
    if carrier and carrier.side == card.side and carrier.fate == "afloat":
        return replace(mission, progress=card.turns * (world.fleets[carrier.fleet].area == card.to))
    if mission.carrier:
        return replace(mission, due=0)
    if ships := _fit_ships_in(world, card, card.area)[:1]:
        draft.tell(f"{world.names_of(ships)} has taken it aboard: {card.title}", card.side)
        return replace(mission, carrier=ships[0].id)
    return mission


def judge_missions(draft: Draft) -> None:
    world = draft.world
    for side in world.sides:
        kept, earned = [], 0
        for mission in draft.world.staffs[side].missions:
            card = world.terms.missions[mission.card]
            mission = _progress(draft, mission, card)
            if mission.progress >= card.turns:
                earned += card.reward
                draft.tell(f"Mission done, for {card.reward} points: {card.title}", side)
                if area := card.to or card.area:
                    text = f"{world.sides[side].name} has done its mission: {card.title}"
                    send_word(draft, side, text, report_of(draft, area), card.reward)
            elif mission.due <= world.clock.turn:
                draft.tell(f"Mission failed: {card.title}", side)
            else:
                kept.append(mission)
        staff = draft.world.staffs[side]
        if (tuple(kept), earned) != (staff.missions, 0):
            draft.put(replace(staff, missions=tuple(kept), points=staff.points + earned))


def deal_missions(draft: Draft) -> None:
    """One card for a side that is short of them, passing over any that it holds or that has no point now."""
    world, terms, turn = draft.world, draft.world.terms, draft.world.clock.turn
    for staff in [staff for staff in world.staffs.values() if len(staff.missions) < terms.numbers.missions_held]:
        deck = [number for number, card in enumerate(terms.missions) if card.side == staff.id]
        generator(world.seed, "missions", staff.id).shuffle(deck)
        for dealt in range(staff.missions_dealt, staff.missions_dealt + len(deck)):
            card = terms.missions[number := deck[dealt % len(deck)]]
            if any(mission.card == number for mission in staff.missions) or (
                card.kind == "sink" and _is_beaten(world, card)
            ):
                continue
            mission = Mission(number, min(terms.turns, turn + card.deadline - 1))
            draft.put(replace(staff, missions=(*staff.missions, mission), missions_dealt=dealt + 1))
            draft.tell(f"New mission, for {card.reward} points by turn {mission.due}: {card.title}", staff.id)
            if card.heard and card.area:
                report = replace(report_of(draft, card.area), until=mission.due)
                send_word(draft, staff.id, f"{world.sides[staff.id].name} has a mission: {card.title}", report)
            break
