"""The author's rules for where a point of damage may go."""

from campaign.rules.games.jutland_table.card import Card, Gun
from campaign.rules.shared.fleet.attack import BEAMS
from campaign.rules.shared.jutland.card import BATTERIES, FLOTATION, STEPS
from campaign.rules.shared.jutland.marking import Hits, Marker, Sheet

EVERY_THIRD = "Every third point is on flotation"


class CardMarker(Marker):
    card: Card

    def __init__(self, card: Card, hits: Hits, start: Sheet, gun: Gun, every_third: bool) -> None:
        super().__init__(card, hits, start)
        self._gun, self._every_third = gun, every_third
        self.reminder = f"{EVERY_THIRD}." if every_third and start.taken % 3 + hits.points >= 3 else ""

    def forbids(self, sheet: Sheet, part: int) -> str:
        card, system = self.card, self.card.systems[part]
        if rule := super().forbids(sheet, part):
            return rule
        if self._every_third and sheet.taken % 3 == 2:
            return "" if system == FLOTATION else EVERY_THIRD
        if system == sheet.last and any(
            card.left(sheet.lost, other) for other in {FLOTATION, *card.weapons} - {system}
        ):
            return f"Two points running may not go on her {system} while another system is left"
        near = self.hits.quarter
        if near in BEAMS and card.parts[part].place in set(BEAMS) - {near}:
            for number, other in enumerate(card.parts):
                if (card.systems[number], other.place) == (system, near) and sheet.lost[number] < other.size:
                    return f"Points go on the side nearest the firer, which is {near}, where they can"
        return ""

    def boxes(self, part: int) -> int:
        if (system := self.card.systems[part]) not in BATTERIES:
            return 1
        battery, gun = STEPS[self.card.batteries[BATTERIES.index(system)].gun.gun_class], STEPS[self._gun.gun_class]
        return 1 + battery - gun if battery > max(gun, STEPS[self.card.ship_class]) else 1
