"""The words that every format uses for a result."""

from judge.core.comparison import Failure, FailureKind
from judge.core.results.cause import Cause, CauseKind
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
    return f"{test.place_of(failure)}: {failure_words(failure)}"


def summary_line(submission: SubmissionResult) -> str:
    """What follows the verdict: the deciding failure, or how the accepted runs went."""
    if submission.differs:
        return "passes the tests, but differs on an input that may not be legal"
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
    advice = f"; {cause.advice}" if cause.advice else ""
    return f"Likely cause: {cause_words(cause)}{advice}"


def cause_words(cause: Cause) -> str:
    return one_line(cause.message.replace("\n", " at ", 1), 600)


def remark_lines(submission: SubmissionResult) -> list[str]:
    """What was noticed and is not known to be the cause of anything."""
    said = submission.cause.message if submission.cause else ""
    lines = [
        f"{'Warning' if each.kind is CauseKind.WARNING else 'Remark'}: {cause_words(each)}"
        for each in submission.remarks
        if each.message not in said
    ]
    if submission.remark_cost:
        lines.append(f"For this, {number(submission.remark_cost)}% of the score is taken off.")
    return lines


def mistake_line(submission: SubmissionResult) -> str:
    """For a student: what went wrong in the first failure that is shown, as a sentence."""
    test = next(iter(submission.failed_tests), None)
    cause = test.cause if test else submission.cause
    shrunk = submission.counterexample  # If there is one, its input stands first on the page.
    failure = next(iter((shrunk and shrunk.failures) or (test.failures if test else ())), None)
    if cause and cause.message:
        is_traceback = cause.kind is CauseKind.CRASH and cause.message != cause.kind.fixed_words
        words = f"{cause.kind.fixed_words}: {cause_words(cause)}" if is_traceback else cause_words(cause)
    elif failure is None:
        words = summary_line(submission)
    elif failure.message:
        words = failure_words(failure)
        words = f"{cause.kind.fixed_words}: {words}" if cause and failure.kind is FailureKind.RUN else words
    elif any(len(each) > 40 or "\n" in each.strip() for each in (failure.expected, failure.got)):
        words = "for the input below, the program's answer is wrong"
    else:
        got, expected = (one_line(each.strip()) or "nothing" for each in (failure.got, failure.expected))
        words = f"for the input below, the program gives {got}, but the right answer is {expected}"
    if test is None and cause and cause.message and submission.verdict is not Verdict.CE:
        words = f"on a hidden test, {words}"
    is_code = not words.partition(" ")[0].rstrip(",").isalpha()
    return words if is_code else words[:1].upper() + words[1:]


def cause_line(submission: SubmissionResult) -> str:
    """A cause may quote its test, so it is told only along with that test."""
    cause = submission.cause
    if cause and cause.test and not any(test.name == cause.test for test in submission.tests):
        cause = cause.without_evidence()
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
