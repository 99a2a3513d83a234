"""Whose work a row of a batch is."""

from enum import StrEnum

from judge.core.record import record


class Status(StrEnum):
    GRADED = "graded"
    MISSING = "missing"
    """What was handed in holds no program."""
    ABSENT = "absent"
    """Nothing was handed in."""
    AMBIGUOUS = "ambiguous"
    REFUSED = "refused"


@record
class Student:
    id: str
    name: str = ""
    late: bool = False
    status: Status = Status.GRADED
    files: tuple[str, ...] = ()
    group: str = ""
    roster_id: str = ""
    """Their id on the roster, which may not be the download's."""
    attachment: str = ""
    """Canvas's number for one of their files, by which it takes feedback."""
