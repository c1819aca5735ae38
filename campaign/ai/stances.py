"""What an admiral does when the enemy is in sight."""

from collections.abc import Sequence
from random import Random

from campaign.ai.beliefs import as_likely_now, strength
from campaign.ai.skill import skill_of
from campaign.theatre.model.standing.influences import in_company
from campaign.theatre.model.standing.score import at_stake
from campaign.theatre.model.turn_state import Stance
from campaign.theatre.model.view import Encounter, Known, View
from campaign.theatre.turn.meetings import chase
from campaign.theatre.turn.meetings.contacts import stances_open

ODDS_TO_FIGHT = 0.85
"""The least share of the enemy's strength at which to fight, when a ship is worth the same to both sides."""
HOPELESS = 0.4
"""The share below which he does not fight for any prize."""
RASHNESS = 0.4
"""What a careless admiral takes the enemy's strength to be, as a share of it."""
WORTH_A_GUN = 3
"""The points that throwing a gun overboard must be expected to save."""
NEARLY_BEATEN = 3
"""The hull above her critical point at which it is better to finish a runner than to lame her."""


def stance(view: View, encounter: Encounter, level: str, rng: Random) -> Stance:
    """The more that losing a ship would cost, against what sinking one would earn, the better the odds it wants."""
    allowed = stances_open(view, encounter)
    if level in ("random", "idle"):
        return allowed[0] if level == "idle" else rng.choice(allowed)
    if encounter.mission is not None:
        return "fight"
    ours, theirs = (list(filter(None, map(view.known, ids))) for ids in (encounter.ours, encounter.theirs))
    theirs = as_likely_now(view, theirs)
    earns, costs = view.chart_rules.scores[encounter.side].warship, at_stake(view, encounter.side)
    wanted = strength(view, theirs) * max(HOPELESS, ODDS_TO_FIGHT * (costs + 1) / (earns + 1))
    if skill_of(view, level).slips_up(rng):
        allowed, wanted = [plain for plain in allowed if plain in ("fight", "run")], wanted * RASHNESS
    if encounter.must_fight or ("fight" in allowed and 0 < strength(view, ours) >= wanted):
        return "aim high" if "aim high" in allowed and _is_worth_laming(view, theirs) else "fight"
    return "lighten" if "lighten" in allowed and _saved(view, encounter, ours, theirs) * costs >= WORTH_A_GUN else "run"


def _is_worth_laming(view: View, ships: Sequence[Known]) -> bool:
    """One volley will not beat a sound ship, but it can see that she does not get away next time."""
    is_lame = any(value < 0 for value in in_company(view, ships, "chase").values())
    return not is_lame and all(view.hull(s) - view.rules.critical_point(s.card) > NEARLY_BEATEN for s in ships)


def _saved(view: View, encounter: Encounter, ours: Sequence[Known], theirs: Sequence[Known]) -> float:
    """How much less likely a gun overboard makes it that she is caught and beaten."""
    chaser, late = chase.chasing_speed(view, theirs), encounter.left_by == encounter.side
    laden, light = (chase.odds(view, chase.running_speed(view, ours, late, it), chaser) for it in (False, True))
    their_share = strength(view, theirs) / max(1.0, strength(view, theirs) + strength(view, ours))
    return (laden["caught"] - light["caught"]) * their_share
