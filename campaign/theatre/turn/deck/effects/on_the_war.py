"""What a choice can do to a whole side: its score, its trade, its ships and its later cards."""

from dataclasses import replace

from campaign.core.names import counted, short_name
from campaign.theatre.model.definition.chart_rules import Arrival
from campaign.theatre.model.definition.deck import Promise, Term
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.standing.score import at_stake
from campaign.theatre.turn import arrivals
from campaign.theatre.turn.deck.terms import Case, Effect, Phrase, Rates, Reader, signed

MOST = 1000
MOST_ALARM = 9


class OnTheSide(Effect):
    def needs_a_ship(self, term: Term) -> bool:
        return False


class Points(OnTheSide):
    """The enemy hears of them only at the next reckoning, lest they tell him which card had been dealt."""

    name = "points"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, figures=(reader.number(value, -MOST, MOST),))]

    def _points(self, case: Case, term: Term) -> int:
        return term.figures[0] * (2 if case.deck.is_doubled(case.view.turn) else 1)

    def describe(self, case: Case, term: Term) -> Phrase:
        return signed(f"points {self._points(case, term):+}", term.figures[0])

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        points, hand = self._points(case, term), case.state.hand
        draft.put(
            replace(case.state, points=case.state.points + points, hand=replace(hand, points=hand.points + points))
        )

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        return self._points(case, term)


class Alarm(Effect):
    """A side's own, where its ship is. Given an area by name, it is the alarm that the enemy's raiders will find."""

    name = "alarm"

    def read(self, value: object, reader: Reader) -> list[Term]:
        if not isinstance(value, dict):
            return [Term(self.name, figures=(reader.number(value, -MOST_ALARM, MOST_ALARM),))]
        return [
            Term(self.name, (reader.id_of("area", area),), (reader.number(amount, 1, MOST_ALARM),))
            for area, amount in value.items()
        ]

    def needs_a_ship(self, term: Term) -> bool:
        return not term.names

    def _raiders(self, case: Case, term: Term) -> list[str]:
        view = case.view
        sides = view.enemies_of(view.side) if term.names else [view.side]
        return [side for side in sides if view.chart_rules.scores[side].prize]

    def is_possible(self, case: Case, term: Term) -> bool:
        area = case.view.chart.areas[term.names[0]] if term.names else case.area
        return bool(area.trade and self._raiders(case, term))

    def describe(self, case: Case, term: Term) -> Phrase:
        dice = counted(abs(amount := term.figures[0]), "die", "dice")
        if term.names:
            return Phrase(f"{dice} less for a raider, {case.view.naming.place(term.names[0])}", "good")
        return signed(f"alarm {amount:+} here ({dice} {'less' if amount > 0 else 'more'} to raid)", -amount)

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        world, area = draft.world, term.names[0] if term.names else case.area.id
        for state in [world.side_states[side] for side in self._raiders(case, term)]:
            level = max(0, state.alarm_in(area, world.turn, world.chart_rules.numbers) + term.figures[0])
            draft.put(replace(state, alarms={**state.alarms, area: (level, world.turn)}))

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        """A die of trade is half a prize, for each raid that it will touch."""
        view, amount = case.view, term.figures[0]
        a_die = max(view.chart_rules.scores[side].prize for side in self._raiders(case, term)) / 2
        if term.names:
            routes = view.chart.routes(term.names[0])
            raids = sum(1 / (1 + len(routes[ship.area])) for ship in case.enemy_warships() if ship.area)
            return amount * a_die * min(raids, case.turns_left)
        alarm = case.state.alarm_in(case.area.id, view.turn, view.chart_rules.numbers)
        dice = max(0, case.area.trade - alarm)
        return -max(-alarm, min(amount, dice)) * a_die * min(case.turns_left, 0.25 + dice / 4)


class Joins(Effect):
    """Its figure is her place among the campaign's arrivals. Unless she has a place of her own, she joins the ship."""

    name = "ship"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [
            Term(self.name, () if isinstance(value, dict) and "at" in value else ("here",), (reader.recruit(value),))
        ]

    def needs_a_ship(self, term: Term) -> bool:
        return bool(term.names)

    def _arrival(self, case: Case, term: Term) -> Arrival:
        arrival = replace(case.view.chart_rules.arrivals[term.figures[0]], side=case.view.side)
        return replace(arrival, area=case.fleet.area, harbour=case.fleet.harbour) if term.names else arrival

    def describe(self, case: Case, term: Term) -> Phrase:
        arrival, rules = self._arrival(case, term), case.view.rules
        (recruit,) = arrival.ships
        figures = f"hull {rules.hull(rules.up_to_date(recruit.card))}, speed {rules.speed(recruit.card, {})}"
        place = case.view.naming.place(arrival.harbour or arrival.area)
        cost = at_stake(case.view, case.view.side, recruit.role)
        stake = f", and is worth {cost} to the enemy if lost" if cost else ""
        return Phrase(f"{short_name(recruit.name)} ({figures}) joins you, {place}{stake}", "" if stake else "good")

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        arrivals.join_in_secret(draft, self._arrival(case, term))

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        """Her service, less the chance that she is lost in it. A raider shares the trade, and is hunted."""
        turns = min(case.turns_left - 1, 24)
        if case.view.chart_rules.scores[case.view.side].prize:
            risk = 0.05 + 0.1 * rates.danger + 0.02 * turns
            return 0.45 * rates.service * turns - rates.at_stake * (risk - rates.daring / 2)
        return 0.7 * rates.service * turns - rates.at_stake * (0.03 + 0.1 * rates.danger + 0.005 * turns)


class Later(OnTheSide):
    """It may be the enemy's card. One of our own befalls the same ship."""

    name = "later"

    def read(self, value: object, reader: Reader) -> list[Term]:
        keys = reader.table(value, ["card"], ["turns"]) if isinstance(value, dict) else {"card": value}
        return [Term(self.name, (reader.id_of("card", keys["card"]),), (reader.number(keys.get("turns", 2), 1, MOST),))]

    def cards_named(self, term: Term) -> tuple[str, ...]:
        return term.names

    def _side(self, case: Case, term: Term) -> str:
        return case.deck.cards[case.number_of(term.names[0])].side or case.view.side

    def is_possible(self, case: Case, term: Term) -> bool:
        return term.figures[0] < case.turns_left

    def describe(self, case: Case, term: Term) -> Phrase:
        if self._side(case, term) != case.view.side:
            return Phrase("the enemy will be dealt a card")
        return Phrase(f"more to come, in {counted(term.figures[0], 'turn')} or later")

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        side = self._side(case, term)
        ship = case.subject.id if case.subject and side == case.view.side else ""
        promise = Promise(side, case.number_of(term.names[0]), case.view.turn + term.figures[0], ship)
        draft.amend(promised=(*draft.world.turn_state.promised, promise))

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        """A card of the enemy's is taken to be worth to him what it would be to us."""
        is_ours = self._side(case, term) == case.view.side
        return rates.later(case.number_of(term.names[0])) * (1 if is_ours else -1)
