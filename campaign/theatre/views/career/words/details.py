"""What an episode opens into: a line for each entry in her ledger, or for each prize."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from campaign.core.figures import show_date
from campaign.core.ledger import HULL, Line
from campaign.rules.narration.dice import Reading, read_rolls
from campaign.rules.narration.words import weapon
from campaign.theatre.views.career.episodes import Episode, Lost, Prizes
from campaign.theatre.views.career.words.phrases import SPOTS, sentence
from campaign.theatre.views.career.words.voice import Voice


class Detail(NamedTuple):
    when: str
    text: str
    line: Line | None = None
    hit: int | None = None
    """Its number on her picture."""
    dice: Sequence[Reading] = ()
    effect: str = ""
    remark: str = ""
    """What a corrected entry said before, and any note."""


def has_details(episode: Episode) -> bool:
    return bool(lines_of(episode)) or (isinstance(episode, Prizes) and not episode.hearsay)


def lines_of(episode: Episode) -> list[Line]:
    return [episode.last_blow] if isinstance(episode, Lost) and episode.last_blow else list(episode.lines)


def details(voice: Voice, episode: Episode, turns: Mapping[int, int]) -> list[Detail]:
    """`turns` has the turn of each step of the episode's battle."""
    if isinstance(episode, Prizes):
        return [Detail("", prize.words(voice.names.prizes)) for prize in episode.prizes if not episode.hearsay]
    history, found = voice.record.history, []
    for line in lines_of(episode):
        entry = line.entry
        dated = show_date(entry.date, year=False) if episode.since or entry.date != episode.date else ""
        detail = Detail(
            when=f"turn {turns[entry.step]}" if entry.step and entry.step in turns else dated,
            text=_words(voice, line),
            line=line,
            hit=voice.record.hit_numbers.get(entry.id),
            dice=read_rolls(voice.view.rules, voice.view.definition.edition, entry.rolls, -min(0, entry.change)),
            effect=_effect(voice, line),
            remark=" ".join(filter(None, [history.earlier(line), entry.note])),
        )
        found.append(detail)
    return found


def _words(voice: Voice, line: Line) -> str:
    entry, history = line.entry, voice.record.history
    cause, where = history.cause(line), f" {SPOTS[entry.spot]}" if entry.spot else ""
    if entry.battery:
        cause = cause.replace(f"'s {entry.battery}", f"'s {weapon(entry.battery)}", 1)
    if entry.part == HULL and line.effect < 0:
        return f"{cause}: hulled{where}." if where else f"{cause}."
    if line.effect < 0 and not line.reopens and (entry.battery or entry.cause == "table result"):
        return f"{cause}: {voice.injuries([line])[0]}."
    if line.effect < 0 and not line.reopens and entry.attacker:
        corrected = " (corrected)" if line.superseded else ""
        return f"{history.attacker(line)} left her with {voice.injuries([line])[0]}{corrected}."
    if line.effect > 0 and entry.part != HULL and entry.cause.startswith(("repaired", "table result")):
        return f"{cause}: {voice.things([line])[0]}."
    return sentence(cause, f",{where}" if where and entry.part == "waterline" else "")


def _effect(voice: Voice, line: Line) -> str:
    if line.entry.part == HULL:
        return f"{line.effect:+d}"
    part = voice.record.history.part(line)
    if part and part.column:
        return f"{part.shown(line.effect):+d}"
    if part and part.kind == "guns":
        return voice.record.history.effect(line).replace(" to ", "→")
    return "" if not line.effect else "wound" if line.effect < 0 else "scar" if line.entry.becomes else "mended"
