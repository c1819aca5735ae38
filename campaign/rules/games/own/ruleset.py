"""Cards whose columns the campaign sets for itself."""

from collections.abc import Mapping
from datetime import date
from functools import cache, lru_cache, partial

from campaign.core.errors import Malformed
from campaign.core.ledger import HULL, Damage, Nature, Part
from campaign.core.names import clean_text, plain
from campaign.rules.card_schema import CardSchema, ShipKind
from campaign.rules.cards.columns import LONGEST_CARD, CardReader, Column
from campaign.rules.cards.template import LARGEST_TRACK, CardTemplate, ClubColumn
from campaign.rules.games.own import looks
from campaign.rules.games.own.card import Card, read_track

WHICH_HULL = "hull is"
"""The cell of a written card that names her hull's column. No column's key has a space in it."""
OLD_HULL = "old hull"
"""The name of a part whose column has the key `hull`, while another column is the hull."""
CARDS_REMEMBERED = 8192
HINTS = {
    "track": "A whole number. Blank if she has none.",
    "count": "It always counts up from 0.",
    "fact": "Any text.",
}


class OwnRules(CardSchema[Card]):
    name = "own"
    title = "Your own rules"
    credit = "chosen by the players"
    help_pages = ("own-rules",)
    notebook = "own-rules"
    period = date(1940, 1, 1)
    critical_word = "crippled"
    batteries_title = "Tracks"
    card_type = Card
    template: CardTemplate

    def __init__(self, template: CardTemplate) -> None:
        self.template = template
        self.columns = self.import_columns = tuple(map(self._column, template.live))
        self._parts = lru_cache(CARDS_REMEMBERED)(self._make_parts)
        self._places = {track.key: place for place, track in enumerate(template.tracks)}
        self._part = cache(self._make_part)
        self._part_for = lru_cache(CARDS_REMEMBERED)(self._read_part)

    def _column(self, column: ClubColumn) -> Column:
        hint = "She sinks when it is gone." if column.key == self.template.hull else HINTS[column.kind]
        return Column(column.key, column.title, hint, (plain(column.title),), optional=True)

    def with_template(self, template: CardTemplate | None) -> "OwnRules":
        return _rules_for(template or CardTemplate())

    def read_card(self, cells: Mapping[str, str]) -> Card:
        reader, hull, read = CardReader(cells), self.template.hull, {}
        for column in self.template.columns:
            is_a_size = column.kind == "track" and not column.dropped
            read[column.key] = reader.read(
                column.key,
                partial(read_track, title=column.title, lowest=int(column.key == hull))
                if is_a_size
                else partial(clean_text, what=column.title, longest=LONGEST_CARD),
                "",
            )
        if not read.get(hull) and hull not in reader.problems:
            title = self.template.by_key[hull].title if hull else "hull"
            reader.problems[hull] = Malformed(f"Her {title} is not given.", "Every ship needs one.")
        reader.finish()
        return Card({key: text for key, text in read.items() if text}, hull)

    def up_to_date(self, card: Card) -> Card:
        return card if card.hull == self.template.hull else self.read_card(card.cells)

    def recall_card(self, cells: Mapping[str, str]) -> Card:
        kept = {key: text for key, text in cells.items() if text and key != WHICH_HULL}
        return Card(kept, cells.get(WHICH_HULL, self.template.hull))

    def write_card(self, card: Card) -> dict[str, str]:
        return {**dict.fromkeys(self.template.by_key, ""), **card.cells, WHICH_HULL: card.hull}

    def parts(self, card: Card) -> tuple[Part, ...]:
        return self._parts(card)

    # A roster asks these four of thousands of cards at a key, so they make none of her other parts.

    def hull(self, card: Card, damage: Damage | None = None) -> int:
        return (card.figure(card.hull) or 1) - (damage or {}).get(HULL, 0)

    def text_in(self, card: Card, column: str) -> str:
        return card.cells.get(column, "")

    def part_in(self, card: Card, column: str) -> Part | None:
        return self._part_for(column, card.cells.get(column, ""), column == card.hull)

    def parts_hurt(self, card: Card, damage: Damage) -> list[Part]:
        if damage.keys() == {HULL}:
            return [self._part(card.hull, self.hull(card), True)]
        columns = {card.hull if name == HULL else HULL if name == OLD_HULL else name for name in damage}
        hurt = (
            self.part_in(card, column) for column in sorted(columns & self._places.keys(), key=self._places.__getitem__)
        )
        return [part for part in hurt if part]

    def _read_part(self, column: str, cell: str, is_hull: bool) -> Part | None:
        card = Card({column: cell}, column)
        size = self.hull(card) if is_hull else self._size(card, column)
        return self._part(column, size, is_hull) if size else None

    def parts_to_keep(self, card: Card) -> tuple[Part, ...]:
        """With those that are facts or dropped just now, and may be tracks again."""
        live = {part.column for part in self.parts(card)}
        idle = (key for key in self.template.by_key if key not in live)
        return self.parts(card) + tuple(self._part(key, size, False) for key in idle if (size := self._size(card, key)))

    def _make_parts(self, card: Card) -> tuple[Part, ...]:
        sizes = {column.key: self._size(card, column.key) for column in self.template.tracks if column.key != card.hull}
        others = (self._part(key, size, False) for key, size in sizes.items() if size)
        return self._part(card.hull, card.figure(card.hull) or 1, True), *others

    def _size(self, card: Card, key: str) -> int:
        return LARGEST_TRACK if self.template.by_key[key].kind == "count" else card.figure(key) or 0

    def _make_part(self, key: str, size: int, is_hull: bool) -> Part:
        column = self.template.by_key.get(key, ClubColumn(key, HULL))
        if is_hull:
            return Part(HULL, HULL, size, label=column.title, column=key)
        # Each is a kind of its own, so that it can be mended first and is never taken for guns or an engine.
        name = OLD_HULL if key == HULL else key
        nature: Nature = "count" if column.kind == "count" else "stores" if column.restored == "stores" else ""
        return Part(name, f"track {key}", size, label=column.title, column=key, nature=nature)

    def critical_point(self, card: Card) -> int:
        """A sound ship is never crippled."""
        hull, key = self.hull(card), self._live(self.template.threshold)
        text, point = card.cells.get(key, ""), card.figure(key)
        if point is None:
            text, point = self.template.crippled_at, int(self.template.crippled_at.rstrip("%") or 0)
        return min(hull * point // 100 if text.endswith("%") else point, hull - 1)

    def _live(self, key: str) -> str:
        return key if key and not self.template.by_key[key].dropped else ""

    def speed(self, card: Card, damage: Damage) -> int:
        """However she is hit, a ship that could move still can."""
        key = self._live(self.template.speed)
        if not (full := card.figure(key)):
            return 1 if full is None else 0
        return max(1, full - sum(damage.get(part.name, 0) for part in self.parts(card) if part.column == key))

    def kind(self, card: Card) -> ShipKind:
        described = (column for column in self.template.live if looks.KIND_HEADINGS.search(column.title))
        return looks.kind_among(card.cells.get(column.key, "") for column in described)

    def guns_to_draw(self, card: Card) -> list[Part]:
        places = ((part, looks.place_of_guns(part.label)) for part in self.parts(card)[1:] if not part.nature)
        return [part._replace(place=place) for part, place in places if place]

    def batteries(self, card: Card, damage: Damage) -> list[str]:
        return [f"{part.label} {part.reading(damage.get(part.name, 0))}" for part in self.parts(card)[1:]]

    def particulars(self, card: Card, damage: Damage) -> list[str]:
        facts = (c for c in self.template.live if not c.is_track and c.key != self.template.threshold)
        return [f"{column.title} {card.cells[column.key]}" for column in facts if column.key in card.cells]


_rules_for = lru_cache(32)(OwnRules)
RULES = _rules_for(CardTemplate())
