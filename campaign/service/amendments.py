"""Battles and news are kept as they were written. Here the corrections to the ledgers are laid over them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from campaign.core.ledger import Line, fold, is_corrected
from campaign.store.archive import Archive
from campaign.theatre.battles.amendments import amended
from campaign.theatre.battles.engagements import as_an_event
from campaign.theatre.model.events import CardEvent, Names, ShipEvent
from campaign.theatre.model.records import DatedEvent, Engagement, News
from campaign.theatre.model.world import World

Ledgers = dict[str, list[Line]]


def corrected_ledgers(world: World, archive: Archive, battles: Collection[int], ships: Collection[str] = ()) -> Ledgers:
    found = archive.corrected(battles, ships) & world.ships.keys() if battles or ships else set()
    return {
        key: fold(world.ships[key].first_side, entries, world.rules.parts(world.ships[key].card))
        for key, entries in (archive.ledgers(found) if found else {}).items()
    }


def as_corrected(world: World, archive: Archive, battles: Sequence[Engagement]) -> list[Engagement]:
    ledgers = corrected_ledgers(world, archive, [battle.id for battle in battles])
    return [amended(battle, ledgers) if ledgers and battle.result else battle for battle in battles]


def worded(world: World, archive: Archive, news: Sequence[DatedEvent], names: Names) -> list[News]:
    battles = {item.engagement for item in news if item.kind == "battle" and item.engagement}
    ships = {item.ship for item in news if item.ship and _cause(item, names)}
    ledgers = corrected_ledgers(world, archive, battles, ships)
    if not ledgers:
        return [item.worded(names) for item in news]
    fought = {line.entry.engagement for lines in ledgers.values() for line in lines}

    def word(item: DatedEvent) -> News:
        told = item.worded(names)
        if item.kind == "battle" and item.engagement in fought and (battle := archive.engagement(item.engagement or 0)):
            now = as_an_event(amended(battle, ledgers))
            if now != as_an_event(battle):
                return told._replace(text=f"{replace(now, overruled=bool(battle.overruled)).words(names)} (corrected)")
        changes = [
            f"{line.entry.part} {line.entry.change:+d}" if line.entry.change else "struck out"
            for line in ledgers.get(item.ship or "", ())
            if is_corrected(line) and (line.superseded[0].date, line.entry.cause) == (item.date, _cause(item, names))
        ]
        return told._replace(text=f"{told.text} (since corrected: {', '.join(changes)})") if changes else told

    return list(map(word, news))


def _cause(item: DatedEvent, names: Names) -> str:
    """That of the entries whose figures it repeats, if it repeats any."""
    if isinstance(item.event, CardEvent):
        return names.card(item.event.card).title
    return item.event.kind if isinstance(item.event, ShipEvent) and item.event.kind in ("gale", "leak") else ""
