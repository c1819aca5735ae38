"""What happened between the actions, from the news. Each thing is told once, and hearsay only as hearsay."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from campaign.core.names import listed
from campaign.theatre.model import events
from campaign.theatre.model.records import UMPIRE, DatedEvent
from campaign.theatre.views.career import old_news
from campaign.theatre.views.career.episodes import ChangedHands, Joined, Lost, Returned
from campaign.theatre.views.career.words.battle_prose import BY_A_STREET
from campaign.theatre.views.career.words.incidents import incident
from campaign.theatre.views.career.words.phrases import a_few, as_a_task, where, with_its_article
from campaign.theatre.views.chronicle import convoys
from campaign.theatre.views.chronicle.clashes import Clash
from campaign.theatre.views.chronicle.dates import day_and_month
from campaign.theatre.views.chronicle.happenings import (
    ARRIVAL,
    FIGHT,
    LOSS,
    SLIGHT,
    STATION,
    Aside,
    Doing,
    Happening,
    Haul,
)
from campaign.theatre.views.chronicle.past import Past
from campaign.theatre.views.chronicle.stations import fall_of

OF_THE_WAR = ("ship", "front", "battle", "mission", "later")
"""A card that can have one of these effects is told in a chapter, and any other in its ship's story."""


def is_of_the_war(past: Past, event: events.CardEvent) -> bool:
    card = past.names.card(event.card)
    effects = card.choices[event.choice].effects
    return not event.cast.ship or card.follows or any(term.kind in OF_THE_WAR for term in effects)


def in_order(past: Past, actions: Sequence[Clash]) -> list[Happening]:
    reader = _Reader(past, actions)
    battles = {clash.fought.battle.id: clash for clash in actions if clash.fought}
    found: list[Happening] = [*reader.arrivals()]
    for item in past.news:
        if item.kind == "battle" and item.engagement in battles:
            found.append(battles.pop(item.engagement))
        elif told := reader.read(item):
            found.append(told)
    found += [*battles.values(), *(clash for clash in actions if not clash.fought), *reader.fates()]
    found += reader.old_notes()
    return sorted((one for one in found if one.date > past.prequel_ended), key=lambda one: one.date)


def _went_with_a_station(change: ChangedHands) -> bool:
    return change.lines[0].entry.cause.endswith(" with the station")


def _advances_overruled(past: Past) -> Counter[tuple[date, str]]:
    """By day and side, the steps on land that came of a mission which the umpire has since ruled a failure."""
    steps = Counter[tuple[date, str]]()
    for battle in (one.corrected for one in past.battles):
        if battle.overruled and battle.mission is not None:
            card = past.names.mission(battle.mission)
            steps[battle.date, card.side] += card.push if battle.winner != card.side else 0
    return steps


class _Reader:
    def __init__(self, past: Past, actions: Sequence[Clash]) -> None:
        self._past, self._view, self._names = past, past.view, past.names
        self._actions, self._taken_back = actions, _advances_overruled(past)
        self._in_action = {(party.id, clash.date) for clash in actions for party in clash.parties}
        self._quoted = {(clash.date, note) for clash in actions for note in clash.notes}
        self._quoted_battles = {clash.fought.battle.id for clash in actions if clash.fought}
        self._fought_for = {(one.battle.date, one.battle.mission) for one in past.battles}
        self._told = Counter[str]()
        self._errands: dict[tuple[date, str], tuple[Doing, list[str]]] = {}
        self._cards: dict[tuple[int, int, bool], tuple[str, str]] = {}
        self._bought_by_cards: set[tuple[date, str]] = set()
        self._sent: defaultdict[tuple[date, str], list[str]] = defaultdict(list)
        for item in past.news:
            if isinstance(event := item.event, events.CaptainEvent) and event.kind == "mission":
                self._sent[item.date, event.detail].append(event.ship)
            elif isinstance(event, events.CardEvent):
                choice = past.names.card(event.card).choices[event.choice]
                if any(term.kind == "ship" for term in choice.effects):
                    self._bought_by_cards.add((item.date, past.view.side_of(item.side or "")))

    def _one_of(self, kind: str, *wordings: str) -> str:
        """Doings of a kind take the wordings in turn."""
        self._told[kind] += 1
        return wordings[(self._told[kind] - 1) % len(wordings)]

    def _where(self, place: str) -> str:
        return where(self._view, self._names.place(place))

    def _is_hearsay(self, ships: Sequence[str]) -> bool:
        return self._past.has_secrets and not any(ship in self._view.ships for ship in ships)

    def arrivals(self) -> Iterator[Doing]:
        """Those who were there at the start are in the opening, and one whom a card brought is told of by the card."""
        groups: defaultdict[tuple[date, str, str], list[tuple[str, Joined]]] = defaultdict(list)
        for key, record in self._past.records.items():
            for joined in record.of_kind(Joined):
                if joined.date > self._past.start and (joined.date, joined.side) not in self._bought_by_cards:
                    groups[joined.date, joined.side, joined.place].append((key, joined))
        for (day, side, place), group in groups.items():
            ships = [key for key, _ in group]
            who = a_few([self._names.ships([key]) for key in ships], 6)
            under = f", under {group[0][1].captain}" if len(group) == 1 and group[0][1].captain else ""
            there, hers = f" {where(self._view, place)}".rstrip(), self._past.side(side)
            text = self._one_of(
                "arrival", f"{who} joined {hers}{there}{under}.", f"{who} came out for {hers}{there}{under}."
            )
            yield Doing(day, text, f"Enter {who}" if len(ships) < 3 else "Reinforcements", ARRIVAL, ships=ships)

    def fates(self) -> Iterator[Doing]:
        """Of ships that were lost, or came back, in no action."""
        for key, record in self._past.records.items():
            name = self._names.ships([key])
            for one in record.episodes if record.ship.role != "fort" else ():
                there = f" {where(self._view, one.place)}".rstrip()
                if isinstance(one, Lost) and one.fate == "interned":
                    yield Doing(one.date, f"{name} was interned{there}.", f"{name} is interned", LOSS)
                elif isinstance(one, Returned):
                    yield Doing(one.date, f"{name} came back into service.", f"The return of {name}", ARRIVAL)
                elif (key, one.date) in self._in_action:
                    continue
                elif isinstance(one, Lost):
                    yield Doing(one.date, f"{name} was lost{there}.", f"The loss of {name}", LOSS)
                elif isinstance(one, ChangedHands) and one.side and not _went_with_a_station(one):
                    text = f"{name} passed into the hands of {self._past.side(one.side)}{there}."
                    yield Doing(one.date, text, f"{name} changes hands", LOSS)

    def old_notes(self) -> Iterator[Doing]:
        """In format 1, the note of a result that had no battle is only in the ledgers."""
        told = self._quoted | {(n.date, n.event.words(self._names)) for n in self._past.news if "note" in n.kind}
        ships: defaultdict[tuple[date, str], dict[str, None]] = defaultdict(dict)
        for key, record in self._past.records.items():
            for entry in (line.entry for line in record.history.lines):
                if entry.note and not entry.note_number and (entry.date, entry.note) not in told:
                    ships[entry.date, entry.note][key] = None
        for (day, text), whose in ships.items():
            yield Doing(day, f"A note of {day_and_month(day)}, on {self._names.ships(whose)}: {text}", quoted=True)

    def read(self, item: DatedEvent) -> Doing | Haul | None:
        day, names = item.date, self._names
        if "note" in item.kind:
            return self._note(item)
        match old_news.read_back(self._view, item.event):
            case events.Raid(ships=ships, area=area, prizes=prizes, convoy=events.ConvoyRaid() as convoy):
                return convoys.raided(day, self._force(ships), self._where(area), len(prizes), convoy)
            case events.RaidReport(ships=ships, area=area, prizes=burnt, convoy=events.ConvoyRaid() as convoy):
                told = convoys.raided(day, self._force(ships), self._where(area), len(burnt), convoy)
                return told if self._is_hearsay(ships) else None
            case events.ConvoyEvent(kind="convoy home") as home:
                return convoys.came_home(day, home)
            case events.Raid(ships=ships, area=area, prizes=prizes) if prizes:
                return Haul(day, ships, area, len(prizes), sum(prize.dollars for prize in prizes))
            case events.RaidReport(ships=ships, area=area, prizes=burnt) if self._is_hearsay(ships):
                return Haul(day, ships, area, len(burnt), hearsay=True)
            case events.ShipEvent(kind="joined", ships=ships, side=side) if self._is_hearsay(ships):
                who = names.ships(ships)
                return Doing(day, f"{who} was said to have joined {self._past.side(side)}.", f"Word of {who}", ARRIVAL)
            case events.ShipEvent(kind="reported", ships=ships, place=at) if item.truth in ("rumour", "planted"):
                hearer = self._past.side(self._view.side_of(item.side or ""))
                whom = f"{names.ships(ships)} {self._where(at)}"
                if item.truth == "rumour":
                    text = f"{hearer} heard a baseless rumour of {whom}."
                else:
                    text = f"a false report of {whom} was planted on {hearer}."
                return Aside(day, text[:1].upper() + text[1:], "False scents", SLIGHT, kind="rumour")
            case events.FleetEvent(kind="found nobody", fleet=fleet, place=at):
                return Doing(day, f"{fleet} cleared for action {self._where(at)}, but the enemy was not there.")
            case events.Chase() as chase if chase.got_clear:
                return self._chase(day, chase)
            case events.Passing() as passing:
                return self._passing(day, passing)
            case events.MissionEvent() as mission:
                return self._mission(day, mission)
            case events.CardEvent() as card if is_of_the_war(self._past, card):
                text = self._card(card, self._view.side_of(item.side or ""))
                return Doing(day, text, names.card(card.card).title, ARRIVAL - 1)
            case events.Prose(text=text) if text.startswith("On land, the front goes back to "):
                return None
            case events.Prose(text=text) if item.kind == "news" and not old_news.is_routine(text):
                return self._bulletin(item, text)
            case event:
                return self._affair_of_state(day, event)

    def _affair_of_state(self, day: date, event: events.Event) -> Doing | None:
        side = self._past.side
        match event:
            case events.StationFell(station=station):
                text, name = " ".join(fall_of(self._past, day, event, self._actions)), self._names.place(station)
                return Doing(day, text, f"The fall of {name}", STATION, is_sequel=True, is_apart=True)
            case events.FrontMoved(gainer=gainer, place=place) if self._taken_back[day, gainer] > 0:
                self._taken_back[day, gainer] -= 1
                text = f"An advance by {side(gainer)} to {with_its_article(place)} was undone by the umpire's ruling."
                return Doing(day, text, is_sequel=True)
            case events.FrontMoved(gainer=gainer, place=place):
                goal = with_its_article(place)
                text = self._one_of(
                    "front",
                    f"The troops of {side(gainer)} pushed on to {goal}.",
                    f"The front on land moved to {goal}, in favour of {side(gainer)}.",
                )
                return Doing(day, text, f"The front moves to {goal}", ARRIVAL, is_sequel=True)
            case events.RelationChanged(kind=relation, one=one, other=other):
                deed = {"allied": "became allies", "neutral": "drew apart, as neutrals", "hostile": "went to war"}
                text = f"{side(one)} and {side(other)} {deed[relation]}"
                text = text[:1].upper() + text[1:]
                return Doing(day, f"{text}.", text, LOSS)
            case events.Conceded(side=loser):
                text = side(loser)[:1].upper() + side(loser)[1:]
                return Doing(day, f"{text} gave up the struggle.", f"{text} out of the running", LOSS)
        return None

    def _card(self, event: events.CardEvent, side: str) -> str:
        """Each side may have a card once, and two may make the same choice."""
        text, who = incident(event, self._names, side), self._names.ships([event.cast.ship]) if event.cast.ship else ""
        first = self._cards.setdefault((event.card, event.choice, event.won), (side, who))
        if first == (side, who):
            return text
        return f"{text.partition('. ')[0]}. It went as it had for {first[1] or self._past.side(first[0])}."

    def _force(self, ships: Sequence[str]) -> str:
        return self._names.ships(ships) if len(ships) < 3 else f"{self._names.ships(ships[:1])}'s squadron"

    def _note(self, item: DatedEvent) -> Doing | None:
        """One on a ship is in her story, and one on an action with that action."""
        text = item.event.words(self._names)
        if item.ship in self._past.records or item.engagement in self._quoted_battles:
            return None
        if item.ship or (item.date, text) in self._quoted:
            return None
        return Doing(item.date, f"{self._past.a_note(item.note)} of {day_and_month(item.date)}: {text}", quoted=True)

    def _bulletin(self, item: DatedEvent, text: str) -> Doing | None:
        """It may be false, so it is only ever quoted."""
        if item.side == UMPIRE:
            return None
        hearer = f" to {self._past.side(self._view.side_of(item.side))}" if item.side else ""
        label = {"true": "", "unknown": "", "rumour": ", a rumour"}.get(item.truth, ", which was false")
        told = f"News{hearer} of {day_and_month(item.date)}{label}: {text}{'' if text[-1:] in '.!?' else '.'}"
        return Doing(item.date, told, quoted=True)

    def _chase(self, day: date, chase: events.Chase) -> Doing:
        runners, chasers, there = (
            self._force(chase.runners.ships),
            self._force(chase.chasers.ships),
            self._where(chase.area),
        )
        if chase.late:
            return Doing(day, f"{chasers} gave chase, but {runners} got clear.", is_sequel=True)
        margin = chase.runners.face + chase.runners.speed - chase.chasers.face - chase.chasers.speed
        if margin >= BY_A_STREET:
            text = self._one_of(
                "easy chase",
                f"{runners} showed {chasers} a clean pair of heels {there}.",
                f"{chasers} sighted {runners} {there}, only to be left far astern.",
                f"{runners} had no trouble in shaking off {chasers} {there}.",
            )
        else:
            text = self._one_of(
                "close chase",
                f"{runners} outran {chasers} {there}, with little to spare.",
                f"{chasers} chased {runners} {there}, and lost the race narrowly.",
                f"{runners} had a narrow escape from {chasers} {there}.",
            )
        ships = chase.runners.ships + chase.chasers.ships
        return Doing(day, text, f"A chase {there}", ARRIVAL - 2, ships=ships)

    def _passing(self, day: date, passing: events.Passing) -> Doing | None:
        first, *others = map(self._force, passing.sides)
        there = self._where(passing.area)
        if passing.kind == "missed":
            if all(any((ship, day) in self._in_action for ship in side) for side in passing.sides):
                return None
            text = self._one_of(
                "missed",
                f"{first} passed close to {listed(others)} {there}, and neither ever knew it.",
                f"{first} missed {listed(others)} {there}, though they were in the same waters.",
            )
            return Aside(day, text, "Ships that pass", SLIGHT, kind="missed") if others else None
        if all((ship, day) in self._in_action for side in passing.sides for ship in side[:1]):
            return None
        return Doing(day, f"{first} sighted {listed(others)} {there}, and both sheered off.", "Wary neighbours", SLIGHT)

    def _errand(self, day: date, ships: Sequence[str], side: str, task: str) -> Doing | None:
        """Two that are done by the same hands on one day are one sentence."""
        who = self._names.ships(ships) or side[:1].upper() + side[1:]
        title = f"Orders for {who if ships else side}"
        told, tasks = self._errands.setdefault((day, who), (Doing(day, "", title, FIGHT - 3, ships=ships), []))
        tasks.append(task)
        if len(tasks) > 1:
            told.text = f"{who} managed {'both ' if len(tasks) == 2 else ''}{listed(tasks)}."
            return None
        told.text = self._one_of(
            "errand",
            f"{who} carried out orders {task}.",
            f"{who} managed {task}.",
            f"{who} completed a mission {task}.",
            f"It fell to {who if ships else side} {task}, and it was duly done.",
            f"{who} found time {task}.",
        )
        return told

    def _mission(self, day: date, event: events.MissionEvent) -> Doing | None:
        card = self._names.mission(event.card)
        if event.overruled:
            return None
        side, task = self._past.side(card.side), as_a_task(card.title)
        subject = side[:1].upper() + side[1:]
        if event.kind == "done" and (day, event.card) not in self._fought_for:
            ships = [*dict.fromkeys(self._sent[day, card.title])]
            return self._errand(day, ships, side, task)
        if event.kind == "failed" and (day, event.card) not in self._fought_for:
            text = self._one_of(
                "failure",
                f"{subject} had meant {task}, and nothing came of it.",
                f"{subject} gave up a plan {task}.",
                f"A mission {task} was left undone by {side}.",
            )
            return Doing(day, text)
        is_news = self._past.has_secrets and card.side != self._view.side and (day, event.card) not in self._fought_for
        if event.kind == "heard done" and is_news:
            return Doing(day, f"{subject} claimed to have carried out a mission {task}.")
        return None
