"""The set-up, the terms, the cards, and the slip for the result.

It is handed to both sides, so it holds only what each has seen by the time that they fight.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from campaign.core.figures import show_date
from campaign.core.modifiers import IN_BATTLE, describe
from campaign.core.names import listed
from campaign.exchange.documents.blocks import Block, Document, Heading, Mark, PageBreak, Paragraph, ShipCard, Table
from campaign.exchange.documents.boxes import common_steps
from campaign.exchange.documents.life_story import bare_card, notes_on_a_card
from campaign.exchange.documents.table_pack.picture import set_up_picture
from campaign.exchange.documents.table_pack.slip import slip
from campaign.rules.narration.ending import aim_of
from campaign.rules.ruleset import AnyBattle, AnySetup, RuleSet
from campaign.rules.shared.goals import wording
from campaign.rules.table_set_up import TableSetUp
from campaign.theatre.model.records import Engagement
from campaign.theatre.model.standing.wounds import carried
from campaign.theatre.model.view import View

SHIPS_ON_ONE_SHEET = 4
"""With more than these, each side's cards start a sheet of their own."""
SHIPS_WITH_THE_SLIP = 2


def table_pack(view: View, engagement: Engagement, is_begun: bool, notes: Mapping[str, Sequence[str]]) -> Document:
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
    is_large = len(setup.ships) > SHIPS_ON_ONE_SHEET
    for side, force in enumerate(setup.sides):
        cards = [
            _card(view, setup, n, notes.get(ship.id, ())) for n, ship in enumerate(setup.ships) if ship.side == side
        ]
        blocks += [Heading(f"{force.name}: cards"), *cards, PageBreak()] if is_large else cards
    blocks += [PageBreak()] if not is_large and len(setup.ships) > SHIPS_WITH_THE_SLIP else []
    return Document(f"Table pack: {engagement.title}", [*blocks, *slip(view, engagement)])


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
    names = {ship.id: name for ship, name in zip(setup.ships, setup.names, strict=True)}
    rows = [
        (
            force.name,
            listed(setup.full_name(n) for n, ship in enumerate(setup.ships) if ship.side == side),
            *([_sentence(wording(force.goals, names).replace("the board", "the table"))] if force.goals else ()),
        )
        for side, force in enumerate(setup.sides)
    ]
    has_aims = all(force.goals for force in setup.sides)
    yield Table(("Side", "Ships", "To win"), rows) if has_aims else Table(("Side", "Ships"), [row[:2] for row in rows])


def _terms(view: View, battle: AnyBattle, table: TableSetUp) -> Iterator[Block]:
    setup, rules = battle.setup, view.rules
    rows = []
    for side, force in enumerate(setup.sides):
        terms = [f"To win, {aim_of(rules, battle, side)}."]
        terms += [f"Its exit is {table.exits[side]}."] if table.exits[side] else []
        terms += [f"It rolls for the initiative at {force.initiative:+}, all told."] if force.initiative else []
        terms += ["It has the initiative in turn 1."] if force.first_initiative else []
        terms += ["It aims high, at rigging and funnel."] if force.aims_high else []
        rows.append((force.name, " ".join(terms)))
    rows = [("Each side", rows[0][1])] if rows[0][1] == rows[1][1] else rows
    sooner = "a side has no ship left in it" + (", or has won for certain" if any(f.goals for f in setup.sides) else "")
    rows.append(("The end", f"{_sentence(table.ending)} Sooner if {sooner}."))
    rows += table.conditions
    if battle.remark and not any(words in battle.remark for _, words in table.conditions):
        rows.append(("Also", battle.remark.strip()))
    edition = f" The {setup.edition} edition." if len(rules.editions) > 1 else ""
    rows.append(("Rules", _sentence(f"{rules.credit}, with house rules") + edition))
    options = [_sentence(f"{name}: {rules.options[name]}") for name in setup.options if name in rules.options]
    rows += [("Options", " ".join(options))] if options else []
    yield Heading("The terms")
    yield Table(("About", "Terms"), rows)


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].removesuffix('.')}."


def _card(view: View, setup: AnySetup, index: int, notes: Sequence[str]) -> ShipCard:
    combatant = setup.ships[index]
    ship, rules = replace(view.ships[combatant.id], card=combatant.card, damage=combatant.damage), view.rules
    sound = rules.particulars(ship.card, {})
    worse = [words for words in rules.particulars(ship.card, ship.damage) if words not in sound]
    carries = [f"As she is: {', '.join(worse)}."] if worse else []
    for one in carried(view, ship) if view.wound_rules else ():
        if one.state == "scar" and one.harm.part in combatant.scars:
            carries.append(f"Her {one.harm.word} is patched, and may give way.")
        elif one.state == "open" and not one.harm.wound.on_the_card:
            effects = {effect: value for effect, value in one.harm.wound.effects.items() if effect in IN_BATTLE}
            felt = "; ".join(filter(None, [one.harm.wound.felt, describe(effects)]))
            carries.append(_sentence(f"{one.name}: {felt or 'no effect in battle'}"))
    wounds = {wound.word for wound in (view.wound_rules.wounds if view.wound_rules else ())}
    # What adds to the initiative is counted in her side's terms.
    heeded = set(rules.battle_effects if isinstance(rules, RuleSet) else ()) - {"initiative"}
    traits = (one for one in combatant.modifiers if one.effect in heeded and one.name not in wounds)
    carries += [_sentence(f"{one.name}: {describe({one.effect: one.value})}") for one in traits]
    about = " · ".join(filter(None, [view.side_name(ship.side), ship.captain]))
    return bare_card(view, ship)._replace(
        name=_numbered(setup, index), about=about, carries=[*carries, *notes_on_a_card(notes)], steps=common_steps(view)
    )
