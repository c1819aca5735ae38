"""Her actions, chases, wounds and loss, in words."""

from collections.abc import Sequence

from campaign.core.ledger import HULL, Line
from campaign.core.names import listed
from campaign.theatre.model.standing.wounds import FROM_THE_BANK
from campaign.theatre.turn.meetings.chase import OVERBOARD
from campaign.theatre.views.career.episodes import Action, Chased, Lost, Wounded
from campaign.theatre.views.career.words.phrases import SPOTS, WOUND, a_few, as_a_task, ordinal, sentence, several
from campaign.theatre.views.career.words.voice import Voice

BEAT = {"sunk": "sank", "destroyed": "destroyed", "taken": "took", "silenced": "silenced"}
BY_A_STREET = 3
"""The margin at which a chase was not close."""
HEAVY = 1 / 3
"""The share of a ship's hull that makes a blow a hard one."""
MOST_VICTIMS = 2


def action(voice: Voice, fight: Action) -> str:
    orders = voice.one_of(fight, "Her orders were", "She was sent")
    return f"{orders} {as_a_task(fight.mission)}. {_course(voice, fight)}" if fight.mission else _course(voice, fight)


def _course(voice: Voice, fight: Action) -> str:
    if fight.beaten and fight.ending in ("stayed", "left"):
        return f"{_victory(voice, fight)}{_price(voice, fight)}"
    return " ".join(filter(None, [_meeting(voice, fight), _exchange(voice, fight), _outcome(voice, fight)]))


def _company(voice: Voice, fight: Action) -> str:
    return f", with {voice.ships(fight.consorts, 2)} in company" if fight.consorts else ""


def _meeting(voice: Voice, fight: Action) -> str:
    enemy, again = voice.ships(fight.enemies), " again" if fight.is_repeat else ""
    if not fight.enemies:
        return f"In an action in which {voice.ships([*fight.consorts, *fight.others])} also took part."
    if fight.is_sequel:
        words = f"{enemy} gave chase, and caught her" if fight.ran == "she" else f"Gave chase, and caught {enemy}"
    elif fight.ran == "she":
        words = voice.one_of(
            fight,
            f"Caught by {enemy}{again}",
            f"Ran from {enemy}{again}, and was overhauled",
            f"Chased by {enemy}{again}, and brought to action",
        )
    elif fight.ran == "they":
        words = voice.one_of(
            fight, f"Ran down {enemy}{again}", f"Brought {enemy} to action{again}", f"Overhauled {enemy}{again}"
        )
    elif fight.meeting > 1 and len(fight.enemies) == 1:
        nth = ordinal(fight.meeting)
        words = voice.one_of(
            fight, f"Met {enemy} for the {nth} time", f"{enemy} again", f"Her {nth} meeting with {enemy}"
        )
    elif not (fight.dealt or fight.taken or fight.mission) and fight.turns:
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
    at_last = f", at their {ordinal(fight.meeting)} meeting" if fight.meeting > 1 and not fight.is_sequel else ""
    return f"{words}{at_last}{_company(voice, fight)}"


def _price(voice: Voice, fight: Action) -> str:
    if not any(line.effect for line in fight.lines):
        return voice.one_of(fight, ". She came away without a scratch.", ". She was not touched.")
    if not (lost := -fight.hull_change):
        return "."
    return (
        voice.one_of(fight, f". She paid with {lost} hull", f". She lost {lost} hull herself")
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
        return voice.one_of(fight, f"She got away{after}.", f"She broke clear{after}.", f"She slipped away{after}.")
    if fight.ending == "left":
        return voice.one_of(fight, f"She broke off{after}.", f"She hauled off{after}.")
    if fight.enemy_left:
        enemy = voice.ships(fight.enemies) if len(fight.enemies) == 1 else "The enemy"
        return (
            f"{enemy} {voice.one_of(fight, 'got away', 'broke clear') if fight.ran == 'they' else 'drew off'}{after}."
        )
    if fight.won is None:
        return (
            voice.one_of(fight, f"It was left undecided{after}.", f"It ended in a draw{after}.")
            if fight.engagement
            else ""
        )
    if fight.ran == "she" and fight.won:
        return f"She held out{f' for {turns}' if fight.turns else ''}, and was not stopped."
    if fight.ran == "they" and not fight.won:
        return f"It was not enough to stop {voice.ships(fight.enemies)}."
    return f"{'The day was won' if fight.won else 'The day was lost'}{after}."


def _blows(voice: Voice, fight: Action) -> str:
    """What she did to the enemy, with no full stop. Blank if it was nothing."""
    victims, told = [ship for ship in fight.enemies if ship in fight.dealt or ship in fight.wounds_dealt], []
    for ship in victims[:MOST_VICTIMS]:
        role = {"she": "her pursuer", "they": "her quarry", None: "her opponent"}[fight.ran]
        enemy, known = role if len(fight.enemies) == 1 else voice.ships([ship]), voice.view.known(ship)
        if known and fight.dealt.get(ship, 0) >= HEAVY * voice.view.hull_max(known):
            words = voice.one_of(fight, f"mauled {enemy}", f"hit {enemy} hard", f"gave {enemy} a battering")
        else:
            words = f"hulled {enemy}" if ship in fight.dealt else f"hit {enemy}"
        injuries = voice.injuries_of(ship, fight.wounds_dealt.get(ship, ()))
        told.append(f"{words}, leaving her with {a_few(injuries, other=WOUND)}" if injuries else words)
    if rest := victims[MOST_VICTIMS:]:
        told.append(f"hit {voice.ships(rest, 2)}")
    return f"She {'; she '.join(told)}" if told else ""


def _exchange(voice: Voice, fight: Action) -> str:
    blows, lost, state = _blows(voice, fight), -fight.hull_change, _state(voice, fight)
    is_heavy = sum(fight.taken.values()) >= HEAVY * voice.hull_after(fight)[1]
    if not any(line.effect for line in fight.lines):
        if blows:
            return blows + voice.one_of(fight, ", and was not touched herself.", ", and came away without a mark.")
        if fight.turns and fight.consorts:
            return "She neither gave a hit nor took one."
        # A result from the table need not say who did what.
        return "Neither did the other any harm." if fight.turns and len(fight.enemies) == 1 else "She was not touched."
    if lost <= 0:
        return f"{blows}." if blows else ""
    if blows and is_heavy:
        return f"{blows}{voice.one_of(fight, ', but took a battering herself', ', and was hit hard in return')}{state}."
    if blows:
        return f"{blows}{voice.one_of(fight, f', at a cost of {lost} hull', f', and lost {lost} hull herself')}{state}."
    words = voice.one_of(fight, "She took a battering", "She was hit hard") if is_heavy else f"She lost {lost} hull"
    return f"{words}{' without landing a blow' if fight.turns else ''}{state}."


def chase(voice: Voice, run: Chased) -> str:
    others, again = voice.ships(run.others), " again" if run.is_repeat else ""
    if run.ran == "both" and run.is_sequel:
        return "There was no pursuit after the action."
    if run.ran == "both":
        return voice.one_of(
            run,
            f"Sighted {others}{again}, and both sheered off.",
            f"She and {others} saw each other, and neither cared to fight.",
        )
    if not run.got_clear:
        return f"Overhauled by {others}." if run.ran == "she" else f"Overhauled {others}."
    return _lost_them(voice, run, others, again) if run.ran == "they" else _got_clear(voice, run, others, again)


def _lost_them(voice: Voice, run: Chased, others: str, again: str) -> str:
    if run.is_sequel:
        return f"Gave chase, but {others} got clear."
    if run.margin >= BY_A_STREET:
        return voice.one_of(
            run, f"Chased {others}{again}, and was left far astern.", f"Sighted {others}{again}, but could not close."
        )
    return voice.one_of(
        run, f"Chased {others}{again}, and was just too slow.", f"{others} slipped through her fingers{again}."
    )


def _got_clear(voice: Voice, run: Chased, others: str, again: str) -> str:
    if run.lightened:
        return f"A gun the lighter, she got clear of {others}."
    if run.is_sequel:
        return f"{others} gave chase, but she got clear{'' if run.margin >= BY_A_STREET else ', with little to spare'}."
    if run.margin >= BY_A_STREET:
        return voice.one_of(
            run,
            f"Showed {others} a clean pair of heels.",
            f"Chased by {others}{again}, and got well clear.",
            f"Left {others} far astern{again}.",
        )
    return voice.one_of(
        run,
        f"Outran {others}{again}, with little to spare.",
        f"A close run from {others}, but she got clear.",
        f"Shook off {others}{again}, though only just.",
    )


def _track_harm(voice: Voice, lines: Sequence[Line]) -> str:
    (gone, risen), attackers = voice.track_harm(lines), dict.fromkeys(line.entry.attacker or "" for line in lines)
    enemy = "" if "" in attackers else voice.ships(attackers)
    if not gone:
        return f"{enemy} left her with {listed(risen)}." if enemy else f"Was left with {listed(risen)}."
    to, besides = f" to {enemy}" if enemy else "", f", and was left with {listed(risen)}" if risen else ""
    return f"Lost {a_few(gone, 5, 'other thing')}{to}{besides}."


def wounds(voice: Voice, harm: Wounded) -> str:
    fresh = [line for line in harm.lines if not line.reopens and line.entry.cause != OVERBOARD]
    told = []
    if jettisoned := voice.things(line for line in harm.lines if line.entry.cause == OVERBOARD):
        told.append(f"With the enemy astern, threw {listed(jettisoned)} overboard to lighten her.")
    if fresh and voice.view.rules.template:
        told.append(_track_harm(voice, fresh))
    elif fresh:
        injuries = a_few(voice.injuries(fresh), 5, WOUND)
        attackers = dict.fromkeys(line.entry.attacker or "" for line in fresh)
        if fresh[0].entry.cause == FROM_THE_BANK:
            told.append(
                voice.one_of(
                    harm,
                    f"Supporting the column, was hit from the bank, and left with {injuries}.",
                    f"A gun hidden in the reeds left her with {injuries}.",
                    f"Drew the fire that was meant for the column, and came off with {injuries}.",
                )
            )
        elif "" in attackers:
            cause = "The action left her" if harm.in_action else "That left her" if harm.card else "Was left"
            told.append(f"{cause} with {injuries}.")
        else:
            enemy = voice.ships(attackers)
            told.append(
                voice.one_of(
                    harm,
                    f"{enemy} left her with {injuries}.",
                    f"Hit by {enemy}, and left with {injuries}.",
                    f"She had {enemy} to thank for {injuries}.",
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
            "powder": "Her powder exploded, and she sank.",
            "flooding": "Filled, and sank.",
        }
        plain = f"{verb}." if cause in ("table result", "sunk") else f"{verb}: {cause}."
        return next((words for start, words in ends.items() if cause.startswith(start)), plain)
    enemy, where = voice.attacker(line), f" {SPOTS[entry.spot]}" if entry.spot else ""
    if entry.battery == "ram":
        return f"Rammed{where} by {enemy}, and sunk."
    if entry.battery.startswith("torpedo"):
        return f"Torpedoed by {enemy}, and sunk."
    return f"{verb} by {enemy}" + (f", with a last hit{where}." if where else ".")
