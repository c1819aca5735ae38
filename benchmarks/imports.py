"""Importing a large roster."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.measuring import Result, new_save, seconds_for
from campaign.exchange.importing.files import RosterFile
from campaign.exchange.importing.preview import ImportOptions
from campaign.service.club import importing
from campaign.service.folders import saves_folder, unused_name
from campaign.service.session import Session

SCRIPTS = {"Cyrillic": "абвгдежзийклмноп", "Japanese": "三笠朝日敷島富士カガ", "symbols alone": "★☆♠♣♥♦⚓☀"}


def roster_file(ships: int, label: str = "Ship") -> Path:
    rows = [
        f'{("Blue", "Red")[n % 2]},Fleet {n // 10},{label} {n},medium,2,9,{9 - n % 3},0,"FW 2/3; P,S 3/3"'
        for n in range(ships)
    ]
    saves_folder().mkdir(exist_ok=True)
    path = saves_folder() / "roster.csv"
    path.write_text("\n".join(["Side,Fleet,Ship,Size,Speed,HP,HP left,Armour,Guns", *rows]), encoding="utf-8")
    return path


def bring_in(session: Session, path: Path) -> None:
    importing.accept_import(session, importing.propose_import(session, RosterFile.at(path), ImportOptions()))


def names_file(ships: int, letters: str) -> Path:
    """Made-up names in one script, with no digits to tell them apart."""
    rng, names = Random(ships), set[str]()
    while len(names) < ships:
        names.add("".join(rng.choices(letters, k=7)))
    saves_folder().mkdir(exist_ok=True)
    path = saves_folder() / "names.csv"
    path.write_text("\n".join(["Side,Ship,HP", *(f"Blue,{name},9" for name in sorted(names))]), encoding="utf-8")
    return path


def import_time(path: Path) -> float:
    session = new_save("open", unused_name("import"))
    return seconds_for(lambda: bring_in(session, path))


def run() -> Iterator[Result]:
    lists: dict[str, Callable[[int], Path]] = {"ships with full cards": roster_file}
    lists |= {f"names in {script}": partial(names_file, letters=letters) for script, letters in SCRIPTS.items()}
    for what, write in lists.items():
        rounds = [(import_time(write(500)), import_time(write(5000))) for _ in range(3)]
        small, large = map(statistics.median, zip(*rounds, strict=True))
        yield Result(f"Importing 5,000 {what}, against 500", large, small, "s", 12)
