"""Choosing a target for each battery."""

from campaign.rules.games.ironclad.combat import targets
from campaign.rules.games.ironclad.commander import outlook
from campaign.rules.games.ironclad.model.position import Choice, Fire
from campaign.rules.narration.words import mounting, ship_name
from campaign.tui.boards.ironclad.panes import IroncladPane, shared_out, with_notes
from campaign.tui.toolkit.keys import DOWN, LEFT, RIGHT, UP, Key
from campaign.tui.toolkit.styled_text import Line, styled
from campaign.tui.toolkit.words import capital


class FirePane(IroncladPane):
    verb = "fire"
    topic = "Firing"
    choice: Fire

    def propose(self, choice: Choice) -> None:
        super().propose(choice)
        self._aims = targets.targets_of(self.scene, self.position.ships, self.choice.ship)
        self._batteries = [b for b in range(len(self.choice.targets)) if any(a.dice[b] for a in self._aims.values())]
        self._cursor = 0

    def titles(self) -> tuple[str, str]:
        return f"{self.scene.names[self.choice.ship]} fires", ""

    def draw(self, width: int, height: int) -> list[Line]:
        ships, names = self.position.ships, self.scene.cards[self.choice.ship].battery_names
        shots = outlook.prospects(self.scene, ships, self.choice)
        rows = []
        for row, battery in enumerate(self._batteries):
            target, name = self.choice.targets[battery], capital(mounting(names[battery]))
            label = styled(("▸" if row == self._cursor else " ", "accent"), name)
            shot = next((shot for shot in shots if shot.batteries[0] == battery), None)
            if target is None:
                rows.append(styled(label, (" holds its fire", "muted")))
            else:
                label = styled(label, "→", ship_name(self.scene.setup, target))
                rows.append(
                    self.odds_row(label, [shot], ships, width) if shot else styled(label, (", pooled", "muted"))
                )
        room = max(1, height - 2)
        rows = rows[max(0, self._cursor - room + 1) :][:room]
        if len(shots) > 1 and len({shot.target for shot in shots}) == 1 and len(rows) < room:
            rows.append(self.odds_row(" Together", shots, ships, width))
        room, edges = height - 1 - len(rows), self.edge_lines([*shots, *self.threats(ships)], width)
        rows += shared_out(room, self.threat_rows(ships, width, room - bool(edges)), edges)
        lines = [self.odds_heading("Both fire at once", width), *rows]
        return with_notes(lines, self.idle_guns(ships), width, height)

    def keys(self) -> list[Key]:
        several = "battery" if len(self._batteries) > 1 else ""
        return [
            Key(LEFT, "target", lambda: self._aim(-1)),
            Key(RIGHT, "target", lambda: self._aim(1), "Another target, or hold fire"),
            Key(UP, several, lambda: self._select(-1)),
            Key(DOWN, several, lambda: self._select(1), "Another battery"),
            *super().keys(),
        ]

    def _select(self, by: int) -> None:
        self._cursor = (self._cursor + by) % len(self._batteries)

    def _aim(self, by: int) -> None:
        battery, batteries = self._batteries[self._cursor], self.scene.cards[self.choice.ship].batteries
        open_to_it = [None, *(enemy for enemy, aim in self._aims.items() if aim.dice[battery])]
        target = open_to_it[(open_to_it.index(self.choice.targets[battery]) + by) % len(open_to_it)]
        # A ship alongside is on one beam only, so giving her to this side takes her from the other.
        other_beam = {"port": "starboard", "starboard": "port"}.get(batteries[battery].mounting)
        chosen = [
            target if b == battery else None if (batteries[b].mounting, was) == (other_beam, target) else was
            for b, was in enumerate(self.choice.targets)
        ]
        self.choice = self.choice._replace(targets=tuple(chosen))

    def point_at(self, place: str) -> None:
        for enemy in self._aims:
            if self.position.ships[enemy].place == place:
                self.propose(targets.best_fire(self.scene, self.position.ships, self.choice.ship, first=enemy))
