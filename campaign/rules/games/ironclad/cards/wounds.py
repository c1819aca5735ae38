"""The wounds of the 3 x 3 game. All of this is ours."""

from campaign.rules.games.ironclad.cards.card import ENGINE, STEERING
from campaign.rules.wounds import Rig, Wound, WoundRules

STEAMERS: tuple[Rig, ...] = ("steam", "both")
MASTED: tuple[Rig, ...] = ("sail", "both")

WATERLINE = Wound(
    "waterline",
    "holed at the waterline",
    "waterline",
    {"hull": -2, "leak": 3},
    ("holed",),
    can_be_patched=True,
    weight=0.5,
)
FUNNEL = Wound(
    "funnel", "funnel riddled", "funnel", {"steaming": 1, "chase": -1}, ("smokestack",), rigs=STEAMERS, weight=0.25
)
RIGGING = Wound(
    "rigging",
    "rigging cut",
    "rigging",
    {"sails": -1, "found": 1, "chase": -1},
    ("masts", "mast"),
    can_be_patched=True,
    rigs=MASTED,
    weight=0.5,
)
BUNKER = Wound(
    "bunker",
    "bunker flooded",
    "bunker",
    {"bunker": -2, "leak": 2},
    can_be_patched=True,
    spills_coal=True,
    rigs=("steam",),
    weight=0.4,
)
GUN = Wound("guns", "{part} gun dismounted", "{part} gun", on_the_card=True, felt="a gun die fewer", weight=0.2)
CASUALTIES = Wound(
    "casualties", "crew cut up", "crew", {"initiative": -1}, made_up_in_port=True, endangers_captain=True, weight=0.05
)
RUDDER = Wound(
    STEERING, "rudder damaged", "rudder", on_the_card=True, felt="poor handling", can_be_patched=True, spots=("aft",)
)
MACHINERY = Wound(
    ENGINE,
    "engine damaged",
    "engine",
    on_the_card=True,
    felt="speed -1",
    rigs=STEAMERS,
    weight=0.4,
)

WOUNDS = WoundRules(((WATERLINE,), (FUNNEL,), (RIGGING, BUNKER), (GUN,), (CASUALTIES,), (RUDDER, MACHINERY)))
ALOFT = WoundRules(((FUNNEL,),) * 3 + ((RIGGING, BUNKER),) * 3, dealt_from=1)
"""For a chaser that aims high."""
