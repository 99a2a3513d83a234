"""What a testlib checker says as it ends: a verdict, or a score."""

import re
from typing import NamedTuple

from judge.core.verdict import Verdict

POINTS_EXIT = 7
_VERDICTS = {0: Verdict.AC, 1: Verdict.WA} | dict.fromkeys((2, 4, 8), Verdict.PE)
# Runtimes exit with 1 on an uncaught exception, which is testlib's code for a wrong answer.
_UNCAUGHT = re.compile(r"^(Traceback \(most recent call last\):|Exception in thread \"|Node\.js v\d)", re.M)
_TESTSYS_BASE = 50
"""What a checker built with TESTSYS adds to the exit code of `_pc`."""
_STATUS = re.compile(
    r"partially correct \((?P<partial>[0-9]{1,9})\)|points (?P<points>[-+]?[0-9.]\S*|points_info=\S*)"
    r"|(?P<other>ok|wrong answer|wrong output format|FAIL|unexpected eof)(?= |$)",
    re.M,
)
_OTHER_EXITS = {"ok": 0, "wrong answer": 1, "wrong output format": 2, "FAIL": 3, "unexpected eof": 8}


class Score(NamedTuple):
    written: str
    is_partial: bool = False
    """From `_pc(n)`, and not from `quitp`."""

    def scale(self, full_points: float | None) -> float | None:
        """What it is out of. `_pc` takes whole numbers, so a scale of 1 would be too coarse."""
        return 100 if self.is_partial and full_points in (None, 1) else full_points


def read_verdict(exit_code: int, stderr: str) -> Verdict | None:
    """Of a checker that gave no score. None if it failed."""
    return None if exit_code == 1 and _UNCAUGHT.search(stderr) else _VERDICTS.get(exit_code)


def read_score(exit_code: int, stderr: str) -> Score | None:
    """`_pc(n)` exits with n itself, so only the status that testlib prints tells `_pc(0)` from `_ok`.

    The checker's own chatter may come before that status, and the candidate's output may be quoted after it.
    """
    fitting = [found for found in _STATUS.finditer(stderr) if exit_code in _exit_codes(found)]
    firsts = {stderr.rfind("\n", 0, found.start()): found for found in reversed(fitting)}
    # The last line that begins with a status; failing that, the last that holds one.
    places = sorted(firsts, key=lambda newline: (firsts[newline].start() == newline + 1, newline))
    if not places:
        bare = "".join(stderr.removeprefix("points").split()[:1])
        return Score(bare) if exit_code == POINTS_EXIT else None
    status = firsts[places[-1]]
    if status["other"]:
        return None
    return Score(status["partial"], is_partial=True) if status["partial"] else Score(status["points"])


def _exit_codes(status: re.Match[str]) -> tuple[int, ...]:
    if status["partial"]:
        return int(status["partial"]) % 256, (int(status["partial"]) + _TESTSYS_BASE) % 256
    return (POINTS_EXIT,) if status["points"] else (_OTHER_EXITS[status["other"]],)
