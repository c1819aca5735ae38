import csv
import os
import subprocess
import sys
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from odf import opendocument, table, text

from campaign.service.battle import battles
from campaign.service.ships import roster
from tests.exchange.importing.lists import write_csv
from tests.helpers import card, new_save, reopen

HEADINGS = ["Side", "Fleet", "Ship", "Size", "Speed", "Hit Points", "HP left", "Armour", "Guns"]
ROWS = [
    ["France", "Levant", "Décidée", "small", "9,5 knots", "", "4", "0", "PS 2/3"],
    ["", "", "Gloire", "Large", "2", "12", "", "3", "4/2 (P, S). Ram Bow"],
    ["Prussia", "Baltic", "S.M.S. Möwe", "Med", "3", "9", "0", "0, chain", "FW 1/2; P,S 2/2"],
]
EXPECTED = [
    ("France", "Levant", "Décidée", 4, 6, "afloat", ["pivot 2/3"]),
    ("France", "Levant", "Gloire", 12, 12, "afloat", ["port 4/2", "starboard 4/2"]),
    ("Prussia", "Baltic", "S.M.S. Möwe", 0, 9, "sunk", ["FW 1/2", "port 2/2", "starboard 2/2"]),
]
UNTIDY = [
    ["Club roster, v2"],
    [],
    ["", *(f" {heading.upper()} " for heading in HEADINGS), "Painted by"],
    *(["", *row] for row in ROWS[:2]),
    [""] * 10,
    ["", *ROWS[2]],
    ["", "", "", "Total", "", "", "27"],
]


def write_xlsx(rows):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the campaign"])
    sheet = book.create_sheet("Ships")
    for row in rows:
        sheet.append([int(cell) if str(cell).isdecimal() else cell for cell in row])
    book.save("roster.xlsx")
    return "roster.xlsx"


def write_ods(rows, repeats=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Ships")
    for row in rows:
        sheet.addElement(line := table.TableRow(numberrowsrepeated=repeats))
        for value in row:
            line.addElement(cell := table.TableCell(valuetype="string", numbercolumnsrepeated=repeats))
            cell.addElement(text.P(text=value))
    # A spreadsheet pads the sheet out to its full size with empty cells.
    sheet.addElement(padding := table.TableRow(numberrowsrepeated=1_048_000))
    padding.addElement(table.TableCell(numbercolumnsrepeated=1024))
    book.spreadsheet.addElement(sheet)
    book.save("roster.ods")
    return "roster.ods"


def ships(cli, save="game"):
    fields = ("side", "fleet", "name", "hull", "hull_max", "fate", "batteries")
    return [tuple(ship[field] for field in fields) for ship in cli.json("roster", save)]


@pytest.fixture
def club(cli):
    new_save("open")
    cli("import", "game", write_csv([HEADINGS, *ROWS]))
    return cli


@pytest.mark.parametrize(
    "write",
    [
        lambda: write_csv([HEADINGS, *ROWS]),
        lambda: write_csv(UNTIDY, ";", "cp1252", "\r\n"),
        lambda: write_csv(UNTIDY, "\t", "utf-16", "\r\n", "roster.txt"),
        lambda: write_csv([["sep=|"], *UNTIDY], "|", "utf-8-sig", "\r"),
        lambda: write_xlsx(UNTIDY),
        lambda: write_ods(UNTIDY),
    ],
)
def test_a_roster_gives_the_same_ships_however_it_was_saved(cli, write):
    new_save("open")
    assert "Décidée takes the usual hit points 6" in cli("import", "game", write(), "--dry-run")
    assert not ships(cli)
    cli("import", "game", write())
    assert ships(cli) == EXPECTED
    assert [line["change"] for line in cli.json("history", "game", "decidee")] == [-2]
    assert "0 new ships, 0 updated, 3 unchanged" in cli("import", "game", write())
    cli("check", "game")


def test_a_second_import_updates_through_the_ledger(club):
    rows = [
        ["Ship", "Navy", "Hull left", "Status", "FW", "Damage", "Notes"],
        ["decidee", "France", "6", "", "1/1", "pivot 1; engine", "refitted"],
        ["Möwe", "Prussia", "3", "afloat", "", "", ""],
        ["SMS Gloire", "Prussia", "", "new", "'2/3", "", ""],
    ]
    printed = club("import", "game", write_csv(rows))
    assert "hull 4 -> 6" in printed
    assert ships(club) == [
        ("France", "Levant", "Décidée", 6, 6, "afloat", ["pivot 1/3", "FW 1/1"]),
        EXPECTED[1],
        ("Prussia", "Baltic", "S.M.S. Möwe", 3, 9, "afloat", EXPECTED[2][-1]),
        ("Prussia", "Squadron", "SMS Gloire", 9, 9, "afloat", ["FW 2/3"]),
    ]
    assert "0 new ships, 0 updated, 3 unchanged" in club("import", "game", "roster.csv")
    assert club("undo", "game") == "Undone: import a roster\n"
    assert ships(club) == EXPECTED


def test_every_problem_is_listed_at_once_and_nothing_is_imported(club):
    rows = [
        HEADINGS,
        ["France", "", "Gloire", "", "", "", "77", "", ""],
        ["France", "", "Glorie", "", "", "", "", "2", ""],
        ["Prusia", "", "Blitz", "Smal l", "12", "", "", "O", "1/2"],
        ["France", "", "gloire", "", "", "", "", "", ""],
        ["France", "", "", "small", "", "", "", "", ""],
        ["France", "", "Gloires", "small", "", "", "", "", "P", "S 1/1"],
    ]
    said = club.refused("import", "game", write_csv(rows))
    for part in (
        "row 2, HP left: She cannot have 77 left of 12",
        "row 4, Size:",
        "row 4, Speed: Speed cannot be 12",
        "row 4, Armour: Armour must be a whole number, not 'O'. That is the letter O",
        "row 4, Guns: The guns 1/2 have no mounting",
        "row 5, Ship: gloire is listed twice, here and in row 2",
        "row 6, Ship: There are figures but no name",
        "row 7: It has more cells than headings",
        "Gloires would be new, but is nearly Gloire",
        "Prusia would be new, but is nearly Prussia",
    ):
        assert part in said
    assert ships(club) == EXPECTED


@pytest.mark.parametrize("cell", ["02-Mar", "Mar-02", "02/03/2026", "46083", "½", "0,666666667", "1", date(2026, 3, 2)])
def test_guns_that_a_spreadsheet_has_mangled_are_never_guessed(club, cell):
    said = club.refused("import", "game", write_xlsx([["Side", "Ship", "P/S"], ["France", "Gloire", cell]]))
    assert "row 2, P/S" in said
    assert "as text" in said


def test_a_ship_in_a_battle_is_not_changed(cli):
    new_save()
    assert "in a battle" in cli.refused("import", "game", write_csv([["Ship", "HP left"], ["Alabama", "4"]]))


def bomb():
    with zipfile.ZipFile("roster.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 40_000_000)
    return "roster.xlsx"


def far_cell():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Ship", "x"
    book.save("roster.xlsx")
    return "roster.xlsx"


def write_bytes(data):
    Path("roster.csv").write_bytes(data)
    return "roster.csv"


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda: write_bytes(b"x" * 10_000_001), "limit of 10 MB"),
        (lambda: write_csv([["Ship"], *([f"S{n}"] for n in range(5001))]), "limit is 5,000"),
        (bomb, "unpacks to more than 30 MB"),
        (far_cell, "more than 1,000,000 cells"),
        (lambda: write_ods([["Ship"]], repeats=10_000), "more than 1,000,000 cells"),
        (lambda: write_csv([["Side", "Ship", "HP", "Guns"], ["A", "B", "1000", "FW 999/1"]]), "from 1 to 99"),
        (lambda: write_bytes(b"PK\3\4 torn"), "not a workbook"),
        (lambda: write_bytes(b""), "No row of headings"),
        (lambda: write_bytes(b'Side,Ship\nA,"B\nA,C\n'), "quotation mark"),
        (lambda: write_csv([["Ship", "Name"], ["A", "B"]]), "mean the same"),
        (lambda: "missing.csv", "Cannot read"),
    ],
)
def test_limits_and_unreadable_files(club, write, message):
    assert message in club.refused("import", "game", write())


AWKWARD = [
    "=1+1",
    "<script>",
    "a|b",
    "[/]",
    "'=x",
    "-2",
    "@home",
    'say "a", b; c',
    "Łódź",
    "Florida",
    "Florida",
    "Total",
]


def test_an_exported_roster_imports_unchanged(cli):
    # With wounds, a prize's captain would be taken off her.
    session = new_save("open", options=("sea-room", "gun-hits"))
    for number, name in enumerate(AWKWARD):
        roster.add_ship(session, AWKWARD[number // 6], AWKWARD[number // 3], name, card("Virginia"), captain=name)
    battles.finish(session, battles.start(session, list(session.world.ships)[3:9]).id)
    cli("export", "game", "roster", "--to", "out.csv")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(file) for cell in row)
    assert f"0 updated, {len(AWKWARD)} unchanged" in cli("import", "game", "out.csv")
    copy = new_save("open", "copy")
    cli("import", "copy", "out.csv")
    assert sorted(ships(cli, "copy")) == sorted(ships(cli))
    assert sorted(ship.captain for ship in reopen(copy).world.ships.values()) == sorted(AWKWARD)


def test_it_all_works_in_a_polish_folder_under_the_c_locale(tmp_path):
    folder = tmp_path / "Łódź"
    folder.mkdir()
    write_csv([HEADINGS, *ROWS], name=folder / "flota.csv")
    environment = {**os.environ, "LC_ALL": "C", "CAMPAIGN_SAVES": str(folder)}
    for words in ("new żagle --from open", "import żagle flota.csv", "export żagle report --to ż.html", "roster żagle"):
        ran = subprocess.run(
            [sys.executable, "-m", "campaign", *words.split()], cwd=folder, env=environment, capture_output=True
        )
        assert ran.returncode == 0, ran.stderr
    assert "Décidée" in ran.stdout.decode()
    assert "Möwe" in (folder / "ż.html").read_text(encoding="utf-8")
