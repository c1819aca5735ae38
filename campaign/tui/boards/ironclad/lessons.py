"""What the guided duel says of each kind of decision. What happens in a battle is for the guide to answer."""

from campaign.rules.games.ironclad.commander.outlook import threats
from campaign.rules.games.ironclad.model.board import ZONES
from campaign.rules.games.ironclad.model.position import Position
from campaign.rules.games.ironclad.model.scene import Scene

LESSONS = {
    "begin": "You command the blue ship. Each turn the guns fire, and then the ships move. Press Enter to begin.",
    "initiative": "You won the initiative, so you choose who moves first. Send them, and you will see where they lie.",
    "come on": "Come onto the board: ← and → turn her. The pips in a square are the dice that she could fire there.",
    "fire": "Each die rolls to hit, and each hit for damage. They fire back at the same moment. Press Enter.",
    "free shot": "Each die rolls to hit, and each hit for damage. No gun of theirs bears, so this shot is free.",
    "steer": "Steer for next turn's shot: ↑ is ahead, ← and → turn, ↓ takes a step back. Watch the odds change.",
    "we are critical": "You must run for your exit: the way is preselected. u takes back a move, but not the dice.",
    "guns": "Going critical costs one roll of harm, and this one takes two gun dice. Choose which.",
}


def lesson(scene: Scene, position: Position) -> str:
    ships = position.ships
    if position.phase == "fire":
        answered = any(threats(scene, ships, index) for index in scene.fleets[position.side])
        return LESSONS["fire" if answered else "free shot"]
    if position.phase != "move":
        return LESSONS.get(position.phase, "")
    if scene.is_critical(ships, position.waiting[0]):
        return LESSONS["we are critical"]
    return LESSONS["come on" if ships[position.waiting[0]].place in ZONES else "steer"]
