"""Made-up lists of ships, in the shapes in which people have them."""

import csv
import io
from pathlib import Path

import openpyxl

PUBLISHED_HEADINGS = [
    *(
        "No.",
        "Ship Name",
        "Class",
        "Type",
        "Served With",
        "Builder",
        "Yard No",
        "Laid Down",
        "Launched",
        "Commissioned",
    ),
    *("Displacement (t)", "Length (m)", "Beam (m)", "Draught (m)", "HP", "Max Speed (knots)", "Range (nm)", "Crew"),
    *("Main Guns", "Main Calibre (mm)", "Secondary Armament", "Belt (mm)", "Deck (mm)", "Fate", "Source"),
]
TYPES = {
    "Battleship": ("25,000", 21.0, 10, 343, "12 × 6 in (152 mm)", 305, 64),
    "Armoured cruiser": ("13,550", 23.3, 4, 234, "10 x 7.5in; 2 x 18in torpedo tubes", 152, 25),
    "Light cruiser": ("4,200", 25.5, 8, 152, "", 76, 51),
    "Destroyer": ("1,010", 34, 3, 102, "1 x 2pdr", "", ""),
    "Submarine": ("660", 15, 1, 76, "", "", ""),
}
BIRDS = ("Avocet", "Bittern", "Curlew", "Dunlin", "Egret", "Fulmar", "Gannet", "Heron", "Ibis", "Jacana")


def write_csv(rows, separator=",", encoding="utf-8", ending="\n", name="roster.csv"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=ending).writerows(rows)
    Path(name).write_bytes(out.getvalue().encode(encoding))
    return name


def write_text(text, name="roster.csv", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def write_sheets(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("roster.xlsx")
    return "roster.xlsx"


def published_list(name="navies.csv"):
    """25 columns as a data set would have them. Each navy has one ship of each type, and no rules hold a submarine."""
    rows = [PUBLISHED_HEADINGS]
    for number, (bird, kind) in enumerate(zip(BIRDS, [*TYPES] * 2, strict=True), 1):
        tons, knots, guns, calibre, secondary, belt, deck = TYPES[kind]
        built = ["A yard", 400 + number, "1909-01-02", "1910-03-04", "1911-05-06"]
        size = [tons, 150.5, 22.1, 8.2, 27000, knots, 6000, 750]
        fate = ("Scrapped 1922", "Sunk", "Sold 1921")[number % 3]
        navy = "Blue Navy" if number <= 5 else "Red Navy"
        rows.append(
            [number, bird, f"{bird} class", kind, navy, *built, *size, guns, calibre, secondary, belt, deck, fate, "-"]
        )
    return write_csv(rows, name=name)
