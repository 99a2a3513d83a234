"""The frame in which an author's `check(case, expected, got)` judges each case. Headers stay exact."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from judge.checking.answer_shapes import paired_lines
from judge.checking.built_in import gather
from judge.checking.excerpts import checker_failure
from judge.checking.headerless import InputCases, LinePairing, pairings
from judge.checking.headers import answer_sections
from judge.checking.pairing import HeaderPairing
from judge.checking.streams import Span
from judge.core.comparison import Failure, Finding
from judge.core.errors import ProblemError
from judge.core.spool import Spool
from judge.core.verdict import Verdict

Check = Callable[[object, str, str], object]


def check_by_function(
    check: Check,
    source: str,
    values: Sequence[object],
    answer: Spool,
    output: Spool,
    template: str | None,
    inputs: InputCases | None = None,
) -> Finding:
    """`values` are what `read` returned. Without those, a case is its own line, or the whole input."""
    expected, got = Span.whole(answer), Span.whole(output)
    found = answer_sections(expected, template)
    total = len(found[1]) if found else max(1, len(values))
    cases = values if len(values) == total else split_by_lines(source, total) or [source] * total
    if found:
        return _by_case(check, cases, HeaderPairing(*found, got))
    if total > 1:
        return _without_headers(check, cases, expected, got, inputs or InputCases([""] * total))
    credit, message = _judged(check, cases[0], expected, got)
    if credit == 1:
        return Finding(Verdict.AC)
    return Finding(
        Verdict.WA, (checker_failure(1, expected, got, message),), wrong_cases=1, credit=credit or None
    )


def _judged(check: Check, case: object, expected: Span, got: Span) -> tuple[float, str]:
    texts = (span.read().decode("utf-8", "replace").replace("\r\n", "\n").strip() for span in (expected, got))
    return _understood(check(case, *texts))


def _by_case(
    check: Check, cases: Sequence[object], pairing: HeaderPairing | LinePairing, first_only: bool = False
) -> Finding:
    credits: list[float] = []

    def failures() -> Iterator[Failure]:
        yield from pairing.strays()
        for case in pairing.cases(skip_identical=False):
            if isinstance(case, Failure):
                yield case
                continue
            credit, message = _judged(check, cases[case[0] - 1], *pairing.bodies(*case))
            credits.append(credit)
            if credit < 1:
                yield checker_failure(case[0], *pairing.bodies(*case), message)

    finding = gather(Verdict.WA, islice(failures(), 1 if first_only else None))
    if not finding.failures:
        return Finding(Verdict.AC)
    is_partial = len(credits) == len(cases) and all(credits) and all(each.case for each in finding.failures)
    return dataclasses.replace(finding, credit=sum(credits) / len(cases) if is_partial else None)


def _without_headers(
    check: Check, cases: Sequence[object], expected: Span, got: Span, inputs: InputCases
) -> Finding:
    """An output is right if it can be cut into a right answer for each case."""
    lengths = [len(lines) for lines in paired_lines(expected, got, len(cases))]
    miscount = checker_failure(1, expected, got, "expected {} lines, got {}".format(*lengths))
    rejections: list[Finding] = []
    fault = ProblemError(
        "`check` judges one case, but it is unclear where each case's answer ends; "
        "give the problem a reference, or put a header or a blank line between the answers"
    )
    for pairing in pairings(expected, got, inputs):
        try:
            if not pairing.is_in_step and lengths[0] == len(cases):  # `check` is promised one line.
                return Finding(Verdict.WA, (miscount,), wrong_cases=1)
            finding = _by_case(check, cases, pairing, first_only=not pairing.is_in_step)
        except ProblemError as error:  # It may have been handed pieces of two answers.
            fault = error
            if lengths[0] != lengths[1]:
                rejections.append(Finding(Verdict.WA, (miscount,), wrong_cases=1))
            continue
        if finding.verdict is Verdict.AC:
            return finding
        wrong_cases = finding.wrong_cases if pairing.is_in_step else 0
        rejections.append(dataclasses.replace(finding, cases=len(cases), wrong_cases=wrong_cases))
    if not rejections:
        raise fault
    # A wrong cut spoils right answers too, so the true one goes furthest.
    return max(reversed(rejections), key=lambda each: (each.cases is not None, each.failures[0].case))


def _understood(said: object) -> tuple[float, str]:
    if isinstance(said, str) and said:
        return 0, said[:300]
    credit, message = said if isinstance(said, tuple) and len(said) == 2 else (said, "")
    if not isinstance(credit, int | float) or not 0 <= credit <= 1:
        raise ProblemError(
            f"`check` must return True, False, a message, or a share from 0 to 1, not {said!r:.60}"
        )
    return float(credit), str(message)[:300]


def split_by_lines(source: str, cases: int) -> list[str]:
    """Without a `read`, an input splits for certain only if it has one line for each case."""
    lines = [line + "\n" for line in source.splitlines() if line.strip()] if cases > 1 else []
    if len(lines) == cases + 1 and lines[0].strip() == str(cases):
        return lines[1:]
    return lines if len(lines) == cases else []
