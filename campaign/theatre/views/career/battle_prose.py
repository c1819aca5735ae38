"""Her actions, chases, wounds and loss, in words."""

from campaign.core.ledger import HULL
from campaign.core.names import listed
from campaign.theatre.turn.chase import OVERBOARD
from campaign.theatre.views.career.episodes import Action, Chased, Lost, Wounded
from campaign.theatre.views.career.phrases import SPOTS, a_few, ordinal, sentence, several
from campaign.theatre.views.career.voice import Voice

BEAT = {"sunk": "sank", "taken": "took", "silenced": "silenced"}
BY_A_STREET = 3
"""The margin at which a chase was never close."""


def action(voice: Voice, fight: Action) -> str:
    if fight.beaten and fight.ending in ("stayed", "left"):
        return f"{_victory(voice, fight)}{_price(voice, fight)}"
    if fight.enemy_left and fight.ending == "stayed":
        return " ".join(filter(None, [_meeting(voice, fight)[:-1] + _escape(voice, fight), _exchange(voice, fight)]))
    return " ".join(filter(None, [_meeting(voice, fight), _outcome(voice, fight), _exchange(voice, fight)]))


def _company(voice: Voice, fight: Action) -> str:
    return f", with {voice.ships(fight.consorts, 2)} in company" if fight.consorts else ""


def _meeting(voice: Voice, fight: Action) -> str:
    enemy, again = voice.ships(fight.enemies), " again" if fight.meeting > 1 and len(fight.enemies) == 1 else ""
    if fight.ran == "she":
        words = voice.one_of(
            fight,
            f"Caught by {enemy}{again}",
            f"Ran from {enemy}{again}, and was overhauled",
            f"Could not shake off {enemy}",
        )
    elif fight.ran == "they":
        words = voice.one_of(
            fight, f"Ran down {enemy}{again}", f"Brought {enemy} to action{again}", f"Overhauled {enemy}{again}"
        )
    elif again:
        nth = ordinal(fight.meeting)
        words = voice.one_of(
            fight, f"Met {enemy} for the {nth} time", f"{enemy} again", f"Her {nth} meeting with {enemy}"
        )
    elif not fight.dealt and not fight.taken and fight.turns:
        words = voice.one_of(fight, f"A brush with {enemy}", f"Fell in with {enemy}")
    elif not fight.number and voice.record.is_whole:
        words = f"Her first action, against {enemy}"
    else:
        words = voice.one_of(fight, f"Fought {enemy}", f"In action with {enemy}", f"Engaged {enemy}")
    return f"{words}{_company(voice, fight)}."


def _beat(voice: Voice, fight: Action) -> str:
    groups = ((verb, [one.ship for one in fight.beaten if one.ending == ending]) for ending, verb in BEAT.items())
    return listed(f"{verb} {voice.ships(ships)}" for verb, ships in groups if ships)


def _victory(voice: Voice, fight: Action) -> str:
    first, turns = fight.beaten[0], several(fight.turns, "turn")
    if len(fight.enemies) > 1:
        return f"{_meeting(voice, fight)} {sentence(_beat(voice, fight))[:-1]}"
    enemy, within = voice.ships([first.ship]), f" in {turns}" if fight.turns else ""
    if fight.ran == "they":
        words = f"Ran down {enemy} and {BEAT[first.ending]} her{within}"
    elif fight.ran == "she":
        words = f"Caught by {enemy}, she turned and {BEAT[first.ending]} her{within}"
    elif first.ending == "taken" and fight.turns:
        words = voice.one_of(fight, f"{enemy} struck to her after {turns}", f"Took {enemy} after a fight of {turns}")
    else:
        words = sentence(_beat(voice, fight), within)[:-1]
    at_last = f", at their {ordinal(fight.meeting)} meeting" if fight.meeting > 1 else ""
    return f"{words}{at_last}{_company(voice, fight)}"


def _price(voice: Voice, fight: Action) -> str:
    if not any(line.effect for line in fight.lines):
        return voice.one_of(fight, ", without a scratch.", ", and was not touched.")
    if not (lost := -fight.hull_change):
        return "."
    return (
        voice.one_of(fight, f". It cost her {lost} hull", f". She lost {lost} hull herself")
        + f"{_state(voice, fight)}."
    )


def _state(voice: Voice, fight: Action) -> str:
    rules, (left, _) = voice.view.rules, voice.hull_after(fight)
    critical = fight.hull_change and 0 < left <= rules.critical_point(voice.record.card_after(fight.entered))
    return f", and was left {rules.critical_word}" if critical and fight.ending in ("stayed", "left") else ""


def _after(voice: Voice, fight: Action) -> str:
    if fight.turns == 1:
        return voice.one_of(fight, " almost at once", " in the first turn")
    return f" after {several(fight.turns, 'turn')}" if fight.turns else ""


def _escape(voice: Voice, fight: Action) -> str:
    if fight.ran != "they":
        return f". The enemy drew off{_after(voice, fight)}."
    lost = f", but lost {'her' if len(fight.enemies) == 1 else 'them'}"
    return voice.one_of(fight, lost, ", but the enemy got away", ". The enemy broke clear") + f"{_after(voice, fight)}."


def _outcome(voice: Voice, fight: Action) -> str:
    turns, after = several(fight.turns, "turn"), _after(voice, fight)
    beat = sentence(_beat(voice, fight)) if fight.beaten else ""
    if fight.ending in ("sunk", "taken"):
        return beat or (voice.one_of(fight, f"It was over in {turns}.", f"It lasted {turns}.") if fight.turns else "")
    if fight.ending == "saved":
        return f"{beat} She struck, but the enemy could not take her.".strip()
    if fight.ending == "silenced":
        return f"{beat} Her guns were silenced.".strip()
    if fight.ending == "left" and fight.ran == "she":
        return voice.one_of(fight, f"Got away{after}.", f"Broke clear{after}.", f"Slipped away{after}.")
    if fight.ending == "left":
        return voice.one_of(fight, f"Broke off{after}.", f"Hauled off{after}.")
    if fight.won is None:
        return voice.one_of(fight, f"Undecided{after}.", f"Drawn{after}.") if fight.engagement else ""
    return f"{'The day was won' if fight.won else 'The day was lost'}{after}."


def _exchange(voice: Voice, fight: Action) -> str:
    dealt, lost = sum(fight.dealt.values()), -fight.hull_change
    # "Took" is kept for what her totals count, and fire or flooding may have cost her more.
    all_from_the_enemy = lost == sum(fight.taken.values())
    if dealt and lost:
        words = f"She dealt {dealt} hull and lost {lost}"
        words = voice.one_of(fight, f"She gave {dealt} and took {lost}", words) if all_from_the_enemy else words
    elif dealt:
        words = voice.one_of(fight, f"She gave {dealt} and took nothing", f"She dealt {dealt} hull and lost none")
        words = f"She dealt {dealt} hull" if any(line.effect for line in fight.lines) else words
    elif lost:
        # A result from the table need not say who did what.
        words = (
            f"She took {lost} and gave nothing back"
            if fight.turns and all_from_the_enemy and not fight.consorts
            else f"She lost {lost} hull"
        )
    elif any(line.effect for line in fight.lines) or fight.ending in ("sunk", "taken"):
        return ""
    else:
        words = voice.one_of(fight, "She was not touched", "Not a shot hurt her")
    return f"{words}{_state(voice, fight)}."


def chase(voice: Voice, run: Chased) -> str:
    others = voice.ships(run.others)
    again, easily = " again" if run.meeting > 1 and len(run.others) == 1 else "", run.margin >= BY_A_STREET
    if run.ran == "both":
        return voice.one_of(
            run,
            f"Sighted {others}{again}, and both sheered off.",
            f"She and {others} saw each other, and neither cared to fight.",
        )
    if not run.got_clear:
        return f"Overhauled by {others}." if run.ran == "she" else f"Overhauled {others}."
    if run.ran == "they":
        if easily:
            return voice.one_of(
                run,
                f"Chased {others}{again}, and was left far astern.",
                f"Sighted {others}{again}, but never came near.",
            )
        return voice.one_of(
            run,
            f"Chased {others}{again}, and was just too slow.",
            f"{others} just slipped through her fingers{again}.",
        )
    if easily:
        return voice.one_of(
            run,
            f"Showed {others} a clean pair of heels.",
            f"Chased by {others}{again}, and never in danger.",
            f"Left {others} far astern{again}.",
        )
    return voice.one_of(
        run,
        f"Outran {others}{again}, with little to spare.",
        f"A close run from {others}, but she got clear.",
        f"Shook off {others}{again}, after a hard chase.",
    )


def wounds(voice: Voice, harm: Wounded) -> str:
    fresh = [line for line in harm.lines if not line.reopens and line.entry.cause != OVERBOARD]
    told = []
    if jettisoned := voice.things(line for line in harm.lines if line.entry.cause == OVERBOARD):
        told.append(f"With the enemy astern, threw {listed(jettisoned)} overboard to lighten her.")
    if fresh:
        injuries = a_few(voice.injuries(fresh), 5)
        attackers = dict.fromkeys(line.entry.attacker or "" for line in fresh)
        if "" in attackers:
            told.append(f"{'Came out of the action' if harm.in_action else 'Left'} with {injuries}.")
        else:
            enemy = voice.ships(attackers)
            told.append(
                voice.one_of(
                    harm,
                    f"{enemy} left her with {injuries}.",
                    f"Came away from {enemy} with {injuries}.",
                    f"Hard hit by {enemy}: {injuries}.",
                )
            )
    if old := voice.things(line for line in harm.lines if line.reopens):
        patches = "patch" if len(old) == 1 else "patches"
        gale = " in a gale" if harm.lines[-1].entry.cause.endswith("gale") else ""
        told.append(f"The {patches} on {listed(old)} gave way{gale}.")
    return " ".join(told)


def loss(voice: Voice, lost: Lost) -> str:
    if lost.fate == "interned":
        return (
            sentence(lost.lines[0].entry.cause, ". Her war was over")
            if voice.record.ship.fate == "interned"
            else sentence(lost.lines[0].entry.cause)
        )
    verb = "Destroyed" if voice.record.ship.role == "fort" else "Sunk"
    if not (line := lost.last_blow) or line.entry.part != HULL:
        return f"{verb}."
    entry, cause = line.entry, line.entry.cause
    if not entry.attacker:
        ends = {
            "founders": "Foundered after she had struck.",
            "the fire": "Burnt, and sank.",
            "boiler": "Her boiler burst, and she sank.",
            "flooding": "Filled, and sank.",
        }
        plain = f"{verb}." if cause in ("table result", "sunk") else f"{verb}: {cause}."
        return next((words for start, words in ends.items() if cause.startswith(start)), plain)
    enemy, where = voice.ships([entry.attacker]), f" {SPOTS[entry.spot]}" if entry.spot else ""
    if entry.battery == "ram":
        return f"Rammed{where} by {enemy}, and sunk."
    if entry.battery.startswith("torpedo"):
        return f"Torpedoed by {enemy}, and sunk."
    return f"{verb} by {enemy}" + (f", with a last hit{where}." if where else ".")
