"""Which failed cases a report shows."""

from judge.core.comparison import Failure
from judge.core.results.grade import SubmissionResult, TestResult
from judge.core.verdict import Verdict
from judge.grading.case_views import failed_cases


def failed(name, verdict, *cases):
    return TestResult(name, verdict, failures=tuple(map(Failure, cases)), cases=9)


def test_the_deciding_failure_comes_first_and_then_each_test_has_a_turn():
    tests = (failed("a", Verdict.PE, 1, 2, 3), failed("b", Verdict.AC), failed("c", Verdict.WA, 7, 8))
    submission = SubmissionResult("x", "x", "c", Verdict.WA, 0, tests)
    assert failed_cases(submission, 4) == [("c", 9, 7), ("a", 9, 1), ("c", 9, 8), ("a", 9, 2)]
