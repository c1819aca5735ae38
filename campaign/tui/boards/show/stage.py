"""One frame of any board: its ships, the blows between them, and their names."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Generic, NamedTuple

from campaign.core.compass import arrow, compass
from campaign.core.ledger import HULL
from campaign.pictures.battle import hulls
from campaign.pictures.battle.hulls import SMALLEST_HULL, Figure, cells_under
from campaign.pictures.shapes import Label, Shape
from campaign.pictures.tags import Cell, Tags, cell_of
from campaign.rules.battle import PositionT
from campaign.rules.card_schema import ShipKind
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import AnyBattle
from campaign.tui.boards.show import motion, volley
from campaign.tui.boards.show.naming import name_ships
from campaign.tui.boards.show.script import IMPACT, Moment
from campaign.tui.boards.show.ship_tag import ShipTag
from campaign.tui.boards.show.volley import Exchange
from campaign.tui.toolkit.drawing.surface import Surface
from campaign.tui.toolkit.styled_text import Line, Span, side_role

MANY_BLOWS = 5
"""With more than these, only the hits leave a mark."""


class Emphasis(NamedTuple):
    """What the player's decision adds to a frame."""

    ship: int | None = None
    targets: Collection[int | None] = ()
    below: Sequence[Shape] = ()
    """Its labels pass under ships and their names."""
    above: Sequence[Shape] = ()
    keep_clear: Collection[Cell] = ()


class Stage(ABC, Generic[PositionT]):
    downwind: float = 45

    def __init__(self, battle: AnyBattle, letters: Sequence[str], kinds: Sequence[ShipKind]) -> None:
        self.setup, self.letters, self._standings = battle.setup, letters, battle.standings
        rules, cards = rule_set(battle.setup.rules), [ship.card for ship in battle.setup.ships]
        self.kinds, self.sizes = kinds, [rules.size(card) for card in cards]
        self.paints = [side_role(ship.side) for ship in battle.setup.ships]
        self._hulls = [(rules.hull(card), rules.critical_point(card)) for card in cards]
        self._critical_word = rules.critical_word

    @abstractmethod
    def figures(self, position: PositionT, fates_from: PositionT) -> list[Figure]:
        """Each ship where she lies in one position, but sunk or struck only if she is in the other."""

    def name(self, index: int, figures: Sequence[Figure], position: PositionT) -> str:
        """Blank, if she need be named only when something befalls her."""
        return self.setup.names[index]

    def is_in_a_crowd(self, index: int, figures: Sequence[Figure], position: PositionT) -> bool:
        """Then she carries her letter, since a name beside her might be taken for another's."""
        return figures[index].length < SMALLEST_HULL

    def has_a_heading(self, index: int, position: PositionT) -> bool:
        return True

    def note(self, index: int, position: PositionT) -> str:
        """Anything more that is to be said of her."""
        return ""

    def paint(self, surface: Surface, moment: Moment, emphasis: Emphasis) -> Tags:
        """Draws everything but the text, to which the board may yet add."""
        before, after, ascii_only = moment.round.before, moment.round.after, surface.paints.ascii_only
        figures = ends = self.figures(after, after)
        if moment.settled < 1:
            stages = zip(self.figures(before, before), self.figures(after, before), ends, strict=True)
            figures = [motion.part_way(*stage, moment) for stage in stages]
        exchanges = volley.exchanges(moment.round.blows) if moment.fired else []
        staying = [(each, each.harm > 0 or len(exchanges) <= MANY_BLOWS) for each in exchanges]
        shapes = [*emphasis.below, *motion.afloat(figures, bare=ascii_only)]
        for now, end in zip(figures, ends, strict=True):
            shapes += motion.aloft(now, end, moment, self.downwind)
        stale = self._stale(exchanges, before, after) if moment.is_at_rest else []
        for each, stays in sorted(staying, key=lambda pair: -pair[0].harm):
            shapes += volley.flight(each, figures, moment.fired, stays and each not in stale, ascii_only)
        for each, stays in staying:
            shapes += volley.fall(each, figures, moment.fired, stays and (each.harm > 0 or each not in stale))
        surface.draw(shape for shape in shapes if not isinstance(shape, Label)).draw(emphasis.above)

        # A ship too small to have a hull is a character, which nothing but her own letter may cover.
        surface.draw(mark for figure in figures for mark in hulls.in_type(figure))
        landed = [each for each, stays in staying if stays] if moment.fired >= IMPACT else []
        tags = self._tag(surface, figures, after if moment.fired >= IMPACT else before, landed, stale, emphasis)
        for miss in (each for each in landed if not each.harm and each not in stale):
            tags.beside({cell_of(volley.landing(miss, figures))}, [[("no harm" if miss.rang else "miss", "text")]])
        tags.add_where_clear(shape for shape in shapes if isinstance(shape, Label))
        return tags

    def _stale(self, exchanges: Sequence[Exchange], fired_in: PositionT, now: PositionT) -> list[Exchange]:
        """Those between ships that have since moved, so that a line between them would be false."""
        if fired_in is now or not exchanges:
            return []
        pairs = enumerate(zip(self.figures(fired_in, now), self.figures(now, now), strict=True))
        moved = {
            n for n, (was, end) in pairs if was.heading != end.heading or math.dist(was.at, end.at) > was.length / 2
        }
        return [each for each in exchanges if {each.attacker, each.target} & moved]

    def _tag(
        self,
        surface: Surface,
        figures: Sequence[Figure],
        position: PositionT,
        landed: Sequence[Exchange],
        stale: Sequence[Exchange],
        emphasis: Emphasis,
    ) -> Tags:
        bodies = {index: cells_under(figure) for index, figure in enumerate(figures) if figure.state != "left"}
        tags = Tags(surface.width, surface.height, set(emphasis.keep_clear).union(*bodies.values()))
        harmed, standings = {each.target for each in landed if each.harm}, self._standings(position)

        def interest(index: int) -> tuple[bool, bool, bool]:
            return index == emphasis.ship, index in harmed, index in emphasis.targets

        texts: dict[int, ShipTag] = {}
        for index in sorted(bodies, key=lambda n: (*interest(n), figures[n].state == "fighting"), reverse=True):
            figure, (full, critical) = figures[index], self._hulls[index]
            name = self.name(index, figures, position) or (self.setup.names[index] if any(interest(index)) else "")
            if not name:
                continue
            hull = full - standings[index].damage.get(HULL, 0)
            hits = [each for each in landed if each.target == index and each.harm]
            fighting, decided_on = figure.state == "fighting", index == emphasis.ship or index in emphasis.targets
            texts[index] = ShipTag(
                name=(name, f"{figure.paint} bold" if fighting else figure.paint),
                letter=self.letters[index],
                mark="▸" if index == emphasis.ship else "◎" if index in emphasis.targets else "",
                heading=_heading(figure, surface.paints.ascii_only) if self.has_a_heading(index, position) else "",
                state=self._state(index, figure, position, hull),
                hull=hull if fighting else 0,
                full=full,
                critical=critical,
                harm=sum(hit.harm for hit in hits),
                blame=self._blame(hits or [each for each in landed if each.target == index and each in stale]),
                lettered=fighting and self.is_in_a_crowd(index, figures, position),
                matters=decided_on or (bool(hits) and (len(harmed) <= MANY_BLOWS or not fighting)),
            )
        name_ships(tags, texts, figures, bodies)
        return tags

    def _blame(self, blows: Sequence[Exchange]) -> Line:
        """Who hit her, or who missed her if no line of fire is left to show it."""
        if not 0 < len(blows) <= 2 or (firers := [each.attacker for each in blows if each.attacker is not None]) == []:
            return []
        verb = "missed by" if not blows[0].harm else "hit by" if any(each.guns for each in blows) else "rammed by"
        names = [span for firer in firers for span in ((", ", "text"), (self.setup.names[firer], self.paints[firer]))]
        return [(f"{verb} ", "text"), *names[1:]]

    def _state(self, index: int, figure: Figure, position: PositionT, hull: int) -> Span:
        if figure.state != "fighting":
            return "destroyed" if (figure.kind, figure.state) == ("fort", "sunk") else figure.state, "bad bold"
        if figure.burning or 0 < hull <= self._hulls[index][1]:
            return "on fire" if figure.burning else self._critical_word, "bad bold"
        return self.note(index, position), "warn"


def _heading(figure: Figure, in_letters: bool) -> str:
    if figure.kind == "fort" or figure.state != "fighting":
        return ""
    return f":{compass(figure.heading)}" if in_letters else f" {arrow(figure.heading)}"
