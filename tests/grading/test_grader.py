"""The grader's scheduling, with workers that run nothing."""

from concurrent.futures import Future

import pytest

from judge.core import problem as model
from judge.core.errors import ProblemError, UsageError
from judge.core.program import Language, Program
from judge.core.results.grade import SubmissionResult, TestResult
from judge.core.rules import Rules
from judge.core.verdict import Verdict
from judge.grading.grader import Grader

PROGRAM = Program("a.c", "a.c", Language("c"), (("a.c", b""),), "a.c")


class Workers:
    """Answers each job with `reply(names of its tests)`."""

    def __init__(self, slots, reply):
        self.slots, self.reply, self.asked = slots, reply, []

    def submit(self, job, setup, program, tests):
        self.asked.append([test.name for test in tests])
        future = Future()
        try:
            future.set_result(self.reply(self.asked[-1]))
        except ProblemError as error:
            future.set_exception(error)
        return future


def graded(workers, known=None):
    tests = tuple(model.Test(str(k), model.File(""), model.File("")) for k in range(10))
    root = model.Group("all", tests, points=10, accept_points=1)
    problem = model.Problem("p", "", "", Rules(), (), tests=root)
    return Grader(workers, problem).grade(PROGRAM, known)


def accepting(names):
    return SubmissionResult(
        "a", "a", "c", Verdict.SKIPPED, None, tuple(TestResult(name, Verdict.AC) for name in names[:2])
    )


@pytest.mark.parametrize("slots", [1, 2, 8])
def test_tests_that_a_job_did_not_reach_are_given_out_again(slots):
    result = graded(Workers(slots, accepting))
    assert (result.verdict, result.score, len(result.tests)) == ("AC", 10, 10)


def test_known_results_are_not_made_again():
    workers = Workers(1, accepting)
    graded(workers, {str(k): TestResult(str(k), Verdict.AC) for k in range(9)})
    assert workers.asked == [["9"]]


def test_one_job_finds_a_compile_error():
    workers = Workers(
        8, lambda names: SubmissionResult("a", "a", "c", Verdict.CE, None, message="no such type")
    )
    result = graded(workers)
    assert (result.verdict, result.score, result.message, len(workers.asked)) == ("CE", 0, "no such type", 1)


def test_a_failed_job_is_not_charged_to_the_candidate():
    def failing(names):
        raise ProblemError("the checker is broken")

    result = graded(Workers(2, failing))
    assert (result.verdict, result.score, result.tests[0].message) == ("JE", None, "the checker is broken")


def test_no_tests_is_no_pass():
    with pytest.raises(UsageError, match="no tests"):
        Grader(Workers(1, accepting), model.Problem("p", "", "", Rules(), ()))
