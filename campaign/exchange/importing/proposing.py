"""Working out an import from end to end, without saving anything."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

from campaign.content.text import NotText
from campaign.core.errors import CampaignError, Malformed
from campaign.core.ledger import HULL
from campaign.core.names import counted, find, nearest, plain
from campaign.exchange.importing.cells import Sheet
from campaign.exchange.importing.club.columns import ClubColumnReader, ClubHeadings
from campaign.exchange.importing.columns import ColumnReader
from campaign.exchange.importing.files import MOST_ROWS, Contents, RosterFile
from campaign.exchange.importing.headings import Headings, simplified
from campaign.exchange.importing.preview import ImportOptions, Place, Preview, some_of
from campaign.exchange.importing.roster import Destination, RosterReader
from campaign.exchange.importing.rows import Row, RowReader, blocks_in, first_headings
from campaign.rules.cards.template import CardTemplate
from campaign.rules.ruleset import Rules
from campaign.theatre.model.draft import Draft
from campaign.theatre.roster.editing import MOST_SHIPS

NAMES_LISTED = 6
MANY_FIGURES = 3
OTHER_RULES = "If it is for other rules, start a campaign from Your own rules, which takes any columns."


def headings_for(rules: Rules, chosen: Mapping[str, str]) -> Headings:
    return (ClubHeadings if rules.template else Headings)(rules, chosen)


def propose(file: RosterFile, options: ImportOptions, save: Destination) -> tuple[Preview, Draft]:
    """Whatever is wrong with the file is in the preview, where another option may get past it."""
    preview, headings = Preview(), headings_for(save.world.rules, options.columns)
    try:
        contents = file.contents(headings, options, save.knows_ship)
    except CampaignError as error:
        is_encoding = isinstance(error, NotText) or options.encoding
        return Preview(
            questions={error.cause if isinstance(error, NotText) else str(error): "encoding" if is_encoding else None}
        ), Draft(save.world)
    for number, text in contents.unread:
        preview.doubts.add(
            Place(number, "line"), f"{text[:50]!r} is no card, and is passed over.", value=text, kind="prose"
        )
    if contents.decoded:
        preview.encoding = contents.decoded.encoding
        if not contents.decoded.is_unicode and not contents.decoded.text.isascii() and not options.encoding:
            preview.file_notices.append(
                f"It is read as {preview.encoding}. If names look wrong, name another encoding."
            )
    else:
        likeliest = sorted(contents.sheets.items(), key=lambda item: first_headings(item[1], headings) is None)
        preview.sheets = {name: len(sheet) for name, sheet in likeliest if sheet}
    sheets, draft = {}, Draft(save.world)
    try:
        sheets = _choose_sheets(contents, headings, options, preview)
        rows, template = _read_rows(sheets, contents.unit, headings, options, save, preview)
        if not preview.questions:
            preview, draft = _bring_in(rows, template, options, save, preview)
    except CampaignError as error:
        preview.questions[str(error)] = "sheet" if len(preview.sheets) > 1 else None
    if preview.is_blocked and not save.world.ships and _looks_like_other_rules(preview):
        preview.file_notices.append(OTHER_RULES)
    if len(sheets) > 1 and preview.is_blocked:
        found = some_of([f"{name!r} ({counted(len(sheet), 'row')})" for name, sheet in sheets.items()], 10)
        question = f"Which sheet? These do not import cleanly together: {found}."
        preview.questions = {question: "sheet", **dict(list(preview.questions.items())[:2])}
    return preview, draft


def _looks_like_other_rules(preview: Preview) -> bool:
    """It has hit points, and many figures that these rules have no use for."""
    spare = [use for use in preview.columns if not use.meaning and use.values and all(map(str.isdecimal, use.values))]
    has_hull = any(use.meaning and use.meaning.key == HULL and not use.uses for use in preview.columns)
    return has_hull and len(spare) >= MANY_FIGURES


def _choose_sheets(
    contents: Contents, headings: Headings, options: ImportOptions, preview: Preview
) -> dict[str, Sheet]:
    sheets = {name: sheet for name, sheet in contents.sheets.items() if sheet}
    if not sheets:
        raise Malformed("No row of headings was found.", "Give the column of names the heading Ship or Name.")
    if options.sheet and contents.decoded:
        raise Malformed("It is not a workbook, so it has no sheets to choose from.")
    if options.sheet:
        return {(name := find(options.sheet, sheets, "sheet")): sheets[name]}
    headed = {name: sheet for name, sheet in sheets.items() if first_headings(sheet, headings) is not None}
    headed = headed or dict([max(sheets.items(), key=lambda item: len(item[1]))])
    if others := [repr(name) for name in sheets if name not in headed]:
        preview.file_notices.append(f"Sheets with no Ship heading are left out: {some_of(others, NAMES_LISTED)}.")
    return headed


def _read_rows(
    sheets: dict[str, Sheet], unit: str, headings: Headings, options: ImportOptions, save: Destination, preview: Preview
) -> tuple[list[Row], CardTemplate | None]:
    """With the columns that the save would then have, if they are its own."""
    if sum(map(len, sheets.values())) > MOST_ROWS:
        raise Malformed(f"It has more than the limit of {MOST_ROWS:,} rows.")
    sides = {plain(side.name) for side in save.world.sides.values()}
    rows: list[Row] = []
    blocks = {name: blocks_in(sheet, headings, save.knows_ship) for name, sheet in sheets.items()}
    club = ClubColumnReader(headings, chain(*blocks.values()), preview) if isinstance(headings, ClubHeadings) else None
    for name in sheets:
        reader = RowReader(
            club or ColumnReader(headings, sides, preview, bool(save.world.wound_rules)),
            preview,
            Place(0, unit, name if len(sheets) > 1 else ""),
            options.side,
            is_known_ship=save.knows_ship,
            is_known_side=lambda text: plain(text) in sides,
        )
        rows += reader.read(blocks[name])
    _tell_of_columns(options, preview)
    if len(rows) > MOST_SHIPS:
        raise Malformed(f"It lists {len(rows):,} ships, and the limit is {MOST_SHIPS:,}.")
    if not rows and not preview.is_blocked:
        raise Malformed("It has headings, but no ships under them.")
    return rows, club.template if club else None


def _tell_of_columns(options: ImportOptions, preview: Preview) -> None:
    found = [use.heading for use in preview.columns]
    for heading in [heading for heading in options.columns if simplified(heading) not in map(simplified, found)]:
        preview.questions[f"It has no column headed {heading[:40]!r}. {nearest(heading, found)}".strip()] = "column"
    chosen = set(map(simplified, options.columns))
    preview.column_notices += [
        f"{use.heading[:40]!r} is left out: {use.why}." for use in preview.columns if use.why and not use.meaning
    ][:NAMES_LISTED]
    for uses in dict.fromkeys(use.uses for use in preview.columns if use.is_new):
        titles = [use.heading for use in preview.columns if use.is_new and use.uses == uses]
        preview.new_columns.append(f"New, as {uses}: {some_of(titles, NAMES_LISTED)}.")
    unknown = [u for u in preview.columns if not (u.meaning or u.why) and simplified(u.heading) not in chosen]
    if unknown:
        headings = some_of([repr(use.heading[:24]) for use in unknown], NAMES_LISTED)
        preview.column_notices.append(f"Left out, as their headings are not known: {headings}.")


def _bring_in(
    rows: list[Row], template: CardTemplate | None, options: ImportOptions, save: Destination, read: Preview
) -> tuple[Preview, Draft]:
    """A bad row may have made a side or a fleet before it failed, so skipping it means starting again without it."""
    bad_rows, skipped = read.bad_rows, set[Place]()
    while True:
        preview = replace(
            read,
            bad_rows=bad_rows,
            doubts=read.doubts.copy(),
            row_notices=read.row_notices.copy(),
            added=[],
            updated=[],
            new_by_side=Counter(),
        )
        reader = RosterReader(save, rows, preview, template, options.notes_for)
        for row in rows:
            if row.place not in skipped:
                reader.read(row)
        is_empty = not (preview.added or preview.updated or preview.unchanged)
        if not options.skip_bad_rows or preview.overlaps or is_empty:
            return preview, reader.draft
        if bad_rows.places <= skipped:
            return replace(preview, skipping=True), reader.draft
        skipped |= bad_rows.places
