"""A ship's repairs: what is wrong with her, what it costs her, and where and how soon it could be put right."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from campaign.core.ledger import HULL
from campaign.core.names import counted
from campaign.service.ships import history, repairs
from campaign.theatre.model.records import Mending, Remedy, Ship
from campaign.theatre.model.standing.wounds import Carried, carried
from campaign.theatre.roster.mending import undecided_wounds
from campaign.theatre.roster.repair import open_wounds
from campaign.theatre.turn.orders import judge
from campaign.theatre.views import repair_words as words
from campaign.theatre.views.repair_visits import Visit
from campaign.theatre.views.ship_status import whereabouts
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import Key, moving_keys
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, StyledText, columns, styled, wrap
from campaign.tui.toolkit.words import capital

NAME_WIDTH, ORDERS_WIDTH = 24, 9
UNORDERED: dict[Mending, StyledText] = {
    "ask": ("not said", "accent"),
    "captain": ("captain", "muted"),
    "never": ("leave", "muted"),
}


class Fault(NamedTuple):
    name: StyledText
    cost: str
    orders: StyledText = ""
    wound: Carried | None = None
    advice: str = ""


def open_repairs(game: Game, ship: Ship) -> None:
    game.show_page(RepairsPage(game, ship.id))


def send_all(game: Game) -> None:
    sent, view = repairs.send_all(game.session), game.view
    who = view.names[sent[0].id] if len(sent) == 1 else counted(len(sent), "ship")
    game.say(f"{who} sent to {'harbour' if view.is_charted else 'dock'}. {dock_terms(game, sent)}Press u to undo.")


def dock_terms(game: Game, ships: Sequence[Ship]) -> str:
    """A club never chose how its tracks are restored, so it is told, and where to change it. It ends in a space."""
    work = words.dock_work(game.view, ships)
    return f"{work} To change that, press c on Home. " if work else ""


def choose_standing_order(game: Game, ship: Ship) -> None:
    side = [other.id for other in game.view.ships.values() if other.side == ship.side and other.fate == "afloat"]
    options = [Option(([ship.id], order), *said) for order, said in words.STANDING_ORDERS.items()]
    if len(side) > 1:
        options.append(Option((side, "captain"), "Leave it to every captain", "for all the ships of her side"))
    start = list(words.STANDING_ORDERS).index(ship.mending)
    picker = Picker(f"The wounds of {ship.name}", options, start)
    game.open(picker, lambda chosen: repairs.set_standing_order(game.session, *chosen))


class RepairsPage(Page):
    def __init__(self, game: Game, ship: str) -> None:
        super().__init__(game)
        self._ship_id = ship
        self._faults: Rows[Fault] = Rows(
            self._fault_row, self._fault_heading, "Nothing is wrong with her.", id="faults"
        )
        self._places: Rows[Visit] = Rows(self._place_row, self._place_heading)
        self._detail = Panel(self._draw_detail, id="remedies", classes="padded")
        self._advice = Panel(self._draw_plan, classes="box snug padded")
        self.panels = (self._faults, self._detail, self._places, self._advice)
        self.selectable = (self._faults, self._places)

    def load(self) -> bool:
        view, ship = self.game.view, self.game.view.ships.get(self._ship_id)
        if not ship or ship.fate != "afloat":
            return False
        self._ship, self._plan = ship, repairs.sensible_plan(self.game.session, ship.id)
        self._faults.show(self._list_faults())
        self._detail.set_class(bool(view.is_charted and view.chart_rules.land_war), "with-a-column")
        where = ": ".join(filter(None, [whereabouts(view, ship), words.as_she_stands(view, ship)]))
        self._faults.entitle(f"Repairs to {view.full_name(ship)}", where)
        self._places.show(repairs.short_list(view, ship, self._plan))
        self._places.empty = "Nothing would be done for her anywhere, as her orders stand." if ship.damage else ""
        if open_wounds(view, ship) and (too_dear := words.beyond_her_means(view, ship)):
            self._places.empty = f"A dock would mend a wound {too_dear}."
        if ship.role == "fort":
            self._places.empty = "Its garrison mends a point in each turn that it is left alone."
        funds = f" · funds {view.side_states[ship.side].funds}" if view.is_charted and view.chart_rules.funds else ""
        whose = ", if her captain chooses the work" if undecided_wounds(view, ship) else ""
        self._places.entitle(
            f"Where, and how soon{whose}{funds}", "Tab to choose one" if len(self._places.items) > 1 else ""
        )
        standing = f"Standing order: {words.STANDING_ORDERS[ship.mending][0].lower()}" if view.wound_rules else ""
        self._advice.entitle("The sensible plan, if you take it", standing)
        return True

    def _list_faults(self) -> list[Fault]:
        view, ship = self.game.view, self._ship
        wounds = carried(view, ship, history.ship_history(self.game.session, view, ship.id).lines)
        faults = [self._wound(wound) for wound in wounds]
        if HULL in ship.damage:
            name = f"hull {view.hull(ship)}/{view.hull_max(ship)}", "bad" if view.is_critical(ship) else "warn"
            advice = "Her hull is repaired alongside any other work, and needs no order."
            template, cost = view.rules.template, view.rules.warning(ship.card)
            if template:
                advice = f"She is {cost}." if cost else ""
                cost = words.how_restored(template.by_key[template.hull], view.is_charted)
            faults.insert(sum(w.state == "open" for w in wounds), Fault(name, cost, advice=advice))
        if view.is_foul(ship):
            faults.append(
                Fault(("foul bottom", "warn"), "-1 in a chase", advice="Any yard or dock cleans her as she calls.")
            )
        return faults

    def _wound(self, wound: Carried) -> Fault:
        view, ship = self.game.view, self._ship
        if wound.state == "scar":
            return Fault((f"scar: {wound.harm.word}", "muted"), wound.cost, wound=wound, advice="A scar is for good.")
        orders: StyledText = ""
        if wound.harm.wound.made_up_in_port:
            orders = "any port", "muted"
        elif wound.harm in open_wounds(view, ship):
            orders = ship.remedies.get(wound.harm.part) or UNORDERED[ship.mending]
        if template := view.rules.template:
            track = next(part for part in view.rules.parts(ship.card) if part.name == wound.harm.part)
            how = words.how_restored(template.by_key[track.column], view.is_charted)
            return Fault((f"{track.spoken} {track.state(wound.points)}", "warn"), how, wound=wound)
        name = wound.name if wound.points == 1 else f"{wound.harm.word} x{wound.points}"
        return Fault((name, "warn"), wound.cost, orders, wound, " ".join(words.remedies_for(view, ship, wound)))

    def _fault_widths(self, width: int) -> list[int]:
        return [NAME_WIDTH, ORDERS_WIDTH, width - NAME_WIDTH - ORDERS_WIDTH - 2]

    def _fault_heading(self, width: int) -> Line:
        orders = "Orders" if self.game.view.wound_rules else ""
        return columns(
            ["Wrong with her", orders, "Restored" if self.game.view.rules.template else "What it costs her"],
            self._fault_widths(width),
        )

    def _fault_row(self, fault: Fault, width: int) -> Line:
        return columns([fault.name, fault.orders, fault.cost], self._fault_widths(width))

    def _place_widths(self, width: int) -> list[int]:
        widths = [16 if width < 100 else 24, 12, 8, 6] if self.game.view.is_charted else [NAME_WIDTH, 0, 0, 6]
        widths.append(-4 if self.game.view.is_charted and self.game.view.chart_rules.funds else 0)
        return [*widths, width - sum(abs(each) + 1 for each in widths if each)]

    def _place_heading(self, width: int) -> Line:
        return columns(["Place", "", "Away", "Done", "Cost", "She is then"], self._place_widths(width))

    def _place_row(self, visit: Visit, width: int) -> Line:
        view = self.game.view
        after = words.afterwards(view, self._ship, visit)
        cells: list[StyledText] = [
            (visit.berth.place, "accent" if self._plan.visit and visit.order == self._plan.visit.order else ""),
            (words.kind_of_place(view, visit), "muted"),
            counted(len(visit.order.route), "area") if visit.order.route else "here",
            words.in_turns(view, visit.turns),
            (str(visit.cost or "-"), "accent" if visit.cost else "muted"),
            (after, "" if visit.shifts[-1].ship.damage else "good"),
        ]
        return columns(cells, self._place_widths(width))

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        view, ship = self.game.view, self._ship
        if self.active is self._places and (visit := self._places.current):
            warnings = judge(view, view.fleets[ship.fleet], visit.order).warnings if view.is_charted else []
            against = " ".join(filter(None, [words.catch(visit), *warnings]))
            return wrap(styled(f"{capital(words.timetable(view, ship, visit))}. ", (against, "warn")), width)
        if not (fault := self._faults.current):
            return []
        origin = words.origin(view, fault.wound) if fault.wound else ""
        ashore = words.cost_ashore(view, ship, fault.wound) if fault.wound else ""
        about = wrap(styled((ashore and f"{ashore} ", "warn"), (origin, "muted")), width) if origin or ashore else []
        return [*about, *wrap(fault.advice, width)]

    def _draw_plan(self, width: int, height: int) -> list[Line]:
        return wrap(words.plan_words(self.game.view, self._ship, *self._plan), width)

    def own_keys(self) -> list[Key]:
        game, ship, on_places = self.game, self._ship, self.active is self._places
        visit, plan = self._places.current, partial(self._follow, self._plan)
        keys = [Key("s" if on_places else "enter s", "take the plan", plan, "Take the sensible plan", repeats=False)]
        if on_places and visit:
            keys.insert(0, Key("enter", "go there", partial(self._follow, repairs.plan_at(game.view, ship, visit))))
        wound = fault.wound if (fault := self._faults.current) and not on_places else None
        if game.view.wound_rules:
            takes_orders = wound and wound.harm in open_wounds(game.view, ship) and not wound.harm.wound.made_up_in_port
            labels: dict[Remedy, object] = {
                "patch": takes_orders and wound and wound.can_be_patched,
                "mend": takes_orders,
                "leave": takes_orders,
            }
            keys += [
                Key(
                    remedy[0],
                    remedy if fits else "",
                    partial(self._order, wound, remedy),
                    f"{capital(remedy)} this wound",
                )
                for remedy, fits in labels.items()
            ]
            keys.append(
                Key("c", "captain", partial(choose_standing_order, game, ship), "Her standing order for wounds")
            )
        return keys + moving_keys((self._places if on_places else self._faults).step, ends=True)

    def _order(self, wound: Carried | None, remedy: Remedy) -> None:
        if not wound or wound.state == "scar":
            self.game.say("Put the cursor on an open wound first.")
        else:
            repairs.order_remedy(self.game.session, self._ship_id, wound.harm.part, remedy)

    def _follow(self, plan: repairs.Plan) -> None:
        told = words.plan_words(self.game.view, self._ship, *plan)
        repairs.follow(self.game.session, self._ship_id, plan)
        self.game.back()
        self.game.say(told)

    def topic(self) -> str:
        if self.game.view.rules.template:
            return "Restoring tracks"
        return "Patch or mend" if self.game.view.wound_rules else "Harbours"
