"""Dates and times as platforms and teachers write them. Each is read one way, or refused."""

import functools
import re
import zoneinfo
from datetime import UTC, datetime, time, timedelta, tzinfo
from typing import NoReturn

from judge.core.errors import UsageError, did_you_mean
from judge.core.text import one_line

_NAMED_ZONE = re.compile(r"(.*?)[ ,]*[ (\[]([A-Za-z]+/[A-Za-z][\w/+-]*)[)\]]?")
_YEAR_FIRST = re.compile(r"\D*([0-9]{4})[-./ ]+([0-9]{1,2})[-./ ]+([0-9]{1,2})(?![0-9])")
_YEAR_LAST = re.compile(r"(?<![0-9:.])[0-9]{1,2}[-./ ]+[0-9]{1,2}[-./ ,]+[0-9]{2,4}(?![0-9:])")
_SETTINGS = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "RETURN_TIME_AS_PERIOD": True}


def read_time(text: str, where: str, is_deadline: bool = True) -> datetime:
    """Reads a date and a time. A deadline's day ends at 23:59. `where` begins an error's message."""
    from dateparser.date import DateDataParser  # It is slow to load.

    def refuse(cause: str) -> NoReturn:
        raise UsageError(f"{where}: in '{one_line(text)}' {cause}")

    named = _NAMED_ZONE.fullmatch(text[:100].strip())
    local = named[1] if named else text[:100]
    numbers = _YEAR_FIRST.match(local)
    if not numbers and _YEAR_LAST.search(local):
        refuse("the day or the month may come first; write the year first, as in 2026-03-01 17:00")
    parsed = DateDataParser(settings=_SETTINGS | {"DATE_ORDER": "YMD"}).get_date_data(local)
    found = parsed.date_obj
    is_swapped = found and numbers and found.timetuple()[:3] != tuple(map(int, numbers.groups()))
    if found is None or is_swapped or str(found.year) not in local:
        refuse("there is no date and time such as 2026-03-01 17:00")
    if parsed.period == "time" and found.time() == time.min and not re.search("[:.]00", local):
        refuse("midnight could be the day's start or its end; write 00:00 or 23:59")
    if is_deadline and parsed.period != "time":
        found = found.replace(hour=23, minute=59)
    if found.tzinfo and (named or not str(found.tzname()).startswith(("UTC", "GMT", "Z"))):
        refuse("the time zone could mean several things; write one name such as Asia/Kolkata, or +05:30")
    if named:
        if named[2].casefold() not in _zones():
            refuse(f"the time zone is unknown{did_you_mean(named[2], _zones().values())}")
        found = found.replace(tzinfo=zoneinfo.ZoneInfo(_zones()[named[2].casefold()]))
        if found.utcoffset() != found.replace(fold=1).utcoffset():
            refuse("the clocks change at that hour; give the offset instead, as in -05:00")
    return found


@functools.cache
def _zones() -> dict[str, str]:
    return {name.casefold(): name for name in zoneinfo.available_timezones()}


def time_between(due: datetime, moment: datetime, on_the_calendar: bool = False) -> timedelta:
    """How long after `due` the moment is. On the calendar, the day on which the clocks change is one day."""
    if due.tzinfo is None:
        return moment - due
    if not on_the_calendar:
        return moment.astimezone(UTC) - due.astimezone(UTC)
    return moment.astimezone(_local_zone(due, moment)).replace(tzinfo=None) - due.replace(tzinfo=None)


def _local_zone(due: datetime, moment: datetime) -> tzinfo | None:
    """The deadline's zone. Two bare offsets are one place's if its clocks changed so between the times."""
    if isinstance(due.tzinfo, zoneinfo.ZoneInfo) or due.utcoffset() == moment.utcoffset():
        return due.tzinfo
    for zone in map(_zone, _zones().values()):
        if all(each.astimezone(zone).utcoffset() == each.utcoffset() for each in (due, moment)):
            return zone
    return due.tzinfo


_zone = functools.cache(zoneinfo.ZoneInfo)
