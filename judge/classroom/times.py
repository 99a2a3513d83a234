"""Dates and times as platforms and teachers write them."""

import contextlib
import re
from datetime import datetime

from judge.core.errors import UsageError
from judge.core.text import one_line

_DAY_AND_MONTH_AS_NUMBERS = re.compile(r"(?<![0-9:./-])[0-9]{1,2}[./-][0-9]{1,2}[./-][0-9]{2,4}\b")
EXAMPLE = "2026-03-01 17:00"


def read_time(text: str, where: str) -> datetime:
    """`where` begins the message of an error. 01/02/2026 is refused, since it names two days."""
    with contextlib.suppress(ValueError):  # Any other form is left to dateparser, which is slow to load.
        return datetime.fromisoformat(text)
    if _DAY_AND_MONTH_AS_NUMBERS.search(text):
        raise UsageError(
            f"{where}: in '{one_line(text)}' the day or the month may come first; write {EXAMPLE}"
        )
    import dateparser

    found = dateparser.parse(text[:100], settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
    if found is None:
        raise UsageError(f"{where}: '{one_line(text)}' is not a date and time such as {EXAMPLE}")
    return found
