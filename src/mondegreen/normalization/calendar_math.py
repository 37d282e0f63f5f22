"""Calendar arithmetic."""

import calendar
from datetime import date, timedelta


def count_month_days(day: date) -> int:
    """Return the number of days in the month of `day`."""
    return calendar.monthrange(day.year, day.month)[1]


def add_months(day: date, month_count: int) -> date:
    """Return `day` moved by `month_count` months, and clipped to the end of a shorter month."""
    year, month_index = divmod(12 * day.year + day.month - 1 + month_count, 12)
    first = date(year, month_index + 1, 1)
    return first.replace(day=min(day.day, count_month_days(first)))


def add_units(day: date, count: int, unit: str) -> date:
    """Return `day` moved by `count` times `unit`, which is "day", "week", "month" or "year"."""
    if unit in ("day", "week"):
        return day + timedelta(count * (7 if unit == "week" else 1))
    return add_months(day, count * (12 if unit == "year" else 1))


def truncate_date(day: date, unit: str) -> date:
    """Return the first day of the `unit` that contains `day`. Weeks start on Monday."""
    offsets = {"day": 0, "week": day.weekday(), "month": day.day - 1, "year": day.timetuple().tm_yday - 1}
    return day - timedelta(offsets[unit])


def find_weekday(origin: date, weekday: int, direction: int) -> date:
    """Return the nearest ISO `weekday` strictly after (`direction` 1) or before (-1) `origin`."""
    return origin + timedelta(direction * (direction * (weekday - origin.isoweekday()) % 7 or 7))


def find_nth_weekday(month: date, weekday: int, rank: int) -> date:
    """Return the `rank`-th ISO `weekday` in the month that starts on `month`, or the last for `rank` -1.

    Raise ValueError if the month has fewer.
    """
    if rank == -1:
        return find_weekday(add_months(month, 1), weekday, -1)
    return month.replace(day=(weekday - month.isoweekday()) % 7 + 7 * rank - 6)


def compute_easter(year: int) -> date:
    """Return Easter Sunday of the Gregorian `year`: the Sunday after the ecclesiastical full moon."""
    golden_number, century = year % 19, year // 100
    days_to_full_moon = (19 * golden_number + 15 + century - century // 4 - (8 * century + 13) // 25) % 30
    days_to_full_moon -= days_to_full_moon == 29 or (days_to_full_moon == 28 and golden_number > 10)
    return find_weekday(date(year, 3, 21) + timedelta(days_to_full_moon), 7, 1)
