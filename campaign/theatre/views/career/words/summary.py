"""How she stands today, in the phrases that her page, her export and `story` share."""

from typing import NamedTuple

from campaign.core.ledger import HULL
from campaign.core.names import counted, listed
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.wounds import carried
from campaign.theatre.views.career.hits import hits_borne
from campaign.theatre.views.career.record import ServiceRecord
from campaign.theatre.views.career.words.battle_prose import BEAT
from campaign.theatre.views.career.words.phrases import SPOTS, times
from campaign.theatre.views.career.words.voice import Voice

MOST_MARKS = 5


class Burden(NamedTuple):
    mark: str
    """As on her picture."""
    name: str
    cost: str
    is_scar: bool


def _marks(record: ServiceRecord, part: str) -> str:
    """The numbers of the hits there that she still bears."""
    lines = record.history.lines
    hits = hits_borne(lines, record.hit_numbers, record.condition_after(len(lines)))
    marks = [hit.mark for hit in sorted(hits) if hit.part == part and hit.state != "mended"]
    return ", ".join(marks) if len(marks) <= MOST_MARKS else f"{marks[0]}…{marks[-1]}"


def burdens(record: ServiceRecord) -> list[Burden]:
    """Her wounds and scars."""
    if record.view.rules.template and record.ship.fate != "sunk":
        tracks = ((part, record.ship.damage.get(part.name, 0)) for part in record.history.parts[1:])
        return [Burden(_marks(record, p.name), f"{p.label} {p.state(lost)}", "", False) for p, lost in tracks if lost]
    found = []
    for one in carried(record.view, record.ship, record.history.lines) if record.ship.fate != "sunk" else ():
        is_scar = one.state == "scar"
        name = f"Patched {one.harm.word}" if is_scar else one.name[:1].upper() + one.name[1:]
        name += f" ×{one.points}" if one.points > 1 else ""
        name += f", {SPOTS[one.spot]}" if one.spot and one.harm.part == "waterline" else ""
        found.append(Burden(_marks(record, one.harm.part), name, one.cost, is_scar))
    return found


def hull_hits(record: ServiceRecord) -> list[Burden]:
    """Those that are still open, all in one, so that no red mark on her picture goes unexplained."""
    ship = record.ship
    marks = _marks(record, HULL) if HULL in ship.damage and ship.fate != "sunk" else ""
    return [Burden(marks, "Hulled", f"{ship.damage[HULL]} to mend", False)] if marks else []


def record_phrases(voice: Voice) -> list[str]:
    record, ship, totals = voice.record, voice.record.ship, voice.record.totals
    beaten = ((verb, [one.ship for one in record.beaten if one.ending == ending]) for ending, verb in BEAT.items())
    in_all = f" ({record.hull_lost} lost in all)" if record.hull_lost > totals.taken else ""
    phrases = [
        counted(totals.actions, "action") if totals.actions else "no action",
        counted(totals.prizes, "prize") if totals.prizes else "",
        f"dealt {totals.dealt}, took {totals.taken}{in_all}" if totals.actions else "",
        listed(f"{verb} {voice.ships(dict.fromkeys(ships))}" for verb, ships in beaten if ships),
        "veteran crew" if isinstance(ship, Ship) and voice.view.is_veteran(ship) else "",
    ]
    return list(filter(None, phrases))


def rivalry(voice: Voice) -> str:
    rival = voice.record.rival
    return f"{voice.ships([rival.ship])}, met {times(rival.meetings)}" if rival else ""
