"""Lists as people really keep them: what is read, what is asked, and what is never guessed."""

import csv
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from odf import opendocument, table, text

from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.session import Session
from campaign.service.ships import roster
from tests.exchange.importing.lists import published_list, write_csv, write_sheets, write_text
from tests.helpers import new_save

CARDS = """\
# Ships for Friday

Here is what I shall bring, if the paint is dry.

NORTH:
* **U.S.S. Dunlin** - size small, speed 1, HP 8, crit 2, armour 4, guns 3/3 (Turret)
* U.S.S. Egret
  Size: Medium, Speed: 2, Hit
  Points: 9, Critical Point: 3, Armour: 0 (1 against 1/1 guns, for her chain cables),
  Guns: FW 2/3,
  P,S 3/3. Handy.

South
River Squadron
1) C.S.S. Fulmar \N{EN DASH} large, Speed: 1, Hit Points: 12, Armour: 3, Guns: 2/3 (FW), 3/2 (P/S). Ram bow.
2) CSS Alabama
"""


@pytest.fixture
def club(cli):
    def start(rules="ironclad", name="game"):
        cli("new", name, "--from", "open", "--rules", rules)
        return cli

    return start


def cards(cli, save="game"):
    """Each ship's row of an export, by name."""
    cli("export", save, "roster", "--to", "cards.csv")
    with Path("cards.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["Ship"]: row for row in csv.DictReader(file)}


def figures(row, *headings):
    return [row[heading] for heading in headings]


def sides(cli):
    return {ship["name"]: ship["side"] for ship in cli.json("roster", "game")}


def test_a_published_list_goes_through_the_designer(club):
    cli, file = club("jutland-table"), published_list()
    said = cli.refused("import", "game", file)
    assert "10 rows (row 2, row 3, row 4, row 5…): A new ship needs a side." in said
    assert "--column THEIRS=side" in said
    said = cli.refused("import", "game", file, "--column", "served with=side")
    assert "2 rows (row 6, row 11), Type: Her class cannot be 'Submarine'" in said
    said = cli("import", "game", file, "--column", "served with=side", "--skip-bad-rows", "--dry-run")
    assert re.search(r"Belt \(mm\) +305 \| 152.* Belt \(mm\)", said)
    assert re.search(r"HP +27000.* left out", said)
    assert "8 new ships, 0 updated, 0 unchanged, 2 rows skipped." in said
    cli("import", "game", file, "--column", "served with=side", "--skip-bad-rows")
    ships = cards(cli)
    # 5 + 12 in / 5 + 25,000 tons / 5000 is 12.4, and 21 knots / 2.5 leaves 1 over.
    assert figures(ships["Avocet"], "Side", "Class", "Flotation", "Speed", "Status") == [
        "Blue Navy",
        "BB",
        "13",
        "8",
        "afloat",
    ]
    assert ships["Avocet"]["Guns"] == "10 BB+1 (fore 2, fore 2, midships 2, aft 2, aft 2), 12 CL"
    assert figures(ships["Ibis"], "Side", "Class", "Flotation", "Speed") == ["Red Navy", "DD", "3", "12"]
    assert "0 updated, 8 unchanged" in cli("import", "game", file, "--column", "served with=side", "--skip-bad-rows")


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("Tons,Speed,Belt,Guns", '4200,25.5,3,"8 x 6in"'),
        ("displacement_tons,maxSpeedKnots,belt_mm,Armament", '"4,200 long tons[1]",25.5 kn,76,8 × 152 mm (6 in) guns'),
        ("Tons,Speed,Belt,Guns", "４２００,2.55E+01,3.0E+00,8-6in\n```"),
        ("displacement_std_t,max_speed_kmh,Armour,Guns", '4200,47.2,"6 in turret, 3 in side",eight 6-inch'),
        ("Tons,Knots,Belt,Guns", '4200,"4 shafts, 25.5 kn",3,6in (8)'),
        ("Tons,Knots,Belt,Guns", "4200,25.5,3,4 х 2 х 152 мм"),
        ("Tonnage,Speed,Armour,Main guns,Calibre", "4.200,25.5 knots,1-3 in,8,15.2cm"),
    ],
)
def test_real_figures_however_they_are_written(club, headings, row):
    cli = club("jutland-table")
    cli("import", "game", write_text(f"Side,Ship,Class,{headings}\nBlue,Avocet,CL,{row}\n"))
    assert figures(cards(cli)["Avocet"], "Flotation", "Speed", "Guns") == ["7", "10", "8 CL"]


def test_a_cards_own_figures_beat_real_ones_and_a_blank_changes_nothing(club):
    cli = club()
    cli(
        "import",
        "game",
        write_text("Side,Ship,Tons,HP,Speed,Armour,Guns\nBlue,Avocet,4200,10,2,3,FW 2/3\n"),
        "--column",
        "tons=tons",
    )
    cli("import", "game", write_text("Ship,Knots,Belt\nAvocet,14,\n"))
    expected = ["large", "10", "3", "3", "FW 2/3"]
    assert figures(cards(cli)["Avocet"], "Size", "Hit points", "Speed", "Armour", "Guns") == expected


def test_a_side_that_is_a_number_is_queried(club):
    cli, file = club(), write_text("name,tonnage,speed,side\nAvocet,4200,25 knots,4\n")
    assert "a side called 4" in cli.refused("import", "game", file, "--skip-bad-rows")
    cli("import", "game", file, "--column", "side=belt", "--side", "Blue")
    assert figures(cards(cli)["Avocet"], "Side", "Armour") == ["Blue", "3"]
    cli("import", "game", write_text("Team,Ship\n1,Bittern\n"), "--column", "team=side")
    assert sides(cli)["Bittern"] == "1"


def test_a_type_that_the_rules_lack_is_a_problem_and_skipping_leaves_no_trace(club):
    cli = club("dreadnought")
    file = write_text("name,navy,shipType\nAvocet,Blue,battleship\nBittern,Blue,BC\nCurlew,Red,destroyer\n")
    assert "row 4, shipType: Her type cannot be 'destroyer'" in cli.refused("import", "game", file)
    cli("import", "game", file, "--skip-bad-rows")
    assert [(ship["name"], ship["hull"]) for ship in cli.json("roster", "game")] == [("Avocet", 5), ("Bittern", 3)]
    assert "no side called" in cli.refused("roster", "game", "--side", "Red")


def test_many_problems_of_one_kind_and_one_among_many_rows_are_a_few_lines(club):
    cli, rows = club(), [["Blue", f"Ship {n}", 9, *"abcdefghijklmnopqrst"] for n in range(700)]
    headings = ["Side", "Ship", "HP", *(f"Extra {n}" for n in range(20))]
    rows[400][2] = "nine"
    said = cli.refused("import", "game", write_csv([headings, *rows]))
    assert "row 402, HP" in said
    assert len(said.splitlines()) <= 4
    said = cli.refused("import", "game", write_csv([headings, *([*row[:2], f"x{row[1]}"] for row in rows)]))
    assert "700 rows" in said
    assert len(said.splitlines()) <= 4


def test_the_given_side_is_only_for_rows_that_name_none(club):
    cli = club()
    cli("import", "game", write_text("Side,Ship,HP\n,Avocet,9\nRed,Bittern,9\n,Curlew,9\n"), "--side", "Blue")
    assert sides(cli) == {"Avocet": "Blue", "Bittern": "Red", "Curlew": "Blue"}


@pytest.mark.parametrize(
    "content",
    [
        "Side,Ship,HP,Speed,Armour\nNorth,Avocet,9,1,4\n\nSide,Ship,HP,Armour,Speed\nSouth,Bittern,9,3,1\n",
        "Side,Ship,Speed,Armour\nNorth,Avocet,1,4\nName,Navy,Armor,Spd,HP,Size,Notes,Captain,Guns\nBittern,South,3,1\n",
        "NORTH\nShip,Speed,Armour\nAvocet,1,4\n\nSOUTH\nShip,Armour,Speed\nBittern,3,1\n",
    ],
)
def test_each_row_of_headings_sets_the_order_below_it(club, content):
    cli = club()
    cli("import", "game", write_text(content))
    found = [figures(row, "Side", "Ship", "Speed", "Armour") for row in cards(cli).values()]
    assert found == [["North", "Avocet", "1", "4"], ["South", "Bittern", "1", "3"]]


def test_a_title_among_the_names_is_a_side_or_a_question_and_never_a_ship(club):
    cli, content = club(), "Side,Ship,HP\nNorth,Avocet,9\n,{},\n,Bittern,9\n"
    assert "looks like a title" in cli.refused("import", "game", write_text(content.format("THE OTHERS")))
    cli("import", "game", write_text(content.format("SOUTHERN NAVY") + ",Curlew,\n"))
    assert sides(cli) == {"Avocet": "North", "Bittern": "Southern Navy", "Curlew": "Southern Navy"}


def test_text_that_is_not_unicode_names_its_encoding(club):
    cli = club()
    file = write_text("Side,Ship\nFrance,Décidée\nPrussia,König\n", encoding="mac-roman")
    assert "read as windows-1252" in cli("import", "game", file, "--dry-run")
    cli("import", "game", file, "--encoding", "mac-roman")
    file = write_text("Side,Ship\nРоссия,Аврора\nРоссия,Суворов\n", encoding="cp1251")
    assert "--encoding" in cli.refused("import", "game", file)
    assert "no encoding called" in cli.refused("import", "game", file, "--encoding", "hex")
    cli("import", "game", file, "--encoding", "windows-1251")
    assert list(sides(cli)) == ["Décidée", "König", "Аврора", "Суворов"]
    assert "read as" not in cli("import", "game", write_text("Side,Ship\nFrance,Décidée\n"))


@pytest.mark.parametrize("cell", ["#REF!", "#N/A", "=C2-1"])
def test_a_cell_with_no_value_is_named(club, cell):
    rows = [
        ["Side", "Ship", "HP", "HP left", "Cost"],
        ["A", "Avocet", 9, cell, cell],
        ["A", cell, 9],
        ["A", "Curlew", 9],
    ]
    said = club().refused("import", "game", write_sheets(Ships=rows))
    assert "row 2, HP left: Cell D2 holds" in said
    assert "row 3, Ship: Cell B3 holds" in said
    assert "2 problems" in said


def test_an_error_is_named_in_csv_and_ods_too(club):
    cli = club()
    assert "Cell C2 holds #DIV/0!" in cli.refused("import", "game", write_text("Side,Ship,HP left\nA,B,#DIV/0!\n"))
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Ships")
    for row in (["Side", "Ship", "HP left"], ["A", "B", "#REF!"], ["A", "C", None]):
        sheet.addElement(line := table.TableRow())
        for value in row:
            line.addElement(cell := table.TableCell(valuetype="string") if value else table.TableCell(formula="of:=1"))
            if value:
                cell.addElement(text.P(text=value))
    book.spreadsheet.addElement(sheet)
    book.save("roster.ods")
    said = cli.refused("import", "game", "roster.ods")
    assert "2 rows (row 2, row 3), HP left: Cell C2 holds #REF!" in said


def test_small_blemishes_are_read(club):
    cli = club("jutland-hex")
    rows = [
        ["Side", "Ship", "Flotation", "Speed", "Guns"],
        ["A", "Avocet\u200b", 9.000000000000002, "2\xa0or\xa03", "2\u202fat 6"],
    ]
    with zipfile.ZipFile(file := write_sheets(Ships=rows), "a") as archive:
        archive.writestr("xl/drawings/drawing1.xml", "<torn")
    cli("import", "game", file)
    cli("import", "game", write_text("Side,Ship,Flotation\nA,Bittern,8.999999999999998\n"))
    ships = cards(cli)
    assert figures(ships["Avocet"], "Flotation", "Speed", "Guns") == ["9", "2 or 3", "2 at 6"]
    assert ships["Bittern"]["Flotation"] == "9"


def test_a_huge_number_in_a_date_cell_is_named(club):
    book = openpyxl.load_workbook(file := write_sheets(Ships=[["Side", "Ship", "HP"], ["A", "Avocet", 1e30]]))
    book.active["C2"].number_format = "yyyy-mm-dd"
    book.save(file)
    assert "Cell C2" in club().refused("import", "game", file)


def test_sheets_import_together_if_they_can_and_otherwise_one_is_asked_for(club):
    cli, headings = club(), ["Side", "Ship", "HP"]
    ships = [["Blue", f"Ship {n}", 9] for n in range(300)]
    file = write_sheets(**{f"Year{n}": [headings, *ships[n:]] for n in range(6)})
    said = cli.refused("import", "game", file, "--skip-bad-rows")
    assert "Which sheet?" in said
    assert "--sheet" in said
    assert len(said.splitlines()) <= 8
    assert "no sheet called" in cli.refused("import", "game", file, "--sheet", "Totals")
    assert "295 new ships" in cli("import", "game", file, "--sheet", "year5", "--dry-run")
    cli("import", "game", write_sheets(One=[headings, ships[0]], Two=[headings, ["Red", "Curlew", 6]]))
    assert sides(cli) == {"Ship 0": "Blue", "Curlew": "Red"}


def test_a_namesake_of_another_navy_does_not_take_the_catalogues_card(club):
    cli = club()
    cli("import", "game", write_text("Side,Ship\nUnion,USS Alabama\nSouth,C.S.S. Alabama\n"))
    assert [row["Guns"] for row in cards(cli).values()] == ["none", "P,S 1/1; PS 2/3"]


def test_cards_written_as_text(club):
    cli = club()
    cli("import", "game", write_text(CARDS, "cards.txt"))
    headings = ("Side", "Fleet", "Size", "Speed", "Hit points", "Armour", "Handling", "Guns")
    assert {name: figures(row, *headings) for name, row in cards(cli).items()} == {
        "U.S.S. Dunlin": ["North", "Squadron", "small", "1", "8", "4", "normal", "Turret 3/3"],
        "U.S.S. Egret": ["North", "Squadron", "medium", "2", "9", "0, chain", "handy", "FW 2/3; P,S 3/3"],
        "C.S.S. Fulmar": ["South", "River Squadron", "large", "1", "12", "3", "normal", "FW 2/3; P,S 3/2; ram bow"],
        "CSS Alabama": ["South", "River Squadron", "medium", "2", "9", "0", "normal", "P,S 1/1; PS 2/3"],
    }
    assert "line 7, Speed" in cli.refused("import", "game", write_text(CARDS.replace("Speed: 2", "Speed: fast")))


@pytest.mark.parametrize(
    ("flag", "message"),
    [("navy", "does not say"), ("nvy=side", "no column headed 'nvy'"), ("navy=flet", "Did you mean Fleet?")],
)
def test_a_column_flag_that_is_wrong(club, flag, message):
    assert message in club().refused("import", "game", write_text("Navy,Ship\nA,B\n"), "--column", flag)


def test_a_list_whose_names_are_under_an_unknown_heading(club):
    cli, file = club(), write_text("A list\nSchiff;Marine;HP\nMöwe;Preußen;6\n")
    assert "Which column holds the names?" in cli.refused("import", "game", file)
    cli("import", "game", file, "--column", "Schiff=ship", "--column", "Marine=side")
    assert sides(cli) == {"Möwe": "Preußen"}


@pytest.mark.parametrize("with_save_id", [True, False])
@pytest.mark.parametrize(
    ("here", "there"),
    [(("Japan", "三笠"), ("Russia", "Аврора")), (("Britain", "HMS Victoria"), ("Spain", "Victoria")),
     (("Britain", "Victoria"), ("Spain", "Victoria")), (("Blue", "★"), ("Blue", "☆")),
     (("日本", "カガ"), ("日本", "カカ"))],
)  # fmt: skip
def test_an_id_from_another_save_matches_nothing(club, here, there, with_save_id):
    cli = club()
    club(name="other")
    cli("import", "game", write_csv([["Side", "Ship", "HP"], [*here, 12]]))
    cli("import", "other", write_csv([["Side", "Ship", "HP"], [*there, 6]]))
    cli("export", "other", "roster", "--to", "out.csv")
    cli("import", "game", "out.csv", *([] if with_save_id else ["--column", "Save id=ignore"]))
    assert [(s["side"], s["name"], s["hull"]) for s in cli.json("roster", "game")] == [(*here, 12), (*there, 6)]


def test_an_id_from_this_save_renames_her_and_hands_her_over(cli):
    battles.call_off(new_save(), 1)
    cli("export", "game", "roster", "--to", "out.csv")
    exported = Path("out.csv").read_text(encoding="utf-8-sig")
    cli("import", "game", write_text(exported.replace("CSS Alabama", "USS Prize").replace("Confederacy", "Union")))
    cli("import", "game", write_text("Id,Ship\nkearsarge,USS Dunlin\n"))
    assert sides(cli) == {"USS Dunlin": "Union", "USS Prize": "Union"}


def test_notes_and_docks_go_round(club):
    cli = club()
    rows = [["Side", "Ship", "HP", "HP left", "Status", "Notes"], ["A", "Avocet", 9, 4, "in dock", "Painted\nby Sam"]]
    cli("import", "game", write_csv(rows))
    roster.write_note(Session(folders.path_for("game")), "=Lucky", "avocet")
    assert figures(cards(cli)["Avocet"], "In dock", "Notes") == ["yes", "Painted\nby Sam\n\n=Lucky"]
    assert "0 updated, 1 unchanged" in cli("import", "game", "cards.csv")
    club(name="other")("import", "other", "cards.csv")
    assert figures(cards(cli, "other")["Avocet"], "In dock", "Notes") == ["yes", "Painted\nby Sam\n\n=Lucky"]


def test_an_export_keeps_a_file_that_is_not_its_own(club):
    cli, mine = club(), "Side,Ship,Painted by\nA,Avocet,Sam\n"
    cli("import", "game", write_text(mine))
    assert "kept as a copy" in cli("export", "game", "roster", "--to", "roster.csv")
    assert "copy" not in cli("export", "game", "roster", "--to", "roster.csv").replace(str(Path.cwd()), "")
    edited = Path("roster.csv").read_bytes() + b"A,,Bittern\r\n"
    Path("roster.csv").write_bytes(edited)
    assert "roster-original-2.csv" in cli("export", "game", "roster", "--to", "roster.csv")
    assert [path.read_bytes() for path in sorted(Path().glob("roster-*"))] == [edited, mine.encode()]


def test_stated_places_a_ram_and_ditto_marks_are_read_and_a_doubtful_count_is_not(club):
    cli, headings = club(), "Side,Ship,Tons,Guns,Status\n"
    rows = 'A,Avocet[a],900,"14 x XI-inch in broadside, one 32-pdr (bow), ram",Sunk\nA,Bittern,ditto,ditto,Scrapped\n'
    cli("import", "game", write_text(headings + rows))
    # 7 shells of 133 lb are 932 lb, whose root over 29 is 5 dice.
    expected = ["P,S 5/3; FW 1/1; ram bow", "afloat"]
    assert {name: figures(row, "Guns", "Status") for name, row in cards(cli).items()} == {
        "Avocet": expected,
        "Bittern": expected,
    }
    assert "how many guns" in cli.refused("import", "game", write_text(headings + "A,Curlew,900,twenty-four 32-pdr,\n"))
    assert "has no figures" in cli.refused("import", "game", write_text(headings + "A,Curlew,,,\n"))


def test_a_card_in_a_letter(club):
    cli, card = (
        club(),
        "Gannet (small) - speed 1, 8 HP, no armour, guns FW 1/1. Captain Grey.\nHeron - HP 8 (now 5), speed 2",
    )
    cli("import", "game", write_text(card), "--side", "North")
    headings = ("Size", "Speed", "Hit points", "Hull left", "Armour", "Guns", "Captain")
    assert {name: figures(row, *headings) for name, row in cards(cli).items()} == {
        "Gannet": ["small", "1", "8", "8", "0", "FW 1/1", "Grey"],
        "Heron": ["medium", "2", "8", "5", "0", "none", ""],
    }


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Side,Ship\nA,Avocet\n,USS Egret\n\nSide,Ship\nB,Curlew\n", {"Avocet": "A", "USS Egret": "A", "Curlew": "B"}),
        (
            "Side,Ship,HP\nA,Avocet,9\n,La Force,\n,Confederates,\n,Curlew,9\n",
            {"Avocet": "A", "La Force": "A", "Curlew": "Confederates"},
        ),
        (
            "Side,Ship,HP\nA,Gunboat[1],9\nA,Gunboat[2],9\n,Ajax*,\n",
            {"Gunboat[1]": "A", "Gunboat[2]": "A", "Ajax*": "A"},
        ),
        (
            "A\nAvocet - size small, HP 9\nCurlew: 12 hit points\nKearsarge\nEgret, speed 1\n",
            dict.fromkeys(["Avocet", "Curlew", "Kearsarge", "Egret"], "A"),
        ),
        ("A\n- Avocet - size small, HP 9\n1st Squadron\n- Curlew - HP 9\n", {"Avocet": "A", "Curlew": "A"}),
    ],
)
def test_no_ship_is_taken_for_a_title_nor_a_title_for_a_ship(club, content, expected):
    cli = club()
    cli("import", "game", write_text(content))
    assert sides(cli) == expected


def test_a_sentence_among_cards_is_reported_and_ends_the_side_above(club):
    said = club().refused("import", "game", write_text("A\nAvocet - HP 9\nAnd now the others.\nCurlew - HP 9\n"))
    assert "line 3: 'And now the others.' is no card" in said
    assert "line 4, Side: A new ship needs a side" in said


def test_tons_beside_a_clubs_own_cards_change_nothing_and_a_slip_in_a_status_is_named(club):
    cli, content = club(), "Side,Ship,Size,HP,Armour,Tons,Status\nA,Avocet,large,12.0,3,900,sunk\nA,Tug,,,,,{}\n"
    assert "row 3, Status" in cli.refused("import", "game", write_text(content.format("aflaot")))
    cli("import", "game", write_text(content.format("")))
    assert figures(cards(cli)["Avocet"], "Size", "Hit points", "Armour", "Status") == ["large", "12", "3", "sunk"]


@pytest.mark.parametrize("guns", ["4 x 12in & 12 x 6in", "4 x 12in / 12 x 6in", "4-12in 12-6in"])
def test_each_battery_is_read_whatever_stands_between_them(club, guns):
    cli = club("jutland-table")
    cli("import", "game", write_text(f"Side,Ship,Class,Tons,Guns\nA,Avocet,PB,15000,{guns}\n"))
    assert cards(cli)["Avocet"]["Guns"] == "4 PB (fore 2, aft 2), 12 CL"


def test_an_export_of_the_first_release_can_hand_a_ship_over(cli):
    battles.call_off(new_save(), 1)
    cli("import", "game", write_text("Side,Ship,Id\nRebels,CSS Alabama,alabama\n"))
    assert sides(cli) == {"USS Kearsarge": "Union", "CSS Alabama": "Rebels"}
