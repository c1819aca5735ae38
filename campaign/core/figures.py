"""Numbers and dates, as people type them and as we show them."""

import math
import re
from datetime import date
from decimal import Decimal

from campaign.core.errors import Ambiguous, Malformed

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
NOTHING = frozenset({"", "-", "–", "—", "none", "nil", "n/a", "0"})
"""The ways in which people write that a ship has none of something."""


def read_number(text: str, what: str, lowest: int, highest: int) -> int:
    """A whole number, which a spreadsheet may have written `9.0`, `9,0` or `9.00E+00`."""
    text = text.strip()
    # A formula can be out in its last digits, but 1.000 may mean a thousand.
    fraction = r"[.,](0{1,2}|0{4,20}|0{9}[0-9]{1,11}|9{9}[0-9]{1,11})"
    match = re.fullmatch(rf"[+-]?[0-9]{{1,18}}({fraction}|([.,][0-9]{{1,9}})?[Ee]\+?[0-9]{{1,2}})?", text)
    if not match or abs((exact := Decimal(text.replace(",", "."))) - round(exact)) > Decimal("1e-9"):
        letter = " That is the letter O, not a nought." if re.fullmatch(r"[0-9]*[Oo][0-9Oo]*", text) else ""
        raise Malformed(
            f"{what} must be a whole number, not {text[:30]!r}.{letter}",
            f"Give a number from {lowest} to {highest}.",
        )
    if not lowest <= (number := round(exact)) <= highest:
        raise Malformed(f"{what} cannot be {number}.", f"Give a number from {lowest} to {highest}.")
    return number


def read_measure(text: str, what: str, highest: int) -> float:
    """A length or a weight, from nothing upwards: `17`, `17.5`, `17,5` or `27,500`."""
    text = " ".join(text.split())
    digits = re.sub(r"[, ]", "", text) if re.fullmatch(r"[1-9][0-9]{0,2}([, ][0-9]{3})+", text) else text
    if not re.fullmatch(r"-?[0-9]{1,9}([.,][0-9]{1,20})?", digits):
        raise Malformed(f"{what} must be a number, not {text[:30]!r}.", f"Give one from 0 to {highest}.")
    if not 0 <= (number := round(float(digits.replace(",", ".")), 9)) <= highest:
        raise Malformed(f"{what} cannot be {text}.", f"Give a number from 0 to {highest}.")
    return number


def read_yes(text: str, claim: str) -> bool:
    """`claim` completes "she ..."."""
    word = text.strip().lower()
    if word not in (*NOTHING, "no", "n", "false", "yes", "y", "x", "true", "1"):
        raise Malformed(f"Cannot tell whether {text[:30]!r} means that she {claim}.", "Write yes or no.")
    return word not in (*NOTHING, "no", "n", "false")


def round_half_up(number: float) -> int:
    return math.floor(number + 0.5)


def show_date(day: date, year: bool = True) -> str:
    """`9 Mar 1862`, whatever the machine's locale."""
    text = f"{day.day} {MONTHS[day.month - 1][:3]}"
    return f"{text} {day.year}" if year else text


def read_date(text: str) -> date:
    """Read `9 March 1862`, `Mar 9th, 1862`, `1862-03-09`, or `19/6/1864` where only one reading fits."""
    words = re.findall(r"[0-9]{1,8}|[a-z]+", re.sub(r"(?<=[0-9])(st|nd|rd|th)\b|\bof\b", "", text.lower()))
    years = [int(word) for word in words if word.isdigit() and len(word) == 4]
    small = [int(word) for word in words if word.isdigit() and len(word) <= 2]
    months = [n for n, name in enumerate(MONTHS, 1) for w in words if len(w) > 2 and name.lower().startswith(w)]
    remedy = "Write it like 9 Mar 1862 or 1862-03-09."
    if len(words) != 3 or len(years) != 1 or len(small) + len(months) != 2 or not small:
        raise Malformed(f"{text[:30]!r} is not a date with a day, a month and a year in full.", remedy)
    if months:
        month, day = months[0], small[0]
    elif len(words[0]) == 4:
        month, day = small
    elif max(small) > 12 or small[0] == small[1]:
        month, day = sorted(small)
    else:
        raise Ambiguous(f"{text.strip()!r} could be day first or month first.", remedy)
    try:
        return date(years[0], month, day)
    except ValueError:
        raise Malformed(f"There is no such day as {text.strip()!r}.", remedy) from None


def signed(number: int) -> str:
    return f"{number:+d}" if number else "0"
