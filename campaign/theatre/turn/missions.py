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
        for mission in draft.world.side_states[side].missions:
            card = world.chart_rules.missions[mission.card]
            mission = _progress(draft, mission, card)
            if mission.progress >= card.turns:
                earned += card.reward
                draft.tell(f"Mission done, for {card.reward} points: {card.title}", side)
                if area := card.to or card.area:
                    text = f"{world.sides[side].name} has done its mission: {card.title}"
                    send_word(draft, side, text, report_of(draft, area), card.reward)
            elif mission.due <= world.state.turn:
                draft.tell(f"Mission failed: {card.title}", side)
            else:
                kept.append(mission)
        side_state = draft.world.side_states[side]
        if (tuple(kept), earned) != (side_state.missions, 0):
            draft.put(replace(side_state, missions=tuple(kept), points=side_state.points + earned))


def deal_missions(draft: Draft) -> None:
    """One card for a side that is short of them, passing over any that it holds or that has no point now."""
    world, chart_rules, turn = draft.world, draft.world.chart_rules, draft.world.state.turn
    for side_state in [
        side_state
        for side_state in world.side_states.values()
        if len(side_state.missions) < chart_rules.numbers.missions_held
    ]:
        deck = [number for number, card in enumerate(chart_rules.missions) if card.side == side_state.id]
        generator(world.seed, "missions", side_state.id).shuffle(deck)
        for dealt in range(side_state.missions_dealt, side_state.missions_dealt + len(deck)):
            card = chart_rules.missions[number := deck[dealt % len(deck)]]
            if any(mission.card == number for mission in side_state.missions) or (
                card.kind == "sink" and _is_beaten(world, card)
            ):
                continue
            mission = Mission(number, min(chart_rules.turns, turn + card.deadline - 1))
            draft.put(replace(side_state, missions=(*side_state.missions, mission), missions_dealt=dealt + 1))
            draft.tell(f"New mission, for {card.reward} points by turn {mission.due}: {card.title}", side_state.id)
            if card.heard and card.area:
                report = replace(report_of(draft, card.area), until=mission.due)
                send_word(
                    draft, side_state.id, f"{world.sides[side_state.id].name} has a mission: {card.title}", report
                )
            break
