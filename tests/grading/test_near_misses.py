"""How close a rejected output is to the answer."""

import pytest

from judge.checking.streams import Span
from judge.core.comparison import Comparison
from judge.core.results.cause import Cause, CauseKind
from judge.core.results.grade import SubmissionResult, TestResult
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.grading.near_misses import is_right_so_far, near_miss, other_wording
from judge.reports.summary import cause_line


def spans(*texts):
    return [Span.whole(Spool(text.encode())) for text in texts]


@pytest.mark.parametrize(
    ("answer", "output", "flag"),
    [
        ("1 2", "1\n2", "--checker tokens"),
        ("YES", "Yes", "--ignore-case"),
        ("0.333333", "0.3333333333", "--tolerance 1e-6"),
        ("3.14159", "3.14", "--tolerance 1e-2"),
        ("Area: 3.14", "Area:3.14", "--checker numbers"),
        ("Area: 3.14", "The area is 3.14.", "--checker numbers"),
        ("3", "4", None),
        ("1000000", "1000001", None),
        ("1 2", "12", None),
        ("3.5", "3.9", None),
        ("Case 1: YES\nCase 2: NO", "Case 1: NO\nCase 2: NO", None),
        ("YES\n3", "NO\n3", None),
    ],
)
def test_the_flag_that_would_accept_it_is_named(answer, output, flag):
    cause = near_miss(*spans(answer, output), Comparison()) or other_wording(*spans(answer, output))
    assert flag in cause.message if flag else cause is None


@pytest.mark.parametrize(
    ("output", "is_right"),
    [("1\n", True), ("1\n22\n3", True), ("1\n2", True), ("1\n2\n", False), ("1", False), ("", False)],
)
def test_right_so_far(output, is_right):
    assert is_right_so_far(*spans("1\n22\n33\n", output), Comparison()) is is_right


def test_a_cause_is_quoted_only_along_with_its_test():
    cause = Cause(CauseKind.OPENS_FILE, "tried to read 'the hidden input'", test="secret/1")
    shown, kept_back = (
        cause_line(
            SubmissionResult("a", "a", "c", Verdict.WA, 0, (TestResult(name, Verdict.WA),), cause=cause)
        )
        for name in ("secret/1", "sample/1")
    )
    assert "hidden input" in shown and "hidden input" not in kept_back and "opens a file" in kept_back


def test_every_kind_of_cause_has_its_words():
    assert all(kind.title and kind.advice for kind in CauseKind)
