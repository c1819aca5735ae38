"""Text with many cards in it, as a blog or a letter has them: with titles, bullets and wrapped lines."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import dropwhile

from campaign.core.errors import CampaignError, Malformed
from campaign.core.names import LONGEST_NAME, short_name
from campaign.exchange.importing.cells import Line, Sheet, as_typed
from campaign.exchange.importing.headings import CAPTAIN, FLEET, NAME, SIDE
from campaign.exchange.importing.rows import A_FLEET, is_a_fleet, without_shouting
from campaign.rules.cards.card_text import BULLET, CardText
from campaign.rules.cards.columns import LONGEST_CARD
from campaign.rules.ruleset import Rules

_DASH = re.compile(r"(\s-|[–—:(]|\s-\s)\s*$")


@dataclass
class _Item:
    line: int
    text: str
    is_card: bool


def _items(text: str, reader: CardText, is_known_ship: Callable[[str], bool]) -> list[_Item]:
    """Cards, each on one line, and the titles between them."""
    lines = [(number, as_typed(line)) for number, line in enumerate(text.splitlines(), 1)]
    lines = [(number, line) for number, line in lines if re.search(r"\w", line)]
    items: list[_Item] = []
    last_line = 0
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=False):
        bulleted, words = bool(BULLET.match(line)), reader.tidied(line)
        lead, keys = reader.outline(words)
        card = items[-1] if items and items[-1].is_card else None
        next_lead, next_keys = reader.outline(reader.tidied(following))
        if card and not lead and "name" not in keys:
            card.text += f", {words}" if bulleted or card.text[-1].isalnum() else f" {words}"
        elif card and not bulleted and number == last_line + 1 and _carries_on(card.text, lead, keys, reader):
            card.text += f" {words}"
        else:
            figures_follow = next_keys and not next_lead and "name" not in next_keys
            is_ship = (
                short_name(words) != words
                or is_known_ship(words)
                or (bulleted and not words.endswith(":") and not _heads(following, line))
            )
            items.append(_Item(number, words, bool(keys or figures_follow or (is_ship and len(words) <= LONGEST_NAME))))
        last_line = number
        if len(items[-1].text) > 2 * LONGEST_CARD and items[-1].is_card:
            raise Malformed(f"The card at line {items[-1].line} has more than {LONGEST_CARD} characters.")
    return items


def _heads(following: str, line: str) -> bool:
    """A numbered line over bulleted ones is their title."""
    return line[0].isdigit() and bool(BULLET.match(following)) and not following[0].isdigit()


def _carries_on(card: str, lead: str, keys: list[str], reader: CardText) -> bool:
    """Whether a line that does not begin with a label is more of the card above."""
    has = reader.outline(card)[1]
    if not has or "name" in keys or short_name(lead) != lead or set(keys) & set(has):
        return False
    if (keys and _DASH.search(lead) and not lead.rstrip().endswith(":")) or A_FLEET.fullmatch(lead.strip(" :")):
        return False
    unfinished = card[-1] in ",;:(/&" or card.count("(") > card.count(")")
    splits_a_label = len(reader.outline(f"{card} {lead}0")[1]) > len(has)
    is_more = not lead[0].isupper() or bool(re.search("[0-9]/[0-9]", lead)) or reader.has_trait(lead)
    return unfinished or splits_a_label or is_more


def read_cards(
    text: str, rules: Rules, side_is_given: bool = False, is_known_ship: Callable[[str], bool] = lambda name: False
) -> tuple[Sheet, list[tuple[int, str]]]:
    """A sheet with a row for each, which is empty if there are none, and the other lines that follow the first."""
    columns = (SIDE, FLEET, NAME, CAPTAIN, *rules.columns)
    reader = CardText(rules.columns, (SIDE, FLEET, NAME, CAPTAIN))
    if not any(reader.outline(reader.tidied(line))[1] for line in text.splitlines()[:1000]):
        return [], []
    items = list(
        dropwhile(lambda item: not (item.is_card or _is_title(item.text)), _items(text, reader, is_known_ship))
    )
    titles, unread = [item for item in items if not item.is_card and _is_title(item.text)], []
    rows: list[tuple[int, dict[str, str]]] = []
    side = fleet = ""
    for item, following in zip(items, [*items[1:], None], strict=False):
        if item.is_card:
            try:
                name, cells = reader.read(item.text)
            except CampaignError as error:
                raise Malformed(f"line {item.line}: {error.cause}", "Begin each card on a line of its own.") from None
            rows.append((item.line, {"side": side, "fleet": fleet, "name": name, **cells}))
            continue
        if not _is_title(item.text):
            if rows:
                unread.append((item.line, item.text))
                # It may be announcing another side, so the cards below must not be taken for the last one's.
                side = fleet = ""
            continue
        title = without_shouting(item.text.strip(" :"))
        if is_a_fleet(title, has_a_side=False):
            fleet = title
        elif following and (
            following.is_card
            or not _is_title(following.text)
            or is_a_fleet(following.text.strip(" :"), has_a_side=False)
        ):
            is_the_pages = side_is_given and titles == [item] and not item.text.endswith(":")
            side, fleet = "" if is_the_pages else title, ""
    used = [column for column in columns if column is NAME or any(cells.get(column.key) for _, cells in rows)]
    headings = Line(0, [column.title for column in used])
    return [headings, *(Line(number, [cells.get(column.key, "") for column in used]) for number, cells in rows)], unread


def _is_title(text: str) -> bool:
    """Anything else is a sentence of the writer's."""
    return len(text.split()) <= 5 and text[-1] not in ".,!?" and not re.search(r"(:| [-–—]) \S", text)


def holds_a_list(text: str, rules: Rules) -> bool:
    """More than one card, or one under a title."""
    try:
        sheet, _ = read_cards(text, rules)
    except CampaignError:
        return True
    return len(sheet) > 2 or (bool(sheet) and sheet[1].number > 1 and bool(text.splitlines()[0].strip()))
