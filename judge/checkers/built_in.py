"""The built-in checkers."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from judge.checkers.compare import compare
from judge.checkers.excerpts import layout_failure, token_failure
from judge.checkers.headers import answer_sections
from judge.checkers.pairing import Pairing
from judge.checkers.streams import BOM, Span, same_bytes
from judge.model.comparison import Comparison, ComparisonKind, Failure, FailureKind, Finding
from judge.model.verdict import Verdict
from judge.spool import Spool

MAX_LISTED = 10_000


def count_cases(answer: Spool, template: str | None) -> int:
    found = answer_sections(Span.whole(answer), template)
    return len(found[1]) if found else 1


def check(answer: Spool, output: Spool, rule: Comparison, template: str | None) -> Finding:
    """The verdict comes from the outputs as wholes; headers only tell which cases to blame."""
    forgives_bom = (
        answer.read(0, 3) == BOM if rule.kind == ComparisonKind.ICPC else rule.kind != ComparisonKind.EXACT
    )
    expected, got = Span.whole(answer, forgives_bom), Span.whole(output, forgives_bom)
    if same_bytes(expected, got):
        return Finding(Verdict.AC)
    found = answer_sections(Span.whole(answer), template)
    verdict = compare(expected, got, rule, found[0] if found else None)
    if verdict is Verdict.AC:
        return Finding(verdict)
    if found:
        pairing = Pairing(*found, Span.whole(output))
        blamed = _layout_faults(pairing, rule) if verdict is Verdict.PE else _wrong_cases(pairing, rule)
        if (finding := gather(verdict, blamed)).failures:
            return finding
    describe = layout_failure if verdict is Verdict.PE else token_failure
    return Finding(verdict, (describe(None if found else 1, expected, got, rule),), 0 if found else 1)


def gather(verdict: Verdict, failures: Iterable[Failure], credit: float | None = None) -> Finding:
    rest = iter(failures)
    listed = tuple(islice(rest, MAX_LISTED))
    return Finding(verdict, listed, sum(failure.case is not None for failure in chain(listed, rest)), credit)


def _wrong_cases(pairing: Pairing, rule: Comparison) -> Iterator[Failure]:
    yield from pairing.strays()
    misshapen: list[Failure] = []
    described = 0
    for case in pairing.cases():
        if isinstance(case, Failure):
            yield case
            continue
        number = case[0]
        expected, got = pairing.sections(*case)
        verdict = compare(expected, got, rule, pairing.header)
        described += verdict is not Verdict.AC
        if verdict is not Verdict.AC and described > MAX_LISTED:
            yield Failure(
                number, message="wrong", kind=FailureKind.VALUE
            )  # Counted, but too many to describe.
        elif verdict is Verdict.PE:
            misshapen.append(layout_failure(number, expected, got, rule))
        elif verdict is Verdict.WA:
            yield token_failure(number, *pairing.bodies(*case), rule)
    yield from misshapen


def _layout_faults(pairing: Pairing, rule: Comparison) -> Iterator[Failure]:
    if not pairing.in_step:
        return
    if _line_count(pairing.given.preamble) != _line_count(pairing.wanted.preamble):
        yield layout_failure(None, pairing.wanted.span, pairing.given.span, rule)
    for case in pairing.cases():
        if isinstance(case, Failure):
            continue
        number = case[0]
        expected, got = pairing.sections(*case)
        gap_differs = number < len(pairing.wanted) and _line_count(expected) != _line_count(got)
        if gap_differs or compare(expected, got, rule, pairing.header) is not Verdict.AC:
            yield layout_failure(number, expected, got, rule)


def _line_count(span: Span) -> int:
    return sum(chunk.count(b"\n") for chunk in span.chunks())
