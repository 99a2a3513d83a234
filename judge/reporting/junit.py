"""Results as JUnit XML: a suite for each submission, and a test case for each test file."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from judge.model.results.any import Result
from judge.model.results.audit import AuditResult
from judge.model.results.counterexample import Counterexample
from judge.model.results.grade import SubmissionResult
from judge.model.results.stress import StressResult
from judge.model.verdict import Verdict
from judge.reporting.summary import counterexample_line, failure_line
from judge.text import printable

_TAGS = {Verdict.AC: "", Verdict.JE: "error", Verdict.SKIPPED: "skipped"}


class _Case(NamedTuple):
    name: str
    tag: str
    message: str = ""
    body: str = ""
    seconds: float = 0.0


def to_junit(result: Result) -> Iterator[str]:
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name={_quoted(result.problem)}>\n'
    if isinstance(result, StressResult):
        found = result.counterexample
        yield from _suite(
            result.candidate, [_example(found) if found else _Case("stress", "", seconds=result.seconds)]
        )
    elif isinstance(result, AuditResult):
        tags = {"fail": "failure", "skip": "skipped"}
        yield from _suite(
            "audit",
            [
                _Case(each.name, tags.get(each.status, ""), each.summary, "\n".join(each.details))
                for each in result.checks
            ],
        )
    else:
        for each in result.submissions:
            has_id = each.student and each.student.id != each.name
            yield from _suite(
                f"{each.name} ({each.student.id})" if each.student and has_id else each.name,
                list(_cases(each)),
            )
    yield "</testsuites>\n"


def _example(example: Counterexample) -> _Case:
    body = (
        f"input:\n{example.input[:20000]}\nexpected:\n{example.expected[:4000]}\ngot:\n{example.got[:4000]}"
    )
    return _Case("counterexample", "failure", f"{example.verdict}: {counterexample_line(example)}", body)


def _cases(submission: SubmissionResult) -> Iterator[_Case]:
    if not submission.tests:
        tag = "error" if submission.verdict is Verdict.JE else "failure"
        yield _Case("build", tag, f"{submission.verdict}: {submission.message}", submission.compile_log)
    for test in submission.tests:
        lines = [failure_line(test, failure) for failure in test.failures[:20]]
        message = ": ".join([test.verdict, *lines[:1]])
        yield _Case(
            test.name,
            _TAGS.get(test.verdict, "failure"),
            message,
            "\n".join([*lines, test.stderr]),
            test.cpu_seconds,
        )
    if submission.counterexample:
        yield _example(submission.counterexample)


def _quoted(text: str) -> str:
    return quoteattr(printable(text))


def _suite(name: str, cases: list[_Case]) -> Iterable[str]:
    failures, errors, skipped = (
        sum(case.tag == tag for case in cases) for tag in ("failure", "error", "skipped")
    )
    seconds = sum(case.seconds for case in cases)
    yield (
        f'  <testsuite name={_quoted(name)} tests="{len(cases)}" failures="{failures}" errors="{errors}" '
        f'skipped="{skipped}" time="{seconds:.4f}">\n'
    )
    for case in cases:
        inner = (
            f"<{case.tag} message={_quoted(case.message)}>{escape(printable(case.body))}</{case.tag}>"
            if case.tag
            else ""
        )
        yield (
            f"    <testcase classname={_quoted(name)} name={_quoted(case.name)} "
            f'time="{case.seconds:.4f}">{inner}</testcase>\n'
        )
    yield "  </testsuite>\n"
