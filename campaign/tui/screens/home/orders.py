"""Giving a fleet its orders, by picking a place on the chart."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from campaign.core.errors import Illegal
from campaign.core.figures import show_date, signed
from campaign.core.modifiers import in_brief
from campaign.core.names import counted
from campaign.pictures.chart.picture import Track
from campaign.service.home import fleet_orders
from campaign.service.home.attacks import Assault, assault
from campaign.theatre.model.records import Fleet
from campaign.theatre.model.standing.convoys import in_area
from campaign.theatre.model.standing.influences import can_sail
from campaign.theatre.model.turn_state import IfMet, Order, Task
from campaign.theatre.turn import orders
from campaign.theatre.turn.order_kinds.registry import kind_of
from campaign.theatre.views.alerts import (
    alert_for,
    cost_of_internment,
    would_be_interned,
)
from campaign.theatre.views.convoys import meaning_of
from campaign.theatre.views.interests import pay_in_brief, prospects
from campaign.theatre.views.search_odds import search_odds
from campaign.theatre.views.ship_status import IF_MET, if_met_choices, order_words, place_of
from campaign.tui.screens.chart import stakes
from campaign.tui.screens.chart.cursor import area_towards
from campaign.tui.screens.chart.danger import DangerLayer
from campaign.tui.screens.chart.panel import ChartPanel
from campaign.tui.screens.home.assault import assault_lines, misgivings
from campaign.tui.screens.home.prizes import choose_policy, raiding_fleets
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.dialogs.dialog import Confirm
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import DOWN, LEFT, RIGHT, UP, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, StyledText, columns, phrases, styled, wrap
from campaign.tui.toolkit.words import capital, percent

Job = tuple[Task, str | None]


class OrdersPage(Page):
    fleet: Fleet

    def __init__(self, game: Game, fleet: str, proposed: Order | None = None) -> None:
        super().__init__(game)
        self._proposed = proposed
        self._fleet_id, self._area, self._steam, self._reason = fleet, "", False, ""
        self._earlier: list[Order] = []
        """The orders that come before the one that is being chosen."""
        self._turns = 0
        self._if_met: IfMet | None = None
        self._plan = Panel(self._draw_plan, classes="snug padded")
        self._chart = ChartPanel(self._go_to)
        self._focus, self._danger = frozenset[str](), DangerLayer(game)
        self._tasks: Rows[Job] = Rows(self._task_row, id="tasks")
        self._passage = Panel(self._draw_passage, classes="box padded column")
        self.panels, self.selectable = (self._chart, self._plan, self._tasks, self._passage), (self._tasks,)

    def compose(self) -> ComposeResult:
        yield self._chart
        yield self._plan
        yield Horizontal(self._tasks, self._passage, id="passage")

    def load(self) -> bool:
        view = self.game.view
        if self._fleet_id not in view.squadrons or view.phase != "orders":
            return False
        was = self.fleet if self._area else None
        self.fleet, self._stakes = view.fleets[self._fleet_id], stakes.stakes(view)
        ships = view.squadrons[self._fleet_id]
        sails = "sails" if all(can_sail(view, ship) for ship in ships) else "steam only"
        about = f"{place_of(view, self.fleet)} · coal {min(ship.coal for ship in ships)} · {sails}"
        if crews := sum(ship.prisoners for ship in ships):
            about += f" · prisoners {crews}"
        self._chart.entitle(f"Orders for {self.fleet.name}", about)
        if self._area and self.fleet == was:
            return True
        self._if_met = self.fleet.if_met
        if self._proposed:
            self._take(self._proposed)
        elif self.fleet.order == Order() or alert_for(view, self.fleet):
            self._suggest()
        else:
            self._take(self.fleet.order)
        return True

    def _take(self, order: Order, reason: str = "") -> None:
        *self._earlier, last = order.steps
        self._go_to((self._start.area, *last.route)[-1], (last.task, last.harbour))
        self._steam, self._turns, self._reason = last.steam, last.turns, reason

    @property
    def _start(self) -> Fleet:
        """The fleet as the order that is being chosen will find it."""
        return orders.after(self.fleet, self._earlier)

    def _suggest(self) -> None:
        advice = next((a for a in fleet_orders.suggestions(self.game.session) if a.fleet == self._fleet_id), None)
        self._take(*((advice.order, advice.reason) if advice else (self.fleet.order,)))

    def _go_to(self, area: str, job: Job | None = None) -> None:
        """The task stays the same, or of the same kind, if it can."""
        jobs, wanted = orders.tasks_at(self.game.view, self.fleet, area), job or self._tasks.current
        alike = [n for n, other in enumerate(jobs) if wanted and other[0] == wanted[0]]
        self._tasks.show(jobs, jobs.index(wanted) if wanted in jobs else next(iter(alike), 0))
        self._area, self._reason = area, ""

    def _go_by_name(self, place: str) -> None:
        """A harbour's name means putting in there, or attacking it."""
        view = self.game.view
        area = view.chart.harbours[place].area if place in view.chart.harbours else place
        self._go_to(area, next((job for job in orders.tasks_at(view, self.fleet, area) if job[1] == place), None))

    def _order(self) -> Order:
        assert self._tasks.current
        order = orders.order_to(self.game.view, self._start, self._area, *self._tasks.current, steam=self._steam)
        return replace(order, turns=self._turns) if orders.can_be_timed(order) else order

    def _task_row(self, job: Job, width: int) -> StyledText:
        """A neutral's port has its goodwill beside it."""
        view, (task, place) = self.game.view, job
        words = capital(order_words(view, Order(task, (), place)))
        harbour = view.chart.harbours[place] if place and task == "put in" else None
        if not (harbour and harbour.kind == "port" and view.chart_rules.neutrals):
            return words
        level = view.side_states[self.fleet.side].goodwill_at(harbour)
        return columns([words, (signed(level), "good" if level > 0 else "bad" if level else "muted")], [width - 3, -2])

    def before_painting(self) -> None:
        view = self.game.view
        route = view.routes(self._start).get(self._area, ())
        overlay = stakes.with_route(self._stakes, (self._start.area, *route), self._area)
        if before := [area for step in self._earlier for area in step.route]:
            overlay = overlay._replace(tracks=[*overlay.tracks[:1], Track((self.fleet.area, *before), "good")])
        # The frame only grows, so that the chart does not jump about under the cursor.
        self._focus |= {self.fleet.area, *before, *route}
        self._chart.show(view.chart, overlay._replace(danger=self._danger.shown), self._focus)
        self._tasks.entitle("On arrival" if route else "Here", "Tab · + for turns" if self._can_be_timed else "Tab")
        area = view.chart.areas[self._area]
        alarm = view.side_states[self.fleet.side].alarm_in(area.id, view.turn, view.chart_rules.numbers)
        facts = [
            "convoy" if in_area(view, area.id) else "",
            f"trade {area.trade}" if area.trade else "",
            f"alarm {alarm}" if alarm else "",
            "stormy" if area.stormy else "",
            *(pay_in_brief(view, one) for one in prospects(view, self.fleet.side) if one.area == area.id),
        ]
        self._passage.entitle(area.name, " · ".join(filter(None, [*facts, "river" if area.river else ""])))

    def _draw_plan(self, width: int, height: int) -> list[Line]:
        """Nothing, for a plain order."""
        view, parts = self.game.view, list[StyledText]()
        if self._earlier:
            steps = orders.chain([*self._earlier, Order()]).steps[:-1]
            parts += [(f"{n} {capital(order_words(view, step))}", "good") for n, step in enumerate(steps, 1)]
            parts.append((f"{len(steps) + 1} Then…", "accent bold"))
        if self._turns and self._can_be_timed:
            parts.append((f"For {counted(self._turns, 'turn')}", "accent"))
        if self._if_met:
            name, meaning = IF_MET[self._if_met]
            parts.append(styled((f"If met, {name}", "bold"), ("" if parts else f": {meaning}", "muted")))
        attack = self._assault()
        return (phrases(parts, width) if parts else []) + (
            assault_lines(view, self.fleet, attack, width) if attack else []
        )

    def _assault(self) -> Assault | None:
        try:
            return assault(self.game.view, self.fleet, orders.chain([*self._earlier, self._order()]))
        except Illegal:
            return None

    @property
    def _can_be_timed(self) -> bool:
        return bool(self._tasks.current and orders.can_be_timed(Order(self._tasks.current[0])))

    def _draw_passage(self, width: int, height: int) -> list[Line]:
        view = self.game.view
        try:
            order = self._order()
            turns, coal, warnings = (orders.judge_ahead if self._earlier else orders.judge)(view, self._start, order)
        except Illegal as refusal:
            return wrap((str(refusal), "bad"), width)
        if not self._earlier and would_be_interned(view, self.fleet, order):
            doom = f"{self.fleet.name} will be interned if it spends this turn in a neutral port here"
            doom += f"{cost_of_internment(view, self.fleet)}."
            return [*wrap((doom, "bad bold"), width), *wrap("Give it an order that takes it to sea.", width)]
        via = [view.chart.areas[area].label for area in order.route[:-1]]
        when = f"there {show_date(view.date_in(turns - 1), year=False)}" if turns > 1 else "there this turn"
        way: list[StyledText] = [
            (f"{'Steam' if order.steam else 'Sail'} {counted(turns, 'turn')}", "bold"),
            f"{coal} coal",
            f"from {place_of(view, self._start)}" if self._earlier else when,
            *([f"by {', '.join(via)}"] if via else ()),
        ]
        lines = phrases(way, width) if order.route else []
        lines += [line for warning in warnings for line in wrap((warning, "warn"), width)]
        if at_a_convoy := meaning_of(view, self._start, order, is_next=not self._earlier):
            lines += wrap((at_a_convoy, "good"), width)
        if odds := search_odds(view, self._start, order):
            chance = f"{'Finds an enemy here' if odds.searching else 'Found by a patrol'}: {percent(odds.chance)}"
            lines += wrap(styled(chance, (f" ({in_brief(odds.modifiers)})" if odds.modifiers else "", "muted")), width)
            lines += wrap((odds.if_she_hides, "warn"), width) if odds.if_she_hides else []
        lines += [] if at_a_convoy else wrap((kind_of(order).meaning(view, self.fleet, order), "muted"), width)
        return lines + (wrap(styled(("Suggested: ", "accent"), f"{self._reason}."), width) if self._reason else [])

    def own_keys(self) -> list[Key]:
        chart = self.game.view.chart
        ways = {LEFT: (-1, 0), RIGHT: (1, 0), UP: (0, 1), DOWN: (0, -1)}
        places = [
            Option(key, area.name, ", ".join(h.name for h in chart.harbours_in(key)))
            for key, area in chart.areas.items()
        ]
        places += [Option(h.id, h.name, f"{h.kind}, {chart.areas[h.area].name}") for h in chart.harbours.values()]
        return [
            Key("enter", "order", self._give, "Give this order"),
            *(
                Key(keys, "place", partial(self._go_to, area_towards(chart, self._area, *way)))
                for keys, way in ways.items()
            ),
            Key("tab space", "task", lambda: self._next_task(1), "Choose what to do on arrival"),
            Key("shift+tab", "", lambda: self._next_task(-1)),
            Key("v", "sail" if self._steam else "steam", self._switch_pace, "Steam two areas a turn, or sail one"),
            Key("t", "then", self._then, "Keep this order, and choose one to follow it"),
            *([Key("T", "step back", self._step_back, "Go back to the order before")] if self._earlier else ()),
            Key("i", "if met", self._choose_if_met, "Say what it does if it meets the enemy"),
            Key("+ =", "", partial(self._lengthen, 1), "Keep to this task for a number of turns"),
            Key("-", "", partial(self._lengthen, -1), "For one turn less"),
            Key("s", "suggest", self._suggest, "Suggest an order"),
            Key(
                "/",
                "by name",
                lambda: self.game.open(Picker("Go to", places), self._go_by_name),
                "Pick a place by name",
            ),
            *self._policy_keys(),
            *self._danger.keys(),
            self._chart.zoom_key(),
        ]

    def _policy_keys(self) -> list[Key]:
        label = "prizes" if self._tasks.current == ("raid", None) else ""
        key = Key("P", label, partial(choose_policy, self.game, self._fleet_id), "Say what it does with prizes")
        return [key] if self._fleet_id in raiding_fleets(self.game.view) else []

    def _next_task(self, by: int) -> None:
        self._tasks.go_to((self._tasks.cursor + by) % len(self._tasks.items))
        self._reason = ""

    def _switch_pace(self) -> None:
        self._steam = not self._steam

    def _lengthen(self, by: int) -> None:
        if not self._can_be_timed:
            raise Illegal("That order ends when it is done.")
        self._turns = max(0, min(orders.MOST_TURNS, self._turns + by))

    def _then(self) -> None:
        steps = [*self._earlier, self._order()]
        orders.judge(self.game.view, self.fleet, orders.chain([*steps, Order()]))
        if self._can_be_timed and not self._turns:
            self.game.say("It has one turn at that task. For more, press T and then +.")
        self._earlier, self._turns, self._steam = steps, 0, False
        self._go_to(self._area, ("hold", None))

    def _step_back(self) -> None:
        self._take(orders.chain(self._earlier))

    def _choose_if_met(self) -> None:
        known = if_met_choices(self.game.view)

        def choose(place: int) -> None:
            self._if_met = list(known)[place]

        options = [Option(place, capital(name), meaning) for place, (name, meaning) in enumerate(known.values())]
        start = list(known).index(self._if_met) if self._if_met in known else 0
        self.game.open(Picker(f"If {self.fleet.name} meets the enemy", options, start), choose)

    def _give(self) -> None:
        order = orders.chain([*self._earlier, self._order()])

        def give() -> None:
            fleet_orders.give_plan(self.game.session, self._fleet_id, order, self._if_met)
            self.game.back()

        if order != self.fleet.order and (attack := self._assault()) and (doubts := misgivings(self.fleet, attack)):
            orders.judge(self.game.view, self.fleet, order)
            self.game.open(Confirm("Attack against the odds?", doubts, "attack"), lambda yes: give())
        else:
            give()

    def topic(self) -> str:
        return "Orders"
