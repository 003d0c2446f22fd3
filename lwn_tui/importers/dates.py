"""A spreadsheet takes what looks like 2/15 for a date. This finds what may have been typed."""

import re
from datetime import date, timedelta

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_EPOCH = date(1899, 12, 30)
_SERIALS = range(36_526, 55_000)  # the years from 2000 to 2050
_TIME = r"(?:[ t]0?0:00(?::00)?)?"
_NAMED = re.compile(
    rf"(?:(?P<day>\d\d?)[-. /]+)?(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
    r"(?:[-. /]+(?P<after>\d\d?)\b)?(?:[-,. /]+(?P<year>\d{4}))?"
)
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}|\d\d){_TIME}")


def typed_as(text: str) -> set[tuple[int, int]]:
    """The pairs of numbers that a spreadsheet, in any country, shows as this text. None, if it is no date."""
    text = text.lower()
    if found := _NAMED.fullmatch(text):
        month, day = _MONTHS.index(found["month"]) + 1, found["day"] or found["after"]
        year = found["year"] or (found["day"] and found["after"])
        if day:
            return _pairs(month, int(day), int(year) if year else None)
        return {(month, int(year) % 100)} if year else set()
    if found := _YEAR_FIRST.fullmatch(text):
        return _pairs(int(found[2]), int(found[3]), int(found[1]))
    if found := _YEAR_LAST.fullmatch(text):
        one, other, year = map(int, found.groups())
        return _pairs(one, other, year) | _pairs(other, one, year)
    if len(text) == 5 and text.isdecimal() and int(text) in _SERIALS:
        when = _EPOCH + timedelta(days=int(text))
        return _pairs(when.month, when.day, when.year)
    return set()


def _pairs(month: int, day: int, year: int | None) -> set[tuple[int, int]]:
    """Where the day comes first, 2/15 can only be a month and a year, and becomes the first of that month."""
    return {(month, day), (day, month), *([(month, year % 100)] if year and day == 1 else [])}
