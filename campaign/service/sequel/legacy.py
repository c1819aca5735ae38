"""What an old save has to pass on, as far as its player may know. The file is only ever read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from campaign.core.errors import Illegal
from campaign.service.club import counters
from campaign.service.session import Session
from campaign.service.ships import careers, history
from campaign.theatre.model.definition.chart_rules import SAILING
from campaign.theatre.model.events import Recalled
from campaign.theatre.model.records import DatedEvent, Ship
from campaign.theatre.views.career import episodes
from campaign.theatre.views.career.words import prose
from campaign.theatre.views.career.words.voice import Voice

OF_THE_CHART = (
    episodes.Joined,
    episodes.Passage,
    episodes.PortCall,
    episodes.Chased,
    episodes.Incident,
    episodes.Prizes,
    episodes.Errand,
    episodes.Supplied,
    episodes.Epilogue,
)
"""The episodes that cannot be told without the old campaign's chart, deck and missions."""


class Legacy:
    def __init__(self, path: Path) -> None:
        self.session = Session(path, only_to_read=True)
        self.world, self.view = self.session.world, self.session.view()
        self.has_secrets = history.reader(self.view) is not None
        if self.has_secrets and self.session.is_shared:
            raise Illegal(
                f"{path.stem} is not over, and a sequel would show each player the other's secrets.",
                "Finish it, or take the umpire's chair there.",
            )
        self.survivors: list[Ship] = [s for s in self.view.ships.values() if s.fate == "afloat" and s.role in SAILING]
        if not self.survivors:
            whose = " of yours" if self.has_secrets else ""
            raise Illegal(f"No ship{whose} is afloat in {path.stem}, so there is none to carry on.")
        self.counters = counters.seen_in(self.session, self.view)
        self.sides = Counter(ship.side for ship in self.survivors)
        """How many each has, of the sides that have any."""

    def recollections(self, ship: Ship) -> Iterator[DatedEvent]:
        """Her cruise, put into words while its chart is at hand. Her ledger and her battles come whole."""
        if not self.world.is_charted:
            return
        record = careers.record_of(self.session, self.view, ship.id)
        voice = Voice(record)
        for episode in record.episodes:
            if episode.date > record.carried_on and (told := _recalled(voice, episode)):
                yield DatedEvent(episode.date, told, "service", ship=ship.id, engagement=episode.engagement)


def _recalled(voice: Voice, episode: episodes.Episode) -> Recalled | None:
    bare = Recalled(voice.record.ship.id, episode.kind, "", episode.place, episode.since)
    if isinstance(episode, episodes.Action):
        return replace(bare, text=episode.mission, ran=episode.ran) if episode.mission or episode.ran else None
    if isinstance(episode, episodes.Mended):
        return replace(bare, text=prose.words(voice, episode), after=episode.lines[-1].after.damage)
    # A mission that she saw through is in her captain's history, which comes as it is.
    if not isinstance(episode, OF_THE_CHART) or (isinstance(episode, episodes.Errand) and episode.is_done):
        return None
    haul = tuple(episode.prizes) if isinstance(episode, episodes.Prizes) else ()
    return replace(bare, text=prose.words(voice, episode), prizes=haul)
