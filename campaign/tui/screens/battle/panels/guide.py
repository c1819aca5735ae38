"""The guide, which explains each thing the first time that it happens."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from campaign.rules.narration.reports import Narrator, Report, Weight
from campaign.rules.narration.words import manners_of
from campaign.service.preferences import Preferences


class Lesson(NamedTuple):
    name: str
    answers: Callable[[Report], object]
    text: str
    """It may name the {ship} that the report is about."""
    rules: tuple[str, ...] = ()
    """The rule sets under which it is true, if not all."""


def _says(*beginnings: str) -> Callable[[Report], bool]:
    return lambda report: any(event.text.startswith(beginnings) for event in report.events)


def _rolled(purpose: str) -> Callable[[Report], bool]:
    return lambda report: any(roll.purpose == purpose for event in report.events for roll in event.rolls)


def _fired_with(option: str) -> Callable[[Report], bool]:
    return lambda report: any(option in manners_of(event.battery) for event in report.events)


def _missed(report: Report) -> bool:
    return report.weight == Weight.MISS and report.events[0].kind == "fire"


SQUARES, POSTCARD, JUTLAND = ("ironclad",), ("postcard",), ("jutland-hex", "jutland-table")

# The weightiest come first, since only one is told at a time.
LESSONS = (
    Lesson(
        "surrender",
        _says("strikes her"),
        "{ship} has surrendered. She is taken as a prize, unless her own side holds the board at the end.",
        SQUARES,
    ),
    Lesson(
        "critical",
        _says("critical"),
        "{ship} is at the bar | in her gauge: critical. She cannot fire, must run for her exit, and may surrender.",
        SQUARES,
    ),
    Lesson(
        "holds on",
        _says("holds on"),
        "A critical ship rolls for surrender whenever she is hurt near an enemy. The less hull, the likelier it is.",
        SQUARES,
    ),
    Lesson(
        "crippled",
        _says("crippled"),
        "A crippled ship cannot move, is easier to hit, and surrenders once no friend of hers can move.",
        POSTCARD,
    ),
    Lesson(
        "ram",
        _says("rammed"),
        "A ram does most at right angles, and strains the rammer too. To ram, enter an enemy's square and press r.",
        SQUARES,
    ),
    Lesson(
        "ram home",
        _says("rammed", "only collides"),
        "A ram must come in at 45° or more to her side, and counts as a close attack. Press r while you steer.",
        POSTCARD,
    ),
    Lesson(
        "wound",
        lambda report: _rolled("wound")(report) and report.weight == Weight.HARM,
        "A heavy blow also rolls for a wound. {ship} keeps hers after the battle, until it is patched or mended.",
    ),
    Lesson(
        "fire aboard",
        _says("on fire"),
        "{ship} rolls for her fire each turn: 1 or 2 costs a hull point, and 5 or 6 puts it out.",
        SQUARES,
    ),
    Lesson(
        "aground",
        _says("goes aground"),
        "{ship} draws too much for that shoal. She can still fire, and floats off on a 5 or 6 when her move comes.",
        SQUARES,
    ),
    Lesson(
        "torpedoes",
        _says("torpedoed"),
        "Torpedoes are fired only once. Each that hits takes a whole die of hull, so they are best kept until close.",
    ),
    Lesson(
        "gunnery six",
        _rolled("critical"),
        "A gunnery 6 that does damage also rolls for a critical hit: engine, helm, a gun or, rarely, a magazine.",
        JUTLAND,
    ),
    Lesson(
        "guns lost",
        lambda report: any(event.text.endswith(("dismounted", "knocked out")) for event in report.events),
        "{ship} has lost guns, shown as × in the Ships panel. She fires without them until she is repaired.",
    ),
    Lesson(
        "rake",
        _fired_with("rake"),
        "{ship} was fired on from dead astern: a rake, with 1 more on each damage die. Never show your stern.",
    ),
    Lesson(
        "bow and beam",
        _fired_with("bow-and-beam"),
        "{ship} lay in the next square, 45° off the bow, where bow guns and broadside both fire in full.",
    ),
    Lesson(
        "steady aim",
        _rolled("steady aim"),
        "A ship that had speed to spare in her last move aims better: her 1s to hit are rolled again.",
    ),
    Lesson(
        "rolling sea",
        _says("The sea rolls"),
        "The board followed a ship that steered off it. It does so for as long as all the others still fit.",
    ),
    Lesson(
        "half arc",
        lambda report: any(" half" in event.battery for event in report.events),
        "{ship} lay at the edge of an arc, so only half the dice were rolled at her. A broadside is best dead abeam.",
        SQUARES,
    ),
    Lesson(
        "end-on",
        lambda report: report.events[0].battery == "end-on",
        "Ahead or astern, a ship fires fewer dice. Keep your broadside to the enemy, and cross his bows.",
    ),
    Lesson(
        "miss",
        _missed,
        "Dice in brackets failed, so {ship} is unhurt. The odds are better at close range. d shows every die.",
        (*SQUARES, "dreadnought"),
    ),
    Lesson(
        "opposed",
        _rolled("attack"),
        "Each side adds its figure to a die. An attack must beat the defence, and is far worse if it doubles it.",
        POSTCARD,
    ),
    Lesson(
        "table",
        _rolled("gunnery"),
        "One die is read on a table against the guns that bear. The ship's owner then chooses where the hits go.",
        JUTLAND,
    ),
    Lesson(
        "hit",
        lambda report: report.weight == Weight.HIT,
        "In {ship}'s gauge, ■ is hull that is left, × is what she has just lost, and · is what she lost before.",
        (*SQUARES, *POSTCARD, "dreadnought"),
    ),
    Lesson(
        "six",
        lambda report: any(roll.extra for event in report.events for roll in event.rolls),
        "Each 6 earns another die, marked +. There is no limit, so even one gun can do great harm.",
        SQUARES,
    ),
)


class Guide:
    """In the guided duel it teaches everything, whatever has been learned before."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._told_here: set[str] = set()
        self._offered = ""

    def _answers(self, narrator: Narrator, reports: Sequence[Report]) -> Iterator[tuple[str, str]]:
        for lesson in LESSONS:
            if narrator.rules.name in lesson.rules or not lesson.rules:
                for report in filter(lesson.answers, reports):
                    yield lesson.name, lesson.text.format(ship=narrator.setup.names[report.ship or 0])

    def lesson(self, narrator: Narrator, reports: Sequence[Report], guided: bool, basic: str) -> str:
        """The next thing to say. `basic` is about the decision in hand."""
        told = self._told_here if guided else self._preferences.lessons
        answers = [*self._answers(narrator, reports), (basic, basic)] if guided or self._preferences.guide else []
        self._offered, text = next((answer for answer in answers if answer[0] not in told), ("", ""))
        return text

    def count_as_told(self) -> None:
        """The last lesson has found room on the screen."""
        name, self._offered = self._offered, ""
        self._told_here.add(name)
        if name not in self._preferences.lessons and any(lesson.name == name for lesson in LESSONS):
            self._preferences.learn(name)

    def switch(self, on: bool) -> None:
        self._preferences.switch_guide(on)
