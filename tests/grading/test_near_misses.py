"""How close a rejected output is to the answer."""

import pytest

from judge.checking.streams import Span
from judge.core.comparison import Comparison
from judge.core.results.cause import Cause, CauseKind
from judge.core.results.grade import SubmissionResult, TestResult
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.grading.near_misses import is_right_so_far, near_miss
from judge.reports.summary import cause_line


def spans(*texts):
    return [Span.whole(Spool(text.encode())) for text in texts]


@pytest.mark.parametrize(
    ("answer", "output", "kind", "words"),
    [
        ("1 2", "1\n2", "spacing", "a line break after"),
        ("1\t2\t3", "1 2 3", "spacing", "should have a tab"),
        ("Area: 3.14", "Area:3.14", "spacing", 'lacks a space after "Area:"'),
        ("YES", "Yes", "letter-case", '"Yes" should be "YES"'),
        ("0.333333", "0.3333333333", "precision", "10 decimals, and needs 6"),
        ("3.14159", "3.14", "precision", "2 decimals, and needs 5"),
        ("01:00", "1:0", "padding", '"1:0" should be "01:00": the zeros in front are missing'),
        ("It is odd.", "It is odd", "character", "lacks a full stop"),
        ("abc", "abc\0", "character", "null character"),
        ("Total\u00a0for Ann", "Total for Ann", "lookalike", "no-break space (U+00A0)"),
        ("cat", "c\u0430t", "lookalike", "cyrillic"),
        ("Maximum: 3", "Maximun: 3", "typo", "one letter differs"),
        ("received", "recieved", "typo", "changed places"),
        ("1\n2", "1\n2\n3", "extra-line", '1 line too many: line 3, "3"'),
        ("1\n2\n3", "2\n3", "missing-line", 'lacks 1 line: line 1, "1"'),
        ("1\n2\n3", "3\n2\n1", "order", "another order"),
        ("Area: 3.14", "The area is 3.14.", "wording", "numbers are right"),
        ("Min: 2.50.", "min: 2.5", "letter-case", "also, the output lacks a full stop"),
        ("9", "0\n8\n8\n9", "extra-text", 'has "0\\n8\\n8\\n" before the answer'),
        ("1 2\n2 3", "1 2 3\n2 3 4", "extra-text", "2 lines have too much at their end"),
        ("1 2 3", "1 2", "missing-text", 'lacks " 3" at the end'),
        ("1 2 3", "3 2 1", "order", "in reverse order"),
        ("stressed", "desserts", "order", "backwards"),
        ("1 2 3", "0 1 2", "off-by-one", "all 3 wrong numbers are 1 too small"),
        ("*\n**\n***", "**\n***\n****", "extra-text", "3 lines have too much"),
        ("a\nb\nc", "b\nc\nd", "off-by-one", "a line too late"),
        ("6227020800", "1932053504", "overflow", "does not fit in 32 bits"),
        ("0.50", "-nan", "overflow", '"-nan" for a number'),
        ('say "a" \\ b\nc', 'say \\"a\\" \\\\\nb c"', "character", "the backslash 4 times, not 1"),
        ("2.50", "3.100000", "precision", "the value is wrong, and it is printed with 6 decimals"),
        ("7", "The sum is 8", "extra-text", "the answer has no words"),
    ],
)
def test_a_near_miss_is_named_without_a_flag(answer, output, kind, words):
    cause = near_miss(*spans(answer, output), Comparison())
    assert cause.kind == kind and words in cause.message and "--" not in cause.message


@pytest.mark.parametrize(
    ("answer", "output"),
    [
        ("3", "4"),
        ("3", "-3"),
        ("123", "12"),
        ("1000000", "1000001"),
        ("1 2", "12"),
        ("3.5", "3.9"),
        ("possible", "impossible"),
        ("* - *", "* * *"),
        ("Sum: 3.", "Sum: 4"),
        ("Case 1: YES\nCase 2: NO", "Case 1: NO\nCase 2: NO"),
        ("YES\n3", "NO\n3"),
        ("prime", "not prime"),
        ("5", "IMPOSSIBLE"),
        ("2", "-2"),
        ("Case 1: 4\nCase 2: 7", "Case 1: 5\nCase 2: 7"),
    ],
)
def test_a_wrong_value_is_no_near_miss(answer, output):
    assert near_miss(*spans(answer, output), Comparison()) is None


@pytest.mark.parametrize(
    ("answer", "output", "flag"),
    [
        ("1 2", "1\n2", "--checker tokens"),
        ("YES", "Yes", "--ignore-case"),
        ("3.14159", "3.14", "--tolerance 1e-2"),
    ],
)
def test_the_teacher_is_told_the_flag_that_would_accept_it(answer, output, flag):
    assert flag in near_miss(*spans(answer, output), Comparison()).advice


def test_what_the_checker_forgives_is_not_named():
    cause = near_miss(*spans("YES, 3", "yes 3"), Comparison(ignore_case=True))
    assert cause.kind == "character" and "capital" not in cause.message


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
    assert all(kind.shared_words and kind.fixed_words for kind in CauseKind)
