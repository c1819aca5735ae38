"""A critical hit, which follows a gunnery 6 that did damage. It is our house rule."""

from dataclasses import replace

from campaign.core.dice import Roll
from campaign.rules.shared.fleet.position import NotesT
from campaign.rules.shared.fleet.working_position import WorkingPosition
from campaign.rules.shared.jutland.card import JutlandCard
from campaign.rules.shared.jutland.marking import Hits

NOTHING, ENGINE_HIT, HELM_JAMMED, GUN_HIT, MAGAZINE = 1, 3, 4, 5, 6


def roll_critical(working: WorkingPosition[NotesT], card: JutlandCard, hits: Hits, is_a_fort: bool) -> int:
    """Returns the die, since a jammed helm is for the battle to remember."""
    dice = working.dice(hits.ship, working.cards[hits.ship].weapons[hits.battery])
    lost = working.now.ships[hits.target].lost
    (face,) = dice.roll(1, "for a critical hit")
    event = replace(working.event("damage", "", hits.target, (Roll("critical", (face,)),)), attacker=hits.ship)
    main = [n for n, part in enumerate(card.parts) if card.systems[n] == "main" and lost[n] < part.size]
    if is_a_fort and face in (ENGINE_HIT, HELM_JAMMED):
        face = NOTHING
    if face == ENGINE_HIT:
        working.hurt(replace(event, text="engine hit"), 1, len(card.parts) - 1)
    elif face == HELM_JAMMED:
        working.record(replace(event, text="helm jammed for her next move"))
    elif face == GUN_HIT and main:
        nearest = max(main, key=lambda part: card.parts[part].place == hits.quarter)
        working.hurt(replace(event, text="gun knocked out"), 1, nearest)
    elif face == MAGAZINE:
        (again,) = dice.roll(1, "for her magazine")
        event = replace(event, rolls=(*event.rolls, Roll("magazine", (again,), need=6)))
        text, boxes = ("magazine blown up", card.flotation) if again == 6 else ("magazine flooded in time", 0)
        working.hurt(replace(event, text=text), boxes)
    else:
        working.record(replace(event, kind="roll", text="no critical damage"))
    return face
