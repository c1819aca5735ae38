"""A critical hit, which follows a gunnery 6 that did damage. It is our house rule."""

from dataclasses import replace
from typing import TYPE_CHECKING

from campaign.core.dice import Roll
from campaign.rules.shared.fleet.working_position import WorkingPosition
from campaign.rules.shared.jutland.card import JutlandCard
from campaign.rules.shared.jutland.marking import Hits

if TYPE_CHECKING:
    from campaign.rules.shared.jutland.battle import Notes

ENGINE_HIT, HELM_JAMMED, GUN_HIT, MAGAZINE = 3, 4, 5, 6


def roll_critical(working: "WorkingPosition[Notes]", hits: Hits) -> None:
    card: JutlandCard = working.battle.cards[hits.target]
    dice, lost = (
        working.dice(hits.ship, working.battle.cards[hits.ship].weapons[hits.battery]),
        working.now.ships[hits.target].lost,
    )
    (face,) = dice.roll(1, "for a critical hit")
    event = replace(working.event("damage", "", hits.target, (Roll("critical", (face,)),)), attacker=hits.ship)
    main = [n for n, part in enumerate(card.parts) if card.systems[n] == "main" and lost[n] < part.size]
    if face == ENGINE_HIT:
        working.hurt(replace(event, text="engine hit"), 1, len(card.parts) - 1)
    elif face == HELM_JAMMED:
        working.change(notes=working.now.notes._replace(jammed=(*working.now.notes.jammed, hits.target)))
        working.record(replace(event, text="helm jammed for her next move"))
    elif face == GUN_HIT and main:
        nearest = max(main, key=lambda part: card.parts[part].place == hits.quarter)
        working.hurt(replace(event, text="gun knocked out"), 1, nearest)
    elif face == MAGAZINE:
        (again,) = dice.roll(1, "for her magazine")
        event = replace(event, rolls=(*event.rolls, Roll("magazine", (again,), need=6)))
        working.hurt(
            replace(event, text="magazine blown up" if again == 6 else "magazine flooded in time"),
            card.flotation * (again == 6),
        )
    else:
        working.record(replace(event, kind="roll", text="no critical damage"))
