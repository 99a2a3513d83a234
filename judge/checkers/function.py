"""The frame in which an author's `check(case, expected, got)` judges each case. Headers stay exact."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence

from judge.checkers.built_in import gather
from judge.checkers.excerpts import checker_failure
from judge.checkers.headers import answer_sections
from judge.checkers.pairing import Pairing
from judge.checkers.streams import Span
from judge.errors import ProblemError
from judge.model.comparison import Failure, Finding
from judge.model.verdict import Verdict
from judge.spool import Spool

Check = Callable[[object, str, str], object]


def check_by_function(
    check: Check, source: str, values: Sequence[object], answer: Spool, output: Spool, template: str | None
) -> Finding:
    """`values` are what `read` returned. Without those, a case is its own line, or the whole input."""
    expected, got = Span.whole(answer), Span.whole(output)
    found = answer_sections(expected, template)
    total = len(found[1]) if found else max(1, len(values))
    cases = values if len(values) == total else split_by_lines(source, total) or [source] * total
    credits: list[float] = []

    def judged(index: int, number: int, wanted: Span, given: Span, where: str = "") -> Iterator[Failure]:
        texts = (
            span.read().decode("utf-8", "replace").replace("\r\n", "\n").strip() for span in (wanted, given)
        )
        credit, message = _understood(check(cases[index], *texts))
        credits.append(credit)
        if credit < 1:
            yield checker_failure(number, wanted, given, where + (message or "wrong") if where else message)

    def by_header(pairing: Pairing) -> Iterator[Failure]:
        yield from pairing.strays()
        for case in pairing.cases(skip_identical=False):
            if isinstance(case, Failure):
                yield case
            else:
                yield from judged(case[0] - 1, case[0], *pairing.bodies(*case))

    def by_line() -> Iterator[Failure]:
        wanted, given = (
            [Span.whole(Spool(line)) for line in span.read().rstrip().splitlines()]
            for span in (expected, got)
        )
        if len(wanted) != total:
            raise ProblemError(
                "`check` judges one case, so the answer needs headers, or else one line for each case"
            )
        if len(given) != total:
            yield checker_failure(1, expected, got, f"expected {total} lines, got {len(given)}")
        for index in range(total if len(given) == total else 0):
            yield from judged(index, 1, wanted[index], given[index], f"line {index + 1}: ")

    failures = (
        by_header(Pairing(*found, got)) if found else by_line() if total > 1 else judged(0, 1, expected, got)
    )
    finding = gather(Verdict.WA, failures)
    if not finding.failures:
        return Finding(Verdict.AC)
    is_partial = len(credits) == total and all(credits) and all(each.case for each in finding.failures)
    wrong = finding.wrong_cases if found else 1
    return dataclasses.replace(
        finding, wrong_cases=wrong, credit=sum(credits) / total if is_partial else None
    )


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
