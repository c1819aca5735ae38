"""What the guided duel says, as each thing comes up."""

from campaign.rules.games.ironclad.model.board import ZONES
from campaign.rules.games.ironclad.model.position import Position
from campaign.rules.games.ironclad.model.scene import Scene

LESSONS = {
    "begin": "You are the blue capital letter. Each turn the guns fire, and then the ships move. Press Enter to begin.",
    "initiative": "You won the initiative, so you choose who moves first. Send them: then you see where they lie "
    "before you steer.",
    "come on": "Come onto the board. ← and → turn her. Green squares are under her guns, and 3d means 3 dice. "
    "Her broadside is her best.",
    "fire": "Each die hits on the number under Hit, and each hit then rolls for damage. They fire back at the same "
    "moment. Press Enter, and watch the dice below.",
    "steer": "Steer for next turn's shot: ↑ is ahead, ← and → turn, ↓ takes a step back. Try it, and see the odds "
    "change. s suggests a move.",
    "hull": "In her gauge, × is hull just lost, and the bar | is her critical point. Crit in the odds is the chance "
    "of bringing a ship down to it.",
    "they are critical": "She is at her critical point: she cannot fire, must run for her exit, and may surrender "
    "each time that she is hit. Keep your guns on her.",
    "we are critical": "You are at your critical point: you cannot fire, and must run for your exit. The way out is "
    "preselected. u takes back a move, but not the dice.",
    "guns": "Reaching the critical point costs one roll of harm, and this one takes two gun dice. Choose which. They "
    "stay lost until she is repaired.",
}


def lesson(scene: Scene, position: Position) -> str:
    if position.phase != "move":
        return LESSONS.get(position.phase, "")
    ships, index = position.ships, position.waiting[0]
    if scene.is_critical(ships, index):
        return LESSONS["we are critical"]
    if any(scene.is_critical(ships, enemy) for enemy in scene.enemies[index]):
        return LESSONS["they are critical"]
    if ships[index].place in ZONES:
        return LESSONS["come on"]
    hurt = any(ship.hull < card.hull for ship, card in zip(ships, scene.cards, strict=True))
    return LESSONS["hull" if hurt and position.turn > 2 else "steer"]
