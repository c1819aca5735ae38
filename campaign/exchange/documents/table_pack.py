"""A waiting battle, printed for a real table: the set-up, the terms, the cards, and a slip for the result.

It is handed to both sides, so it holds only what each has seen by the time that they fight.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaign.core.errors import CampaignError
from campaign.core.figures import show_date
from campaign.core.modifiers import describe
from campaign.core.names import listed
from campaign.exchange.documents.blocks import (
    Blank,
    Block,
    Document,
    Heading,
    Mark,
    PageBreak,
    Paragraph,
    ShipCard,
    Table,
    Verbatim,
)
from campaign.exchange.documents.figures.set_up import set_up_picture
from campaign.exchange.documents.life_story import bare_card
from campaign.rules.narration.ending import aim_of
from campaign.rules.ruleset import AnyBattle, AnySetup, RuleSet
from campaign.rules.table_set_up import TableSetUp
from campaign.theatre.battles.result_text import read_result
from campaign.theatre.model.records import Engagement
from campaign.theatre.model.view import View
from campaign.theatre.model.wounds import carried

SHIPS_ON_ONE_SHEET = 4
"""With more than these, each side's cards start a sheet of their own."""


def table_pack(view: View, engagement: Engagement, is_begun: bool) -> Document:
    """The view must hold every ship that is in it. `is_begun` says that some of it has been fought on screen."""
    setup, rules = engagement.setup, view.rules
    blocks: list[Block] = [
        Paragraph(f"{engagement.place}, {show_date(engagement.date)}. {engagement.briefing}".strip())
    ]
    if is_begun:
        blocks.append(
            Paragraph("This is the battle from its start. A typed result replaces what was fought on screen.")
        )
    battle = rules.begin(setup) if isinstance(rules, RuleSet) else None
    if battle and (table := battle.on_the_table()):
        blocks += [*_set_up(setup, table), *_terms(view, battle, table), PageBreak()]
    else:
        blocks += _order_of_battle(setup)
    for side, force in enumerate(setup.sides):
        cards = [_card(view, setup, index) for index, ship in enumerate(setup.ships) if ship.side == side]
        is_large = len(setup.ships) > SHIPS_ON_ONE_SHEET
        blocks += [Heading(f"{force.name}: cards"), *cards, PageBreak()] if is_large else cards
    return Document(f"Table pack: {engagement.title}", [*blocks, *_slip(view, engagement)])


def _numbered(setup: AnySetup, index: int) -> str:
    return f"{index + 1}. {setup.full_name(index)}"


def _set_up(setup: AnySetup, table: TableSetUp) -> Iterator[Block]:
    marks = [Mark(str(n + 1), setup.full_name(n), ship.side) for n, ship in enumerate(setup.ships)]
    yield Heading("The set-up")
    key = f" The ships of {setup.sides[0].name} are solid, and those of {setup.sides[1].name} hollow."
    yield Paragraph(table.ground + ("" if table.drawing.sea == "squares" else key))
    yield set_up_picture(table.drawing, marks)
    used = [column for column in range(len(table.headings)) if any(start[column] for start in table.starts)]
    rows = [
        (_numbered(setup, n), setup.sides[ship.side].name, *(table.starts[n][column] for column in used))
        for n, ship in enumerate(setup.ships)
    ]
    yield Table(("Ship", "Side", *(table.headings[column] for column in used)), rows)


def _order_of_battle(setup: AnySetup) -> Iterator[Block]:
    yield Paragraph("Lay out the table, and judge who has won, by your own rules.")
    rows = [
        (force.name, listed(setup.full_name(n) for n, ship in enumerate(setup.ships) if ship.side == side))
        for side, force in enumerate(setup.sides)
    ]
    yield Table(("Side", "Ships"), rows)


def _terms(view: View, battle: AnyBattle, table: TableSetUp) -> Iterator[Block]:
    setup, rules = battle.setup, view.rules
    rows = []
    for side, force in enumerate(setup.sides):
        terms = [f"To win, {aim_of(rules, battle, side)}."]
        terms += [f"Its exit is {table.exits[side]}."] if table.exits[side] else []
        terms += [f"It adds {force.initiative:+} to the initiative."] if force.initiative else []
        terms += ["It has the initiative in turn 1."] if force.first_initiative else []
        terms += ["It aims high, at rigging and funnel."] if force.aims_high else []
        rows.append((force.name, " ".join(terms)))
    rows = [("Each side", rows[0][1])] if rows[0][1] == rows[1][1] else rows
    sooner = "a side has no ship left in it" + (", or has won for certain" if any(f.goals for f in setup.sides) else "")
    rows.append(("The end", f"{_sentence(table.ending)} Sooner if {sooner}."))
    rows += [*table.conditions, *([("Also", battle.remark.strip())] if battle.remark else ())]
    edition = f" The {setup.edition} edition." if len(rules.editions) > 1 else ""
    rows.append(("Rules", _sentence(f"{rules.credit}, with house rules") + edition))
    options = [_sentence(f"{name}: {rules.options[name]}") for name in setup.options if name in rules.options]
    rows += [("Options", " ".join(options))] if options else []
    yield Heading("The terms")
    yield Table(("About", "Terms"), rows)


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].removesuffix('.')}."


def _card(view: View, setup: AnySetup, index: int) -> ShipCard:
    combatant = setup.ships[index]
    ship, rules = replace(view.ships[combatant.id], card=combatant.card, damage=combatant.damage), view.rules
    sound = rules.particulars(ship.card, {})
    worse = [words for words in rules.particulars(ship.card, ship.damage) if words not in sound]
    carries = [f"As she is: {', '.join(worse)}."] if worse else []
    for wound in carried(view, ship) if view.wound_rules else ():
        if wound.state == "open":
            carries.append(_sentence(": ".join(filter(None, [wound.name, wound.harm.wound.cost_in(charted=False)]))))
        elif wound.harm.part in combatant.scars:
            carries.append(f"Her {wound.harm.word} is patched, and may give way.")
    wounds = {wound.word for wound in (view.wound_rules.wounds if view.wound_rules else ())}
    traits = (one for one in combatant.modifiers if one.name not in wounds)
    carries += [_sentence(f"{one.name}: {describe({one.effect: one.value})}") for one in traits]
    about = " · ".join(filter(None, [setup.sides[combatant.side].name, ship.captain]))
    return bare_card(view, ship)._replace(name=_numbered(setup, index), about=about, carries=carries)


def _as_typed(view: View, setup: AnySetup, index: int) -> str:
    """The shortest name by which the result box knows her."""
    ship = setup.ships[index]
    for name in (setup.names[index], ship.name):
        try:
            result = read_result(f"{name} =1", view)
        except CampaignError:
            continue
        if [one.ship for one in result.ships] == [ship.id] and not (result.note or result.place):
            return name
    return f"#{ship.id}"


def _slip(view: View, engagement: Engagement) -> Iterator[Block]:
    setup, rules = engagement.setup, view.rules
    names = [_as_typed(view, setup, index) for index in range(len(setup.ships))]
    yield Heading(f"The result of {engagement.title}")
    wounds = [wound.word for wound in (view.wound_rules.wounds if view.wound_rules else ()) if not wound.on_the_card]
    fresh = f" any fresh wound ({listed(wounds, 'or')})," if wounds else ""
    yield Paragraph(
        f"In each box, write the hull that she has left. On her line go her other losses,{fresh} sunk, struck or left, "
        "and by whom she was hit. Then press t in the program, and type the lines with a comma between them:"
    )
    yield Verbatim([_example(view, setup, names)])
    for index, (name, ship) in enumerate(zip(names, setup.ships, strict=True)):
        has = [f"{part.name} {part.size - ship.damage.get(part.name, 0)}" for part in rules.parts(ship.card)]
        yield Blank(f"{name} =", hint=f"No. {index + 1} began with {', '.join(has)}", has_a_box=True)
    sides = listed((side.name for side in setup.sides), "or")
    yield Blank("", "wins", f"{sides}. For a draw, write only: draw")
    yield Blank("note", hint="Anything worth remembering. It goes last.")


def _other_part(view: View, setup: AnySetup, index: int) -> str:
    ship = setup.ships[index]
    parts = view.rules.parts(ship.card)[1:]
    return next((f"{part.name} -1" for part in parts if part.size > ship.damage.get(part.name, 0)), "")


def _example(view: View, setup: AnySetup, names: Sequence[str]) -> str:
    first, enemy = (next(n for n, ship in enumerate(setup.ships) if ship.side == side) for side in (0, 1))
    hull = max(1, view.rules.hull(setup.ships[first].card, setup.ships[first].damage) - 1)
    hurt = " ".join(filter(None, [f"{names[first]} ={hull}", _other_part(view, setup, first), f"by {names[enemy]}"]))
    return f"{hurt}, {names[enemy]} =0 sunk, {setup.sides[0].name} wins"
