"""From what a line says to an order, and from a fleet's orders back to a line."""

from collections.abc import Mapping
from dataclasses import replace

from campaign.core.errors import Ambiguous, Illegal
from campaign.core.names import counted, listed
from campaign.exchange.post.gazetteer import Gazetteer, Step
from campaign.exchange.post.lines import Words, words
from campaign.exchange.post.vocabulary import NO_ORDERS
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.turn import orders
from campaign.theatre.turn.order_kinds.base import HarbourOrder
from campaign.theatre.turn.order_kinds.registry import ORDER_KINDS
from campaign.theatre.turn.supply.prizes import takes_prizes
from campaign.theatre.views.ship_status import if_met_words


class OrderText:
    def __init__(self, view: View, gazetteer: Gazetteer) -> None:
        self._view, self._areas, self._harbours = view, gazetteer.areas, gazetteer.harbours

    def _only(self, index: Mapping[Words, list[str]], name: Words) -> str | None:
        keys = index.get(name, [])
        if len(keys) > 1:
            raise Ambiguous(f"There is more than one {' '.join(name)}.", f"Write {listed(keys, 'or')}.")
        return keys[0] if keys else None

    def _area(self, name: Words) -> str:
        return self._only(self._areas, name) or self._view.chart.harbours[self._only(self._harbours, name) or ""].area

    def order(self, fleet: Fleet, steps: list[Step]) -> Order:
        """By the shortest routes. It has still to be judged."""
        made: list[Order] = []
        for step in self._tidied(steps):
            start = orders.after(fleet, made)
            harbour = self._only(self._harbours, step.place)
            # To hold in a harbour, she must first put in.
            if step.task == "hold" and harbour and harbour != start.harbour and step.place not in self._areas:
                made += [self._one(start, replace(step, task="put in", turns=0)), Order("hold", turns=step.turns)]
            else:
                made.append(self._one(start, step))
        return orders.chain(made)

    def _tidied(self, steps: list[Step]) -> list[Step]:
        """`Reef Passage, then patrol` is one order, and must not cost a turn."""
        tidied: list[Step] = []
        for step in steps:
            last = tidied[-1] if tidied else None
            if last and not last.task and last.place not in self._harbours and not (step.place or step.via):
                tidied[-1] = replace(last, task=step.task, turns=step.turns)
            else:
                tidied.append(step)
        return tidied

    def _one(self, fleet: Fleet, step: Step) -> Order:
        view, harbour = self._view, self._only(self._harbours, step.place)
        kind = ORDER_KINDS[step.task or ("put in" if harbour else "hold" if step.turns else "none")]
        harbour = harbour if isinstance(kind, HarbourOrder) else None
        area = view.chart.harbours[harbour].area if harbour else self._area(step.place) if step.place else fleet.area
        if isinstance(kind, HarbourOrder) and not harbour:
            targets = [key for key in kind.targets(view, fleet, area) if key]
            targets = [key for key in targets if key == fleet.harbour] or targets
            if len(targets) != 1:
                names = listed((view.chart.harbours[key].name for key in targets), "or")
                nowhere = f"{view.chart.areas[area].name} has no harbour for that order."
                raise Illegal(f"Say which harbour: {names}." if targets else nowhere)
            harbour = targets[0]
        route: tuple[str, ...] = ()
        for mark in [*map(self._area, step.via), area]:
            route += orders.order_to(view, replace(fleet, area=(fleet.area, *route)[-1]), mark, kind.name).route
        return Order(kind.name, route, harbour, step.steam and len(route) > 1, step.turns)

    def name_of(self, place: str, is_a_harbour: bool = False) -> str:
        """Its id, if its name would not be read back as it."""
        index = self._harbours if is_a_harbour else self._areas
        name = (self._view.chart.harbours[place] if is_a_harbour else self._view.chart.areas[place]).name
        return " ".join(name.split()) if index[words(name)] == [place] and words(name) else place

    def written(self, fleet: Fleet) -> str:
        """Its standing orders, in words that are read back as the same."""
        view, steps = self._view, fleet.order.steps
        parts = ["; then ".join(self._step(orders.after(fleet, steps[:n]), step) for n, step in enumerate(steps))]
        if takes_prizes(view, fleet.side):
            parts.append(f"{view.naming.prizes.verb(view.squadrons[fleet.id][0].policy)} prizes")
        return "; ".join(filter(None, [*parts, if_met_words(fleet)]))

    def _step(self, fleet: Fleet, order: Order) -> str:
        end = order.route[-1] if order.route else ""
        place = self.name_of(order.harbour, is_a_harbour=True) if order.harbour else end and self.name_of(end)
        if end and order.route != self._view.routes(fleet).get(end):
            place += "".join(f" via {self.name_of(area)}" for area in order.route[:-1])
        task = order.task if order.task != "none" else "await orders" if end else NO_ORDERS
        return ", ".join(
            filter(
                None,
                [
                    f"steam to {place}" if order.steam and len(order.route) > 1 else place,
                    f"{task} for {counted(order.turns, 'turn')}" if order.turns else task,
                ],
            )
        )
