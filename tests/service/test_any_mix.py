"""Any mix of actions, against a model that knows only each ship's list of changes to her hull."""

import tempfile
from copy import deepcopy
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from campaign.core.errors import CampaignError
from campaign.exchange.importing.files import RosterFile
from campaign.exchange.importing.preview import ImportOptions
from campaign.rules.cards.column_uses import with_uses
from campaign.rules.ruleset import has_battles
from campaign.service.battle import battles
from campaign.service.checks import check_save
from campaign.service.club import columns, grid, importing, results
from campaign.service.home import fleet_orders, turns
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.service.ships import history, roster
from campaign.theatre.battles.result_text import TypedResult, read_result
from tests.helpers import THOROUGHNESS, content, finish, play
from tests.own_copies import create_own

numbers = st.integers(0, 99)


class Model:
    def __init__(self, world):
        self.full = {ship.id: world.rules.hull(ship.card) for ship in world.ships.values()}
        self.changes = {ship: [] for ship in self.full}

    def add(self, ship, full):
        self.full[ship], self.changes[ship] = full, []

    def hull(self, ship):
        left = self.full[ship]
        for change, raises_her in self.changes[ship]:
            if left or raises_her:
                left = max(0, min(self.full[ship], left + change))
        return left

    def set_hull(self, ship, left):
        if change := left - self.hull(ship):
            self.changes[ship].append((change, self.hull(ship) == 0))


class AnyMix(RuleBasedStateMachine):
    """`past` and `future` hold the model and the world as they were after each action."""

    create = staticmethod(new_game.create)

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()

    def teardown(self):
        self.folder.cleanup()

    @initialize(source=st.sampled_from(["hampton-roads", "madasahatta", "raider-short"]), seed=numbers)
    def start(self, source, seed):
        self.session = self.create(
            Path(self.folder.name, "a.campaign"), content(source), new_game.NewGameOptions(seed=seed)
        )
        self.model = Model(self.world)
        self.past, self.future = [(deepcopy(self.model), self.world)], []

    @property
    def world(self):
        return self.session.world

    def pick(self, number):
        return list(self.world.ships)[number % len(self.world.ships)]

    def attempt(self, action, foreseen=None):
        """`foreseen` updates the model. With none, the rules decide the damage and the model is told of it."""
        head, ledgers = self.session.head, self.session.archive.ledgers()
        known = {ship: len(ledgers.get(ship, ())) for ship in self.world.ships}
        try:
            action()
        except CampaignError:
            assert (self.session.head, self.world) == (head, self.past[-1][1])
            return
        if self.session.head == head:
            return
        for ship in [ship for ship in self.world.ships.values() if ship.id not in known]:
            self.model.add(ship.id, self.world.rules.hull(ship.card))
        if foreseen:
            foreseen()
        for craft in [s for s in self.past[-1][1].ships.values() if s.role == "extra" and s.id not in self.world.ships]:
            del self.model.full[craft.id]
        for ship, ledger in () if foreseen else self.session.archive.ledgers().items():
            # A mission's own craft come and go within the turn.
            if ship not in self.world.ships:
                continue
            fresh = ledger[known.get(ship, 0) :]
            self.model.changes[ship] += [
                (entry.change, entry.becomes == "afloat") for entry in fresh if entry.part == "hull"
            ]
        self.past.append((deepcopy(self.model), self.world))
        self.future.clear()

    @precondition(lambda self: self.world.is_charted)
    @rule()
    def give_orders(self):
        self.attempt(
            lambda: fleet_orders.give_orders(
                self.session, {a.fleet: a.order for a in fleet_orders.suggestions(self.session)}
            )
        )

    @rule()
    def end_turn(self):
        self.attempt(lambda: turns.end_turn(self.session))

    @precondition(lambda self: self.world.is_charted and self.world.turn_state.phase != "over")
    @rule()
    def let_the_computer_play_a_turn(self):
        self.attempt(lambda: turns.play_turn(self.session))

    @precondition(lambda self: self.session.view().encounters)
    @rule(stance=st.sampled_from(["fight", "run"]))
    def decide(self, stance):
        met = self.session.view().encounters[0]
        self.attempt(lambda: self.session.commit(turns.plan_decision(self.session, met.side, met.area, stance)))

    @precondition(lambda self: not self.world.is_charted)
    @rule(first=numbers, second=numbers, dock=st.booleans())
    def start_a_battle_or_dock(self, first, second, dock):
        ships = list({self.pick(first): 0, self.pick(second): 0})
        self.attempt(lambda: roster.dock(self.session, ships[0]) if dock else battles.start(self.session, ships))

    @precondition(lambda self: self.world.engagements)
    @rule(to_the_end=st.booleans())
    def fight(self, to_the_end):
        number = next(iter(self.world.engagements))
        at_once = to_the_end or not has_battles(self.world.rules)
        self.attempt(lambda: finish(self.session, number) if at_once else play(self.session, engagement=number))

    @rule(number=numbers, lost=st.integers(1, 10), struck=st.booleans())
    def type_a_result(self, number, lost, struck):
        ship = self.pick(number)
        text = f"#{ship} -{lost} {'struck' * struck}"
        turn_goes_on = self.world.is_charted and self.world.engagement_of(ship)
        self.attempt(
            lambda: results.accept(
                self.session, results.propose_result(self.session, read_result(text, self.session.view()))
            ),
            None if turn_goes_on else lambda: self.model.set_hull(ship, self.model.hull(ship) - lost),
        )

    @rule(number=numbers, left=st.integers(0, 10), new=st.booleans())
    def import_a_roster(self, number, left, new):
        ship, file = self.world.ships[self.pick(number)], Path(self.folder.name, "roster.csv")
        name, key = (f"New {number}", f"new-{number}") if new else (ship.name, ship.id)
        # On another side she would be a namesake, and so a ship of her own.
        ship = self.world.ships.get(key, ship)
        file.write_text(
            f"Ship,Id,Side,HP left\n{name},{key},{self.world.sides[ship.side].name},{left}\n", encoding="utf-8"
        )
        self.attempt(
            lambda: importing.accept_import(
                self.session, importing.propose_import(self.session, RosterFile.at(file), ImportOptions())
            ),
            lambda: self.model.set_hull(key, left),
        )

    @rule(number=numbers, which=numbers, change=st.integers(-9, 3))
    def correct(self, number, which, change):
        hurt = [ship for ship, changes in self.model.changes.items() if changes]
        if not hurt:
            return
        ship = hurt[number % len(hurt)]
        lines = [
            line
            for line in history.ship_history(self.session, self.session.view(), ship).lines
            if line.entry.part == "hull"
        ]
        changes, at = self.model.changes[ship], which % len(lines)
        self.attempt(
            lambda: results.accept(
                self.session, results.propose_correction(self.session, ship, lines[at].entry.id, change)
            ),
            lambda: changes.__setitem__(at, (change, changes[at][1])),
        )

    @rule(number=numbers, hull=st.integers(1, 6))
    def refloat(self, number, hull):
        ship = self.pick(number)
        self.attempt(lambda: results.refloat(self.session, ship, hull), lambda: self.model.set_hull(ship, hull))

    @precondition(lambda self: len(self.past) > 1)
    @rule()
    def undo(self):
        self.session.undo()
        self.future.append(self.past.pop())
        self.model = deepcopy(self.past[-1][0])

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.session.redo()
        self.past.append(self.future.pop())
        self.model = deepcopy(self.past[-1][0])

    @rule()
    def reopen(self):
        self.session = Session(self.session.path)

    @invariant()
    def the_roster_agrees_with_the_model(self):
        view = self.session.view()
        assert {ship.id: (view.hull(ship), ship.fate == "sunk") for ship in view.roster()} == {
            ship: (self.model.hull(ship), self.model.hull(ship) == 0) for ship in self.model.full
        }
        assert self.world == self.past[-1][1]
        assert not check_save(self.session)

    @invariant()
    def undo_then_redo_is_the_identity(self):
        if len(self.past) > 1:
            self.session.undo()
            assert self.world == self.past[-2][1]
            self.session.redo()
            assert self.world == self.past[-1][1]


class AnyMixUnderOwn(AnyMix):
    create = staticmethod(create_own)

    @rule(number=numbers, which=st.sampled_from(["port", "engine", "FW"]))
    def mark_the_grid_and_enter_it(self, number, which):
        row = grid.row_of(self.session, self.pick(number))
        if part := row.parts.get(which):
            self.attempt(lambda: grid.set_harm(self.session, row.id, part, 1))
            battle = self.world.engagement_of(row.id)
            self.attempt(
                lambda: results.accept(self.session, grid.propose(self.session, battle and battle.id, TypedResult()))
            )

    @rule(which=st.sampled_from(["port", "engine", "FW"]), uses=st.sampled_from(["fact", "track", "count", "clears"]))
    def change_a_column(self, which, uses):
        template = with_uses(self.world.template, self.world.template.by_key[which], uses)
        self.attempt(lambda: columns.set_columns(self.session, template, "change"))


TestAnyMixUnderOwn = AnyMixUnderOwn.TestCase
TestAnyMixUnderOwn.settings = settings(max_examples=THOROUGHNESS * 2, stateful_step_count=30)
TestAnyMix = AnyMix.TestCase
TestAnyMix.settings = settings(max_examples=THOROUGHNESS * 6, stateful_step_count=30)
