"""Missions, cards, stations, battles and the end."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from campaign.core.names import agreeing, counted
from campaign.theatre.model.definition.deck import filled
from campaign.theatre.model.events.naming import Names, Ships


@dataclass(frozen=True)
class MissionEvent:
    kind: Literal["offered", "dealt", "loaded", "done", "failed", "heard of", "heard done"]
    card: int
    due: int = 0
    ships: Ships = ()
    forfeit: int = 0
    overruled: bool = False

    def words(self, names: Names) -> str:
        card = names.mission(self.card)
        heading = {
            "offered": "A new offer of missions, led by",
            "dealt": f"New mission, for {card.reward} points by turn {self.due}",
            "loaded": f"{names.ships(self.ships)} has taken it aboard",
            "done": f"Mission done, for {card.reward} points",
            "failed": "Mission failed" + (f", at a cost of {counted(self.forfeit, 'point')}" if self.forfeit else ""),
            "heard of": f"{agreeing(names.side(card.side), 'has')} a mission",
            "heard done": f"{agreeing(names.side(card.side), 'has')} done a mission",
        }[self.kind]
        return f"{heading}: {card.title}" + (" (since overruled by the umpire)" if self.overruled else "")


@dataclass(frozen=True)
class Visit:
    """To one of a side's interests."""

    title: str
    ships: Ships
    area: str
    company: Ships
    points: int
    kind: Literal["visit"] = "visit"

    def words(self, names: Names) -> str:
        company = f", with {names.ships(self.company)} in sight" if self.company else ""
        gain = counted(self.points, "point") if self.points else "nothing"
        return f"{self.title}: {gain} for {names.ships(self.ships)}, {names.place(self.area)}{company}"


@dataclass(frozen=True)
class FrontMoved:
    gainer: str
    place: str
    """By name."""
    points: int
    kind: Literal["front moved"] = "front moved"

    def words(self, names: Names) -> str:
        return f"On land, {agreeing(names.side(self.gainer), 'pushes')} the front to {self.place} ({self.points:+d})"


@dataclass(frozen=True)
class StationFell:
    station: str
    captor: str
    kind: Literal["station fell"] = "station fell"

    def words(self, names: Names) -> str:
        return f"{names.place(self.station)} falls to {names.side(self.captor)}"


@dataclass(frozen=True)
class BattleEnded:
    heading: str
    winner: str | None
    sunk: Ships
    taken: Ships
    hull_lost: tuple[tuple[str, int], ...]
    """By the ships that are still their own side's."""
    kind: Literal["battle"] = "battle"
    overruled: bool = False
    destroyed: Ships = ()
    """Forts, which do not sink."""
    escape: bool = False
    """The winner has done no more than get away."""

    def summary(self, names: Names) -> str:
        """Such as "Union wins, Alabama sunk, Kearsarge -5"."""
        draw = "no clear victor" if self.sunk or self.taken else "a draw"
        words = [agreeing(names.side(self.winner), "escapes" if self.escape else "wins") if self.winner else draw]
        words[0] += " by the umpire's ruling" if self.overruled else ""
        for ships, fate in ((self.sunk, "sunk"), (self.destroyed, "destroyed"), (self.taken, "taken")):
            if ships:
                words.append(f"{names.ships(ships) if len(ships) < 4 else f'{len(ships)} ships'} {fate}")
        return ", ".join([*words, *(f"{names.ships([ship])} -{lost}" for ship, lost in self.hull_lost[:4])])

    def words(self, names: Names) -> str:
        return f"{self.heading}: {self.summary(names)}"


class Cast(NamedTuple):
    """Who and where a card is about. The captain goes by his name, since he may be no more than one."""

    ship: str = ""
    captain: str = ""
    place: str = ""
    enemy: str = ""

    def fill(self, text: str, names: Names) -> str:
        ship, enemy = (key and names.ships([key]) for key in (self.ship, self.enemy))
        captain, place = self.captain or f"{ship}'s captain", self.place and names.place(self.place)
        return filled(text, {"ship": ship, "captain": captain, "place": place, "enemy": enemy})


@dataclass(frozen=True)
class CardEvent:
    """A card has been answered."""

    card: int
    choice: int
    cast: Cast
    face: int = 0
    need: int = 0
    """0 if there was no roll."""
    tally: tuple[str, ...] = ()
    """Each effect, as it was shown."""
    kind: Literal["card"] = "card"

    @property
    def won(self) -> bool:
        return self.face >= self.need

    @property
    def roll(self) -> str:
        return f"rolled {self.face}, needing {self.need}" if self.need else ""

    def outcome(self, names: Names) -> str:
        choice = names.card(self.card).choices[self.choice]
        told = " ".join(filter(None, [choice.then.text, (choice.win if self.won else choice.lose).text]))
        return self.cast.fill(told or f"{choice.label}.", names)

    def story(self, names: Names) -> str:
        return f"{names.card(self.card).title}: {self.outcome(names)}"

    def words(self, names: Names) -> str:
        reckoning = "; ".join(filter(None, [self.roll, *self.tally]))
        return self.story(names) + (f" ({reckoning})" if reckoning else "")


@dataclass(frozen=True)
class Verdict:
    winner: str | None
    totals: tuple[int, ...]
    """The highest first."""
    conceded: str = ""
    """The side that gave up, if one did."""
    kind: Literal["verdict"] = "verdict"

    def summary(self, names: Names) -> str:
        if self.conceded and self.winner:
            return f"{agreeing(names.side(self.conceded), 'concedes')}, and {agreeing(names.side(self.winner), 'wins')}"
        outcome = agreeing(names.side(self.winner), "wins") if self.winner else "A draw"
        return f"{outcome}, {' to '.join(map(str, self.totals))}"

    def words(self, names: Names) -> str:
        return f"The campaign is over. {self.summary(names)}"


@dataclass(frozen=True)
class Conceded:
    """A side has given up, and others fight on."""

    side: str
    kind: Literal["conceded"] = "conceded"

    def words(self, names: Names) -> str:
        return f"{names.side(self.side)} concedes, and the computer takes over its fleets"
