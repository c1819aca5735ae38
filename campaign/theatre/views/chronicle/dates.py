"""Dates, as they stand in a sentence."""

from datetime import date

from campaign.core.figures import MONTHS


def day_and_month(day: date, year: bool = False) -> str:
    return f"{day.day} {MONTHS[day.month - 1]}{f' {day.year}' if year else ''}"


def period(first: date, last: date) -> str:
    """Such as "1 September to 16 November 1862"."""
    if first == last:
        return day_and_month(last, year=True)
    same_month = (first.year, first.month) == (last.year, last.month)
    start = str(first.day) if same_month else day_and_month(first, year=first.year != last.year)
    return f"{start} to {day_and_month(last, year=True)}"


def time_of_month(day: date) -> str:
    month = MONTHS[day.month - 1]
    return f"Early in {month}" if day.day <= 10 else f"In mid-{month}" if day.day <= 20 else f"Late in {month}"
