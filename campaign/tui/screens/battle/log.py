"""The log of a battle, which shows every die."""

from collections.abc import Callable, Sequence

from campaign.core.dice import Roll
from campaign.core.ledger import HULL
from campaign.rules.battle import Event
from campaign.rules.ruleset import AnySetup
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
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
        return wrap(styled(label, (f"{faces}: " * bool(faces), "bold"), (event.text, roles)), width, 2)
    if event.kind == "move":
        return wrap(styled(_name(setup, event.ship), (f" {event.text}", "muted")), width, 2)
    effect: Span = (
        (f"{event.part.removeprefix(HULL)} {event.change:+d}".strip(), "bad bold") if event.change else ("", "")
    )
    if event.attacker is not None and event.kind in ("fire", "ram"):
        battery = event.battery.replace("starboard", "stbd") if width < 60 else event.battery
        head = styled(_name(setup, event.attacker), "→", _name(setup, event.ship), f" {battery}")
        rolls = styled((f"range{NO_BREAK}{event.range}  " * bool(event.range), "muted"), rolls)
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


class Log(Panel):
    """It shows its end, unless it has been scrolled back."""

    def __init__(self) -> None:
        super().__init__(classes="box")
        self._setup: AnySetup | None = None
        self._events: Sequence[Event] = ()
        self._fresh = 0
        self._preface: Callable[[int], list[Line]] = lambda width: []
        self._back = 0
        self._on = 0
        """How far the briefing has been scrolled."""
        self._drawn: tuple[tuple[int, int], list[Line]] | None = None

    def show(self, setup: AnySetup, events: Sequence[Event], fresh: int, preface: Callable[[int], list[Line]]) -> None:
        """The last `fresh` events are marked as new. The preface is shown until there are any."""
        self._preface = preface
        self._setup, self._events, self._fresh, self._back, self._drawn = setup, events, fresh, 0, None

    def keys(self) -> list[Key]:
        return self.scrolling_keys("scroll")

    def wheeled(self, lines: int) -> None:
        self._back, self._on, self._drawn = max(0, self._back - lines), self._on + lines, None

    def draw(self, width: int, height: int) -> list[Line]:
        if not self._drawn or self._drawn[0] != (width, height) or not self._events:
            self._drawn = (width, height), self._tail(width, height)
        return self._drawn[1]

    def _tail(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = []
        for index in reversed(range(len(self._events))):
            if len(lines) >= height + self._back:
                break
            assert self._setup
            mark = ("▌", "accent") if index >= len(self._events) - self._fresh else " "
            told = log_lines(
                self._setup, self._events[index : index + 1], width - 2, index and self._events[index - 1].turn
            )
            lines[:0] = [styled(mark, line) for line in told]
        self._back = min(self._back, max(0, len(lines) - height))
        return lines[: len(lines) - self._back][-height:] or self._briefing(width, height)

    def _briefing(self, width: int, height: int) -> list[Line]:
        lines = [styled(" ", line) for line in self._preface(width - 2)]
        if len(lines) > height and not self.has_class("-active"):
            return [*lines[: height - 1], [(" Tab to here, to read the rest", "accent")]]
        self._on = max(0, min(self._on, len(lines) - height))
        return lines[self._on :]
