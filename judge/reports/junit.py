"""Results as JUnit XML: a suite for each submission, and a test case for each test file."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from xml.sax.saxutils import quoteattr

from judge.core import files
from judge.core.results.any import Result
from judge.core.results.audit import AuditResult, CheckStatus
from judge.core.results.counterexample import Counterexample
from judge.core.results.grade import GradeResult, SubmissionResult
from judge.core.results.strengthen import StrengthenResult
from judge.core.results.stress import StressResult
from judge.core.text import printable
from judge.core.verdict import Verdict
from judge.reports.summary import counterexample_line, failure_line
from judge.reports.writers import Audience

_TAGS = {Verdict.AC: "", Verdict.JE: "error", Verdict.SKIPPED: "skipped"}
_CHECK_TAGS = {CheckStatus.FAIL: "failure", CheckStatus.SKIP: "skipped"}


class _JunitCase(NamedTuple):
    name: str
    tag: str
    message: str = ""
    body: str = ""
    seconds: float = 0.0


def write_junit(result: Result, path: Path, audience: Audience) -> None:
    """A suite at a time, since a batch may not fit in memory."""
    with files.writer(path, like=files.REPORT) as file:
        name = quoteattr(printable(result.problem))
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name={name}>\n'.encode())
        file.writelines(_suite(*each) for each in _suites(result))
        file.write(b"</testsuites>\n")


def _suites(result: Result) -> Iterator[tuple[str, list[_JunitCase]]]:
    if isinstance(result, StressResult):
        found = result.counterexample
        case = _example(found) if found else _JunitCase("stress", "", seconds=result.seconds)
        yield result.candidate, [case]
    elif isinstance(result, AuditResult):
        tagged = ((each, _CHECK_TAGS.get(each.status, "")) for each in result.checks)
        yield "audit", [_JunitCase(c.name, tag, c.summary, "\n".join(c.details)) for c, tag in tagged]
    elif isinstance(result, StrengthenResult):
        exposed = [
            _JunitCase(name, "failure", f"passes the tests, but fails {', '.join(group.verdicts)}")
            for group in result.groups
            for name in group.programs
        ]
        yield "strengthen", [*exposed, *(_JunitCase(name, "") for name in result.not_exposed)]
    elif isinstance(result, GradeResult):
        for each in result.submissions:
            yield each.name if each.key == each.name else f"{each.name} ({each.key})", list(_cases(each))


def _example(example: Counterexample) -> _JunitCase:
    body = (
        f"input:\n{example.input[:20000]}\nexpected:\n{example.expected[:4000]}\ngot:\n{example.got[:4000]}"
    )
    return _JunitCase("counterexample", "failure", f"{example.verdict}: {counterexample_line(example)}", body)


def _cases(submission: SubmissionResult) -> Iterator[_JunitCase]:
    # A student's view has the verdicts of hidden sets, without their tests.
    hidden = [each for each in submission.sets if each.hidden and not each.tests and not submission.message]
    for part in hidden:
        yield _JunitCase(f"{part.name} (hidden)", _TAGS.get(part.verdict, "failure"), part.verdict.meaning)
    if not submission.tests and not hidden:
        tag = "error" if submission.verdict is Verdict.JE else "failure"
        yield _JunitCase("build", tag, f"{submission.verdict}: {submission.message}", submission.compile_log)
    for test in submission.tests:
        lines = [failure_line(test, failure) for failure in test.failures[:20]]
        message = ": ".join([test.verdict, *lines[:1]])
        yield _JunitCase(
            test.name,
            _TAGS.get(test.verdict, "failure"),
            message,
            "\n".join([*lines, test.stderr]),
            test.cpu_seconds,
        )
    if submission.counterexample:
        yield _example(submission.counterexample)


def _suite(name: str, cases: list[_JunitCase]) -> bytes:
    name = printable(name)
    suite = Element("testsuite", name=name, tests=str(len(cases)))
    for tally, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(tally, str(sum(case.tag == tag for case in cases)))
    suite.set("time", f"{sum(case.seconds for case in cases):.4f}")
    for case in cases:
        row = SubElement(
            suite, "testcase", classname=name, name=printable(case.name), time=f"{case.seconds:.4f}"
        )
        if case.tag:
            SubElement(row, case.tag, message=printable(case.message)).text = printable(case.body)
    indent(suite)
    return tostring(suite, "unicode").encode() + b"\n"
