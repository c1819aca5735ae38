"""Reading a club's own sheet: a few headings are the roster's, and every other is a column of its cards."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from campaign.core.errors import CampaignError, Malformed
from campaign.core.names import plain
from campaign.exchange.importing.cells import DITTO, Broken, Line, column_letters
from campaign.exchange.importing.club import guesses
from campaign.exchange.importing.columns import SHOWN, is_number
from campaign.exchange.importing.conditions import LEFT_OF, is_a_status
from campaign.exchange.importing.headings import (
    CAPTAIN,
    FLEET,
    IN_THE_ROSTER,
    MOST_COLUMNS,
    NAME,
    SIDE,
    Headings,
    simplified,
)
from campaign.exchange.importing.preview import ColumnUse, Preview
from campaign.exchange.importing.rows import Block
from campaign.rules.cards.column_uses import are_uses, names_a_kind, uses_of, with_uses
from campaign.rules.cards.columns import Column
from campaign.rules.cards.template import LARGEST_TRACK, CardTemplate, ClubColumn
from campaign.rules.ruleset import Rules

USES = Column("uses", "Column uses", "what each column of an export is for")
OURS_MARK = "Campaign "
"""It goes before one of our headings in an export, if the club has the same."""
LEFT = " left"
"""It goes after a track's heading, for the column that says what she has left of it."""
OURS = {column.key: column for column in (NAME, SIDE, FLEET, CAPTAIN, *IN_THE_ROSTER, USES)}
_BY_HEADING = {
    simplified(heading).replace(" ", ""): column
    for column in OURS.values()
    for heading in (*column.headings, OURS_MARK + column.title)
    if heading not in ("left", "remaining", "uses", "save", "state")
}
_MAY_BE_NUMBERS = ("name", "fleet", "left", "id")


def _ours(heading: str) -> Column | None:
    return _BY_HEADING.get(simplified(heading).replace(" ", ""))


def write_uses(template: CardTemplate) -> str:
    """So that a new campaign need not guess: `Hull: hull; Shells: track, stores`."""
    return "; ".join(f"{column.title}: {uses_of(template, column)}" for column in template.live)


def _read_uses(text: str) -> dict[str, str]:
    """A heading may itself hold a colon or a semicolon."""
    found: dict[str, str] = {}
    pieces: list[str] = []
    for piece in text.split("; "):
        end_of_title, colon, uses = piece.rpartition(": ")
        if colon and are_uses(uses):
            found[plain("; ".join([*pieces, end_of_title]))], pieces = uses, []
        else:
            pieces.append(piece)
    return found


class ClubHeadings(Headings):
    def __init__(self, rules: Rules, chosen: Mapping[str, str]) -> None:
        """A heading may also be given its uses, such as `count, clears`."""
        assert rules.template
        self.template: CardTemplate = rules.template
        titled = self.template.titled
        self.uses = {
            simplified(theirs): ours
            for theirs, ours in chosen.items()
            if are_uses(ours) and (titled(theirs) or not titled(ours))
        }
        super().__init__(
            rules, {theirs: ours for theirs, ours in chosen.items() if simplified(theirs) not in self.uses}
        )

    def _ours(self, words: str) -> Column | None:
        if (known := self.template.titled(words)) and not known.dropped:
            return self.meanings[known.key]
        try:
            return super()._ours(words)
        except CampaignError as error:
            raise Malformed(error.cause, f"Write hull, track, count or fact. {error.remedy}") from None

    def _suggested_by(self, heading: str) -> Column | None:
        hull = Column("hull", heading, "") if simplified(heading) in guesses.HULLS else None
        return _ours(heading) or super()._suggested_by(heading) or hull


def _values(lines: Iterable[Line], place: int) -> list[str]:
    cells = (line.cells[place] for line in lines if place < len(line.cells))
    return [cell for cell in cells if cell and not isinstance(cell, Broken) and cell.lower() not in DITTO]


class ClubColumnReader:
    """It adds to `template` as it goes."""

    def __init__(self, headings: ClubHeadings, blocks: Iterable[Block], preview: Preview) -> None:
        self._headings, self._preview, self.template = headings, preview, headings.template
        # A guess is made from every table, since a column may be all noughts for one side alone.
        self._values: defaultdict[str, list[str]] = defaultdict(list)
        for block in blocks:
            if len(block.titles) > MOST_COLUMNS and any(any(line.cells[MOST_COLUMNS:]) for line in block.lines):
                raise Malformed(f"It has {len(block.titles):,} columns, and the limit is {MOST_COLUMNS}.")
            for place, title in enumerate(block.titles[:MOST_COLUMNS]):
                self._values[plain(title)] += _values(block.lines, place)
        self._values.update({title: guesses.at_full_strength(values) for title, values in self._values.items()})
        self._ships = max(map(len, self._values.values()), default=0)

    def read(self, titles: Sequence[str], lines: Sequence[Line]) -> list[ColumnUse]:
        declared = self._declared(titles)
        remainders = self._remainders(titles, declared)
        meanings = self._roster_columns([title for title in titles if title not in remainders], declared)
        taken = meanings.keys() | remainders.keys()
        free = [title for place, title in enumerate(titles) if title not in taken and self._counts(title, place)]
        columns = {title: self._take(title, declared) for title in free} if NAME in meanings.values() else {}
        self.template.require_room()
        if NAME in meanings.values() and not self.template.hull:
            self._find_the_hull([column for title, column in columns.items() if not self._is_told(title, declared)])
        self._query_another_hull(declared)
        meanings |= {title: self._left_of(track, meanings) for title, track in remainders.items()}
        uses = []
        for place, title in enumerate(titles):
            use = ColumnUse(title, _values(lines, place)[:SHOWN], meanings.get(title))
            uses.append(self._described(use, self.template.by_key[columns[title].key]) if title in columns else use)
        keys = [use.meaning.key for use in uses if use.meaning]
        if twin := next((use for use in uses if use.meaning and keys.count(use.meaning.key) > 1), None):
            self._ask(f"{twin.heading[:40]!r} means the same as another column.", twin.heading)
        return uses

    def _counts(self, title: str, place: int) -> bool:
        return bool(self._values[plain(title)]) or title != f"column {column_letters(place)}"

    def _declared(self, titles: Sequence[str]) -> dict[str, str]:
        """An export says what each of its columns is for."""
        cells = (cell for title in titles if _ours(title) is USES for cell in self._values[plain(title)])
        return next(filter(None, map(_read_uses, cells)), {})

    def _remainders(self, titles: Sequence[str], declared: Mapping[str, str]) -> dict[str, str]:
        """Such as Crew left, each with its track's heading. In a club's first sheet, Guns left may be those to port."""
        known = [column.title for column in self._headings.template.live if column.kind == "track"]
        is_an_export = declared or any(_ours(title) is OURS["save"] for title in titles)
        tracks = {plain(title + LEFT): title for title in (*known, *(titles if is_an_export else ()))}
        tracks = {plain(OURS_MARK + heading): title for heading, title in tracks.items()} | tracks
        free = (
            t
            for t in titles
            if not (self._is_told(t, declared) or self._headings.is_chosen(t) or self.template.titled(t))
        )
        return {title: tracks[plain(title)] for title in free if plain(title) in tracks}

    def _left_of(self, title: str, meanings: Mapping[str, Column | None]) -> Column | None:
        """None if that column is no track here."""
        chosen = meanings.get(title)
        track = self.template.by_key.get(chosen.key) if chosen else self.template.titled(title)
        if not track or track.kind != "track" or track.dropped:
            return None
        return OURS["left"] if track.key == self.template.hull else Column(LEFT_OF + track.key, track.title + LEFT, "")

    def _is_told(self, title: str, declared: Mapping[str, str]) -> bool:
        return simplified(title) in self._headings.uses or plain(title) in declared

    def _roster_columns(self, titles: Sequence[str], declared: Mapping[str, str]) -> dict[str, Column | None]:
        """With those that a person has given a meaning. Of two with one meaning, the other is the club's."""
        headings = self._headings
        found = {title: headings.meaning_of(title) for title in titles if headings.is_chosen(title)}
        free = [t for t in titles if t not in found and not self._is_told(t, declared) and not self.template.titled(t)]
        claims = [(title, column) for title in free if (column := _ours(title))]
        is_an_export = any(column.key == "save" for _, column in claims)
        for title, column in sorted(claims, key=lambda claim: not plain(claim[0]).endswith(plain(claim[1].title))):
            if column not in found.values() and (is_an_export or self._suits(column, self._values[plain(title)])):
                found[title] = column
        return found

    def _suits(self, column: Column, values: Sequence[str]) -> bool:
        """A club's Damage or Status is as likely to be a figure on its cards."""
        if column.key == "status":
            return all(is_a_status(value, self._headings.rules) for value in values)
        are_numbers = bool(values) and all(map(is_number, values))
        return column.key != "damage" and (column.key in _MAY_BE_NUMBERS or not are_numbers)

    def _take(self, title: str, declared: Mapping[str, str]) -> ClubColumn:
        """What the save says of a column stands, unless a person says otherwise."""
        known, chosen = self.template.titled(title), self._headings.uses.get(simplified(title), "")
        column, values = known or self.template.new_column(title), self._values[plain(title)]
        usual = (
            ""
            if known or names_a_kind(chosen)
            else declared.get(plain(title)) or guesses.uses_for(title, values, self._ships)
        )
        if self.template.hull and "hull" in usual:
            usual = "track"
        self.template = with_uses(
            self.template, replace(column, dropped=False) if chosen else column, f"{usual}, {chosen}"
        )
        if not known and not declared and not self.template.speed and guesses.is_a_speed(title):
            self.template = replace(self.template, speed=column.key)
        return self.template.by_key[column.key]

    def _find_the_hull(self, columns: Sequence[ClubColumn]) -> None:
        if hull := guesses.hull_among(columns, {c.key: self._values[plain(c.title)] for c in columns}):
            self.template = with_uses(self.template, hull, "hull")
            if simplified(hull.title) not in guesses.HULLS:
                self._preview.file_notices.append(f"{hull.title} is taken for the hull: a ship sinks when it is gone.")
        elif any(self._values.values()):
            self._ask("Which column is the hull? A ship sinks when it is gone, so it needs whole numbers.", "")

    def _query_another_hull(self, declared: Mapping[str, str]) -> None:
        """Its ships were sunk, or are afloat, by that track."""
        for column in self.template.live:
            if "hull" in declared.get(plain(column.title), "") and self.template.hull not in ("", column.key):
                self._ask(f"It was exported with {column.title} as the hull, which would not be so here.", column.title)

    def _described(self, use: ColumnUse, column: ClubColumn) -> ColumnUse:
        if column.dropped:
            return use._replace(why="it has been dropped from the cards")
        figures = guesses.figures_among(self._values[plain(use.heading)])
        is_new, odd = column.key not in self._headings.template.by_key, [v for v in figures if not guesses.is_whole(v)]
        large = (value for value in figures if guesses.is_whole(value) and guesses.roughly(value) > LARGEST_TRACK)
        if column.is_track and column.key != self.template.hull and (value := next(large, "")):
            limit = f"a track may have {LARGEST_TRACK:,} points at most"
            self._ask(f"{column.title} holds {value[:20]}, and {limit}. Is it a fact?", use.heading)
        is_a_guess = is_new and simplified(use.heading) not in self._headings.uses
        are_grouped = all(map(guesses.may_be_thousands, odd))
        if is_a_guess and not column.is_track and odd and (are_grouped or 2 * len(odd) <= len(figures)):
            notice = f"{column.title} is taken for a fact and not a track, as {odd[0][:20]!r} is no whole number."
            notice += f" If it is {odd[0].replace('.', '')}, leave out the point." if are_grouped else ""
            self._preview.file_notices += [notice] if notice not in self._preview.file_notices else []
        return use._replace(
            meaning=Column(column.key, column.title, ""), uses=uses_of(self.template, column), is_new=is_new
        )

    def _ask(self, question: str, heading: str) -> None:
        self._preview.questions[question] = "use"
        self._preview.queried = heading
