"""The verdicts."""

from enum import StrEnum


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    PE = "PE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"
    SKIPPED = "SKIPPED"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]

    @property
    def is_rejection(self) -> bool:
        """Whether it is the candidate's own failure."""
        return self not in (Verdict.AC, Verdict.JE, Verdict.SKIPPED)


_MEANINGS = {
    "AC": "Accepted",
    "WA": "Wrong answer",
    "PE": "Presentation error",
    "TLE": "Time limit exceeded",
    "MLE": "Memory limit exceeded",
    "OLE": "Output limit exceeded",
    "RE": "Run-time error",
    "CE": "Compile error",
    "JE": "Judge error",
    "SKIPPED": "Not run",
}
