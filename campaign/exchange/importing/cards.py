"""The card that a row gives a ship: from its figures, from real ones through the designer, or from the catalogue."""

from collections.abc import Callable, Mapping, Sequence

from campaign.content.ships import Design, look_up
from campaign.core.errors import Malformed
from campaign.core.names import listed
from campaign.exchange.importing.real_figures import designer_figures, real_columns
from campaign.exchange.importing.rows import Row
from campaign.rules.card_schema import Card
from campaign.rules.cards.columns import BadCard
from campaign.rules.cards.real_ship import PLACES, read_real_ship
from campaign.rules.cards.template import CardTemplate
from campaign.rules.ruleset import Rules
from campaign.theatre.model.records import Ship

_FIGURE_NAMES = {"plate": "belt", **dict.fromkeys(PLACES, "guns"), "tubes": "", "ram": ""}


class CardMaker:
    def __init__(self, rules: Rules, catalogue: Sequence[Design]) -> None:
        self._rules, self._catalogue = rules, catalogue
        self._published = [design for design in catalogue if design.published]
        self._real = {column.key for column in real_columns(rules)}

    def card(self, row: Row, old: Ship | None, notice: Callable[[str, str], None]) -> Card:
        """A blank cell changes nothing. `notice` takes a remark on a new ship, and its kind. Raises `BadCard`."""
        rules, name = self._rules, row.cells["name"]
        if rules.template:
            return self._club_card(row, old, rules.template)
        figures = designer_figures({key: cell for key, cell in row.cells.items() if key in self._real})
        given = {c.key: row.cells[c.key] for c in rules.import_columns if c.key in row.cells.keys() - self._real}
        published = look_up(name, self._published) if figures.keys() - {"knots"} else None
        designed = rules.write_card(published.card) if published else self._design(figures, given, is_new=not old)
        if "knots" in figures and not published:
            given.pop("speed", None)
        model = old or (None if given or designed else look_up(name, self._catalogue))
        card: Card = rules.read_card({**(rules.write_card(model.card) if model else {}), **designed, **given})
        if old:
            return card
        if not (model or designed or given.keys() - {"class"}) and self._real & row.headings.keys() - {"knots"}:
            problem = Malformed("She has no figures, though the list has columns for them.", "Fill them in.")
            raise BadCard({"name": problem})
        if model:
            notice(f"{model.name} has no figures, so she takes the catalogue's.", "catalogue")
        elif published:
            notice(f"{published.name} has a published card, which beats the designer's.", "published")
        else:
            self._tell_of_gaps(row, card, figures, {*designed, *given}, notice)
        return card

    def _club_card(self, row: Row, old: Ship | None, template: CardTemplate) -> Card:
        """What a count stands at is no part of her card."""
        given = {c.key: row.cells[c.key] for c in template.live if c.key in row.cells and c.kind != "count"}
        counts = {column.key: "0" for column in template.live if column.kind == "count"}
        card: Card = self._rules.read_card({**(self._rules.write_card(old.card) if old else counts), **given})
        return card

    def _design(self, figures: Mapping[str, str], given: Mapping[str, str], is_new: bool) -> dict[str, str]:
        """The cells of her card that these figures bear on."""
        if not figures or not self._rules.formula:
            return {}
        try:
            cells = self._rules.formula(read_real_ship({**figures, "class": given.get("class", "")})).cells
        except BadCard as bad:
            raise BadCard({"main" if key in PLACES else key: error for key, error in bad.problems.items()}) from None
        uses = self._rules.formula_uses
        return {key: cells[key] for key in uses if figures.keys() & uses[key] and (is_new or key != "class")}

    def _tell_of_gaps(
        self, row: Row, card: Card, figures: Mapping[str, str], keys: set[str], notice: Callable[[str, str], None]
    ) -> None:
        rules, name = self._rules, row.cells["name"]
        covered = {column.part_of or column.key for column in rules.import_columns if column.key in keys}
        # A written card mentions only what is unusual, where a table has a cell for everything.
        expected = row.headings if row.place.unit == "row" else {}
        blank = [c for c in rules.columns if c.key not in covered and (c.key in expected or not c.optional)]
        if figures.keys() - {"knots"}:
            used = (figure for key, uses in rules.formula_uses.items() if key not in row.cells for figure in uses)
            has = {_FIGURE_NAMES.get(figure, figure) for figure in figures}
            lacks = [word for word in dict.fromkeys(_FIGURE_NAMES.get(f, f) for f in used) if word not in {"", *has}]
            if lacks:
                notice(f"The designer makes a card for {name} without her {listed(lacks, 'or')}.", listed(lacks))
        elif blank:
            written = rules.write_card(card)
            usual = listed(f"{column.title.lower()} {written[column.key]}" for column in blank)
            notice(f"{name} takes the usual {usual}.", " ".join(column.key for column in blank))
