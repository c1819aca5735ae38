"""The words of a fleet's orders that are the same on every chart."""

from typing import NamedTuple

from campaign.theatre.model.turn_state import IfMet
from campaign.theatre.turn.order_kinds.registry import OFFERED
from campaign.theatre.views.ship_status import IF_MET
from campaign.theatre.views.supply_words import POLICIES

NO_ORDERS = "no orders"
STANCES: dict[str, IfMet | None] = {
    **{name: stance for stance, (name, _) in IF_MET.items()},
    **dict.fromkeys(("engage", "chase", "join in"), "fight"),
    **dict.fromkeys(("run away", "flee", "let go", "stand off"), "run"),
    **dict.fromkeys(("lighten", "lighten ship"), "lighten"),
    "ask me": None,
}
OTHER_STANCES = ("attack", "fighting", "running", "retreat", "withdraw", "escape", "avoid", "open fire")
"""They are not read, but show that a line is about a contact."""
TASKS = {
    **{kind.name: kind.name for kind in OFFERED},
    **dict.fromkeys((NO_ORDERS, "await orders"), "none"),
    **dict.fromkeys(("stay", "stay put", "wait", "remain", "hold position"), "hold"),
    **dict.fromkeys(("put into", "enter", "dock", "coal", "repair"), "put in"),
    **dict.fromkeys(("mission", "do mission"), "do the mission"),
    **dict.fromkeys(("support column", "support the column"), "support"),
    "search": "patrol",
    "blockade": "watch",
    "hide": "lie low",
    "lay low": "lie low",
}
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
SMALL_WORDS = (
    *("to", "at", "in", "off", "for", "the", "and", "there", "here", "back", "please", "will", "should"),
    *("go", "sail", "proceed", "move", "return", "head", "make"),
)
"""They are passed over."""
UNCHANGED = ("no change", "no changes", "as before", "same", "carry on", "continue")


class Term(NamedTuple):
    kind: str
    value: str = ""


GRAMMAR = {
    **{word: Term("small") for word in SMALL_WORDS},
    **{word: Term("number", str(number)) for number, word in enumerate(NUMBERS, 1)},
    **{phrase: Term("task", task) for phrase, task in TASKS.items()},
    **{phrase: Term("stance", phrase) for phrase in STANCES},
    **{f"{policy}{more}": Term("policy", policy) for policy in POLICIES for more in ("", " prizes")},
    "sink prizes": Term("policy", "burn"),
    **dict.fromkeys(("if met", "if meet", "if found", "if sighted", "on contact"), Term("if met")),
    **dict.fromkeys(("via", "by", "through"), Term("via")),
    **dict.fromkeys(("turn", "turns"), Term("turns")),
    **dict.fromkeys(UNCHANGED, Term("unchanged")),
    "steam": Term("steam"),
    "then": Term("then"),
}
