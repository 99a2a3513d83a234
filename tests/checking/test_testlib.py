"""Reading the score that a testlib checker gives."""

import pytest

from judge.checking.testlib import Score, read_score


@pytest.mark.parametrize(
    ("code", "stderr", "score"),
    [
        (0, "ok 3 numbers", None),
        (0, "partially correct (0) nothing right", Score("0", True)),
        (1, "partially correct (1) ", Score("1", True)),
        (7, "partially correct (7) seven", Score("7", True)),
        (50, "checking\npartially correct (50) half", Score("50", True)),
        (57, "partially correct (7) under TESTSYS", Score("7", True)),
        (7, "points 0.25 nearly", Score("0.25")),
        (7, "read 3 numbers\npoints 0.25", Score("0.25")),
        (7, "points 3 counted\npoints 0.25", Score("0.25")),
        (7, "no newline, ok points 0.25 nearly", Score("0.25")),
        (7, "0.25 bare", Score("0.25")),
        (7, "points points_info=abc", Score("points_info=abc")),
        (3, "FAIL bad answer", None),
        # What the candidate printed, quoted by the checker:
        (7, "points 0 found 'points 1'", Score("0")),
        (7, "points 0 found:\n  points 1", Score("0")),
        (1, "wrong answer found 'partially correct (1)'", None),
        (1, "wrong answer found\npartially correct (100)", None),
    ],
)
def test_score(code, stderr, score):
    assert read_score(code, stderr) == score
