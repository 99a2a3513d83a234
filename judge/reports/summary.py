"""The words that every format uses for a result."""

from judge.core.comparison import Failure
from judge.core.results.cause import Cause
from judge.core.results.counterexample import Counterexample
from judge.core.results.grade import SubmissionResult, TestResult
from judge.core.text import count, one_line
from judge.core.verdict import Verdict


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}".rstrip("0").rstrip(".")


def failure_words(failure: Failure) -> str:
    if failure.message:
        return one_line(failure.message.partition("\n")[0], 300)
    return f"expected {one_line(failure.expected) or 'nothing'}, got {one_line(failure.got) or 'nothing'}"


def failure_line(test: TestResult, failure: Failure) -> str:
    is_named = failure.case is not None and (test.cases > 1 or not failure.message)
    return f"{test.name}{f', Case {failure.case}' if is_named else ''}: {failure_words(failure)}"


def summary_line(submission: SubmissionResult) -> str:
    """What follows the verdict: the deciding failure, or how the accepted runs went."""
    if submission.differs:
        return "passes the tests, but differs on an input that may break a rule of the statement"
    if test := submission.deciding_test:
        tally = (
            f"  ({test.wrong_cases:,} of {count(test.cases, 'case')} wrong)"
            if test.wrong_cases and test.cases > 1
            else ""
        )
        return failure_line(test, test.failures[0]) + tally
    if (
        submission.verdict.is_rejection
        and not submission.message
        and any(each.hidden for each in submission.sets)
    ):
        return "the failure is in a hidden set"
    if submission.verdict is not Verdict.AC or not submission.tests:
        return one_line(submission.message.partition("\n")[0], 400)
    slowest, memory = (
        max(getattr(test, name) for test in submission.tests) for name in ("cpu_seconds", "memory_bytes")
    )
    return f"{count(len(submission.tests), 'test')}, at most {slowest:.2f} s and {memory / 2**20:.1f} MiB"


def further_cause(cause: Cause | None, said: str) -> str:
    """The line that follows a failure's own words, unless they hold all that is known."""
    first, _, rest = cause.message.partition("\n") if cause else ("", "", "")
    if cause is None or cause.kind.repeats_verdict or first[:100] in said:
        return one_line(rest, 300)
    return "Likely cause: " + one_line(" at ".join(filter(None, [first, rest])), 600)


def cause_line(submission: SubmissionResult) -> str:
    """A cause may quote its test, so it is told only along with that test."""
    cause = submission.cause
    if cause and cause.test and not any(test.name == cause.test for test in submission.tests):
        cause = Cause(cause.kind, cause.kind.advice if cause.message else "")
    return further_cause(cause, summary_line(submission))


def counterexample_line(example: Counterexample) -> str:
    if not example.failures:
        return "it does not compile" if example.verdict is Verdict.CE else example.verdict.meaning
    first = example.failures[0]
    return (f"Case {first.case}: " if first.case and first.case > 1 else "") + failure_words(first)


def shrinking_line(example: Counterexample) -> str:
    size = len(example.input.encode())
    if size == example.original_bytes or not example.original_bytes:
        return example.shrink_stopped
    runs = count(example.shrink_runs, "run")
    return (
        f"shrunk from {example.original_bytes:,} to {count(size, 'byte')} in {runs}; {example.shrink_stopped}"
    )
