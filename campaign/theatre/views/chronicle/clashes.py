"""The campaign's actions: its battles, and the results that were typed in from a table with no battle waiting."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from campaign.core.ledger import Damage, Line, is_corrected
from campaign.rules.battle import Standing
from campaign.rules.card_schema import Card
from campaign.theatre.battles.engagements import title_for
from campaign.theatre.model.events import CaptainEvent, Prose
from campaign.theatre.views.career.actions import ENDINGS
from campaign.theatre.views.career.episodes import Action, Ending
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.words.phrases import a_few
from campaign.theatre.views.chronicle.past import Fought, Past

IN_ACTION = ("wounded", "killed", "drowned", "picked up", "fished out", "taken")
"""What befalls a captain in an action, and is told with it."""


class Party(NamedTuple):
    id: str
    name: str
    camp: str
    """The side that leads hers. Blank if a typed result does not show whom she was against."""
    side: str
    card: Card
    before: Damage
    after: Damage
    ending: Ending
    lines: Sequence[Line]
    is_a_fort: bool = False
    action: Action | None = None
    """As her own record has it. A mission's own ships have none."""


@dataclass
class Clash:
    date: date
    place: str
    title: str
    parties: Sequence[Party]
    fought: Fought | None = None
    unseen: Sequence[str] = ()
    """The names of enemies who were there, and of whom no more is known."""
    number: int = 0
    captains: list[CaptainEvent] = field(default_factory=list)
    notes: dict[str, int] = field(default_factory=dict)
    """Each one's text, and its number."""

    @property
    def camps(self) -> dict[str, list[Party]]:
        found: dict[str, list[Party]] = {}
        for party in [party for party in self.parties if party.camp]:
            found.setdefault(party.camp, []).append(party)
        return found

    @property
    def is_corrected(self) -> bool:
        is_amended = self.fought is not None and self.fought.battle.standings != self.fought.corrected.standings
        return is_amended or any(is_corrected(line) for party in self.parties for line in party.lines)


def clashes(past: Past) -> list[Clash]:
    """In order, and numbered."""
    actions = [(record, action) for record in past.records.values() for action in record.of_kind(Action)]
    actions = [(record, action) for record, action in actions if action.date > past.prequel_ended]
    in_battle = {(action.engagement, record.ship.id): action for record, action in actions if action.engagement}
    found = [_battle(past, fought, in_battle) for fought in past.battles]
    found += _typed(past, [(record, action) for record, action in actions if not action.engagement])
    found.sort(key=lambda clash: clash.date)
    for number, clash in enumerate(found, 1):
        clash.number = number
    _add_captains_and_notes(past, found)
    return found


def _ending(end: Standing) -> Ending:
    if end.fate == "afloat":
        return ENDINGS.get(end.where, "stayed")
    return "sunk" if end.fate == "sunk" else "taken"


def _battle(past: Past, fought: Fought, actions: dict[tuple[int, str], Action]) -> Clash:
    battle, setup = fought.corrected, fought.corrected.setup
    parties = [
        Party(
            id=ship.id,
            name=past.view.names.get(ship.id, name),
            camp=setup.sides[ship.side].id,
            side=_side_in(past, actions.get((battle.id, ship.id)), ship.id) or setup.sides[ship.side].id,
            card=ship.card,
            before=ship.damage,
            after=end.damage,
            ending=_ending(end),
            lines=fought.lines.get(ship.id, ()),
            is_a_fort=ship.fort,
            action=actions.get((battle.id, ship.id)),
        )
        for ship, name, end in zip(setup.ships, setup.names, battle.standings, strict=True)
    ]
    clash = Clash(battle.date, battle.place, battle.title, parties, fought)
    if battle.title == title_for(setup):
        clash.title = _title(clash)
    return clash


def _side_in(past: Past, action: Action | None, ship: str) -> str:
    """Hers when it began, since allies may share a camp."""
    if not action:
        return ""
    record = past.records[ship]
    return record.condition_after(record.began(action)).side


def _title(clash: Clash) -> str:
    camps = [a_few([party.name for party in camp], 2) for camp in clash.camps.values()]
    title = " v ".join(filter(None, [*camps, a_few(clash.unseen, 2)]))
    return title or a_few([party.name for party in clash.parties])


def _typed(past: Past, actions: Sequence[tuple[ServiceRecord, Action]]) -> Iterator[Clash]:
    """Two tables on one evening are two actions."""
    occasions: defaultdict[tuple[date, str], dict[str, Party]] = defaultdict(dict)
    for record, action in actions:
        occasions[action.date, action.place][record.ship.id] = _party(record, action)
    for (day, place), waiting in sorted(occasions.items()):
        order = {key: number for number, key in enumerate(waiting)}
        for first in order:
            parties, met, to_visit = [], dict[str, None](), [first]
            while to_visit:
                if (party := waiting.pop(to_visit.pop(), None)) and party.action:
                    parties.append(party)
                    to_visit += [*party.action.enemies, *party.action.consorts, *party.action.others]
                    met |= dict.fromkeys(party.action.enemies)
            if parties:
                parties.sort(key=lambda party: order[party.id])
                unseen = [past.names.ships([key]) for key in met if key not in order]
                clash = Clash(day, place, "", _in_camps(parties), unseen=unseen)
                clash.title = _title(clash)
                yield clash


def _in_camps(parties: Sequence[Party]) -> list[Party]:
    """Sides that had the same enemies are one camp."""
    sides = {party.id: party.side for party in parties}
    foes: dict[str, set[str]] = {party.side: set() for party in parties}
    for party in parties:
        for enemy in party.action.enemies if party.action else ():
            foes[party.side].add(sides.get(enemy, ""))
            if enemy in sides:
                foes[sides[enemy]].add(party.side)
    leaders = {side: next(first for first in foes if foes[first] == foes[side]) for side in foes if foes[side]}
    return [party._replace(camp=leaders.get(party.side, "")) for party in parties]


def _party(record: ServiceRecord, action: Action) -> Party:
    before, after = map(record.condition_after, (record.began(action), action.entered))
    return Party(
        id=record.ship.id,
        name=record.view.names[record.ship.id],
        camp="",
        side=before.side,
        card=record.card_after(action.entered),
        before=before.damage,
        after=after.damage,
        ending=action.ending,
        lines=action.lines,
        is_a_fort=record.ship.role == "fort",
        action=action,
    )


def _add_captains_and_notes(past: Past, found: Sequence[Clash]) -> None:
    her_last = {(party.id, clash.date): clash for clash in found for party in clash.parties}
    battles = {clash.fought.battle.id: clash for clash in found if clash.fought}
    for clash in found:
        entries = (line.entry for party in clash.parties for line in party.lines)
        clash.notes |= {entry.note: entry.note_number for entry in entries if entry.note}
    for item in past.news:
        if isinstance(event := item.event, CaptainEvent) and event.kind in IN_ACTION:
            if (its := her_last.get((event.ship, item.date))) and event not in its.captains:
                its.captains.append(event)
        elif isinstance(event, Prose) and "note" in item.kind and item.engagement in battles:
            battles[item.engagement].notes[event.text] = item.note
