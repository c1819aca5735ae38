"""Guns as text, such as `10 BB (5 x 2), 12 CL, 12 DD` or `6 CA+1 (fore 1, side 2, aft 1)`."""

import re
from typing import get_args

from campaign.core.errors import Malformed
from campaign.core.figures import NOTHING, read_number
from campaign.rules.cards.columns import read_word
from campaign.rules.games.jutland_table.card import Battery, Gun, Mount, Station
from campaign.rules.shared.jutland.card import BATTERIES, read_class

MOST_BARRELS = 60
MOST_TURRETS = 6
STATIONS: dict[str, Station] = {
    **{station: station for station in get_args(Station)},
    **dict.fromkeys(("forward", "bow"), "fore"),
    **dict.fromkeys(("amidships", "centre", "center"), "midships"),
    **dict.fromkeys(("sides", "wing", "each side"), "side"),
    "stern": "aft",
}
EXAMPLE = "Write such as 10 BB (5 x 2), 12 CL, or with places: 6 CA+1 (fore 1, side 2, aft 1)."

_GUN = r"([a-z]{2}) ?(?:([-+−–]) ?([0-9]))?"
_BATTERY = re.compile(rf"([0-9]+) ?[x×]? ?{_GUN} ?(?:\(([^()]*)\))?(?:$|[ ,;]+)", re.I)


def _gun(kind: str, sign: str | None, amount: str | None) -> Gun:
    return Gun(read_class(kind), int(amount or 0) * (1 if sign == "+" else -1))


def read_gun(text: str) -> Gun:
    if not (match := re.fullmatch(_GUN, text.strip(), re.I)):
        raise Malformed(
            f"Cannot read the gun {text[:30]!r}.", "Write its class and any modifier, such as BB+2 or DD-1."
        )
    return _gun(*match.groups())


def _usual_mounts(barrels: int, main: bool) -> list[Mount]:
    """A main battery has a gun at each end. The rest go by side, and an odd one amidships."""
    ends = [Mount("fore", 1), Mount("aft", 1)][:barrels] if main else []
    pairs, odd = divmod(barrels - len(ends), 2)
    return [mount for mount in (*ends, Mount("side", pairs), Mount("midships", odd)) if mount.barrels]


def _read_mounts(text: str) -> list[Mount]:
    if turrets := re.fullmatch(r"([0-9]{1,2}) ?[x×] ?([0-9]{1,2})", text.strip(), re.I):
        count, barrels = int(turrets[1]), read_number(turrets[2], "A turret's guns", 1, MOST_BARRELS)
        fore, aft = min(2, max(1, count // 2)), min(2, count // 2)
        stations: list[Station] = ["fore", "midships", "aft"]
        return [
            Mount(at, barrels)
            for at, n in zip(stations, (fore, count - fore - aft, aft), strict=True)
            for _ in range(n)
        ]
    mounts = []
    for item in re.split("[,;]", text):
        if not (match := re.fullmatch(r"([a-z ]+?) ?([0-9]+)", item.strip(), re.I)):
            raise Malformed(f"Cannot read the mount {item.strip()[:30]!r}.", EXAMPLE)
        mounts.append(
            Mount(read_word(match[1], "A place", STATIONS), read_number(match[2], "Its guns", 1, MOST_BARRELS))
        )
    return mounts


def battery_of(gun: Gun, mounts: list[Mount]) -> Battery:
    """With its mounts in order from bow to stern."""
    order = get_args(Station)
    if any(sum(mount.station == station for mount in mounts) > MOST_TURRETS for station in order):
        raise Malformed(f"A battery may have {MOST_TURRETS} mounts in one place at most.", "Count some together.")
    return Battery(gun, tuple(sorted(mounts, key=lambda mount: order.index(mount.station))))


def read_guns(text: str) -> tuple[Battery, ...]:
    rest, batteries = " ".join(text.split()), list[Battery]()
    while rest.lower() not in NOTHING:
        if not (match := _BATTERY.match(rest)):
            raise Malformed(f"Cannot read the guns at {rest[:30]!r}.", EXAMPLE)
        barrels = read_number(match[1], "A battery's guns", 1, MOST_BARRELS)
        mounts = _read_mounts(match[5]) if match[5] else _usual_mounts(barrels, not batteries)
        batteries.append(battery_of(_gun(match[2], match[3], match[4]), mounts))
        if batteries[-1].barrels != barrels:
            raise Malformed(
                f"The mounts of {match[0].strip(' ,;')[:60]} have {batteries[-1].barrels} guns, not {barrels}.",
                "The figure after side is for each side.",
            )
        rest = rest[match.end() :]
    if len(batteries) > len(BATTERIES):
        raise Malformed(f"A ship may have {len(BATTERIES)} batteries at most.")
    return tuple(batteries)


def write_battery(battery: Battery, main: bool) -> str:
    places = ", ".join(f"{station} {barrels}" for station, barrels in battery.mounts)
    usual = battery == battery_of(battery.gun, _usual_mounts(battery.barrels, main))
    return f"{battery.barrels} {battery.gun}" + ("" if usual else f" ({places})")


def write_guns(batteries: tuple[Battery, ...]) -> str:
    return ", ".join(write_battery(battery, not number) for number, battery in enumerate(batteries)) or "none"
