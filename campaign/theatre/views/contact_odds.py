"""What can be done in a contact, and the odds of each choice, for the screen and for a dispatch."""

from campaign.core.names import counted, listed
from campaign.theatre.model.standing.score import points_for_losing
from campaign.theatre.model.turn_state import RUNNING, Stance
from campaign.theatre.model.view import Encounter, View
from campaign.theatre.turn.meetings import chase
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from campaign.theatre.views.missions import opponents


def is_pursuing(met: Encounter) -> bool:
    return met.left_by not in ("", met.side)


def stance_name(met: Encounter, stance: Stance) -> str:
    if met.mission is not None:
        return "join in" if stance == "fight" else "stand off"
    names = {"fight": "chase", "run": "let go"} if is_pursuing(met) else {}
    return names.get(stance, "gun overboard" if stance == "lighten" else stance)


class ContactOdds:
    def __init__(self, view: View, met: Encounter) -> None:
        self._view, self._met = view, met
        self.ours, self.theirs = (list(filter(None, map(view.known, ids))) for ids in (met.ours, met.theirs))

    @property
    def news(self) -> str:
        met = self._met
        if met.mission is not None:
            return "gunfire"
        return {"": "enemy in sight", met.side: "still to get clear"}.get(met.left_by, "the enemy is making off")

    @property
    def stakes(self) -> str:
        """What the dearest ship of each side is worth to the other."""
        view, scores = self._view, self._view.chart_rules.scores[self._met.side]
        dearest = max(self.ours, key=lambda ship: points_for_losing(view, [ship]), default=None)
        if not dearest or not (cost := points_for_losing(view, [dearest])):
            return ""
        is_one_of_several = sum(points_for_losing(view, [ship]) == cost for ship in self.ours) > 1
        ship = "a ship" if is_one_of_several else view.names[dearest.id]
        loss = f"Losing {ship} gives the enemy {counted(cost, 'point')}"
        has_a_warship = any(ship.role == "warship" and ship.side == ship.first_side for ship in self.theirs)
        return f"{loss}; his warship is worth {scores.warship}." if has_a_warship and scores.warship else f"{loss}."

    def speeds(self, stance: Stance) -> tuple[chase.Speed, chase.Speed] | None:
        """The runner's and the chaser's, if this choice can lead to a chase."""
        view, met = self._view, self._met
        if met.mission is not None:
            return None
        if stance in RUNNING:
            runner = chase.running_speed(view, self.ours, met.left_by == met.side, stance == "lighten")
            return None if met.at_anchor or is_pursuing(met) else (runner, chase.chasing_speed(view, self.theirs))
        runner = chase.running_speed(view, self.theirs, is_pursuing(met))
        return None if met.harbour and not met.at_anchor else (runner, chase.chasing_speed(view, self.ours))

    def who_runs(self, stance: Stance) -> str:
        return "you run" if stance in RUNNING else "they run" if self._met.left_by else "if they run"

    def meaning(self, stance: Stance) -> str:
        view, met = self._view, self._met
        if met.mission is not None:
            return self._about_the_mission(met.mission, stance)
        if stance == "lighten":
            guns = chase.guns_to_throw(view, self.ours)
            lost = listed(f"{view.names[ship]} loses a {battery} gun die" for ship, battery in guns.items())
            return f"Run, and lighten ship first: {lost}, until she is given another."
        bound = "You sought this battle, and cannot run. " if met.must_fight else ""
        if stance == "aim high":
            aim = "In a running fight, fire at rigging and funnel: 1 less to her hull, but any damage lames her."
            return bound + aim if bound else f"{aim} Best against a sound ship, which one volley will not beat."
        if stance == "fight" and met.left_by:
            return "Give chase for 1 coal, and fire at her hull."
        if stance == "fight" and met.must_fight:
            return f"{bound}Chase for 1 coal if they run. {self._on_leaving()}"
        if stance == "fight":
            return f"Fight if they will, and chase for 1 coal if they run. {self._on_leaving()}"
        if met.at_anchor or is_pursuing(met):
            return "At anchor you cannot slip away." if met.at_anchor else "Keep the field, and your coal."
        brush = " A running fight is a volley or two, side by side." if view.chart_rules.contact else ""
        return f"Run, for 1 coal.{brush} Caught, you must break out past them."

    def _on_leaving(self) -> str:
        view, rules = self._view, self._view.chart_rules.contact
        if not rules or self._met.harbour:
            return ""
        late = chase.running_speed(view, self.ours, late=True)
        clear = chase.odds(view, late, chase.chasing_speed(view, self.theirs))["clear"]
        return f"To leave the battle unbeaten is to run late, at -{rules.leaving}: {clear:.0%} to get clear."

    def _about_the_mission(self, number: int, stance: Stance) -> str:
        view, card = self._view, self._view.chart_rules.missions[number]
        stake = f"His mission, for {counted(card.reward, 'point')}: {MISSION_KINDS[card.kind].terms(view, card)}"
        friends = listed(opponents(view, card))
        if stance == "fight":
            return f"{stake} Fight to stop him{f', beside {friends}' if friends else ''}."
        return f"{stake} Keep out of it, and stay on patrol. {f'It is left to {friends}.' if friends else ''}"
