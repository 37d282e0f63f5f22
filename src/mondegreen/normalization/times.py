"""Times of day, as "19:30"."""

from datetime import datetime, timedelta

from mondegreen.normalization.chart import Fields
from mondegreen.normalization.durations import count_units, sum_units
from mondegreen.normalization.grammar_finder import GrammarFinder

_MINUTES_PER_DAY = 24 * 60
# The first hour of the twelve that each period can name. 12 in the evening is 24; 12 in the forenoon is 12.
_FIRST_HOUR = {"am": 0, "morning": 0, "forenoon": 1, "midday": 6, "pm": 12, "evening": 13, "night": 18}


class TimeFinder(GrammarFinder):
    def compute_value(self, fields: Fields, now: datetime) -> str | None:
        if "length" in fields:
            instant = self.add_length(fields, now)
            return f"{instant:%H:%M}" if instant.second == now.second else f"{instant:%H:%M:%S}"
        hour_text, minute, second = _parse_clock(fields)
        hour, offset, period = int(hour_text), int(fields.get("offset", 0)), fields.get("period")
        if hour > 24 or max(minute, second, offset) > 59 or (hour == 24 and minute):
            return None
        if hour > 12 and period in ("am", "morning", "forenoon"):
            return None
        minute += offset * int(fields.get("side", 1)) + int(fields.get("towards", 0))
        if "named_time" in fields or hour > 12 or (hour_text[0] == "0" and not (period and hour)):
            minute += 60 * hour
        elif period:
            # A quarter to twelve in the morning is 11:45, although twelve in the morning is midnight.
            first_hour = _FIRST_HOUR["forenoon" if period == "morning" and minute < 0 else period]
            minute += 60 * (first_hour + (hour - first_hour) % 12)
        else:
            minute = self._resolve_half_day(60 * hour + minute, now)
        return f"{minute % _MINUTES_PER_DAY // 60:02}:{minute % 60:02}" + (f":{second:02}" if second else "")

    def add_length(self, fields: Fields, now: datetime) -> datetime:
        """Return the instant that a relative time such as "in ten minutes" names."""
        seconds = sum_units(count_units(fields["length"], self.scanner)).seconds
        return now + timedelta(seconds=float(seconds) * int(fields["direction"]))

    def _resolve_half_day(self, minute: int, now: datetime) -> int:
        """Return `minute` unchanged, unless `prefer` is set: the next 7:00 is a poor guess for "tomorrow at seven"."""
        if self.value_type.prefer is None:
            return minute + _MINUTES_PER_DAY // 2 * (minute < 60)  # a quarter to one is not 00:45
        direction = 1 if self.value_type.prefer == "future" else -1
        current = 60 * now.hour + now.minute
        candidates = minute, minute + _MINUTES_PER_DAY // 2
        return min(candidates, key=lambda candidate: direction * (candidate - current) % _MINUTES_PER_DAY)


def _parse_clock(fields: Fields) -> tuple[str, int, int]:
    """Return the hour as text, in which a leading zero marks the 24-hour clock; the minute; and the second."""
    if "clock" not in fields:
        return fields.get("named_time") or fields["hour"], int(fields.get("minute", 0)), 0
    clock = fields.get("padding", "") + fields["clock"].replace(".", ":")
    hour, minute, *second = clock.split(":") if ":" in clock else (clock[:-2], clock[-2:])
    return hour, int(minute), int(second[0]) if second else 0
