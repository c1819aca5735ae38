"""The log of a battle, which shows every die."""

from collections.abc import Callable, Sequence
from functools import cache

from campaign.core.dice import Roll
from campaign.core.ledger import HULL
from campaign.rules.battle import Event
from campaign.rules.ruleset import AnySetup
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.scrolling import ScrollPanel
from campaign.tui.toolkit.styled_text import NO_BREAK, Line, Span, rule, side_role, spread, styled, width_of, wrap


def _name(setup: AnySetup, index: int) -> Span:
    return setup.names[index], side_role(setup.ships[index].side)


def _roll(roll: Roll) -> Line:
    purpose = f"{roll.purpose.removeprefix('to ')} {roll.need}+:" if roll.need else roll.purpose
    parts = [(f"{purpose} ", "muted"), (roll.faces, "bold")]
    return [*((text.replace(" ", NO_BREAK), roles) for text, roles in parts), ("  ", "")]


def event_lines(setup: AnySetup, event: Event, width: int) -> list[Line]:
    rolls = styled(*(_roll(roll) for roll in event.rolls if roll.faces and not (roll.repeated and event.battery)))
    if event.ship is None:
        roles = {"end": "accent bold", "move": "muted"}.get(event.kind, "")
        label = ("Initiative ", "muted") if event.kind == "initiative" and rolls else ""
        faces = "-".join(roll.faces.replace(" ", "") for roll in event.rolls)
        return wrap(styled(label, (f"{faces}: " if faces else "", "bold"), (event.text, roles)), width, 2)
    if event.kind == "move":
        return wrap(styled(_name(setup, event.ship), (f" {event.text}", "muted")), width, 2)
    effect: Span = (
        (f"{event.part.removeprefix(HULL)} {event.change:+d}".strip(), "bad bold") if event.change else ("", "")
    )
    if event.attacker is not None and event.kind in ("fire", "ram"):
        battery = event.battery.replace("starboard", "stbd") if width < 60 else event.battery
        head = styled(_name(setup, event.attacker), "→", _name(setup, event.ship), f" {battery}")
        rolls = styled((f"range{NO_BREAK}{event.range}  " if event.range else "", "muted"), rolls)
        effect = effect if event.change else (f"{event.points} pt", "bad bold") if event.points else ("0", "muted")
    else:
        head = styled(_name(setup, event.ship), ": ", (event.text, "bad bold" if event.kind == "fate" else "warn"))
    room = width - width_of(effect) - 1
    if width_of(head) + width_of(rolls) <= room:
        return [spread(wrap(styled(head, "  ", rolls), width)[0], effect, width)]
    first, *rest = wrap(head, room, 2)
    return [
        spread(first, effect, width),
        *rest,
        *(styled("  ", line) for line in (wrap(rolls, width - 2) if rolls else ())),
    ]


def log_lines(setup: AnySetup, events: Sequence[Event], width: int, after_turn: int = 0) -> list[Line]:
    lines = []
    for event in events:
        if event.turn != after_turn:
            lines.append(rule((f"Turn {(after_turn := event.turn)}", "muted"), width))
        lines += event_lines(setup, event, width)
    return lines


class Log(ScrollPanel):
    """It shows its end, unless it has been scrolled back. Until there are events, it shows a preface."""

    def __init__(self) -> None:
        super().__init__(classes="box")
        self._events: Sequence[Event] = ()
        self._preface: Callable[[int], list[Line]] = lambda width: []
        self._jump: int | None = None

    def show(self, setup: AnySetup, events: Sequence[Event], fresh: int, preface: Callable[[int], list[Line]]) -> None:
        """The last `fresh` events are marked as new."""

        def told(index: int, width: int) -> list[Line]:
            mark = ("▌", "accent") if index >= len(events) - fresh else " "
            turn_before = events[index - 1].turn if index else 0
            return [styled(mark, line) for line in log_lines(setup, [events[index]], width - 2, turn_before)]

        self._events, self._told, self._preface, self._jump = events, cache(told), cache(preface), len(events)

    def count(self, width: int) -> int:
        return len(self._events or self._preface(width - 2))

    def item(self, index: int, width: int) -> list[Line]:
        return self._told(index, width) if self._events else [styled(" ", self._preface(width - 2)[index])]

    def wanted_top(self, height: int) -> int:
        jump, self._jump = self._jump, None
        return self.top if jump is None else jump

    def on_resize(self) -> None:
        self._jump = len(self._events)

    def keys(self, label: str = "scroll") -> list[Key]:
        return super().keys(label)
