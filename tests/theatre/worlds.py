"""Setting out a position on a chart by hand, with loaded dice."""

from dataclasses import replace
from functools import partial

from campaign.content.campaign.based_on import OPTIONAL_RULES
from campaign.core.ledger import Entry
from campaign.play.fights import Fight
from campaign.rules.games.ironclad.cards.wounds import WOUNDS
from campaign.service.menu import new_game
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import UMPIRE, DatedEvent
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import view_for
from campaign.theatre.turn import orders, sequence
from campaign.theatre.turn.meetings import contacts
from tests.helpers import content


class LoadedDraft(Draft):
    """Every campaign die shows 1, but for the purposes named in `faces`."""

    faces = {}

    def dice(self):
        faces = self.faces

        class Loaded:
            def roll(self, count, purpose, turn=0, ship="", battery="", wave=0):
                return [
                    faces.get(f"{purpose} {ship}".replace(" ", "_"), faces.get(purpose.replace(" ", "_"), 1))
                ] * count

        return Loaded()


def as_released(campaign):
    """With none of the optional rules."""
    chart_rules = replace(campaign.definition.chart_rules, **dict.fromkeys(OPTIONAL_RULES))
    return replace(campaign, definition=replace(campaign.definition, chart_rules=chart_rules))


class Game:
    def __init__(self, campaign="raider", options=None, old_rules=False):
        campaign = as_released(content(campaign)) if old_rules else content(campaign)
        self.draft = LoadedDraft(
            new_game.found(campaign, new_game.NewGameOptions(seed=1, options=options, historical=True)).world
        )

    @property
    def world(self):
        return self.draft.world

    def view(self, side=UMPIRE):
        return view_for(self.world, side)

    def __getitem__(self, ship):
        return self.world.ships[ship]

    def fleet(self, ship):
        return self.world.fleets[self[ship].fleet]

    def place(self, ship, where, **changes):
        harbour = self.world.chart.harbours.get(where)
        area = harbour.area if harbour else where
        self.draft.put(replace(self.fleet(ship), area=area, harbour=harbour and harbour.id, order=Order()))
        self.draft.put(replace(self[ship], **changes))
        return self

    def hurt(self, ship, **lost):
        for part, points in lost.items():
            kind = "wound" if WOUNDS.open_in({part: points}) else "part"
            self.draft.enter(Entry(ship, self.world.state.date, part, -points, "test", kind=kind))
        return self

    def order(self, ship, task, where=None, steam=False):
        fleet, harbour = self.fleet(ship), self.world.chart.harbours.get(where)
        area = harbour.area if harbour else where or fleet.area
        order = orders.order_to(
            self.view(self.world.commander_of(fleet)), fleet, area, task, harbour and harbour.id, steam
        )
        orders.give_order(self.draft, fleet.id, order)
        return self

    def turn(self, count=1, **faces):
        self.draft.faces = faces
        for _ in range(count):
            for player in self.world.players:
                sequence.seal_orders(self.draft, player)
            self.proceed()
        return self

    def proceed(self):
        while sequence.proceed(self.draft):
            pass
        return self

    def choose(self, **stances):
        (contact,) = self.world.turn_state.contacts
        for side, stance in stances.items():
            contacts.choose(self.draft, side, contact.area, stance)
        return self.proceed()

    @property
    def engagement(self):
        (engagement,) = self.world.engagements.values()
        return engagement

    def end_battle(self, **ships):
        """End it with these changes to the ships' positions, as if it had been fought so."""
        fight = Fight.of(self.world, self.engagement)
        states = [
            s._replace(**ships.get(c.id.replace("-", "_"), {}))
            for s, c in zip(fight.position.ships, self.engagement.setup.ships, strict=True)
        ]
        for state, combatant in zip(states, self.engagement.setup.ships, strict=True):
            self.hurt(combatant.id, hull=self.view().hull(self[combatant.id]) - state.hull)
        fight.__dict__["position"] = fight.position._replace(phase="over", ships=tuple(states), reason="test")
        fight.enter_in(self.draft)
        return self.proceed()

    def news(self, side):
        return [
            item.event.words(self.world.naming())
            for item in self.draft.written
            if isinstance(item, DatedEvent) and item.side in (None, side)
        ]


PlainGame = partial(Game, old_rules=True)
"""For the rules that hold in every campaign, with no trait to shift the dice."""
