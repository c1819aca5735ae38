"""A line for each episode. It says only what the record holds, in one of several ways."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from campaign.core.compass import way_between
from campaign.core.ledger import HULL, SCAR, is_corrected
from campaign.core.names import listed
from campaign.theatre.model.events import FundsEvent, Prize, convoy_name
from campaign.theatre.views.career import episodes
from campaign.theatre.views.career.words import battle_prose
from campaign.theatre.views.career.words.epilogue import epilogue
from campaign.theatre.views.career.words.incidents import incident
from campaign.theatre.views.career.words.phrases import (
    a_few,
    as_a_task,
    number,
    ordinal,
    sentence,
    several,
    the_side,
    where,
    with_its_article,
)
from campaign.theatre.views.career.words.voice import Voice

MILESTONE = 10
"""Every so many prizes, the running total is worth a mention."""


def words(voice: Voice, episode: episodes.Episode) -> str:
    told = episode.told or _TELLERS[type(episode)](voice, episode)
    return f"{told.removesuffix('.')} (corrected)." if any(map(is_corrected, episode.lines)) else told


def words_alone(voice: Voice, episode: episodes.Episode) -> str:
    """For where the line that led to it is not the one before."""
    if isinstance(episode, episodes.Errand):
        return words(voice, replace(episode, is_sequel=False))
    return after_its_card(episode, words(voice, episode))


def after_its_card(episode: episodes.Episode, told: str) -> str:
    return f"{episode.lines[0].entry.cause}: {told[0].lower()}{told[1:]}" if told and episode.card else told


def words_with_place(voice: Voice, episode: episodes.Episode) -> str:
    """For where there is no column for it."""
    told = words(voice, episode)
    return told if names_its_place(episode, told) else f"{episode.place}: {told}"


def names_its_place(episode: episodes.Episode, told: str) -> bool:
    return episode.place.lower() in told.lower()


def _joined(voice: Voice, joined: episodes.Joined) -> str:
    side, under = the_side(voice.names.side(joined.side)), f" under {joined.captain}" if joined.captain else ""
    if voice.record.ship.role == "fort":
        return f"Garrisoned for {side}{under}."
    if under:
        return voice.one_of(joined, f"Went to war{under}.", f"Joined the campaign{under}.")
    return voice.one_of(joined, f"Joined the campaign for {side}.", f"Put on the list of {side}.")


def _passage(voice: Voice, passage: episodes.Passage) -> str:
    route, length = passage.areas, voice.length_of(passage)
    goal, by_way = voice.sea(route[-1]), [voice.sea(area) for area in dict.fromkeys(route[1:-1]) if area != route[-1]]
    if len(route) == 1:
        return sentence(
            voice.one_of(
                passage,
                f"{length} with nothing to report",
                f"stayed in the same waters for {length}",
                f"a quiet spell of {length}",
            )
        )
    if not by_way:
        return voice.one_of(
            passage, f"Moved to {goal}, and {length} went by.", f"Shifted to {goal}: a quiet spell of {length}."
        )
    if len(set(route)) < len(route):
        seas = a_few([voice.sea(area) for area in sorted(dict.fromkeys(route), key=route.count, reverse=True)], 4)
        seas = seas.replace(" others", " other seas")
        return voice.one_of(passage, f"Cruised {seas} for {length}.", sentence(length, f" to and fro, between {seas}"))
    areas = voice.view.chart.areas
    way = way_between(areas[route[0]].at, areas[route[-1]].at)
    via = listed(by_way if len(by_way) < 3 else [by_way[0], by_way[-1]])
    return voice.one_of(
        passage,
        f"Stood {way} for {goal}, by way of {via}.",
        sentence(length, f" on passage to {goal}."),
        f"Made her way {way} to {goal}.",
    )


def _port_call(voice: Voice, call: episodes.PortCall) -> str:
    harbour = voice.view.chart.harbours[call.harbour]
    name = harbour.name
    if call.visit > 1:
        return voice.one_of(call, f"Back at {name}.", f"Her {ordinal(call.visit)} call at {name}.", f"{name} again.")
    if harbour.kind == "anchorage":
        return voice.one_of(call, f"Anchored at {name}.", f"Slipped into {name}.")
    if harbour.kind == "port":
        guest = f"Called at {name}, as the guest of {harbour.power}."
        return voice.one_of(call, guest, f"Put in at {name}, in neutral waters.", f"Showed her flag at {name}.")
    return voice.one_of(call, f"Put in at {name}.", f"Came into {name}.")


def _with_cargo(prize: Prize) -> str:
    return f"{prize.name} ({prize.cargo})"


def _prizes(voice: Voice, haul: episodes.Prizes) -> str:
    count, names = len(haul.prizes), [prize.name for prize in haul.prizes]
    period = voice.names.prizes
    if haul.hearsay:
        deed = f"{'taken' if any(prize.fate == 'bonded' for prize in haul.prizes) else period.fate} {a_few(names)}"
        return voice.one_of(haul, f"Reported to have {deed}.", f"Word came that she had {deed}.")
    if haul.convoy:
        despite = ", under the guns of its escort" if haul.convoy.escorts else ""
        return f"Cut {a_few(names)} out of {convoy_name(haul.convoy.title)}{despite}."
    best = max(haul.prizes, key=lambda prize: prize.dollars)
    worth = period.money(sum(prize.dollars for prize in haul.prizes))
    first = haul.so_far == count and voice.record.is_whole
    start, end = voice.sea(haul.areas[0]), voice.sea(haul.areas[-1])
    between = (
        "" if start == end else f" on her way to {end}" if " and " in start + end else f" between {start} and {end}"
    )
    prizes = several(count, "prize")
    if count == 1:
        told = (
            f"Her first prize: {_with_cargo(best)}"
            if first
            else voice.one_of(
                haul,
                f"Took {_with_cargo(best)}",
                f"One prize, {_with_cargo(best)}, worth {worth}",
                f"Stopped {_with_cargo(best)}, and made a prize of her",
            )
        )
    elif first and count == 2:
        told = f"Opened her account with {listed(map(_with_cargo, haul.prizes))}"
    elif first:
        told = f"Opened her account with {_with_cargo(haul.prizes[0])}, and took {number(count - 1)} more{between}"
    elif count == 2:
        told = voice.one_of(
            haul,
            f"Took {listed(names)}",
            f"{listed(map(_with_cargo, haul.prizes))} fell to her",
            f"Two more prizes: {listed(names)}, together worth {worth}",
        )
    else:
        told = voice.one_of(
            haul,
            sentence(f"{prizes}{between}, among them {_with_cargo(best)}")[:-1],
            f"Took {number(count)} merchantmen{between}, worth {worth} in all",
            f"{best.name} ({best.cargo}, {period.money(best.dollars)}) was the richest of {prizes}{between}",
            f"Fell on the trade{between}, and took {a_few(names)}",
        )
    if bonded := sum(prize.fate == "bonded" for prize in haul.prizes):
        freed = "the prize" if count == 1 else "them all" if bonded == count else number(bonded)
        told += f". She let {freed} go on bond"
    if haul.plunder:
        stripped = "the prize" if count == 1 else f"{number(len(haul.plunder))} of them"
        told += f". She took {listed(dict.fromkeys(haul.plunder))} out of {stripped}"
    milestone = haul.so_far // MILESTONE > (haul.so_far - count) // MILESTONE and not first
    if milestone and count == 1:
        return f"{told}. It was her {ordinal(haul.so_far)} prize."
    if milestone:
        total = f"{haul.so_far} prizes"
        return f"{told}. {voice.one_of(haul, f'She had now taken {total} in all.', f'Her tally stood at {total}.')}"
    if haul.plunder or not any(prize.coal for prize in haul.prizes):
        return f"{told}."
    return f"{told}. There was coal aboard{'' if count == 1 else ' one of them'}."


def _repairs(voice: Voice, spell: episodes.Mended) -> str:
    done = [line for line in spell.lines if line.effect > 0 and line.entry.part != HULL]
    patched = voice.things(line for line in done if line.entry.becomes == SCAR)
    mended = voice.things(line for line in done if line.entry.becomes != SCAR)
    crew = ["her crew made up"] if "her crew" in mended else []
    guns = [thing for thing in mended if " gun" in thing]
    others = [thing for thing in mended if thing != "her crew" and thing not in guns]
    work = [
        f"{a_few(things, 4)} {verb}"
        for things, verb in ((patched, "patched"), (others, "mended"), (guns, "replaced"))
        if things
    ]
    if voice.view.rules.template:
        crew, work = [], voice.track_repairs(done)
    left, full = voice.hull_after(spell)
    hull = [f"her hull {'made whole' if left == full else f'brought up to {left}'}"] if spell.hull_change else []
    if not (work := [*work, *crew, *hull]):
        return "Repairs that came to nothing."
    cause, length, berth = spell.lines[0].entry.cause, voice.length_of(spell), _berth(voice, spell)
    if " taken from " in cause:
        return f"Took {listed(guns)} out of a prize, for one that she had lost."
    if cause.startswith("timber from "):
        return f"Had {listed(work)}, with timber from a prize."
    if spell.card:
        return f"That got {listed(work)}."
    if not berth:
        return sentence(listed(work), f" ({cause})" if cause != "table result" else "")
    return voice.one_of(
        spell, sentence(f"{length} {berth}: {', '.join(work)}"), f"Spent {length} {berth}, and had {listed(work)}."
    )


def _berth(voice: Voice, spell: episodes.Mended) -> str:
    """Blank if the work was entered by hand."""
    view, cause = voice.view, spell.lines[0].entry.cause
    if not (cause.startswith("repaired") or cause.endswith(("patched", "mended", "made up"))):
        return ""
    if not view.is_charted:
        return "in dock"
    if voice.record.ship.role == "fort":
        return "in the hands of the garrison"
    kind = next((harbour.kind for harbour in view.chart.harbours.values() if harbour.name == spell.place), "")
    return {
        "yard": "in the yard",
        "station": "in harbour",
        "port": "in port",
        "anchorage": "at anchor",
        # A place that is not on this chart is from an earlier campaign.
        "": "lying low" if any(area.name == spell.place for area in view.chart.areas.values()) else "in dock",
    }[kind]


def _mishap(voice: Voice, mishap: episodes.Mishap) -> str:
    lost, cause = -mishap.hull_change, mishap.lines[0].entry.cause
    if not any(line.effect for line in mishap.lines):
        return sentence(voice.record.history.cause(mishap.lines[0]))
    if not lost and (spent := [(line.part, line.effect) for line in mishap.lines if line.is_of_stores]):
        return f"Used {listed(f'{-change} of her {part.spoken}' for part, change in spent if part)}."
    if cause == "gale":
        return voice.one_of(
            mishap,
            f"A gale cost her {lost} hull.",
            "Strained her hull in a gale.",
            "Met heavy weather, and her hull suffered for it.",
        )
    if cause == "leak":
        return voice.one_of(
            mishap, f"Her leak gained on the pumps, and cost her {lost} hull.", f"Leaked, and lost {lost} hull."
        )
    if mishap.card:
        return f"That cost her {lost} hull."
    attackers = listed(dict.fromkeys(voice.attacker(line) for line in mishap.lines if line.entry.attacker))
    why = f" to {attackers}" if attackers else " on the table" if cause == "table result" else f" ({cause})"
    return f"Lost {lost} hull{why}."


def _refitted(voice: Voice, refit: episodes.Refitted) -> str:
    if refit.fittings:
        return f"Was given {listed(refit.fittings)}."
    rules, record = voice.view.rules, voice.record
    old, new = (rules.write_card(record.card_after(entered)) for entered in (record.began(refit), refit.entered))
    changes = [
        f"{c.title.lower()} from {old[c.key] or 'none'} to {new[c.key] or 'none'}"
        for c in rules.columns
        if old[c.key] != new[c.key]
    ]
    if not changes and rules.template:
        return sentence(refit.lines[-1].entry.cause)
    return f"Refitted: {listed(changes)}." if changes else "Refitted."


_DEEDS = {
    "appointed": "{} took command.",
    "took over": "{}, next in seniority, took over.",
    "promoted": "By now {} had made a name for himself as {}.",
    "wounded": "Her captain, {}, was wounded.",
    "recovered": "{} was back on deck.",
    "killed": "Her captain, {}, was killed.",
    "drowned": "{} went down with her.",
    "picked up": "{} was picked up, to wait for another ship.",
    "fished out": "{} was pulled from the water by the enemy, a prisoner.",
    "taken": "{} was taken prisoner.",
    "interned with her": "{} was interned with her.",
}
_REPUTATIONS = {
    "elusive": "a hard man to find",
    "hunter": "a hunter",
    "driver": "a man who drove his ship",
    "shipwright": "a man whose patches held",
    "diplomat": "a diplomat",
    "bold": "a bold fighter",
    "gunner": "a gunner",
    "stubborn": "a man slow to strike",
    "seaman": "a fine seaman",
}


def _command(voice: Voice, change: episodes.Command) -> str:
    # What he had learnt is no matter on the day that he lost her.
    return " ".join(
        _DEEDS[event.kind].format(voice.names.captain(event.captain), _REPUTATIONS.get(event.detail, event.detail))
        if event.kind in _DEEDS
        else f"{event.words(voice.names)}."
        for event in change.events
        if not (change.is_final and event.kind == "promoted")
    )


def _changed_hands(voice: Voice, change: episodes.ChangedHands) -> str:
    if change.side and change.engagement:
        return f"Struck her colours, and was taken by {the_side(voice.names.side(change.side))}."
    return sentence(voice.record.history.cause(change.lines[0]))


def _incident(voice: Voice, card: episodes.Incident) -> str:
    return incident(card.event, voice.names, voice.record.condition_after(card.entered).side, as_her_own=True)


def _errand(voice: Voice, errand: episodes.Errand) -> str:
    if errand.is_sequel:
        return voice.one_of(errand, "The mission was done.", "That completed the mission.")
    task = as_a_task(errand.title)
    if not errand.is_done:
        return f"Loaded for her mission, which was {task}."
    return voice.one_of(errand, f"Carried out her orders {task}.", f"Had been sent {task}, and did.")


def _supplied(voice: Voice, supplied: episodes.Supplied) -> str:
    def told(event: FundsEvent) -> str:
        crews, place = several(event.amount, "captured crew"), supplied.place
        return {
            "refitted": f"Was given {event.what}.",
            "met collier": f"Met her collier at {place}, and took in {event.amount} coal.",
            "collier taken": f"Found an enemy collier at {place}, and took her.",
            "prisoners landed": voice.one_of(
                supplied, f"Landed {crews} at {place}.", f"Put {crews} ashore at {place}."
            ),
            "prisoners shipped": f"Sent {crews} home in the collier.",
        }[event.kind]

    return " ".join(map(told, supplied.events))


def _reported(voice: Voice, report: episodes.Reported) -> str:
    places = listed(dict.fromkeys(report.harbours))
    if report.in_dock:
        return f"Let into dock at {places}."
    there = listed(where(voice.view, place) for place in dict.fromkeys(report.harbours))
    sources = listed(map(with_its_article, dict.fromkeys(report.harbours)))
    return voice.one_of(report, f"Reported {there}.", f"Said to have been {there}.", f"Word of her from {sources}.")


_TELLERS: dict[type[episodes.Episode], Callable[[Voice, Any], str]] = {
    episodes.Joined: _joined,
    episodes.Passage: _passage,
    episodes.PortCall: _port_call,
    episodes.Chased: battle_prose.chase,
    episodes.Action: battle_prose.action,
    episodes.Wounded: battle_prose.wounds,
    episodes.Mishap: _mishap,
    episodes.Incident: _incident,
    episodes.Prizes: _prizes,
    episodes.Mended: _repairs,
    episodes.Patched: _repairs,
    episodes.Refitted: _refitted,
    episodes.Command: _command,
    episodes.NewCaptain: _command,
    episodes.ChangedHands: _changed_hands,
    episodes.Lost: battle_prose.loss,
    episodes.Returned: lambda voice, back: sentence(back.lines[0].entry.cause, ", and back in service"),
    episodes.Reported: _reported,
    episodes.Errand: _errand,
    episodes.Supplied: _supplied,
    episodes.Epilogue: epilogue,
    episodes.Note: lambda voice, note: f'"{note.text}"',
}
