"""Marking hits on a damage card, box by box or all at once."""

from collections.abc import Sequence
from typing import Any

from campaign.core.names import counted
from campaign.rules.shared.fleet.attack import BEAMS
from campaign.rules.shared.fleet.battle import AnyFleetBattle
from campaign.rules.shared.fleet.position import Position
from campaign.rules.shared.jutland.battle import JutlandBattle
from campaign.rules.shared.jutland.marking import Mark
from campaign.tui.boards.damage_card import DamageCard
from campaign.tui.boards.fleet.panes import FleetPane
from campaign.tui.boards.fleet.picture import Highlights
from campaign.tui.toolkit.keys import BACK, DOWN, LEFT, RIGHT, UP, Key
from campaign.tui.toolkit.styled_text import Line, phrases, rule, styled, wrap


class MarkPane(FleetPane):
    verb = "mark"
    topic = "Marking damage"
    choice: Mark

    def __init__(self, battle: AnyFleetBattle, position: Position[Any], letters: Sequence[str]) -> None:
        assert isinstance(battle, JutlandBattle)
        self._battle, self._marker = battle, battle.marker(position)
        self._own: tuple[int, ...] = ()
        """The points that the player has placed. The rest are suggested."""
        self._card: DamageCard | None = None
        super().__init__(battle, position, letters)
        self._more = sum(battle.sides[hits.target] == position.side for hits in position.notes.hits) - 1
        self.has_more = bool(self._more)
        self.ship, self._cursor = self._marker.hits.target, self.choice.parts[0]

    def propose(self, choice: Mark) -> None:
        self.choice, self._own = choice, ()

    def highlights(self) -> Highlights:
        return Highlights(self._marker.hits.ship, target=self.ship)

    def titles(self) -> tuple[str, str]:
        hits, waiting = self._marker.hits, self._more
        return (
            f"{counted(hits.points, 'point')} on {self.battle.names[hits.target]}",
            f"then {counted(waiting, 'more attack')}" if waiting else "",
        )

    def draw_card(self, width: int) -> list[Line]:
        marker, card = self._marker, self._marker.card
        own, all_of = marker.after(self._own).lost, marker.after(self.choice.parts).lost
        self._card = DamageCard(card.parts[:-1], marker.start.lost, own, all_of, self._cursor, width - 1)
        speeds = [card.show_speed(card.speed_after(lost)) for lost in (marker.start.lost, all_of)]
        title = rule(self.name(marker.hits.target), width - 2, (f"speed {' → '.join(dict.fromkeys(speeds))}", "muted"))
        return [styled(" ", line) for line in (title, *self._card.lines)]

    def draw(self, width: int, height: int) -> list[Line]:
        marker, hits = self._marker, self._marker.hits
        battery = self.battle.cards[hits.ship].weapons[hits.battery]
        side = f"on her {hits.quarter} side" if hits.quarter in BEAMS else f"from {hits.quarter}"
        lines = wrap(styled(self.name(hits.ship), f"'s {battery} guns, {side}."), width)
        labels = [
            marker.card.parts[part].name if part else marker.card.systems[part]
            for part in (*self.choice.parts, self._cursor)
        ]
        lines += phrases(
            [(label, "bold" if n < len(self._own) else "warn") for n, label in enumerate(labels[:-1])], width
        )[:2]
        sheet = marker.after(self._own)
        lines += wrap((marker.reminder, "muted"), width) if marker.reminder else []
        if marker.is_done(sheet):
            return [*lines, [("All are placed. Enter marks them.", "muted")]]
        why = marker.forbids(sheet, self._cursor)
        offer = f"Space puts a point on her {labels[-1]}, for {counted(marker.boxes(self._cursor), 'box', 'boxes')}."
        return lines + wrap((f"{why}." if why else offer, "muted"), width)

    def keys(self) -> list[Key]:
        return [
            Key(LEFT, "part", lambda: self._select(-1)),
            Key(RIGHT, "part", lambda: self._select(1), "Another part of her card"),
            Key(UP, "part", lambda: self._climb(-1)),
            Key(DOWN, "part", lambda: self._climb(1)),
            Key(
                "space", "put a point", lambda: self._put((*self._own, self._cursor)), "Put the next point on this part"
            ),
            *([Key(BACK, "take back", lambda: self._put(self._own[:-1]), "Take a point back")] if self._own else ()),
        ]

    def _select(self, by: int) -> None:
        order = [spot.part for spot in self._card.spots] if self._card else [self._cursor]
        self._cursor = order[(order.index(self._cursor) + by) % len(order)]

    def _climb(self, by: int) -> None:
        if self._card:
            self._cursor = self._card.beside(self._cursor, by)

    def _put(self, own: tuple[int, ...]) -> None:
        self.choice, self._own = self._battle.best_mark(self.position, own), own

    def clicked(self, x: int, y: int) -> None:
        if self._card and (part := self._card.part_at(x - 1, y - 1)) is not None:
            self._cursor = part
            self._put((*self._own, part))
