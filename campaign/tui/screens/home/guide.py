"""The guide to a campaign, which explains one thing a turn, the first time that it matters."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from campaign.service.preferences import Preferences
from campaign.theatre.model.records import Ship
from campaign.theatre.model.standing.aims import aim_of
from campaign.theatre.model.standing.convoys import in_play
from campaign.theatre.model.standing.influences import can_sail
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import View
from campaign.theatre.roster.mending import undecided_wounds
from campaign.theatre.turn.order_kinds.base import LOW_COAL
from campaign.theatre.turn.order_kinds.support import areas_for

FUNDS_WORTH_A_WORD = 4
LAST_TURNS = 4


class Lesson(NamedTuple):
    name: str
    text: str
    """It may name the {ship} that it is about."""
    when: Callable[[View], object] = lambda view: True
    ship: Callable[[View, Ship], object] | None = None


def _is_in_port(view: View, ship: Ship) -> bool:
    harbour = view.fleets[ship.fleet].harbour
    return bool(harbour and view.chart.harbours[harbour].kind == "port")


def _has_raised_the_alarm(view: View, ship: Ship) -> bool:
    return view.side_states[view.side].alarm_in(view.fleets[ship.fleet].area, view.turn, view.chart_rules.numbers) > 0


def _has_old_news(view: View) -> bool:
    return any(report.turn < view.turn and not report.first_hand for report in view.side_states[view.side].reports)


def _has_stations_to_take(view: View) -> bool:
    holders = (view.holder(harbour.id) for harbour in view.chart.harbours.values() if harbour.kind == "station")
    return view.chart_rules.scores[view.side].station > 0 and any(view.are_hostile(view.side, one) for one in holders)


# The most pressing come first, since only one is told in a turn.
LESSONS = (
    Lesson(
        "orders",
        "Each fleet needs an order: Enter gives one, and s suggests them. Then w waits until something happens.",
        lambda view: any(view.fleets[fleet].order == Order() for fleet in view.squadrons),
    ),
    Lesson(
        "interests",
        "You score by ending a turn where the chart has $. W says what each area pays, and in whose company.",
        lambda view: view.side in view.chart_rules.interests,
    ),
    Lesson(
        "friends",
        "f2 on the chart is a friend, as of 2 turns ago. You never see his orders, so write to him with L.",
        lambda view: view.friends_of(view.viewer),
    ),
    Lesson(
        "neutral port",
        "{ship} is in a neutral port. The enemy will hear of it, and she is interned if she outstays her welcome.",
        ship=_is_in_port,
    ),
    Lesson(
        "cards",
        "An event waits for your answer. Each choice shows its cost and its odds, and some come back later.",
        lambda view: view.side_states[view.side].hand.waiting,
    ),
    Lesson(
        "convoys",
        "A convoy is marked # on the chart. Both sides know where and when, and it is worth many prizes. Press M.",
        in_play,
    ),
    Lesson(
        "patch or mend",
        "{ship} has a wound. A patch is quick, but leaves a scar that may open. A dock mends it for good.",
        ship=undecided_wounds,
    ),
    Lesson(
        "coal",
        "{ship} is short of coal. With none she cannot patrol, and is slower in a chase. Put in to a harbour.",
        ship=lambda view, ship: ship.coal <= LOW_COAL + (not can_sail(view, ship)) < ship.bunker,
    ),
    Lesson(
        "alarm",
        "Prizes raise the alarm, shown as ×: fewer dice here, and the hunters will hear. Do not linger.",
        ship=_has_raised_the_alarm,
    ),
    Lesson(
        "missions",
        "Missions score, and are marked ! on the chart. Each has a deadline, so send a ship that is near.",
        lambda view: view.side_states[view.side].missions,
    ),
    Lesson(
        "the front",
        "X is the front on land. Missions and events push it, each step scores, and at its end a station falls.",
        lambda view: (war := view.chart_rules.land_war) and view.side in war.sides,
    ),
    Lesson(
        "support",
        "Ships on your rivers can support the column, and so push the front. M shows where, and who leads in guns.",
        lambda view: areas_for(view, view.side),
    ),
    Lesson(
        "stations",
        "Stations score at the end: ■ is yours, □ is not. To take one, attack with several warships and troops.",
        _has_stations_to_take,
    ),
    Lesson(
        "cruise",
        "{ship} is on patrol, and will want coal. Order her to Cruise instead, and she sees to that herself.",
        ship=lambda view, ship: view.fleets[ship.fleet].order.task == "patrol" and ship.coal * 2 <= ship.bunker,
    ),
    Lesson(
        "reports",
        "?2 on the chart is an enemy reported 2 turns ago, perhaps falsely. E shows where she may be by now.",
        _has_old_news,
    ),
    Lesson(
        "prisoners",
        "{ship} holds the crews of her prizes. When she is full she must land them, or bond prizes instead (P).",
        ship=lambda view, ship: view.chart_rules.prizes and ship.prisoners * 2 >= view.chart_rules.prizes.room,
    ),
    Lesson(
        "secret aim",
        "You have a secret aim, which scores at the end. So has the enemy. Press A to read yours.",
        lambda view: aim_of(view, view.side),
    ),
    Lesson(
        "funds",
        "You have funds, and b spends them. They never score, but keep some by for the dock.",
        lambda view: view.own_sides and view.side_states[view.side].funds >= FUNDS_WORTH_A_WORD,
    ),
    Lesson(
        "the clock",
        "The enemy scores for every turn that passes, so a lead melts away while you hide.",
        lambda view: (rules := view.chart_rules.contact) and rules.points_a_turn.keys() - {view.side},
    ),
    Lesson(
        "foul",
        "{ship} has been long out of dock, and is foul: -1 in a chase. A yard or a port's dock cleans her.",
        ship=View.is_foul,
    ),
    Lesson(
        "her story",
        "{ship} has been in action. Press 3, then Enter on her, to read her story.",
        ship=lambda view, ship: ship.battles,
    ),
    Lesson(
        "the end",
        "The end is near. The enemy's score is only what you have heard, so leave yourself a margin.",
        lambda view: view.chart_rules.turns - view.turn < LAST_TURNS,
    ),
)


def lessons_in(view: View) -> Iterator[tuple[str, str]]:
    """The name and words of each that is true now. An umpire has none."""
    if not view.is_charted or view.side not in view.side_states or view.phase != "orders":
        return
    ships = [ship for squadron in view.squadrons.values() for ship in squadron]
    for lesson in LESSONS:
        if not lesson.ship:
            yield from [(lesson.name, lesson.text)] if lesson.when(view) else ()
        elif ship := next((ship for ship in ships if lesson.ship(view, ship)), None):
            yield lesson.name, lesson.text.format(ship=view.names[ship.id])


class CampaignGuide:
    """A lesson stays up for the turn in which it came."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._turn, self._text = 0, ""
        self._searched: View | None = None

    def lesson(self, view: View) -> str:
        preferences = self._preferences
        if not preferences.guide or view.phase != "orders":
            return ""
        if view is not self._searched and (view.turn != self._turn or not self._text):
            self._searched = view
            fresh = (lesson for lesson in lessons_in(view) if lesson[0] not in preferences.lessons)
            self._turn, (name, self._text) = view.turn, next(fresh, ("", ""))
            if name:
                preferences.learn(name)
        return self._text

    def switch(self) -> str:
        """Says what it has done."""
        self._text, self._searched = "", None
        self._preferences.switch_guide(on := not self._preferences.guide)
        return "The guide is on, and will explain each thing afresh." if on else "The guide is off: g turns it on."
