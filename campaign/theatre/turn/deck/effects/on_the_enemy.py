"""Reports, true and false, and bringing the enemy to battle."""

from campaign.core.dice import generator
from campaign.theatre.model.definition.deck import Ambush, Term
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.events import ShipEvent
from campaign.theatre.model.view import Stranger
from campaign.theatre.turn.deck.terms import Case, Effect, Phrase, Rates, Reader
from campaign.theatre.turn.intelligence import report_of, send_word, tip_off

TRUE_ON = 3
MOST_REPORTED = 3
STILL_IN_PORT = 0.3
"""By the time that word of a call has come, she has usually sailed."""
A_LIE_LEADS = 2
"""Areas away from the truth, or from what its hearer believes."""


def _areas_round(case: Case, area: str, nearest: int) -> list[str]:
    """By sea, since a report of a cruiser far up a river would fool nobody."""
    chart = case.view.chart
    open_water = {key: len(route) for key, route in chart.routes(area).items() if not chart.areas[key].river}
    return [key for key, legs in open_water.items() if nearest <= legs <= A_LIE_LEADS] or [*chart.areas[area].links]


class Report(Effect):
    """Where some of the enemy are now. The die that makes a doubtful one false is never shown."""

    name = "report"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, (reader.word(value, ("true", "doubtful")),))]

    def needs_a_ship(self, term: Term) -> bool:
        return False

    def _ships(self, case: Case) -> list[Stranger]:
        """The one that the card names, or else those thought nearest."""
        if case.enemy:
            return [case.enemy]
        routes = case.view.chart.routes(case.fleet.area) if case.subject else {}
        return sorted(case.enemy_warships(), key=lambda ship: len(routes.get(ship.area, ())))[:MOST_REPORTED]

    def is_possible(self, case: Case, term: Term) -> bool:
        return bool(self._ships(case))

    def describe(self, case: Case, term: Term) -> Phrase:
        whom = case.view.names[case.enemy.id] if case.enemy else "the enemy"
        doubt = f", true {7 - TRUE_ON} times in 6"
        return Phrase(f"sure word of {whom}" if term.names[0] == "true" else f"word of {whom}{doubt}", "good")

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        world, side = draft.world, case.view.side
        is_true = term.names[0] == "true" or draft.roll("card report", side, cause) >= TRUE_ON
        for known in self._ships(case):
            ship = world.ships[known.id]
            area = world.fleets[ship.fleet].area
            if not is_true:
                areas = _areas_round(case, known.area or next(iter(world.chart.areas)), 0)
                area = generator(world.seed, "card report", world.turn, ship.id).choice(areas)
            tip_off(draft, side, ship, area, "true" if area == world.fleets[ship.fleet].area else "false")

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        return rates.word * (1 if term.names[0] == "true" else 0.5)


class EnemyHears(Effect):
    """After the usual delay. The truth and a lie come in the same form."""

    name = "enemy_hears"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, (reader.word(value, ("the truth", "a lie")),))]

    def describe(self, case: Case, term: Term) -> Phrase:
        if term.names[0] == "the truth":
            return Phrase("the enemy hears where she is", "bad")
        return Phrase("the enemy hears that she is elsewhere", "good")

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        area, world = case.area.id, draft.world
        if term.names[0] == "a lie":
            area = generator(world.seed, "card lie", world.turn, case.ship.id).choice(_areas_round(case, area, 2))
        report = report_of(draft, area, [case.ship])
        word = ShipEvent("reported", report.ships, area)
        send_word(draft, case.view.side, word, report, truth="planted" if term.names[0] == "a lie" else "true")

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        return rates.secrecy * (-1 if term.names[0] == "the truth" else 1)


class Battle(Effect):
    """It is offered on the strength of reports, and comes to nothing if the enemy has gone."""

    name = "battle"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, (reader.word(value, ("at sea", "in harbour")),))]

    def is_possible(self, case: Case, term: Term) -> bool:
        return case.area.id not in case.view.chart_rules.truces(case.view.turn)

    def describe(self, case: Case, term: Term) -> Phrase:
        where = "in a port or an anchorage" if term.names[0] == "in harbour" else "at sea"
        return Phrase(f"a battle this turn with any enemy {where} here, and no running from it")

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        draft.amend(ambushes=(*draft.world.turn_state.ambushes, Ambush(case.ship.id, term.names[0] == "in harbour")))

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        return rates.battle * (STILL_IN_PORT if term.names[0] == "in harbour" else 1)
