"""Dates and clock times as people and programs write them. A zone is dropped, never applied."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

Moment = tuple[dt.date | None, dt.time | None]

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
EXCEL_DAY_ZERO = dt.datetime(1899, 12, 30)
UNIX_DAY_ZERO = dt.datetime(1970, 1, 1)

_TIME = (
    r"(?P<hour>\d\d(?=\d\d)|\d{1,2}(?=[:.]| ?[ap]))"
    r"(?:[:.]?(?P<minute>\d\d)(?:[:.]?(?P<second>\d\d)(?:[.,:]\d+)?)?)?"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)?"
)
_ZONE = r"(?: ?(?:z|[a-z]{2,3}t|utc|[+-]\d\d(?::?\d\d)?|\[?[a-z]+/[a-z_/]+\]?)){0,2}"
_CLOCK = _TIME + _ZONE
_THEN_CLOCK = rf"(?:(?:[t:-]|,? (?:at |- )?){_CLOCK})?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_NAME = r"(?P<month>[a-z]{3,9})\.?"
_FORMS = [
    re.compile(rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?{form}")
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})" + _THEN_CLOCK,
        rf"(?P<first>\d{{1,2}})[-/.] ?(?P<next>\d{{1,2}})[-/.] ?{_YEAR}{_THEN_CLOCK}",
        rf"{_DAY}(?: of)?[-/. ]*{_NAME}[-/, ]*{_YEAR}{_THEN_CLOCK}",
        rf"{_NAME} {_DAY} (?=\d+:){_CLOCK} (?P<year>\d{{4}})",
        rf"{_NAME}[-/ ]*{_DAY}[-/, ]+{_YEAR}{_THEN_CLOCK}",
        rf"(?P<year>\d{{4}})[-/ ]{_NAME}[-/ ]{_DAY}{_THEN_CLOCK}",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)" + _THEN_CLOCK,
    )
]
_HL7 = re.compile(r"((?:19|2[01])\d\d[01]\d[0-3]\d(?:\d{4}|\d{6}))(?:\.\d+)?(?:[+-]\d{4})?")


class AmbiguousDateError(ValueError):
    """Either of the first two numbers may be the month."""


def parse_moment(cell: str, order: str | None = None) -> Moment:
    """A date with its time, if any. Midnight is how programs write "no time"."""
    if cell[4:5] == "-" == cell[7:8]:
        try:
            return _split(dt.datetime.fromisoformat(cell))
        except ValueError:
            pass  # the slower forms may still fit, as with "2024-03-25 2:30 PM"
    return _parse_written(cell, order)


def _split(moment: dt.datetime) -> Moment:
    time = moment.time()
    return moment.date(), None if time == dt.time.min else time.replace(microsecond=0)


@lru_cache(maxsize=1 << 14)
def _parse_written(cell: str, order: str | None) -> Moment:
    parts = _parts(cell)
    if parts is None:
        return _split(_from_number(cell))
    if "first" in parts:
        day, month = _day_and_month(int(parts["first"]), int(parts["next"]), order)
    else:
        day, month = int(parts["day"]), _month(parts["month"])
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if 2000 + year <= dt.date.today().year else 1900
    return _split(dt.datetime.combine(dt.date(year, month, day), _clock(parts)))


def _parts(cell: str) -> dict[str, str] | None:
    tidy = " ".join(unicodedata.normalize("NFKC", cell[:60]).lower().split())
    match = next(filter(None, (form.fullmatch(tidy) for form in _FORMS)), None)
    return match.groupdict("") if match else None


def _day_and_month(first: int, second: int, order: str | None) -> tuple[int, int]:
    if order is None and first != second:
        raise AmbiguousDateError
    return (second, first) if order == "mdy" else (first, second)


def _month(written: str) -> int:
    if written.isdigit():
        return int(written)
    return [name.startswith(written) for name in MONTHS].index(True) + 1


def _clock(parts: dict[str, str]) -> dt.time:
    hour, minute, second = (int(parts[name] or 0) for name in ("hour", "minute", "second"))
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"] == "p" else 0)
    return dt.time.min if (hour, minute, second) == (24, 0, 0) else dt.time(hour, minute, second)


def _from_number(cell: str) -> dt.datetime:
    if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
        seconds = round(float(cell.replace(",", ".")) * 86_400)
        return EXCEL_DAY_ZERO + dt.timedelta(seconds=seconds)
    if hl7 := _HL7.fullmatch(cell):
        return dt.datetime.strptime(hl7[1].ljust(14, "0"), "%Y%m%d%H%M%S")
    if re.fullmatch(r"-?\d{9,10}", cell):
        return UNIX_DAY_ZERO + dt.timedelta(seconds=int(cell))
    if re.fullmatch(r"-?\d{11,13}", cell):  # as pandas writes dates to JSON
        return UNIX_DAY_ZERO + dt.timedelta(milliseconds=int(cell))
    raise ValueError("not a date")


def parse_time(cell: str) -> dt.time | None:
    """A clock time, alone or after a date."""
    if match := re.fullmatch(_CLOCK, cell.lower()):
        time = _clock(match.groupdict(""))
        return None if time == dt.time.min else time
    parts = _parts(cell)
    if parts is None:
        raise ValueError("not a time")
    return _clock(parts) if parts["hour"] else None


def looks_like_date(cell: str) -> bool:
    """Whether a cell is written as a date, in either order. A bare number is not."""
    if cell.isdigit() or _parts(cell) is None:
        return False
    for order in ("dmy", "mdy"):
        try:
            return bool(parse_moment(cell, order))
        except ValueError:
            continue
    return False


def order_of(cells: Iterable[str]) -> str | None:
    """dmy or mdy, by the first date of a column that allows only one of them."""
    for cell in cells:
        parts = _parts(cell)
        if parts and "first" in parts and (int(parts["first"]) > 12) != (int(parts["next"]) > 12):
            return "dmy" if int(parts["first"]) > 12 else "mdy"
    return None
