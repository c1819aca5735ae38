"""The slip for the result. Filled in and typed as it stands, it is what the result box reads."""

from collections.abc import Iterator, Sequence

from campaign.core.errors import CampaignError
from campaign.core.names import listed
from campaign.exchange.documents.blocks import Blank, Block, Heading, Paragraph, Verbatim
from campaign.rules.ruleset import AnySetup
from campaign.theatre.battles.result_text import read_result
from campaign.theatre.model.records import Engagement
from campaign.theatre.model.view import View


def slip(view: View, engagement: Engagement) -> Iterator[Block]:
    setup, rules = engagement.setup, view.rules
    names = [_as_typed(view, setup, index) for index in range(len(setup.ships))]
    wounds = [wound.word for wound in (view.wound_rules.wounds if view.wound_rules else ()) if not wound.on_the_card]
    fresh = f" any fresh wound ({listed(wounds, 'or')})," if wounds else ""
    hull = rules.parts(setup.ships[0].card)[0]
    states = (
        f" ({', '.join(f'{left} is {word}' for word, left in rules.hull_words.items())})" if rules.hull_words else ""
    )
    yield Heading(f"The result of {engagement.title}")
    yield Paragraph(
        f"In each box, write the {(hull.label or hull.name).lower()} that she has left{states}. On her line go her "
        f"other losses,{fresh} sunk, struck or left, and by whom she was hit. Then press t in the program, and "
        "type the lines with a comma between them:"
    )
    yield Verbatim([_example(view, setup, names)])
    for index, (name, ship) in enumerate(zip(names, setup.ships, strict=True)):
        has = [f"{part.word} {part.reading(ship.damage.get(part.name, 0))}" for part in rules.parts(ship.card)]
        yield Blank(f"{name} =", hint=f"No. {index + 1} began with {', '.join(has)}", has_a_box=True)
    yield Blank("", "wins", f"{listed((side.name for side in setup.sides), 'or')}. For a draw, write only: draw")
    yield Blank("note", hint="Anything worth remembering. It goes last.")


def _is_read(view: View, text: str, ship: str) -> bool:
    """As being about that ship, and about nothing else."""
    try:
        result = read_result(text, view)
    except CampaignError:
        return False
    return [one.ship for one in result.ships] == [ship] and not (result.note or result.place)


def _as_typed(view: View, setup: AnySetup, index: int) -> str:
    """The shortest name by which the result box knows her."""
    ship = setup.ships[index]
    return next(
        (name for name in (setup.names[index], ship.name) if _is_read(view, f"{name} =1", ship.id)), f"#{ship.id}"
    )


def _example(view: View, setup: AnySetup, names: Sequence[str]) -> str:
    first, enemy = (next(n for n, ship in enumerate(setup.ships) if ship.side == side) for side in (0, 1))
    ship = setup.ships[first]
    hurt = f"{names[first]} ={max(1, view.rules.hull(ship.card, ship.damage) - 1)}"
    whole = (part for part in view.rules.parts(ship.card)[1:] if part.size > ship.damage.get(part.name, 0))
    longer = (f"{hurt} {part.word} {part.shown(-1):+d}" for part in whole)
    hurt = next((text for text in longer if _is_read(view, text, ship.id)), hurt)
    return f"{hurt} by {names[enemy]}, {names[enemy]} =0 sunk, {setup.sides[0].name} wins"
