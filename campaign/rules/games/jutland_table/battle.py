"""A battle with damage cards, on measured waters."""

from collections.abc import Sequence

from campaign.rules.games.jutland_table import gunnery
from campaign.rules.games.jutland_table.card import Card
from campaign.rules.games.jutland_table.marking import CardMarker
from campaign.rules.shared.fleet.attack import Attack, Sight
from campaign.rules.shared.fleet.position import UNIT, Aim, Position
from campaign.rules.shared.fleet.waters import FleetSetup
from campaign.rules.shared.jutland.battle import SHARED_OPTIONS, JutlandBattle, Notes
from campaign.rules.shared.jutland.marking import Hits, Marker, Sheet
from campaign.rules.shared.measured.geometry import Base
from campaign.rules.shared.measured.waters import MeasuredWaters, Scale

OPTIONS = {
    "every-third": "every third point that a ship marks goes on flotation (a house rule)",
    "centimetres": "every distance is in centimetres, so the same table has far more sea-room",
    **SHARED_OPTIONS,
}
INCHES = Scale("in", 72, 48, Base(100, 50), 28, ships_block_fire=False)
# A table of 72 by 48 inches is 182 by 122 centimetres.
CENTIMETRES = INCHES._replace(unit="cm", margin=(55, 37))


class CardBattle(JutlandBattle[Card]):
    primer = (
        "Both sides move, then fire at once. The guns that bear give potential hits, and each rolls for effect. You "
        "mark the points on your own cards. Enter takes the suggestion."
    )
    torpedo_reach = 12 * UNIT
    wears_down = True

    def __init__(self, setup: FleetSetup) -> None:
        super().__init__(setup)
        self.waters = MeasuredWaters(self, CENTIMETRES if "centimetres" in setup.options else INCHES)

    def gun_ranges(self, index: int) -> Sequence[int]:
        reaches = [gunnery.REACHES[battery.gun.gun_class] for battery in self.cards[index].batteries]
        return [*reaches, *(reach // 4 for reach in reaches[:1])]

    def wanted_range(self, index: int) -> float:
        return min(self.visibility, max(self.bands(index), default=0)) / 3

    def staying_power(self, position: Position[Notes], index: int) -> int:
        """Her flotation must take some of the points, however many guns she has left."""
        hull = self.cards[index].hull_left(position.ships[index].lost)
        return min(super().staying_power(position, index), (3 if "every-third" in self.setup.options else 4) * hull)

    def gunfire(self, position: Position[Notes], aim: Aim, sight: Sight) -> Attack | str:
        card = self.cards[aim.ship]
        barrels = card.bearing(position.ships[aim.ship].lost, aim.battery, sight.arc)
        gun, target = card.batteries[aim.battery].gun, self.cards[aim.target].ship_class
        return gunnery.salvo(gun, barrels, target, sight.range, self.setup.table, self.skills[aim.ship])

    def marker_for(self, hits: Hits, sheet: Sheet) -> Marker:
        gun = self.cards[hits.ship].batteries[hits.battery].gun
        return CardMarker(self.cards[hits.target], hits, sheet, gun, "every-third" in self.setup.options)
