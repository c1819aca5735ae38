"""Importing a large roster."""

import statistics
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Result, new_save, seconds_for
from campaign.exchange.importing.files import RosterFile
from campaign.exchange.importing.preview import ImportOptions
from campaign.service import importing
from campaign.service.folders import saves_folder
from campaign.service.session import Session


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


def import_time(ships: int, attempt: int) -> float:
    session, path = new_save("open", f"{ships}-{attempt}"), roster_file(ships, f"Ship {ships}.{attempt}")
    return seconds_for(lambda: bring_in(session, path))


def run() -> Iterator[Result]:
    rounds = [(import_time(300, n), import_time(3000, n)) for n in range(5)]
    small, large = map(statistics.median, zip(*rounds, strict=True))
    yield Result("Importing 3,000 ships, against 300", large, small, "s", 12)
