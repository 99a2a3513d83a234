"""The built-in checkers."""

import dataclasses
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from judge.checking.compare import compare, token_difference
from judge.checking.excerpts import layout_failure, token_failure
from judge.checking.headers import answer_sections
from judge.checking.pairing import HeaderPairing
from judge.checking.streams import BOM, Span, same_bytes
from judge.core.comparison import Comparison, ComparisonKind, Failure, FailureKind, Finding
from judge.core.spool import Spool
from judge.core.verdict import Verdict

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
        pairing = HeaderPairing(*found, Span.whole(output))
        blamed = _layout_faults(pairing, rule) if verdict is Verdict.PE else _wrong_cases(pairing, rule)
        if (finding := gather(verdict, blamed)).failures:
            return (
                dataclasses.replace(finding, verdict=Verdict.PE)
                if _is_layout_alone(finding, pairing, rule)
                else finding
            )
    describe = layout_failure if verdict is Verdict.PE else token_failure
    failure = describe(None if found else 1, expected, got, rule, is_whole=True)
    return Finding(verdict, (failure,), wrong_cases=0 if found else 1)


def _is_layout_alone(finding: Finding, pairing: HeaderPairing, rule: Comparison) -> bool:
    """'Case 1:7' has other tokens than 'Case 1: 7', yet only a space is missing."""
    return (
        rule.kind != ComparisonKind.ICPC  # That validator knows no presentation error.
        and finding.failures[0].kind is FailureKind.LAYOUT  # Those are listed last.
        and token_difference(pairing.wanted.preamble, pairing.given.preamble, rule, None) is None
    )


def gather(verdict: Verdict, failures: Iterable[Failure], credit: float | None = None) -> Finding:
    rest = iter(failures)
    listed = tuple(islice(rest, MAX_LISTED))
    return Finding(verdict, listed, sum(failure.case is not None for failure in chain(listed, rest)), credit)


def _wrong_cases(pairing: HeaderPairing, rule: Comparison) -> Iterator[Failure]:
    yield from pairing.strays()
    misshapen: list[Failure] = []
    described = 0
    for case in pairing.cases():
        if isinstance(case, Failure):
            yield case
            continue
        number, sections, bodies = case[0], pairing.sections(*case), pairing.bodies(*case)
        verdict = compare(*sections, rule, pairing.header)
        if verdict is Verdict.AC:
            continue
        described += 1
        has_room = described <= MAX_LISTED  # The others are only counted.
        if verdict is Verdict.PE or _differs_after_header(*bodies, rule):
            misshapen.append(
                layout_failure(number, *sections, rule)
                if has_room
                else Failure(number, message="wrong layout", kind=FailureKind.LAYOUT)
            )
        elif has_room:
            yield token_failure(number, *bodies, rule)
        else:
            yield Failure(number, message="wrong", kind=FailureKind.VALUE)
    yield from misshapen


def _layout_faults(pairing: HeaderPairing, rule: Comparison) -> Iterator[Failure]:
    if not pairing.in_step:
        return
    if pairing.given.preamble.newlines() != pairing.wanted.preamble.newlines():
        yield layout_failure(None, pairing.wanted.span, pairing.given.span, rule, is_whole=True)
    for case in pairing.cases():
        if isinstance(case, Failure):
            continue
        number = case[0]
        expected, got = pairing.sections(*case)
        gap_differs = number < len(pairing.wanted) and expected.newlines() != got.newlines()
        if gap_differs or compare(expected, got, rule, pairing.header) is not Verdict.AC:
            yield layout_failure(number, expected, got, rule)


def _differs_after_header(expected: Span, got: Span, rule: Comparison) -> bool:
    """Whether two bodies are alike, but for the space that parts one of them from its header."""
    is_one_joined = expected.read(1).isspace() != got.read(1).isspace()
    return is_one_joined and token_difference(expected, got, rule, None) is None
