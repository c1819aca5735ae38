"""What the sentences about one action share: its facts, its names, and what has been told so far."""

from collections import Counter
from collections.abc import Sequence

from campaign.core.ledger import HULL, Damage
from campaign.core.names import listed
from campaign.theatre.model.standing.wounds import harms_of
from campaign.theatre.views.career.words import phrases
from campaign.theatre.views.career.words.phrases import several, the_side
from campaign.theatre.views.chronicle.clashes import Clash, Party
from campaign.theatre.views.chronicle.past import Past

MOST_NAMED = 4


class Teller:
    def __init__(self, past: Past, clash: Clash) -> None:
        self.past, self.clash, self.view, self.rules = past, clash, past.view, past.view.rules
        self.parties = {party.id: party for party in clash.parties}
        self.battle = clash.fought.corrected if clash.fought else None
        # A result that was typed in takes the place of whatever had been played on screen.
        steps = clash.fought.steps if clash.fought and clash.fought.is_fought_out else ()
        self.last_turn_told = 0
        # The ship whose end, and the one whose whole loss of hull, has been told with the heaviest blow.
        self.finished = self.hull_told = ""
        self.events = [event for step in steps for event in step.events]
        self.turn_of = {
            (step.number, clash.parties[event.ship].id): event.turn
            for step in steps
            for event in reversed(step.events)
            if event.part and event.ship is not None
        }

    def one_of(self, *wordings: str) -> str:
        return wordings[self.clash.number % len(wordings)]

    def force(self, parties: Sequence[Party]) -> str:
        if len(parties) <= MOST_NAMED:
            return listed(party.name for party in parties)
        return f"{parties[0].name} and {several(len(parties) - 1, 'other ship')} of {self._sides(parties)}"

    def _sides(self, parties: Sequence[Party]) -> str:
        return listed(map(self.camp, dict.fromkeys(party.side for party in parties)))

    def camp(self, side: str) -> str:
        forces = self.battle.setup.sides if self.battle else ()
        return next((the_side(force.name) for force in forces if force.id == side), None) or self.past.side(side)

    def runners(self) -> Sequence[Party]:
        camps = self.clash.camps.values()
        return next((camp for camp in camps if any(one.action and one.action.ran == "she" for one in camp)), ())

    def is_anyone_hurt(self) -> bool:
        return any(line.effect < 0 for party in self.clash.parties for line in party.lines)

    def injuries(self, party: Party, points: Counter[str]) -> list[str]:
        names = {part: harm.name for part, harm in harms_of(self.view, party.card).items()}
        points = Counter({part: lost for part, lost in points.items() if part != HULL})
        return phrases.injuries(points, self.rules.parts(party.card), names)

    def hull(self, party: Party, damage: Damage) -> int:
        return self.rules.hull(party.card, damage)

    def lost(self, party: Party) -> int:
        return self.hull(party, party.before) - self.hull(party, party.after)
