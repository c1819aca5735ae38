"""An event card, told afterwards."""

import re

from campaign.theatre.model.definition.deck import filled
from campaign.theatre.model.events import CardEvent, Names
from campaign.theatre.views.career.words.phrases import the_side

_AS_SUBJECT = re.compile(r"(?:^|(?<=[.!?] ))\{ship\}('s)?")


def incident(event: CardEvent, names: Names, side: str, as_her_own: bool = False) -> str:
    """In her own story a ship is "she". A card with no story is told by its title and the choice that was made."""
    card = names.card(event.card)
    choice = card.choices[event.choice]
    if choice.then.story:
        ending = (choice.win if event.won else choice.lose).story if event.need else ""
        told = " ".join(filter(None, [card.story or f"{card.title}.", choice.then.story, ending]))
    else:
        luck = (" It came off." if event.won else " It went badly.") if event.need else ""
        opening = card.story or f'{"{ship}" if event.cast.ship else "{side}"} had "{card.title}" to deal with.'
        told = f'{opening} The answer was "{choice.label}".{luck}'
    if as_her_own:
        told = _AS_SUBJECT.sub(lambda blank: "Her" if blank[1] else "She", told).replace("{ship}'s", "her")
    name = the_side(names.side(side))
    told = re.sub(r"(?:^|(?<=[.!?] ))\{side\}", lambda _: name[:1].upper() + name[1:], told)
    return event.cast.fill(filled(told, {"side": name}), names)
