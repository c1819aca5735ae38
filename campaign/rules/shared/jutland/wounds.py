"""The wounds of both Jutland games, for what a damage card has no box for. All of this is ours."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.core.dice import Dice, Roll
from campaign.rules.battle import Event
from campaign.rules.wounds import Wound, WoundRules

ABOUT = "a heavy hit also gives a wound, which she keeps until it is patched or mended (a house rule, for campaigns)"

WATERLINE = Wound(
    "waterline",
    "holed at the waterline",
    "waterline",
    {"hull": -1, "leak": 2},
    ("holed",),
    can_be_patched=True,
    weight=0.5,
)
FUNNEL = Wound("funnel", "funnel riddled", "funnel", {"steaming": 1, "chase": -1}, ("uptakes",), weight=0.25)
BUNKER = Wound("bunker", "bunker flooded", "bunker", {"bunker": -2}, can_be_patched=True, spills_coal=True, weight=0.3)
WIRELESS = Wound(
    "wireless",
    "wireless wrecked",
    "wireless",
    {"search": -1, "found": 1},
    ("aerial", "aerials"),
    can_be_patched=True,
    weight=0.4,
)
CASUALTIES = Wound(
    "casualties", "crew cut up", "crew", {"initiative": -1}, made_up_in_port=True, endangers_captain=True, weight=0.05
)
RANGEFINDER = Wound("rangefinder", "rangefinder smashed", "rangefinder", {"gunnery": -1}, weight=0.2)

WOUNDS = WoundRules(
    ((WATERLINE,), (FUNNEL,), (BUNKER,), (WIRELESS,), (CASUALTIES,), (RANGEFINDER,)), dealt_from=3, can_aim_high=False
)


def roll_wound(hit: Event, dice: Dice, her_dice: Dice, has: list[str], scars: tuple[str, ...]) -> Iterator[Event]:
    """What a heavy hit does to a ship that `has` these wounds: a fresh one, and then a roll for each of her patches."""
    (face,) = dice.roll(1, "for a wound")
    told = Event(hit.turn, "roll", "no fresh wound", hit.ship, rolls=(Roll("wound", (face,)),))
    if not (fresh := next((wound for wound in WOUNDS.rolled(face, "steam", None) if wound.key not in has), None)):
        yield told
        return
    opened = replace(told, kind="damage", attacker=hit.attacker, change=-1)
    yield replace(opened, text=fresh.name, part=fresh.key)
    for wound in [wound for wound in WOUNDS.wounds if wound.key in scars and wound.key not in (*has, fresh.key)]:
        # Counting her wounds keeps two in one turn from sharing their dice.
        (face,) = her_dice.roll(1, f"for her patched {wound.word}", wave=len(has))
        rolls, patch = (Roll("scar", (face,)),), f"the patch on her {wound.word}"
        if face > WOUNDS.reopens_on:
            yield replace(told, text=f"{patch} holds", rolls=rolls)
        else:
            yield replace(opened, text=f"{patch} gives way", rolls=rolls, part=wound.key)
