"""The score in what a testlib checker says as it ends."""

import re
from typing import NamedTuple

POINTS_EXIT = 7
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
