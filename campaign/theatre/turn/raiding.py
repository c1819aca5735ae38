"""Step 6 of a turn: taking merchant prizes."""

from dataclasses import replace

from campaign.core.dice import generator
from campaign.core.names import counted, listed
from campaign.theatre.model.chart import Area
from campaign.theatre.model.chart_rules import ChartRules
from campaign.theatre.model.records import Fleet, SideState
from campaign.theatre.model.world import Draft
from campaign.theatre.turn.intelligence import report_of, send_word


def alarm_in(chart_rules: ChartRules, side_state: SideState, area: str, turn: int) -> int:
    level, raised = side_state.alarms.get(area, (0, 0))
    return max(0, level - max(0, turn - raised - 1) // chart_rules.numbers.quiet_turns)


def raid(draft: Draft, fleet: Fleet) -> None:
    world, chart_rules, turn = draft.world, draft.world.chart_rules, draft.world.state.turn
    area, side_state, ships = (
        chart_rules.chart.areas[fleet.area],
        world.side_states[fleet.side],
        world.squadron(fleet.id),
    )
    alarm = alarm_in(chart_rules, side_state, area.id, turn)
    faces = draft.dice().roll(max(0, area.trade - alarm), "raid", 0, fleet.id)
    count = sum(face >= chart_rules.numbers.prize_on for face in faces)
    draft.put(replace(fleet, raided=turn))
    if not count:
        draft.tell(
            f"{fleet.name} takes nothing, {area.name}"
            + (f" (rolled {' '.join(map(str, faces))})" if faces else ": the trade has fled"),
            fleet.side,
        )
        return
    taken = side_state.prizes.get(area.id, 0)
    prizes = [_prize(draft, fleet, area, taken + n, sum(side_state.prizes.values()) + n) for n in range(count)]
    points = count * chart_rules.scores[fleet.side].prize
    draft.put(
        replace(
            side_state,
            points=side_state.points + points,
            prizes={**side_state.prizes, area.id: taken + count},
            alarms={**side_state.alarms, area.id: (alarm + 1, turn)},
        )
    )
    rolled, haul = " ".join(map(str, faces)), "; ".join(words for _, words in prizes)
    draft.tell(
        f"{fleet.name} takes {counted(count, 'prize')}, {area.name} (rolled {rolled}): {haul}",
        fleet.side,
    )
    text = f"{listed(name for name, _ in prizes)} burnt by {world.names_of(ships)}, {area.name}"
    send_word(draft, fleet.side, text, report_of(draft, area.id, ships), points)


def _prize(draft: Draft, fleet: Fleet, area: Area, number_here: int, number: int) -> tuple[str, str]:
    """Her name, and a line about her. One that carries coal fills the emptiest bunker."""
    world, chart_rules = draft.world, draft.world.chart_rules
    rng = generator(world.seed, "prize", area.id, number_here)
    if number_here < len(area.cargoes):
        name, cargo = area.cargoes[number_here]
    else:
        names = chart_rules.prize_names or ("a merchantman",)
        name, cargo = names[(world.seed + number) % len(names)], rng.choice(chart_rules.cargoes or ("general goods",))
    words = f"{name}, {cargo}, ${rng.randrange(8, 90)},000"
    if draft.roll("prize coal", area.id, str(number_here)) >= chart_rules.numbers.coal_prize_on:
        ship = min(world.squadron(fleet.id), key=lambda ship: ship.coal - ship.bunker)
        draft.put(replace(ship, coal=min(ship.bunker, ship.coal + chart_rules.numbers.prize_coal)))
        words += f", with {chart_rules.numbers.prize_coal} coal"
    return name, words
